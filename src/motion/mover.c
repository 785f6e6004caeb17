#include "motion/mover_private.h"

enum { SMALLEST = KEEL_SUBPIXELS / 16, LARGEST = 4096 * KEEL_SUBPIXELS, FURTHEST_SEARCH = 256 * KEEL_SUBPIXELS };

keel_mover keel_mover_at(keel_vec2 feet, keel_vec2 size)
{
    keel_cell at = mover_subpixels(feet);
    at = (keel_cell){keel_clamp_int(at.x, -MOVER_LIMIT, MOVER_LIMIT), keel_clamp_int(at.y, -MOVER_LIMIT, MOVER_LIMIT)};
    return (keel_mover){.feet = at,
                        .previous = at,
                        .half_width = keel_clamp_int(nav_subpixels(size.x), SMALLEST, LARGEST) / 2,
                        .height = keel_clamp_int(nav_subpixels(size.y), SMALLEST, LARGEST),
                        .platform = -1};
}

/* The commonest move of all, along ground that the navigation layer knows to be clear. It ends where the sweep would.
 * False, with no change, if the way leads anywhere else. */
static bool walk_clear_ground(keel_mover *mover, const keel_nav *nav, int32_t step)
{
    int32_t width = nav->tile_width, height = nav->tile_height;
    int32_t x = mover->feet.x - nav->origin.x, y = mover->feet.y - nav->origin.y;
    if (x <= 0 || y < 0 || 2 * mover->half_width > NAV_WALKER_TILES * width ||
        mover->height > NAV_WALKER_TILES * height) {
        return false;
    }
    int32_t column = (x - (step < 0)) / width, along = x - column * width, goal = along + step;
    for (;;) {
        int32_t row = y / height;
        nav_cell ground = nav_cell_at(nav, column, row);
        if (!(ground.sides & NAV_CLEAR_WALK)) {
            ground = nav_cell_at(nav, column, --row); /* the foot of a slope is on the line between two rows */
        }
        if (!(ground.sides & NAV_CLEAR_WALK) || row * height + nav_surface(nav, ground, along) != y ||
            (along | step) == 0) {
            return false;
        }
        along = keel_clamp_int(goal, 0, width);
        y = row * height + nav_surface(nav, ground, along);
        if (along == goal) {
            mover->feet = (keel_cell){mover->feet.x + step, nav->origin.y + y};
            mover->contacts = KEEL_CONTACT_FLOOR;
            mover->platform = -1;
            mover->slope = (float)(ground.edges[NAV_RIGHT] - ground.edges[NAV_LEFT]) / (float)width;
            return true;
        }
        column += step < 0 ? -1 : 1;
        goal += step < 0 ? width : -width;
        along = width - along;
    }
}

void keel_mover_move(keel_mover *mover, const keel_terrain *terrain, keel_vec2 motion, uint32_t flags)
{
    int32_t across = nav_subpixels(motion.x);
    uint32_t crushed = mover_begin(mover, terrain);
    bool walks = (mover->contacts & KEEL_CONTACT_FLOOR) && (flags & KEEL_MOVE_CLING) && motion.y >= 0;
    if (walks && terrain->platform_count == 0 && walk_clear_ground(mover, terrain->nav, across)) {
        return;
    }
    keel_cell step = {across, nav_subpixels(motion.y)};
    keel_mover_sweep(mover, terrain, step, flags & (KEEL_MOVE_CLING | KEEL_MOVE_DROP));
    mover->contacts |= crushed;
}

/* Whether the mover can step `aside`, across the line of `motion`, and then make all of that. */
static bool passes(keel_mover mover, const keel_terrain *terrain, keel_cell motion, int32_t aside, uint32_t flags)
{
    keel_cell step = motion.x == 0 ? (keel_cell){aside, 0} : (keel_cell){0, aside};
    keel_cell goal = {mover.feet.x + step.x + motion.x, mover.feet.y + step.y + motion.y};
    keel_mover_sweep(&mover, terrain, step, flags);
    keel_mover_sweep(&mover, terrain, motion, flags);
    return mover.feet.x == goal.x && mover.feet.y == goal.y;
}

/* The least step from `fails` towards `works` that passes. */
static int32_t least_step(const keel_mover *mover, const keel_terrain *terrain, keel_cell motion, int32_t fails,
                          int32_t works, uint32_t flags)
{
    while (mover_abs(works - fails) > 1) {
        int32_t middle = fails + (works - fails) / 2;
        *(passes(*mover, terrain, motion, middle, flags) ? &works : &fails) = middle;
    }
    return works;
}

/* The least step one way that passes, or MOVER_FAR. An opening may be no wider than the mover, so the steps to try are
 * those that bring its trailing side level with a tile's, and then the whole reach. */
static int32_t step_aside(const keel_mover *mover, const keel_terrain *terrain, keel_cell motion, int32_t direction,
                          int32_t reach, uint32_t flags)
{
    const keel_nav *nav = terrain->nav;
    int32_t tile = motion.x == 0 ? nav->tile_width : nav->tile_height;
    int32_t trailing = motion.x == 0 ? mover->feet.x - nav->origin.x - direction * mover->half_width
                                     : mover->feet.y - nav->origin.y - (direction > 0 ? mover->height : 0);
    int32_t level = (nav_floor_divide(trailing * direction, tile) + 1) * tile - trailing * direction;
    for (int32_t tried = 0; tried < reach; level += tile) {
        int32_t step = keel_min_int(level, reach);
        if (passes(*mover, terrain, motion, step * direction, flags)) {
            return least_step(mover, terrain, motion, tried * direction, step * direction, flags) * direction;
        }
        tried = step;
    }
    return MOVER_FAR;
}

int32_t keel_mover_way_round(const keel_mover *mover, const keel_terrain *terrain, keel_cell motion, int32_t reach,
                             uint32_t flags)
{
    reach = keel_min_int(reach, FURTHEST_SEARCH);
    int32_t back = step_aside(mover, terrain, motion, -1, reach, flags);
    int32_t on = step_aside(mover, terrain, motion, 1, reach, flags);
    if (back == on) {
        return 0;
    }
    return back < on ? -back : on;
}

void keel_mover_slide(keel_mover *mover, const keel_terrain *terrain, keel_vec2 motion, float nudge)
{
    keel_cell step = mover_subpixels(motion);
    mover->platform = -1;
    uint32_t crushed = mover_begin(mover, terrain);
    keel_cell goal = {mover->feet.x + step.x, mover->feet.y + step.y};
    keel_mover_sweep(mover, terrain, step, KEEL_MOVE_DROP);
    keel_cell rest = {step.x ? goal.x - mover->feet.x : 0, step.y ? goal.y - mover->feet.y : 0};
    int32_t spare = mover_abs(rest.x + rest.y);
    if (nudge > 0 && (step.x == 0 || step.y == 0) && spare > 0) {
        keel_cell ahead = {keel_clamp_int(rest.x, -KEEL_SUBPIXELS, KEEL_SUBPIXELS),
                           keel_clamp_int(rest.y, -KEEL_SUBPIXELS, KEEL_SUBPIXELS)};
        int32_t aside = keel_mover_way_round(mover, terrain, ahead, nav_subpixels(nudge), KEEL_MOVE_DROP);
        if (aside != 0) {
            aside = keel_clamp_int(aside, -spare, spare);
            keel_mover_sweep(mover, terrain, step.x == 0 ? (keel_cell){aside, 0} : (keel_cell){0, aside},
                             KEEL_MOVE_DROP);
            keel_mover_sweep(mover, terrain, rest, KEEL_MOVE_DROP);
        }
    }
    mover->contacts |= crushed;
}

bool keel_mover_fits(const keel_mover *mover, const keel_terrain *terrain)
{
    keel_mover copy = *mover;
    keel_mover_sweep(&copy, terrain, (keel_cell){0, 0}, 0);
    return !(copy.contacts & KEEL_CONTACT_CRUSHED) && !keel_mover_in_platform(mover, terrain);
}

bool keel_mover_unstick(keel_mover *mover, const keel_terrain *terrain, float reach)
{
    static const keel_cell ways[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    int32_t furthest = keel_clamp_int(nav_subpixels(reach), 0, FURTHEST_SEARCH);
    for (int32_t distance = 0; distance <= furthest; distance += KEEL_SUBPIXELS) {
        for (int32_t i = 0; i < KEEL_COUNT_OF(ways); i++) {
            keel_mover moved = *mover;
            moved.feet = (keel_cell){mover->feet.x + ways[i].x * distance, mover->feet.y + ways[i].y * distance};
            if (keel_mover_fits(&moved, terrain)) {
                mover->feet = mover->previous = moved.feet;
                return true;
            }
        }
    }
    return false;
}

keel_vec2 keel_mover_feet(const keel_mover *mover)
{
    return (keel_vec2){nav_pixels(mover->feet.x), nav_pixels(mover->feet.y)};
}

keel_rect keel_mover_rect(const keel_mover *mover)
{
    return (keel_rect){{nav_pixels(mover->feet.x - mover->half_width), nav_pixels(mover->feet.y - mover->height)},
                       {nav_pixels(mover->feet.x + mover->half_width), nav_pixels(mover->feet.y)}};
}

keel_vec2 keel_mover_blend(const keel_mover *mover, float fraction)
{
    keel_vec2 previous = {nav_pixels(mover->previous.x), nav_pixels(mover->previous.y)};
    return keel_vec2_lerp(previous, keel_mover_feet(mover), keel_clamp(fraction, 0, 1));
}

keel_vec2 keel_mover_normal(const keel_mover *mover)
{
    return mover->contacts & KEEL_CONTACT_FLOOR ? keel_vec2_normalize((keel_vec2){mover->slope, -1})
                                                : (keel_vec2){0, 0};
}
