#include "gradfall/data/input.h"

#include "gradfall/base/job.h"
#include "gradfall/base/memory.h"
#include "gradfall/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { CHUNK_BYTES = 1 << 20, WORTH_SHOWING_BYTES = 8 << 20 };

// Real data shrinks by far less than this. A file that unpacks by more is refused early.
enum { MOST_EXPANSION = 200, ALWAYS_ALLOWED_BYTES = 32 << 20 };

struct Input {
    gzFile file;
    double stored_bytes;
};

void (*input_progress)(double share);
_Thread_local const atomic_bool *input_cancel;

static bool too_large(Error *error) {
    return FAIL_FILE(error, "it is larger than 1 GB, which is the limit");
}

// It waits in poll and never in read, where nothing could stop it.
static ssize_t read_unless_cancelled(int from, void *buffer, size_t size) {
    enum { MILLISECONDS_BETWEEN_LOOKS = 50 };
    bool blocks = !(fcntl(from, F_GETFL) & O_NONBLOCK);
    while (!is_cancelled(input_cancel)) {
        if (poll(&(struct pollfd){from, POLLIN, 0}, 1, MILLISECONDS_BETWEEN_LOOKS) <= 0 && blocks)
            continue;
        ssize_t count = read(from, buffer, size);
        if (count >= 0 || (errno != EAGAIN && errno != EINTR))
            return count;
    }
    errno = ECANCELED;
    return -1;
}

// A pipe can be read only once, and a run may need its data again, so a copy is kept.
static FILE *copy_stream(int from) {
    FILE *copy = tmpfile();
    char buffer[1 << 16];
    ssize_t count = 0;
    while (copy && (double)ftell(copy) <= MAX_INPUT_BYTES &&
           (count = read_unless_cancelled(from, buffer, sizeof buffer)) > 0)
        fwrite(buffer, 1, (size_t)count, copy);
    if (copy && (count < 0 || fflush(copy) != 0 || ferror(copy))) {
        fclose(copy);
        return NULL;
    }
    return copy;
}

static int open_pipe_copy(const char *path) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static char *copied_path;
    static FILE *copy;
    pthread_mutex_lock(&lock);
    if (!copy || strcmp(path, copied_path) != 0) {
        // Without waiting for a writer, which may never come.
        int from = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_NONBLOCK);
        if (copy)
            fclose(copy);
        copy = from >= 0 ? copy_stream(from) : NULL;
        if (from >= 0)
            close(from);
        free(copied_path);
        copied_path = copy_string(path);
    }
    int descriptor = copy && lseek(fileno(copy), 0, SEEK_SET) == 0 ? dup(fileno(copy)) : -1;
    pthread_mutex_unlock(&lock);
    return descriptor;
}

static bool open_descriptor(const char *path, int *descriptor, Error *error) {
    struct stat about;
    bool standard = strcmp(path, "-") == 0;
    if (standard && isatty(STDIN_FILENO))
        return FAIL_FILE(error, "nothing is piped into standard input");
    if (!standard && stat(path, &about) != 0)
        return FAIL_FILE(error, "%s", strerror(errno));
    bool piped = standard || S_ISFIFO(about.st_mode);
    if (!piped && !S_ISREG(about.st_mode))
        return FAIL_FILE(error,
                         S_ISDIR(about.st_mode) ? "it is a folder" : "it is not an ordinary file");
    *descriptor = piped ? open_pipe_copy(path) : open(path, O_RDONLY);
    return *descriptor >= 0 || FAIL_FILE(error, "%s", strerror(errno));
}

Input *input_open(const char *path, Error *error) {
    int descriptor = -1;
    if (!open_descriptor(path, &descriptor, error))
        return NULL;
    struct stat about = {0};
    fstat(descriptor, &about);
    Input *input = NEW(Input, 1);
    *input = (Input){gzdopen(descriptor, "rb"), (double)about.st_size};
    gzbuffer(input->file, 1 << 17);
    if (input->stored_bytes <= MAX_INPUT_BYTES)
        return input;
    too_large(error);
    input_close(input);
    return NULL;
}

void input_close(Input *input) {
    if (!input)
        return;
    if (input_progress && input->stored_bytes > WORTH_SHOWING_BYTES)
        input_progress(1);
    gzclose(input->file);
    free(input);
}

static bool check_chunk(const Input *input, Error *error) {
    if (is_cancelled(input_cancel))
        return FAIL_FILE(error, "%s", strerror(ECANCELED));
    int fault = Z_OK;
    gzerror(input->file, &fault);
    if (fault != Z_OK)
        return FAIL_FILE(error, "%s",
                         fault == Z_ERRNO ? strerror(errno)
                                          : "its gzip data is damaged or cut short");
    double unpacked = (double)gztell(input->file);
    double stored = (double)gzoffset(input->file);
    if (unpacked > ALWAYS_ALLOWED_BYTES && unpacked > MOST_EXPANSION * stored)
        return FAIL_FILE(error,
                         "it unpacks to over %d times its size; if that is meant, gunzip it first",
                         MOST_EXPANSION);
    if (input_progress && input->stored_bytes > WORTH_SHOWING_BYTES)
        input_progress(stored / input->stored_bytes);
    return unpacked <= MAX_INPUT_BYTES || too_large(error);
}

bool input_read(Input *input, void *buffer, size_t size, size_t *count, Error *error) {
    for (*count = 0; *count < size;) {
        int got =
            gzread(input->file, (char *)buffer + *count, (unsigned)MIN(size - *count, CHUNK_BYTES));
        if (!check_chunk(input, error))
            return false;
        if (got <= 0)
            break;
        *count += (size_t)got;
    }
    return true;
}

char *input_read_text(const char *path, size_t most, Error *error) {
    Input *input = input_open(path, error);
    char *text = NEW(char, most + 1);
    size_t count = 0;
    bool read =
        input && input_read(input, text, most + 1, &count, error) &&
        (count <= most || FAIL_FILE(error, "it is larger than %s, which is the limit",
                                    format_bytes((double)most).text)) &&
        (strlen(text) == count ||
         FAIL_FILE(error, "it is UTF-16 or not text at all (it has zero bytes); save it as UTF-8"));
    input_close(input);
    if (read)
        return text;
    free(text);
    return NULL;
}
