// Works out from the start of a table how it was saved: separator, title, header, decimal mark.
#pragma once

#include "gradfall/data/column_layout.h"

enum { FIRST_YEAR = 1800, LAST_YEAR = 2200 };

// `whole` says that the file ends where `text` does.
bool csv_layout_find(CsvLayout *layout, const char *text, size_t length, bool whole, Error *error);
void csv_layout_free(CsvLayout *layout);
