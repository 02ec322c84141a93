// The step from a table's cells to features and classes.
#pragma once

#include "gradfall/data/sheet.h"

Table *sheet_to_table(Sheet *sheet, int task, Error *error);
