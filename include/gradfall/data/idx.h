// A folder of IDX images and labels, such as MNIST's.
#pragma once

#include "gradfall/data/table.h"

// The training rows and then the test ones, up to `samples` if that is not 0.
Table *idx_read(const char *folder, int samples, Error *error);

Table *idx_read_fashion_mnist(int samples, Error *error);

extern const char fashion_folder[]; // where Debian puts it
