#include "gradfall/report/arguments.h"

#include "gradfall/base/memory.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// A byte that must not reach the terminal is written as the shell's way of making it.
static void write_word(FILE *out, const char *prefix, const char *word) {
    char *safe = copy_string(word);
    text_make_safe(safe);
    bool plain = *word || *prefix;
    for (const char *at = word; *at; at++)
        plain &= (isascii(*at) && isalnum(*at)) || strchr("._+-/,:=", *at);
    fprintf(out, plain ? " %s" : " '%s", prefix);
    for (size_t i = 0; word[i]; i++) {
        if (safe[i] != word[i])
            fprintf(out, word[i] == '\n' ? "'$'\\n''" : "'\"$(printf '\\%03o')\"'",
                    (unsigned char)word[i]);
        else
            fprintf(out, word[i] == '\'' ? "'\\''" : "%c", word[i]);
    }
    fputs(plain ? "" : "'", out);
    free(safe);
}

void write_arguments(FILE *out, const Script *script) {
    Changes values = settings_as_changes(&script->start);
    FOR_EACH (const Change, value, values.items, values.count) {
        if (value->setting == setting_named("save-weights"))
            continue;
        fprintf(out, " --%s", value->setting->choice.name);
        write_word(out, "", value->value);
    }
    changes_free(&values);
    FOR_EACH (const Change, change, script->changes.items, script->changes.count) {
        fputs(" --at", out);
        write_word(out, label("%" PRId64 ":%s=", change->step, change->setting->choice.name).text,
                   change->value);
    }
}
