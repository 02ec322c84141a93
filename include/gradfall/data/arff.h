// Weka's ARFF: a header that declares each column, and then rows, dense or sparse.
#pragma once

#include "gradfall/data/column_layout.h"

// Each is given the file's first bytes.
bool arff_begins(const char *text, size_t length);
bool arff_read_header(CsvLayout *layout, const char *text, size_t length, Error *error);

// As a RowSplitter. It is fed the whole file, and passes over the header.
typedef struct ArffRows ArffRows;

ArffRows *arff_rows_new(const CsvLayout *layout, RowHandler *handle, void *context);
void arff_rows_free(ArffRows *rows);
bool arff_rows_feed(ArffRows *rows, const char *text, size_t length, Error *error);
bool arff_rows_finish(ArffRows *rows, Error *error);
