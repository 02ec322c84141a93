// Splits text into rows of trimmed cells, each with its line number. Empty rows are dropped.
#pragma once

#include "gradfall/base/error.h"

#include <stddef.h>

enum { MAX_COLUMNS = 10000, LONGEST_ROW_BYTES = 1 << 20 };

typedef struct {
    char **cells;
    int count;
    int filled; // cells that are not empty
    int line;
} CsvRow;

// Returns whether to go on.
typedef bool RowHandler(const CsvRow *row, void *context);

typedef struct {
    char separator; // ' ' stands for any run of spaces and tabs
    bool quotes;
} Dialect;

typedef struct RowSplitter RowSplitter;

RowSplitter *splitter_new(Dialect dialect, RowHandler *handle, void *context);
void splitter_free(RowSplitter *splitter);

// Both return false once the handler has, or on a fault in the text, which sets `error`.
bool splitter_feed(RowSplitter *splitter, const char *text, size_t length, Error *error);
bool splitter_finish(RowSplitter *splitter, Error *error);
