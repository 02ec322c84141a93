// The real binary, run by a shell in which `gradfall` names it.
#pragma once

#include "support/spawn.h"
#include "support/test.h"

#include <jansson.h>

typedef struct {
    int status;
    const char *out, *err;
} Outcome;

PRINTF_LIKE(1) Outcome shell(const char *format, ...);

// The JSON lines that a command prints, as an array. The command must succeed.
PRINTF_LIKE(1) json_t *records(const char *format, ...);

json_t *last_of(const json_t *array);
double number_in(const json_t *record, const char *name);
const char *string_in(const json_t *record, const char *name);
