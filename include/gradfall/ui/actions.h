// Everything that a key can do. The keys, the menu, the prompt and the help all read this table.
#pragma once

#include "gradfall/ui/app.h"

typedef struct Action Action;
struct Action {
    Choice choice; // its title is the group that it is listed in
    int key;
    void (*run)(App *app, const Action *action);
    const char *text; // the assignment that it makes, or the setting that it changes
    int direction;
    Hint hint;        // the hint that names it
    CommandSet needs; // of the source
};

extern const Action action_table[];
const Choice *action_choice(int index);

// One that the source lacks is neither offered nor run.
bool action_is_offered(const Scene *scene, const Action *action);
void action_run(App *app, const Action *action);

// Each NULL if there is none.
const Setting *action_setting(const Action *action); // that it changes
const Action *action_for_key(int key);
const Action *action_for_hint(Hint hint);
const Action *action_named(const char *name);

// The key that gives a setting this value, or PRESS_NONE.
int key_for_value(const char *setting, const char *value);
