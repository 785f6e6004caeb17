/* Segregated free lists with boundary tags: taking and freeing cost the same however full the heap is. */
#include "lua/script/heap.h"

#include <string.h>

typedef struct block {
    uint32_t size;        /* with its header; FREE is or-ed in */
    uint32_t size_before; /* of the block that ends here, or 0 */
    uint32_t next, prior; /* in its bin, and only while it is free */
} block;

enum { FREE = 1, HEADER = 8, SMALLEST = sizeof(block), EXACT_BINS = 64 };

static block *at(keel_heap *heap, uint32_t place)
{
    return (block *)(void *)((uint8_t *)heap + place);
}

/* Small sizes have a bin each; larger ones, four for each doubling. */
static uint32_t bin_of(uint32_t size)
{
    if (size < 8 * EXACT_BINS) {
        return size / 8;
    }
    uint32_t power = 31 - (uint32_t)__builtin_clz(size);
    return EXACT_BINS + 4 * (power - 9) + (size >> (power - 2) & 3);
}

static void list(keel_heap *heap, uint32_t place)
{
    block *freed = at(heap, place);
    uint32_t bin = bin_of(freed->size);
    freed->size |= FREE;
    freed->prior = 0;
    freed->next = heap->bins[bin];
    if (freed->next) {
        at(heap, freed->next)->prior = place;
    }
    heap->bins[bin] = place;
    heap->filled_bins[bin / 64] |= 1ull << bin % 64;
}

/* Returns the block's size. */
static uint32_t unlist(keel_heap *heap, uint32_t place)
{
    block *taken = at(heap, place);
    taken->size -= FREE;
    uint32_t bin = bin_of(taken->size);
    *(taken->prior ? &at(heap, taken->prior)->next : &heap->bins[bin]) = taken->next;
    if (taken->next) {
        at(heap, taken->next)->prior = taken->prior;
    }
    if (!heap->bins[bin]) {
        heap->filled_bins[bin / 64] &= ~(1ull << bin % 64);
    }
    return taken->size;
}

static void set_size(keel_heap *heap, uint32_t place, uint32_t size)
{
    at(heap, place)->size = size;
    *(place + size == heap->top ? &heap->last_size : &at(heap, place + size)->size_before) = size;
}

/* Merges the block with its free neighbours, so no two free blocks touch, and none touches the top. */
static void release(keel_heap *heap, uint32_t place)
{
    uint32_t end = place + at(heap, place)->size, before = at(heap, place)->size_before;
    heap->live -= end - place;
    if (before && at(heap, place - before)->size & FREE) {
        place -= unlist(heap, place - before);
    }
    if (end == heap->top) {
        heap->top = place;
        heap->last_size = at(heap, place)->size_before;
        return;
    }
    if (at(heap, end)->size & FREE) {
        end += unlist(heap, end);
    }
    set_size(heap, place, end - place);
    list(heap, place);
}

static void trim(keel_heap *heap, uint32_t place, uint32_t size)
{
    uint32_t spare = at(heap, place)->size - size;
    if (spare >= SMALLEST) {
        set_size(heap, place + size, spare);
        set_size(heap, place, size);
        release(heap, place + size);
    }
}

/* A free block of at least `size` bytes, or 0. */
static uint32_t find_free(keel_heap *heap, uint32_t size)
{
    uint32_t bin = bin_of(size);
    if (heap->bins[bin] && at(heap, heap->bins[bin])->size > size) {
        return heap->bins[bin];
    }
    for (bin++; bin < KEEL_HEAP_BINS; bin = (bin / 64 + 1) * 64) {
        uint64_t filled = heap->filled_bins[bin / 64] >> bin % 64;
        if (filled) {
            return heap->bins[bin + (uint32_t)__builtin_ctzll(filled)];
        }
    }
    return 0;
}

static uint32_t take(keel_heap *heap, uint32_t size)
{
    uint32_t place = find_free(heap, size);
    if (place) {
        heap->live += unlist(heap, place);
        trim(heap, place, size);
    } else if (size <= heap->capacity - heap->top) {
        place = heap->top;
        at(heap, place)->size_before = heap->last_size;
        heap->top += size;
        heap->live += size;
        set_size(heap, place, size);
    }
    return place;
}

static bool resize_in_place(keel_heap *heap, uint32_t place, uint32_t size)
{
    uint32_t old_size = at(heap, place)->size;
    if (size <= old_size) {
        trim(heap, place, size);
        return true;
    }
    if (place + old_size != heap->top || size > heap->capacity - place) {
        return false;
    }
    heap->top = place + size;
    heap->live += size - old_size;
    set_size(heap, place, size);
    return true;
}

void keel_heap_init(keel_heap *heap, size_t capacity)
{
    *heap = (keel_heap){.capacity = (uint32_t)capacity, .top = sizeof *heap};
}

void *keel_heap_resize(keel_heap *heap, void *memory, size_t size)
{
    if (size > heap->capacity) {
        return NULL;
    }
    uint32_t old = memory ? (uint32_t)((uint8_t *)memory - (uint8_t *)heap) - HEADER : 0;
    uint32_t whole = ((uint32_t)size + HEADER + 7) & ~7u;
    if (old && size > 0 && resize_in_place(heap, old, whole)) {
        return memory;
    }
    uint32_t place = size > 0 ? take(heap, whole) : 0;
    uint8_t *moved = place ? (uint8_t *)heap + place + HEADER : NULL;
    if (old && moved) {
        memcpy(moved, memory, at(heap, old)->size - HEADER);
    }
    if (old && (moved || size == 0)) {
        release(heap, old);
    }
    return moved;
}

void *keel_heap_tail(const void *memory, size_t size)
{
    const block *whole = (const void *)((const uint8_t *)memory - HEADER);
    return (uint8_t *)whole + whole->size - size;
}
