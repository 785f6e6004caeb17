#include "world/nav_private.h"

#include <string.h>

static bool within_world(int32_t first, int32_t count, int32_t tile_size, float offset)
{
    float low = (float)first * (float)tile_size + offset, high = low + (float)count * (float)tile_size;
    return tile_size > 0 && tile_size <= KEEL_NAV_MAX_TILE_SIZE && count > 0 && low >= -KEEL_WORLD_LIMIT &&
           high <= KEEL_WORLD_LIMIT && offset >= -KEEL_WORLD_LIMIT && offset <= KEEL_WORLD_LIMIT;
}

size_t keel_nav_size(const keel_nav_desc *desc)
{
    keel_region bounds = desc->bounds;
    if (!within_world(bounds.x, bounds.width, desc->tile_width, desc->offset.x) ||
        !within_world(bounds.y, bounds.height, desc->tile_height, desc->offset.y) ||
        bounds.width > KEEL_NAV_MAX_CELLS / bounds.height) {
        return 0;
    }
    return sizeof(keel_nav) + (size_t)bounds.width * (size_t)bounds.height * sizeof(nav_cell);
}

keel_nav *keel_nav_init(void *memory, size_t size, const keel_nav_desc *desc)
{
    size_t needed = keel_nav_size(desc);
    if (!memory || needed == 0 || size < needed) {
        return NULL;
    }
    keel_nav *nav = memset(memory, 0, needed);
    nav->bounds = desc->bounds;
    nav->tile_width = desc->tile_width * KEEL_SUBPIXELS;
    nav->tile_height = desc->tile_height * KEEL_SUBPIXELS;
    nav->origin.x = desc->bounds.x * nav->tile_width + nav_subpixels(desc->offset.x);
    nav->origin.y = desc->bounds.y * nav->tile_height + nav_subpixels(desc->offset.y);
    nav->steepest = (desc->tile_height + desc->tile_width - 1) / desc->tile_width;
    return nav;
}

/* What is solid along one side of a cell. */
static nav_span solid_edge(const keel_nav *nav, int32_t column, int32_t row, int32_t side)
{
    nav_cell cell = nav_cell_at(nav, column, row);
    int32_t top = row * nav->tile_height, surface = top + cell.edges[side];
    if (!nav_is_solid(cell)) {
        return (nav_span){top, top - 1};
    }
    return cell.kind == KEEL_NAV_CEILING ? (nav_span){top, surface} : (nav_span){surface, top + nav->tile_height};
}

static bool holds(nav_span span, int32_t y)
{
    return span.top <= y && y <= span.bottom;
}

nav_span keel_nav_face(const keel_nav *nav, int32_t column, int32_t row, int32_t side)
{
    int32_t beside = side == NAV_LEFT ? column - 1 : column + 1, top = row * nav->tile_height;
    nav_span face = solid_edge(nav, column, row, side), cover = solid_edge(nav, beside, row, !side);
    nav_span nothing = {top, top - 1};
    if (face.top == face.bottom) {
        /* The tip of a wedge is no obstacle where other ground leads up to it. */
        nav_span diagonal = solid_edge(nav, beside, face.top == top ? row - 1 : row + 1, !side);
        return holds(cover, face.top) || holds(diagonal, face.top) ? nothing : face;
    }
    if (cover.top < cover.bottom && cover.top == top) {
        face.top = keel_max_int(face.top, cover.bottom);
    } else if (cover.top < cover.bottom) {
        face.bottom = keel_min_int(face.bottom, cover.top);
    }
    return face.top < face.bottom ? face : nothing;
}

/* Whether the cell has a floor that the cell above does not bury. */
static bool has_bare_top(const keel_nav *nav, int32_t column, int32_t row)
{
    nav_cell cell = nav_cell_at(nav, column, row);
    uint8_t above = nav_cell_at(nav, column, row - 1).kind;
    bool buried = above == KEEL_NAV_SOLID || above == KEEL_NAV_FLOOR;
    switch (cell.kind) {
    case KEEL_NAV_OPEN:
        return false;
    case KEEL_NAV_FLOOR:
    case KEEL_NAV_ONE_WAY:
        return true;
    case KEEL_NAV_LADDER:
        return !buried && above != KEEL_NAV_LADDER;
    default:
        return !buried;
    }
}

static bool has_bare_bottom(const keel_nav *nav, int32_t column, int32_t row)
{
    nav_cell cell = nav_cell_at(nav, column, row);
    uint8_t below = nav_cell_at(nav, column, row + 1).kind;
    return cell.kind == KEEL_NAV_CEILING ||
           (nav_is_solid(cell) && below != KEEL_NAV_SOLID && below != KEEL_NAV_CEILING);
}

bool keel_nav_floor_meets(const keel_nav *nav, int32_t column, int32_t row, int32_t side, int32_t y)
{
    int32_t edge = nav_floor(nav, nav_cell_at(nav, column, row), side * nav->tile_width);
    return row * nav->tile_height + edge == y && has_bare_top(nav, column, row);
}

static uint32_t sides_of(const keel_nav *nav, int32_t column, int32_t row)
{
    nav_cell cell = nav_cell_at(nav, column, row);
    if (cell.kind == KEEL_NAV_OPEN) {
        return 0;
    }
    uint32_t sides = (has_bare_top(nav, column, row) ? KEEL_SIDE_TOP : 0u) |
                     (has_bare_bottom(nav, column, row) ? KEEL_SIDE_BOTTOM : 0u);
    for (int32_t side = NAV_LEFT; side <= NAV_RIGHT; side++) {
        if (nav_is_solid(cell)) {
            nav_span face = keel_nav_face(nav, column, row, side);
            sides |= face.top <= face.bottom ? (uint32_t)KEEL_SIDE_LEFT << side : 0;
        } else if (sides & KEEL_SIDE_TOP) {
            int32_t beside = side == NAV_LEFT ? column - 1 : column + 1, y = row * nav->tile_height + cell.edges[side];
            bool joined = keel_nav_floor_meets(nav, beside, y / nav->tile_height, !side, y) ||
                          keel_nav_floor_meets(nav, beside, y / nav->tile_height - 1, !side, y);
            sides |= joined ? 0 : (uint32_t)NAV_LEDGE_LEFT << side;
        }
    }
    return sides;
}

static bool is_clear_walk(const keel_nav *nav, int32_t column, int32_t row)
{
    nav_cell ground = nav_cell_at(nav, column, row);
    bool clear = (ground.kind == KEEL_NAV_SOLID || ground.kind == KEEL_NAV_FLOOR) && (ground.sides & KEEL_SIDE_TOP);
    for (int32_t above = 0; clear && above <= NAV_WALKER_TILES; above++) {
        /* One-way floors matter only near the feet. */
        nav_cell cell = nav_cell_at(nav, column, row - above);
        uint32_t from_right = KEEL_SIDE_LEFT | (above <= 1 ? NAV_LEDGE_LEFT : 0);
        clear = (above == 0 || (above == 1 ? cell.kind == KEEL_NAV_OPEN : !nav_is_solid(cell))) &&
                !(nav_cell_at(nav, column + 1, row - above).sides & from_right) &&
                !(nav_cell_at(nav, column - 1, row - above).sides & from_right << 1);
    }
    return clear;
}

void keel_nav_derive(keel_nav *nav, keel_region cells)
{
    keel_region near = {cells.x - 1, cells.y - 1, cells.width + 2, cells.height + 2 + NAV_WALKER_TILES};
    near = keel_region_intersect(near, (keel_region){0, 0, nav->bounds.width, nav->bounds.height});
    for (int32_t row = near.y; row < near.y + near.height; row++) {
        nav_cell *stored = &nav->cells[row * nav->bounds.width];
        for (int32_t column = near.x; column < near.x + near.width; column++) {
            stored[column].sides = (uint8_t)sides_of(nav, column, row);
        }
        for (int32_t column = near.x; column < near.x + near.width; column++) {
            stored[column].sides |= is_clear_walk(nav, column, row) ? NAV_CLEAR_WALK : 0;
        }
    }
}

static bool is_valid(keel_nav_tile tile)
{
    return tile.kind <= KEEL_NAV_LADDER && tile.left >= 0 && tile.left <= 1 && tile.right >= 0 && tile.right <= 1 &&
           tile.tag >= 0 && tile.tag <= KEEL_NAV_MAX_TAG;
}

void keel_nav_store(keel_nav *nav, int32_t column, int32_t row, keel_nav_tile tile)
{
    int32_t height = nav->tile_height;
    int32_t left = keel_round_to_int(tile.left * (float)height), right = keel_round_to_int(tile.right * (float)height);
    nav_cell cell = {.kind = (uint8_t)tile.kind, .tag = (uint16_t)tile.tag};
    if ((tile.kind == KEEL_NAV_FLOOR || tile.kind == KEEL_NAV_CEILING) && left == right && left % height == 0) {
        cell.kind = left == 0 ? KEEL_NAV_OPEN : KEEL_NAV_SOLID;
    } else if (tile.kind >= KEEL_NAV_FLOOR && tile.kind <= KEEL_NAV_ONE_WAY) {
        cell.edges[NAV_LEFT] = (uint16_t)(tile.kind == KEEL_NAV_CEILING ? left : height - left);
        cell.edges[NAV_RIGHT] = (uint16_t)(tile.kind == KEEL_NAV_CEILING ? right : height - right);
    }
    nav->cells[row * nav->bounds.width + column] = cell;
}

keel_status keel_nav_fill(keel_nav *nav, const uint8_t *cells, const keel_nav_tile *legend, int32_t legend_count)
{
    int32_t width = nav->bounds.width, count = width * nav->bounds.height;
    for (int32_t i = 0; i < count; i++) {
        if (cells[i] >= legend_count || !is_valid(legend[cells[i]])) {
            return KEEL_RANGE;
        }
    }
    for (int32_t i = 0; i < count; i++) {
        keel_nav_store(nav, i % width, i / width, legend[cells[i]]);
    }
    keel_nav_derive(nav, (keel_region){0, 0, width, nav->bounds.height});
    return KEEL_OK;
}

static bool has_cell(const keel_nav *nav, keel_cell cell)
{
    keel_region bounds = nav->bounds;
    return cell.x >= bounds.x && cell.x < bounds.x + bounds.width && cell.y >= bounds.y &&
           cell.y < bounds.y + bounds.height;
}

static nav_cell stored_at(const keel_nav *nav, keel_cell cell)
{
    return has_cell(nav, cell) ? nav_cell_at(nav, cell.x - nav->bounds.x, cell.y - nav->bounds.y) : (nav_cell){0};
}

keel_status keel_nav_set(keel_nav *nav, keel_cell cell, keel_nav_tile tile)
{
    if (!has_cell(nav, cell) || !is_valid(tile)) {
        return KEEL_RANGE;
    }
    int32_t column = cell.x - nav->bounds.x, row = cell.y - nav->bounds.y;
    keel_nav_store(nav, column, row, tile);
    keel_nav_derive(nav, (keel_region){column, row, 1, 1});
    return KEEL_OK;
}

keel_nav_tile keel_nav_get(const keel_nav *nav, keel_cell cell)
{
    nav_cell stored = stored_at(nav, cell);
    keel_nav_tile tile = {.kind = stored.kind, .tag = stored.tag};
    if (stored.kind != KEEL_NAV_OPEN && stored.kind != KEEL_NAV_LADDER) {
        int32_t base = stored.kind == KEEL_NAV_CEILING ? 0 : nav->tile_height;
        float height = (float)(stored.kind == KEEL_NAV_CEILING ? nav->tile_height : -nav->tile_height);
        tile.left = (float)(stored.edges[NAV_LEFT] - base) / height;
        tile.right = (float)(stored.edges[NAV_RIGHT] - base) / height;
    }
    return tile;
}

uint32_t keel_nav_sides(const keel_nav *nav, keel_cell cell)
{
    return stored_at(nav, cell).sides & (KEEL_SIDE_TOP | KEEL_SIDE_BOTTOM | KEEL_SIDE_LEFT | KEEL_SIDE_RIGHT);
}

keel_cell keel_nav_cell_at(const keel_nav *nav, keel_vec2 point)
{
    return (keel_cell){nav->bounds.x + nav_floor_divide(nav_subpixels(point.x) - nav->origin.x, nav->tile_width),
                       nav->bounds.y + nav_floor_divide(nav_subpixels(point.y) - nav->origin.y, nav->tile_height)};
}

keel_rect keel_nav_cell_rect(const keel_nav *nav, keel_cell cell)
{
    keel_vec2 size = {nav_pixels(nav->tile_width), nav_pixels(nav->tile_height)};
    keel_vec2 corner = {nav_pixels(nav->origin.x) + ((float)cell.x - (float)nav->bounds.x) * size.x,
                        nav_pixels(nav->origin.y) + ((float)cell.y - (float)nav->bounds.y) * size.y};
    return (keel_rect){corner, keel_vec2_add(corner, size)};
}
