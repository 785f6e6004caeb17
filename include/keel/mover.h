/* A box that moves over a navigation layer and among moving platforms, seen from the side or from above.
 *
 *     keel_terrain terrain = {.nav = nav};
 *     keel_mover hero = keel_mover_at(feet, (keel_vec2){12, 14});
 *
 *     velocity.y += gravity * dt;
 *     keel_mover_move(&hero, &terrain, keel_vec2_scale(velocity, dt), KEEL_MOVE_CLING);
 *     if (hero.contacts & (KEEL_CONTACT_FLOOR | KEEL_CONTACT_CEILING)) {
 *         velocity.y = 0;
 *     }
 *
 * The box meets walls and ledges with its whole width, and slopes with its centre line. Every move is swept, and is
 * worked out in whole subpixels: a gap of just the box's size admits it, and a mirrored map gives a mirrored path. */
#ifndef KEEL_MOVER_H
#define KEEL_MOVER_H

#include "keel/nav.h"

KEEL_BEGIN_DECLS

/* A box that carries and pushes movers, and that nothing stops. Its fields are in subpixels. */
typedef struct keel_platform {
    keel_cell corner, previous; /* top left */
    keel_cell size;
    uint32_t one_way;
} keel_platform;

keel_platform keel_platform_at(keel_rect rect, bool one_way);

/* Puts its top left corner there. Call it for each platform once a tick, moving or not, before any mover moves. */
void keel_platform_move(keel_platform *platform, keel_vec2 corner);

/* Where it is `fraction` of the way through its last move. */
keel_rect keel_platform_blend(const keel_platform *platform, float fraction);

/* All that a mover can meet. Keep each platform at the same index from tick to tick. */
typedef struct keel_terrain {
    const keel_nav *nav;
    const keel_platform *platforms;
    int32_t platform_count;
} keel_terrain;

enum {
    KEEL_CONTACT_FLOOR = 1,   /* it ended on the ground */
    KEEL_CONTACT_CEILING = 2, /* this and the next two: it was stopped that way */
    KEEL_CONTACT_LEFT = 4,
    KEEL_CONTACT_RIGHT = 8,
    KEEL_CONTACT_ONE_WAY = 16, /* its ground can be dropped through */
    KEEL_CONTACT_CRUSHED = 32  /* a platform squeezed it, or it is inside a tile and cannot move */
};

typedef struct keel_mover {
    keel_cell feet, previous;   /* the middle of the bottom side, in subpixels */
    int32_t half_width, height; /* in subpixels */
    uint32_t contacts;          /* KEEL_CONTACT_ bits from the last move */
    int32_t platform;           /* the index of the one that it stands on, or -1 */
    float slope;                /* how far its ground falls for each unit to the right */
} keel_mover;

/* A mover at rest. Its size is kept between a sixteenth of a unit and 4,096, and its feet within KEEL_WORLD_LIMIT. */
keel_mover keel_mover_at(keel_vec2 feet, keel_vec2 size);

enum {
    KEEL_MOVE_CLING = 1, /* unless moving up, follow the ground down slopes */
    KEEL_MOVE_DROP = 2   /* fall through one-way floors */
};

/* One tick's move: platforms carry or push the mover, then it goes as far along `motion` as it can, sliding along what
 * it meets. Slopes lift or lower it without slowing it. NaN counts as 0. `flags` are KEEL_MOVE_ bits. */
void keel_mover_move(keel_mover *mover, const keel_terrain *terrain, keel_vec2 motion, uint32_t flags);

/* The same seen from above, where nothing is one-way and platforms only push. Heading straight into a corner that it
 * overlaps by at most `nudge` units, or into a slanted wall, the mover is steered round at its own speed. */
void keel_mover_slide(keel_mover *mover, const keel_terrain *terrain, keel_vec2 motion, float nudge);

/* Whether the mover may be where it is. Ask of a copy before growing or teleporting one. */
bool keel_mover_fits(const keel_mover *mover, const keel_terrain *terrain);

/* Frees a mover that was placed in a wall, or had one built on it: takes it the fewest whole units up, sideways or
 * down, at most `reach`, to where it fits. False, with no change, if there is no such place. */
bool keel_mover_unstick(keel_mover *mover, const keel_terrain *terrain, float reach);

keel_vec2 keel_mover_feet(const keel_mover *mover);
keel_rect keel_mover_rect(const keel_mover *mover);

/* Where to draw its feet, `fraction` of the way through the last move. */
keel_vec2 keel_mover_blend(const keel_mover *mover, float fraction);

/* The unit vector that points out of its ground; zero in the air. */
keel_vec2 keel_mover_normal(const keel_mover *mover);

/* The box, with the sides in contact in red, and the ground's normal. */
void keel_mover_debug_draw(const keel_mover *mover, const keel_debug_draw *draw);

KEEL_END_DECLS

#endif
