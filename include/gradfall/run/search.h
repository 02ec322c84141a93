#pragma once

#include "gradfall/run/diagnose.h"
#include "gradfall/run/examination.h"

// Sets the diagnosis's fixes and cause. Each fix is trained from step 0, as its options would be.
void search_for_fixes(Diagnosis *diagnosis, const Examination *exam, const atomic_bool *cancel);
