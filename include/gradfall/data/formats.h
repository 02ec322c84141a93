// Tells a text table from the other files that data comes in.
#pragma once

#include "gradfall/base/error.h"

#include <stddef.h>

// Given a file's first bytes. The error says what the file is, and how to save it as a table.
bool format_check_is_text(const char *text, size_t length, Error *error);
