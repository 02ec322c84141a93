// The built-in data sets.
#pragma once

#include "gradfall/data/table.h"

const Choice *data_choice(int index);

// Whether it names a generated set with two inputs.
bool generates_plane(const char *name);

// NULL if the built-in set of that index is not a set of points.
Table *generate_table(int index, const DataSpec *spec, int64_t seed);
