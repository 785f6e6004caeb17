#include "keel/sectors.h"

#include <string.h>

enum { INSIDE, ENTERED, LEFT, INCOMING, LISTS };

struct keel_triggers {
    int32_t capacity;
    int32_t counts[LISTS];
    keel_pair pairs[];
};

size_t keel_triggers_size(const keel_triggers_desc *desc)
{
    bool valid = desc && desc->capacity > 0 && desc->capacity <= KEEL_SECTORS_MAX_THINGS;
    return valid ? sizeof(keel_triggers) + (size_t)desc->capacity * LISTS * sizeof(keel_pair) : 0;
}

keel_triggers *keel_triggers_init(void *memory, size_t size, const keel_triggers_desc *desc)
{
    size_t needed = keel_triggers_size(desc);
    if (!memory || needed == 0 || size < needed) {
        return NULL;
    }
    keel_triggers *triggers = memset(memory, 0, needed);
    triggers->capacity = desc->capacity;
    return triggers;
}

static keel_pair_list list_of(const keel_triggers *triggers, int32_t list)
{
    return (keel_pair_list){triggers->pairs + list * triggers->capacity, triggers->counts[list]};
}

static void append(keel_triggers *triggers, int32_t list, keel_pair pair)
{
    triggers->pairs[list * triggers->capacity + triggers->counts[list]++] = pair;
}

static void clear(keel_triggers *triggers, int32_t list)
{
    memset(triggers->pairs + list * triggers->capacity, 0, (size_t)triggers->counts[list] * sizeof(keel_pair));
    triggers->counts[list] = 0;
}

static uint64_t key_of(keel_pair pair)
{
    return (uint64_t)pair.a << 32 | pair.b;
}

static void sift_down(keel_pair *heap, int32_t count, int32_t place, keel_pair pair)
{
    for (int32_t child = 2 * place + 1; child < count; place = child, child = 2 * place + 1) {
        child += child + 1 < count && key_of(heap[child + 1]) > key_of(heap[child]);
        if (key_of(heap[child]) <= key_of(pair)) {
            break;
        }
        heap[place] = heap[child];
    }
    heap[place] = pair;
}

static void heap_sort(keel_pair *pairs, int32_t count)
{
    for (int32_t place = count / 2 - 1; place >= 0; place--) {
        sift_down(pairs, count, place, pairs[place]);
    }
    while (--count > 0) {
        keel_pair last = pairs[count];
        pairs[count] = pairs[0];
        sift_down(pairs, count, 0, last);
    }
}

/* Appends to `list` those of `these` that are not among `those`, once each. Both are in order. */
static void append_missing(keel_triggers *triggers, int32_t list, keel_pair_list these, keel_pair_list those)
{
    for (int32_t i = 0, j = 0; i < these.count; i++) {
        uint64_t key = key_of(these.pairs[i]);
        while (j < those.count && key_of(those.pairs[j]) < key) {
            j++;
        }
        if ((j == those.count || key_of(those.pairs[j]) != key) && (i == 0 || key_of(these.pairs[i - 1]) != key)) {
            append(triggers, list, these.pairs[i]);
        }
    }
}

keel_status keel_triggers_update(keel_triggers *triggers, const keel_pair *pairs, int32_t count)
{
    clear(triggers, ENTERED);
    clear(triggers, LEFT);
    if (count < 0 || count > triggers->capacity) {
        return count < 0 ? KEEL_INVALID : KEEL_FULL;
    }
    for (int32_t i = 0; i < count; i++) {
        append(triggers, INCOMING, pairs[i]);
    }
    heap_sort(triggers->pairs + INCOMING * triggers->capacity, count);
    keel_pair_list now = list_of(triggers, INCOMING), before = list_of(triggers, INSIDE);
    append_missing(triggers, ENTERED, now, before);
    append_missing(triggers, LEFT, before, now);
    clear(triggers, INSIDE);
    append_missing(triggers, INSIDE, now, (keel_pair_list){0});
    clear(triggers, INCOMING);
    return KEEL_OK;
}

keel_pair_list keel_triggers_entered(const keel_triggers *triggers)
{
    return list_of(triggers, ENTERED);
}

keel_pair_list keel_triggers_left(const keel_triggers *triggers)
{
    return list_of(triggers, LEFT);
}

keel_pair_list keel_triggers_inside(const keel_triggers *triggers)
{
    return list_of(triggers, INSIDE);
}
