// Reads text that may hold anything.
#pragma once

#include <stdint.h>

// The next character, moving `*text` past it. Control characters and stray bytes give U+FFFD.
uint32_t text_next(const char **text);

// Replaces each control character and stray byte with '?'.
void text_make_safe(char *text);
