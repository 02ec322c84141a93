#pragma once

#include "gradfall/data/table.h"

// Makes or reads the rows that `spec` names. While anyone holds a file's rows, the same way of
// reading it gives those rows, whatever the seed is and whatever has become of the file.
// `length` is that of a sequence, or 0 for a table; the source must suit it.
Table *source_open(const DataSpec *spec, int64_t seed, int length, Error *error);

// Makes the next source_open of `path` read it afresh. Rows that are held stay as they are.
void source_forget(const char *path);
void source_recall(const char *path); // takes the last of those back

bool source_suits(const DataSpec *spec, bool sequences);

// The name to show for it, safe to print.
Label source_name(const DataSpec *spec);
