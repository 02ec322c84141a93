#include "gradfall/data/shelf.h"

#include "gradfall/base/memory.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct Entry {
    DataSpec spec;
    struct stat about;
    Table *table;
    int outdated; // by that many readings; -1 if its own was taken back
    struct Entry *next;
} Entry;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Entry *entries;

static bool is_held(const Entry *entry) {
    return atomic_load(&entry->table->references) > 1;
}

// A table of values is read whole, and sampled afterwards.
static bool reads_alike(const Entry *entry, const DataSpec *spec, int length) {
    const DataSpec *own = &entry->spec;
    return length == entry->table->length && strcmp(spec->source, own->source) == 0 &&
           strcmp(spec->target, own->target) == 0 && strcmp(spec->drop, own->drop) == 0 &&
           strcmp(spec->keep, own->keep) == 0 && spec->task == own->task &&
           (entry->table->values || spec->samples == own->samples);
}

static bool is_unchanged(const Entry *entry) {
    struct stat now = {0};
    stat(entry->spec.source, &now);
    return S_ISFIFO(now.st_mode) ||
           (now.st_size == entry->about.st_size && now.st_mtime == entry->about.st_mtime);
}

Table *shelf_find(const DataSpec *spec, int length) {
    Table *table = NULL;
    pthread_mutex_lock(&lock);
    for (const Entry *entry = entries; entry && !table; entry = entry->next)
        if (!entry->outdated && reads_alike(entry, spec, length) &&
            (is_held(entry) || is_unchanged(entry)))
            table = table_keep(entry->table);
    pthread_mutex_unlock(&lock);
    return table;
}

static void unlink_entry(Entry **link) {
    Entry *entry = *link;
    *link = entry->next;
    table_release(entry->table);
    free(entry);
}

void shelf_add(const DataSpec *spec, const struct stat *about, Table *table) {
    pthread_mutex_lock(&lock);
    for (Entry **link = &entries; *link;) {
        if (is_held(*link))
            link = &(*link)->next;
        else
            unlink_entry(link);
    }
    Entry *entry = NEW(Entry, 1);
    *entry = (Entry){*spec, *about, table_keep(table), 0, entries};
    entries = entry;
    pthread_mutex_unlock(&lock);
}

void shelf_outdate(const char *path, int readings) {
    pthread_mutex_lock(&lock);
    for (Entry *entry = entries; entry; entry = entry->next)
        if (entry->outdated >= 0 && strcmp(entry->spec.source, path) == 0)
            entry->outdated += readings;
    pthread_mutex_unlock(&lock);
}
