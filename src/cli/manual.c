#include "gradfall/cli/commands.h"
#include "gradfall/cli/help.h"
#include "gradfall/cli/runners.h"
#include "gradfall/lesson/library.h"
#include "gradfall/ui/actions.h"
#include "gradfall/ui/command.h"
#include "gradfall/ui/view/views.h"

static void (*const printers[MANUAL_COUNT])(FILE *out) = {[MANUAL_PAGE] = print_manual_page,
                                                          [MANUAL_BASH] = print_bash_completions,
                                                          [MANUAL_ZSH] = print_zsh_completions,
                                                          [MANUAL_FISH] = print_fish_completions};

bool command_manual(const Options *options, Error *error) {
    int index = MANUAL_PAGE;
    if (options->word_count > 0 &&
        !choice_parse(manual_choice, "manual", options->words[0], &index, error))
        return false;
    printers[index](stdout);
    return true;
}

// One line of text, of which roff takes nothing for a request.
static void print_line(FILE *out, const char *text) {
    fputs("\\&", out);
    while (*text) {
        uint32_t character = text_next(&text);
        if (character == '-' || character == '\'' || character == '\\')
            fputs(character == '-' ? "\\-" : character == '\\' ? "\\e" : "\\(aq", out);
        else
            fprintf(out, character < 128 ? "%c" : "\\[u%04X]", character);
    }
    fputc('\n', out);
}

static void print_entry(FILE *out, const char *term, const char *description) {
    fputs(".TP\n\\fB", out);
    print_line(out, term);
    fputs("\\fR", out);
    print_line(out, description);
}

static void print_table(FILE *out, const char *section, const char *prefix, ChoiceAt *choices) {
    fprintf(out, ".SH %s\n", section);
    for (int i = 0; choices(i); i++)
        print_entry(out,
                    label("%s%s%s%s", prefix, choices(i)->name, *choices(i)->name ? " " : "",
                          choices(i)->title)
                        .text,
                    choices(i)->summary);
}

static void print_options(FILE *out) {
    fputs(".SH OPTIONS\n", out);
    for (int i = 0; option_choice(i); i++) {
        char description[400];
        describe_option(&option_table[i], description, sizeof description);
        print_entry(out, label("--%s %s", option_choice(i)->name, option_choice(i)->title).text,
                    description);
    }
}

static void print_settings(FILE *out) {
    fputs(".SH SETTINGS\nEach has one name: on the command line, at the prompt and in files. "
          "Defaults are in brackets.\n",
          out);
    for (int i = 0; setting_choice(i); i++) {
        char description[400];
        if (choice_starts_group(setting_choice, i))
            fprintf(out, ".SS %s\n", setting_choice(i)->title);
        describe_setting(&setting_table[i], description, sizeof description);
        print_entry(out, label("--%s VALUE", setting_choice(i)->name).text, description);
    }
}

static void print_screen(FILE *out) {
    fputs(".SH KEYS\n", out);
    for (int i = 0; action_choice(i); i++) {
        if (choice_starts_group(action_choice, i))
            fprintf(out, ".SS %s\n", action_choice(i)->title);
        print_entry(out, key_label(action_table[i].key).text, action_choice(i)->summary);
    }
    print_table(out, "\"THE PROMPT\"", ":", prompt_command_choice);
    fputs(".SH VIEWS\n", out);
    for (int i = 0; view_choice(i); i++)
        print_entry(out, label("%d %s", i + 1, view_choice(i)->name).text, view_choice(i)->summary);
    fputs(".SH VERDICTS\nThe first of these that holds is given.\n", out);
    for (int i = 0; verdict_choice(i); i++)
        print_entry(out, verdict_choice(i)->name, verdict_choice(i)->summary);
}

void print_manual_page(FILE *out) {
    fputs(".TH GRADFALL 1 \"\" \"gradfall " GRADFALL_VERSION "\"\n"
          ".SH NAME\ngradfall \\- watch a deep network fail to learn, and see why\n"
          ".SH SYNOPSIS\n.B gradfall\n[\\fICOMMAND\\fR] [\\fIOPTIONS\\fR] [\\fISETTINGS\\fR]\n"
          ".SH DESCRIPTION\ngradfall trains a deep network live in the terminal.\n"
          "It draws each layer's gradient, error and signal beside the loss, says in a sentence "
          "what is\n"
          "holding learning back, and switches activation, init and much else at a key press.\n.SH "
          "EXAMPLES\n",
          out);
    for (const Example *example = examples; example->command; example++)
        print_entry(out, example->command, example->purpose);
    print_table(out, "COMMANDS", "gradfall ", command_choice);
    print_options(out);
    print_settings(out);
    print_screen(out);
    fputs(".SH LESSONS\n", out);
    for (int i = 0; lesson_choice(i); i++) {
        Lesson *lesson = lesson_builtin(i);
        print_entry(out, label("%d %s", i + 1, lesson->name).text, lesson->summary);
        lesson_free(lesson);
    }
    fputs(".SH ENVIRONMENT\n", out);
    print_entry(out, "GRADFALL_THREADS", "how many cores to use; the numbers do not depend on it");
    print_entry(out, "NO_COLOR", "draw without colours");
    print_entry(out, "ESCDELAY", "milliseconds to wait for the rest of a key's escape sequence");
    fputs(".SH \"EXIT STATUS\"\n0, also for a run that diverged; 1 for a bad file or a claim that "
          "fails; 2 for bad usage.\n",
          out);
}
