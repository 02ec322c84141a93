#include "gradfall/weights/safetensors.h"

#include "gradfall/base/fastmath.h"
#include "gradfall/base/memory.h"
#include "gradfall/data/input.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the format is little-endian");

enum { MOST_HEADER_BYTES = 4 << 20, MOST_SIDE = 1 << 20 };

static float from_f32(const void *bytes) {
    float value = 0;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static float from_f64(const void *bytes) {
    double value = 0;
    memcpy(&value, bytes, sizeof value);
    return (float)value;
}

static uint32_t two_bytes(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

// The top half of a float.
static float from_bf16(const void *bytes) {
    return (FloatBits){.bits = two_bytes(bytes) << 16}.number;
}

// A sign, 5 bits of exponent and 10 of fraction.
static float from_f16(const void *bytes) {
    uint32_t bits = two_bytes(bytes);
    int exponent = (int)(bits >> 10 & 31);
    float size = ldexpf((float)((bits & 1023) + (exponent ? 1024 : 0)), MAX(exponent, 1) - 25);
    return copysignf(exponent == 31 ? INFINITY : size, bits >> 15 ? -1 : 1);
}

typedef struct {
    const char *name;
    size_t bytes;
    float (*read)(const void *bytes);
} NumberType;

static const NumberType number_types[] = {
    {"F32", 4, from_f32}, {"F64", 8, from_f64}, {"F16", 2, from_f16}, {"BF16", 2, from_bf16}};

typedef struct {
    uint8_t *bytes;
    size_t size;
} Bytes;

static bool read_shape(Tensor *tensor, const json_t *shape, Error *error) {
    size_t rank = json_array_size(shape);
    if (!json_is_array(shape) || rank > 2)
        return FAIL_FILE(
            error, "it has %zu dimensions, so it is no part of a stack of Linear layers", rank);
    json_int_t rows = rank == 2 ? json_integer_value(json_array_get(shape, 0)) : 1;
    json_int_t columns = rank > 0 ? json_integer_value(json_array_get(shape, rank - 1)) : 1;
    if (rows < 1 || columns < 1 || rows > MOST_SIDE || columns > MOST_SIDE)
        return FAIL_FILE(error, "its shape is empty or impossible");
    *tensor = (Tensor){tensor->name, (int)rank, (int)rows, (int)columns, (size_t)columns, NULL};
    return true;
}

static bool read_tensor(Tensor *tensor, json_t *entry, Bytes data, Error *error) {
    const char *type_name = NULL;
    json_t *shape = NULL;
    json_int_t begin = 0;
    json_int_t end = 0;
    if (json_unpack(entry, "{s:s, s:o, s:[II]}", "dtype", &type_name, "shape", &shape,
                    "data_offsets", &begin, &end) != 0)
        return FAIL_FILE(error, "it lacks a dtype, shape or data_offsets");
    const NumberType *type = number_types;
    while (strcmp(type->name, type_name) != 0)
        if (++type == number_types + COUNT(number_types))
            return FAIL_FILE(error, "its type is %.12s; F32, F64, F16 and BF16 can be read",
                             type_name);
    if (!read_shape(tensor, shape, error))
        return false;
    size_t count = (size_t)tensor->rows * (size_t)tensor->columns;
    if (begin < 0 || end < begin || (size_t)(end - begin) != count * type->bytes)
        return FAIL_FILE(error, "its data_offsets do not match its shape");
    if ((size_t)end > data.size)
        return FAIL_FILE(error, "the file is cut short before its numbers end");
    tensor->values = NEW(float, count);
    for (size_t i = 0; i < count; i++) {
        tensor->values[i] = type->read(data.bytes + begin + i * type->bytes);
        if (!isfinite(tensor->values[i]))
            return FAIL_FILE(error, "it holds a number that is not finite in float32");
    }
    return true;
}

static bool is_bookkeeping(const char *name) {
    const char *dot = strrchr(name, '.');
    return strcmp(name, "__metadata__") == 0 ||
           strcmp(dot ? dot + 1 : name, "num_batches_tracked") == 0;
}

static bool read_tensors(TensorList *list, json_t *header, Bytes data, Error *error) {
    list->tensors = NEW(Tensor, json_object_size(header));
    size_t numbers = 0;
    for (void *entry = json_object_iter(header); entry;
         entry = json_object_iter_next(header, entry)) {
        const char *name = json_object_iter_key(entry);
        if (is_bookkeeping(name))
            continue;
        Tensor *tensor = &list->tensors[list->count++];
        tensor->name = copy_string(name);
        if (!read_tensor(tensor, json_object_iter_value(entry), data, error)) {
            error_prefix(error, "tensor '%.80s'", name);
            return false;
        }
        numbers += (size_t)tensor->rows * (size_t)tensor->columns;
        if (numbers > data.size / 2)
            return FAIL_FILE(error, "its tensors overlap");
    }
    return true;
}

// The buffer grows with what is really there, whatever the header claims.
static bool read_rest(Input *input, Bytes *data, Error *error) {
    for (size_t capacity = 1 << 16;; capacity *= 2) {
        if ((double)capacity > memory_available() / 3)
            return FAIL_FILE(error, "it does not fit in memory");
        RESIZE(data->bytes, uint8_t, capacity);
        size_t count = 0;
        if (!input_read(input, data->bytes + data->size, capacity - data->size, &count, error))
            return false;
        data->size += count;
        if (data->size < capacity)
            return true;
    }
}

static json_t *read_header(Input *input, Error *error) {
    uint64_t length = 0;
    size_t count = 0;
    if (!input_read(input, &length, sizeof length, &count, error))
        return NULL;
    if (memcmp(&length, "PK\x03\x04", 4) == 0) {
        error_set(
            error, STATUS_BAD_FILE,
            "it is a torch.save archive; save the state dict with safetensors.torch.save_file");
        return NULL;
    }
    char *text = NEW(char, MIN(length, MOST_HEADER_BYTES));
    json_t *header = NULL;
    if (length <= MOST_HEADER_BYTES && input_read(input, text, length, &count, error) &&
        count == length)
        header = json_loadb(text, length, JSON_REJECT_DUPLICATES, NULL);
    free(text);
    if (json_is_object(header))
        return header;
    json_decref(header);
    error_set(error, STATUS_BAD_FILE, "it is not a safetensors file, or its header is cut short");
    return NULL;
}

bool safetensors_read(const char *path, TensorList *list, Error *error) {
    *list = (TensorList){0};
    Input *input = input_open(path, error);
    json_t *header = input ? read_header(input, error) : NULL;
    Bytes data = {0};
    bool read = header && read_rest(input, &data, error) && read_tensors(list, header, data, error);
    if (read) {
        list->metadata = json_incref(json_object_get(header, "__metadata__"));
        list->digest = (uint32_t)crc32_z(0, data.bytes, data.size);
    }
    free(data.bytes);
    json_decref(header);
    input_close(input);
    if (!read)
        tensor_list_free(list);
    return read;
}

void tensor_list_free(TensorList *list) {
    for (int i = 0; i < list->count; i++) {
        free(list->tensors[i].name);
        free(list->tensors[i].values);
    }
    free(list->tensors);
    json_decref(list->metadata);
    *list = (TensorList){0};
}

void safetensors_write(FILE *stream, const void *context) {
    const TensorList *list = context;
    json_t *header = json_pack("{s:{s:s}}", "__metadata__", "format", "pt");
    if (list->metadata)
        json_object_update(json_object_get(header, "__metadata__"), list->metadata);
    json_int_t offset = 0;
    FOR_EACH (const Tensor, t, list->tensors, list->count) {
        json_int_t end = offset + (json_int_t)sizeof(float) * t->rows * t->columns;
        json_t *shape =
            t->rank == 2 ? json_pack("[ii]", t->rows, t->columns) : json_pack("[i]", t->columns);
        json_object_set_new(header, t->name,
                            json_pack("{s:s, s:o, s:[II]}", "dtype", "F32", "shape", shape,
                                      "data_offsets", offset, end));
        offset = end;
    }
    char *text = json_dumps(header, JSON_COMPACT);
    uint64_t length = (strlen(text) + 7) / 8 * 8; // spaces align the numbers that follow
    fwrite(&length, sizeof length, 1, stream);
    fprintf(stream, "%-*s", (int)length, text);
    FOR_EACH (const Tensor, t, list->tensors, list->count)
        for (int row = 0; row < t->rows; row++)
            fwrite(t->values + (size_t)row * t->stride, sizeof(float), (size_t)t->columns, stream);
    free(text);
    json_decref(header);
}
