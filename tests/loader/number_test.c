// Numbers as text, in the "C" locale and in one with a decimal comma.
#include "support.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect_number(const char *text, double expected, const char *rest) {
    const char *end = NULL;
    assert_near(ettin_parse_number(text, &end), expected, 0);
    assert_string_equal(end, rest);
}

static void a_number_ends_where_its_grammar_does(void **state) {
    (void)state;
    expect_number(" \t+.5e+1,", 5, ",");
    expect_number("-2.E-1x", -0.2, "x");
    expect_number("3e", 3, "e");
    expect_number("3e-x", 3, "e-x");
    expect_number("1,5", 1, ",5");
    expect_number("0x10", 0, "x10");
    expect_number(" -.", 0, " -.");
    expect_number("-Infinity!", -INFINITY, "!");
    expect_number("1e99999999999999999999", INFINITY, "");
    expect_number("0.0e99999", 0, "");
    assert_true(isnan(ettin_parse_number("nan", NULL)));
    assert_true(signbit(ettin_parse_number("-0", NULL)));
    assert_near(ettin_parse_number(NULL, NULL), 0, 0);
}

static void a_digit_however_far_out_breaks_a_tie(void **state) {
    (void)state;
    char text[2048];
    snprintf(text, sizeof text, "9007199254740993.%02000d", 0);
    expect_number(text, 9007199254740992.0, "");
    snprintf(text, sizeof text, "9007199254740993.%02000d", 10);
    expect_number(text, 9007199254740994.0, "");
}

static void random_numbers_read_as_the_c_library_reads_them(void **state) {
    (void)state;
    random_source source = {1};
    for (int i = 0; i < 20000; i++) {
        const double value =
            ldexp((double)random_bits(&source), (int)random_below(&source, 200) - 160);
        char text[64];
        snprintf(text, sizeof text, "%.*g", 1 + (int)random_below(&source, 20), value);
        expect_number(text, strtod(text, NULL), "");
    }
}

static void any_float_reads_back_from_its_text(void **state) {
    (void)state;
    random_source source = {2};
    for (int i = 0; i < 20000; i++) {
        const uint32_t bits = (uint32_t)random_bits(&source);
        float value = 0;
        memcpy(&value, &bits, sizeof value);
        if (isnan(value)) continue;
        assert_near((float)ettin_parse_number(ettin_format_number(value).text, NULL), value, 0);
    }
    assert_string_equal(ettin_format_number(0.1F).text, "0.1");
    assert_string_equal(ettin_format_number(-100).text, "-100");
    assert_string_equal(ettin_format_number(NAN).text, "nan");
}

static void the_hosts_locale_changes_nothing_and_is_left_alone(void **state) {
    if (!setlocale(LC_ALL, "German_Germany"))
        fail_msg("run this through ctest, which makes the locale");
    expect_number("1.5 -2.25", 1.5, " -2.25");
    expect_number("0.12500000000000000000000001", 0.125, "");
    expect_number("1,5", 1, ",5");
    assert_string_equal(ettin_format_number(-2.25F).text, "-2.25");
    any_float_reads_back_from_its_text(state);
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_ALL, "C");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_number_ends_where_its_grammar_does),
        cmocka_unit_test(a_digit_however_far_out_breaks_a_tie),
        cmocka_unit_test(random_numbers_read_as_the_c_library_reads_them),
        cmocka_unit_test(any_float_reads_back_from_its_text),
        cmocka_unit_test(the_hosts_locale_changes_nothing_and_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
