// Batch norm standardises each unit over the examples; layer norm, each example over the units.
#pragma once

#include "gradfall/net/pass.h"

enum { NORM_NONE, NORM_BATCH, NORM_LAYER };

const Choice *norm_choice(int index);

// u = γ·standard(z) + β
void norm_forward(Pass *pass, Trace *trace, const Layer *layer, int norm);

// Turns trace->delta from ∂L/∂u into ∂L/∂z, and sets the gradients of γ and β.
void norm_backward(Pass *pass, Trace *trace, Layer *layer, int norm);

// Part of an update, not of a pass, so that looking at a run never changes the running statistics.
void norm_track_batch(Network *network, const Pass *pass);

// Adds what a norm needs to a trace whose z is laid out.
void norm_lay_out(Trace *trace, Arena *arena, int norm, bool keep_z);
