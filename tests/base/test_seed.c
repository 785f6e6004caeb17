#include "support/test.h"

#include "keel/random.h"
#include "keel/seed.h"

#include <string.h>

TEST(a_number_is_its_own_seed)
{
    assert_int_equal(keel_seed_from_text("0"), 0);
    assert_int_equal(keel_seed_from_text(" 1234 "), 1234);
    assert_int_equal(keel_seed_from_text("4294967295"), UINT32_MAX);
    assert_int_equal(keel_seed_from_text(""), 0);
    assert_int_equal(keel_seed_from_text(NULL), 0);
}

TEST(words_are_numbered_like_the_columns_of_a_spreadsheet)
{
    assert_int_equal(keel_seed_from_text("A"), 3000000001u);
    assert_int_equal(keel_seed_from_text("aa"), 3000000027u);
    assert_int_equal(keel_seed_from_text("XFD"), 3000016384u);
    assert_string_equal(keel_seed_to_text(keel_seed_from_text("Em ber")).text, "EMBER");
    assert_string_equal(keel_seed_to_text(keel_seed_from_text("zzzzzz")).text, "ZZZZZZ");
    assert_string_equal(keel_seed_to_text(keel_seed_from_text("zzzzzz") + 1).text, "3321272407");
}

TEST(other_text_becomes_a_short_word)
{
    const char *texts[] = {"aaaaaaa", "labyrinth", "4294967296", "-1", "caf\xC3\xA9", "r2d2"};
    for (int32_t i = 0; i < KEEL_COUNT_OF(texts); i++) {
        keel_seed_text word = keel_seed_to_text(keel_seed_from_text(texts[i]));
        assert_in_range(strspn(word.text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"), 1, 6);
        assert_int_not_equal(keel_seed_from_text(texts[i]), keel_seed_from_text(texts[(i + 1) % 6]));
    }
    assert_int_equal(keel_seed_from_text("Long Way Down"), keel_seed_from_text("longwaydown"));
}

TEST(every_seed_reads_back_from_its_text)
{
    keel_random random = keel_random_stream(1, 0);
    for (int32_t i = 0; i < 100000; i++) {
        uint32_t seed = keel_random_bits(&random);
        assert_int_equal(keel_seed_from_text(keel_seed_to_text(seed).text), seed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_number_is_its_own_seed),
        cmocka_unit_test(words_are_numbered_like_the_columns_of_a_spreadsheet),
        cmocka_unit_test(other_text_becomes_a_short_word),
        cmocka_unit_test(every_seed_reads_back_from_its_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
