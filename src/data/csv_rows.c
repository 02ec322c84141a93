#include "gradfall/data/csv_rows.h"

#include "gradfall/base/memory.h"
#include "gradfall/base/text.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

enum { FEED_BYTES = 1 << 14 };

struct RowSplitter {
    struct csv_parser parser;
    RowHandler *handle;
    void *context;
    CsvRow row;
    char *text; // the row's cells, one after another
    size_t used;
    bool after_return, stopped;
    bool stray_quote; // in the cell in hand
    bool joins;       // the cell in hand is the rest of the one before
    const char *fault;
};

static const char row_too_long[] = "a row is over 1 MB long, or a quote is never closed";
static const char runaway_quote[] =
    "a quote is never closed, and takes in the lines after it; remove it, or close it";

static void take_cell(void *bytes, size_t length, void *context) {
    RowSplitter *splitter = context;
    if (splitter->stopped || (length == 0 && csv_get_delim(&splitter->parser) == ' '))
        return;
    if (splitter->stray_quote && length > 0 &&
        (memchr(bytes, '\n', length) || memchr(bytes, '\r', length))) {
        splitter->fault = runaway_quote;
        splitter->stopped = true;
        return;
    }
    splitter->stray_quote = false;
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
    if (splitter->joins) {
        char *start = splitter->row.cells[splitter->row.count - 1];
        splitter->joins = false;
        splitter->row.filled += *start == '\0';
        memset(start + strlen(start), ' ', (size_t)(cell - start) - strlen(start));
        return;
    }
    if (length > 0 && ((unsigned char)cell[0] <= ' ' || (unsigned char)cell[length - 1] <= ' '))
        cell = text_trim(cell);
    splitter->row.cells[splitter->row.count++] = cell;
    splitter->row.filled += *cell != '\0';
}

// Two stray quotes in one column make a well-formed cell of all that lies between them. Its lines
// then have just the separators that rows would, and none that is followed by a space as in prose.
static bool holds_rows(const CsvRow *row, int column, char separator) {
    int at = column;
    for (const char *next = row->cells[column]; *next; next++) {
        if (*next == separator && strchr(" \r\n", next[1]))
            return false;
        if (*next == '\n' && at != row->count - 1)
            return false;
        at = *next == '\n' ? 0 : at + (*next == separator);
    }
    return at == column && row->count > 1 && strchr(row->cells[column], '\n');
}

static void take_row(int terminator, void *context) {
    RowSplitter *splitter = context;
    CsvRow *row = &splitter->row;
    if (splitter->stopped)
        return;
    bool ends_crlf = terminator == '\n' && splitter->after_return && row->count == 0;
    splitter->after_return = terminator == '\r';
    // A quoted cell can hold line breaks of its own.
    int breaks = 0;
    const char *end = splitter->text + splitter->used;
    for (const char *at = splitter->text; (at = memchr(at, '\n', (size_t)(end - at))); at++)
        breaks++;
    char separator = (char)csv_get_delim(&splitter->parser);
    for (int i = 0; breaks > 0 && separator != ' ' && i < row->count; i++)
        if (holds_rows(row, i, separator))
            splitter->fault = runaway_quote;
    splitter->stopped =
        splitter->fault || (row->filled > 0 && !splitter->handle(row, splitter->context));
    if (splitter->fault)
        return;
    *row = (CsvRow){.cells = row->cells, .line = row->line + breaks + !ends_crlf};
    splitter->used = 0;
}

RowSplitter *splitter_new(Dialect dialect, RowHandler *handle, void *context) {
    RowSplitter *splitter = NEW(RowSplitter, 1);
    *splitter = (RowSplitter){.handle = handle,
                              .context = context,
                              .row = {.cells = NEW(char *, MAX_COLUMNS), .line = 1},
                              .text = NEW(char, LONGEST_ROW_BYTES)};
    csv_init(&splitter->parser, CSV_REPALL_NL | CSV_STRICT);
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

static size_t parse(RowSplitter *splitter, const char *text, size_t length) {
    if (csv_get_delim(&splitter->parser) != ' ')
        return csv_parse(&splitter->parser, text, length, take_cell, take_row, splitter);
    char spaced[FEED_BYTES];
    for (size_t i = 0; i < length; i++)
        spaced[i] = (char)(text[i] == '\t' ? ' ' : text[i]);
    return csv_parse(&splitter->parser, spaced, length, take_cell, take_row, splitter);
}

// Whether a quote on the rest of this line ends a cell, before any begins one.
static bool closes_later(const char *text, size_t length, char separator) {
    enum { FARTHEST = 2000 };
    for (size_t i = 1; i < MIN(length, FARTHEST) && text[i] != '\n' && text[i] != '\r'; i++) {
        if (text[i] != '"')
            continue;
        if (text[i - 1] == separator || (i > 1 && text[i - 1] == ' ' && text[i - 2] == separator))
            return false;
        if (i + 1 == length || text[i + 1] == separator || text[i + 1] == '\n' ||
            text[i + 1] == '\r')
            return true;
    }
    return false;
}

// Strict parsing has stopped at `text`, on or after a quote that is out of place. In 5" nail and
// "a "big" one" it is a letter like any other. In "Big" one it ends the quoting, and libcsv, left
// to itself, would read on through the rows below in search of another.
static void pass_stray_quote(RowSplitter *splitter, const char *text, size_t length) {
    char separator = (char)csv_get_delim(&splitter->parser);
    splitter->stray_quote = true;
    if (*text && *text != '"' && !closes_later(text, length, separator)) {
        int count = splitter->row.count;
        parse(splitter, &separator, 1);
        splitter->joins = splitter->row.count > count;
    }
    csv_set_opts(&splitter->parser, CSV_REPALL_NL);
    parse(splitter, text, 1);
    csv_set_opts(&splitter->parser, CSV_REPALL_NL | CSV_STRICT);
}

bool splitter_feed(RowSplitter *splitter, const char *text, size_t length, Error *error) {
    for (size_t done = 0; done < length;) {
        size_t end = MIN(length, done + FEED_BYTES);
        done += parse(splitter, text + done, end - done);
        if (done < end) {
            pass_stray_quote(splitter, text + done, length - done);
            done++;
        }
        if (!still_going(splitter, error))
            return false;
    }
    return true;
}

bool splitter_finish(RowSplitter *splitter, Error *error) {
    csv_set_opts(&splitter->parser, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&splitter->parser, take_cell, take_row, splitter) != 0 && !splitter->stopped)
        splitter->fault = "a quote is never closed";
    return still_going(splitter, error);
}
