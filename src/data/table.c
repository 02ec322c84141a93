#include "gradfall/data/table.h"

#include "gradfall/base/memory.h"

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

void table_release(Table *table) {
    if (!table || atomic_fetch_sub(&table->references, 1) > 1)
        return;
    for (int i = 0; i < table->classes; i++)
        free(table->class_names[i]);
    free(table->class_names);
    free(table->values);
    free(table->origins);
    free(table->pixels);
    free(table->symbols);
    free(table->targets);
    free(table);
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
