#include "gradfall/data/idx.h"

#include "gradfall/base/file.h"
#include "gradfall/base/memory.h"
#include "gradfall/data/input.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { UNSIGNED_BYTES = 0x08, MOST_PIXELS = 65536 };

const char fashion_folder[] = "/usr/share/datasets/fashion-mnist";
static const char *const fashion_classes[] = {"T-shirt", "trouser", "pullover", "dress", "coat",
                                              "sandal",  "shirt",   "sneaker",  "bag",   "boot"};

typedef struct {
    uint32_t count; // items in the file
    int item_bytes;
    int rows; // items read
    uint8_t *bytes;
} IdxFile;

// The files go about both as train-images-idx3-ubyte and as train-images.idx3-ubyte.
static bool find_file(char *path, size_t size, const char *folder, const char *part,
                      int dimensions) {
    for (int form = 0; form < 4; form++) {
        snprintf(path, size, "%s/%s-%s%cidx%d-ubyte%s", folder, part,
                 dimensions == 1 ? "labels" : "images", form & 2 ? '.' : '-', dimensions,
                 form & 1 ? ".gz" : "");
        struct stat status;
        if (stat(path, &status) == 0 && !S_ISDIR(status.st_mode))
            return true;
    }
    return false;
}

static bool read_all(Input *input, void *buffer, size_t size, Error *error) {
    size_t count = 0;
    return input_read(input, buffer, size, &count, error) &&
           (count == size ||
            FAIL_FILE(error, "it is cut short: it holds less than its header says"));
}

static bool read_items(Input *input, int dimensions, int most, IdxFile *file, Error *error) {
    uint32_t header[4] = {0};
    if (!read_all(input, header, sizeof header[0] * (size_t)(1 + dimensions), error))
        return false;
    if (ntohl(header[0]) != (uint32_t)(UNSIGNED_BYTES << 8 | dimensions))
        return FAIL_FILE(error, "it is not an IDX file of bytes in %d dimension(s)", dimensions);
    double item_bytes = dimensions == 1 ? 1 : (double)ntohl(header[2]) * ntohl(header[3]);
    file->count = ntohl(header[1]);
    if (item_bytes < 1 || item_bytes > MOST_PIXELS)
        return FAIL_FILE(error, "its images must have from 1 to 65,536 pixels");
    file->item_bytes = (int)item_bytes;
    file->rows = (int)MIN(file->count, (uint32_t)most);
    double bytes = item_bytes * file->rows;
    if (file->count > MAX_ROWS || bytes > MAX_INPUT_BYTES || bytes > memory_available() / 2)
        return FAIL_FILE(error,
                         "its header promises %s items, which is past the limit or the memory",
                         format_count(file->count).text);
    file->bytes = NEW(uint8_t, bytes);
    return read_all(input, file->bytes, (size_t)bytes, error);
}

static bool read_file(const char *folder, const char *part, int dimensions, int most, IdxFile *file,
                      Error *error) {
    char path[PATH_LENGTH + 40];
    if (!find_file(path, sizeof path, folder, part, dimensions))
        return FAIL_FILE(error, "the folder has no %s-%s-ubyte, gzipped or not", part,
                         dimensions == 1 ? "labels-idx1" : "images-idx3");
    Input *input = input_open(path, error);
    bool read = input && read_items(input, dimensions, most, file, error);
    input_close(input);
    if (!read)
        error_prefix(error, "%s", file_name(path));
    return read;
}

static bool add_rows(Table *table, IdxFile *images, const IdxFile *labels, Error *error) {
    if (images->count != labels->count)
        return FAIL_FILE(error, "it has %u images but %u labels", images->count, labels->count);
    if (table->rows > 0 && images->item_bytes != table->features)
        return FAIL_FILE(error, "its training and test images differ in size");
    table->features = images->item_bytes;
    size_t old_bytes = (size_t)table->rows * (size_t)table->features;
    size_t new_bytes = (size_t)images->rows * (size_t)table->features;
    if (table->pixels) {
        RESIZE(table->pixels, uint8_t, old_bytes + new_bytes);
        memcpy(table->pixels + old_bytes, images->bytes, new_bytes);
    } else {
        table->pixels = images->bytes;
        images->bytes = NULL;
    }
    RESIZE(table->targets, float, table->rows + labels->rows);
    for (int i = 0; i < labels->rows; i++)
        table->targets[table->rows++] = labels->bytes[i];
    return true;
}

static bool read_part(Table *table, const char *folder, const char *part, int most, Error *error) {
    IdxFile images = {0};
    IdxFile labels = {0};
    bool read = read_file(folder, part, 3, most, &images, error) &&
                read_file(folder, part, 1, most, &labels, error) &&
                add_rows(table, &images, &labels, error);
    free(images.bytes);
    free(labels.bytes);
    return read;
}

Table *idx_read(const char *folder, int samples, Error *error) {
    Table *table = table_new();
    int most = samples ? samples : MAX_ROWS;
    char path[PATH_LENGTH + 40];
    bool read = read_part(table, folder, "train", most, error);
    if (read && table->rows < most && find_file(path, sizeof path, folder, "t10k", 3))
        read = read_part(table, folder, "t10k", most - table->rows, error);
    if (read && (table->rows > 0 || FAIL_FILE(error, "it holds no images")) &&
        table_number_classes(table, error))
        return table;
    table_release(table);
    return NULL;
}

Table *idx_read_fashion_mnist(int samples, Error *error) {
    if (access(fashion_folder, R_OK) != 0) {
        error_set(error, STATUS_BAD_FILE,
                  "it is not installed. On Debian or Ubuntu: sudo apt install "
                  "dataset-fashion-mnist. Elsewhere, put the four files from "
                  "github.com/zalandoresearch/fashion-mnist in a folder, and use --data FOLDER");
        return NULL;
    }
    Table *table = idx_read(fashion_folder, samples, error);
    for (int i = 0; table && table->classes == COUNT(fashion_classes) && i < table->classes; i++) {
        free(table->class_names[i]);
        table->class_names[i] = copy_string(fashion_classes[i]);
    }
    return table;
}
