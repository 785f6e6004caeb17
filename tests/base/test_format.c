#include "support/test.h"

#include "keel/format.h"
#include "keel/random.h"
#include "keel/status.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define assert_formats_as_libc(...)                                                                                    \
    do {                                                                                                               \
        char ours[128], theirs[128];                                                                                   \
        size_t length = keel_format(ours, sizeof ours, __VA_ARGS__);                                                   \
        assert_int_equal(length, snprintf(theirs, sizeof theirs, __VA_ARGS__));                                        \
        assert_string_equal(ours, theirs);                                                                             \
    } while (0)

TEST(conversions_match_the_c_library)
{
    assert_formats_as_libc("%d|%5d|%-5d|%05d|%+d|100%%", INT32_MIN, -42, 42, -42, 7);
    assert_formats_as_libc("%lld %llu %zu %lx %04X", (long long)INT64_MIN, ~0ull, (size_t)12, 0xBEEFul, 0xABu);
    assert_formats_as_libc("%s|%8s|%-8s|%.2s|%.*s|%c", "a", "right", "left", "cut", 3, "counted", 'x');
    keel_random random = keel_random_stream(1, 0);
    for (int i = 0; i < 20000; i++) {
        double value = keel_random_between(&random, -2000, 2000);
        assert_formats_as_libc("%f %.0f %8.2f %+07.1f", value, value, value, value);
    }
}

TEST(any_float_reads_back_unchanged)
{
    keel_random random = keel_random_stream(2, 0);
    for (int i = 0; i < 50000; i++) {
        uint32_t bits = keel_random_bits(&random);
        float value;
        memcpy(&value, &bits, sizeof value);
        char text[32];
        double parsed = 0;
        keel_format(text, sizeof text, "%g", (double)value);
        assert_int_equal(keel_parse_number(text, &parsed), isfinite(value) != 0);
        assert_true(!isfinite(value) || ((float)parsed == value && strtof(text, NULL) == value));
    }
}

TEST(floats_print_with_the_fewest_digits)
{
    char text[80];
    keel_format(text, sizeof text, "%g %g %g %g %g %g", (double)0.1f, 1500.0, -2.5, 0.0, 1e20, 0.00025);
    assert_string_equal(text, "0.1 1500 -2.5 0 1e20 0.00025");
}

TEST(only_whole_decimal_numbers_parse)
{
    const char *bad[] = {"", " ", "-", ".", "1e", "e5", "1,5", "1.2.3", "12px", "nan", "inf", "0x10", "1e39", "1 2"};
    double value = 5;
    for (int i = 0; i < KEEL_COUNT_OF(bad); i++) {
        assert_false(keel_parse_number(bad[i], &value));
    }
    assert_true(value == 5);
    assert_true(keel_parse_number(" +.5E+1\r\n", &value) && value == 5);
    assert_true(keel_parse_number("4294967295", &value) && value == 4294967295.0);
    assert_true(keel_parse_number("0.30000000000000000000000000000004", &value));
    assert_near(value, 0.3, 1e-15);
}

TEST(text_is_cut_between_characters)
{
    char text[8];
    for (size_t size = 1; size <= 7; size++) {
        const size_t whole[] = {0, 0, 1, 1, 3, 3, 3, 6};
        assert_int_equal(keel_format(text, size, "%s", "a\xC3\xA9\xE2\x82\xAC!"), whole[size]);
        assert_int_equal(strlen(text), whole[size]);
    }
}

TEST(utf8_decodes_and_marks_each_bad_byte)
{
    const char *text = "a\xC3\xA9\xF0\x9F\x8C\x8A\xC0\x80\xED\xA0";
    const uint32_t expected[] = {'a', 0xE9, 0x1F30A, 0xFFFD, 0xFFFD, 0xFFFD, 0xFFFD, 0, 0};
    for (int i = 0; i < KEEL_COUNT_OF(expected); i++) {
        assert_int_equal(keel_utf8_next(&text), expected[i]);
    }
}

TEST(a_long_path_does_not_crowd_out_the_cause)
{
    char path[900] = {0};
    memset(path, 'x', sizeof path - 1);
    keel_error error;
    assert_int_equal(keel_fail(&error, KEEL_MALFORMED, "bad %s", "number"), KEEL_MALFORMED);
    keel_error_locate(&error, path, 12);
    assert_contains(error.message, "xx:12: bad number");
}

static int32_t distance_between(const char *typed, const char *name)
{
    keel_suggestion suggestion = {.typed = typed};
    keel_suggestion_offer(&suggestion, name);
    return suggestion.distance;
}

TEST(two_swapped_letters_are_as_near_as_one_wrong_letter)
{
    int32_t one = distance_between("mount", "count");
    assert_true(one > 0);
    assert_int_equal(distance_between("ocunt", "count"), one);
    assert_int_equal(distance_between("cUont", "count"), one);
    assert_int_equal(distance_between("coutn", "count"), one);
    assert_int_equal(distance_between("ocutn", "count"), 2 * one);
    assert_int_equal(distance_between("kitten", "sitting"), 3 * one);
    assert_int_equal(distance_between("", "count"), 5 * one);
    assert_int_equal(distance_between("count", ""), 5 * one);
}

TEST(a_time_is_rounded_and_carries_into_minutes)
{
    assert_string_equal(keel_label_of_time(62.35f, 2).text, "1:02.35");
    assert_string_equal(keel_label_of_time(5.004f, 3).text, "0:05.004");
    assert_string_equal(keel_label_of_time(59.96f, 1).text, "1:00.0");
    assert_string_equal(keel_label_of_time(-3, 0).text, "0:00");
    assert_string_equal(keel_label_of_time(1e9f, 9).text, "999:59.000");
}

TEST(a_rating_is_stars_and_then_dots)
{
    assert_string_equal(keel_label_of_stars(2, 3).text, "★★•");
    assert_string_equal(keel_label_of_stars(-1, 2).text, "••");
    assert_string_equal(keel_label_of_stars(99, 99).text, "★★★★★★★★★★");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conversions_match_the_c_library),
        cmocka_unit_test(any_float_reads_back_unchanged),
        cmocka_unit_test(floats_print_with_the_fewest_digits),
        cmocka_unit_test(only_whole_decimal_numbers_parse),
        cmocka_unit_test(text_is_cut_between_characters),
        cmocka_unit_test(utf8_decodes_and_marks_each_bad_byte),
        cmocka_unit_test(a_long_path_does_not_crowd_out_the_cause),
        cmocka_unit_test(two_swapped_letters_are_as_near_as_one_wrong_letter),
        cmocka_unit_test(a_time_is_rounded_and_carries_into_minutes),
        cmocka_unit_test(a_rating_is_stars_and_then_dots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
