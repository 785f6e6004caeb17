/* An allocator that lives wholly inside one block, so that copying the block's used part saves everything in it. */
#ifndef KEEL_LUA_SCRIPT_HEAP_H
#define KEEL_LUA_SCRIPT_HEAP_H

#include "keel/common.h"

enum { KEEL_HEAP_BINS = 192 };

/* The blocks follow this struct in memory. Places are offsets from its start. */
typedef struct keel_heap {
    uint32_t capacity;
    uint32_t top;       /* nothing at or above it is in use */
    uint32_t last_size; /* of the block that ends at `top` */
    uint32_t live;      /* bytes in the blocks that are in use */
    uint64_t filled_bins[KEEL_HEAP_BINS / 64];
    uint32_t bins[KEEL_HEAP_BINS]; /* lists of free blocks, by size */
} keel_heap;

/* `capacity` counts from the start of `heap`, and is under 2 GB. */
void keel_heap_init(keel_heap *heap, size_t capacity);

/* As realloc, with blocks aligned to 8. A `size` of 0 frees. Shrinking never fails. */
void *keel_heap_resize(keel_heap *heap, void *memory, size_t size);

/* The last `size` bytes of the block, for whoever asked for that many more than they show. */
void *keel_heap_tail(const void *memory, size_t size);

#endif
