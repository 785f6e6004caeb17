/* A pool of things that come and go. Handles are checked, and the order in which actors run is that in which they were
 * added, so using a slot again changes neither that order nor what an old handle means.
 *
 *     keel_actors_desc desc = {.capacity = 1000, .item_size = sizeof(monster)};
 *     size_t size = keel_actors_size(&desc);
 *     keel_actors *actors = keel_actors_init(malloc(size), size, &desc);
 *
 *     for (keel_actor_cursor at = {0}; keel_actors_next(actors, &at);) {
 *         if (think(at.item) == DEAD) {
 *             keel_actors_remove(actors, at.actor);
 *         }
 *     }
 *     keel_actors_end_tick(actors);
 *
 * The block has no pointers, so it can be part of a game's state. Items may be changed if the block may. */
#ifndef KEEL_ACTORS_H
#define KEEL_ACTORS_H

#include "keel/status.h"

KEEL_BEGIN_DECLS

typedef struct keel_actors keel_actors;

/* All zero is nobody. A handle comes round again only after its slot has been used 2^31 / capacity times or more. */
typedef struct keel_actor {
    uint32_t id;
} keel_actor;

enum { KEEL_ACTORS_MAX = 1 << 20 };

typedef struct keel_actors_desc {
    int32_t capacity;
    size_t item_size; /* 0 if you keep arrays of your own, by slot; all items together take at most 1 GB */
} keel_actors_desc;

/* 0 if `desc` is invalid. */
size_t keel_actors_size(const keel_actors_desc *desc);

/* NULL if `desc` is invalid or the memory is missing or too small. */
keel_actors *keel_actors_init(void *memory, size_t size, const keel_actors_desc *desc);

/* Adds an actor, last in the order, with its item zeroed. KEEL_FULL, and nobody, if no slot is free. */
keel_status keel_actors_add(keel_actors *actors, keel_actor *actor);

/* The actor stops being alive and is passed over from now on, but keeps its slot and item until the tick ends.
 * KEEL_NOT_FOUND if it is not alive. */
keel_status keel_actors_remove(keel_actors *actors, keel_actor actor);

/* Frees and zeroes the slots of those that were removed. Not while a cursor is in use. */
void keel_actors_end_tick(keel_actors *actors);

bool keel_actors_is_alive(const keel_actors *actors, keel_actor actor);

/* How many are alive. */
int32_t keel_actors_count(const keel_actors *actors);

/* NULL once the actor has lost its slot. */
void *keel_actors_item(const keel_actors *actors, keel_actor actor);

/* From 0 to `capacity` - 1, or -1 once the actor has lost it. */
int32_t keel_actors_slot(const keel_actors *actors, keel_actor actor);

/* Who has a slot, alive or not; nobody if it is free or out of range. */
keel_actor keel_actors_in_slot(const keel_actors *actors, int32_t slot);

/* Starts as all zero. */
typedef struct keel_actor_cursor {
    void *item;
    keel_actor actor;
    int32_t slot;
    int32_t next, end; /* private */
} keel_actor_cursor;

/* Moves to the next living actor, or returns false. Those added after its first call wait for the next cursor. */
bool keel_actors_next(const keel_actors *actors, keel_actor_cursor *cursor);

KEEL_END_DECLS

#endif
