#include "gradfall/base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <langinfo.h>
#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Label label(const char *format, ...) {
    Label result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

void append(char *buffer, size_t size, const char *format, ...) {
    size_t used = strlen(buffer);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(buffer + used, size - used, format, arguments);
    va_end(arguments);
}

Label format_count(int64_t count) {
    Label digits = label("%" PRId64, count);
    Label result = {""};
    size_t left = strlen(digits.text);
    char *out = result.text;
    for (const char *digit = digits.text; *digit; digit++) {
        *out++ = *digit;
        if (--left % 3 == 0 && left > 0 && *digit != '-')
            *out++ = ',';
    }
    return result;
}

Label format_log10(double exponent) {
    if (!isfinite(exponent))
        return label("%s", exponent < 0 ? "0" : "overflow");
    double decade = floor(exponent);
    double places = fabs(decade) < 99 ? 10 : 1;
    double leading = round(pow(10, exponent - decade) * places) / places;
    if (leading >= 10) {
        leading = 1;
        decade++;
    }
    if (decade < -2 || decade > 3)
        return label(places > 1 ? "%.1fe%d" : "%.0fe%d", leading, (int)decade);
    // Over fifty layers, a factor of 1.04 is far from 1.0.
    double value = pow(10, exponent);
    return label("%.*f", decade > 0 ? 0 : 1 - (int)decade + (value >= 1.005 && value < 1.095),
                 value);
}

Label format_number(double value) {
    return label("%s%s", value < 0 && isfinite(value) ? "-" : "",
                 format_log10(log10(fabs(value))).text);
}

Label format_times(double exponent) {
    if (!(exponent >= 1 && exponent < 7))
        return format_log10(exponent);
    double unit = pow(10, floor(exponent) - 1);
    return format_count(llround(round(pow(10, exponent) / unit) * unit));
}

Label format_exact(double value) {
    if (value == floor(value) && fabs(value) < 1e6)
        return label("%.0f", value);
    Label result = {""};
    for (int digits = 1; digits <= 17 && strtod(result.text, NULL) != value; digits++)
        result = label("%.*g", digits, value);
    char *exponent = strchr(result.text, 'e');
    if (!exponent)
        return result;
    *exponent = '\0';
    return label("%se%ld", result.text, strtol(exponent + 1, NULL, 10));
}

Label format_percent(double share) {
    if (!isfinite(share))
        return label("-");
    if (share > 0.995 && share < 1)
        return label("%.1f%%", floor(share * 1000) / 10);
    return share > 0 && share < 0.005 ? label("<1%%") : label("%.0f%%", share * 100);
}

Label format_counted(int64_t count, const char *noun) {
    return label("%s %s%s", format_count(count).text, noun, count == 1 ? "" : "s");
}

Label format_bytes(double bytes) {
    return bytes < 1e9 ? label("%.0f MB", bytes / 1e6) : label("%.1f GB", bytes / 1e9);
}

bool text_use_utf8(void) {
    // LC_CTYPE alone: under a decimal-comma LC_NUMERIC, 0.03 would be misread.
    static bool asked, is_utf8;
    if (asked)
        return is_utf8;
    asked = true;
    is_utf8 = setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    // Nor is the user's own kept: in Turkish, strcasecmp tells ID from id.
#ifdef __APPLE__
    setlocale(LC_CTYPE, "UTF-8");
#else
    setlocale(LC_CTYPE, "C.UTF-8");
#endif
    return is_utf8;
}

char *text_trim(char *text) {
    while (isspace((unsigned char)*text))
        text++;
    for (size_t end = strlen(text); end > 0 && isspace((unsigned char)text[end - 1]); end--)
        text[end - 1] = '\0';
    return text;
}

Label label_filled(const char *words, const TextBlank *blanks, int count) {
    Label text = {""};
    while (*words) {
        int i = 0;
        while (i < count && strncmp(words, blanks[i].name, strlen(blanks[i].name)) != 0)
            i++;
        bool blank = i < count;
        append(text.text, sizeof text.text, "%.*s", blank ? (int)sizeof text.text : 1,
               blank ? blanks[i].value.text : words);
        words += blank ? strlen(blanks[i].name) : 1;
    }
    return text;
}
