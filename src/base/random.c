#include "gradfall/base/random.h"

#include <math.h>

// SplitMix64 (Steele, Lea and Flood): a counter, scrambled.
uint64_t random_next(Random *random) {
    random->state += 0x9e3779b97f4a7c15U;
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

Random random_start(int64_t seed, Stream stream, int64_t index) {
    Random random = {(uint64_t)seed};
    random.state = random_next(&random) + (uint64_t)stream;
    random.state = random_next(&random) + (uint64_t)index;
    random.state = random_next(&random);
    return random;
}

double random_uniform(Random *random) {
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

// Box and Muller's transform. Floats are twice as fast, and as good as the weights they become.
double random_normal(Random *random) {
    uint64_t bits = random_next(random);
    float radius = sqrtf(-2 * logf((float)((bits >> 32) + 1) * 0x1p-32F));
    return (double)(radius * cosf((float)(uint32_t)bits * (float)(0x1p-31 * M_PI)));
}

int random_below(Random *random, int limit) {
    return (int)((random_next(random) >> 32) * (uint64_t)limit >> 32);
}

void random_order(Random *random, int *order, int count) {
    for (int i = 0; i < count; i++) {
        int other = random_below(random, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
}
