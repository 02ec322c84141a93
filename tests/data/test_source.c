// Which rows a source gives, and when it is read again.
#include "gradfall/data/source.h"
#include "support/program.h"
#include "support/runs.h"

#include <zlib.h>

static void release(void *table) {
    table_release(table);
}

static const Table *open_rows(const char *assignments) {
    Settings settings = settings_of(assignments);
    Error error = {0};
    Table *table =
        source_open(&settings.data, settings.seed, settings_sequence_length(&settings), &error);
    ck_assert_msg(table, "%s", error.message);
    return until_the_end(table, release);
}

static void write_sorted(void) {
    shell("seq 0 499 | awk '{print $1 / 8 \",\" int($1 / 100)}' >sorted");
}

TEST(rows_that_are_held_outlast_their_file_and_other_files) {
    write_text("a.csv", "x,y\n5,p\n7,q\n");
    write_text("b.csv", "x,y\n6,p\n8,q\n");
    const Table *held = open_rows("data=a.csv");
    open_rows("data=b.csv");
    write_text("a.csv", "x,y\n50,p\n70,q\n");
    ck_assert_ptr_eq(open_rows("data=a.csv seed=2"), held);
    source_forget("a.csv");
    assert_close(open_rows("data=a.csv")->values[0], 50, 0);
    assert_close(held->values[0], 5, 0);
}

TEST(rows_that_nobody_holds_follow_their_file) {
    write_text("a.csv", "x,y\n5,p\n7,q\n");
    table_release(source_open(&(DataSpec){.source = "a.csv"}, 1, 0, &(Error){0}));
    write_text("a.csv", "x,y\n50,p\n70,q\n");
    assert_close(open_rows("data=a.csv")->values[0], 50, 0);
}

TEST(samples_come_from_all_of_a_sorted_table_and_are_the_same_for_every_seed) {
    write_sorted();
    const Table *table = open_rows("data=sorted samples=200");
    int counts[5] = {0};
    ck_assert(table->rows == 200 && table->classes == 5);
    for (int row = 0; row < table->rows; row++) {
        assert_close(table->targets[row], floorf(table->values[row] * 8 / 100), 0);
        counts[(int)table->targets[row]]++;
    }
    for (int class = 0; class < 5; class ++)
        assert_close(counts[class], 40, 0.35);
    assert_has(table->summary, "200 drawn at random from 500 rows");
    shell("rm sorted");
    ck_assert_mem_eq(open_rows("data=sorted samples=200 seed=9")->values, table->values,
                     200 * sizeof(float));
    ck_assert_int_eq(open_rows("data=sorted samples=900")->rows, 500);
}

TEST(a_digest_is_the_crc_of_the_file_and_0_for_a_built_in_set) {
    const char *text = "x,y\n5,p\n7,q\n";
    uint32_t crc = crc32(0, (const Bytef *)text, strlen(text));
    write_text("a.csv", text);
    ck_assert_uint_eq(open_rows("data=a.csv samples=1")->digest, crc);
    ck_assert_uint_eq(open_rows("model=rnn length=3 data=a.csv")->digest, crc);
    ck_assert_uint_eq(open_rows("model=rnn data=text")->digest, 0);
}

TEST(more_recall_than_the_limit_is_refused) {
    Outcome outcome =
        shell("gradfall train --model rnn --length 1000 --samples 20000000 --steps 0");
    assert_has(outcome.err,
               "200,000,000 symbols, so at length 1000 samples can be 200,000 at most");
    ck_assert_int_eq(outcome.status, 2);
}

TEST(scale_inputs_standardises_the_features_and_leaves_the_target) {
    write_text("a.csv", "x,y\n10,100.5\n30,200.5\n");
    const Dataset *dataset =
        start_run("data=a.csv scale=inputs test-split=0 task=regress")->run->dataset;
    assert_close(dataset_feature(dataset, 0, 0), -1, 1e-6);
    assert_close(dataset_target(dataset, 1), 200.5, 0);
}
