// An error is one line for the user, with the exit status that it stands for.
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

typedef enum { STATUS_OK = 0, STATUS_BAD_FILE = 1, STATUS_BAD_USAGE = 2 } Status;

typedef struct {
    Status status;
    char message[600]; // safe to print: it holds no control characters
} Error;

PRINTF_LIKE(3) void error_set(Error *error, Status status, const char *format, ...);

// Puts context, such as a file and line, before the message.
PRINTF_LIKE(2) void error_prefix(Error *error, const char *format, ...);

// For `return FAIL_USAGE(error, ...)` in a function that returns whether it worked.
#define FAIL_USAGE(error, ...) (error_set(error, STATUS_BAD_USAGE, __VA_ARGS__), false)
#define FAIL_FILE(error, ...) (error_set(error, STATUS_BAD_FILE, __VA_ARGS__), false)
