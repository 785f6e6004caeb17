/* The parts of a move, for the controllers that are built on it. Lengths are in subpixels. */
#ifndef KEEL_MOTION_MOVER_PRIVATE_H
#define KEEL_MOTION_MOVER_PRIVATE_H

#include "keel/mover.h"
#include "world/nav_private.h"

enum { MOVER_LIMIT = (int32_t)KEEL_WORLD_LIMIT * KEEL_SUBPIXELS, MOVER_FAR = 1 << 29 };

/* Beside the public flags: a platform's index plus one, shifted by this much, leaves that platform out. */
enum { MOVER_SKIP_SHIFT = 2 };

static inline keel_cell mover_subpixels(keel_vec2 pixels)
{
    return (keel_cell){nav_subpixels(pixels.x), nav_subpixels(pixels.y)};
}

static inline int32_t mover_abs(int32_t value)
{
    return value < 0 ? -value : value;
}

/* Lets the platforms that have moved carry and push the mover. KEEL_CONTACT_CRUSHED or 0. */
uint32_t keel_mover_meet_platforms(keel_mover *mover, const keel_terrain *terrain);

/* Whether the mover is inside a solid platform. */
bool keel_mover_in_platform(const keel_mover *mover, const keel_terrain *terrain);

/* The start of a tick. Returns contacts to add to those of the tick's last sweep. */
static inline uint32_t mover_begin(keel_mover *mover, const keel_terrain *terrain)
{
    mover->previous = mover->feet;
    return terrain->platform_count > 0 ? keel_mover_meet_platforms(mover, terrain) : 0;
}

/* Moves among things that keep still, and sets the contacts. */
void keel_mover_sweep(keel_mover *mover, const keel_terrain *terrain, keel_cell motion, uint32_t flags);

/* For a `motion` along one axis that is blocked: the shortest step along the other, at most `reach`, after which it is
 * not. 0 if there is none, or if both ways are as short. */
int32_t keel_mover_way_round(const keel_mover *mover, const keel_terrain *terrain, keel_cell motion, int32_t reach,
                             uint32_t flags);

#endif
