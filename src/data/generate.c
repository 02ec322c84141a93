#include "gradfall/data/generate.h"

#include "gradfall/base/memory.h"
#include "gradfall/base/random.h"

#include <math.h>

typedef struct {
    double x, y, target;
} Point;

typedef struct {
    Choice choice;
    Point (*draw)(int class, Random *random); // without noise
    int features, classes;
} Generator;

static double between(Random *random, double low, double high) {
    return low + (high - low) * random_uniform(random);
}

static Point polar(double radius, double turns) {
    return (Point){radius * cos(2 * M_PI * turns), radius * sin(2 * M_PI * turns), 0};
}

// The root spreads the points evenly along an arm, whose length grows as the square of its reach.
static Point spiral(int class, Random *random) {
    double along = sqrt(random_uniform(random));
    return polar(along, 1.25 * along + class / 2.0);
}

static Point circles(int class, Random *random) {
    double radius = class ? between(random, 0.7, 1) : 0.45 * sqrt(random_uniform(random));
    return polar(radius, random_uniform(random));
}

static Point exclusive_or(int class, Random *random) {
    double side = random_below(random, 2) ? 1 : -1;
    double x = side * between(random, 0.08, 1);
    return (Point){x, (class ? -side : side) * between(random, 0.08, 1), 0};
}

static Point moons(int class, Random *random) {
    Point arc = polar(0.65, random_uniform(random) / 2);
    double side = class ? -1 : 1;
    return (Point){side * (arc.x - 0.33), side * (arc.y - 0.16), 0};
}

static Point blobs(int class, Random *random) {
    Point point = polar(0.6, 0.25 + class / 3.0);
    point.x += 0.15 * random_normal(random);
    point.y += 0.15 * random_normal(random);
    return point;
}

static Point wave(int class, Random *random) {
    double x = between(random, -1, 1);
    return (Point){x, 0, sin(2 * M_PI * x)};
}

static Point plane(int class, Random *random) {
    double x = between(random, -1, 1);
    double y = between(random, -1, 1);
    return (Point){x, y, (x + y) / 2};
}

static const Generator generators[] = {
    {{"spiral", "spiral", "two arms of 1.25 turns"}, spiral, 2, 2},
    {{"circles", "circles", "a disc inside a ring"}, circles, 2, 2},
    {{"xor", "xor", "opposite quarters belong together"}, exclusive_or, 2, 2},
    {{"moons", "moons", "two interlocking arcs"}, moons, 2, 2},
    {{"blobs", "blobs", "three clusters"}, blobs, 2, 3},
    {{"wave", "wave", "regression: a sine of one input"}, wave, 1, 0},
    {{"plane", "plane", "regression: the mean of two inputs"}, plane, 2, 0},
    {{"fashion-mnist", "Fashion-MNIST", "70,000 pictures of clothes, in 10 classes"}, .draw = NULL},
    {{"recall", "recall", "for rnn and lstm: name the first symbol at the end"}, .draw = NULL},
    {{"text", "text", "for rnn and lstm: the next character of a short story"}, .draw = NULL},
};

const Choice *data_choice(int index) {
    return index < COUNT(generators) ? &generators[index].choice : NULL;
}

bool generates_plane(const char *name) {
    int index = choice_find(data_choice, name);
    return index >= 0 && generators[index].features == 2;
}

// Noise moves a class's point, and a regression's target.
static void draw_row(Table *table, int row, const Generator *generator, double noise,
                     Random *random) {
    int class = table->classes ? row % table->classes : 0;
    Point point = generator->draw(class, random);
    if (table->classes) {
        point.x += noise * random_normal(random);
        point.y += noise * random_normal(random);
    }
    float *values = table->values + (size_t)row * (size_t)table->features;
    values[0] = (float)point.x;
    if (table->features > 1)
        values[1] = (float)point.y;
    table->targets[row] =
        (float)(table->classes ? class : point.target + noise * random_normal(random));
}

Table *generate_table(int index, const DataSpec *spec, int64_t seed) {
    const Generator *generator = &generators[index];
    if (!generator->draw)
        return NULL;
    Table *table = table_new();
    table->rows = spec->samples ? spec->samples : DEFAULT_SAMPLES;
    table->features = generator->features;
    table->classes = generator->classes;
    table->values = NEW(float, table->rows * table->features);
    table->targets = NEW(float, table->rows);
    table->class_names = NEW(char *, table->classes);
    for (int i = 0; i < table->classes; i++)
        table->class_names[i] = copy_string(label("%c", 'A' + i).text);
    Random random = random_start(seed, STREAM_DATA, 0);
    for (int row = 0; row < table->rows; row++)
        draw_row(table, row, generator, spec->noise, &random);
    return table;
}
