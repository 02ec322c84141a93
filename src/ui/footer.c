#include "gradfall/ui/actions.h"
#include "gradfall/ui/frame.h"
#include "gradfall/ui/view/view.h"

// In order of need: the last are dropped first. Each is an action's name, and a word for it.
static const char *const key_bar_items[][2] = {
    {"help", "help"},       {"quit", "quit"},       {"pause", "pause"},   {"options", "options"},
    {"lessons", "lessons"}, {"menu", "menu"},       {"one-step", "step"}, {"fix", "fix"},
    {"pin", "race"},        {"restart", "restart"}, {"deeper", "deeper"}, {"undo", "undo"},
    {"faster", "faster"},   {"back", "rewind"},     {"prompt", "prompt"},
};

static Label key_bar_item(const Scene *scene, int index) {
    const Action *action = action_named(key_bar_items[index][0]);
    if (!action_is_offered(scene, action))
        return (Label){""};
    bool resumes = action->key == ' ' && scene->snapshot && scene->snapshot->paused;
    return label("`%s` %s  ", key_label(action->key).text,
                 resumes ? "go on" : key_bar_items[index][1]);
}

void draw_key_bar(Area *screen, const Scene *scene) {
    Area row = area_cut_bottom(screen, 1);
    Pen pen = {row, 1, 0};
    pen_write(&pen, BOLD, view_name_label(scene).text);
    hotspot_view_name(&pen, scene);
    pen_write(&pen, BOLD, "  ");
    int count = 0;
    for (int used = pen.x - 2; count < COUNT(key_bar_items); count++) {
        used += MAX(text_columns(row.canvas, key_bar_item(scene, count).text) - 2, 0);
        if (used > row.width)
            break;
    }
    // Help and quit are the most needed, and stand last.
    for (int i = 0; i < count; i++) {
        int index = count > 2 ? (i + 2) % count : i;
        int start = pen.x;
        pen_write(&pen, INK_PLAIN, key_bar_item(scene, index).text);
        hotspot_key(area_part(row, start, pen.y, pen.x - 2 - start, 1),
                    action_named(key_bar_items[index][0])->key);
    }
}

static void write_pretraining(Pen *pen, const Snapshot *snapshot) {
    const Settings *settings = &snapshot->lanes[0].settings;
    pen_write(pen, INK_KEY | REVERSE | BOLD, " PRE-TRAINING ");
    pen_write(
        pen, INK_PLAIN,
        label(" Layer %d of %d is learning to rebuild its own input, with no labels: step %d of %d",
              snapshot->pretraining_layer + 1, settings->net.depth, snapshot->pretraining_step,
              settings->pretrain)
            .text);
    pen_write(pen, INK_PLAIN,
              snapshot->pretraining_step > 0
                  ? label(", loss %s.", format_number(snapshot->pretraining_loss).text).text
                  : ".");
}

static void write_verdict(Pen *pen, const Scene *scene) {
    const Explanation *explanation = &scene_lane(scene)->explanation;
    if (scene->snapshot->pretraining_layer >= 0) {
        write_pretraining(pen, scene->snapshot);
        return;
    }
    // That a run has stopped is no hint, and has to be said.
    if (!scene->hints && explanation->verdict != VERDICT_DIVERGED) {
        pen_write(pen, INK_FAINT, "Hints are off. What do the bars say?");
        return;
    }
    pen_write(pen,
              (scene->stale ? INK_FAINT : verdict_style(explanation->verdict)) | REVERSE | BOLD,
              label(" %s ", verdict_choice((int)explanation->verdict)->title).text);
    pen_write(pen, INK_PLAIN, " ");
    pen_write_sentences(pen, scene->stale ? INK_FAINT : INK_PLAIN, explanation->text);
    const Hint *hint = &scene->snapshot->hint;
    const Action *action = action_for_hint(hint, &scene->settings);
    if (hint->kind != HINT_NONE && scene->hints && !scene->stale && !pen->area.canvas->for_print) {
        pen_write(pen, INK_PLAIN, " ");
        (pen->y == 0 ? pen_write_whole
                     : pen_write)(pen, hint->kind == HINT_TRYING ? INK_FAINT : BOLD,
                                  hint_sentence(hint, key_label(action->key).text).text);
    }
}

void draw_verdict(Area *screen, Area key_bar, const Scene *scene) {
    // A fixed height, so that the view does not jump as the sentences change.
    int rows = screen->width >= 76 ? 2 : screen->width >= 50 || screen->height < 14 ? 3 : 4;
    Area strip = area_cut_bottom(screen, rows);
    if (!scene->snapshot)
        return;
    Pen trial = {area_part(strip, 1, 0, strip.width - 2, 0), 0, 0};
    write_verdict(&trial, scene);
    if (pen_rows(&trial) > rows) {
        draw_fill(key_bar, ' ', INK_PLAIN);
        hotspot_cover(key_bar);
        strip.height += key_bar.height;
    }
    Pen pen = {area_part(strip, 1, 0, strip.width - 2, strip.height), 0, 0};
    write_verdict(&pen, scene);
    if (strip.height > rows) {
        pen_write_whole(&pen, BOLD, label("   %s", view_name_label(scene).text).text);
        hotspot_view_name(&pen, scene);
    }
}

void draw_message(Area screen, int footer_rows, const Notice *message) {
    Area text = area_part(screen, 1, 0, screen.width - 2, screen.height);
    int rows = paragraph_rows(text, message->text);
    // Half of a verdict would run on into the message.
    rows = rows > 1 ? MAX(rows, footer_rows) : rows;
    Area strip = area_cut_bottom(&screen, rows);
    draw_fill(strip, ' ', INK_PLAIN);
    hotspot_cover(strip);
    draw_paragraph(area_cut_bottom(&text, rows),
                   (message->is_error ? INK_EXPLODING : INK_WARNING) | BOLD, message->text);
}
