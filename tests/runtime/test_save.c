#include "keel/save.h"

#include "keel/hash.h"
#include "support/memory_files.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

static memory_files folder;
static keel_save save;
static keel_error error;

static keel_status load(size_t capacity)
{
    static uint8_t memory[1024];
    keel_save_init(&save, memory + sizeof memory - capacity, capacity);
    return keel_save_load(&save, &folder.callbacks, "game.sav", &error);
}

static keel_status store(void)
{
    return keel_save_store(&save, &folder.callbacks, "game.sav", &error);
}

static memory_file store_sample(void)
{
    memory_files_init(&folder);
    assert_int_equal(load(512), KEEL_OK);
    keel_save_set_int(&save, "coins", -7);
    keel_save_set_float(&save, "lap", 31.25f);
    keel_save_set_text(&save, "name", "Zoë");
    keel_save_set_bytes(&save, "ghost", "\0\1\2", 3);
    assert_int_equal(store(), KEEL_OK);
    return folder.files[0];
}

/* The file as it was is still there under `name`, even after the game has tried to save. */
static void assert_kept(const memory_file *file, const char *name)
{
    assert_null(keel_save_name(&save, 0));
    assert_contains(error.message, "game.sav: ");
    assert_int_equal(keel_save_set_int(&save, "coins", 1), KEEL_OK);
    assert_int_equal(store(), strcmp(name, "game.sav") == 0 ? KEEL_IO : KEEL_OK);
    const memory_file *kept = memory_files_find(&folder, name);
    assert_true(kept && kept->size == file->size && memcmp(kept->bytes, file->bytes, file->size) == 0);
}

static void reseal(memory_file *file)
{
    uint64_t sum = keel_hash(file->bytes + 24, file->size - 24, keel_hash(file->bytes, 16, 0));
    for (int i = 0; i < 8; i++) {
        file->bytes[16 + i] = (uint8_t)(sum >> 8 * i);
    }
}

TEST(values_survive_a_build_that_does_not_know_them)
{
    store_sample();
    assert_int_equal(load(512), KEEL_OK);
    keel_save_set_text(&save, "other", "");
    assert_int_equal(store(), KEEL_OK);
    assert_int_equal(load(512), KEEL_OK);
    size_t size = 0;
    assert_int_equal(keel_save_get_int(&save, "coins", 0), -7);
    assert_near(keel_save_get_float(&save, "lap", 0), 31.25, 0);
    assert_string_equal(keel_save_get_text(&save, "name", "?"), "Zoë");
    assert_memory_equal(keel_save_get_bytes(&save, "ghost", &size), "\0\1\2", 3);
    assert_int_equal(size, 3);
    assert_string_equal(keel_save_name(&save, 4), "other");
}

TEST(the_file_is_laid_out_as_documented)
{
    memory_files_init(&folder);
    memory_file file = {.bytes = "KEELSAVE\1\0\0\0\x25\0\0\0........\1\3\4\0\0\0hp\0\x2C\1\0\0", .size = 37};
    reseal(&file);
    load(512);
    keel_save_set_int(&save, "hp", 300);
    store();
    assert_int_equal(folder.files[0].size, file.size);
    assert_memory_equal(folder.files[0].bytes, file.bytes, file.size);
}

TEST(no_save_a_missing_name_or_another_type_gives_the_fallback)
{
    store_sample();
    assert_int_equal(keel_save_get_int(NULL, "coins", 5), 5);
    assert_int_equal(keel_save_get_int(&save, "coin", 5), 5);
    assert_int_equal(keel_save_get_int(&save, "lap", 5), 5);
    assert_string_equal(keel_save_get_text(&save, "ghost", "?"), "?");
    assert_null(keel_save_get_bytes(NULL, "ghost", NULL));
    assert_int_equal(keel_save_set_int(NULL, "coins", 1), KEEL_OK);
    keel_save_remove(NULL, "coins");
}

TEST(only_a_real_change_is_written)
{
    store_sample();
    keel_save_set_int(&save, "coins", -7);
    keel_save_remove(&save, "nothing");
    assert_int_equal(keel_save_set_float(&save, "lap", NAN), KEEL_INVALID);
    assert_int_equal(keel_save_set_int(&save, "", 1), KEEL_INVALID);
    assert_int_equal(keel_save_set_bytes(&save, "ghost", "", SIZE_MAX), KEEL_FULL);
    assert_false(keel_save_has_changed(&save));
    store();
    assert_int_equal(folder.writes, 1);
    keel_save_remove(&save, "lap");
    assert_true(keel_save_has_changed(&save));
}

TEST(random_edits_in_a_tight_space_match_a_plain_table)
{
    enum { NAMES = 6, CAPACITY = 160 };
    const char *names[NAMES] = {"a", "b", "c", "d", "e", "f"};
    char model[NAMES][40] = {""};
    memory_files_init(&folder);
    load(CAPACITY);
    for (int32_t i = 0; i < 5000; i++) {
        uint32_t to = keel_hash_cell(1, i, 0) % NAMES, from = keel_hash_cell(1, i, 1) % NAMES;
        char wanted[40] = {0};
        memset(wanted, 'A' + i % 26, keel_hash_cell(1, i, 2) % 39);
        /* Half of the values are pointers into the save itself. */
        const char *text = i % 2 ? keel_save_get_text(&save, names[from], wanted) : wanted;
        memmove(wanted, text, strlen(text) + 1);
        size_t needed = KEEL_SAVE_HEADER_SIZE;
        for (uint32_t j = 0; j < NAMES; j++) {
            size_t length = strlen(j == to ? wanted : model[j]);
            needed += length ? 7 + 1 + length + 1 : 0;
        }
        if (wanted[0]) {
            assert_int_equal(keel_save_set_text(&save, names[to], text), needed <= CAPACITY ? KEEL_OK : KEEL_FULL);
        } else {
            keel_save_remove(&save, names[to]);
        }
        memcpy(model[to], wanted, needed <= CAPACITY ? sizeof wanted : 0);
        assert_int_equal(store(), KEEL_OK);
        assert_int_equal(load(CAPACITY), KEEL_OK);
        for (int32_t j = 0; j < NAMES; j++) {
            assert_string_equal(keel_save_get_text(&save, names[j], ""), model[j]);
        }
    }
}

TEST(every_truncation_is_reported_and_kept_aside)
{
    memory_file file = store_sample();
    while (file.size-- > 0) {
        memory_files_init(&folder);
        memory_files_put(&folder, "game.sav", file.bytes, file.size);
        assert_int_equal(load(512), KEEL_MALFORMED);
        assert_contains(error.message, "cut short");
        assert_contains(error.message, ".damaged-1");
        assert_kept(&file, "game.sav.damaged-1");
    }
}

TEST(every_flipped_bit_is_reported_and_loses_no_file)
{
    const memory_file whole = store_sample();
    for (size_t bit = 0; bit < whole.size * 8; bit++) {
        memory_file file = whole;
        file.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        memory_files_init(&folder);
        memory_files_put(&folder, "game.sav", file.bytes, file.size);
        bool looks_newer = bit > 64 && bit < 96;
        assert_int_equal(load(512), looks_newer ? KEEL_UNSUPPORTED : KEEL_MALFORMED);
        assert_contains(error.message, looks_newer ? "newer" : "damaged");
        assert_kept(&file, looks_newer ? "game.sav" : "game.sav.damaged-1");
    }
}

TEST(bad_records_under_a_good_checksum_are_refused_or_stay_in_bounds)
{
    const memory_file whole = store_sample();
    int refused = 0;
    for (size_t i = (size_t)KEEL_SAVE_HEADER_SIZE * 256; i < whole.size * 256; i += 3) {
        folder.files[0] = whole;
        folder.files[0].bytes[i / 256] = (uint8_t)i;
        folder.files[1].name[0] = '\0';
        reseal(&folder.files[0]);
        refused += load(whole.size) == KEEL_MALFORMED;
        for (int32_t j = 0; keel_save_name(&save, j); j++) {
            assert_true(strlen(keel_save_get_text(&save, keel_save_name(&save, j), "")) < whole.size);
            assert_true(isfinite(keel_save_get_float(&save, keel_save_name(&save, j), 0)));
        }
    }
    assert_true(refused > 1000);
}

TEST(a_second_damaged_save_does_not_replace_the_first)
{
    memory_files_init(&folder);
    memory_files_put(&folder, "game.sav.damaged-1", "old", 3);
    memory_files_put(&folder, "game.sav.damaged-2", "", 0);
    memory_files_put(&folder, "game.sav", "junk", 4);
    assert_int_equal(load(512), KEEL_MALFORMED);
    assert_kept(&(memory_file){.bytes = "junk", .size = 4}, "game.sav.damaged-3");
    assert_string_equal((char *)folder.files[0].bytes, "old");
}

TEST(a_save_that_is_unreadable_too_large_or_immovable_is_never_replaced)
{
    memory_file file = store_sample();
    folder.refuse_reads = true;
    assert_int_equal(load(512), KEEL_IO);
    folder.refuse_reads = false;
    assert_kept(&file, "game.sav");

    assert_int_equal(load(file.size - 1), KEEL_FULL);
    assert_kept(&file, "game.sav");

    file.size = --folder.files[0].size;
    folder.refuse_renames = true;
    assert_int_equal(load(512), KEEL_IO);
    assert_contains(error.message, "cannot be set aside");
    assert_kept(&file, "game.sav");
}

TEST(a_failed_write_is_reported_and_tried_again)
{
    store_sample();
    keel_save_set_int(&save, "coins", 8);
    folder.refuse_writes = true;
    assert_int_equal(store(), KEEL_IO);
    assert_contains(error.message, "disk is full");
    folder.refuse_writes = false;
    assert_int_equal(store(), KEEL_OK);
    load(512);
    assert_int_equal(keel_save_get_int(&save, "coins", 0), 8);
}

TEST(raising_keeps_the_greater_number)
{
    store_sample();
    keel_save_raise_int(&save, "coins", -8);
    assert_false(keel_save_has_changed(&save));
    keel_save_raise_int(&save, "coins", -6);
    keel_save_raise_int(&save, "debt", -9);
    assert_int_equal(keel_save_get_int(&save, "coins", 0), -6);
    assert_int_equal(keel_save_get_int(&save, "debt", 0), -9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_survive_a_build_that_does_not_know_them),
        cmocka_unit_test(the_file_is_laid_out_as_documented),
        cmocka_unit_test(no_save_a_missing_name_or_another_type_gives_the_fallback),
        cmocka_unit_test(only_a_real_change_is_written),
        cmocka_unit_test(random_edits_in_a_tight_space_match_a_plain_table),
        cmocka_unit_test(every_truncation_is_reported_and_kept_aside),
        cmocka_unit_test(every_flipped_bit_is_reported_and_loses_no_file),
        cmocka_unit_test(bad_records_under_a_good_checksum_are_refused_or_stay_in_bounds),
        cmocka_unit_test(a_second_damaged_save_does_not_replace_the_first),
        cmocka_unit_test(a_save_that_is_unreadable_too_large_or_immovable_is_never_replaced),
        cmocka_unit_test(a_failed_write_is_reported_and_tried_again),
        cmocka_unit_test(raising_keeps_the_greater_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
