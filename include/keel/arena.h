/* Hands out parts of a block that the caller owns. Nothing is freed singly: a lifetime is a mark to go back to.
 *
 *     keel_arena arena = keel_arena_over(memory, sizeof memory);
 *     size_t mark = arena.used;
 *     keel_vec2 *points = KEEL_ARENA_NEW(&arena, keel_vec2, count);
 *     keel_arena_release(&arena, mark); */
#ifndef KEEL_ARENA_H
#define KEEL_ARENA_H

#include "keel/common.h"

KEEL_BEGIN_DECLS

enum { KEEL_ARENA_ALIGNMENT = 16 };

typedef struct keel_arena {
    uint8_t *memory;
    size_t capacity;
    size_t used;
    size_t high_water; /* the most that was ever in use */
    size_t wanted;     /* the capacity that the largest refused request needed; 0 if none was refused */
} keel_arena;

keel_arena keel_arena_over(void *memory, size_t capacity);

/* Zeroed, aligned room for `count` items, or NULL if there is too little. */
void *keel_arena_take(keel_arena *arena, size_t count, size_t item_size);

#define KEEL_ARENA_NEW(arena, type, count) ((type *)keel_arena_take((arena), (size_t)(count), sizeof(type)))

/* Like keel_arena_take, but leaves the bytes as they are, so a large block costs nothing until it is used. */
void *keel_arena_reserve(keel_arena *arena, size_t size);

/* Gives back all that was taken since `used` was `mark`. */
void keel_arena_release(keel_arena *arena, size_t mark);

/* How much of an arena a request for `size` bytes can use up. */
size_t keel_arena_footprint(size_t size);

KEEL_END_DECLS

#endif
