#include "support/test.h"

#include "keel/arena.h"

TEST(blocks_are_zeroed_aligned_and_apart)
{
    uint8_t *memory = test_memory(100);
    keel_arena arena = keel_arena_over(memory, 100);
    uint8_t *first = keel_arena_take(&arena, 3, 1);
    int32_t *second = KEEL_ARENA_NEW(&arena, int32_t, 5);
    assert_ptr_equal(first, memory);
    assert_ptr_equal(second, memory + 16);
    assert_int_equal(first[2] | second[4], 0);
    assert_int_equal(arena.used, 36);
}

TEST(a_refusal_says_what_it_needed_and_takes_nothing)
{
    keel_arena arena = keel_arena_over(test_memory(64), 64);
    assert_non_null(keel_arena_take(&arena, 1, 10));
    assert_null(keel_arena_take(&arena, 1, 49));
    assert_int_equal(arena.wanted, 65);
    assert_null(keel_arena_take(&arena, SIZE_MAX / 2 + 2, 2));
    assert_null(KEEL_ARENA_NEW(&arena, uint8_t, -1));
    assert_non_null(keel_arena_take(&arena, 1, 48));
}

TEST(releasing_keeps_the_high_water_mark)
{
    keel_arena arena = keel_arena_over(test_memory(64), 64);
    keel_arena_take(&arena, 1, 16);
    size_t mark = arena.used;
    void *block = keel_arena_take(&arena, 1, 32);
    keel_arena_release(&arena, mark);
    assert_ptr_equal(keel_arena_take(&arena, 1, 8), block);
    assert_int_equal(arena.high_water, 48);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_are_zeroed_aligned_and_apart),
        cmocka_unit_test(a_refusal_says_what_it_needed_and_takes_nothing),
        cmocka_unit_test(releasing_keeps_the_high_water_mark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
