#include "keel/arena.h"

#include <string.h>

static size_t saturating_add(size_t a, size_t b)
{
    return a > SIZE_MAX - b ? SIZE_MAX : a + b;
}

keel_arena keel_arena_over(void *memory, size_t capacity)
{
    return (keel_arena){.memory = memory, .capacity = memory ? capacity : 0};
}

size_t keel_arena_footprint(size_t size)
{
    return saturating_add(size, (0 - size) % KEEL_ARENA_ALIGNMENT);
}

void *keel_arena_reserve(keel_arena *arena, size_t size)
{
    /* Aligned from the start of the block, not by address, so that a layout does not depend on where it lies. */
    size_t start = keel_arena_footprint(arena->used);
    size_t end = saturating_add(start, size);
    if (end > arena->capacity || !arena->memory) {
        arena->wanted = end > arena->wanted ? end : arena->wanted;
        return NULL;
    }
    arena->used = end;
    arena->high_water = end > arena->high_water ? end : arena->high_water;
    return arena->memory + start;
}

void *keel_arena_take(keel_arena *arena, size_t count, size_t item_size)
{
    size_t size = item_size > 0 && count > SIZE_MAX / item_size ? SIZE_MAX : count * item_size;
    void *block = keel_arena_reserve(arena, size);
    return block ? memset(block, 0, size) : NULL;
}

void keel_arena_release(keel_arena *arena, size_t mark)
{
    arena->used = mark < arena->used ? mark : arena->used;
}
