// What can be typed at the prompt.
#pragma once

#include "gradfall/ui/app.h"

typedef struct {
    Choice choice; // its title is what follows its name
    void (*run)(App *app, const char *argument);
    ChoiceAt *choices; // for completion
    CommandSet needs;  // of the source
} PromptCommand;

const Choice *prompt_command_choice(int index);

void command_run(App *app, const char *line);

// What the setting or command being typed is.
Label command_about(const char *line, const Settings *settings);

// This may list a folder.
Completions command_complete(const char *line);
