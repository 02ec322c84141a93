#pragma once

#include "gradfall/measure/measure.h"
#include "gradfall/stats/walk.h"

// Forward from the chosen layer to the loss, and back. request->variant is the stage.
Measure walk_measure;
