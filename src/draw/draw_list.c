#include "keel/draw_list.h"

#include "draw/block.h"

#include <string.h>

/* A key is, from the top: 8 bits of layer, 32 of y, 1 that marks a call, and the entry's index. */
enum { INDEX_BITS = 23, Y_SHIFT = 24, LAYER_SHIFT = 56, DIGIT_COUNT = 256 };

typedef union entry {
    keel_sprite sprite;
    struct {
        keel_draw_call *function;
        const void *user;
        int32_t item;
    } call;
} entry;

struct keel_draw_list {
    int32_t capacity, count;
    uint32_t slots[DIGIT_COUNT];
    uint64_t keys[]; /* twice the capacity, and then the entries */
};

static entry *entries_of(keel_draw_list *list)
{
    return (entry *)(list->keys + 2 * list->capacity);
}

size_t keel_draw_list_size(const keel_draw_list_desc *desc)
{
    if (!desc || !keel_within(desc->capacity, 1, KEEL_DRAW_LIST_MAX_CAPACITY)) {
        return 0;
    }
    return sizeof(keel_draw_list) + (size_t)desc->capacity * (2 * sizeof(uint64_t) + sizeof(entry));
}

keel_draw_list *keel_draw_list_init(void *memory, size_t size, const keel_draw_list_desc *desc)
{
    if (!keel_block_fits(memory, size, keel_draw_list_size(desc))) {
        return NULL;
    }
    keel_draw_list *list = memory;
    list->capacity = desc->capacity;
    list->count = 0;
    return list;
}

/* Bits that rise as the number does. */
static uint32_t rank_of(float y)
{
    uint32_t bits;
    y = keel_max(y, -3e38f) + 0.0f; /* so NaN comes first, and -0 is 0 */
    memcpy(&bits, &y, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}

static keel_status add(keel_draw_list *list, int32_t layer, float y, bool is_call, const void *data, size_t size)
{
    if (!list || list->count == list->capacity) {
        return KEEL_FULL;
    }
    list->keys[list->count] = (uint64_t)(keel_clamp_int(layer, -128, 127) + 128) << LAYER_SHIFT |
                              (uint64_t)rank_of(y) << Y_SHIFT | (uint64_t)is_call << INDEX_BITS | (uint32_t)list->count;
    memcpy(&entries_of(list)[list->count++], data, size);
    return KEEL_OK;
}

keel_status keel_draw_list_add(keel_draw_list *list, int32_t layer, float y, const keel_sprite *sprite)
{
    return add(list, layer, y, false, sprite, sizeof *sprite);
}

keel_status keel_draw_list_add_call(keel_draw_list *list, int32_t layer, float y, keel_draw_call *call,
                                    const void *user, int32_t item)
{
    entry made = {.call = {call, user, item}};
    return call ? add(list, layer, y, true, &made, sizeof made.call) : KEEL_INVALID;
}

/* One pass of a radix sort, which keeps the order of equal digits. */
static void sort_by_digit(keel_draw_list *list, const uint64_t *from, uint64_t *to, int shift)
{
    const int32_t count = list->count;
    memset(list->slots, 0, sizeof list->slots);
    for (int32_t i = 0; i < count; i++) {
        list->slots[(uint8_t)(from[i] >> shift)]++;
    }
    for (uint32_t digit = 0, total = 0; digit < DIGIT_COUNT; digit++) {
        total += list->slots[digit];
        list->slots[digit] = total - list->slots[digit];
    }
    for (int32_t i = 0; i < count; i++) {
        to[list->slots[(uint8_t)(from[i] >> shift)]++] = from[i];
    }
}

static const uint64_t *sort(keel_draw_list *list)
{
    uint64_t *keys = list->keys;
    uint64_t *spare = list->keys + list->capacity;
    uint64_t varying = 0;
    for (int32_t i = 1; i < list->count; i++) {
        varying |= keys[i] ^ keys[0];
    }
    for (int shift = Y_SHIFT; shift < 64; shift += 8) {
        if ((uint8_t)(varying >> shift)) {
            sort_by_digit(list, keys, spare, shift);
            uint64_t *sorted = spare;
            spare = keys;
            keys = sorted;
        }
    }
    return keys;
}

void keel_draw_list_flush(keel_draw_list *list, keel_canvas *canvas, const keel_camera *camera)
{
    if (!list) {
        return;
    }
    const uint64_t *keys = sort(list);
    for (int32_t i = 0; i < list->count; i++) {
        const entry *next = &entries_of(list)[keys[i] & ((1u << INDEX_BITS) - 1)];
        if (keys[i] >> INDEX_BITS & 1) {
            next->call.function(canvas, camera, next->call.user, next->call.item);
        } else {
            keel_sprite_draw(canvas, camera, &next->sprite);
        }
    }
    list->count = 0;
}
