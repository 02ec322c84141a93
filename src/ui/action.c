#include "gradfall/ui/action.h"

#include <string.h>

const Setting *action_setting(const Action *action) {
    return action->text
               ? setting_named(label("%.*s", (int)strcspn(action->text, "="), action->text).text)
               : NULL;
}

bool action_is_offered(const Scene *scene, const Action *action) {
    return scene_can(scene, action->needs);
}

void action_run(App *app, const Action *action) {
    if (app_may(app, action->needs))
        action->run(app, action);
}
