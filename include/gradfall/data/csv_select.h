// Which of a table's columns is the target, which are features, and which are left out.
#pragma once

#include "gradfall/data/sheet.h"

// Before the rows are read: by `target`, `drop` and `keep`, and by the header.
bool select_by_settings(Sheet *sheet, const DataSpec *spec, Error *error);

// Afterwards: by what the columns hold.
void select_by_contents(Sheet *sheet);
