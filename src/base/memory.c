#include "gradfall/base/memory.h"

#include "gradfall/base/cgroup.h"
#include "gradfall/base/error.h"
#include "gradfall/base/vector.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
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
    enum { HUGE_PAGE = 2 << 20, SLOW_TO_CLEAR = 64 << 20 };
    size_t bytes = padded(MAX(count, 1)) * sizeof(float);
    void *values = NULL;
    if (posix_memalign(&values, bytes >= HUGE_PAGE ? HUGE_PAGE : VECTOR_FLOATS * sizeof(float),
                       bytes) != 0)
        return NULL;
    size_t cleared = 0;
#ifdef __linux__
    // A column of a wide matrix touches a small page for each row.
    if (bytes >= HUGE_PAGE)
        madvise(values, bytes, MADV_HUGEPAGE);
    // Linux clears pages that were given back as they are first used, and the screen need not wait.
    size_t whole_pages = bytes - bytes % HUGE_PAGE;
    if (bytes >= SLOW_TO_CLEAR && madvise(values, whole_pages, MADV_DONTNEED) == 0)
        cleared = whole_pages;
#endif
    memset((char *)values + cleared, 0, bytes - cleared);
    return values;
}

double memory_available(void) {
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        bytes = fmin(bytes, (double)limit.rlim_cur);
    return fmin(bytes, cgroup_limits().bytes) / 2;
}

float *arena_take(Arena *arena, size_t count) {
    float *piece = arena->block ? arena->block + arena->used : NULL;
    arena->used += padded(count);
    return piece;
}
