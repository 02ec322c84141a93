#include "gradfall/data/csv.h"

#include "gradfall/base/memory.h"
#include "gradfall/data/cell.h"
#include "gradfall/data/csv_columns.h"
#include "gradfall/data/input.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <zlib.h>

enum { CHUNK_BYTES = 1 << 20 };

typedef struct {
    Sheet sheet;
    int capacity;
    uint32_t digest;
    Error *error;
} Reader;

// What a file that is no text table begins with.
static const struct {
    const char *start, *cause;
} other_formats[] = {
    {"\xff\xfe", "it is UTF-16 text; save it as CSV UTF-8"},
    {"\xfe\xff", "it is UTF-16 text; save it as CSV UTF-8"},
    {"PK\x03\x04", "it is a workbook or a zip archive; save the sheet as CSV"},
    {"\xd0\xcf\x11\xe0", "it is an Excel workbook; save the sheet as CSV"},
};

static bool check_is_text(const char *text, size_t length, Error *error) {
    for (int i = 0; i < COUNT(other_formats); i++)
        if (strncmp(text, other_formats[i].start, strlen(other_formats[i].start)) == 0)
            return FAIL_FILE(error, "%s", other_formats[i].cause);
    return !memchr(text, '\0', length) ||
           FAIL_FILE(error,
                     "it is UTF-16 or not text at all (it has zero bytes); save it as CSV UTF-8");
}

static bool is_index_name(const char *name) {
    return name && (!*name || strcasecmp(name, "id") == 0 || strcasecmp(name, "index") == 0 ||
                    strcmp(name, "Unnamed: 0") == 0);
}

static int column_named(const CsvLayout *layout, const char *name,
                        int (*compare)(const char *, const char *)) {
    for (int i = 0; i < layout->count; i++)
        if (layout->columns[i].name && compare(layout->columns[i].name, name) == 0)
            return i;
    return -1;
}

static bool find_target(Sheet *sheet, const char *wanted, Error *error) {
    const CsvLayout *layout = &sheet->layout;
    if (!*wanted) {
        const ColumnLayout *last = &layout->columns[layout->count - 1];
        while (last > layout->columns && last->kind == COLUMN_EMPTY && !(last->name && *last->name))
            last--;
        sheet->target = (int)(last - layout->columns);
        return true;
    }
    sheet->target = column_named(layout, wanted, strcmp);
    if (sheet->target < 0)
        sheet->target = column_named(layout, wanted, strcasecmp);
    char *end = NULL;
    long number = strtol(wanted, &end, 10);
    if (sheet->target < 0 && !*end && number >= 1 && number <= layout->count)
        sheet->target = (int)number - 1;
    char names[300] = "";
    for (int i = 0; i < layout->count && layout->columns[i].name; i++)
        append(names, sizeof names, "%s%s", i ? ", " : ", or one of: ", layout->columns[i].name);
    return sheet->target >= 0 ||
           FAIL_USAGE(error, "no column '%.40s' for the target; give a number from 1 to %d%s",
                      wanted, layout->count, names);
}

static bool read_level(Reader *reader, int index, const char *cell, float *value) {
    Column *column = &reader->sheet.columns[index];
    if (!column->levels)
        column->levels = json_object();
    const json_t *level = json_object_get(column->levels, cell);
    json_int_t count = (json_int_t)json_object_size(column->levels);
    *value = (float)(level ? json_integer_value(level) : count);
    if (!level)
        json_object_set_new_nocheck(column->levels, cell, json_integer(count));
    if (count < MOST_LEVELS_KEPT)
        return true;
    column->identifier = index != reader->sheet.target && sheet_names_rows(&reader->sheet, index);
    return column->identifier ||
           FAIL_FILE(reader->error, "it has more than 1,000 different values, which is the limit");
}

static bool read_cell(Reader *reader, int index, const char *cell, float *value) {
    ColumnLayout *layout = &reader->sheet.layout.columns[index];
    Column *column = &reader->sheet.columns[index];
    double number = 0;
    CellKind kind = CELL_MISSING;
    if (column->identifier)
        return true;
    if (layout->kind != COLUMN_TEXT)
        kind = cell_read(cell, layout->decimal, &number);
    else if (!cell_is_blank(cell))
        kind = CELL_TEXT;
    *value = NAN;
    if (kind == CELL_MISSING)
        return true;
    if (layout->kind == COLUMN_EMPTY)
        layout->kind = kind == CELL_NUMBER ? COLUMN_NUMBERS : COLUMN_TEXT;
    if (layout->kind == COLUMN_TEXT)
        return read_level(reader, index, cell, value);
    if (kind == CELL_TEXT)
        return FAIL_FILE(reader->error, "'%.40s' is not a number%s, as the rest of the column is",
                         cell, layout->decimal == ',' ? " with a decimal comma" : "");
    if (fabs(number) > FLT_MAX)
        return FAIL_FILE(reader->error, "%.40s is too large for float32", cell);
    *value = (float)(number - layout->origin);
    return true;
}

// A note or a sum under the table, a comment, or the header again where two files were joined.
static bool is_not_data(const Sheet *sheet, const CsvRow *row) {
    const CsvLayout *layout = &sheet->layout;
    double number = 0;
    bool lone = row->filled == 1 && (layout->count > 2 || row->count == 1) &&
                !json_object_get(sheet->columns[0].levels, row->cells[0]);
    if ((lone && cell_read(row->cells[0], layout->columns[0].decimal, &number) == CELL_TEXT) ||
        (row->cells[0][0] == '#' && row->count != layout->count) ||
        (!layout->totals_are_rows && cell_is_total(row->cells[0])))
        return true;
    for (int i = 0; i < row->count; i++)
        if (i >= layout->count || !layout->columns[i].name ||
            strcmp(row->cells[i], layout->columns[i].name) != 0)
            return false;
    return true;
}

static bool check_width(const CsvLayout *layout, const CsvRow *row, Error *error) {
    bool fits = true;
    for (int i = MIN(row->count, layout->count); i < MAX(row->count, layout->count); i++)
        fits &= i < row->count ? !*row->cells[i] : layout->columns[i].kind == COLUMN_EMPTY;
    return fits || FAIL_FILE(error, "line %d has %d cells, where the table has %d", row->line,
                             row->count, layout->count);
}

static bool make_room(Reader *reader) {
    Sheet *sheet = &reader->sheet;
    if (sheet->rows < reader->capacity)
        return true;
    if (sheet->rows == MAX_ROWS)
        return FAIL_FILE(reader->error, "it has more than 20,000,000 rows, which is the limit");
    reader->capacity = MIN(reader->capacity + reader->capacity / 2 + 64, MAX_ROWS);
    size_t cells = (size_t)reader->capacity * (size_t)sheet->layout.count;
    if ((double)cells * sizeof(float) > memory_available() / 2)
        return FAIL_FILE(reader->error, "it does not fit in memory; save fewer of its rows");
    RESIZE(sheet->cells, float, cells);
    return true;
}

static bool read_row(const CsvRow *row, void *context) {
    Reader *reader = context;
    Sheet *sheet = &reader->sheet;
    int width = sheet->layout.count;
    if (row->line < sheet->layout.first_line || is_not_data(sheet, row)) {
        sheet->rows_of_text++;
        return true;
    }
    if (!check_width(&sheet->layout, row, reader->error) || !make_room(reader))
        return false;
    float *values = sheet->cells + (size_t)sheet->rows * (size_t)width;
    // The target comes first, because a row without one is left out whole.
    for (int turn = 0; turn < width; turn++) {
        int i = turn == 0 ? sheet->target : turn - (turn <= sheet->target);
        values[i] = 0;
        if (!read_cell(reader, i, i < row->count ? row->cells[i] : "", &values[i])) {
            error_prefix(reader->error, "line %d, column %s", row->line,
                         sheet_column_name(sheet, i).text);
            return false;
        }
        if (isnan(values[i]) && turn == 0) {
            sheet->rows_without_target++;
            return true;
        }
        sheet->columns[i].missing += isnan(values[i]) != 0;
    }
    sheet->rows++;
    return true;
}

static bool read_chunk(Reader *reader, Input *input, char *chunk, size_t *length) {
    if (!input_read(input, chunk, CHUNK_BYTES, length, reader->error))
        return false;
    reader->digest = (uint32_t)crc32_z(reader->digest, (const Bytef *)chunk, *length);
    return true;
}

static bool read_sheet(Reader *reader, Input *input, char *chunk, const DataSpec *spec) {
    Sheet *sheet = &reader->sheet;
    Error *error = reader->error;
    size_t length = 0;
    if (!read_chunk(reader, input, chunk, &length) || !check_is_text(chunk, length, error))
        return false;
    size_t mark = strncmp(chunk, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (!csv_layout_find(&sheet->layout, chunk + mark, length - mark, length < CHUNK_BYTES,
                         error) ||
        !find_target(sheet, spec->target, error))
        return false;
    sheet->columns = NEW(Column, sheet->layout.count);
    for (int i = 0; i < sheet->layout.count; i++)
        sheet->columns[i].identifier =
            i != sheet->target && is_index_name(sheet->layout.columns[i].name);

    RowSplitter *splitter = splitter_new(sheet->layout.dialect, read_row, reader);
    bool going = splitter_feed(splitter, chunk + mark, length - mark, error);
    while (going && length == CHUNK_BYTES)
        going = read_chunk(reader, input, chunk, &length) &&
                splitter_feed(splitter, chunk, length, error);
    if (going)
        splitter_finish(splitter, error);
    splitter_free(splitter);
    return error->status == STATUS_OK;
}

Table *csv_read(const DataSpec *spec, Error *error) {
    Input *input = input_open(spec->source, error);
    if (!input)
        return NULL;
    error->status = STATUS_OK;
    Reader reader = {.error = error};
    char *chunk = NEW(char, CHUNK_BYTES);
    bool read = read_sheet(&reader, input, chunk, spec);
    free(chunk);
    input_close(input);
    Sheet *sheet = &reader.sheet;
    Table *table = read ? sheet_to_table(sheet, spec->task, error) : NULL;
    if (table)
        table->digest = reader.digest;
    for (int i = 0; sheet->columns && i < sheet->layout.count; i++)
        json_decref(sheet->columns[i].levels);
    free(sheet->columns);
    free(sheet->cells);
    csv_layout_free(&sheet->layout);
    return table;
}
