// Whether a table's inputs say anything of its target, by tests that need no model.
#pragma once

#include "gradfall/search/data_sample.h"

// False also where the rows are too few to tell.
bool data_lacks_signal(const DataSample *sample);
