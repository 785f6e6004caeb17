#include "runtime/history.h"

#include "keel/arena.h"

static int32_t slot_of(const keel_history *history, int32_t index)
{
    return (history->oldest + index) % KEEL_HISTORY_SLOTS;
}

static void drop_oldest(keel_history *history)
{
    history->oldest = slot_of(history, 1);
    history->count--;
}

/* Blocks lie in order of age round the ring, so those in the way are always the oldest. */
static void clear_span(keel_history *history, size_t start, size_t end)
{
    while (history->count > 0 && history->slots[history->oldest].start < end &&
           history->slots[history->oldest].end > start) {
        drop_oldest(history);
    }
}

void *keel_history_push(keel_history *history, size_t size)
{
    size = keel_arena_footprint(size);
    if (size > history->capacity) {
        history->count = 0;
        return NULL;
    }
    size_t start = history->count > 0 ? history->slots[slot_of(history, history->count - 1)].end : 0;
    /* Wrapping once the slots have all been used, too, keeps small blocks from creeping over all of the memory. */
    if (size > history->capacity - start || start / size >= KEEL_HISTORY_SLOTS) {
        clear_span(history, start, history->capacity);
        start = 0;
    }
    clear_span(history, start, start + size);
    if (history->count == KEEL_HISTORY_SLOTS) {
        drop_oldest(history);
    }
    int32_t slot = slot_of(history, history->count++);
    history->slots[slot].start = start;
    history->slots[slot].end = start + size;
    return history->memory + start;
}

void *keel_history_at(const keel_history *history, int32_t index)
{
    return history->memory + history->slots[slot_of(history, index)].start;
}
