// How the training thread writes each SaveKind.
#pragma once

#include "gradfall/source/trainer.h"

extern Saver *const savers[SAVE_KINDS];
