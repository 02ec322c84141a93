// Where the tensors of a run's weights file go in the script's model.
#pragma once

#include "gradfall/report/python/plan.h"
#include "gradfall/report/python/template.h"

// Whether the file of a phase is other than its model's own state dict.
bool python_file_is_renamed(const Phase *phase);

// A dict from the file's names to the model's.
void python_write_names(FILE *out, Template *template, const Phase *phase);

// Fails if a tensor that the model drops as it loads a file is wanted later.
bool python_check_files(const Plan *plan, Error *error);
