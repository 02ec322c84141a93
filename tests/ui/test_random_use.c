// Random keys, clicks, drags, prompt lines and sizes. GRADFALL_EVENTS and GRADFALL_SEED make a
// longer or another run.
#include "gradfall/base/random.h"
#include "gradfall/net/model/kind.h"
#include "gradfall/stats/prediction.h"
#include "gradfall/ui/actions.h"
#include "gradfall/ui/panel/panels.h"
#include "gradfall/ui/player.h"
#include "support/screen.h"

#define PICK(list, random) (list)[random_below(random, COUNT(list))]

static const char *const lines[] = {
    "lesson l.yaml",
    "lesson e.yaml",
    "lesson 2",
    "lesson 3",
    "lesson nothing",
    "save s.yaml",
    "config s.yaml",
    "config l.yaml",
    "export svg",
    "export csv",
    "export pytorch",
    "export",
    "save-weights w",
    "weights w",
    "weights l.yaml",
    "data t.csv",
    "data l.yaml",
    "data wave",
    "data plane",
    "data text",
    "data missing.csv",
    "target 1",
    "task regress",
    "sweep lr=0.1,1e30 width=1,2",
    "sweep seed=1,2,3",
    "sweep",
    "hints off",
    "hints on",
    "layers 3,1,5",
    "freeze 1,out",
    "silence 1:1",
    "set-weight out:1:1=9",
    "add-point 1,-1:2",
    "features x1*x2",
    "lr 1e30",
    "gain 0",
    "gain 1e20",
    "bias -1e38",
    "samples 1",
    "samples 2",
    "test-split 0",
    "batch all",
    "batch 1",
    "pretrain 3",
    "dropout 1",
    "depth 0",
    "length 1",
    "model lstm",
    "model mlp",
    "= =",
    "\t\t",
    "梯度 \t",
};

static const int other_keys[] = {PRESS_ESCAPE,  PRESS_ESCAPE,
                                 PRESS_ESCAPE,  PRESS_PAGE_DOWN,
                                 PRESS_PAGE_UP, PRESS_BACKSPACE,
                                 PRESS_DELETE,  CONTROL('w'),
                                 'y',           U'ж',
                                 U'梯'};

static void write_files(void) {
    write_text("t.csv", "a,b,c,y\n1,5,x,梯\n2,5,,<b>\n3,5,z,梯\n4,5,x,q\n");
    write_text("l.yaml",
               "title: 梯度\nsettings: {depth: 2, width: 4, samples: 40}\nstages:\n"
               "- {text: '{grad[2]} 梯度消失', steps: 5, claims: step = 5}\n"
               "- {question: why, set: {lr: 1e30, activation: relu}, steps: 5, view: chain, "
               "explore: 3, layer: out}\n"
               "- {restart: true, set: {pretrain: 2}, view: history, theory: true}\n"
               "- {restart: true, set: {model: rnn, length: 3}, steps: 2, view: weights}\n");
    write_text("e.yaml",
               "settings: {depth: 1, samples: 40}\nexercise: {goal: step > 2, locked: init}\n");
}

static void type_line(App *app, const char *line) {
    app_press(app, PRESS_ESCAPE * (app->panel != PANEL_NONE));
    app_press(app, ':');
    while (*line)
        app_press(app, *line == '\t' ? *line++ : (int)text_next(&line));
    app_press(app, PRESS_ENTER);
}

// The point is the number of states, so the runs are kept small.
static void keep_small(App *app) {
    const Settings *settings = &app->scene.settings;
    bool large = settings->net.depth > 20 || settings->net.width > 32 || settings->pretrain > 100 ||
                 settings->data.samples > 200 || settings->data.samples == 0 ||
                 strcmp(settings->data.source, "fashion-mnist") == 0 ||
                 (spec_is_recurrent(&settings->net) && settings->net.length > 10);
    if (large && !(app->player.lesson && app->player.lesson->stage_count > 4 &&
                   app->changes_made == app->player.changes_then)) {
        player_stop(app);
        app_assign(app, label("depth=3 width=4 length=3 pretrain=0 samples=40 data=%s",
                              spec_is_recurrent(&settings->net) ? "recall" : "moons")
                            .text);
    }
}

// Half of the clicks are aimed at a hotspot, since many are small. A drag may leave the screen.
static void use_mouse(Screen *screen, Random *random) {
    const Hotspots *hotspots = &screen->app->clickable.hotspots;
    Area target = {.width = screen->canvas.width, .height = screen->canvas.height};
    if (hotspots->count > 0 && random_below(random, 2))
        target = hotspots->items[random_below(random, hotspots->count)].area;
    int x = target.x + random_below(random, target.width);
    int y = target.y + random_below(random, target.height);
    app_point(screen->app, (MouseEvent){MOUSE_DOWN, x, y});
    for (int moves = random_below(random, 3); moves > 0; moves--) {
        x = random_below(random, screen->canvas.width + 5);
        app_point(screen->app, (MouseEvent){MOUSE_DRAG, x, y});
    }
    if (random_below(random, 4) > 0)
        app_point(screen->app, (MouseEvent){MOUSE_UP, x, y});
}

static void do_something(Screen *screen, Random *random) {
    App *app = screen->app;
    int dice = random_below(random, 100);
    const Action *action = &action_table[random_below(random, choice_count(action_choice))];
    // The built-in lessons train for seconds, so their list is opened but seldom played from.
    if (app->panel == PANEL_LESSONS && random_below(random, 50) > 0) {
        app_press(app, dice < 50 ? PRESS_ESCAPE : PRESS_DOWN);
    } else if (dice < 4) {
        bool any_size = dice == 0;
        screen->canvas.width = 1 + random_below(random, any_size ? 400 : 100);
        screen->canvas.height = 1 + random_below(random, any_size ? 120 : 32);
        screen->canvas.colours = random_below(random, 3);
    } else if (dice < 10) {
        type_line(app, PICK(lines, random));
    } else if (dice >= 75) {
        use_mouse(screen, random);
    } else {
        app_press(app, dice < 22 ? PICK(other_keys, random) : action->key);
    }
    app->quit = false;
    keep_small(app);
}

static Label cells_round(const Canvas *canvas, int index) {
    Label text = {""};
    for (int i = MAX(index - 60, 0); i < MIN(index + 40, canvas->width * canvas->height); i++)
        append(text.text, sizeof text.text, "%c",
               canvas->cells[i].character - ' ' < 95 ? (int)canvas->cells[i].character : '?');
    return text;
}

// Random keys at the prompt, and a network that writes text, both spell it now and then.
static bool nan_was_spelled(const App *app) {
    const Prediction *prediction =
        app->scene.snapshot ? scene_detail(&app->scene, DETAIL_PREDICTION) : NULL;
    bool spelled =
        strstr(app->prompt.line, "nan") || (prediction && strstr(prediction->written, "nan"));
    for (int i = 0; i < PROMPT_MEMORY; i++)
        spelled |= strstr(app->prompt.earlier[i], "nan") != NULL;
    return spelled;
}

static void check_frame(const Screen *screen) {
    const Canvas *canvas = &screen->canvas;
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        const Cell *cell = &canvas->cells[i];
        bool broken_half = cell->character == CONTINUATION &&
                           (i % canvas->width == 0 || cell[-1].character < 0x1100);
        bool says_nan = i >= 3 && cell[-3].character < 'a' && cell[-2].character == 'n' &&
                        cell[-1].character == 'a' && cell->character == 'n';
        if (broken_half || (cell->character && cell->character < ' ') ||
            (canvas->tier == GLYPHS_ASCII && cell->character > 126) ||
            (says_nan && !nan_was_spelled(screen->app)))
            ck_abort_msg("cell %d of %d×%d holds %u, in: %s", i, canvas->width, canvas->height,
                         cell->character, cells_round(canvas, i).text);
    }
}

static long from_environment(const char *name, long usual) {
    const char *value = getenv(name);
    return value ? strtol(value, NULL, 10) : usual;
}

TEST_EACH(random_use_never_breaks_it, 4) {
    write_files();
    Random random = {from_environment("GRADFALL_SEED", 0) * 4 + i};
    Screen *screen = screen_open("depth=3 width=4 samples=40", 80, 24);
    for (long event = from_environment("GRADFALL_EVENTS", 8000) / 4; event > 0; event--) {
        do_something(screen, &random);
        // Some frames are drawn while the source is still behind the keys.
        app_receive(screen->app);
        if (event % 8 == 0)
            screen_settle(screen);
        else if (event % 3 == 0)
            screen_draw(screen);
        else
            continue;
        check_frame(screen);
    }
}
