#include "gradfall/base/memory.h"

#include "gradfall/base/error.h"
#include "gradfall/base/vector.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

void (*before_out_of_memory)(void);

void out_of_memory(void) {
    if (before_out_of_memory)
        before_out_of_memory();
    fputs("gradfall: out of memory\n", stderr);
    exit(STATUS_BAD_FILE);
}

static void *or_exit(void *memory) {
    if (!memory)
        out_of_memory();
    return memory;
}

void *allocate(size_t count, size_t size) {
    return or_exit(calloc(MAX(count, 1), size));
}

void *reallocate(void *memory, size_t count, size_t size) {
    return or_exit(realloc(memory, MAX(count, 1) * size));
}

char *copy_string(const char *text) {
    return or_exit(strdup(text));
}

FILE *string_stream(char **text, size_t *size) {
    return or_exit(open_memstream(text, size));
}

float *allocate_floats(size_t count) {
    size_t bytes = padded(MAX(count, 1)) * sizeof(float);
    float *values = aligned_alloc(VECTOR_FLOATS * sizeof(float), bytes);
    return values ? memset(values, 0, bytes) : NULL;
}

double memory_available(void) {
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        bytes = fmin(bytes, (double)limit.rlim_cur);
    return bytes / 2;
}

float *arena_take(Arena *arena, size_t count) {
    float *piece = arena->block ? arena->block + arena->used : NULL;
    arena->used += padded(count);
    return piece;
}
