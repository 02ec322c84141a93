// A weights file holds no wiring. These look for signs that its network was no plain stack.
#pragma once

#include "gradfall/weights/file_module.h"

// Each fails, naming the doubt.
bool wiring_check_no_skips(const StateDict *dict, Error *error);
bool wiring_check_untied(const TensorList *tensors, Error *error);
