#include "gradfall/data/cell.h"

#include "gradfall/base/memory.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_NUMBER = 80 };

static const char *const blank_words[] = {"", "NA", "?", "N/A", "NaN", "#N/A"};
static const char *const no_number_words[] = {"null", "None", "-",    "--", ".",
                                              "–",    "—",    "<NA>", "\\N"};
static const char *const total_words[] = {"total", "totals", "total:", "grand total", "sum"};
static const char *const currencies[] = {"$",    "€",    "£",   "¥",
                                         "\x80", "\xa3", "\xa5"}; // and in Windows-1252
static const char *const spaces[] = {" ", "\u00a0", "\u202f"};
static const char *const minus_signs[] = {"-", "−"};

static bool is_one_of(const char *cell, const char *const *words, int count) {
    for (int i = 0; i < count; i++)
        if (strcasecmp(cell, words[i]) == 0)
            return true;
    return false;
}

static bool skip_one_of(const char **text, const char *const *marks, int count) {
    for (int i = 0; i < count; i++) {
        if (strncmp(*text, marks[i], strlen(marks[i])) == 0) {
            *text += strlen(marks[i]);
            return true;
        }
    }
    return false;
}

#define SKIP(text, marks) skip_one_of(text, marks, COUNT(marks))

static size_t count_digits(const char *text) {
    size_t count = 0;
    while (isdigit((unsigned char)text[count]))
        count++;
    return count;
}

// Most cells are like 12.345. Up to 15 digits and a power of ten are both exact as doubles, so
// their quotient is what strtod gives, several times sooner.
static bool read_short(const char *text, double *number) {
    enum { EXACT_DIGITS = 15 };
    int64_t whole = 0;
    int64_t power = 1;
    int digits = 0;
    for (; *text >= '0' && *text <= '9' && digits < EXACT_DIGITS; digits++)
        whole = whole * 10 + (*text++ - '0');
    if (*text == '.')
        for (text++; *text >= '0' && *text <= '9' && digits < EXACT_DIGITS; digits++, power *= 10)
            whole = whole * 10 + (*text++ - '0');
    *number = (double)whole / (double)power;
    return *text == '\0';
}

// Decimal only: strtod would also take "inf", "nan" and hexadecimal.
static bool read_plain(const char *text, double *number) {
    const char *start = text + (*text == '-' || *text == '+');
    if (!isdigit((unsigned char)start[*start == '.']) || start[1] == 'x' || start[1] == 'X')
        return false;
    if (read_short(start, number)) {
        *number *= *text == '-' ? -1 : 1;
        return true;
    }
    char *end = NULL;
    *number = strtod(text, &end);
    return *end == '\0';
}

// Copies 1,234,567 as 1234567. A mark groups only if three digits follow it.
static void copy_whole_part(const char **text, char **out, char decimal) {
    const char *const marks[] = {decimal == '.' ? "," : ".", "'", "’"};
    size_t digits = count_digits(*text);
    bool may_group = digits >= 1 && digits <= 3 && **text != '0';
    for (;;) {
        memcpy(*out, *text, digits);
        *out += digits;
        *text += digits;
        const char *next = *text;
        if (!may_group || !(SKIP(&next, marks) || SKIP(&next, spaces)) || count_digits(next) != 3)
            return;
        *text = next;
        digits = 3;
    }
}

// A number as a spreadsheet shows it: -$1,234.50, 5,1, 12 %, (3.5).
static bool read_formatted(const char *text, char decimal, double *number) {
    char plain[LONGEST_NUMBER + 1] = "";
    char *out = plain;
    bool bracketed = *text == '(';
    text += bracketed || *text == '+';
    bool negative = SKIP(&text, minus_signs);
    if (SKIP(&text, currencies))
        SKIP(&text, spaces);
    if (SKIP(&text, minus_signs) || negative || bracketed)
        *out++ = '-';
    copy_whole_part(&text, &out, decimal);
    if (*text == decimal) {
        *out++ = '.';
        text++;
    }
    size_t rest = strspn(text, "0123456789eE+-");
    memcpy(out, text, rest);
    text += rest;
    SKIP(&text, spaces);
    bool percent = *text == '%';
    text += percent;
    SKIP(&text, currencies);
    if (strcmp(text, bracketed ? ")" : "") != 0 || !read_plain(plain, number))
        return false;
    *number /= percent ? 100 : 1;
    return true;
}

bool cell_is_blank(const char *cell) {
    return is_one_of(cell, blank_words, COUNT(blank_words));
}

bool cell_is_total(const char *cell) {
    return is_one_of(cell, total_words, COUNT(total_words));
}

CellKind cell_read(const char *cell, char decimal, double *number) {
    if (decimal == '.' && read_plain(cell, number))
        return CELL_NUMBER;
    if (strlen(cell) < LONGEST_NUMBER && read_formatted(cell, decimal, number))
        return CELL_NUMBER;
    return cell_is_blank(cell) || is_one_of(cell, no_number_words, COUNT(no_number_words))
               ? CELL_MISSING
               : CELL_TEXT;
}
