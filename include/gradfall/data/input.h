// Reading a user's file, gzipped or not, or standard input, within limits.
#pragma once

#include "gradfall/base/error.h"

#include <stdatomic.h>
#include <stddef.h>

#define MAX_INPUT_BYTES 1e9

typedef struct Input Input;

// "-" is standard input, which can be opened any number of times.
Input *input_open(const char *path, Error *error);
void input_close(Input *input);

// Reads until `size` or the end of the file, and sets `*count` to how much that was.
bool input_read(Input *input, void *buffer, size_t size, size_t *count, Error *error);

// Who is told how far the reading of a large file has come, from 0 to 1. Set it before any reading.
extern void (*input_progress)(double share);

// Once this thread's flag is set, its reading fails, even of a pipe that gives nothing.
extern _Thread_local const atomic_bool *input_cancel;

// A whole file of text, for free(). NULL if it has more than `most` bytes, or any zero byte.
char *input_read_text(const char *path, size_t most, Error *error);
