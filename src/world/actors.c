#include "keel/actors.h"

#include <string.h>

enum { ITEM_ALIGNMENT = 16, MOST_ITEM_BYTES = 1 << 30 };
enum { FREE, ALIVE, REMOVED };

/* After this come each slot's latest id, the run order, the queue of free slots, each slot's life, and the items.
 * An id is a generation, never 0, above a slot. */
struct keel_actors {
    int32_t capacity;
    uint32_t item_size, items_offset;
    uint32_t slot_mask;
    int32_t used;    /* the length of the order */
    int32_t removed; /* of those */
    int32_t first_free;
    uint32_t words[];
};

static uint32_t *ids_of(const keel_actors *actors)
{
    return (uint32_t *)actors->words;
}

static uint32_t *order_of(const keel_actors *actors)
{
    return ids_of(actors) + actors->capacity;
}

/* The slot that has been free longest goes first, which spreads the generations' wear over them all. */
static uint32_t *queue_of(const keel_actors *actors)
{
    return order_of(actors) + actors->capacity;
}

static uint8_t *lives_of(const keel_actors *actors)
{
    return (uint8_t *)(queue_of(actors) + actors->capacity);
}

static void *item_in(const keel_actors *actors, uint32_t slot)
{
    return (uint8_t *)actors + actors->items_offset + slot * actors->item_size;
}

static size_t items_offset(int32_t capacity)
{
    size_t end = sizeof(keel_actors) + (size_t)capacity * (3 * sizeof(uint32_t) + 1);
    return (end + ITEM_ALIGNMENT - 1) / ITEM_ALIGNMENT * ITEM_ALIGNMENT;
}

size_t keel_actors_size(const keel_actors_desc *desc)
{
    if (desc->capacity < 1 || desc->capacity > KEEL_ACTORS_MAX ||
        desc->item_size > (size_t)(MOST_ITEM_BYTES / desc->capacity)) {
        return 0;
    }
    return items_offset(desc->capacity) + (size_t)desc->capacity * desc->item_size;
}

keel_actors *keel_actors_init(void *memory, size_t size, const keel_actors_desc *desc)
{
    size_t needed = keel_actors_size(desc);
    if (!memory || needed == 0 || size < needed) {
        return NULL;
    }
    keel_actors *actors = memset(memory, 0, needed);
    actors->capacity = desc->capacity;
    actors->item_size = (uint32_t)desc->item_size;
    actors->items_offset = (uint32_t)items_offset(desc->capacity);
    for (uint32_t slot = 0; slot < (uint32_t)desc->capacity; slot++) {
        ids_of(actors)[slot] = queue_of(actors)[slot] = slot;
        actors->slot_mask |= slot;
    }
    return actors;
}

keel_status keel_actors_add(keel_actors *actors, keel_actor *actor)
{
    if (actors->used == actors->capacity) {
        *actor = (keel_actor){0};
        return KEEL_FULL;
    }
    uint32_t slot = queue_of(actors)[actors->first_free], generation = actors->slot_mask + 1;
    actors->first_free = (actors->first_free + 1) % actors->capacity;
    uint32_t id = ids_of(actors)[slot] + generation;
    actor->id = ids_of(actors)[slot] = id < generation ? id + generation : id;
    lives_of(actors)[slot] = ALIVE;
    order_of(actors)[actors->used++] = slot;
    return KEEL_OK;
}

keel_status keel_actors_remove(keel_actors *actors, keel_actor actor)
{
    if (!keel_actors_is_alive(actors, actor)) {
        return KEEL_NOT_FOUND;
    }
    lives_of(actors)[actor.id & actors->slot_mask] = REMOVED;
    actors->removed++;
    return KEEL_OK;
}

void keel_actors_end_tick(keel_actors *actors)
{
    if (actors->removed == 0) {
        return;
    }
    uint32_t *order = order_of(actors);
    int32_t kept = 0, free_end = actors->first_free + actors->capacity - actors->used;
    for (int32_t i = 0; i < actors->used; i++) {
        uint32_t slot = order[i];
        order[i] = 0;
        if (lives_of(actors)[slot] == ALIVE) {
            order[kept++] = slot;
        } else {
            lives_of(actors)[slot] = FREE;
            memset(item_in(actors, slot), 0, actors->item_size);
            queue_of(actors)[free_end++ % actors->capacity] = slot;
        }
    }
    actors->used = kept;
    actors->removed = 0;
}

int32_t keel_actors_slot(const keel_actors *actors, keel_actor actor)
{
    int32_t slot = (int32_t)(actor.id & actors->slot_mask);
    return slot < actors->capacity && ids_of(actors)[slot] == actor.id && lives_of(actors)[slot] != FREE ? slot : -1;
}

bool keel_actors_is_alive(const keel_actors *actors, keel_actor actor)
{
    int32_t slot = keel_actors_slot(actors, actor);
    return slot >= 0 && lives_of(actors)[slot] == ALIVE;
}

int32_t keel_actors_count(const keel_actors *actors)
{
    return actors->used - actors->removed;
}

void *keel_actors_item(const keel_actors *actors, keel_actor actor)
{
    int32_t slot = keel_actors_slot(actors, actor);
    return slot >= 0 ? item_in(actors, (uint32_t)slot) : NULL;
}

keel_actor keel_actors_in_slot(const keel_actors *actors, int32_t slot)
{
    bool taken = slot >= 0 && slot < actors->capacity && lives_of(actors)[slot] != FREE;
    return (keel_actor){taken ? ids_of(actors)[slot] : 0};
}

bool keel_actors_next(const keel_actors *actors, keel_actor_cursor *cursor)
{
    if (cursor->next == 0) {
        cursor->end = actors->used;
    }
    while (cursor->next < cursor->end) {
        uint32_t slot = order_of(actors)[cursor->next++];
        if (lives_of(actors)[slot] == ALIVE) {
            cursor->item = item_in(actors, slot);
            cursor->actor.id = ids_of(actors)[slot];
            cursor->slot = (int32_t)slot;
            return true;
        }
    }
    return false;
}
