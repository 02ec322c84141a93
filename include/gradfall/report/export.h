// What a run can be written as. Each is a Writer of an Exported.
#pragma once

#include "gradfall/base/file.h"
#include "gradfall/train/timeline.h"

typedef struct {
    const Timeline *timeline;
    int64_t steps, every; // for the PyTorch script's loop
    char *text;           // what was prepared, if anything, for the caller to free
} Exported;

// Fails if a script could not do what the run does.
bool prepare_pytorch(Exported *exported, Error *error);

Writer write_pytorch;     // a script for the same network, data and training
Writer write_history_csv; // the loss and each layer's gradient over the whole run
Writer write_data_csv;    // the rows as the network gets them: scaled, and the training rows first

// One row's numbers, parted by commas: its features or symbols, and then its target.
void write_data_row(FILE *out, const Dataset *dataset, int row);
