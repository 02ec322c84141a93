#include "gradfall/train/inputs.h"

#include "gradfall/base/file.h"
#include "gradfall/base/memory.h"
#include "gradfall/data/generate.h"
#include "gradfall/data/source.h"

#include <stdlib.h>
#include <string.h>

// A sample holds the rows that it was drawn from.
static const Table *as_read(const Table *table) {
    return table && table->whole ? table->whole : table;
}

static bool is_same(const HeldFile *a, const HeldFile *b) {
    return as_read(a->table) == as_read(b->table) && a->weights == b->weights;
}

static void hold(Inputs *inputs, const char *path, HeldFile file, uint32_t crc, Digests *digests) {
    bool read_before = false;
    FOR_EACH (const HeldFile, held, inputs->held, inputs->count) {
        bool same_path = strcmp(held->path, path) == 0;
        if (same_path && is_same(held, &file))
            return;
        read_before |= same_path;
    }
    RESIZE(inputs->held, HeldFile, inputs->count + 1);
    inputs->held[inputs->count++] =
        (HeldFile){copy_string(path), file.table ? table_keep(file.table) : NULL,
                   file.weights ? weights_file_keep(file.weights) : NULL};
    if (read_before)
        return;

    const Digest *saved = digests_find(digests, path);
    if (saved && saved->crc != crc)
        error_set(&inputs->warning, STATUS_OK,
                  "%s has changed since this run was saved, so the numbers will differ", path);
    digests_set(digests, path, crc);
}

void inputs_hold(Inputs *inputs, const Run *run, Digests *digests) {
    const char *data = run->settings.data.source;
    if (choice_find(data_choice, data) < 0)
        hold(inputs, data, (HeldFile){.table = run->dataset->table}, run->dataset->table->digest,
             digests);
    if (run->weights_file)
        hold(inputs, run->settings.weights, (HeldFile){.weights = run->weights_file},
             run->weights_file->tensors.digest, digests);
}

void inputs_release(Inputs *inputs) {
    FOR_EACH (HeldFile, held, inputs->held, inputs->count) {
        free(held->path);
        table_release(held->table);
        weights_file_release(held->weights);
    }
    free(inputs->held);
    FOR_EACH (Rereading, rereading, inputs->rereadings, inputs->rereading_count)
        free(rereading->path);
    free(inputs->rereadings);
}

void inputs_forget(Inputs *inputs, const Changes *changes, int first) {
    FOR_EACH (const Change, change, changes->items, changes->count) {
        char path[PATH_LENGTH];
        file_expand_home(path, sizeof path, change->value);
        // What is gone can still be had from memory.
        if (!setting_names_file(change->setting, path) || !file_is_same(path, path))
            continue;
        source_forget(path);
        weights_file_forget(path);
        RESIZE(inputs->rereadings, Rereading, inputs->rereading_count + 1);
        inputs->rereadings[inputs->rereading_count++] = (Rereading){copy_string(path), first};
    }
}

void inputs_recall(Inputs *inputs, int first) {
    while (inputs->rereading_count > 0 &&
           inputs->rereadings[inputs->rereading_count - 1].change >= first) {
        char *path = inputs->rereadings[--inputs->rereading_count].path;
        source_recall(path);
        weights_file_recall(path);
        free(path);
    }
}
