#include "gradfall/net/exec/buffers.h"
#include "gradfall/net/learn/init.h"
#include "gradfall/net/model/kind.h"
#include "gradfall/net/model/model.h"
#include "support/program.h"
#include "support/screen.h"

enum { SYMBOLS = 3, WIDTH = 5, STEPS = 7, EXAMPLES = 4 };

// From recurrent_reference.py. For each gradient: its norm, and its signed sum against a wave.
static const struct {
    int model;
    bool every_step;
    double loss, gradients[4][2];
} references[] = {
    {MODEL_RNN,
     false,
     1.736698,
     {{0.8078085, -0.1681304},
      {0.3612273, -0.2841584},
      {0.8580784, -0.08617537},
      {0.5628221, 0.06585464}}},
    {MODEL_RNN,
     true,
     1.877542,
     {{0.6644485, -0.1636537},
      {0.4926784, -0.4147059},
      {0.7471171, -0.2320501},
      {0.6223023, 0.148905}}},
    {MODEL_LSTM,
     false,
     1.245001,
     {{0.160277, 0.02795274},
      {0.139604, -0.02096982},
      {0.1251014, -0.1681073},
      {0.3223925, 0.1249264}}},
    {MODEL_LSTM,
     true,
     1.249668,
     {{0.1503356, 0.03675393},
      {0.18284, -0.002185477},
      {0.1505956, -0.2018089},
      {0.4068861, 0.1791154}}},
};

static Matrix wave(int rows, int columns, double phase) {
    Matrix matrix = matrix_new(rows, columns);
    until_the_end(matrix.values, free);
    for (int i = 0; i < rows * columns; i++)
        matrix_row(&matrix, i / columns)[i % columns] = 0.6 * sin(phase + 1.3 * pow(i, 1.1));
    return matrix;
}

static Matrix part_of(const Network *network, int part, bool gradient) {
    return parameter_in(
        gradient ? network->gradient.values : network->values,
        graph_parameter(network->graph, part / 2, part % 2 ? ROLE_BIAS : ROLE_WEIGHTS));
}

TEST_EACH(loss_and_gradients_match_pytorch, COUNT(references)) {
    NetSpec spec = settings_of(label("model=rnn width=%d length=%d", WIDTH, STEPS).text).net;
    spec.model = references[i].model;
    Problem problem = {SYMBOLS, SYMBOLS, false, references[i].every_step};
    Graph *graph = graph_build(&spec, problem);
    Network *network = network_new(graph);
    Pass *pass = pass_new(graph, EXAMPLES, PASS_TRAINING);
    for (int part = 0; part < 4; part++) {
        Matrix values = part_of(network, part, false);
        Matrix numbers = wave(values.rows, values.columns, part);
        matrix_copy(&values, &numbers);
    }
    for (int t = 0; t <= STEPS; t++)
        for (int e = 0; e < EXAMPLES; e++)
            matrix_row(t < STEPS ? pass_input(pass) : &pass->batch.target,
                       t % STEPS * SYMBOLS + (t * t + e * (t + 1)) % SYMBOLS)[e] = 1;
    ck_assert(forward(pass, network->values) && backward(pass, EVERY_LOSS, &network->gradient));
    assert_close(pass->batch.loss, references[i].loss, 1e-5);
    for (int part = 0; part < 4; part++) {
        Matrix gradient = part_of(network, part, true);
        Matrix against = wave(gradient.rows, gradient.columns, 4);
        assert_close(matrix_norm(&gradient), references[i].gradients[part][0], 1e-4);
        assert_close(matrix_dot(&gradient, &against), references[i].gradients[part][1], 1e-3);
    }
    pass_free(pass);
    network_free(network);
    graph_free(graph);
}

TEST_EACH(a_linear_rnn_passes_back_its_gain_each_step, 3) {
    static const double gains[] = {0.5, 1, 1.1};
    const Stats *stats = trained(
        label("model=rnn activation=linear init=orthogonal length=201 gain=%g", gains[i]).text, 0);
    assert_close(pow(10, stats->layers[0].exact.error - stats->layers[200].exact.error),
                 pow(gains[i], 200), 0.01);
    assert_close(stats->singular_value, gains[i], 1e-3);
    assert_close(stats->spectral_radius, gains[i], 1e-3);
}

TEST_TRAINING(the_lstm_recalls_what_the_rnn_cannot, 1) {
    ck_assert_double_gt(median_accuracy("model=rnn length=5 optimizer=adam lr=0.003 clip=1", 1500),
                        0.95);
    ck_assert_double_lt(median_accuracy("model=rnn optimizer=adam lr=0.003 clip=1", 1500), 0.5);
    ck_assert_double_gt(median_accuracy("model=lstm optimizer=adam lr=0.003 clip=1", 1500), 0.95);
}

TEST(on_text_the_bars_follow_the_last_steps_loss_alone) {
    const Stats *stats =
        trained("model=rnn data=text activation=linear init=orthogonal gain=0.5", 0);
    assert_close(stats->layers[0].exact.error - stats->layers[49].exact.error, 49 * log10(0.5),
                 1e-3);
}

TEST_EACH(any_init_and_saved_weights_work, 2 * choice_count(init_choice)) {
    json_t *end =
        last_of(records("gradfall train --lr 1e-6 --format jsonl --model %s --init %s --activation "
                        "prelu --length 4 --width 6 --steps 3 --save-weights w",
                        i % 2 ? "rnn" : "lstm", init_choice(i / 2)->name));
    json_t *start = last_of(records(
        "gradfall train --format jsonl --weights w --activation prelu --length 4 --steps 0"));
    ck_assert_int_eq(json_array_size(json_object_get(end, "times")), 4);
    ck_assert(json_equal(json_object_get(end, "test_loss"), json_object_get(start, "test_loss")));
}

TEST(a_text_file_in_any_language_is_learned_and_written) {
    shell("for i in $(seq 60); do printf 'да 你好\\r\\n'; done >t.txt");
    Screen *screen = screen_open("model=lstm data=t.txt length=8 optimizer=adam lr=0.01", 100, 30);
    assert_has(screen->text, "360 characters of 6 kinds");
    assert_has(screen_train(screen, 300), "да 你好 да 你好");
}

TEST(the_model_switches_live_and_the_depth_keys_change_the_length) {
    Screen *screen = screen_open("", 80, 24);
    assert_has(screen_press(screen, 'm'), "recall · RNN of 32 units, 50 time steps");
    assert_has(screen->text, "[Tanh]");
    assert_has(screen->text, "spectral radius");
    assert_has(screen_press(screen, 'd'), "100 time steps");
    assert_has(screen_press(screen, 'b'), "norm is for the MLP");
    assert_has(screen_type(screen, "pm"), "A model lstm");
    assert_has(screen_press(screen, '2'), "from the next step");
    assert_has(screen_press(screen, 'u'), "RNN of 32");
}
