// Random numbers as a function of (seed, stream, index), so that any step can be replayed.
#pragma once

#include <stdint.h>

typedef enum {
    STREAM_DATA,
    STREAM_SPLIT,
    STREAM_WEIGHTS,
    STREAM_BIASES,
    STREAM_BATCHES,
    STREAM_DROPOUT,
    STREAM_INSPECTION, // for looking at a run, which must never change it
} Stream;

typedef struct {
    uint64_t state;
} Random;

Random random_start(int64_t seed, Stream stream, int64_t index);
uint64_t random_next(Random *random);
double random_uniform(Random *random); // [0, 1)
double random_normal(Random *random);
int random_below(Random *random, int limit);

// Fills `order` with 0 to count - 1, shuffled.
void random_order(Random *random, int *order, int count);
