// The one line that says how a table was read.
#pragma once

#include "gradfall/data/sheet.h"

void sheet_summarise(const Sheet *sheet, Table *table);

// Adds the columns that were left out, why, and how to keep them.
void sheet_list_left_out(const Sheet *sheet, char *text, size_t size);
