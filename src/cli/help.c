#include "gradfall/cli/help.h"

#include "gradfall/cli/commands.h"
#include "gradfall/report/printer.h"
#include "gradfall/settings/value.h"

#include <string.h>

enum { TEXT_COLUMN = 26 };

const Example examples[] = {
    {"gradfall", "watch a deep sigmoid network fail to learn; then press r"},
    {"gradfall --depth 30 --activation relu --lr 0.01", "see ReLU stall too; then press h"},
    {"gradfall train --at 300:activation=relu", "the same switch, without a screen"},
    {"gradfall --data iris.csv --target species --depth 2 --activation relu",
     "train on your own table"},
    {"gradfall lesson 1", "take the first guided lesson"},
    {"gradfall diagnose --activation relu --lr 5", "ask what is wrong with a set-up"},
    {"gradfall sweep activation=tanh,relu depth=5,30", "train every pair, and compare them"},
    {"gradfall export svg --view chain > slide.svg", "make a picture for a slide"},
    {NULL, NULL},
};

// A term, and its description wrapped in a column beside it.
static void print_entry(FILE *out, const char *term, const char *description) {
    int column = fprintf(out, "  %s", term);
    if (column >= TEXT_COLUMN - 1) {
        fputc('\n', out);
        column = 0;
    }
    print_wrapped(out, description, column, TEXT_COLUMN);
}

void describe_setting(const Setting *setting, char *text, size_t size) {
    snprintf(text, size, "%s", setting->choice.summary);
    if (setting->choices)
        append(text, size, ": %s", value_range(setting).text);
    if (*setting->fallback)
        append(text, size, " (%s)", setting->fallback);
}

void describe_option(const Option *option, char *text, size_t size) {
    char names[300] = "";
    if (option->choices && !strchr(option->choice.title, '|'))
        choice_list(option->choices, " ", names, sizeof names);
    snprintf(text, size, "%s%s%s", option->choice.summary, *names ? ": " : "", names);
}

static void print_examples(FILE *out, const Command *command) {
    Label start = label("gradfall%s%s", *command->choice.name ? " " : "", command->choice.name);
    const char *heading = "\nExamples:\n";
    for (const Example *example = examples; example->command; example++) {
        if (strncmp(example->command, start.text, strlen(start.text)) != 0)
            continue;
        fprintf(out, "%s  %s\n      %s\n", heading, example->command, example->purpose);
        heading = "";
    }
}

static void print_options(FILE *out, CommandMask commands) {
    fputs("\nOptions:\n", out);
    for (int i = 0; option_choice(i); i++) {
        char description[400];
        describe_option(&option_table[i], description, sizeof description);
        if (option_table[i].commands & commands)
            print_entry(out, label("--%s %s", option_choice(i)->name, option_choice(i)->title).text,
                        description);
    }
}

void print_command_help(FILE *out, const Command *command) {
    const Choice *about = &command->choice;
    fprintf(out, "gradfall %s %s\n  %s\n", about->name, about->title, about->summary);
    print_examples(out, command);
    print_options(out, command->mask);
    if (command->mask & FOR_RUNS)
        fputs("\ngradfall --help lists the settings.\n", out);
}

void print_help(FILE *out) {
    fputs("gradfall trains a deep network live, and shows why it fails to learn.\n", out);
    print_examples(out, &command_table[COMMAND_LIVE]);
    fputs("\nCommands:\n", out);
    for (int i = 0; command_choice(i); i++) {
        const Choice *command = command_choice(i);
        print_entry(
            out,
            label("gradfall %s%s%s", command->name, *command->name ? " " : "", command->title).text,
            command->summary);
    }
    print_options(out, FOR_RUNS | FOR_MANUAL);
    fputs("\nEach setting below takes a value, as in --depth 30. Defaults are in brackets.\n", out);
    for (int i = 0; setting_choice(i); i++) {
        const Choice *setting = setting_choice(i);
        char description[400];
        if (choice_starts_group(setting_choice, i))
            fprintf(out, "\n%s:\n", setting->title);
        describe_setting(&setting_table[i], description, sizeof description);
        print_entry(out, label("--%s", setting->name).text, description);
    }
    fputs("\nOn the live screen, ? shows the keys. Exit status: 0, 1 for a bad file or a\nfalse "
          "claim, 2 for bad usage.\n",
          out);
}
