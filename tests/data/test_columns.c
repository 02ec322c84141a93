// What each column of a table becomes.
#include "gradfall/data/cell.h"
#include "gradfall/data/date.h"
#include "support/program.h"
#include "support/screen.h"

static const Table *table_of(const char *assignments) {
    return start_run(label("depth=1 data=t.csv %s", assignments).text)->run->dataset->table;
}

static Label names_of(const Table *table) {
    Label names = {""};
    for (int i = 0; i < table->features; i++)
        append(names.text, sizeof names.text, "%s|", table->feature_names[i]);
    append(names.text, sizeof names.text, "%s", table->target_name);
    return names;
}

static double value_at(const Table *table, int row, int feature) {
    return table->origins[feature] + table->values[row * table->features + feature];
}

// `row` is awk, in which i counts from 0.
static void write_rows(const char *header, int rows, const char *row) {
    shell("awk 'BEGIN { print \"%s\"; for (i = 0; i < %d; i++) print %s }' >t.csv", header, rows,
          row);
}

static const char *const choices[][2] = {
    {"", "a|b, c|isle=Dream|isle=Tor|y"},
    {"drop=A,isle", "b, c|y"},
    {"drop=3-4", "a|y"},
    {"drop=y", "a|b, c|isle"},
    {"keep=id drop=2,3,4", "id|y"},
};

TEST_EACH(drop_and_keep_choose_the_features_which_have_names, COUNT(choices)) {
    write_text("t.csv", "id,a,\"b, c\",isle,y\n1,5,2,Tor,p\n2,6,1,Dream,q\n3,4,1,Tor,q\n");
    ck_assert_str_eq(names_of(table_of(choices[i][0])).text, choices[i][1]);
}

TEST(a_dropped_column_is_not_read_and_its_name_may_have_a_comma) {
    write_text("t.csv", "a,\"b, c\",d,y\n5,\"1,234\",1,p\n6,\"2,345\",2,q\n4,\"3,456\",oops,q\n");
    assert_has(shell("gradfall train --steps 0 --data t.csv --drop 'b, c, d'").err,
               "1 feature; 2 classes in column 'y'; dropped: column 'b, c', 'd'");
}

static const char *const wrong_choices[][2] = {
    {"--drop a,z", "no column 'z' to drop; give a number from 1 to 3, or one of: a, b, y"},
    {"--keep 4", "no column '4' to keep"},
    {"--drop a --keep 1", "column 'a' is in both drop and keep"},
    {"--drop y --target y", "column 'y' is the target, and cannot be dropped"},
    {"--drop a,b", "no column is left to learn from, besides the target; dropped: column 'a', 'b'"},
    {"--data moons --drop 1", "drop and keep do nothing here"},
};

TEST_EACH(a_wrong_choice_of_columns_is_named, COUNT(wrong_choices)) {
    write_text("t.csv", "a,b,y\n5,1,p\n6,2,q\n");
    assert_has(shell("gradfall train --steps 0 --data t.csv %s", wrong_choices[i][0]).err,
               wrong_choices[i][1]);
}

TEST(drop_works_at_the_prompt_is_saved_and_ends_with_its_data) {
    write_text("t.csv", "id,a,b,y\n1,5,1,p\n2,6,2,q\n");
    Screen *screen = screen_open("data=t.csv", 100, 30);
    screen_type(screen, ":keep id\n:drop a,b\n:save run.yaml\n");
    assert_has(read_text("run.yaml"), "a,b");
    assert_lacks(read_text("run.yaml"), "/a,b");
    Timeline *timeline = start_run("data=t.csv keep=id");
    change_run(timeline, "drop=a");
    ck_assert_str_eq(names_of(timeline->run->dataset->table).text, "id|b|y");
    change_run(timeline, "data=./t.csv");
    ck_assert_str_eq(names_of(timeline->run->dataset->table).text, "a|b|y");
}

static const struct {
    const char *header, *row, *features;
} counters[] = {
    {"n,a,y", "i + 1 \",\" i % 7 \",\" i % 2", "a|y"},
    {"n,a,y", "892 - i \",\" i % 7 \",\" i % 2", "a|y"},
    {"n,a,y", "i \",\" i % 7 \",\" (i == 5 ? \"\" : i % 2)", "a|y"},
    {"n,a,y", "1990 + i \",\" i % 7 \",\" i % 2", "n|a|y"},
    {"n,a,y", "i + (i > 9) \",\" i % 7 \",\" i % 2", "n|a|y"},
    {"n,y", "i \",\" i % 2", "n|y"},
    {"index,y", "i \",\" i % 2", "index|y"},
};

TEST_EACH(a_column_that_counts_rows_is_left_out_unless_it_is_the_only_one, COUNT(counters)) {
    write_rows(counters[i].header, 30, counters[i].row);
    ck_assert_str_eq(names_of(table_of("")).text, counters[i].features);
}

TEST(the_summary_says_what_was_left_out_and_how_to_keep_it) {
    write_rows("n,family,a,y", 3000, "i \",f\" i % 1200 \",\" i % 7 \",\" i % 2");
    assert_has(table_of("")->summary,
               "3,000 rows, 1 feature; 2 classes in column 'y'; left out as it counts the rows: "
               "column 'n'; left out as text with over 1,000 values: column 'family' (--keep "
               "n,family would use them)");
    ck_assert_int_eq(table_of("keep=n,family")->features, 1202);
}

// 18,321 days after 1970 began is 29 February 2020.
static const struct {
    const char *cell;
    double days;
} dates[] = {
    {"2020-02-29", 18321},
    {"2020/2/29", 18321},
    {"29.02.2020", 18321},
    {"29/02/20", 18321},
    {"2/29/2020 6:00 PM", 18321.75},
    {"29-Feb-20", 18321},
    {"February 29, 2020", 18321},
    {"2020-02-29T08:00:00+02:00", 18321.25},
    {"2020-02-29 12:00:00.000Z", 18321.5},
    {"2020-02", 18293},
    {"06:00", 0.25},
    {"12:00:00 AM", 0},
    {"2021-02-29", NAN},
    {"1.2.3", NAN},
    {"3:1", NAN},
    {"10-19", NAN},
};

TEST_EACH(a_date_or_time_is_a_number_of_days, COUNT(dates)) {
    Date date;
    ck_assert_int_eq(date_read(dates[i].cell, &(int){0}, &date), !isnan(dates[i].days));
    if (!isnan(dates[i].days))
        assert_close(fmax(date.days[DAY_FIRST], date.days[MONTH_FIRST]), dates[i].days, 1e-12);
}

TEST(the_last_row_may_settle_the_order_of_day_and_month) {
    write_rows("day,a,y", 1500, "(i < 1499 ? \"2/1\" : \"2/29\") \"/2020,\" i % 7 \",\" i % 2");
    const Table *table = table_of("");
    ck_assert_str_eq(names_of(table).text, "day|a|y");
    assert_close(value_at(table, 0, 0), 18293, 0);
    assert_close(value_at(table, 1499, 0), 18321, 0);
}

TEST(dates_that_nothing_settles_are_not_guessed_in_silence) {
    write_text("t.csv", "day,a,y\n01/02/2020,1,p\n,3,p\n03/02/2020,2,q\n");
    assert_has(table_of("")->summary, "may have the day or the month first: column 'day'");
    assert_has(table_of("keep=day")->summary, "the day is taken to come first in 'day'");
    assert_close(value_at(table_of("keep=day"), 2, 0), 18295, 0);
}

static const char *const quoted[][2] = {
    {"\"Big\" one", "Big one"},
    {"\"Big \" one", "Big  one"},
    {"5\" nail", "5\" nail"},
    {"\"a \"b\" c, d\"", "a \"b\" c, d"},
    {"\"Dear Al,\nhello\"", "Dear Al,?hello"},
};

TEST_EACH(a_stray_quote_loses_no_rows, COUNT(quoted)) {
    write_text("t.csv", label("a,note,y\n1,%s,u\n2,p,v\n5,\"p, q\",u\n4,p,v\n", quoted[i][0]).text);
    const Table *table = table_of("");
    ck_assert_int_eq(table->rows, 4);
    ck_assert_str_eq(names_of(table).text,
                     label("a|note=%s|note=p|note=p, q|y", quoted[i][1]).text);
}

static const char *const blank_separated[] = {
    "18.0   8   307.\t\"old van\"\n15.5   4   350.\t\"old van\"\n16.0   6   318.\t\"old van\"\n",
    "18.0\t8\t\t307\t1\n15.5\t4\t350\t1\n16.0\t6\t318\t1\n",
    "18.0 8\t307 1\n15.5\t4 350 1\n16.0 6 318 1\n",
};

TEST_EACH(spaces_and_tabs_separate_together, COUNT(blank_separated)) {
    write_text("t.csv", blank_separated[i]);
    const Table *table = table_of("target=1");
    ck_assert(table->rows == 3 && table->features == 3 && !table->feature_names);
    assert_close(value_at(table, 0, 1), 307, 0);
    assert_close(table->targets[1], 15.5, 0);
}

TEST(arff_is_read_by_its_declarations) {
    write_text("t.csv",
               "% Trees, of a park\r\n@RELATION trees\r\n\r\n@attribute 'girth, cm' REAL\r\n"
               "@attribute soil{2,NA}\r\n@attribute seen date \"yyyy-MM-dd\"\r\n"
               "@attribute kind {'red oak', 'it\\'s elm'} % two\r\n@data\r\n% First, these\r\n"
               "1.5, 2, 2020-02-29, 'it\\'s elm' % tall\r\n?,NA,?,\"red oak\"\r\n{2 2020-02-01}");
    const Table *table = table_of("");
    ck_assert_str_eq(names_of(table).text, "girth, cm|soil=2|soil=NA|seen|kind");
    ck_assert(table->rows == 3 && table->classes == 2 && isnan(value_at(table, 1, 0)));
    ck_assert_str_eq(table->class_names[(int)table->targets[0]], "it's elm");
    ck_assert_str_eq(table->class_names[(int)table->targets[2]], "red oak");
    ck_assert(value_at(table, 0, 0) == 1.5 && value_at(table, 0, 3) == 18321);
    ck_assert(value_at(table, 2, 0) == 0 && value_at(table, 2, 1) == 1);
}

TEST(short_numbers_are_read_as_strtod_reads_them) {
    for (int i = 1; i < 20000; i++) {
        Label cell = label("%.*f", i % 17, sin(i) * pow(10, i % 7));
        double number = 0;
        if (cell_read(cell.text, '.', &number) != CELL_NUMBER || number != strtod(cell.text, NULL))
            ck_abort_msg("%s", cell.text);
    }
}
