#include "keel/config.h"

#include "keel/hash.h"
#include "support/hero.h"
#include "support/test.h"

#include <string.h>

static test_hero hero, rival;
static keel_tunables *const registries[] = {&hero.tunables, &rival.tunables, NULL};
static keel_error error;

static keel_status read_bytes(const void *bytes, size_t size)
{
    test_hero_init(&hero, "hero");
    test_hero_init(&rival, "rival");
    return keel_config_read(registries, "my.cfg", bytes, size, &error);
}

static void assert_sample_was_read(keel_status status)
{
    assert_string_equal(status == KEEL_OK ? "" : error.message, "");
    assert_near(hero.speed, -2.5, 0);
    assert_int_equal(rival.mode, 2);
}

TEST(a_file_reads_the_same_however_it_was_typed)
{
    const char *forms[] = {
        "hero.speed -2.5\nrival.mode \"very hard\"\n",
        "hero.speed=-2.5\r\nrival.mode='very hard'",
        "\xEF\xBB\xBFhero.speed\t=\t-2.5 \r\r  rival.mode =\"Very Hard\"\r\x1A",
        "# it's caf\xE9\n; note\n// note\n\nhero.speed = -25e-1# slow\nrival.mode= 'very hard' // why",
        "hero.speed 7; \"hero.speed\" = \"-2.5\"; rival.mode \"very hard\";",
        "hero.speed\u00A0=\u00A0\u22122.5\nrival.mode = \u201Cvery hard\u201D\n",
        "keel_config 1\nhero.speed = -2.5\nkeel_config end\nrival.mode = 'very hard'\n",
    };
    for (int32_t i = 0; i < KEEL_COUNT_OF(forms); i++) {
        assert_sample_was_read(read_bytes(forms[i], strlen(forms[i])));
    }
}

TEST(utf16_reads_in_either_order_with_or_without_its_mark)
{
    static const uint16_t text[] = u"\uFEFFhero.speed = -2.5 # \U0001F6A4\r\nrival.mode = \u201Cvery hard\u201D\r\n";
    for (size_t form = 0; form < 4; form++) {
        uint8_t bytes[sizeof text];
        for (size_t i = 0; i < sizeof bytes; i++) {
            bytes[i] = (uint8_t)(text[i / 2] >> 8 * ((i + form) % 2));
        }
        size_t skipped = form / 2 * 2;
        assert_sample_was_read(read_bytes(bytes + skipped, sizeof bytes - 2 - skipped));
    }
}

TEST(an_error_names_file_line_and_cause_and_sets_nothing)
{
    char long_line[300] = "hero.speed ";
    memset(long_line + strlen(long_line), '0', 280);
    const char *cases[][2] = {
        {"rival.sped 5", "no tunable 'rival.sped'; did you mean 'rival.speed'?"},
        {"hero.speed 401", "-400 to 400"},
        {"hero.speed = 1,5", "decimal point"},
        {"hero.speed nan", "cannot be 'nan'"},
        {"hero.lives 2.5", "whole number"},
        {"hero.speed =", "has no value"},
        {"hero.mode very hard", "put both in quotes"},
        {"hero.mode \"hard", "never closed"},
        {"hero.mode caf\xE9", "not UTF-8"},
        {"\x01\x02", "binary data"},
        {"keel_config 2\nnew syntax \"", "format 2, newer"},
        {"keel_config one\n\n", "not a format version"},
        {long_line, "over 255 bytes"},
    };
    for (int32_t i = 0; i < KEEL_COUNT_OF(cases); i++) {
        char text[400] = "hero.lives 9\r\n\n";
        memcpy(text + strlen(text), cases[i][0], strlen(cases[i][0]));
        assert_int_not_equal(read_bytes(text, strlen(text)), KEEL_OK);
        assert_contains(error.message, "my.cfg:3: ");
        assert_contains(error.message, cases[i][1]);
        assert_int_equal(hero.lives, 3);
    }
}

static size_t write_sample(char *text, size_t size)
{
    size_t length = 0;
    read_bytes(NULL, 0);
    hero.speed = -2.5f;
    hero.spring = 1.0f / 3;
    rival.mode = 2;
    return keel_config_write(registries, text, size, &length, &error) == KEEL_OK ? length : 0;
}

TEST(only_changes_are_written_and_they_read_back_exactly)
{
    char text[512];
    size_t length = write_sample(text, sizeof text);
    assert_string_equal(text,
                        "keel_config 1\nhero.speed = -2.5  # default 100\nhero.spring = 0.33333334  # default 0.5\n"
                        "rival.mode = \"very hard\"  # default easy\nkeel_config end\n");
    assert_sample_was_read(read_bytes(text, length));
    assert_near(hero.spring, 1.0f / 3, 0);
    assert_int_equal(write_sample(text, length), 0);
    assert_int_equal(error.status, KEEL_FULL);
    assert_int_equal(write_sample(text, length + 1), length);
}

TEST(a_written_file_cut_anywhere_is_refused)
{
    char text[512];
    size_t length = write_sample(text, sizeof text);
    for (size_t size = 1; size < length - 1; size++) {
        assert_int_equal(read_bytes(text, size), KEEL_MALFORMED);
        assert_contains(error.message, "cut short");
        assert_near(hero.speed, 100, 0);
    }
}

TEST(random_bytes_are_refused_and_a_mangled_file_sets_all_or_nothing)
{
    for (int32_t round = 0; round < 3000; round++) {
        char text[512];
        size_t length = write_sample(text, sizeof text);
        text[(uint64_t)keel_hash_cell(2, round, 0) * length >> 32] = (char)keel_hash_cell(2, round, 1);
        assert_true(read_bytes(text, length) == KEEL_OK || (hero.speed == 100 && hero.spring == 0.5f && !rival.mode));
        for (int32_t i = 0; i < KEEL_COUNT_OF(text); i++) {
            text[i] = (char)keel_hash_cell(3, round, i);
        }
        assert_int_not_equal(read_bytes(text, sizeof text), KEEL_OK);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_reads_the_same_however_it_was_typed),
        cmocka_unit_test(utf16_reads_in_either_order_with_or_without_its_mark),
        cmocka_unit_test(an_error_names_file_line_and_cause_and_sets_nothing),
        cmocka_unit_test(only_changes_are_written_and_they_read_back_exactly),
        cmocka_unit_test(a_written_file_cut_anywhere_is_refused),
        cmocka_unit_test(random_bytes_are_refused_and_a_mangled_file_sets_all_or_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
