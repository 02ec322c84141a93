// Small allocations end the program when they fail. Large ones, whose size the user chooses, are
// held against memory_available() first and may return NULL.
#pragma once

#include <stddef.h>
#include <stdio.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MAX(low, MIN(value, high))
#define DIVIDE_UP(count, each) (((count) + (each)-1) / (each))

// An empty list may have no array, and C does not allow even 0 to be added to NULL.
// NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot be put in brackets
#define FOR_EACH(type, item, items, count) \
    for (type *item = (items); item && item < (items) + (count); item++)
// NOLINTEND(bugprone-macro-parentheses)

#define NEW(type, count) ((type *)allocate((size_t)(count), sizeof(type)))
#define RESIZE(array, type, count) \
    ((array) = (type *)reallocate(array, (size_t)(count), sizeof(type)))

__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size); // zeroed
__attribute__((returns_nonnull)) void *reallocate(void *memory, size_t count, size_t size);
__attribute__((returns_nonnull)) char *copy_string(const char *text);

_Noreturn void out_of_memory(void);
extern void (*before_out_of_memory)(void); // gives the terminal back, so that the message is seen

// A stream that writes to a growing string, which is whole once the stream is closed.
__attribute__((returns_nonnull)) FILE *string_stream(char **text, size_t *size);

// Zeroed, and aligned for the widest vector. NULL when there is no room.
float *allocate_floats(size_t count);

// The bytes that one job may take: a share of the machine, or of the process's own limit.
double memory_available(void);

// Hands out pieces of one block. With no block it only counts, so that the code that lays a
// structure out also gives its size before anything is allocated.
typedef struct {
    float *block;
    size_t used;
} Arena;

float *arena_take(Arena *arena, size_t count);
