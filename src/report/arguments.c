#include "gradfall/report/arguments.h"

#include "gradfall/base/memory.h"
#include "gradfall/settings/value.h"
#include "gradfall/weights/architecture.h"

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

// In a saved run a file's weights win over the init and the shape, and on the command line they
// lose. A change at step 0 wins there too.
static bool weights_would_lose(const Changes *values, const Settings *start) {
    Settings typed = *settings_default();
    return *start->weights && settings_assign(&typed, values, &(Error){0}) && !*typed.weights;
}

// A saved run may leave unsaid what the command line has to say of its weights.
static void settle_doubts(Changes *values, const Settings *start) {
    static const char *const names[] = {"activation", "residual"};
    Settings adopted = *start;
    if (!*start->weights || architecture_check_doubts(start, &(Error){0}) ||
        !architecture_adopt(&adopted, KEEP_GIVEN, &(Error){0}))
        return;
    for (int i = 0; i < COUNT(names); i++) {
        const Setting *setting = setting_named(names[i]);
        if (!setting_is_given(start, setting))
            changes_add(values, 0, setting, value_label(&adopted, setting).text, false);
    }
}

void write_arguments(FILE *out, const Script *script) {
    Changes values = settings_as_changes(&script->start);
    settle_doubts(&values, &script->start);
    bool weights_later = weights_would_lose(&values, &script->start);
    FOR_EACH (const Change, value, values.items, values.count) {
        if (value->setting == setting_named("save-weights"))
            continue;
        if (weights_later && value->setting == setting_named("weights")) {
            fputs(" --at", out);
            write_word(out, "0:weights=", value->value);
            continue;
        }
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
