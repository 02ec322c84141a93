#include "gradfall/stats/stats.h"

#include <math.h>

const Bars *bars_of(const Stats *stats, int layer, bool exact) {
    return exact ? &stats->layers[layer].exact : &stats->layers[layer].average;
}

Label stats_layer_name(const Stats *stats, int layer) {
    return layer == stats->count - 1 ? label("the output layer")
                                     : label("%s %d", stats->nouns->row, layer + 1);
}

Label stats_score(const Stats *stats) {
    const Score *score = stats->test.rows > 0 ? &stats->test : &stats->train;
    if (stats->classes)
        return format_percent(score->accuracy);
    return isfinite(score->r2) ? label("R² %s", score->r2 > -10 ? label("%.2f", score->r2).text
                                                                : format_number(score->r2).text)
                               : label("-");
}
