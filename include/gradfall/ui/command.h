// What can be typed at the prompt.
#pragma once

#include "gradfall/ui/app.h"

enum { MOST_COMPLETIONS = 64 };

typedef struct {
    Choice choice; // its title is what follows its name
    void (*run)(App *app, const char *argument);
    ChoiceAt *choices; // for completion
} PromptCommand;

const Choice *prompt_command_choice(int index);

void command_run(App *app, const char *line);

typedef struct {
    size_t start; // where the word that they would replace begins
    int count;
    char *words[MOST_COMPLETIONS];
    Label about; // what the setting or command being typed is
} Completions;

Completions command_complete(const char *line, const Settings *settings);
void completions_free(Completions *completions);
