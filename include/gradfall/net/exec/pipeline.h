// Only the error has to go through the nodes in turn. In a deep network whose products are each
// too small to divide, other cores work out the matrices' gradients behind it. The numbers are the
// same.
#pragma once

#include "gradfall/net/pass.h"

bool pipeline_pays(int depth, int width, int examples);

static inline bool pipeline_defers(const Context *c) {
    return c->module && module_has_matrix(c->module);
}

// The way back for an update, on one core or through the pipeline. The rows' bars follow the last
// loss alone. False if cancelled.
bool backward_for_update(Pass *pass, Gradient *gradient);
