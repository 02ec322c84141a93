// What a frame of each view costs, and a jump in time.
#include "gradfall/ui/view/views.h"
#include "bench/bench.h"
#include "gradfall/base/random.h"
#include "gradfall/report/savers.h"
#include "gradfall/ui/picture.h"

#include <math.h>
#include <stdlib.h>

static void time_views(const char *assignments) {
    Script *script = script_of(assignments);
    App *app = app_new(trainer_start(&script, 1, true, savers, &(Error){0}), &script->start, true);
    Canvas canvas = {0};
    app->size = (ScreenSize){160, 48};
    app_send(app, (SourceCommand){DO_SEEK, .number = 20});
    printf("%-34s", *assignments ? assignments : "default");
    for (app->scene.view = 0; app->scene.view != VIEW_RACE; app->scene.view++) {
        app_draw_settled(app, &canvas);
        double start = clock_seconds();
        app_draw_picture(app, &canvas);
        double drawn = clock_seconds();
        app_send(app, (SourceCommand){DO_MEASURE, .request = app->request});
        app_draw_settled(app, &canvas);
        printf(" %6.1f+%-4.1f", (clock_seconds() - drawn - 2 * (drawn - start)) * 1e3,
               (drawn - start) * 1e3);
    }
    puts("");
    canvas_free(&canvas);
    app_free(app);
    script_free(script);
}

static void time_jumps(const char *assignments) {
    Timeline *timeline = timeline_of(assignments, true);
    Random random = {1};
    double slowest = 0;
    timeline_seek(timeline, 100000, &(Error){0});
    for (int jump = 0; jump < 100; jump++) {
        double start = clock_seconds();
        timeline_seek(timeline, random_below(&random, 100000), &(Error){0});
        slowest = fmax(slowest, clock_seconds() - start);
    }
    printf("slowest of 100 jumps in 100,000 steps: %.0f ms  %s\n", slowest * 1e3, assignments);
    timeline_free(timeline);
}

void bench_views(void) {
    static const char *const networks[] = {"", "width=300 batch=500", "depth=1000",
                                           "width=2048 depth=3", "model=lstm length=300"};
    printf("%-34s", "ms to measure + to draw, at 160x48");
    for (int view = 0; view != VIEW_RACE; view++)
        printf(" %-11.11s", view_choice(view)->name);
    puts("");
    for (int i = 0; i < COUNT(networks); i++)
        time_views(networks[i]);
    time_jumps("");
    time_jumps("optimizer=adam norm=batch dropout=0.1 lr=0.001");
}
