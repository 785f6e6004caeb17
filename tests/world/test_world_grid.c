#include "support/test.h"

#include "keel/bit_matrix.h"
#include "keel/hash.h"
#include "keel/world_grid.h"

enum { LIMIT = 9 };

static const keel_cell beyond[] = {{LIMIT + 1, 0},  {-LIMIT - 1, 0},        {0, LIMIT + 1},
                                   {3, -LIMIT - 1}, {INT32_MAX, INT32_MIN}, {INT32_MIN, 0}};

static keel_world_grid *new_world(keel_world_grid_form form)
{
    keel_world_grid_desc desc = {LIMIT, form};
    size_t size = keel_world_grid_size(&desc);
    return keel_world_grid_init(test_memory(size), size, &desc, NULL);
}

static keel_cell cell_number(int32_t i)
{
    return (keel_cell){i % (2 * LIMIT + 1) - LIMIT, i / (2 * LIMIT + 1) - LIMIT};
}

enum { CELLS = (2 * LIMIT + 1) * (2 * LIMIT + 1) };

TEST(a_limit_of_250_takes_about_a_byte_a_cell)
{
    assert_in_range(keel_world_grid_size(&(keel_world_grid_desc){.limit = 250}), 501 * 501, 253000);
    assert_in_range(keel_bit_matrix_size(&(keel_bit_matrix_desc){250, 1}), 501 * 501 / 8, 501 * 501 / 8 + 16);
}

TEST(the_packed_form_keeps_seven_bits_of_id_and_a_flag_apart)
{
    keel_world_grid *world = new_world(KEEL_WORLD_GRID_PACKED);
    for (int32_t i = 0; i < CELLS; i++) {
        assert_int_equal(keel_world_grid_set_id(world, cell_number(i), 127), KEEL_OK);
        assert_int_equal(keel_world_grid_set_spawned(world, cell_number(i), i % 3 == 0), KEEL_OK);
        assert_int_equal(keel_world_grid_set_id(world, cell_number(i), i % 128), KEEL_OK);
    }
    for (int32_t i = 0; i < CELLS; i++) {
        assert_int_equal(keel_world_grid_id(world, cell_number(i)), i % 128);
        assert_int_equal(keel_world_grid_is_spawned(world, cell_number(i)), i % 3 == 0);
    }
    assert_int_equal(keel_world_grid_set_id(world, cell_number(0), 128), KEEL_RANGE);
    assert_int_equal(keel_world_grid_set_id(world, cell_number(0), -1), KEEL_RANGE);
}

TEST(the_wide_form_has_256_ids_and_no_flag)
{
    keel_world_grid *world = new_world(KEEL_WORLD_GRID_WIDE);
    for (int32_t i = 0; i < CELLS; i++) {
        assert_int_equal(keel_world_grid_set_id(world, cell_number(i), i % 256), KEEL_OK);
    }
    for (int32_t i = 0; i < CELLS; i++) {
        assert_int_equal(keel_world_grid_id(world, cell_number(i)), i % 256);
        assert_false(keel_world_grid_is_spawned(world, cell_number(i)));
    }
    assert_int_equal(keel_world_grid_set_id(world, cell_number(0), 256), KEEL_RANGE);
    assert_int_equal(keel_world_grid_set_spawned(world, cell_number(0), true), KEEL_UNSUPPORTED);
}

TEST(beyond_the_limit_is_a_wall_that_cannot_be_changed)
{
    keel_world_grid *world = new_world(KEEL_WORLD_GRID_PACKED);
    for (int32_t i = 0; i < KEEL_COUNT_OF(beyond); i++) {
        assert_int_equal(keel_world_grid_set_id(world, beyond[i], 5), KEEL_RANGE);
        assert_int_equal(keel_world_grid_set_spawned(world, beyond[i], true), KEEL_RANGE);
        assert_int_equal(keel_world_grid_id(world, beyond[i]), KEEL_WORLD_GRID_WALL);
        assert_false(keel_world_grid_is_spawned(world, beyond[i]));
    }
}

TEST(a_limit_too_large_for_memory_is_refused_with_the_size_it_would_need)
{
    keel_error error;
    void *memory = test_memory(1000);
    assert_null(keel_world_grid_init(memory, 1000, &(keel_world_grid_desc){.limit = 250}, &error));
    assert_int_equal(error.status, KEEL_FULL);
    assert_contains(error.message, "a limit of 250 needs 252514 bytes, and there are 1000");
    assert_null(keel_world_grid_init(memory, 1000, &(keel_world_grid_desc){.limit = INT32_MAX}, &error));
    assert_int_equal(error.status, KEEL_LIMIT);
    assert_contains(error.message, "18446744065119617025 bytes"); /* (2^32 - 1)^2 */
    assert_null(keel_world_grid_init(memory, 1000, &(keel_world_grid_desc){.limit = -1}, &error));
    assert_int_equal(error.status, KEEL_INVALID);
}

TEST(a_bit_matrix_of_any_depth_keeps_each_cell_apart)
{
    for (int32_t bits = 1; bits <= 8; bits *= 2) {
        keel_bit_matrix_desc desc = {LIMIT, bits};
        size_t size = keel_bit_matrix_size(&desc);
        assert_null(keel_bit_matrix_init(test_memory(size), size - 1, &desc));
        keel_bit_matrix *matrix = keel_bit_matrix_init(test_memory(size), size, &desc);
        uint32_t values = 1u << bits;
        for (int32_t i = 0; i < CELLS; i++) {
            assert_int_equal(keel_bit_matrix_get(matrix, cell_number(i)), 0);
            keel_bit_matrix_set(matrix, cell_number(i), values - 1);
            assert_int_equal(keel_bit_matrix_set(matrix, cell_number(i), keel_hash_cell(1, i, 0) % values), KEEL_OK);
        }
        for (int32_t i = 0; i < CELLS; i++) {
            assert_int_equal(keel_bit_matrix_get(matrix, cell_number(i)), keel_hash_cell(1, i, 0) % values);
        }
        for (int32_t i = 0; i < KEEL_COUNT_OF(beyond); i++) {
            assert_int_equal(keel_bit_matrix_set(matrix, beyond[i], 1), KEEL_RANGE);
            assert_int_equal(keel_bit_matrix_get(matrix, beyond[i]), 0);
        }
        assert_int_equal(keel_bit_matrix_set(matrix, cell_number(0), values), KEEL_RANGE);
    }
    assert_int_equal(keel_bit_matrix_size(&(keel_bit_matrix_desc){LIMIT, 3}), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_limit_of_250_takes_about_a_byte_a_cell),
        cmocka_unit_test(the_packed_form_keeps_seven_bits_of_id_and_a_flag_apart),
        cmocka_unit_test(the_wide_form_has_256_ids_and_no_flag),
        cmocka_unit_test(beyond_the_limit_is_a_wall_that_cannot_be_changed),
        cmocka_unit_test(a_limit_too_large_for_memory_is_refused_with_the_size_it_would_need),
        cmocka_unit_test(a_bit_matrix_of_any_depth_keeps_each_cell_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
