#include "gradfall/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A new file beside the one that it will replace, since a rename is atomic only within a folder.
typedef struct {
    char target[PATH_MAX];
    char path[PATH_MAX + 32];
    FILE *stream;
} Draft;

static bool cannot_write(const char *path, Error *error) {
    return FAIL_FILE(error, "cannot write %s: %s", path, strerror(errno));
}

// Through a link, the file is replaced and the link kept, also where the file is yet to be made.
static bool follow_links(char target[PATH_MAX], const char *path) {
    enum { MOST_LINKS = 40 };
    char next[PATH_MAX];
    size_t kept = 0;
    for (int links = 0; links < MOST_LINKS; links++, path = next) {
        errno = ENAMETOOLONG;
        if (kept + strlen(path) >= PATH_MAX)
            return false;
        memcpy(target + kept, path, strlen(path) + 1);
        ssize_t length = readlink(target, next, sizeof next - 1);
        if (length < 0)
            return true;
        next[length] = '\0';
        kept = *next == '/' ? 0 : (size_t)(file_name(target) - target);
    }
    errno = ELOOP;
    return false;
}

static bool open_draft(Draft *draft, const char *path, Error *error) {
    if (!follow_links(draft->target, path))
        return cannot_write(path, error);
    struct stat old;
    bool exists = stat(draft->target, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return FAIL_FILE(error, "cannot write %s: it is not an ordinary file", path);
    if (exists && access(draft->target, W_OK) != 0)
        return cannot_write(path, error);
    snprintf(draft->path, sizeof draft->path, "%s.%ld.tmp", draft->target, (long)getpid());
    draft->stream = fopen(draft->path, "wbx");
    if (!draft->stream)
        return cannot_write(path, error);
    if (exists)
        fchmod(fileno(draft->stream), old.st_mode & 0777);
    return true;
}

bool file_save(const char *path, Writer *write, const void *context, Error *error) {
    Draft draft;
    if (!open_draft(&draft, path, error))
        return false;
    write(draft.stream, context);
    bool written =
        fflush(draft.stream) == 0 && !ferror(draft.stream) && fsync(fileno(draft.stream)) == 0;
    if (fclose(draft.stream) == 0 && written && rename(draft.path, draft.target) == 0)
        return true;
    cannot_write(path, error);
    unlink(draft.path);
    return false;
}

bool file_check_writable(const char *path, Error *error) {
    Draft draft;
    if (!open_draft(&draft, path, error))
        return false;
    fclose(draft.stream);
    unlink(draft.path);
    return true;
}

const char *file_name(const char *path) {
    const char *name = path;
    for (const char *at = path; *at; at++)
        if (at[0] == '/' && at[1] != '/' && at[1] != '\0')
            name = at + 1;
    return name;
}

void file_expand_home(char *buffer, size_t size, const char *path) {
    const char *home = strncmp(path, "~/", 2) == 0 ? getenv("HOME") : NULL;
    snprintf(buffer, size, "%s%s", home ? home : "", path + (home != NULL));
}

bool file_is_same(const char *path, const char *other) {
    struct stat a;
    struct stat b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}
