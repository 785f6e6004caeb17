/* The navigation layer's cells, for the code that moves over them. Lengths are in subpixels from the layer's top left
 * corner, and columns and rows count from there too. */
#ifndef KEEL_WORLD_NAV_PRIVATE_H
#define KEEL_WORLD_NAV_PRIVATE_H

#include "keel/nav.h"

#include <math.h>

/* Beside the public sides: the ends of a one-way floor that no other floor carries on from. */
enum { NAV_LEDGE_LEFT = 16, NAV_LEDGE_RIGHT = 32 };

/* And solid ground along which nothing can hinder a box of up to this many tiles each way. */
enum { NAV_CLEAR_WALK = 64, NAV_WALKER_TILES = 2 };

enum { NAV_LEFT, NAV_RIGHT };

typedef struct nav_cell {
    uint16_t edges[2]; /* how far below the cell's top its surface meets each side */
    uint8_t kind;
    uint8_t sides;
    uint16_t tag;
} nav_cell;

struct keel_nav {
    keel_region bounds;
    keel_cell origin; /* in the world */
    int32_t tile_width, tile_height;
    int32_t steepest; /* no surface rises by more than this for each step along */
    nav_cell cells[];
};

/* From `top` down to `bottom`. A span with no length is the tip of a wedge; one with less is nothing. */
typedef struct nav_span {
    int32_t top, bottom;
} nav_span;

/* Halves round away from zero, so that a mirrored length stays mirrored. NaN counts as 0. */
static inline int32_t nav_subpixels(float pixels)
{
    float steps = pixels * KEEL_SUBPIXELS, limit = 2 * KEEL_WORLD_LIMIT * KEEL_SUBPIXELS;
    if (fabsf(steps) < limit) {
        return (int32_t)(steps + copysignf(0.5f, steps));
    }
    return (int32_t)limit * ((steps > 0) - (steps < 0));
}

static inline float nav_pixels(int32_t subpixels)
{
    return (float)subpixels * (1.0f / KEEL_SUBPIXELS);
}

static inline int32_t nav_floor_divide(int32_t value, int32_t divisor)
{
    return (value < 0 ? value - divisor + 1 : value) / divisor;
}

static inline nav_cell nav_cell_at(const keel_nav *nav, int32_t column, int32_t row)
{
    bool inside = (uint32_t)column < (uint32_t)nav->bounds.width && (uint32_t)row < (uint32_t)nav->bounds.height;
    return inside ? nav->cells[row * nav->bounds.width + column] : (nav_cell){0};
}

static inline bool nav_is_solid(nav_cell cell)
{
    return cell.kind >= KEEL_NAV_SOLID && cell.kind <= KEEL_NAV_CEILING;
}

/* How far below the cell's top its surface lies, `along` from its left side. Both edges weigh alike in the rounding,
 * so a mirrored slope is exactly that. */
static inline int32_t nav_surface(const keel_nav *nav, nav_cell cell, int32_t along)
{
    uint32_t width = (uint32_t)nav->tile_width, right = (uint32_t)along;
    return (int32_t)((cell.edges[NAV_LEFT] * (width - right) + cell.edges[NAV_RIGHT] * right) / width);
}

/* The same for the side that can be stood on, which for a ceiling is its flat top. */
static inline int32_t nav_floor(const keel_nav *nav, nav_cell cell, int32_t along)
{
    return cell.kind == KEEL_NAV_CEILING ? 0 : nav_surface(nav, cell, along);
}

/* The part of a solid cell's side that its neighbour leaves bare. */
nav_span keel_nav_face(const keel_nav *nav, int32_t column, int32_t row, int32_t side);

/* Whether the cell has a bare floor that meets its `side` at height `y`. */
bool keel_nav_floor_meets(const keel_nav *nav, int32_t column, int32_t row, int32_t side, int32_t y);

/* Stores a tile, which must be valid, without deciding any sides; and decides all that depends on a block of cells. */
void keel_nav_store(keel_nav *nav, int32_t column, int32_t row, keel_nav_tile tile);
void keel_nav_derive(keel_nav *nav, keel_region cells);

#endif
