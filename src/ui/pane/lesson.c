#include "gradfall/ui/frame.h"
#include "gradfall/ui/legend.h"
#include "gradfall/ui/view/view.h"

// Room for this much text is always kept, so that the view does not jump between stages.
enum { USUAL_CHARACTERS = 310 };

static Label status_of(const Player *player, Style *style) {
    *style = INK_WARNING | BOLD;
    if (player->strayed)
        return label("your own run now");
    if (player->asking)
        return label("a question");
    if (player->judged && !player->claims_hold)
        return label("✗ not so in this run");
    *style = INK_GOOD | BOLD;
    return label(player->judged ? "✓ run agrees" : "");
}

static const char *keys_of(const Player *player) {
    if (lesson_is_exercise(player->lesson))
        return "PgUp start over  Esc leave";
    if (player->asking)
        return "Enter the answer";
    if (player->strayed)
        return "Enter back to the lesson";
    if (player->stage + 1 == player->lesson->stage_count)
        return "Enter more lessons";
    return player->stage == 0 ? "Enter next  Esc leave" : "Enter next  PgUp back";
}

static void draw_title_row(Area row, const App *app, bool with_verdict) {
    const Player *player = &app->player;
    const Scene *scene = &app->scene;
    draw_fill(row, U'─', INK_GRID);
    Area left = row;
    if (!row.canvas->for_print) {
        left.width =
            draw_text_right(row, row.width, 0, INK_KEY | BOLD, label(" %s ", keys_of(player)).text);
        hotspot_legend(row, left.width + 1, 0, keys_of(player));
    }
    Style style = 0;
    Label status = status_of(player, &style);
    if (*status.text)
        left.width = draw_text_right(left, left.width, 0, style, label(" %s ", status.text).text);
    int x = 1;
    if (with_verdict && scene->snapshot && scene->snapshot->pretraining_layer >= 0) {
        x = draw_text(left, x, 0, INK_KEY | REVERSE | BOLD,
                      label(" PRE-TRAINING %d ", scene->snapshot->pretraining_layer + 1).text);
    } else if (with_verdict && scene->snapshot &&
               (scene->hints || scene->snapshot->blowup.active)) {
        Verdict verdict = scene_lane(scene)->explanation.verdict;
        x = draw_text(left, x, 0, verdict_style(verdict) | REVERSE | BOLD,
                      label(" %s ", verdict_choice((int)verdict)->title).text);
    }
    if (player->lesson->stage_count > 1)
        x = draw_text(left, x, 0, INK_PLAIN,
                      label(" %d/%d", player->stage + 1, player->lesson->stage_count).text);
    draw_text(left, x, 0, BOLD, label(" %.150s ", player->lesson->title).text);
}

static int write_text(Area area, const Player *player) {
    Pen pen = {area, 0, 0};
    if (player->goal_met) {
        pen_write(&pen, INK_GOOD | REVERSE | BOLD, " GOAL MET ");
        pen_write(&pen, INK_PLAIN,
                  " The run has stopped here. To hand it in, type `:save answer.yaml`");
    } else {
        pen_write(&pen,
                  player->strayed  ? INK_FAINT
                  : player->asking ? BOLD
                                   : INK_PLAIN,
                  player->text ? player->text : "");
    }
    return pen_rows(&pen);
}

void draw_lesson(Area *screen, const App *app, bool with_verdict) {
    const Player *player = &app->player;
    int width = MAX(screen->width - 2, 1);
    int usual = lesson_is_exercise(player->lesson) ? USUAL_CHARACTERS / 2 : USUAL_CHARACTERS;
    int rows =
        MAX((usual + width - 1) / width, write_text(area_part(*screen, 0, 0, width, 0), player));
    Area pane = area_cut_bottom(screen, MIN(rows + 1, screen->height * 2 / 3));
    draw_title_row(area_cut_top(&pane, 1), app, with_verdict);
    write_text(area_part(pane, 1, 0, width, pane.height), player);
}
