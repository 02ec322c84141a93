// Through a thousand layers an error leaves float32's range. So the errors on their way carry a
// power of two, which is exact, and every size stays true.
#pragma once

#include "gradfall/net/pass.h"

void measure_and_rescale(Pass *pass, Context *c, bool may_rescale);

// Gives the node the exponent of its error, once all of that has arrived. A row's error is also
// measured. Rescaling is not for a pass in which losses have yet to add errors of their own.
static inline void note_error(Pass *pass, Context *c, bool may_rescale) {
    if (c == pass->contexts + pass->graph->rows[c->node->row].erring)
        measure_and_rescale(pass, c, may_rescale);
    c->exponent = pass->exponent;
}

// Adds the node's part, from pass->parts, to its shared module's gradient. That sum has no
// exponent.
void add_to_gradient(Gradient *gradient, const Pass *pass, const Context *c);
