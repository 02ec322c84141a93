#include "support/test.h"

#include <stdio.h>

void check_close(double got, double want, double tolerance, const char *what, const char *file,
                 int line) {
    if (!(fabs(got - want) <= tolerance * fabs(want)))
        ck_abort_msg("%s:%d: %s is %.9g, not %.9g", file, line, what, got, want);
}

void check_has(const char *text, const char *part, bool wanted, const char *file, int line) {
    if ((strstr(text, part) != NULL) != wanted)
        ck_abort_msg("%s:%d: '%s' is %s:\n%.3800s", file, line, part, wanted ? "not in" : "in",
                     text);
}

void write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    ck_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

void write_text(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}

const char *read_text(const char *path) {
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file && fseek(file, 0, SEEK_END) == 0, "cannot read %s", path);
    size_t size = ftell(file);
    char *text = until_the_end(NEW(char, size + 1), free);
    rewind(file);
    ck_assert(fread(text, 1, size, file) == size && fclose(file) == 0);
    return text;
}
