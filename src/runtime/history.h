/* A ring of blocks of any size, in which a new block pushes out the oldest. */
#ifndef KEEL_RUNTIME_HISTORY_H
#define KEEL_RUNTIME_HISTORY_H

#include "keel/common.h"

enum { KEEL_HISTORY_SLOTS = 1024 };

typedef struct keel_history {
    uint8_t *memory;
    size_t capacity;
    int32_t oldest, count;
    struct {
        size_t start, end;
    } slots[KEEL_HISTORY_SLOTS];
} keel_history;

/* Aligned room for a new newest block, or NULL, and an empty ring, if it is larger than the whole. */
void *keel_history_push(keel_history *history, size_t size);

/* Block 0 is the oldest. Lower `count` to drop the newest. */
void *keel_history_at(const keel_history *history, int32_t index);

#endif
