/* A spatial index: which things are in a box, a turned view or a ray's way, and which overlap each other. Things may
 * be of any size, and each is reported once.
 *
 *     keel_sectors_desc desc = {.bounds = level, .sector_size = 32, .capacity = 10000};
 *     size_t size = keel_sectors_size(&desc);
 *     keel_sectors *sectors = keel_sectors_init(malloc(size), size, &desc);
 *
 *     keel_sectors_build(sectors, things, thing_count);
 *     int32_t hits = keel_sectors_pairs(sectors, BULLETS, MONSTERS, pairs, KEEL_COUNT_OF(pairs));
 *
 * Moving things are given afresh each tick, which costs less than finding out which have changed sector. Answers, and
 * their order, depend only on the last things given, so the index can be a cache. Boxes that only touch do not
 * overlap. The block has no pointers. */
#ifndef KEEL_SECTORS_H
#define KEEL_SECTORS_H

#include "keel/debug_draw.h"
#include "keel/status.h"

KEEL_BEGIN_DECLS

typedef struct keel_sectors keel_sectors;

enum { KEEL_SECTORS_MAX_ACROSS = 4096, KEEL_SECTORS_MAX_THINGS = 1 << 22 };

#define KEEL_ALL_LAYERS 0xFFFFFFFFu

typedef struct keel_sectors_desc {
    keel_rect bounds;       /* things outside are still found, but crowd the sectors at the edge */
    float sector_size;      /* best a little more than the size of the commonest things */
    int32_t capacity;       /* of moving things */
    int32_t still_capacity; /* of those that are given once */
} keel_sectors_desc;

typedef struct keel_thing {
    keel_rect box;
    uint32_t id;     /* yours: an index, or an actor's id */
    uint32_t layers; /* a query finds the thing if they share a bit */
} keel_thing;

typedef struct keel_pair {
    uint32_t a, b;
} keel_pair;

typedef struct keel_thing_hit {
    uint32_t id;
    float fraction; /* of the way along the ray */
} keel_thing_hit;

/* 0 if `desc` is invalid. */
size_t keel_sectors_size(const keel_sectors_desc *desc);

/* Starts empty. NULL if `desc` is invalid or the memory is missing or too small. */
keel_sectors *keel_sectors_init(void *memory, size_t size, const keel_sectors_desc *desc);

/* Each replaces all the things of its kind. One whose box is inside out or has NaN in it is left out.
 * KEEL_FULL, with no change, for more than the capacity. */
keel_status keel_sectors_build(keel_sectors *sectors, const keel_thing *things, int32_t count);
keel_status keel_sectors_build_still(keel_sectors *sectors, const keel_thing *things, int32_t count);

/* Each query returns how many it found, and writes as many as there is room for. */

int32_t keel_sectors_in_box(const keel_sectors *sectors, keel_rect box, uint32_t layers, uint32_t *ids,
                            int32_t capacity);

/* In a rectangle of `size` about `center`, whose width lies along `angle`. */
int32_t keel_sectors_in_view(const keel_sectors *sectors, keel_vec2 center, keel_vec2 size, float angle,
                             uint32_t layers, uint32_t *ids, int32_t capacity);

/* The nearest first, and then the lowest id; so room for one gives the first hit. */
int32_t keel_sectors_on_ray(const keel_sectors *sectors, keel_vec2 from, keel_vec2 to, uint32_t layers,
                            keel_thing_hit *hits, int32_t capacity);

/* Every two things that overlap, with `a` on one of `a_layers` and `b` on one of `b_layers`; if either could be `a`,
 * the lower id is. Two still things are never a pair. */
int32_t keel_sectors_pairs(const keel_sectors *sectors, uint32_t a_layers, uint32_t b_layers, keel_pair *pairs,
                           int32_t capacity);

/* The sectors, with how many things have their top left corner in each, and every thing's box. */
void keel_sectors_debug_draw(const keel_sectors *sectors, const keel_debug_draw *draw);

/* Triggers turn each tick's pairs into events. They remember, so they belong in a game's state.
 *
 *     keel_triggers_update(triggers, pairs, count);
 *     keel_pair_list entered = keel_triggers_entered(triggers); */
typedef struct keel_triggers keel_triggers;

/* In order of `a`, then `b`. Points into the triggers, and holds until their next update. */
typedef struct keel_pair_list {
    const keel_pair *pairs;
    int32_t count;
} keel_pair_list;

typedef struct keel_triggers_desc {
    int32_t capacity; /* the most pairs that overlap at once */
} keel_triggers_desc;

/* 0 and NULL as for sectors. */
size_t keel_triggers_size(const keel_triggers_desc *desc);
keel_triggers *keel_triggers_init(void *memory, size_t size, const keel_triggers_desc *desc);

/* Takes all the pairs that overlap now, in any order. KEEL_FULL, with no change and no events, if they are too many. */
keel_status keel_triggers_update(keel_triggers *triggers, const keel_pair *pairs, int32_t count);

keel_pair_list keel_triggers_entered(const keel_triggers *triggers);
keel_pair_list keel_triggers_left(const keel_triggers *triggers);
keel_pair_list keel_triggers_inside(const keel_triggers *triggers);

KEEL_END_DECLS

#endif
