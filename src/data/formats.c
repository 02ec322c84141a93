#include "gradfall/data/formats.h"

#include "gradfall/base/memory.h"

#include <string.h>

static const char zip_start[] = "PK\x03\x04";

static const struct {
    const char *start, *cause;
} other_formats[] = {
    {"\xff\xfe", "it is UTF-16 text; save it as CSV UTF-8"},
    {"\xfe\xff", "it is UTF-16 text; save it as CSV UTF-8"},
    {zip_start, "it is a workbook or a zip archive; save the sheet as CSV"},
    {"\xd0\xcf\x11\xe0", "it is an Excel workbook; save the sheet as CSV"},
    {"\x93NUMPY", "it is a NumPy .npy array; save it as CSV, with numpy.savetxt"},
    // With the first byte of what follows, since a header may begin with PAR1 too.
    {"PAR1\x15", "it is a Parquet file; save it as CSV, with pandas.read_parquet and to_csv"},
    {"\x89HDF\r\n", "it is an HDF5 file; save the table as CSV"},
};

static bool starts_with(const char *text, size_t length, const char *start) {
    return length >= strlen(start) && memcmp(text, start, strlen(start)) == 0;
}

// A zip archive whose first member is an array.
static bool is_npz(const char *text, size_t length) {
    enum { NAME_LENGTH_AT = 26, NAME_AT = 30 };
    if (length < NAME_AT || !starts_with(text, length, zip_start))
        return false;
    const unsigned char *name_length = (const unsigned char *)text + NAME_LENGTH_AT;
    size_t end = NAME_AT + name_length[0] + 256U * name_length[1];
    return end <= length && memcmp(text + end - 4, ".npy", 4) == 0;
}

bool format_check_is_text(const char *text, size_t length, Error *error) {
    if (is_npz(text, length))
        return FAIL_FILE(
            error,
            "it is a NumPy .npz archive; save its arrays side by side as CSV, with numpy.savetxt");
    for (int i = 0; i < COUNT(other_formats); i++)
        if (starts_with(text, length, other_formats[i].start))
            return FAIL_FILE(error, "%s", other_formats[i].cause);
    return !memchr(text, '\0', length) ||
           FAIL_FILE(error,
                     "it is UTF-16 or not text at all (it has zero bytes); save it as CSV UTF-8");
}
