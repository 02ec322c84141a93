// Finds the Linear layer that each norm and PReLU belongs to.
#pragma once

#include "gradfall/weights/file_module.h"

// The layers must be in order already.
bool attach_norms_and_prelus(StateDict *dict, Error *error);
