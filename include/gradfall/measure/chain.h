#pragma once

#include "gradfall/measure/detail.h"
#include "gradfall/stats/chain.h"

Measure chain_measure;
