#include "gradfall/stats/chain.h"

#include <math.h>

Factors chain_factors(const Chain *chain, int kind, int first, int last, FactorUse use) {
    Factors factors = {0};
    bool known = false;
    for (const Link *link = chain->links + first; link <= chain->links + last; link++) {
        if (link->uses[kind] < use)
            continue;
        factors.count++;
        factors.product += isnan(link->factors[kind]) ? 0 : link->factors[kind];
        known |= !isnan(link->factors[kind]);
    }
    return known || factors.count == 0 ? factors : (Factors){NAN, factors.count};
}
