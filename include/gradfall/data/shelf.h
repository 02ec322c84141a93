// The files whose rows are in memory, so that rivals, sweeps and fixes all get the same rows.
#pragma once

#include "gradfall/data/table.h"

#include <sys/stat.h>

// The rows that were read in this way, for table_release, or NULL. Rows that nobody holds are
// given only if the file has not changed.
Table *shelf_find(const DataSpec *spec, int length);

// `about` is the file as it was before the reading. Lets go of all rows that nobody holds.
void shelf_add(const DataSpec *spec, const struct stat *about, Table *table);

// 1 puts the file's rows out of reach, for a new reading. -1 takes that back.
void shelf_outdate(const char *path, int readings);
