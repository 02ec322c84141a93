#include "gradfall/data/csv_select.h"

#include "gradfall/base/memory.h"
#include "gradfall/data/csv_layout.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Fewer rows than this may go up in ones by chance.
enum { FEWEST_COUNTED_ROWS = 10 };

static int column_named(const CsvLayout *layout, const char *name,
                        int (*compare)(const char *, const char *)) {
    for (int i = 0; i < layout->count; i++)
        if (layout->columns[i].name && *name && compare(layout->columns[i].name, name) == 0)
            return i;
    return -1;
}

typedef struct {
    int first, last;
} Span;

// A name, or else a number from 1, or a range of them such as 5-7.
static bool find_span(const CsvLayout *layout, const char *text, Span *span) {
    int named = column_named(layout, text, strcmp);
    if (named < 0)
        named = column_named(layout, text, strcasecmp);
    *span = (Span){named, named};
    if (named >= 0)
        return true;
    char *end = NULL;
    long first = strtol(text, &end, 10);
    long last = *end == '-' ? strtol(end + 1, &end, 10) : first;
    if (*end || first < 1 || last < first || last > layout->count)
        return false;
    *span = (Span){(int)first - 1, (int)last - 1};
    return true;
}

static bool no_column(const CsvLayout *layout, const char *wanted, const char *purpose,
                      Error *error) {
    char names[300] = "";
    for (int i = 0; i < layout->count && layout->columns[i].name; i++)
        append(names, sizeof names, "%s%s", i ? ", " : ", or one of: ", layout->columns[i].name);
    return FAIL_USAGE(error, "no column '%.40s' %s; give a number from 1 to %d%s", wanted, purpose,
                      layout->count, names);
}

// A name may have commas of its own, so the longest item that names a column is taken.
static bool mark_list(Sheet *sheet, const char *list, bool keep, Error *error) {
    while (*(list += strspn(list, ", "))) {
        char item[PATH_LENGTH];
        Span span = {0};
        snprintf(item, sizeof item, "%s", list);
        while (!find_span(&sheet->layout, text_trim(item), &span)) {
            char *comma = strrchr(item, ',');
            if (!comma)
                return no_column(&sheet->layout, item, keep ? "to keep" : "to drop", error);
            *comma = '\0';
        }
        list += strlen(item);
        for (int i = span.first; i <= span.last; i++) {
            if (keep && sheet->columns[i].fate == DROPPED)
                return FAIL_USAGE(error, "column %s is in both drop and keep",
                                  sheet_column_name(sheet, i).text);
            sheet->columns[i].kept = keep;
            sheet->columns[i].fate = keep ? USED : DROPPED;
        }
    }
    return true;
}

// What a separator at the end of each row makes.
static bool is_padding(const ColumnLayout *column) {
    return column->kind == COLUMN_EMPTY && !(column->name && *column->name);
}

static bool find_target(Sheet *sheet, const char *wanted, Error *error) {
    const CsvLayout *layout = &sheet->layout;
    int last = layout->count - 1;
    while (last > 0 && (is_padding(&layout->columns[last]) || sheet->columns[last].fate == DROPPED))
        last--;
    Span span = {last, last};
    if (*wanted && (!find_span(layout, wanted, &span) || span.first != span.last))
        return no_column(layout, wanted, "for the target", error);
    sheet->target = span.first;
    return sheet->columns[sheet->target].fate != DROPPED ||
           FAIL_USAGE(error, "column %s is the target, and cannot be dropped",
                      sheet_column_name(sheet, sheet->target).text);
}

static bool may_leave_out(const Sheet *sheet, int column) {
    return column != sheet->target && sheet->columns[column].fate == USED &&
           !sheet->columns[column].kept;
}

static bool is_index_name(const char *name) {
    return name && (!*name || strcasecmp(name, "id") == 0 || strcasecmp(name, "index") == 0 ||
                    strcmp(name, "Unnamed: 0") == 0);
}

bool select_by_settings(Sheet *sheet, const DataSpec *spec, Error *error) {
    if (!mark_list(sheet, spec->drop, false, error) || !mark_list(sheet, spec->keep, true, error) ||
        !find_target(sheet, spec->target, error))
        return false;
    ColumnLayout *columns = sheet->layout.columns;
    if (columns[sheet->target].kind == COLUMN_DATES && spec->task != TASK_REGRESS)
        columns[sheet->target].kind = COLUMN_TEXT;
    int candidates = 0;
    for (int i = 0; i < sheet->layout.count; i++)
        candidates +=
            i != sheet->target && sheet->columns[i].fate == USED && !is_padding(&columns[i]);
    for (int i = 0; i < sheet->layout.count; i++) {
        // A lone index is read, since it stays if it counts the rows.
        if (may_leave_out(sheet, i) && is_index_name(columns[i].name) &&
            (candidates > 1 || is_padding(&columns[i])))
            sheet->columns[i].fate = IDENTIFIER;
        if (sheet->columns[i].fate == USED && columns[i].doubt)
            return FAIL_FILE(error, "%s", columns[i].doubt);
    }
    return true;
}

// Whole numbers that go up or down by one a row, but for rows that were left out. Years do too,
// and mean something.
static bool counts_rows(const Sheet *sheet, int column) {
    const ColumnLayout *layout = &sheet->layout.columns[column];
    if (layout->kind != COLUMN_NUMBERS || sheet->rows < FEWEST_COUNTED_ROWS)
        return false;
    double first = layout->origin + sheet_cell(sheet, 0, column);
    double last = layout->origin + sheet_cell(sheet, sheet->rows - 1, column);
    if (first != floor(first) || !(fabs(last - first) < sheet->rows + sheet->rows_without_target) ||
        (fmin(first, last) >= FIRST_YEAR && fmax(first, last) <= LAST_YEAR))
        return false;
    for (int row = 1; row < sheet->rows; row++) {
        float step = sheet_cell(sheet, row, column) - sheet_cell(sheet, row - 1, column);
        if (step != floorf(step) || (last > first ? step : -step) < 1)
            return false;
    }
    return true;
}

static Fate fate_by_contents(const Sheet *sheet, int column) {
    if (counts_rows(sheet, column))
        return COUNTS_ROWS;
    if (is_index_name(sheet->layout.columns[column].name) || sheet_names_rows(sheet, column))
        return IDENTIFIER;
    if (sheet_level_count(sheet, column) > MAX_CLASSES)
        return MANY_VALUES;
    return sheet->columns[column].order_assumed ? UNCLEAR_DATES : USED;
}

void select_by_contents(Sheet *sheet) {
    bool has_features = false;
    for (int i = 0; i < sheet->layout.count; i++) {
        if (may_leave_out(sheet, i))
            sheet->columns[i].fate = fate_by_contents(sheet, i);
        has_features |= sheet_feature_count(sheet, i) > 0;
    }
    for (int i = 0; i < sheet->layout.count && !has_features; i++)
        if (sheet->columns[i].fate == COUNTS_ROWS)
            sheet->columns[i].fate = USED;
}
