#include "gradfall/data/csv_summary.h"

#include "gradfall/base/memory.h"

#include <string.h>

enum { MOST_NAMES_SHOWN = 4, MANY_CLASSES = 11 };

static const char *const reasons[] = {
    [DROPPED] = "; dropped: column",
    [IDENTIFIER] = "; left out as an identifier: column",
    [COUNTS_ROWS] = "; left out as it counts the rows: column",
    [MANY_VALUES] = "; left out as text with over 1,000 values: column",
    [UNCLEAR_DATES] = "; left out as dates that may have the day or the month first: column",
};

static bool is_one_hot(const Sheet *sheet, int column) {
    return sheet->layout.columns[column].kind == COLUMN_TEXT &&
           sheet_feature_count(sheet, column) > 0;
}

static bool is_dates(const Sheet *sheet, int column) {
    return sheet->layout.columns[column].kind == COLUMN_DATES &&
           sheet->columns[column].fate == USED;
}

static bool has_assumed_order(const Sheet *sheet, int column) {
    return is_dates(sheet, column) && sheet->columns[column].order_assumed;
}

static bool is_empty(const Sheet *sheet, int column) {
    const char *name = sheet->layout.columns[column].name;
    return sheet->columns[column].missing == sheet->rows && name && *name;
}

static bool has_other_case(const Sheet *sheet, int column) {
    return sheet->columns[column].values > 0 &&
           sheet->columns[column].values < sheet_level_count(sheet, column);
}

static bool keeps_case(const Sheet *sheet, int column) {
    return sheet->columns[column].keeps_case;
}

static void mention(char *text, size_t size, const char *what, int count, Label name) {
    if (count <= MOST_NAMES_SHOWN)
        append(text, size, "%s %s", count == 1 ? what : ",", name.text);
}

static void mention_rest(char *text, size_t size, int count) {
    if (count > MOST_NAMES_SHOWN)
        append(text, size, " and %d more", count - MOST_NAMES_SHOWN);
}

static void mention_columns(Table *table, const Sheet *sheet, const char *what,
                            bool (*applies)(const Sheet *, int)) {
    int count = 0;
    for (int column = 0; column < sheet->layout.count; column++)
        if (applies(sheet, column))
            mention(table->summary, sizeof table->summary, what, ++count,
                    sheet_column_name(sheet, column));
    mention_rest(table->summary, sizeof table->summary, count);
}

// Its name, if that can be typed in a shell as it is, or else its number.
static Label name_to_type(const Sheet *sheet, int column) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
    const char *name = sheet->layout.columns[column].name;
    return name && *name && strlen(name) <= 30 && !name[strspn(name, plain)]
               ? label("%s", name)
               : label("%d", column + 1);
}

void sheet_list_left_out(const Sheet *sheet, char *text, size_t size) {
    Label keep = {""};
    int keepable = 0;
    for (int fate = DROPPED; fate < COUNT(reasons); fate++) {
        int count = 0;
        for (int column = 0; column < sheet->layout.count; column++) {
            if (sheet->columns[column].fate != (Fate)fate ||
                sheet->layout.columns[column].kind == COLUMN_EMPTY)
                continue;
            mention(text, size, reasons[fate], ++count, sheet_column_name(sheet, column));
            if (fate != DROPPED && ++keepable <= MOST_NAMES_SHOWN)
                append(keep.text, sizeof keep.text, "%s%s", keepable > 1 ? "," : "",
                       name_to_type(sheet, column).text);
        }
        mention_rest(text, size, count);
    }
    if (keepable > 0)
        append(text, size, " (--keep %s would use %s)", keep.text, keepable > 1 ? "them" : "it");
    text_make_safe(text);
}

void sheet_summarise(const Sheet *sheet, Table *table) {
    char *summary = table->summary;
    size_t size = sizeof table->summary;
    append(summary, size, "%s, %s; %s column %s", format_counted(table->rows, "row").text,
           format_counted(table->features, "feature").text,
           table->classes ? label("%d classes in", table->classes).text : "regression on",
           sheet_column_name(sheet, sheet->target).text);
    if (table->classes >= MANY_CLASSES &&
        sheet->layout.columns[sheet->target].kind == COLUMN_NUMBERS)
        append(summary, size, " (task regress would take them as amounts)");
    int64_t filled = 0;
    for (int column = 0; column < sheet->layout.count; column++)
        filled += sheet_feature_count(sheet, column) > 0 ? sheet->columns[column].missing : 0;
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
    sheet_list_left_out(sheet, summary, size);
    mention_columns(table, sheet, "; date or time as a number of days:", is_dates);
    mention_columns(table, sheet, "; the day is taken to come first in", has_assumed_order);
    mention_columns(table, sheet, "; left out as empty:", is_empty);
    mention_columns(table, sheet, "; letter case ignored in", has_other_case);
    mention_columns(table, sheet, "; letter case tells values apart in", keeps_case);
    for (int column = 0; column < sheet->layout.count; column++)
        if (sheet->columns[column].lone_value)
            append(summary, size, "; only one row has '%.30s' in column %s",
                   sheet->columns[column].lone_value, sheet_column_name(sheet, column).text);
    text_make_safe(summary);
}
