// The lines of the script that give a model its starting weights.
#pragma once

#include "gradfall/report/python/plan.h"
#include "gradfall/report/python/template.h"

// Draws or loads, nudges and pre-trains. In the first phase, the script's argument replaces all
// three.
void python_write_start(FILE *out, Template *template, const Phase *phase);

// Those that the phase has beyond `already`.
void python_write_nudges(FILE *out, const char *indent, const Phase *phase, const PerLayer already);

// The weights that were set by hand, from the `first` on.
void python_write_set_weights(FILE *out, const char *indent, const Phase *phase, int first);
