#pragma once

#include "gradfall/search/baseline.h"
#include "gradfall/search/diagnose.h"

// Sets the diagnosis's fixes and cause. Each fix is trained from step 0, as its options would be.
void search_for_fixes(Diagnosis *diagnosis, const Baseline *baseline, const atomic_bool *cancel);
