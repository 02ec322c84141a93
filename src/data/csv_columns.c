#include "gradfall/data/csv_columns.h"

#include "gradfall/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MOST_AUTO_CLASSES = 20,
    MOST_FEATURES = 65536,
    MOST_NAMES_SHOWN = 4,
    SHORTEST_WORD = 3,
    MANY_CLASSES = 11
};

Label sheet_column_name(const Sheet *sheet, int column) {
    const char *name = sheet->layout.columns[column].name;
    return name && *name ? label("'%.30s'", name) : label("%d", column + 1);
}

static int level_count(const Sheet *sheet, int column) {
    return (int)json_object_size(sheet->columns[column].levels);
}

bool sheet_names_rows(const Sheet *sheet, int column) {
    int levels = level_count(sheet, column);
    int filled = sheet->rows - sheet->columns[column].missing;
    return (levels > 12 && levels > 0.7 * filled) || (levels > 4 && levels >= filled);
}

static float cell_at(const Sheet *sheet, int row, int column) {
    return sheet->cells[(size_t)row * (size_t)sheet->layout.count + (size_t)column];
}

typedef struct {
    const char *name;
    int number, rows; // as it was read
} Level;

static int compare_levels(const void *a, const void *b) {
    return strcmp(((const Level *)a)->name, ((const Level *)b)->name);
}

static Level *count_levels(const Sheet *sheet, int column) {
    json_t *seen = sheet->columns[column].levels;
    Level *levels = NEW(Level, level_count(sheet, column));
    for (void *entry = json_object_iter(seen); entry; entry = json_object_iter_next(seen, entry)) {
        int number = (int)json_integer_value(json_object_iter_value(entry));
        levels[number] = (Level){json_object_iter_key(entry), number, 0};
    }
    for (int row = 0; row < sheet->rows; row++)
        if (!isnan(cell_at(sheet, row, column)))
            levels[(int)cell_at(sheet, row, column)].rows++;
    qsort(levels, (size_t)level_count(sheet, column), sizeof *levels, compare_levels);
    return levels;
}

// The commonest spelling stands for those that differ from it only in case.
static int usual_spelling(const Level *levels, int count, int index) {
    int usual = -1;
    for (int i = 0; i < count; i++)
        if (strcasecmp(levels[i].name, levels[index].name) == 0 &&
            (usual < 0 || levels[i].rows > levels[usual].rows))
            usual = i;
    return usual;
}

// Codes such as AA, Aa and aa differ by case alone, and mean to. Words do not, nor does a pair
// such as M and F.
static bool case_matters(const Level *levels, int count) {
    int values = 0;
    for (int i = 0; i < count; i++) {
        if (strlen(levels[i].name) >= SHORTEST_WORD)
            return false;
        values += usual_spelling(levels, count, i) == i;
    }
    return values != 2 && values < count;
}

// Renumbers a text column by its values' order, so that the order of the rows does not matter.
// Returns the values, and sets how many they are.
static char **sort_levels(Sheet *sheet, int index) {
    Column *column = &sheet->columns[index];
    int count = level_count(sheet, index);
    Level *levels = count_levels(sheet, index);
    char **names = NEW(char *, count);
    int *ranks = NEW(int, count);
    column->keeps_case = case_matters(levels, count);
    for (int i = 0; i < count; i++) {
        if (!column->keeps_case && usual_spelling(levels, count, i) != i)
            continue;
        ranks[levels[i].number] = column->values;
        names[column->values++] = (char *)levels[i].name;
        if (levels[i].rows == 1 && sheet->rows > 10 * count)
            column->lone_value = levels[i].name;
    }
    for (int i = 0; i < count && !column->keeps_case; i++)
        ranks[levels[i].number] = ranks[levels[usual_spelling(levels, count, i)].number];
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
        if (level_count(sheet, column) > MAX_CLASSES)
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
        table->targets[row] = cell_at(sheet, row, column);
    bool numbered = table->classes == 0 &&
                    (task == TASK_CLASSIFY || (task == TASK_AUTO && looks_like_classes(table)));
    if (numbered && !table_number_classes(table, error))
        return false;
    return table->classes != 1 || task != TASK_AUTO ||
           FAIL_FILE(error,
                     "the target, column %s, is '%.30s' in every row; --target chooses another",
                     name.text, table->class_names[0]);
}

// The features that a column becomes: one for a number, and one for each value of a text.
static int feature_count(const Sheet *sheet, int column) {
    ColumnKind kind = sheet->layout.columns[column].kind;
    if (column == sheet->target || sheet->columns[column].identifier ||
        sheet->columns[column].missing == sheet->rows)
        return 0;
    return kind == COLUMN_TEXT ? level_count(sheet, column) : 1;
}

static void fill_features(Table *table, const Sheet *sheet, const int *widths) {
    float *out = table->values;
    for (int row = 0; row < sheet->rows; row++) {
        for (int column = 0; column < sheet->layout.count; column++) {
            float cell = cell_at(sheet, row, column);
            bool as_is = sheet->layout.columns[column].kind != COLUMN_TEXT || isnan(cell);
            for (int i = 0; i < widths[column]; i++)
                *out++ = as_is ? cell : (float)(cell == (float)i);
        }
    }
}

static bool take_features(Table *table, Sheet *sheet, int *widths, Error *error) {
    for (int column = 0; column < sheet->layout.count; column++) {
        bool text =
            sheet->layout.columns[column].kind == COLUMN_TEXT && feature_count(sheet, column) > 0;
        sheet->columns[column].identifier |= text && sheet_names_rows(sheet, column);
        widths[column] = feature_count(sheet, column);
        if (widths[column] > MAX_CLASSES)
            return FAIL_FILE(error,
                             "column %s has more than 1,000 different values, which is the limit",
                             sheet_column_name(sheet, column).text);
        if (text && widths[column] > 0) {
            free(sort_levels(sheet, column));
            widths[column] = sheet->columns[column].values;
        }
        table->features += widths[column];
    }
    if (table->features == 0)
        return FAIL_FILE(error,
                         "no column is left to learn from, besides the target and identifiers");
    double bytes = (double)table->rows * table->features * sizeof(float);
    if (table->features > MOST_FEATURES || bytes > memory_available() / 2)
        return FAIL_FILE(error, "its text columns make %s features, which is too many",
                         format_count(table->features).text);
    table->values = NEW(float, (size_t)table->rows *(size_t)table->features);
    fill_features(table, sheet, widths);
    table->origins = NEW(double, table->features);
    for (int column = 0, feature = 0; column < sheet->layout.count; feature += widths[column++])
        if (widths[column] > 0 && sheet->layout.columns[column].kind == COLUMN_NUMBERS)
            table->origins[feature] = sheet->layout.columns[column].origin;
    return true;
}

static bool is_one_hot(const Sheet *sheet, int column) {
    return sheet->layout.columns[column].kind == COLUMN_TEXT && feature_count(sheet, column) > 0;
}

static bool is_identifier(const Sheet *sheet, int column) {
    return sheet->columns[column].identifier && sheet->layout.columns[column].kind != COLUMN_EMPTY;
}

static bool is_empty(const Sheet *sheet, int column) {
    const char *name = sheet->layout.columns[column].name;
    return sheet->columns[column].missing == sheet->rows && name && *name;
}

static bool has_other_case(const Sheet *sheet, int column) {
    return sheet->columns[column].values > 0 &&
           sheet->columns[column].values < level_count(sheet, column);
}

static bool keeps_case(const Sheet *sheet, int column) {
    return sheet->columns[column].keeps_case;
}

static void mention_columns(Table *table, const Sheet *sheet, const char *what,
                            bool (*applies)(const Sheet *, int)) {
    int count = 0;
    for (int column = 0; column < sheet->layout.count; column++)
        if (applies(sheet, column) && ++count <= MOST_NAMES_SHOWN)
            append(table->summary, sizeof table->summary, "%s %s", count == 1 ? what : ",",
                   sheet_column_name(sheet, column).text);
    if (count > MOST_NAMES_SHOWN)
        append(table->summary, sizeof table->summary, " and %d more", count - MOST_NAMES_SHOWN);
}

static void summarise(Table *table, const Sheet *sheet) {
    char *summary = table->summary;
    size_t size = sizeof table->summary;
    append(summary, size, "%s rows, %s features; %s column %s", format_count(table->rows).text,
           format_count(table->features).text,
           table->classes ? label("%d classes in", table->classes).text : "regression on",
           sheet_column_name(sheet, sheet->target).text);
    if (table->classes >= MANY_CLASSES &&
        sheet->layout.columns[sheet->target].kind == COLUMN_NUMBERS)
        append(summary, size, " (task regress would take them as amounts)");
    int64_t filled = 0;
    for (int column = 0; column < sheet->layout.count; column++)
        filled += feature_count(sheet, column) > 0 ? sheet->columns[column].missing : 0;
    if (!sheet->layout.columns[0].name)
        append(summary, size, "; no header");
    mention_columns(table, sheet, "; one-hot:", is_one_hot);
    if (filled > 0)
        append(summary, size, "; %s empty cell(s) filled from the training rows",
               format_count(filled).text);
    if (sheet->rows_without_target > 0)
        append(summary, size, "; %s row(s) with no target left out",
               format_count(sheet->rows_without_target).text);
    int notes = sheet->rows_of_text - (sheet->layout.columns[0].name != NULL);
    if (notes > 0)
        append(summary, size, "; %s title, note or total line(s) passed over",
               format_count(notes).text);
    mention_columns(table, sheet, "; left out as an identifier: column", is_identifier);
    mention_columns(table, sheet, "; left out as empty:", is_empty);
    mention_columns(table, sheet, "; letter case ignored in", has_other_case);
    mention_columns(table, sheet, "; letter case tells values apart in", keeps_case);
    for (int column = 0; column < sheet->layout.count; column++)
        if (sheet->columns[column].lone_value)
            append(summary, size, "; only one row has '%.30s' in column %s",
                   sheet->columns[column].lone_value, sheet_column_name(sheet, column).text);
    text_make_safe(summary);
}

Table *sheet_to_table(Sheet *sheet, int task, Error *error) {
    Table *table = table_new();
    int *widths = NEW(int, sheet->layout.count);
    table->rows = sheet->rows;
    bool made = (sheet->rows > 0 || FAIL_FILE(error, "no row has a value in the target, column %s",
                                              sheet_column_name(sheet, sheet->target).text)) &&
                take_targets(table, sheet, task, error) &&
                take_features(table, sheet, widths, error);
    free(widths);
    if (!made) {
        table_release(table);
        return NULL;
    }
    summarise(table, sheet);
    return table;
}
