#include "gradfall/cli/help.h"

#include "gradfall/cli/commands.h"
#include "gradfall/report/printer.h"
#include "gradfall/run/value.h"

#include <string.h>

enum { TEXT_COLUMN = 26 };

const Example examples[] = {
    {"gradfall", "watch a deep sigmoid network fail to learn; then press r"},
    {"gradfall --depth 30 --activation relu", "see ReLU stall too; then press h"},
    {"gradfall train --at 300:activation=relu", "the same switch, without a screen"},
    {"gradfall --data iris.csv --target species", "train on your own table"},
    {"gradfall lesson 1", "take the first guided lesson"},
    {"gradfall diagnose --activation relu --lr 5", "ask what is wrong with a set-up"},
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

void print_help(FILE *out) {
    fputs("gradfall trains a deep network live, and shows why it fails to learn.\n\nExamples:\n",
          out);
    for (const Example *example = examples; example->command; example++)
        fprintf(out, "  %s\n      %s\n", example->command, example->purpose);
    fputs("\nCommands:\n", out);
    for (int i = 0; command_choice(i); i++) {
        const Choice *command = command_choice(i);
        print_entry(
            out,
            label("gradfall %s%s%s", command->name, *command->name ? " " : "", command->title).text,
            command->summary);
    }
    fputs("\nOptions:\n", out);
    for (int i = 0; option_choice(i); i++) {
        char description[400];
        describe_option(&option_table[i], description, sizeof description);
        print_entry(out, label("--%s %s", option_choice(i)->name, option_choice(i)->title).text,
                    description);
    }
    fputs("\nEach setting below takes a value, as in --depth 30. Defaults are in brackets.\n", out);
    for (int i = 0; setting_choice(i); i++) {
        const Choice *setting = setting_choice(i);
        char description[400];
        if (choice_starts_group(setting_choice, i))
            fprintf(out, "\n%s:\n", setting->title);
        describe_setting(&setting_table[i], description, sizeof description);
        print_entry(out, label("--%s", setting->name).text, description);
    }
    fputs("\nOn the live screen, ? shows the keys. Exit status: 0, 1 for a bad file, 2 for\nbad "
          "usage.\n",
          out);
}
