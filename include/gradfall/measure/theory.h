// What mean-field theory expects of a wide network at its start (Poole et al. 2016). Each z is
// taken to be normal, and its variance is followed from layer to layer.
#pragma once

#include "gradfall/measure/moment.h"
#include "gradfall/stats/theory.h"

// The caller frees it.
Theory *theory_for(const Settings *settings, const Stats *stats);

// The gain is NAN also where the theory does not apply.
CriticalGain theory_critical_gain(const Settings *settings);
