// Numbers as people read them, and users' text made safe to print.
#pragma once

#include "gradfall/base/error.h"
#include "gradfall/base/utf8.h"

#include <stddef.h>
#include <stdint.h>

// A short string, returned by value: `format_count(n).text` lasts to the end of its statement.
typedef struct {
    char text[200];
} Label;

PRINTF_LIKE(1) Label label(const char *format, ...);
PRINTF_LIKE(3) void append(char *buffer, size_t size, const char *format, ...);

typedef struct {
    const char *name; // as in "{units}"
    Label value;
} TextBlank;

Label label_filled(const char *words, const TextBlank *blanks, int count);

Label format_count(int64_t count);   // 60,000
Label format_number(double value);   // two figures: 0.69, 27, 3.1e-7
Label format_log10(double exponent); // the same, for a size given by its logarithm
Label format_times(double exponent); // a ratio given by its logarithm: 270,000
Label format_exact(double value);    // the shortest form that reads back as the same double
Label format_percent(double share);  // 47%; never 100% or 0% unless it is
Label format_bytes(double bytes);
Label format_counted(int64_t count, const char *noun); // 1 row; 60,000 rows

// Makes the C library read UTF-8, which gradfall's own text is in. Returns whether the user's
// locale, and so their terminal, does too.
bool text_use_utf8(void);

// Drops the spaces at both ends, in place.
char *text_trim(char *text);
