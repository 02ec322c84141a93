#include "gradfall/base/magnitude.h"
#include "gradfall/net/op/activations.h"
#include "support/test.h"

TEST(numbers_read_as_people_write_them) {
    ck_assert_str_eq(format_number(0.6931).text, "0.69");
    ck_assert_str_eq(format_number(-3.14e-7).text, "-3.1e-7");
    ck_assert_str_eq(format_number(9.99e-4).text, "1.0e-3");
    ck_assert_str_eq(format_number(0).text, "0");
    ck_assert_str_eq(format_number(NAN).text, "overflow");
    ck_assert_str_eq(format_log10(-158.01).text, "1e-158");
    ck_assert_str_eq(format_times(log10(268000)).text, "270,000");
    ck_assert_str_eq(format_count(-1234567).text, "-1,234,567");
    ck_assert_str_eq(format_exact(3e-5).text, "3e-5");
    ck_assert_str_eq(format_percent(0.9996).text, "99.9%");
}

TEST(control_characters_and_stray_bytes_are_made_safe) {
    char text[] = "a\033[2Jé\xc2\x9b\xff!";
    text_make_safe(text);
    ck_assert_str_eq(text, "a?[2Jé\?\?\?!");
}

TEST(a_slip_in_a_name_gets_the_nearest) {
    ck_assert_str_eq(choice_nearest(activation_choice, "rleu"), "relu");
    ck_assert_str_eq(choice_nearest(activation_choice, "leaky"), "leaky-relu");
    ck_assert_ptr_null(choice_nearest(activation_choice, "banana"));
    ck_assert_int_eq(choice_find(activation_choice, "Leaky_ReLU"),
                     choice_find(activation_choice, "leaky-relu"));
}

TEST(a_running_size_holds_numbers_below_a_double) {
    Magnitude rms = {0};
    magnitude_blend(&rms, (Magnitude){3, -4000}, 1);
    magnitude_blend(&rms, (Magnitude){2, -3999}, 0.5);
    assert_close(magnitude_log10(rms), log10(sqrt(12.5)) - 4000 * log10(2), 1e-12);
}
