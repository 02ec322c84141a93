#include "gradfall/ui/decoder.h"
#include "support/test.h"

static int feed(Decoder *decoder, const char *bytes, double now) {
    int key = PRESS_NONE;
    while (*bytes)
        key = decoder_feed(decoder, (unsigned char)*bytes++, now);
    return key;
}

TEST(what_never_ends_gives_the_keyboard_back) {
    Decoder decoder = {0};
    ck_assert_int_eq(feed(&decoder, "\033]", 0), PRESS_NONE);
    ck_assert_int_eq(feed(&decoder, "q", 0.5), PRESS_NONE);
    ck_assert_int_eq(feed(&decoder, "q", 2), 'q');
    ck_assert_int_eq(feed(&decoder, "\033[200~", 2), PRESS_NONE);
    ck_assert_int_eq(feed(&decoder, "q", 5), 'q' | PASTED);
    ck_assert_int_eq(feed(&decoder, "q", 11), 'q');
}
