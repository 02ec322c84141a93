#include "gradfall/settings/value.h"
#include "support/runs.h"

// Every value that the arrow keys can reach is valid, and reads back from its text.
TEST_EACH(values_survive_being_written_down, choice_count(setting_choice)) {
    const Setting *setting = &setting_table[i];
    Settings settings = *settings_default();
    ck_assert_str_eq(value_label(&settings, setting).text, setting->fallback);
    for (int press = 0; press < 60; press++) {
        Label next = value_neighbour(&settings, setting, press < 20 ? 1 : -1);
        Settings copy = *settings_default();
        if (!*next.text)
            continue;
        ck_assert(settings_set(&settings, setting, next.text, &(Error){0}));
        ck_assert(settings_set(&copy, setting, value_label(&settings, setting).text, &(Error){0}));
        ck_assert(!setting_differs(setting, &settings, &copy));
    }
}

static const char *const spellings[][3] = {
    {"layers=64,32,16", "layers", "64,32,16"},
    {"layers=64, 16 depth=4", "layers", "64,16,16,16"},
    {"layers=64,16 width=8", "layers", "auto"},
    {"depth=3 layers=5,5", "depth", "2"},
    {"freeze=out,2-4", "freeze", "2,3,4,out"},
    {"layer-activation=3:ReLU,1:tanh", "layer-activation", "1:tanh,3:relu"},
    {"batch=ALL", "batch", "all"},
    {"data=my file.csv, lr=1e-3", "data", "my file.csv"},
    {"lr=1 lr=2", "lr", "2"},
};

TEST_EACH(values_are_read_as_people_type_them, COUNT(spellings)) {
    Settings settings = settings_of(spellings[i][0]);
    ck_assert_str_eq(value_label(&settings, setting_named(spellings[i][1])).text, spellings[i][2]);
}

TEST(the_gain_comes_back_to_exactly_one) {
    Settings settings = *settings_default();
    for (int press = 0; press < 14; press++)
        ck_assert(
            settings_set(&settings, setting_named("gain"),
                         value_neighbour(&settings, setting_named("gain"), press < 7 ? 1 : -1).text,
                         &(Error){0}));
    assert_close(settings.net.gain, 1, 0);
}
