#include "gradfall/cli/commands.h"

#include "gradfall/lesson/library.h"
#include "gradfall/report/export_kinds.h"

#include <limits.h>

static const Choice manuals[MANUAL_COUNT] = {
    [MANUAL_PAGE] = {"man", "", "the manual page"},
    [MANUAL_BASH] = {"bash", "", "completions for bash"},
    [MANUAL_ZSH] = {"zsh", "", "completions for zsh"},
    [MANUAL_FISH] = {"fish", "", "completions for fish"},
};

const Choice *manual_choice(int index) {
    return index < MANUAL_COUNT ? &manuals[index] : NULL;
}

const Command command_table[COMMAND_COUNT] = {
    [COMMAND_LIVE] = {{"", "[SETTINGS]", "the live screen"}, FOR_LIVE, 0, NULL},
    [COMMAND_TRAIN] = {{"train", "[SETTINGS]", "train without a screen, printing records"},
                       FOR_TRAIN,
                       0,
                       NULL},
    [COMMAND_DIAGNOSE] = {{"diagnose", "[SETTINGS]", "what is wrong, and fixes that were tried"},
                          FOR_DIAGNOSE,
                          0,
                          NULL},
    [COMMAND_SWEEP] = {{"sweep", "KEY=A,B KEY=C,D [SETTINGS]", "a grid of runs"},
                       FOR_SWEEP,
                       INT_MAX,
                       NULL},
    [COMMAND_LESSON] = {{"lesson", "[NAME|FILE]", "list the lessons, or play one"},
                        FOR_LESSON,
                        1,
                        lesson_choice},
    [COMMAND_EXPORT] = {{"export", "pytorch|svg|png|pdf|csv|data [SETTINGS]",
                         "write a script, a picture, the history or the rows to standard output"},
                        FOR_EXPORT,
                        1,
                        export_choice},
    [COMMAND_MANUAL] = {{"manual", "[man|bash|zsh|fish]",
                         "write the manual page, or a shell's completions"},
                        FOR_MANUAL,
                        1,
                        manual_choice},
};

const Choice *command_choice(int index) {
    return index < COUNT(command_table) ? &command_table[index].choice : NULL;
}
