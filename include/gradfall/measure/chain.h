#pragma once

#include "gradfall/measure/measure.h"
#include "gradfall/stats/chain.h"

Measure chain_measure;
