#include "gradfall/cli/program.h"

#include "gradfall/base/memory.h"
#include "gradfall/cli/help.h"
#include "gradfall/cli/progress.h"
#include "gradfall/cli/runners.h"
#include "gradfall/lesson/reader.h"
#include "gradfall/ui/view/views.h"

#include <errno.h>
#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#include <signal.h>
#endif

static CommandRunner *const runners[COMMAND_COUNT] = {
    [COMMAND_LIVE] = command_live,         [COMMAND_TRAIN] = command_train,
    [COMMAND_DIAGNOSE] = command_diagnose, [COMMAND_SWEEP] = command_sweep,
    [COMMAND_LESSON] = command_lesson,     [COMMAND_EXPORT] = command_export,
    [COMMAND_MANUAL] = command_manual,
};

static const Choice *named_command_choice(int index) {
    return command_choice(index + 1);
}

static bool run_command(const Command *command, const Options *options, Error *error) {
    if (options->help && *command->choice.name)
        print_command_help(stdout, command);
    else if (options->help)
        print_help(stdout);
    else if (options->version)
        puts("gradfall " GRADFALL_VERSION);
    else if (options->word_count > command->most_words)
        return FAIL_USAGE(
            error,
            "what is '%.40s' for? A command comes first, and a setting is written --depth 30",
            options->words[command->most_words]);
    else if (!runners[command - command_table](options, error))
        return false;
    // A reader that has seen enough, as head has, is no fault.
    return (!ferror(stdout) && fflush(stdout) == 0) || errno == EPIPE ||
           FAIL_FILE(error, "cannot write the output: %s", strerror(errno));
}

static bool dispatch(int count, char **arguments, Error *error) {
    int index = -1;
    if (count > 1 && strcmp(arguments[1], "help") == 0) {
        print_help(stdout);
        return true;
    }
    if (count > 1 && arguments[1][0] != '-' &&
        !choice_parse(named_command_choice, "command", arguments[1], &index, error)) {
        if (strpbrk(arguments[1], "./"))
            append(error->message, sizeof error->message, ". To train on a file, use --data FILE");
        return false;
    }
    const Command *command = &command_table[index + 1];
    int skipped = index >= 0;
    Options options;
    bool done =
        options_parse(&options, command->mask, count - skipped, arguments + skipped, error) &&
        run_command(command, &options, error);
    options_free(&options);
    return done;
}

int gradfall_main(int count, char **arguments) {
#ifdef M_ARENA_MAX
    // glibc reserves 64 MB of addresses for each thread's heap, which a ulimit -v counts.
    mallopt(M_ARENA_MAX, 1);
#endif
    // Past a limit on files' size, a write then fails, as it does on a full disk.
    signal(SIGXFSZ, SIG_IGN);
    text_use_utf8();
    lesson_view_choice = view_choice;
    Error error = {0};
    bool done = dispatch(count, arguments, &error);
    progress_finish();
    if (done)
        return STATUS_OK;
    if (*error.message)
        fprintf(stderr, "gradfall: %s\n", error.message);
    return (int)error.status;
}
