#include "gradfall/data/idx_names.h"

#include "gradfall/base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

// What is left of a name without these words is its set's, as in "emnist-digits".
static const struct {
    const char *word;
    enum { NAMES_PART, NAMES_CONTENT, NAMES_FORMAT } role;
    int value;
} words[] = {
    {"train", NAMES_PART, IDX_TRAIN},
    {"training", NAMES_PART, IDX_TRAIN},
    {"t10k", NAMES_PART, IDX_TEST},
    {"test", NAMES_PART, IDX_TEST},
    {"testing", NAMES_PART, IDX_TEST},
    {"images", NAMES_CONTENT, IDX_IMAGES},
    {"image", NAMES_CONTENT, IDX_IMAGES},
    {"labels", NAMES_CONTENT, IDX_LABELS},
    {"label", NAMES_CONTENT, IDX_LABELS},
    {"idx", NAMES_FORMAT, 0},
    {"idx1", NAMES_FORMAT, 0},
    {"idx3", NAMES_FORMAT, 0},
    {"ubyte", NAMES_FORMAT, 0},
    {"gz", NAMES_FORMAT, 0},
};

typedef struct {
    int part, content; // -1 where the name does not say
    bool ends_well;    // not with ".zip" or ".md5"
    Label set;
} Name;

static Name parse_name(const char *text) {
    Name name = {.part = -1, .content = -1};
    for (const char *marks = "-_. "; *(text += strspn(text, marks)); text += strcspn(text, marks)) {
        Label word = label("%.*s", (int)strcspn(text, marks), text);
        int i = 0;
        while (i < COUNT(words) && strcasecmp(word.text, words[i].word) != 0)
            i++;
        name.ends_well = i < COUNT(words);
        if (i == COUNT(words))
            append(name.set.text, sizeof name.set.text, "%s%s", *name.set.text ? "-" : "",
                   word.text);
        else if (words[i].role == NAMES_PART)
            name.part = words[i].value;
        else if (words[i].role == NAMES_CONTENT)
            name.content = words[i].value;
    }
    return name;
}

// Hidden files include the "._" twins that macOS leaves in archives.
static int is_idx_name(const struct dirent *entry) {
    Name name = parse_name(entry->d_name);
    return entry->d_name[0] != '.' && name.part >= 0 && name.content >= 0 && name.ends_well;
}

// MNIST's own names come before any other set's in the folder. A name sorts before its ".gz".
static bool choose_files(IdxNames *names, const char *folder, struct dirent **entries, int count,
                         Error *error) {
    bool has_plain = false;
    for (int i = 0; i < count; i++)
        has_plain |= !*parse_name(entries[i]->d_name).set.text;
    Label set = {""};
    for (int i = 0; i < count; i++) {
        Name name = parse_name(entries[i]->d_name);
        char *path = names->paths[name.part][name.content];
        if (has_plain && *name.set.text)
            continue;
        if (*set.text && strcasecmp(set.text, name.set.text) != 0)
            return FAIL_FILE(error,
                             "the folder holds more than one set, such as %s and %s; put the "
                             "files of one in a folder of their own",
                             set.text, name.set.text);
        set = name.set;
        if (*path)
            continue;
        struct stat about;
        snprintf(path, sizeof names->paths[0][0], "%s/%s", folder, entries[i]->d_name);
        if (stat(path, &about) != 0 || S_ISDIR(about.st_mode))
            *path = '\0';
    }
    return true;
}

static bool check_pair(const IdxNames *names, IdxPart part, const char *usual, Error *error) {
    bool has_images = *names->paths[part][IDX_IMAGES];
    return (has_images && *names->paths[part][IDX_LABELS]) ||
           FAIL_FILE(error, "the folder has no %s-%s-ubyte, or a name like it, gzipped or not",
                     usual, has_images ? "labels-idx1" : "images-idx3");
}

bool idx_names_find(IdxNames *names, const char *folder, Error *error) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_idx_name, alphasort);
    if (count < 0)
        return FAIL_FILE(error, "%s", strerror(errno));
    memset(names, 0, sizeof *names);
    bool chosen = choose_files(names, folder, entries, count, error);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    return chosen && check_pair(names, IDX_TRAIN, "train", error) &&
           (!*names->paths[IDX_TEST][IDX_IMAGES] || check_pair(names, IDX_TEST, "t10k", error));
}
