#include "gradfall/weights/weights_file.h"

#include "gradfall/base/memory.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static WeightsFile *files; // the newest first

static bool is_unchanged(const WeightsFile *file, const struct stat *about) {
    return about->st_ino == file->about.st_ino && about->st_size == file->about.st_size &&
           about->st_mtime == file->about.st_mtime;
}

// One that nobody holds stays until the next is read: a run asks for it several times as it starts.
static void drop_unheld(void) {
    for (WeightsFile **link = &files; *link;) {
        WeightsFile *file = *link;
        if (file->holders > 0) {
            link = &file->next;
            continue;
        }
        *link = file->next;
        tensor_list_free(&file->tensors);
        free(file->path);
        free(file);
    }
}

static WeightsFile *find(const char *path, const struct stat *about) {
    pthread_mutex_lock(&lock);
    WeightsFile *file = files;
    while (file && (file->outdated || strcmp(file->path, path) != 0 ||
                    (file->holders == 0 && !is_unchanged(file, about))))
        file = file->next;
    if (file)
        file->holders++;
    pthread_mutex_unlock(&lock);
    return file;
}

WeightsFile *weights_file_open(const char *path, Error *error) {
    struct stat about = {0};
    stat(path, &about);
    WeightsFile *file = find(path, &about);
    TensorList tensors;
    if (file)
        return file;
    if (!safetensors_read(path, &tensors, error)) {
        error_prefix(error, "%s", path);
        return NULL;
    }
    file = NEW(WeightsFile, 1);
    pthread_mutex_lock(&lock);
    drop_unheld();
    *file = (WeightsFile){copy_string(path), tensors, about, 1, 0, files};
    files = file;
    pthread_mutex_unlock(&lock);
    return file;
}

static void count_holder(WeightsFile *file, int change) {
    pthread_mutex_lock(&lock);
    file->holders += change;
    pthread_mutex_unlock(&lock);
}

WeightsFile *weights_file_keep(WeightsFile *file) {
    count_holder(file, 1);
    return file;
}

void weights_file_release(WeightsFile *file) {
    if (file)
        count_holder(file, -1);
}

static void outdate(const char *path, int readings) {
    pthread_mutex_lock(&lock);
    for (WeightsFile *file = files; file; file = file->next)
        if (file->outdated >= 0 && strcmp(file->path, path) == 0)
            file->outdated += readings;
    pthread_mutex_unlock(&lock);
}

void weights_file_forget(const char *path) {
    outdate(path, 1);
}

void weights_file_recall(const char *path) {
    outdate(path, -1);
}
