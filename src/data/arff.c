#include "gradfall/data/arff.h"

#include "gradfall/base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char blanks[] = " \t";

static const struct {
    const char *name;
    ColumnKind kind;
} types[] = {{"numeric", COLUMN_NUMBERS},
             {"real", COLUMN_NUMBERS},
             {"integer", COLUMN_NUMBERS},
             {"string", COLUMN_TEXT},
             {"date", COLUMN_DATES}};

static bool at_line_end(const char *text) {
    return !*text || *text == '%' || *text == '\r' || *text == '\n';
}

// Copies a value, in either kind of quotes or else up to one of `stops`, and moves past it and the
// blanks after it. False if its quote is never closed.
static bool take_value(const char **text, const char *stops, char *out) {
    const char *at = *text + strspn(*text, blanks);
    if (*at == '\'' || *at == '"') {
        char quote = *at++;
        for (; *at != quote; *out++ = *at++) {
            at += *at == '\\';
            if (!*at || *at == '\r' || *at == '\n')
                return false;
        }
        at++;
    } else {
        size_t length = strcspn(at, stops);
        while (length > 0 && strchr(blanks, at[length - 1]))
            length--;
        memcpy(out, at, length);
        out += length;
        at += length;
    }
    *out = '\0';
    *text = at + strspn(at, blanks);
    return true;
}

static bool take_keyword(const char **text, const char *keyword) {
    size_t length = strlen(keyword);
    if (strncasecmp(*text, keyword, length) != 0 || !strchr(" \t\r\n%[(", (*text)[length]))
        return false;
    *text += length;
    return true;
}

// Moves past blanks, comments and empty lines.
static const char *next_statement(const char *text, int *line) {
    while (*(text += strspn(text, blanks)) && at_line_end(text)) {
        text += strcspn(text, "\r\n");
        text += *text == '\r' && text[1] == '\n' ? 2 : *text != '\0';
        ++*line;
    }
    return text;
}

bool arff_begins(const char *text, size_t length) {
    char *copy = memcpy(NEW(char, length + 1), text, length);
    const char *first = next_statement(copy, &(int){0});
    bool begins = take_keyword(&first, "@relation") || take_keyword(&first, "@attribute");
    free(copy);
    return begins;
}

static bool read_attribute(CsvLayout *layout, const char *text, char *value, Error *error) {
    if (layout->count == MAX_COLUMNS)
        return FAIL_FILE(error, "there are more than 10,000 columns, which is the limit");
    if (!take_value(&text, " \t\r\n{", value))
        return FAIL_FILE(error, "a quote is never closed");
    ColumnLayout *column = &layout->columns[layout->count++];
    *column = (ColumnLayout){.name = copy_string(value), .kind = COLUMN_TEXT, .decimal = '.'};
    if (*text == '{') {
        text++;
        if (!take_value(&text, ",}\r\n", value))
            return FAIL_FILE(error, "a quote is never closed");
        column->usual = copy_string(value);
        return true;
    }
    for (int i = 0; i < COUNT(types); i++) {
        if (take_keyword(&text, types[i].name)) {
            column->kind = types[i].kind;
            return true;
        }
    }
    return FAIL_FILE(
        error,
        "attribute '%.40s' is of type '%.*s'; ARFF's numeric, nominal, string and date are read",
        column->name, (int)MIN(strcspn(text, "\r\n"), 40), text);
}

static bool read_statements(CsvLayout *layout, const char *text, char *value, Error *error) {
    for (int line = 1; *(text = next_statement(text, &line)); text += strcspn(text, "\r\n")) {
        if (take_keyword(&text, "@data")) {
            layout->first_line = line + 1;
            return layout->count >= 2 || FAIL_FILE(error, "it has fewer than two attributes, and a "
                                                          "table needs a feature and a target");
        }
        // A long list of values may go on over several lines, which begin with no keyword.
        if (take_keyword(&text, "@attribute") && !read_attribute(layout, text, value, error)) {
            error_prefix(error, "line %d", line);
            return false;
        }
    }
    return FAIL_FILE(error, "it begins as ARFF, but has no @data line in its first 1 MB");
}

bool arff_read_header(CsvLayout *layout, const char *text, size_t length, Error *error) {
    char *copy = memcpy(NEW(char, length + 1), text, length);
    char *value = NEW(char, length + 1);
    *layout = (CsvLayout){.is_arff = true, .columns = NEW(ColumnLayout, MAX_COLUMNS)};
    bool read = read_statements(layout, copy, value, error);
    free(value);
    free(copy);
    return read;
}

struct ArffRows {
    const CsvLayout *layout;
    RowHandler *handle;
    void *context;
    CsvRow row;
    char *line, *values; // the line in hand, and its cells one after another
    size_t used;
    bool after_return;
};

ArffRows *arff_rows_new(const CsvLayout *layout, RowHandler *handle, void *context) {
    ArffRows *rows = NEW(ArffRows, 1);
    *rows = (ArffRows){.layout = layout,
                       .handle = handle,
                       .context = context,
                       .row = {.cells = NEW(char *, MAX_COLUMNS), .line = 1},
                       .line = NEW(char, LONGEST_ROW_BYTES + 1),
                       .values = NEW(char, LONGEST_ROW_BYTES + MAX_COLUMNS + 1)};
    return rows;
}

void arff_rows_free(ArffRows *rows) {
    free(rows->row.cells);
    free(rows->line);
    free(rows->values);
    free(rows);
}

// Returns the fault, or NULL. Blanks separate the values of a row that has no commas.
static const char *split_dense(ArffRows *rows, const char *text) {
    CsvRow *row = &rows->row;
    const char *stops = strchr(text, ',') ? ",%" : " \t%";
    char *out = rows->values;
    for (row->count = 0; !at_line_end(text); out += strlen(out) + 1) {
        if (*text == '{')
            return "the row has a weight, and weighted rows are not read";
        if (row->count == MAX_COLUMNS)
            return "there are more than 10,000 columns, which is the limit";
        if (!take_value(&text, stops, out))
            return "a quote is never closed";
        row->cells[row->count++] = out;
        text += *text == ',';
        text += strspn(text, blanks);
    }
    return NULL;
}

// As in {1 2.5, 4 oak}, where columns are counted from 0.
static const char *split_sparse(ArffRows *rows, const char *text) {
    static char zero[] = "0";
    CsvRow *row = &rows->row;
    row->count = rows->layout->count;
    for (int i = 0; i < row->count; i++)
        row->cells[i] = rows->layout->columns[i].usual ? rows->layout->columns[i].usual : zero;
    for (char *out = rows->values; *(text += strspn(text, " \t,")) != '}'; out += strlen(out) + 1) {
        char *end = NULL;
        long column = strtol(text, &end, 10);
        if (end == text || column < 0 || column >= row->count)
            return "a sparse row needs a column's number from 0 before each value, and then }";
        text = end;
        if (!take_value(&text, ",}", out))
            return "a quote is never closed";
        row->cells[column] = out;
    }
    text += 1 + strspn(text + 1, " \t,");
    return *text == '{' ? "the row has a weight, and weighted rows are not read" : NULL;
}

static bool take_line(ArffRows *rows, Error *error) {
    CsvRow *row = &rows->row;
    rows->line[rows->used] = '\0';
    rows->used = 0;
    const char *text = rows->line + strspn(rows->line, blanks);
    if (row->line < rows->layout->first_line || at_line_end(text))
        return true;
    const char *fault = *text == '{' ? split_sparse(rows, text + 1) : split_dense(rows, text);
    row->filled = row->count;
    return fault ? FAIL_FILE(error, "line %d: %s", row->line, fault)
                 : rows->handle(row, rows->context);
}

bool arff_rows_feed(ArffRows *rows, const char *text, size_t length, Error *error) {
    for (const char *end = text + length; text < end; rows->after_return = *text++ == '\r') {
        if (*text != '\r' && *text != '\n') {
            if (rows->used == LONGEST_ROW_BYTES)
                return FAIL_FILE(error, "line %d: a row is over 1 MB long", rows->row.line);
            rows->line[rows->used++] = *text;
        } else if (*text == '\r' || !rows->after_return) {
            if (!take_line(rows, error))
                return false;
            rows->row.line++;
        }
    }
    return true;
}

bool arff_rows_finish(ArffRows *rows, Error *error) {
    return take_line(rows, error);
}
