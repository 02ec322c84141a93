#include "gradfall/stats/stats.h"

#include <math.h>

const Bars *bars_of(const Stats *stats, int layer, bool exact) {
    return exact ? &stats->layers[layer].exact : &stats->layers[layer].average;
}

Label stats_layer_name(const Stats *stats, int layer) {
    return layer == stats->count - 1 ? label("the output layer")
                                     : label("%s %d", stats->nouns->row, layer + 1);
}

Label score_label(double score, bool of_classes) {
    if (of_classes || !isfinite(score))
        return format_percent(score);
    return label("R² %s", score > -10 ? label("%.2f", score).text : format_number(score).text);
}

Label stats_score(const Stats *stats) {
    const Score *score = stats_main_score(stats);
    return score_label(stats->classes ? score->accuracy : score->r2, stats->classes > 0);
}
