#include "gradfall/ui/actions.h"

#include "gradfall/settings/shape.h"
#include "gradfall/settings/value.h"
#include "gradfall/ui/effects.h"

#include <string.h>

#define NEEDS(command) .needs = CAN(command)
#define ASSIGN(assignments) act_assign, .text = (assignments), NEEDS(DO_CHANGE)
#define MOVE(setting, towards) \
    act_move_setting, .text = (setting), .direction = (towards), NEEDS(DO_CHANGE)
#define TOWARDS(effect, towards) effect, .direction = (towards)

const Action action_table[] = {
    {{"sigmoid", "Activation", "sigmoid"}, 's', ASSIGN("activation=sigmoid")},
    {{"tanh", "Activation", "tanh"}, 't', ASSIGN("activation=tanh")},
    {{"relu", "Activation", "ReLU"}, 'r', ASSIGN("activation=relu")},
    {{"leaky-relu", "Activation", "leaky ReLU"}, 'l', ASSIGN("activation=leaky-relu")},
    {{"next-activation", "Activation", "the next activation"}, 'a', MOVE("activation", 1)},
    {{"previous-activation", "Activation", "the previous activation"}, 'A', MOVE("activation", -1)},

    {{"zero", "New weights", "all zero"}, 'z', ASSIGN("init=zero")},
    {{"constant-init", "New weights", "all the same"}, 'c', ASSIGN("init=constant")},
    {{"gaussian", "New weights", "Gaussian"}, 'g', ASSIGN("init=gaussian")},
    {{"xavier", "New weights", "Xavier"}, 'x', ASSIGN("init=xavier")},
    {{"he", "New weights", "He"}, 'h', ASSIGN("init=he")},
    {{"next-init", "New weights", "the next way to draw them"}, 'i', MOVE("init", 1)},
    {{"previous-init", "New weights", "the previous way"}, 'I', MOVE("init", -1)},
    {{"less-gain", "New weights", "1.4 times smaller"}, '[', MOVE("gain", -1)},
    {{"more-gain", "New weights", "1.4 times larger"}, ']', MOVE("gain", 1)},

    {{"next-view", "Views", "the next view"}, PRESS_TAB, TOWARDS(act_next_view, 1)},
    {{"previous-view", "Views", "the previous view"}, PRESS_BACK_TAB, TOWARDS(act_next_view, -1)},
    {{"overview", "Views", "overview"}, '1', act_show_view, .view = VIEW_OVERVIEW},
    {{"chain", "Views", "the chain rule"}, '2', act_show_view, .view = VIEW_CHAIN},
    {{"distributions", "Views", "distributions"}, '3', act_show_view, .view = VIEW_DISTRIBUTIONS},
    {{"function", "Views", "the activation function"}, '4', act_show_view, .view = VIEW_ACTIVATION},
    {{"matrix", "Views", "weights"}, '5', act_show_view, .view = VIEW_WEIGHTS},
    {{"history", "Views", "history"}, '6', act_show_view, .view = VIEW_HISTORY},
    {{"race", "Views", "the race"}, '7', act_show_view, .view = VIEW_RACE},
    {{"grid", "Views", "a sweep"}, '8', act_show_view, .view = VIEW_SWEEP, NEEDS(DO_SEARCH)},
    {{"presenter", "Views", "presenter: bars, loss, text"},
     '9',
     act_show_view,
     .view = VIEW_PRESENTER},
    {{"network", "Views", "the network: units and weights"},
     'N',
     act_show_view,
     .view = VIEW_NETWORK,
     NEEDS(DO_MEASURE)},
    {{"explore", "Views", "walk, zoom or show more"}, 'e', TOWARDS(act_variant, 1)},
    {{"explore-back", "Views", "the same, backwards"}, 'E', TOWARDS(act_variant, -1)},
    {{"theory", "Views", "lay theory over the bars"},
     'T',
     TOWARDS(act_theory, 0),
     NEEDS(DO_MEASURE)},

    {{"deeper", "Shape", "deeper, or longer in time"}, 'd', MOVE("depth", 1)},
    {{"shallower", "Shape", "shallower"}, 'D', MOVE("depth", -1)},
    {{"wider", "Shape", "wider"}, 'w', MOVE("width", 1)},
    {{"narrower", "Shape", "narrower"}, 'W', MOVE("width", -1)},
    {{"next-model", "Shape", "plain, recurrent or LSTM"}, 'm', MOVE("model", 1)},

    {{"lower-lr", "Training and cures", "lower learning rate"}, '-', MOVE("lr", -1)},
    {{"higher-lr", "Training and cures", "higher learning rate"}, '+', MOVE("lr", 1)},
    {{"next-norm", "Training and cures", "batch norm, layer norm, none"}, 'b', MOVE("norm", 1)},
    {{"toggle-residual", "Training and cures", "residual connections"}, 'R', MOVE("residual", 1)},
    {{"toggle-clip", "Training and cures", "clip the gradient"},
     'C',
     act_toggle_clip,
     .text = "clip",
     NEEDS(DO_CHANGE)},
    {{"next-optimizer", "Training and cures", "the next optimizer"}, 'O', MOVE("optimizer", 1)},

    {{"pause", "Time", "pause, or go on"}, ' ', TOWARDS(act_pause, 0), NEEDS(DO_PAUSE)},
    {{"one-step", "Time", "one step"}, '.', TOWARDS(act_step, 0), NEEDS(DO_STEP)},
    {{"slower", "Time", "slower"}, '<', TOWARDS(act_pace, -1), NEEDS(DO_PACE)},
    {{"faster", "Time", "faster"}, '>', TOWARDS(act_pace, 1), NEEDS(DO_PACE)},
    {{"back", "Time", "back in time"}, PRESS_LEFT, TOWARDS(act_travel, -1), NEEDS(DO_SEEK)},
    {{"forward", "Time", "forward in time"}, PRESS_RIGHT, TOWARDS(act_travel, 1), NEEDS(DO_SEEK)},
    {{"to-start", "Time", "to the first step"}, PRESS_HOME, TOWARDS(act_jump, -1), NEEDS(DO_SEEK)},
    {{"to-end", "Time", "to the latest step"}, PRESS_END, TOWARDS(act_jump, 1), NEEDS(DO_SEEK)},
    {{"undo", "Time", "undo the last change"}, 'u', TOWARDS(act_undo, 0), NEEDS(DO_UNDO)},
    {{"restart", "Time", "restart at step 0"}, '0', TOWARDS(act_restart, 0), NEEDS(DO_RESTART)},
    {{"new-seed", "Time", "restart with a new seed"},
     'n',
     TOWARDS(act_restart, 1),
     NEEDS(DO_RESTART)},

    {{"layer-up", "The chosen layer", "towards the input"},
     PRESS_UP,
     TOWARDS(act_choose_layer, -1)},
    {{"layer-down", "The chosen layer", "towards the output"},
     PRESS_DOWN,
     TOWARDS(act_choose_layer, 1)},
    {{"toggle-freeze", "The chosen layer", "freeze it, or thaw it"},
     'F',
     act_freeze,
     .text = "freeze",
     NEEDS(DO_CHANGE)},
    {{"own-activation", "The chosen layer", "an activation of its own"},
     'v',
     act_own_activation,
     .text = "layer-activation",
     NEEDS(DO_CHANGE)},
    {{"nudge-weight", "The chosen layer", "nudge one of its weights"},
     'k',
     act_nudge,
     .text = "nudge",
     NEEDS(DO_CHANGE)},

    {{"take-hint", "More", "do what the hint says"},
     'H',
     TOWARDS(act_take_hint, 0),
     NEEDS(DO_CHANGE)},
    {{"fix", "More", "find and apply a fix"}, 'f', TOWARDS(act_find_fix, 0), NEEDS(DO_SEARCH)},
    {{"pin", "More", "pin this run as a rival"}, 'p', TOWARDS(act_pin, 1), NEEDS(DO_PIN)},
    {{"unpin", "More", "end the race"}, 'P', TOWARDS(act_pin, -1), NEEDS(DO_PIN)},
    {{"lessons", "More", "lessons"}, 'L', TOWARDS(act_lessons, 0), NEEDS(DO_LOAD)},
    {{"point-class", "More", "the class that a click adds"},
     'K',
     TOWARDS(act_point_class, 0),
     NEEDS(DO_CHANGE)},
    {{"options", "More", "every setting"}, 'o', TOWARDS(act_options, 0)},
    {{"prompt", "More", "type a setting or command"}, ':', TOWARDS(act_prompt, 0)},
    {{"menu", "More", "a menu of every action"}, PRESS_ENTER, TOWARDS(act_menu, 0)},
    {{"glyphs", "More", "pixels, braille, block, ASCII"}, 'G', TOWARDS(act_glyphs, 0)},
    {{"help", "More", "help"}, '?', TOWARDS(act_help, 0)},
    {{"quit", "More", "quit"}, 'q', TOWARDS(act_quit, 0)},
};

const Choice *action_choice(int index) {
    return index < COUNT(action_table) ? &action_table[index].choice : NULL;
}

const Action *action_for_key(int key) {
    // On most keyboards + is = with Shift.
    key = key == '=' ? '+' : key;
    for (int i = 0; i < COUNT(action_table); i++)
        if (action_table[i].key == key)
            return &action_table[i];
    return NULL;
}

static bool makes_only(const Action *action, const Change *change, const Settings *settings) {
    if ((action->run != act_assign && action->run != act_move_setting) ||
        action_setting(action) != change->setting)
        return false;
    Label value = action->run == act_assign
                      ? label("%s", strchr(action->text, '=') + 1)
                      : value_neighbour(settings, change->setting, action->direction);
    Changes made = changes_for_key(settings, change->setting, value.text);
    bool same = made.count == 1 && strcmp(value.text, change->value) == 0;
    changes_free(&made);
    return same;
}

const Action *action_for_hint(const Hint *hint, const Settings *settings) {
    Changes changes = hint_changes(hint);
    const Action *found = NULL;
    for (int i = 0; changes.count == 1 && !found && i < COUNT(action_table); i++)
        found = makes_only(&action_table[i], changes.items, settings) ? &action_table[i] : NULL;
    changes_free(&changes);
    return found ? found : action_named("take-hint");
}

const Action *action_named(const char *name) {
    int index = choice_find(action_choice, name);
    return index >= 0 ? &action_table[index] : NULL;
}

int key_for_value(const char *setting, const char *value) {
    Label assignment = label("%s=%s", setting, value);
    for (int i = 0; i < COUNT(action_table); i++)
        if (action_table[i].run == act_assign && strcmp(action_table[i].text, assignment.text) == 0)
            return action_table[i].key;
    return PRESS_NONE;
}

void click_action(App *app, Click click) {
    app->panel = PANEL_NONE;
    action_run(app, &action_table[click.index]);
}
