// Saving, such that a failure or a kill leaves the old file whole.
#pragma once

#include "gradfall/base/error.h"

#include <stdio.h>

typedef void Writer(FILE *stream, const void *context);

bool file_save(const char *path, Writer *write, const void *context, Error *error);

// Whether file_save could write there, so that a long run is not lost to a slip in the path.
bool file_check_writable(const char *path, Error *error);

// The last part of a path.
const char *file_name(const char *path);

// No shell has expanded the ~/ in what is typed at the prompt.
void file_expand_home(char *buffer, size_t size, const char *path);

bool file_is_same(const char *path, const char *other);
