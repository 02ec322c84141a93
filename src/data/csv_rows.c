#include "gradfall/data/csv_rows.h"

#include "gradfall/base/memory.h"
#include "gradfall/base/text.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_ROW_BYTES = 1 << 20, FEED_BYTES = 1 << 14 };

struct RowSplitter {
    struct csv_parser parser;
    RowHandler *handle;
    void *context;
    CsvRow row;
    char *text; // the row's cells, one after another
    size_t used;
    bool after_return, stopped;
    const char *fault;
};

static const char row_too_long[] = "a row is over 1 MB long, or a quote is never closed";

static void take_cell(void *bytes, size_t length, void *context) {
    RowSplitter *splitter = context;
    if (splitter->stopped || (length == 0 && csv_get_delim(&splitter->parser) == ' '))
        return;
    if (splitter->row.count == MAX_COLUMNS || splitter->used + length >= LONGEST_ROW_BYTES) {
        splitter->fault = splitter->row.count == MAX_COLUMNS
                              ? "there are more than 10,000 columns, which is the limit"
                              : row_too_long;
        splitter->stopped = true;
        return;
    }
    char *cell = splitter->text + splitter->used;
    if (length > 0)
        memcpy(cell, bytes, length);
    cell[length] = '\0';
    splitter->used += length + 1;
    if (length > 0 && ((unsigned char)cell[0] <= ' ' || (unsigned char)cell[length - 1] <= ' '))
        cell = text_trim(cell);
    splitter->row.cells[splitter->row.count++] = cell;
    splitter->row.filled += *cell != '\0';
}

static void take_row(int terminator, void *context) {
    RowSplitter *splitter = context;
    CsvRow *row = &splitter->row;
    if (splitter->stopped)
        return;
    bool ends_crlf = terminator == '\n' && splitter->after_return && row->count == 0;
    splitter->after_return = terminator == '\r';
    if (row->filled > 0)
        splitter->stopped = !splitter->handle(row, splitter->context);
    // A quoted cell can hold line breaks of its own.
    const char *end = splitter->text + splitter->used;
    for (const char *at = splitter->text; (at = memchr(at, '\n', (size_t)(end - at))); at++)
        row->line++;
    *row = (CsvRow){.cells = row->cells, .line = row->line + !ends_crlf};
    splitter->used = 0;
}

RowSplitter *splitter_new(Dialect dialect, RowHandler *handle, void *context) {
    RowSplitter *splitter = NEW(RowSplitter, 1);
    *splitter = (RowSplitter){.handle = handle,
                              .context = context,
                              .row = {.cells = NEW(char *, MAX_COLUMNS), .line = 1},
                              .text = NEW(char, LONGEST_ROW_BYTES)};
    csv_init(&splitter->parser, CSV_REPALL_NL);
    csv_set_delim(&splitter->parser, (unsigned char)dialect.separator);
    csv_set_quote(&splitter->parser, dialect.quotes ? '"' : '\0');
    csv_set_blk_size(&splitter->parser, FEED_BYTES);
    return splitter;
}

void splitter_free(RowSplitter *splitter) {
    csv_free(&splitter->parser);
    free(splitter->row.cells);
    free(splitter->text);
    free(splitter);
}

static bool still_going(RowSplitter *splitter, Error *error) {
    if (!splitter->stopped && csv_get_buffer_size(&splitter->parser) > LONGEST_ROW_BYTES)
        splitter->fault = row_too_long;
    if (splitter->fault)
        return FAIL_FILE(error, "line %d: %s", splitter->row.line, splitter->fault);
    return !splitter->stopped;
}

bool splitter_feed(RowSplitter *splitter, const char *text, size_t length, Error *error) {
    for (size_t done = 0; done < length; done += FEED_BYTES) {
        csv_parse(&splitter->parser, text + done, MIN(length - done, FEED_BYTES), take_cell,
                  take_row, splitter);
        if (!still_going(splitter, error))
            return false;
    }
    return true;
}

bool splitter_finish(RowSplitter *splitter, Error *error) {
    csv_set_opts(&splitter->parser, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&splitter->parser, take_cell, take_row, splitter) != 0)
        splitter->fault = "a quote is never closed";
    return still_going(splitter, error);
}
