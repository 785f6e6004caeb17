#include "support/test.h"

#include "keel/random.h"
#include "lua/script/heap.h"

#include <string.h>

enum { CAPACITY = 1 << 20, BLOCKS = 300 };

static keel_heap *fresh_heap(void)
{
    keel_heap *heap = test_memory(CAPACITY);
    keel_heap_init(heap, CAPACITY);
    return heap;
}

static void assert_filled(const uint8_t *bytes, size_t size, int value)
{
    assert_true(size == 0 || (bytes && bytes[0] == (uint8_t)value && memcmp(bytes, bytes + 1, size - 1) == 0));
}

TEST(blocks_keep_their_bytes_through_random_use_and_all_comes_back)
{
    keel_heap *heap = fresh_heap();
    keel_random random = keel_random_stream(1, 0);
    uint8_t *blocks[BLOCKS] = {0};
    size_t sizes[BLOCKS] = {0};
    int refusals = 0;
    for (int step = 0; step < 100000; step++) {
        int i = keel_random_below(&random, BLOCKS), scale = keel_random_below(&random, 17);
        size_t size = (size_t)keel_random_below(&random, 1 << scale);
        uint8_t *resized = keel_heap_resize(heap, blocks[i], size);
        if (!resized && size > 0) {
            assert_true(size > sizes[i]);
            assert_filled(blocks[i], sizes[i], i);
            refusals++;
            continue;
        }
        assert_int_equal((uintptr_t)resized % 8, 0);
        assert_filled(resized, size < sizes[i] ? size : sizes[i], i);
        if (resized) {
            assert_true(resized > (uint8_t *)heap && resized + size <= (uint8_t *)heap + heap->top);
            memset(resized, i, size);
        }
        blocks[i] = resized;
        sizes[i] = size;
    }
    assert_true(refusals > 0);
    for (int i = 0; i < BLOCKS; i++) {
        assert_filled(blocks[i], sizes[i], i);
        keel_heap_resize(heap, blocks[i], 0);
    }
    assert_int_equal(heap->live, 0);
    assert_int_equal(heap->top, sizeof *heap);
}

TEST(freed_neighbours_merge_into_room_for_a_larger_block)
{
    keel_heap *heap = fresh_heap();
    void *small[100];
    for (int i = 0; i < 100; i++) {
        small[i] = keel_heap_resize(heap, NULL, 100);
    }
    uint32_t top = heap->top;
    for (int i = 0; i < 99; i++) {
        keel_heap_resize(heap, small[i * 37 % 99], 0);
    }
    assert_ptr_equal(keel_heap_resize(heap, NULL, 9900), small[0]);
    assert_int_equal(heap->top, top);
}

TEST(a_size_past_the_capacity_is_refused)
{
    keel_heap *heap = fresh_heap();
    assert_null(keel_heap_resize(heap, NULL, CAPACITY));
    assert_null(keel_heap_resize(heap, NULL, SIZE_MAX));
    assert_non_null(keel_heap_resize(heap, NULL, CAPACITY - sizeof *heap - 8));
    assert_null(keel_heap_resize(heap, NULL, 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_keep_their_bytes_through_random_use_and_all_comes_back),
        cmocka_unit_test(freed_neighbours_merge_into_room_for_a_larger_block),
        cmocka_unit_test(a_size_past_the_capacity_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
