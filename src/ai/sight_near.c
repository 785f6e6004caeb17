/* Within a small radius, the edges of tiles cut an eighth of the circle into at most 32 slivers, so its light is one
 * word and a wall's shadow one mask. All eight advance together through the same tiles, without a branch, in loops that
 * compilers vectorise. */
#include "ai/sight_private.h"

enum { QUARTERS = 4 };

static int32_t common_divisor(int32_t a, int32_t b)
{
    while (b != 0) {
        int32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* The slivers that end short of the slope `across` / `ahead`; with `or_on`, also the one that ends on it. */
static uint32_t slivers_before(int32_t across, int32_t ahead, bool or_on)
{
    uint32_t slivers = 0;
    for (int32_t depth = 1; depth < KEEL_SIGHT_NEAR; depth++) {
        for (int32_t edge = 1; edge < 2 * depth; edge += 2) {
            if (common_divisor(edge, depth) == 1 && edge * ahead < across * 2 * depth + or_on) {
                slivers = slivers << 1 | 1;
            }
        }
    }
    return slivers;
}

void keel_sight_prepare_near(keel_sight_tile *tiles, int32_t reach)
{
    for (int32_t depth = 1; depth <= reach; depth++) {
        for (int32_t across = 0; across <= depth; across++, tiles++) {
            uint32_t to_far_edge = slivers_before(2 * across + 1, 2 * depth, false) << 1 | 1;
            uint32_t to_center = slivers_before(across, depth, true) << 1 | 1;
            tiles->span = to_far_edge & ~slivers_before(2 * across - 1, 2 * depth, true);
            tiles->center = to_center & ~slivers_before(across, depth, false);
        }
    }
}

static inline uint32_t all_if(bool condition)
{
    return 0u - condition;
}

void keel_sight_cast_near(keel_sight *sight, const keel_sight_quarter *quarters, const keel_sight_row *rows,
                          const keel_sight_tile *tiles)
{
    uint32_t left[QUARTERS] = {~0u, ~0u, ~0u, ~0u}, right[QUARTERS] = {~0u, ~0u, ~0u, ~0u};
    int32_t reach = sight->reach;
    for (int32_t depth = 1; depth <= reach; tiles += ++depth) {
        uint32_t walls[QUARTERS], shown[QUARTERS] = {0}, left_shadow[QUARTERS] = {0}, right_shadow[QUARTERS] = {0};
        for (int32_t i = 0; i < QUARTERS; i++) {
            const keel_sight_quarter *in = &quarters[i];
            int32_t lane = keel_min_int(depth, in->room) * (in->grid_stride + 1);
            walls[i] = (uint32_t)keel_grid_read_run(&in->lanes, in->grid_bit + lane - reach);
        }
        int32_t half_width = keel_min_int(rows[depth - 1].last - depth, depth);
        for (int32_t across = 0; across <= half_width; across++) {
            uint32_t span = tiles[across].span, center = tiles[across].center;
            uint32_t left_bit = 1u << (reach - across), right_bit = 1u << (reach + across);
            for (int32_t i = 0; i < QUARTERS; i++) {
                uint32_t on_left = span & all_if(walls[i] & left_bit), on_right = span & all_if(walls[i] & right_bit);
                shown[i] |= left_bit & all_if(left[i] & (center | on_left));
                shown[i] |= right_bit & all_if(right[i] & (center | on_right));
                left_shadow[i] |= on_left;
                right_shadow[i] |= on_right;
            }
        }
        for (int32_t i = 0; i < QUARTERS; i++) {
            left[i] &= ~left_shadow[i];
            right[i] &= ~right_shadow[i];
        }
        for (int32_t i = 0; i < QUARTERS; i++) {
            sight->seen[quarters[i].seen_word + depth * quarters[i].seen_stride] = shown[i];
        }
    }
}
