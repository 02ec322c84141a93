#include "gradfall/ui/command.h"

#include "gradfall/lesson/library.h"
#include "gradfall/report/export_kinds.h"
#include "gradfall/settings/value.h"
#include "gradfall/ui/actions.h"
#include "gradfall/ui/saving.h"
#include "gradfall/ui/view/sweep.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void set_hints(App *app, const char *position) {
    Error error;
    int on = 0;
    if (choice_parse(switch_choice, "hints", position, &on, &error))
        app->scene.hints = on;
    else
        app_complain(app, &error);
}

static const PromptCommand commands[] = {
    {{"sweep", "KEY=A,B KEY=C,D", "a grid of runs over two settings"},
     sweep_as_typed,
     NULL,
     CAN(DO_SEARCH)},
    {{"save", "FILE", "write the run, so that it replays exactly"},
     save_run_as,
     NULL,
     CAN(DO_SAVE)},
    {{"config", "FILE", "replay a saved run"}, load_run, NULL, CAN(DO_LOAD)},
    {{"export", "KIND [FILE]", "write svg, png, pdf, csv, pytorch or data"},
     export_as,
     export_choice,
     0},
    {{"lesson", "[NAME or FILE]", "play a lesson"}, play_lesson, lesson_choice, CAN(DO_LOAD)},
    {{"hints", "on or off", "show or hide the verdict, its colours and the fixes"},
     set_hints,
     switch_choice,
     0},
    {{"save-weights", "FILE", "write the weights now, as safetensors"},
     save_weights_as,
     NULL,
     CAN(DO_SAVE)},
};

const Choice *prompt_command_choice(int index) {
    return index < COUNT(commands) ? &commands[index].choice : NULL;
}

// Settings, then commands, then actions.
static const Choice *any_choice(int index) {
    int settings = choice_count(setting_choice);
    if (index < settings)
        return setting_choice(index);
    return index < settings + COUNT(commands) ? prompt_command_choice(index - settings)
                                              : action_choice(index - settings - COUNT(commands));
}

// The first word, less any dashes that the command line would have had.
typedef struct {
    Label name;
    const char *rest; // after it, and after any spaces or equals sign
    bool ended;
} Words;

static Words split(const char *line) {
    line += strspn(line, " :-");
    size_t length = strcspn(line, " =");
    return (Words){label("%.*s", (int)length, line), line + length + strspn(line + length, " ="),
                   line[length] != '\0'};
}

// "adam" alone is the optimizer.
static bool set_by_value(App *app, const char *value) {
    for (int i = 0; setting_choice(i); i++) {
        const Setting *setting = &setting_table[i];
        if (setting->choices && choice_count(setting->choices) > 2 &&
            choice_find(setting->choices, value) >= 0) {
            app_set(app, setting, value);
            return true;
        }
    }
    return false;
}

static void run_setting(App *app, const Setting *setting, const char *value) {
    if (!*value) {
        app_tell(app, "%s is %s. It takes %s.", setting->choice.name,
                 value_label(&app->scene.settings, setting).text, value_range(setting).text);
        return;
    }
    char *assignments = NULL;
    size_t size = 0;
    FILE *stream = string_stream(&assignments, &size);
    fprintf(stream, "%s=%s", setting->choice.name, value);
    fclose(stream);
    app_assign(app, assignments);
    free(assignments);
}

// A file dragged into a terminal arrives in quotes.
static char *unquote(char *text) {
    size_t length = strlen(text);
    if (length < 2 || !strchr("'\"", text[0]) || text[length - 1] != text[0])
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

void command_run(App *app, const char *line) {
    Words words = split(line);
    char *copy = copy_string(words.rest);
    const char *argument = unquote(text_trim(copy));
    const char *name = strcmp(words.name.text, "q") == 0 ? "quit" : words.name.text;
    int command = choice_find(prompt_command_choice, name);
    int setting = choice_find(setting_choice, name);
    const Action *action = *argument ? NULL : action_named(name);
    if (command >= 0) {
        if (app_may(app, commands[command].needs))
            commands[command].run(app, argument);
    } else if (setting >= 0) {
        run_setting(app, &setting_table[setting], argument);
    } else if (action) {
        action_run(app, action);
    } else if (*name && (*argument || !set_by_value(app, name))) {
        const char *nearest = choice_nearest(any_choice, name);
        Error error;
        error_set(&error, STATUS_BAD_USAGE,
                  "unknown setting or command '%.40s'%s Type as in :depth 50; Tab completes.", name,
                  nearest && strcmp(nearest, name) != 0
                      ? label("; did you mean '%s'?", nearest).text
                      : ".");
        app_complain(app, &error);
    }
    free(copy);
}

static void offer(Completions *found, const char *word) {
    if (found->count == 0)
        found->shared = strlen(word);
    // What they share never ends within a character.
    while (found->count > 0 && found->shared > 0 &&
           (strncmp(found->words[0], word, found->shared) != 0 ||
            (found->words[0][found->shared] & 0xc0) == 0x80))
        found->shared--;
    for (int i = 0; i < found->count; i++)
        if (strcmp(found->words[i], word) == 0)
            return;
    if (found->count < MOST_COMPLETIONS)
        found->words[found->count++] = copy_string(word);
}

static void offer_choices(Completions *found, ChoiceAt *choices, const char *typed) {
    for (int i = 0; choices(i); i++)
        if (strncasecmp(choices(i)->name, typed, strlen(typed)) == 0)
            offer(found, choices(i)->name);
}

static void offer_files(Completions *found, const char *typed) {
    char pattern[PROMPT_LENGTH + 1];
    snprintf(pattern, sizeof pattern, "%s*", typed);
    glob_t files = {0};
    if (!strpbrk(typed, "*?[") &&
        glob(pattern, GLOB_MARK | GLOB_TILDE | GLOB_NOESCAPE, NULL, &files) == 0)
        for (size_t i = 0; i < files.gl_pathc; i++)
            offer(found, files.gl_pathv[i]);
    globfree(&files);
}

Label command_about(const char *line, const Settings *settings) {
    Words words = split(line);
    int command = choice_find(prompt_command_choice, words.name.text);
    int index = choice_find(setting_choice, words.name.text);
    if (!words.ended || (command < 0 && index < 0))
        return label(*line ? ""
                           : "Type a setting and its value, as in depth 50. `Tab` completes.\n");
    if (command >= 0)
        return label("%s %s: %s.", commands[command].choice.name, commands[command].choice.title,
                     commands[command].choice.summary);
    const Setting *setting = &setting_table[index];
    return label("%s: %s. Now %.40s.", setting->choice.name, setting->choice.summary,
                 value_label(settings, setting).text);
}

Completions command_complete(const char *line) {
    Completions found = {0};
    Words words = split(line);
    int command = choice_find(prompt_command_choice, words.name.text);
    int index = choice_find(setting_choice, words.name.text);
    if (!words.ended) {
        offer_choices(&found, any_choice, words.name.text);
        return found;
    }
    found.start = (size_t)(words.rest - line);
    if (command >= 0) {
        if (commands[command].choices)
            offer_choices(&found, commands[command].choices, words.rest);
        if (strstr(commands[command].choice.title, "FILE") && found.count == 0)
            offer_files(&found, words.rest);
    } else if (index >= 0) {
        const Setting *setting = &setting_table[index];
        if (setting->choices)
            offer_choices(&found, setting->choices, words.rest);
        if (setting_takes_file(setting))
            offer_files(&found, words.rest);
    }
    return found;
}
