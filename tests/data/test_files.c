// IDX folders and safetensors files.
#include "gradfall/base/file.h"
#include "gradfall/weights/safetensors.h"
#include "support/program.h"
#include "support/runs.h"
#include "support/screen.h"

// Six images of 4×5 in which image k is all k·40 but for one pixel; labels 7, 3, 7, 3, …
static void write_idx(uint8_t promised) {
    uint8_t images[16 + 6 * 20] = {0, 0, 8, 3, 0, 0, 0, promised, 0, 0, 0, 4, 0, 0, 0, 5};
    uint8_t labels[] = {0, 0, 8, 1, 0, 0, 0, promised, 7, 3, 7, 3, 7, 3};
    for (int i = 0; i < 6 * 20; i++)
        images[16 + i] = i % 20 == 17 ? 250 : i / 20 * 40;
    shell("mkdir -p d");
    write_bytes("d/train-images-idx3-ubyte", images, sizeof images);
    write_bytes("d/train-labels.idx1-ubyte", labels, sizeof labels);
}

TEST(an_idx_folder_is_read_gzipped_or_not) {
    write_idx(6);
    shell("gzip d/train-images-idx3-ubyte");
    const Pass *pass = start_run("data=d scale=unit test-split=0 batch=all")->run->pass;
    ck_assert(pass_input(pass)->rows == 20 && pass_input(pass)->columns == 6 &&
              pass->batch.target.rows == 2);
    for (int i = 0; i < 6; i++) {
        int image = (int)lround(pass_input(pass)->values[i] * 250.0 / 40);
        assert_close(matrix_row(pass_input(pass), 17)[i], 1, 1e-6);
        assert_close(matrix_row(&pass->batch.target, image % 2 ? 0 : 1)[i], 1, 0);
    }
}

TEST(a_short_or_missing_idx_file_is_named) {
    write_idx(200);
    assert_has(shell("gradfall train --data d").err, "train-images-idx3-ubyte: it is cut short");
    write_idx(6);
    assert_has(shell("rm d/*labels*; gradfall train --data d").err, "no train-labels-idx1-ubyte");
}

static const char *const idx_spellings[][4] = {
    {"emnist-digits-train-images-idx3-ubyte.gz", "emnist-digits-train-labels-idx1-ubyte.gz",
     "emnist-digits-test-images-idx3-ubyte.gz", "emnist-digits-test-labels-idx1-ubyte.gz"},
    {"train-images-idx3-ubyte", "train-labels-idx1-ubyte", "test-images-idx3-ubyte",
     "test-labels-idx1-ubyte"},
    {"Train_Images.idx", "Train_Labels.idx", "T10K_Images.idx", "T10K_Labels.idx"},
    {"k49-train-images-ubyte", "k49-train-labels-ubyte", "k49-t10k-images-ubyte",
     "k49-t10k-labels-ubyte"},
};

TEST_EACH(idx_files_are_found_under_their_usual_names, COUNT(idx_spellings)) {
    write_idx(6);
    for (int file = 0; file < 4; file++)
        shell("mkdir -p e; cp d/*%s* e/%s; touch e/._%s e/%s.md5", file % 2 ? "labels" : "images",
              idx_spellings[i][file], idx_spellings[i][file], idx_spellings[i][file]);
    ck_assert_int_eq(start_run("data=e")->run->dataset->table->rows, 12);
}

TEST(two_idx_sets_in_one_folder_are_named) {
    shell("mkdir d; touch d/emnist-digits-train-images-idx3-ubyte "
          "d/emnist-letters-train-images-idx3-ubyte");
    assert_has(shell("gradfall train --data d").err, "emnist-digits and emnist-letters");
}

TEST(an_idx_folders_digest_covers_its_images_and_labels) {
    write_idx(6);
    // A gzip file ends with the CRC-32 and the length of what it holds.
    const char *crc = shell("cat d/* | gzip | tail -c 8 | od -An -N4 -tu4").out;
    ck_assert_uint_eq(start_run("data=d")->run->dataset->table->digest, strtoul(crc, NULL, 10));
}

// From "name=ROWSxCOLUMNS name=LENGTH ...". Every number in the nth tensor is n.
static void write_described(const char *description, json_t *metadata) {
    TensorList list = {.tensors = NEW(Tensor, 40), .metadata = metadata};
    for (const char *at = description; *at; at += strspn(at, " ")) {
        Tensor *tensor = &list.tensors[list.count++];
        char *end = NULL;
        *tensor = (Tensor){strndup(at, strcspn(at, "=")),
                           1,
                           1,
                           (int)strtol(strchr(at, '=') + 1, &end, 10),
                           0,
                           NULL};
        if (*end == 'x')
            *tensor =
                (Tensor){tensor->name, 2, tensor->columns, (int)strtol(end + 1, &end, 10), 0, NULL};
        tensor->values = NEW(float, tensor->columns);
        for (int i = 0; i < tensor->columns; i++)
            tensor->values[i] = (float)list.count;
        at = end;
    }
    ck_assert(file_save("w", safetensors_write, &list, &(Error){0}));
    tensor_list_free(&list);
}

static void write_state_dict(const char *description) {
    write_described(description, NULL);
}

static const char *const own_networks[] = {
    "--activation tanh --residual on --branch-scale 0.4",
    "--activation leaky-relu --slope 0.3 --layer-activation 2:gelu --norm layer --dropout 0.2",
    "--model lstm --activation relu --length 4",
};

TEST_EACH(gradfalls_own_file_is_the_same_network_again, COUNT(own_networks)) {
    const char *train = "gradfall train --format jsonl --batch all";
    json_t *end = last_of(records("%s %s --steps 9 --save-weights w", train, own_networks[i]));
    json_t *again = last_of(records("%s --steps 0 --weights w", train));
    assert_close(number_in(again, "test_loss"), number_in(end, "test_loss"), 0);
}

static const char resnet[] =
    "stem.weight=3x2 blocks.0.fc1.weight=3x3 blocks.0.fc2.weight=3x3 head.weight=2x3";

static const char *const doubts[][3] = {
    {"0.weight=3x2 2.weight=2x3", "train --weights w", "which activation"},
    {"0.weight=3x2 2.weight=2x3", "train --at 5:weights=w", "which activation"},
    {"0.weight=3x2 2.weight=2x3", "sweep lr=1,2 --weights w", "which activation"},
    {"0.weight=3x2 2.weight=2x3", "train --weights w --activation relu",
     "w: 1 hidden layer of 3, ReLU, no norm, no skips\n"},
    {resnet, "train --weights w --activation relu",
     "'blocks.0.fc1' and 'blocks.0.fc2' look like a block"},
    {resnet, "train --weights w --activation relu --residual off", "w: 3 hidden layers of 3"},
    {"fc.weight=3x2 skip.weight=2x3", "train --weights w --activation relu", "'skip' suggests"},
};

TEST_EACH(a_doubt_about_a_files_network_is_named, COUNT(doubts)) {
    write_state_dict(doubts[i][0]);
    Outcome outcome = shell("gradfall %s --steps 5", doubts[i][1]);
    assert_has(outcome.err, doubts[i][2]);
    ck_assert_int_eq(outcome.status, strstr(doubts[i][2], "hidden") ? 0 : 2);
}

TEST(the_prompt_asks_for_the_activation_too) {
    write_state_dict("0.weight=3x2 2.weight=2x3");
    Screen *screen = screen_open("", 100, 30);
    assert_has(screen_type(screen, ":weights w\n"), "which activation");
    assert_has(screen_type(screen, ":weights w activation=tanh\n"), "1 hidden layer of 3, Tanh");
}

TEST(tied_weights_are_refused) {
    write_described("a.weight=2x2 c.weight=2x2", json_pack("{ss}", "b.weight", "a.weight"));
    assert_has(shell("gradfall train --weights w --activation relu").err,
               "'b.weight' is tied to 'a.weight'");
}

// z = x1 + x2 + 2, and the loss is that of sigmoid(z).
TEST(one_logit_serves_two_classes) {
    write_state_dict("fc.weight=1x2 fc.bias=1");
    write_text("t.csv", "a,b,y\n1,-2,0\n-3,0.5,1\n");
    const Stats *stats = trained("weights=w data=t.csv scale=none test-split=0", 0);
    assert_close(stats->loss, (log1p(exp(1)) + log1p(exp(0.5))) / 2, 1e-6);
}

// What is given beside the file, and the same network without a file. "" is the file's own.
static const char *const on_top[][2] = {
    {"--init he --depth 2 --width 5", ""},
    {"--init xavier", "--depth 2 --width 5"},
    {"--depth 3", "--init he --depth 3 --width 5"},
    {"--width 7", "--init he --depth 2 --width 7"},
    {"--gain 2", "--init he --depth 2 --width 5 --gain 2"},
};

TEST_EACH(settings_that_differ_from_the_file_go_on_top, COUNT(on_top)) {
    const char *train = "gradfall train --format jsonl";
    json_t *wanted = last_of(records(
        "%s --activation tanh --init he --depth 2 --width 5 --steps 50 --save-weights w", train));
    if (*on_top[i][1])
        wanted = last_of(records("%s --activation tanh --steps 0 %s", train, on_top[i][1]));
    json_t *got = last_of(records("%s --steps 0 --weights w %s", train, on_top[i][0]));
    assert_close(number_in(got, "test_loss"), number_in(wanted, "test_loss"), 0);
}

TEST(a_sweep_and_a_race_vary_a_files_network) {
    shell("gradfall train --depth 2 --steps 0 --save-weights w");
    json_t *cells = records("gradfall sweep depth=2,4 --weights w --steps 0 --format jsonl");
    json_t *lanes = records("gradfall train --vs depth=4 --weights w --steps 0 --format jsonl");
    ck_assert_int_eq(json_array_size(json_object_get(last_of(cells), "layers")), 5);
    ck_assert_int_eq(json_array_size(json_object_get(last_of(lanes), "layers")), 5);
}

static const char *const orders[][2] = {
    {"10.weight=2x4 2.weight=4x4 0.weight=4x2 8.weight=4x4", "3 2 4 1"},
    {"head.weight=2x5 fc2.weight=5x5 fc1.weight=5x2 fc1.bias=5", "3 2 1"},
    {"out.weight=2x7 hidden.weight=7x3 embed.weight=3x2", "3 2 1"},
    {"net.layers.10.weight=2x3 net.layers.9.weight=3x2", "2 1"},
};

TEST_EACH(the_order_comes_from_names_and_shapes, COUNT(orders)) {
    write_state_dict(orders[i][0]);
    Error error = {0};
    Settings settings = settings_of("weights=w");
    Run *run = run_new(&settings, NULL, &error);
    ck_assert_msg(run && run_compute_gradient(run), "%s", error.message);
    Label order = {""};
    for (int layer = 0; layer < run->graph->layer_count; layer++)
        append(order.text, sizeof order.text, "%s%.0f", layer ? " " : "",
               parameter_of(run, layer, ROLE_WEIGHTS)->values[0]);
    ck_assert_str_eq(order.text, orders[i][1]);
    run_free(run);
}

TEST(norms_and_prelus_find_their_layers) {
    write_state_dict("fc1.weight=3x2 fc2.weight=4x3 fc3.weight=2x4 bn1.weight=3 bn1.bias=3 "
                     "bn1.running_mean=3 bn1.running_var=3 "
                     "bn2.weight=4 bn2.bias=4 bn2.running_mean=4 bn2.running_var=4 "
                     "bn2.num_batches_tracked=1 act1.weight=1 act2.weight=1");
    const Run *run = start_run("weights=w")->run;
    ck_assert_str_eq(settings_difference(&run->settings, settings_default()).text,
                     "activation=prelu depth=2 width=4 norm=batch layers=3,4 weights=w");
    assert_close(parameter_of(run, 1, ROLE_RUNNING_VARIANCE)->values[0], 11, 0);
    assert_close(*parameter_of(run, 1, ROLE_LEAK)->values, 14, 0);
}

TEST(norms_with_names_of_their_own_go_to_the_layers_named_like_them) {
    write_state_dict("input_layer.weight=3x2 hidden.weight=3x3 out.weight=2x3 input_bn.weight=3 "
                     "input_bn.bias=3 hidden_bn.weight=3 hidden_bn.bias=3");
    const Run *run = start_run("weights=w")->run;
    assert_close(*parameter_of(run, 0, ROLE_SCALE)->values, 4, 0);
    assert_close(*parameter_of(run, 1, ROLE_SCALE)->values, 6, 0);
}

TEST(one_prelu_with_no_number_serves_every_layer) {
    write_state_dict("fc1.weight=3x2 fc2.weight=3x3 fc3.weight=2x3 act.weight=1");
    const Run *run = start_run("weights=w")->run;
    ck_assert_str_eq(activation_choice(run->settings.net.activation)->name, "prelu");
    assert_close(*parameter_of(run, 1, ROLE_LEAK)->values, 4, 0);
}

static const char *const misfits[][2] = {
    {"0.weight=3x2 2.weight=3 2.bias=3 3.weight=2x3", "a norm comes before the activation"},
    {"fc1.weight=3x2 fc2.weight=3x3 fc3.weight=2x3 p.weight=3 p.bias=3 q.weight=3 q.bias=3",
     "its name does not say which layer"},
    {"in.weight=4x2 a.weight=4x4 b.weight=4x4 out.weight=2x4", "which comes first, 'a' or 'b'?"},
    {"0.weight=4x2 2.weight=2x5", "tensor '2.weight' cannot be placed: it takes 5 inputs"},
    {"0.weight=4x9 2.weight=2x4", "tensor '0.weight' takes 9 inputs, but the data has 2"},
    {"0.weight=4x2 2.weight=3x4", "tensor '2.weight' gives 3 outputs"},
    {"0.weight=2x2 0.bias=3", "tensor '0.bias' cannot be placed"},
    {"0.weight=2x2 temperature=1", "tensor 'temperature' cannot be placed"},
};

TEST_EACH(a_tensor_that_does_not_fit_is_named, COUNT(misfits)) {
    write_state_dict(misfits[i][0]);
    Outcome outcome = shell("gradfall train --weights w --activation relu");
    assert_has(outcome.err, misfits[i][1]);
    ck_assert_int_eq(outcome.status, 1);
}

static void write_raw(const char *type, int count, const char *numbers, size_t size) {
    Label header = label("{\"t\":{\"dtype\":\"%s\",\"shape\":[%d],\"data_offsets\":[0,%zu]}}", type,
                         count, size);
    uint64_t length = strlen(header.text);
    FILE *file = fopen("w", "wb");
    fwrite(&length, sizeof length, 1, file);
    fputs(header.text, file);
    fwrite(numbers, 1, size, file);
    fclose(file);
}

TEST(every_float_type_is_read) {
    static const struct {
        const char *type, *bytes;
        size_t size;
        double value;
    } numbers[] = {
        {"F16", "\x00\xc1", 2, -2.5},
        {"F16", "\x03\x00", 2, 0x3p-24},
        {"BF16", "\x20\xc0", 2, -2.5},
        {"F32", "\0\0\x20\xc0", 4, -2.5},
        {"F64", "\0\0\0\0\0\0\x04\xc0", 8, -2.5},
    };
    for (int i = 0; i < COUNT(numbers); i++) {
        TensorList list;
        write_raw(numbers[i].type, 1, numbers[i].bytes, numbers[i].size);
        ck_assert(safetensors_read("w", &list, &(Error){0}));
        assert_close(list.tensors[0].values[0], numbers[i].value, 0);
        tensor_list_free(&list);
    }
}

TEST(false_sizes_and_truncation_are_refused) {
    write_raw("F32", 1000000, "\0\0\0\0", 4);
    assert_has(shell("gradfall train --weights w").err, "do not match its shape");
    write_state_dict("0.weight=2x2");
    assert_has(shell("head -c -1 w >short; gradfall train --weights short").err, "cut short");
    assert_has(
        shell("printf '\\377\\377\\377\\377\\377\\377\\377\\177{}' >w; gradfall train --weights w")
            .err,
        "not a safetensors file");
}
