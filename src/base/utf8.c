#include "gradfall/base/utf8.h"

#include <stdbool.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

enum { REPLACEMENT_CHARACTER = 0xfffd };

uint32_t text_next(const char **text) {
    wchar_t character = 0;
    size_t length = mbrtowc(&character, *text, strnlen(*text, 4), &(mbstate_t){0});
    bool valid = length >= 1 && length <= 4;
    *text += valid ? length : 1;
    return valid && !iswcntrl((wint_t)character) ? (uint32_t)character : REPLACEMENT_CHARACTER;
}

void text_make_safe(char *text) {
    for (const char *next = text; *next;) {
        const char *start = next;
        if (text_next(&next) == REPLACEMENT_CHARACTER)
            memset(text + (start - text), '?', (size_t)(next - start));
    }
}
