// Data for recurrent networks: each row is `length` symbols, and its target is a symbol too.
#pragma once

#include "gradfall/data/table.h"

// Name the first symbol, once all have gone by.
Table *recall_table(const DataSpec *spec, int64_t seed, int length, Error *error);

// Name the next character, of the built-in text or of the UTF-8 file at spec->source.
Table *story_table(const DataSpec *spec, int length, Error *error);
Table *text_read(const DataSpec *spec, int length, Error *error);
