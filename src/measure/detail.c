#include "gradfall/measure/detail.h"

#include "gradfall/base/memory.h"
#include "gradfall/measure/activation_curves.h"
#include "gradfall/measure/chain.h"
#include "gradfall/measure/distributions.h"
#include "gradfall/measure/prediction.h"
#include "gradfall/measure/walk.h"
#include "gradfall/measure/weight_map.h"

#include <string.h>

static void *history_measure(Timeline *timeline, const Request *request) {
    return memcpy(NEW(History, 1), timeline->history, sizeof(History));
}

static Measure *const measures[] = {
    [DETAIL_PREDICTION] = prediction_measure,
    [DETAIL_CHAIN] = chain_measure,
    [DETAIL_WALK] = walk_measure,
    [DETAIL_DISTRIBUTIONS] = distributions_measure,
    [DETAIL_ACTIVATION_CURVES] = activation_curves_measure,
    [DETAIL_WEIGHT_MAP] = weight_map_measure,
    [DETAIL_HISTORY] = history_measure,
};

void *detail_measure(Timeline *timeline, const Request *request) {
    return measures[request->kind](timeline, request);
}
