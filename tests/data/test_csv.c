#include "support/program.h"
#include "support/screen.h"

// Each form is a shell command that turns clean.csv into the same table, saved another way.
static const char *const forms[] = {
    "tr , ';'",
    "tr , '\\t'",
    "tr ,. ';,'",
    "tr ,. '\\t,'",
    "sed 's/\\([0-9-]*\\)\\.\\([0-9]*\\)/\"\\1,\\2\"/g'",
    "{ printf '\\357\\273\\277'; cat; }",
    "sed 's/$/\\r/'",
    "tr '\\n' '\\r'",
    "sed 's/[^,]*/\"&\"/g'",
    "sed 's/,/, /g'",
    "sed 's/,/   /g'",
    "sed 's/$/,/'",
    "sed 's/^/,/'",
    "tail -n +2",
    "{ printf 'Flowers, as measured in May\\n\\n'; cat; }",
    "{ printf 'Flowers,,,\\n,,,\\n'; cat; printf ',,,\\nSource: a garden,,,\\n'; }",
    "{ echo 'sep=;'; tr , ';'; }",
    "sed G",
    "awk '{print (NR > 1 ? NR - 2 : \"\") \",\" $0}'",
    "awk '{print (NR > 1 ? \"\\\"\" NR \"\\\",\" : \"\") $0}'",
    "awk '{print (NR > 1 ? NR * 7 : \"ID\") \",\" $0}'",
    "awk '{print (NR > 1 ? \"plant \" NR : \"name\") \",\" $0}'",
    "awk 'NR == 1 {header = $0} NR == 20 {print header} 1'",
    "sed '1s/.*/0,1,2,3/'",
    "sed '1s/.*/2019,2020,2021,kind/'",
    "sed '2,$s/^/$/'",
    "sed '9i 1.5,2.5,red,'",
    "sed 's/rose/ros\\xe9/'",
    "sed '2s/red/RED/; 4s/rose/Rose/'",
    "sed '2,$s/^/\\xa3/'",
    "sed '1a cm,mm,name,name'",
    "{ cat; echo Total,1,,; }",
    "sed 'y/,/\\t/; s/red/\"red\" 5\"/; s/blue/\"blue\" one/'",
    "sed '1d; s/red/r;ed/; s/blue/b;lue/'",
    "awk -F, -v OFS=, 'NR > 1 {$4 = $4 == \"lily\" ? 20240101 : 20240102} 1'",
    "gzip",
};

static void write_clean(void) {
    shell("awk 'BEGIN { print \"length,width,colour,kind\"; for (i = 1; i <= 40; i++) printf "
          "\"%%.2f,%%.1f,%%s,%%s\\n\","
          " i * 37 %% 11 / 3, i %% 7 - 2.5, i %% 3 ? \"red\" : \"blue\", i %% 2 ? \"rose\" : "
          "\"lily\" }' >clean.csv");
}

#define TRAIN "gradfall train --format jsonl --steps 3 --depth 2 "

TEST_EACH(a_table_as_people_save_it_gives_the_clean_files_numbers, COUNT(forms)) {
    write_clean();
    ck_assert_int_eq(
        shell("%s <clean.csv >saved.csv && ! cmp -s clean.csv saved.csv", forms[i]).status, 0);
    ck_assert(json_equal(records(TRAIN "--data saved.csv"), records(TRAIN "--data clean.csv")));
}

TEST(standard_input_and_each_way_to_name_the_target_agree) {
    write_clean();
    json_t *by_name = records(TRAIN "--data clean.csv --target COLOUR");
    ck_assert(json_equal(by_name, records("gzip <clean.csv | " TRAIN "--data - --target 3")));
    ck_assert(!json_equal(by_name, records(TRAIN "--data clean.csv")));
}

TEST(empty_cells_are_filled_with_the_training_mean) {
    write_text("gaps.csv", "a,b,y\n1,4,x\nNA,6,y\n3,?,x\n,5,y\n");
    write_text("filled.csv", "a,b,y\n1,4,x\n2,6,y\n3,5,x\n2,5,y\n");
    ck_assert(json_equal(records(TRAIN "--test-split 0 --scale none --data gaps.csv"),
                         records(TRAIN "--test-split 0 --scale none --data filled.csv")));
    assert_has(shell(TRAIN "--data gaps.csv").err, "3 empty cell(s) filled");
}

static const char *const summaries[][2] = {
    {"n,y\n1,0.5\n2,0.7\n3,1.9\n", "3 rows, 1 feature; regression on column 'y'"},
    {"id,x,y\n1,5,10\n2,6,9\n3,7,10\n4,8,\n", "2 classes in column 'y'; 1 row(s) with no target "
                                              "left out; left out as an identifier: column 'id'"},
    {"x;y\n1.234,5;a\n2.345,5;b\n", "2 rows, 1 feature"},
    {"a,b\nred,yes\nblue,no\nred,no\n",
     "3 rows, 2 features; 2 classes in column 'b'; one-hot: 'a'"},
    {"size,colour,y\nS,red,a\nM,red,b\nL,blue,a\nS,blue,b\n38,red,a\n40,red,b\n", "6 rows"},
    {"high,more,a\nhigh,2,b\nlow,more,a\nlow,4,b\nlow,more,a\n",
     "5 rows, 5 features; 2 classes in column 3; no header"},
    {"place,2000,2001,2002\na,1,2,3.5\nb,2,3,4.5\na,1,1,1.5\n",
     "3 rows, 4 features; regression on column '2002'"},
    {"sex,x,y\nTotal,1,a\nmale,2,b\nTotal,3,a\nmale,4,b\n", "4 rows"},
    {"kind,x,y\ncat,1,2.5\ndog,2,3.5\ncat,2,1.5\ncat,,\nA note,,\n",
     "1 row(s) with no target left out; 1 title, note or total line(s) passed over"},
    {"x,y\n1,Yes\n2,yes\n3,No\n4,no\n", "2 classes in column 'y'; letter case ignored in 'y'"},
    {"x,y\n1,M\n2,m\n3,F\n4,f\n", "2 classes in column 'y'; letter case ignored in 'y'"},
    {"x,y\n1,AA\n2,Aa\n3,aa\n", "3 classes in column 'y'; letter case tells values apart in 'y'"},
    {"cost,x,y\n\"$350,000\",\"2,273\",a\n\"$120,000\",\"1,100\",b\n", "2 rows, 2 features"},
    {"x,\033[2Jy\n1,a\n2,b\n", "column '?[2Jy'"},
};

TEST_EACH(one_line_says_what_was_read, COUNT(summaries)) {
    write_text("t.csv", summaries[i][0]);
    assert_has(shell(TRAIN "--data t.csv").err, summaries[i][1]);
}

TEST(times_that_float32_cannot_tell_apart_keep_their_differences) {
    shell("seq 40 | awk '{print $1 \",\" $1 %% 3}' >small.csv; sed 's/^.,/0&/; s/^/17000000/' "
          "small.csv >large.csv");
    assert_close(number_in(last_of(records(TRAIN "--data large.csv")), "loss"),
                 number_in(last_of(records(TRAIN "--data small.csv")), "loss"), 1e-6);
    assert_close(dataset_feature(start_run("data=large.csv scale=none")->run->dataset, 0, 0), 1.7e9,
                 1e-6);
}

TEST(numbered_classes_are_sorted_as_numbers) {
    write_text("t.csv", "x,y\n1,10\n2,9\n3,100\n4,9\n5,10\n6,100\n");
    char *const *names = start_run("data=t.csv")->run->dataset->table->class_names;
    ck_assert_str_eq(label("%s %s %s", names[0], names[1], names[2]).text, "9 10 100");
}

static const char *const faults[][2] = {
    {"iconv -t UTF-16 clean.csv", "UTF-16"},
    {"iconv -t UTF-16LE clean.csv", "UTF-16"},
    {"printf 'PK\\003\\004rest'", "workbook"},
    {"sed '7s/^[^,]*/4.5x/' clean.csv", "line 7, column 'length': '4.5x' is not a number"},
    {"sed 's/$/\\r/; 12s/,/,,/' clean.csv", "line 12 has 5 cells, where the table has 4"},
    {"sed '5s/red/\"red/' clean.csv", "line 5: a quote is never closed"},
    {"printf 'x,y\\n\"1,234\",a\\n\"2,345\",b\\n'", "line 2, column 1: the comma in '1,234'"},
    {"printf 'x,y\\n1e60,a\\n2,b\\n'", "too large for float32"},
    {"gzip <clean.csv | head -c 100", "damaged or cut short"},
    {"head -n 1 clean.csv", "no row has a value"},
    {"sed '2,$s/[a-z]*$/0/' clean.csv", "column 'kind', is '0' in every row"},
    {"printf '\\223NUMPY\\001\\000'", "NumPy .npy"},
    {"printf 'PK\\003\\004%022d\\005\\000\\000\\000x.npy' 0", "NumPy .npz"},
    {"printf 'PAR1\\025\\004'", "Parquet"},
    {"sed '5s/red/\"red/; 9s/red/\"red\"/' clean.csv", "line 5: a quote is never closed"},
    {"sed '5s/red/\"red/; 9s/red/red\"/' clean.csv", "line 5: a quote is never closed"},
    {"printf 'd,y\\n13/1/2020,a\\n1/13/2020,b\\n'", "line 3, column 'd': '1/13/2020' has its day"},
    {"printf 'd,y\\n9:00,a\\n9:30,b\\nsoon,a\\n'", "line 4, column 'd': 'soon' is not a date"},
    {"printf '@relation r\\n@attribute a relational\\n'", "line 2: attribute 'a' is of type"},
    {"printf '@attribute a real\\n@attribute b real\\n@data\\n1,2\\n3\\n'", "line 5 has 1 cells"},
    {"seq 5", "only one column"},
    {"true", "it is empty"},
    {"seq -s , 10001; seq -s , 10001", "more than 10,000 columns"},
    {"seq 3000 | awk '{print $1 \",c\" $1 % 1500}'", "more than 1,000 classes"},
    {"{ echo a,b; echo 1,2; yes '' | head -c 90000000; } | gzip -9", "unpacks to over 200 times"},
};

TEST_EACH(a_file_that_cannot_be_read_gets_its_cause, COUNT(faults)) {
    write_clean();
    Outcome outcome = shell("{ %s; } >bad.csv; " TRAIN "--data bad.csv", faults[i][0]);
    assert_has(outcome.err, faults[i][1]);
    ck_assert_int_eq(outcome.status, 1);
}

TEST(a_file_past_the_size_limit_is_refused_unread) {
    assert_has(
        shell("dd if=/dev/null of=huge.csv bs=1 seek=2000000000; " TRAIN "--data huge.csv").err,
        "larger than 1 GB");
}

TEST(a_failed_load_from_the_prompt_leaves_the_run_as_it_was) {
    write_text("bad.csv", "a,b\n1,2\n3\n");
    Screen *screen = screen_open("", 100, 30);
    assert_has(screen_type(screen, "...:data bad.csv\n"), "line 3 has 1 cells");
    assert_has(screen_type(screen, "."), "spiral");
    ck_assert(scene_stats(&screen->app->scene)->loss == trained("", 4)->loss);
}
