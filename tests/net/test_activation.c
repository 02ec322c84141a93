#include "gradfall/base/vector.h"
#include "gradfall/net/op/activations.h"
#include "support/test.h"

static const ActivationOptions options = {0.2F, 0.25F};

static double sigmoid(double z) {
    return 1 / (1 + exp(-z));
}

static double plain_value(const char *name, double z) {
    double selu = 1.0507009873554805 * (z > 0 ? z : 1.6732632423543772 * expm1(z));
    const struct {
        const char *name;
        double value;
    } values[] = {
        {"sigmoid", sigmoid(z)},
        {"tanh", tanh(z)},
        {"relu", fmax(z, 0)},
        {"leaky-relu", z > 0 ? z : options.leak * z},
        {"prelu", z > 0 ? z : options.leak * z},
        {"elu", z > 0 ? z : expm1(z)},
        {"selu", selu},
        {"gelu", z * erfc(-z / sqrt(2)) / 2},
        {"silu", z * sigmoid(z)},
        {"softplus", log1p(exp(z))},
        {"linear", z},
        {"step", z >= 0},
    };
    for (int i = 0; i < COUNT(values); i++)
        if (strcmp(values[i].name, name) == 0)
            return values[i].value;
    ck_abort_msg("add %s to this list", name);
}

static void apply(const char *name, float z, float *value, float *slope) {
    float in[VECTOR_FLOATS] = {z};
    float out[2][VECTOR_FLOATS];
    activations[choice_find(activation_choice, name)].apply(out[0], out[1], in, VECTOR_FLOATS,
                                                            options);
    *value = out[0][0];
    *slope = out[1][0];
}

TEST_EACH(values_and_slopes_keep_their_relative_accuracy, 3 * choice_count(activation_choice)) {
    static const float places[] = {1e-30F, 1e-6F, 0.01F, 0.3F, 0.5F, 1, 2.5F, 5, 8};
    cpu_level = MIN(cpu_level, (CpuLevel)(i % 3));
    const char *name = activations[i / 3].choice.name;
    for (int place = 0; place < 2 * COUNT(places); place++) {
        float z = place % 2 ? places[place / 2] : -places[place / 2];
        float value = 0;
        float slope = 0;
        apply(name, z, &value, &slope);
        assert_close(value, plain_value(name, z), 2e-5);
        if (fabsf(z) >= 0.01F)
            assert_close(slope, (plain_value(name, z + 1e-4) - plain_value(name, z - 1e-4)) / 2e-4,
                         1e-4);
        ck_assert(slope <= activations[i / 3].steepest * 1.0001);
    }
}

TEST(slopes_are_not_rounded_to_zero_in_the_tails) {
    float value = 0;
    float slope = 0;
    apply("sigmoid", 60, &value, &slope);
    assert_close(slope, exp(-60), 1e-5);
    apply("tanh", -30, &value, &slope);
    assert_close(slope, 4 * exp(-60), 1e-5);
}

TEST(kink_chooses_the_slope_at_a_corner) {
    float value = 0;
    float slope = 0;
    apply("relu", 0, &value, &slope);
    assert_close(slope, 0.25, 0);
    apply("leaky-relu", 0, &value, &slope);
    assert_close(slope, 0.4, 1e-6);
}

TEST_EACH(not_a_number_is_passed_on, choice_count(activation_choice)) {
    float value = 0;
    float slope = 0;
    apply(activations[i].choice.name, NAN, &value, &slope);
    ck_assert(isnan(value) || activations[i].steepest == 0);
}
