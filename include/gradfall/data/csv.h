#pragma once

#include "gradfall/data/table.h"

// Reads the table at spec->source, as people save them. docs/data.md has the rules.
Table *csv_read(const DataSpec *spec, Error *error);
