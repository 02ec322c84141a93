// Finds the files of an IDX folder, under the names that MNIST and the sets modelled on it use.
#pragma once

#include "gradfall/data/table.h"

typedef enum { IDX_TRAIN, IDX_TEST, IDX_PARTS } IdxPart;
typedef enum { IDX_IMAGES, IDX_LABELS, IDX_CONTENTS } IdxContent;

typedef struct {
    char paths[IDX_PARTS][IDX_CONTENTS][2 * PATH_LENGTH]; // the test part's may both be empty
} IdxNames;

bool idx_names_find(IdxNames *names, const char *folder, Error *error);
