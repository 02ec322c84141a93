// Check, with each test registering itself.
#pragma once

#include "gradfall/base/memory.h"
#include "gradfall/base/text.h"

#include <check.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

void test_register(const TTest *test, int cases, const char *tags);

// NOLINTBEGIN(bugprone-macro-parentheses): `index` is a parameter's name
#define TEST_TAGGED(name, cases, tags, index)                        \
    static void name##_body(int index);                              \
    START_TEST(name) {                                               \
        name##_body(_i);                                             \
    }                                                                \
    END_TEST                                                         \
    __attribute__((constructor)) static void register_##name(void) { \
        test_register(name, cases, tags);                            \
    }                                                                \
    static void name##_body(int index)
// NOLINTEND(bugprone-macro-parentheses)

#define TEST(name) TEST_TAGGED(name, 1, NULL, only_case)

// Runs once for each `i` below `cases`.
#define TEST_EACH(name, cases) TEST_TAGGED(name, cases, NULL, i)

// One that trains for long, which the sanitizer run leaves out.
#define TEST_TRAINING(name, cases) TEST_TAGGED(name, cases, "training", i)

// One that keeps several threads busy, which also runs under ThreadSanitizer.
#define TEST_THREADS(name) TEST_TAGGED(name, 1, "threads", only_case)
#define TEST_THREADS_EACH(name, cases) TEST_TAGGED(name, cases, "threads", i)

// Signed and relative: an absolute tolerance would accept any vanished gradient.
#define assert_close(got, want, tolerance) \
    check_close(got, want, tolerance, #got, __FILE__, __LINE__)
void check_close(double got, double want, double tolerance, const char *what, const char *file,
                 int line);

#define assert_has(text, part) check_has(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_has(text, part, false, __FILE__, __LINE__)
void check_has(const char *text, const char *part, bool wanted, const char *file, int line);

// Each test runs in an empty folder of its own.
void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);
const char *read_text(const char *path);

// Frees `memory` with `release` when the test ends.
void *until_the_end(void *memory, void (*release)(void *));
