// Settings drawn up to their limits end in a result or a clear refusal.
#include "gradfall/base/random.h"
#include "gradfall/settings/value.h"
#include "gradfall/ui/view/views.h"
#include "support/program.h"
#include "support/screen.h"

static const char *const tables[][2] = {
    {"one-row.csv", "a,y\n1,2\n"},
    {"one-class.csv", "a,b,y\n1,2,x\n2,3,x\n3,1,x\n"},
    {"constant.csv", "a,b,y\n7,1,0.5\n7,2,0.5\n7,3,0.5\n7,4,1.5\n7,5,2.5\n"},
    {"extreme.csv", "a,b,c,y\n3e38,1e-44,,1e38\n-3e38,0,,-1e38\n1,1e-40,1,3\n2,0,,4.5\n"},
};

static Label draw_value(const Setting *setting, Random *random) {
    static const double sizes[] = {0, 1e-45, 1e-30, 0.5, 1, 3, 1e30, 1e38, -1, -1e30};
    static const char *const lists[] = {[VALUE_WIDTHS] = "1,17,1",
                                        [VALUE_LAYERS] = "1,out",
                                        [VALUE_LAYER_ACTIVATIONS] = "1:step",
                                        [VALUE_FEATURES] = "x2,x1^2,sin-x1",
                                        [VALUE_UNITS] = "1:1",
                                        [VALUE_WEIGHT_EDITS] = "out:1:1=1e30",
                                        [VALUE_POINTS] = "1e6,0:1"};
    if (setting == setting_named("data") && random_below(random, 2))
        return label("%s", tables[random_below(random, COUNT(tables))][0]);
    if (setting->choices) {
        const char *name =
            setting->choices(random_below(random, choice_count(setting->choices)))->name;
        return label("%s", strcmp(name, "fashion-mnist") == 0 ? "wave" : name);
    }
    if (setting->kind == VALUE_REAL)
        return format_exact(
            fmax(setting->least, fmin(sizes[random_below(random, COUNT(sizes))], setting->most)));
    if (setting->kind == VALUE_COUNT)
        return label("%.0f", setting == setting_named("depth") && !random_below(random, 4)
                                 ? 300
                                 : setting->least + random_below(random, 3));
    return label("%s", setting->kind == VALUE_TEXT ? "" : lists[setting->kind]);
}

TEST_EACH(extreme_settings_give_a_result_or_a_refusal, 150) {
    Random random = {i};
    char options[2000] = "";
    char assignments[2000] = "samples=30 width=5";
    for (int t = 0; t < COUNT(tables); t++)
        write_text(tables[t][0], tables[t][1]);
    for (int s = 0; setting_choice(s); s++) {
        Label value = draw_value(&setting_table[s], &random);
        if (*value.text && random_below(&random, s < 6 ? 2 : 9) == 0) {
            append(options, sizeof options, " --%s %s", setting_choice(s)->name, value.text);
            append(assignments, sizeof assignments, " %s=%s", setting_choice(s)->name, value.text);
        }
    }
    Outcome outcome = shell(
        "gradfall train --samples 30 --width 5 %s --steps 6 --every 3 --format jsonl >records",
        options);
    if (outcome.status != 0) {
        ck_assert_msg(outcome.status <= 2 && strncmp(outcome.err, "gradfall: ", 10) == 0,
                      "%s: %.2000s", options, outcome.err);
        return;
    }
    ck_assert_int_gt(json_array_size(records("cat records")), 0);
    Screen *screen = screen_open(assignments, 120, 36);
    screen_train(screen, 6);
    for (const char *key = "T12e3456p7"; *key; key++) {
        screen_press(screen, *key);
        ck_assert_msg(!strstr(screen->text, "nan") && !strstr(screen->text, "inf"), "%s\n%.3000s",
                      options, screen->text);
    }
}
