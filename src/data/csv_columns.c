#include "gradfall/data/csv_columns.h"

#include "gradfall/base/memory.h"
#include "gradfall/data/csv_select.h"
#include "gradfall/data/csv_summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_AUTO_CLASSES = 20, MOST_FEATURES = 65536, SHORTEST_WORD = 3 };

typedef struct {
    const char *name;
    int number, rows; // as it was read
    int usual;        // the number of the commonest spelling that differs from it only in case
} Level;

static int compare_levels(const void *a, const void *b) {
    return strcmp(((const Level *)a)->name, ((const Level *)b)->name);
}

// Spellings of one word come together, the commonest first.
static int compare_spellings(const void *a, const void *b) {
    const Level *left = a;
    const Level *right = b;
    int order = strcasecmp(left->name, right->name);
    if (order == 0)
        order = right->rows - left->rows;
    return order ? order : compare_levels(a, b);
}

static Level *count_levels(const Sheet *sheet, int column) {
    json_t *seen = sheet->columns[column].levels;
    Level *levels = NEW(Level, sheet_level_count(sheet, column));
    for (void *entry = json_object_iter(seen); entry; entry = json_object_iter_next(seen, entry)) {
        int number = (int)json_integer_value(json_object_iter_value(entry));
        levels[number] = (Level){json_object_iter_key(entry), number, 0, number};
    }
    for (int row = 0; row < sheet->rows; row++)
        if (!isnan(sheet_cell(sheet, row, column)))
            levels[(int)sheet_cell(sheet, row, column)].rows++;
    size_t count = (size_t)sheet_level_count(sheet, column);
    qsort(levels, count, sizeof *levels, compare_spellings);
    for (size_t i = 1; i < count; i++)
        if (strcasecmp(levels[i].name, levels[i - 1].name) == 0)
            levels[i].usual = levels[i - 1].usual;
    qsort(levels, count, sizeof *levels, compare_levels);
    return levels;
}

// Codes such as AA, Aa and aa differ by case alone, and mean to. Words do not, nor does a pair
// such as M and F.
static bool case_matters(const Level *levels, int count) {
    int values = 0;
    for (int i = 0; i < count; i++) {
        if (strlen(levels[i].name) >= SHORTEST_WORD)
            return false;
        values += levels[i].usual == levels[i].number;
    }
    return values != 2 && values < count;
}

// Renumbers a text column by its values' order, so that the order of the rows does not matter.
// Returns the values, and sets how many they are.
static char **sort_levels(Sheet *sheet, int index) {
    Column *column = &sheet->columns[index];
    int count = sheet_level_count(sheet, index);
    Level *levels = count_levels(sheet, index);
    char **names = NEW(char *, count);
    int *ranks = NEW(int, count);
    column->keeps_case = case_matters(levels, count);
    for (int i = 0; i < count; i++) {
        if (!column->keeps_case && levels[i].usual != levels[i].number)
            continue;
        ranks[levels[i].number] = column->values;
        names[column->values++] = (char *)levels[i].name;
        if (levels[i].rows == 1 && sheet->rows > 10 * count)
            column->lone_value = levels[i].name;
    }
    for (int i = 0; i < count && !column->keeps_case; i++)
        ranks[levels[i].number] = ranks[levels[i].usual];
    for (int row = 0; row < sheet->rows; row++) {
        float *cell = &sheet->cells[(size_t)row * (size_t)sheet->layout.count + (size_t)index];
        if (!isnan(*cell))
            *cell = (float)ranks[(int)*cell];
    }
    free(ranks);
    free(levels);
    return names;
}

static bool looks_like_classes(const Table *table) {
    int distinct = table_distinct_targets(table);
    for (int row = 0; row < table->rows && distinct > 2; row++)
        if (table->targets[row] != floorf(table->targets[row]))
            return false;
    return distinct <= 2 || (distinct <= MOST_AUTO_CLASSES && distinct * 2 <= table->rows);
}

static bool take_targets(Table *table, Sheet *sheet, int task, Error *error) {
    int column = sheet->target;
    Label name = sheet_column_name(sheet, column);
    if (sheet->layout.columns[column].kind == COLUMN_TEXT) {
        if (task == TASK_REGRESS)
            return FAIL_USAGE(error, "the target, column %s, is text, and regression needs numbers",
                              name.text);
        if (sheet_level_count(sheet, column) > MAX_CLASSES)
            return FAIL_FILE(error,
                             "the target, column %s, has more than 1,000 classes, which is the "
                             "limit; --target chooses another",
                             name.text);
        if (task == TASK_AUTO && sheet->rows > MOST_AUTO_CLASSES && sheet_names_rows(sheet, column))
            return FAIL_FILE(error,
                             "the target, column %s, is text that differs in nearly every row; "
                             "--target chooses another",
                             name.text);
        table->class_names = sort_levels(sheet, column);
        table->classes = sheet->columns[column].values;
        for (int i = 0; i < table->classes; i++) {
            table->class_names[i] = copy_string(table->class_names[i]);
            text_make_safe(table->class_names[i]);
        }
    }
    table->targets = NEW(float, table->rows);
    table->target_origin = table->classes ? 0 : sheet->layout.columns[column].origin;
    for (int row = 0; row < table->rows; row++)
        table->targets[row] = sheet_cell(sheet, row, column);
    bool numbered = table->classes == 0 &&
                    (task == TASK_CLASSIFY || (task == TASK_AUTO && looks_like_classes(table)));
    if (numbered && !table_number_classes(table, error))
        return false;
    return table->classes != 1 || task != TASK_AUTO ||
           FAIL_FILE(error,
                     "the target, column %s, is '%.30s' in every row; --target chooses another",
                     name.text, table->class_names[0]);
}

static void fill_features(Table *table, const Sheet *sheet) {
    int *widths = NEW(int, sheet->layout.count);
    for (int column = 0, feature = 0; column < sheet->layout.count; feature += widths[column++]) {
        widths[column] = sheet_feature_count(sheet, column);
        for (int i = 0; i < widths[column]; i++)
            table->columns[feature + i] = column;
        if (widths[column] > 0 && sheet->layout.columns[column].kind != COLUMN_TEXT)
            table->origins[feature] = sheet->layout.columns[column].origin;
    }
    float *out = table->values;
    for (int row = 0; row < sheet->rows; row++) {
        for (int column = 0; column < sheet->layout.count; column++) {
            float cell = sheet_cell(sheet, row, column);
            bool as_is = sheet->layout.columns[column].kind != COLUMN_TEXT || isnan(cell);
            for (int i = 0; i < widths[column]; i++)
                *out++ = as_is ? cell : (float)(cell == (float)i);
        }
    }
    free(widths);
}

static bool take_features(Table *table, Sheet *sheet, Error *error) {
    select_by_contents(sheet);
    for (int column = 0; column < sheet->layout.count; column++) {
        if (sheet->layout.columns[column].kind == COLUMN_TEXT &&
            sheet_feature_count(sheet, column) > 0)
            sheet->columns[column].names = sort_levels(sheet, column);
        table->features += sheet_feature_count(sheet, column);
    }
    if (table->features == 0) {
        error_set(error, STATUS_BAD_FILE, "no column is left to learn from, besides the target");
        sheet_list_left_out(sheet, error->message, sizeof error->message);
        return false;
    }
    double bytes = (double)table->rows * table->features * sizeof(float);
    if (table->features > MOST_FEATURES || bytes > memory_available() / 2)
        return FAIL_FILE(error, "its text columns make %s features, which is too many; drop some",
                         format_count(table->features).text);
    table->values = NEW(float, (size_t)table->rows *(size_t)table->features);
    table->origins = NEW(double, table->features);
    table->columns = NEW(int, table->features);
    fill_features(table, sheet);
    return true;
}

// "island", or with a value "island=Dream".
static char *make_name(const Sheet *sheet, int column, const char *value) {
    const char *name = sheet->layout.columns[column].name;
    Label number = label("column %d", column + 1);
    name = *name ? name : number.text;
    size_t size = strlen(name) + (value ? strlen(value) : 0) + sizeof "=";
    char *text = NEW(char, size);
    snprintf(text, size, "%s%s%s", name, value ? "=" : "", value ? value : "");
    text_make_safe(text);
    return text;
}

static void name_columns(Table *table, const Sheet *sheet) {
    if (!sheet->layout.columns[0].name)
        return;
    table->target_name = make_name(sheet, sheet->target, NULL);
    table->feature_names = NEW(char *, table->features);
    for (int column = 0, feature = 0; column < sheet->layout.count; column++) {
        char **values = sheet->columns[column].names;
        for (int i = 0; i < sheet_feature_count(sheet, column); i++)
            table->feature_names[feature++] = make_name(sheet, column, values ? values[i] : NULL);
    }
}

Table *sheet_to_table(Sheet *sheet, int task, Error *error) {
    Table *table = table_new();
    table->rows = sheet->rows;
    bool made = (sheet->rows > 0 || FAIL_FILE(error, "no row has a value in the target, column %s",
                                              sheet_column_name(sheet, sheet->target).text)) &&
                take_targets(table, sheet, task, error) && take_features(table, sheet, error);
    if (!made) {
        table_release(table);
        return NULL;
    }
    name_columns(table, sheet);
    sheet_summarise(sheet, table);
    return table;
}
