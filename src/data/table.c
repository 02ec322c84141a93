#include "gradfall/data/table.h"

#include "gradfall/base/memory.h"
#include "gradfall/base/random.h"

#include <stdlib.h>
#include <string.h>

static const Choice tasks[] = {
    [TASK_AUTO] = {"auto", "auto", "classes for text, or for up to 20 whole numbers"},
    [TASK_CLASSIFY] = {"classify", "classes", "each value of the target is a class"},
    [TASK_REGRESS] = {"regress", "regression", "the target is a number to predict"},
};

const Choice *task_choice(int index) {
    return index < COUNT(tasks) ? &tasks[index] : NULL;
}

Table *table_new(void) {
    return table_keep(NEW(Table, 1));
}

Table *table_keep(Table *table) {
    atomic_fetch_add(&table->references, 1);
    return table;
}

static void free_descriptions(Table *table) {
    for (int i = 0; i < table->classes; i++)
        free(table->class_names[i]);
    for (int i = 0; table->feature_names && i < table->features; i++)
        free(table->feature_names[i]);
    free(table->class_names);
    free(table->feature_names);
    free(table->target_name);
    free(table->origins);
    free(table->columns);
}

void table_release(Table *table) {
    while (table && atomic_fetch_sub(&table->references, 1) == 1) {
        Table *whole = table->whole;
        if (!whole)
            free_descriptions(table);
        free(table->values);
        free(table->pixels);
        free(table->symbols);
        free(table->targets);
        free(table);
        table = whole;
    }
}

// With room for `rows`, and the descriptions of `whole`.
static Table *table_like(Table *whole, int rows) {
    size_t features = (size_t)whole->features;
    Table *table = NEW(Table, 1);
    *table = (Table){.rows = rows,
                     .features = whole->features,
                     .classes = whole->classes,
                     .values = NEW(float, (size_t)rows *features),
                     .targets = NEW(float, rows),
                     .origins = whole->origins,
                     .target_origin = whole->target_origin,
                     .columns = whole->columns,
                     .class_names = whole->class_names,
                     .feature_names = whole->feature_names,
                     .target_name = whole->target_name,
                     .digest = whole->digest,
                     .whole = table_keep(whole)};
    return table_keep(table);
}

Table *table_extend(Table *table, int more) {
    Table *longer = table_like(table->whole ? table->whole : table, table->rows + more);
    memcpy(longer->values, table->values,
           (size_t)table->rows * (size_t)table->features * sizeof(float));
    memcpy(longer->targets, table->targets, (size_t)table->rows * sizeof(float));
    memcpy(longer->summary, table->summary, sizeof longer->summary);
    return longer;
}

Table *table_sample(Table *whole, int rows) {
    size_t features = (size_t)whole->features;
    Table *table = table_like(whole, rows);
    // Each row's chance is the rows still wanted over the rows still to come.
    Random random = random_start(0, STREAM_DATA, 0);
    for (int row = 0, taken = 0; taken < rows; row++) {
        if (random_below(&random, whole->rows - row) >= rows - taken)
            continue;
        memcpy(table->values + (size_t)taken * features, whole->values + (size_t)row * features,
               features * sizeof(float));
        table->targets[taken++] = whole->targets[row];
    }
    append(table->summary, sizeof table->summary, "%s drawn at random from %s",
           format_count(rows).text, whole->summary);
    return table;
}

int compare_floats(const void *a, const void *b) {
    float left = *(const float *)a;
    float right = *(const float *)b;
    return (left > right) - (left < right);
}

static const float *find(const float *sorted, int count, const float *value) {
    return bsearch(value, sorted, (size_t)count, sizeof(float), compare_floats);
}

static int sort_distinct(const Table *table, float distinct[MAX_CLASSES + 1]) {
    int count = 0;
    for (int row = 0; row < table->rows && count <= MAX_CLASSES; row++) {
        if (!find(distinct, count, &table->targets[row])) {
            distinct[count++] = table->targets[row];
            qsort(distinct, (size_t)count, sizeof(float), compare_floats);
        }
    }
    return count;
}

int table_distinct_targets(const Table *table) {
    float distinct[MAX_CLASSES + 1];
    return sort_distinct(table, distinct);
}

bool table_number_classes(Table *table, Error *error) {
    float distinct[MAX_CLASSES + 1];
    int count = sort_distinct(table, distinct);
    if (count > MAX_CLASSES)
        return FAIL_FILE(error, "the target has more than 1,000 classes, which is the limit");
    table->classes = count;
    table->class_names = NEW(char *, count);
    for (int i = 0; i < count; i++)
        table->class_names[i] = copy_string(label("%.*g", table->target_origin != 0 ? 12 : 7,
                                                  table->target_origin + (double)distinct[i])
                                                .text);
    for (int row = 0; row < table->rows; row++)
        table->targets[row] = (float)(find(distinct, count, &table->targets[row]) - distinct);
    return true;
}
