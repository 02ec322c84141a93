#include "bench/bench.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    void (*run)(void);
} sections[] = {
    {"steps", bench_steps},   {"views", bench_views},         {"commands", bench_commands},
    {"screen", bench_screen}, {"agreement", bench_agreement}, {"diagnose", bench_diagnose},
    {"long", bench_long_run}, {"pixels", bench_pixels},
};

Script *script_of(const char *assignments) {
    Script *script = script_new(settings_default(), NULL);
    Changes changes = {0};
    Error error;
    if (*assignments && !(changes_parse(&changes, 0, assignments, &error) &&
                          changes_set(&changes, &script->start, &error))) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
    changes_free(&changes);
    return script;
}

Timeline *timeline_of(const char *assignments, bool remember) {
    Script *script = script_of(assignments);
    Error error;
    Timeline *timeline = timeline_new(script, remember, NULL, &error);
    script_free(script);
    if (!timeline) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
    return timeline;
}

int main(int argc, char **argv) {
    text_use_utf8();
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (int i = 0; i < COUNT(sections); i++) {
        if (argc > 1 && strcmp(argv[1], sections[i].name) != 0)
            continue;
        printf("\n== %s\n", sections[i].name);
        sections[i].run();
    }
    return EXIT_SUCCESS;
}
