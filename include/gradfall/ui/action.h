// One thing that a key can do.
#pragma once

#include "gradfall/ui/app.h"

typedef struct Action Action;
struct Action {
    Choice choice; // its title is the group that it is listed in
    int key;
    void (*run)(App *app, const Action *action);
    const char *text; // the assignment that it makes, or the setting that it changes
    int direction;
    ViewId view; // that it shows

    CommandSet needs; // of the source
};

// One that the source lacks is neither offered nor run.
bool action_is_offered(const Scene *scene, const Action *action);
void action_run(App *app, const Action *action);

// The setting that it changes, or NULL.
const Setting *action_setting(const Action *action);
