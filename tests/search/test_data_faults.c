#include "gradfall/base/random.h"
#include "gradfall/search/data_faults.h"
#include "support/runs.h"

enum { SOUND = DATA_FAULT_KINDS, ROWS = 1000 };

// What a row is made from: three normal numbers, and a class of three that the first decides.
typedef struct {
    int row, class;
    double a, b, c;
} Draw;

#define TABLE(name, ...)           \
    static Label name(Draw d) {    \
        return label(__VA_ARGS__); \
    }

TABLE(copy, "%f,%d,%d", d.b, d.class, d.class)
TABLE(recoded, "%f,%d,%d", d.b, (d.class + 1) % 3 * 10, d.class)
TABLE(as_text, "%f,k%c,%d", d.b, "qpr"[d.class], d.class)
TABLE(one_hot, "%f,%d,%d,%d,%d", d.b, d.class == 0, d.class == 1, d.class == 2, d.class)
TABLE(target_first, "%d,%c,%f,%d", d.class, "pqr"[d.row % 3], d.b, d.class)
TABLE(other_units, "%f,%.2f,%f", d.b, 32 + 18 * d.a, 10 * d.a)
TABLE(logged, "%f,%f,%f", d.b, d.a / 2, exp(d.a / 2))
TABLE(strong, "%.1f,%f,%d", d.a, d.b, d.class)
TABLE(only_input, "%f,%f", d.a, 2 * d.a)
TABLE(curve, "%f,%f,%f", d.a, d.b, d.a *d.a *d.a + d.a)
TABLE(sentinel, "%f,%f,%d", d.row % 50 ? d.a : -9999, d.b, d.class)
TABLE(far_origin, "%.2f,%f,%d", d.row % 50 == 9 ? -999.9 : 2e4 + d.a, d.b, d.class)
TABLE(in_target, "%f,%f,%f", d.a, d.b, d.row % 50 ? d.a + d.b : 999)
TABLE(often_zero, "%f,%f,%d", d.a, fmax(0, d.b - 1), d.class)
TABLE(heavy_input, "%f,%f,%d", d.a, exp(3 * d.b), d.class)
TABLE(heavy_target, "%f,%f,%f", d.a, d.b, d.a / d.c)
TABLE(rare, "%f,%f,%s", d.a, d.b, d.a > 1.7 ? "ill" : "well")
TABLE(random_labels, "%f,%f,%d", d.b, d.c, d.class)
TABLE(random_numbers, "%f,%f,%f", d.b, d.c, d.a)
TABLE(product, "%f,%f,%f,%d", d.a, d.b, d.c, d.a *d.b *d.c > 0)

static const struct {
    Label (*row)(Draw);
    const char *header, *settings;
    int fault;
    const char *says;
} tables[] = {
    {copy, "a,copy,y", "", DATA_LEAK, "--drop copy."},
    {recoded, "a,the code,y", "", DATA_LEAK, "--drop 2."},
    {as_text, "a,kind,y", "", DATA_LEAK, "Column 'kind' gives"},
    {one_hot, "a,p,q,r,y", "", DATA_LEAK, "--drop 2-4."},
    {target_first, "", "target=1", DATA_LEAK, "Column 4 gives"},
    {other_units, "a,f,c", "", DATA_LEAK, "--drop f."},
    {logged, "a,log,y", "", DATA_LEAK, "logarithm"},
    {copy, "a,copy,y", "drop=copy", DATA_UNPREDICTABLE, "--target"},
    {strong, "a,b,y", "", SOUND, NULL},
    {only_input, "x,y", "", SOUND, NULL},
    {curve, "x,b,y", "", SOUND, NULL},
    {sentinel, "a,b,y", "", DATA_SENTINEL, "Column 'a' is -9999 in 2% of rows"},
    {far_origin, "a,b,y", "", DATA_SENTINEL, "is -999.9 in"},
    {in_target, "a,b,y", "", DATA_SENTINEL, "The target is 999 in"},
    {often_zero, "a,b,y", "", SOUND, NULL},
    {heavy_input, "a,b,y", "", DATA_HEAVY_TAILS, "Column 'b' has"},
    {heavy_target, "a,b,y", "", DATA_HEAVY_TAILS, "The target has"},
    {rare, "a,b,y", "", DATA_RARE_CLASS, "Class 'ill' has only"},
    {random_labels, "a,b,y", "", DATA_UNPREDICTABLE, "In 1,000 rows"},
    {random_numbers, "a,b,y", "", DATA_UNPREDICTABLE, "chance"},
    {product, "a,b,c,y", "", SOUND, NULL},
};

static void assert_only(const char *settings, int fault, const char *says) {
    DataFaults faults = data_faults_of(start_run(settings)->run->dataset);
    for (int kind = 0; kind < DATA_FAULT_KINDS; kind++)
        ck_assert_msg(faults.found[kind] == (kind == fault), "%s, kind %d: '%s'", settings, kind,
                      faults.text[kind]);
    if (fault != SOUND)
        assert_has(faults.text[fault], says);
}

TEST_EACH(a_tables_fault_is_named_and_no_other, COUNT(tables)) {
    FILE *file = fopen("t.csv", "w");
    ck_assert_ptr_nonnull(file);
    fprintf(file, "%s\n", tables[i].header);
    Random random = random_start(1, STREAM_DATA, 0);
    for (int row = 0; row < ROWS; row++) {
        Draw draw = {.row = row};
        draw.a = random_normal(&random);
        draw.b = random_normal(&random);
        draw.c = random_normal(&random);
        draw.class = (draw.a > -0.4) + (draw.a > 0.4);
        fprintf(file, "%s\n", tables[i].row(draw).text);
    }
    fclose(file);
    assert_only(label("data=t.csv depth=1 %s", tables[i].settings).text, tables[i].fault,
                tables[i].says);
}

TEST_EACH(the_built_in_sets_are_sound_until_noise_drowns_them, 5) {
    static const char *const sets[] = {"spiral", "circles",        "xor",
                                       "moons",  "blobs",          "wave",
                                       "plane",  "text model=rnn", "recall model=rnn"};
    for (int set = 0; set < COUNT(sets); set++)
        assert_only(label("seed=%d data=%s", i + 1, sets[set]).text, SOUND, NULL);
    assert_only(label("data=moons noise=30 seed=%d", i + 1).text, DATA_UNPREDICTABLE, "--noise");
}
