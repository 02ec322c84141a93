#include "gradfall/data/idx.h"

#include "gradfall/base/file.h"
#include "gradfall/base/memory.h"
#include "gradfall/data/idx_names.h"
#include "gradfall/data/input.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum { UNSIGNED_BYTES = 0x08, MOST_PIXELS = 65536 };

const char fashion_folder[] = "/usr/share/datasets/fashion-mnist";
static const char *const fashion_classes[] = {"T-shirt", "trouser", "pullover", "dress", "coat",
                                              "sandal",  "shirt",   "sneaker",  "bag",   "boot"};

typedef struct {
    uint32_t count; // items in the file
    int item_bytes;
    int rows; // items read
    uint8_t *bytes;
    uint32_t *digest; // or NULL
} IdxFile;

static bool read_all(Input *input, void *buffer, size_t size, uint32_t *digest, Error *error) {
    size_t count = 0;
    if (!input_read(input, buffer, size, &count, error))
        return false;
    if (digest)
        *digest = (uint32_t)crc32_z(*digest, buffer, count);
    return count == size || FAIL_FILE(error, "it is cut short: it holds less than its header says");
}

static bool read_items(Input *input, int dimensions, int most, IdxFile *file, Error *error) {
    uint32_t header[4] = {0};
    if (!read_all(input, header, sizeof header[0] * (size_t)(1 + dimensions), file->digest, error))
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
    return read_all(input, file->bytes, (size_t)bytes, file->digest, error);
}

static bool read_file(const char *path, int dimensions, int most, IdxFile *file, Error *error) {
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

static bool read_part(Table *table, const IdxNames *names, IdxPart part, int most, uint32_t *digest,
                      Error *error) {
    IdxFile images = {.digest = digest};
    IdxFile labels = {.digest = digest};
    bool read = read_file(names->paths[part][IDX_IMAGES], 3, most, &images, error) &&
                read_file(names->paths[part][IDX_LABELS], 1, most, &labels, error) &&
                add_rows(table, &images, &labels, error);
    free(images.bytes);
    free(labels.bytes);
    return read;
}

static Table *read_folder(const char *folder, int samples, bool built_in, Error *error) {
    Table *table = table_new();
    uint32_t *digest = built_in ? NULL : &table->digest;
    int most = samples ? samples : MAX_ROWS;
    IdxNames names;
    bool read = idx_names_find(&names, folder, error) &&
                read_part(table, &names, IDX_TRAIN, most, digest, error);
    if (read && table->rows < most && *names.paths[IDX_TEST][IDX_IMAGES])
        read = read_part(table, &names, IDX_TEST, most - table->rows, digest, error);
    if (read && (table->rows > 0 || FAIL_FILE(error, "it holds no images")) &&
        table_number_classes(table, error))
        return table;
    table_release(table);
    return NULL;
}

Table *idx_read(const char *folder, int samples, Error *error) {
    return read_folder(folder, samples, false, error);
}

Table *idx_read_fashion_mnist(int samples, Error *error) {
    if (access(fashion_folder, R_OK) != 0) {
        error_set(error, STATUS_BAD_FILE,
                  "it is not installed. On Debian or Ubuntu: sudo apt install "
                  "dataset-fashion-mnist. Elsewhere, put the four files from "
                  "github.com/zalandoresearch/fashion-mnist in a folder, and use --data FOLDER");
        return NULL;
    }
    Table *table = read_folder(fashion_folder, samples, true, error);
    for (int i = 0; table && table->classes == COUNT(fashion_classes) && i < table->classes; i++) {
        free(table->class_names[i]);
        table->class_names[i] = copy_string(fashion_classes[i]);
    }
    return table;
}
