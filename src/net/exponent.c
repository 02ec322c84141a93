#include "gradfall/net/exponent.h"

#include <float.h>
#include <math.h>

static bool is_out_of_range(double norm) {
    return (norm > 0 && norm < 0x1p-12) || (norm > 0x1p12 && isfinite(norm));
}

void measure_and_rescale(Pass *pass, Context *c, bool may_rescale) {
    Matrix of_signal = {c->error.values, c->node->signal_units, c->error.columns, c->error.stride};
    double greatest = c->error_norm = matrix_norm(&of_signal);
    if (!may_rescale || (greatest > 0 && !is_out_of_range(greatest)))
        return;
    // A memory's error, or one that goes round by a skip, has the same exponent and may be larger.
    Matrix *other = c->node->bypassed == NO_NODE ? NULL : &pass->contexts[c->node->bypassed].error;
    if (of_signal.rows < c->error.rows)
        greatest = matrix_norm(&c->error);
    if (other)
        greatest = fmax(greatest, matrix_norm(other));
    if (!is_out_of_range(greatest))
        return;
    int shift = CLAMP(ilogb(greatest), -126, 126);
    matrix_scale(&c->error, ldexpf(1, -shift));
    if (other)
        matrix_scale(other, ldexpf(1, -shift));
    c->error_norm = ldexp(c->error_norm, -shift);
    pass->exponent += shift;
}

void add_to_gradient(Gradient *gradient, const Pass *pass, const Context *c) {
    const Module *module = c->module;
    int floats = (int)module->trained_floats;
    Matrix sum = {gradient->values + module->offset, 1, floats, floats};
    Matrix part = {pass->parts + module->offset, 1, floats, floats};
    if (c == pass->contexts + module->last_node)
        matrix_clear(&sum);
    double factor = magnitude_value((Magnitude){1, c->exponent});
    if (factor >= FLT_MIN)
        matrix_add(&sum, &part, factor > FLT_MAX ? INFINITY : (float)factor);
    if (c == pass->contexts + module->first_node) {
        Matrix weights = parameter(c, gradient->values, 0);
        gradient->modules[c->node->module] =
            (Magnitude){module_has_matrix(module) ? matrix_norm(&weights) : 0, 0};
    }
}
