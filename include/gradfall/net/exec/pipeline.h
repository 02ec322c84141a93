// Only the error has to go through the layers in turn. In a deep network whose products are each
// too small to divide, other cores work out the weights' gradients behind it. The numbers are the
// same.
#pragma once

#include "gradfall/net/pass.h"

typedef void LayerStep(Pass *pass, Network *network, int layer);

bool pipeline_pays(int depth, int width, int examples);

// Between cores that share no cache it is slower, and a virtual machine's cores move about. So now
// and then both ways are timed, and the quicker is kept. Call it once a pass.
bool pipeline_is_quicker(PipelineRace *race);

// False if cancelled.
bool pipeline_backward(Pass *pass, Network *network, LayerStep *error, LayerStep *gradient);
