/* Moving platforms. Each is taken to have moved along x and then along y, so that none can jump over a mover. */
#include "motion/mover_private.h"

static keel_cell within_world(keel_cell point)
{
    return (keel_cell){keel_clamp_int(point.x, -MOVER_LIMIT, MOVER_LIMIT),
                       keel_clamp_int(point.y, -MOVER_LIMIT, MOVER_LIMIT)};
}

keel_platform keel_platform_at(keel_rect rect, bool one_way)
{
    keel_cell corner = within_world(mover_subpixels(rect.min)), far = within_world(mover_subpixels(rect.max));
    keel_cell size = {keel_max_int(far.x - corner.x, 1), keel_max_int(far.y - corner.y, 1)};
    return (keel_platform){corner, corner, size, one_way};
}

void keel_platform_move(keel_platform *platform, keel_vec2 corner)
{
    platform->previous = platform->corner;
    platform->corner = within_world(mover_subpixels(corner));
}

keel_rect keel_platform_blend(const keel_platform *platform, float fraction)
{
    keel_vec2 corner = keel_vec2_lerp((keel_vec2){nav_pixels(platform->previous.x), nav_pixels(platform->previous.y)},
                                      (keel_vec2){nav_pixels(platform->corner.x), nav_pixels(platform->corner.y)},
                                      keel_clamp(fraction, 0, 1));
    return (keel_rect){corner, {corner.x + nav_pixels(platform->size.x), corner.y + nav_pixels(platform->size.y)}};
}

static bool shares_columns(const keel_mover *mover, int32_t left, int32_t width)
{
    return left < mover->feet.x + mover->half_width && left + width > mover->feet.x - mover->half_width;
}

static bool shares_rows(const keel_mover *mover, int32_t top, int32_t height)
{
    return top < mover->feet.y && top + height > mover->feet.y - mover->height;
}

bool keel_mover_in_platform(const keel_mover *mover, const keel_terrain *terrain)
{
    for (int32_t i = 0; i < terrain->platform_count; i++) {
        const keel_platform *platform = &terrain->platforms[i];
        if (!platform->one_way && shares_columns(mover, platform->corner.x, platform->size.x) &&
            shares_rows(mover, platform->corner.y, platform->size.y)) {
            return true;
        }
    }
    return false;
}

/* Along one axis: how far a platform that went from `before` to `after` has shoved a mover from `low` to `high`. */
static int32_t shove(int32_t before, int32_t after, int32_t size, int32_t low, int32_t high)
{
    if (before + size <= low && after + size > low) {
        return after + size - low;
    }
    return before >= high && after < high ? after - high : 0;
}

static uint32_t without(int32_t platform)
{
    return (uint32_t)(platform + 1) << MOVER_SKIP_SHIFT;
}

/* False if something stood in the way. */
static bool push(keel_mover *mover, const keel_terrain *terrain, int32_t index, keel_cell motion, uint32_t flags)
{
    keel_cell goal = {mover->feet.x + motion.x, mover->feet.y + motion.y};
    if (motion.x == 0 && motion.y == 0) {
        return true;
    }
    keel_mover_sweep(mover, terrain, motion, flags | without(index));
    return motion.x != 0 ? mover->feet.x == goal.x : mover->feet.y == goal.y;
}

static bool yield_to(keel_mover *mover, const keel_terrain *terrain, int32_t index)
{
    const keel_platform *platform = &terrain->platforms[index];
    bool yielded = true;
    if (!platform->one_way && shares_rows(mover, platform->previous.y, platform->size.y)) {
        int32_t across = shove(platform->previous.x, platform->corner.x, platform->size.x,
                               mover->feet.x - mover->half_width, mover->feet.x + mover->half_width);
        yielded = push(mover, terrain, index, (keel_cell){across, 0}, 0);
    }
    if (shares_columns(mover, platform->corner.x, platform->size.x)) {
        int32_t down = shove(platform->previous.y, platform->corner.y, platform->size.y, mover->feet.y - mover->height,
                             mover->feet.y);
        /* A mover that a one-way platform cannot lift slips through it, and one that is pressed on to a one-way floor
         * through that. */
        if (down < 0 || !platform->one_way) {
            yielded &= push(mover, terrain, index, (keel_cell){0, down}, KEEL_MOVE_DROP) || platform->one_way;
        }
    }
    return yielded;
}

static void ride(keel_mover *mover, const keel_terrain *terrain, int32_t index)
{
    const keel_platform *platform = &terrain->platforms[index];
    if (mover->feet.y == platform->previous.y && shares_columns(mover, platform->previous.x, platform->size.x)) {
        keel_cell motion = {platform->corner.x - platform->previous.x, platform->corner.y - platform->previous.y};
        keel_mover_sweep(mover, terrain, motion, without(index));
    }
}

uint32_t keel_mover_meet_platforms(keel_mover *mover, const keel_terrain *terrain)
{
    if (mover->platform >= 0 && mover->platform < terrain->platform_count) {
        ride(mover, terrain, mover->platform);
    }
    bool yielded = true;
    for (int32_t i = 0; i < terrain->platform_count; i++) {
        yielded &= yield_to(mover, terrain, i);
    }
    return yielded && !keel_mover_in_platform(mover, terrain) ? 0 : KEEL_CONTACT_CRUSHED;
}
