// The parts of the PyTorch script.
#pragma once

#include "gradfall/train/run.h"

void write_python_string(FILE *out, const char *text);
void write_python_model(FILE *out, const Run *run);
void write_python_init(FILE *out, const Run *run);
