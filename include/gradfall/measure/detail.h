#pragma once

#include "gradfall/measure/measure.h"

// Whichever the request's kind names, which is not DETAIL_NONE.
Measure detail_measure;
