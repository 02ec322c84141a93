#include "gradfall/measure/twins.h"
#include "gradfall/measure/weight_map.h"
#include "support/runs.h"

TEST(the_map_of_a_vanished_gradient_has_its_true_scale) {
    Timeline *timeline = start_run("depth=80 width=8");
    const WeightMap *map = until_the_end(
        weight_map_measure(timeline, &(Request){.layer = 1, .variant = 1, .columns = 8, .rows = 4}),
        free);
    double squares = 0;
    for (int i = 0; i < map->columns * map->rows; i++)
        squares += (double)map->pixels[i] * map->pixels[i];
    ck_assert(map->scale < -38);
    assert_close(map->scale + log10(squares) / 2, read_run(timeline)->layers[1].exact.gradient,
                 1e-5);
}

TEST(units_with_the_same_weights_are_twins_only_with_the_same_bias) {
    Matrix *weights = parameter_of(start_run("init=constant width=4")->run, 1, ROLE_WEIGHTS);
    ck_assert_int_eq(distinct_units(weights, (float[]){1, 1, 1, 1}), 1);
    ck_assert_int_eq(distinct_units(weights, (float[]){1, 2, 1, 3}), 3);
}
