#include "support/program.h"

#include <stdarg.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COMMAND_LENGTH = 4000 };

static Outcome run(const char *format, va_list arguments) {
    char command[COMMAND_LENGTH];
    vsnprintf(command, sizeof command, format, arguments);
    pid_t child = fork();
    if (child == 0 && freopen("/dev/null", "r", stdin) && freopen(".out", "w", stdout) &&
        freopen(".err", "w", stderr))
        become_shell(command);
    int status = 0;
    ck_assert(waitpid(child, &status, 0) == child);
    return (Outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                     read_text(".out"), read_text(".err")};
}

Outcome shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Outcome outcome = run(format, arguments);
    va_end(arguments);
    return outcome;
}

static void release_json(void *json) {
    json_decref(json);
}

json_t *records(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Outcome outcome = run(format, arguments);
    va_end(arguments);
    ck_assert_msg(outcome.status == 0, "status %d: %.2000s", outcome.status, outcome.err);
    json_t *all = until_the_end(json_array(), release_json);
    for (const char *line = outcome.out; *line; line = strchr(line, '\n') + 1)
        ck_assert_msg(json_array_append_new(all, json_loadb(line, strcspn(line, "\n"), 0, NULL)) ==
                          0,
                      "not JSON: %.200s", line);
    return all;
}

json_t *last_of(const json_t *array) {
    return json_array_get(array, json_array_size(array) - 1);
}

double number_in(const json_t *record, const char *name) {
    ck_assert_msg(json_is_number(json_object_get(record, name)), "%s is no number", name);
    return json_number_value(json_object_get(record, name));
}

const char *string_in(const json_t *record, const char *name) {
    ck_assert_msg(json_is_string(json_object_get(record, name)), "%s is no string", name);
    return json_string_value(json_object_get(record, name));
}
