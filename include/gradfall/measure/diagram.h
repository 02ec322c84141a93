#pragma once

#include "gradfall/stats/diagram.h"
#include "gradfall/train/run.h"

// Needs the step's gradient. NULL if cancelled.
Diagram *diagram_measure(Run *run, DiagramWindow window);
