#include "gradfall/ui/saving.h"

#include "gradfall/base/file.h"
#include "gradfall/ui/views.h"

#include <string.h>
#include <unistd.h>

static void draw_question(Area screen, App *app) {
    Label question = label("%.150s exists. Replace it?", file_name(app->saving.path));
    Area inside = draw_dialog(screen, MAX(text_columns(screen.canvas, question.text) + 4, 40), 5,
                              "replace a file", "y or Enter replace  n or Esc keep it");
    draw_text(inside, 0, 1, INK_PLAIN, question.text);
}

static bool answer(App *app, int key) {
    app->panel = NULL;
    if (key == 'y' || key == 'Y' || key == PRESS_ENTER)
        app->saving.write(app, app->saving.path);
    else
        app_tell(app, "The file was kept.");
    return true;
}

static const Panel replace_panel = {draw_question, answer};

static void save_as(App *app, const char *path, void (*write)(App *app, const char *path)) {
    if (!*path) {
        app_tell(app, "Give the file a name, as in :%s FILE.", app->prompt.earlier[0]);
        return;
    }
    if (!app->scene.snapshot)
        return;
    file_expand_home(app->saving.path, sizeof app->saving.path, path);
    app->saving.write = write;
    if (access(app->saving.path, F_OK) == 0)
        app_open(app, &replace_panel);
    else
        write(app, app->saving.path);
}

static void write_weights(App *app, const char *path) {
    app_send(app, (EngineCommand){DO_SAVE_WEIGHTS, .path = copy_string(path)});
}

void save_weights_as(App *app, const char *path) {
    save_as(app, path, write_weights);
}
