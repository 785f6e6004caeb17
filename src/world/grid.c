#include "keel/grid.h"

#include "world/grid_private.h"

static int32_t plane_size_of(const keel_grid_desc *desc)
{
    return keel_grid_padded_count(desc->width, desc->height) / 8 + 2 * KEEL_GRID_PLANE_PAD;
}

size_t keel_grid_size(const keel_grid_desc *desc)
{
    if (!desc || !keel_grid_sides_are_valid(desc->width, desc->height) ||
        !(desc->tile_size == 0.0f || (desc->tile_size >= 1.0f / 1024 && desc->tile_size <= 1024.0f))) {
        return 0;
    }
    return sizeof(keel_grid) +
           (size_t)(keel_grid_padded_count(desc->width, desc->height) + 2 * KEEL_GRID_FLAGS * plane_size_of(desc));
}

static void store(keel_grid *grid, keel_cell tile, uint8_t flags)
{
    int32_t by_row = keel_grid_index(grid->width, tile);
    int32_t by_column = keel_grid_index(grid->height, (keel_cell){tile.y, tile.x});
    uint8_t *planes = grid->flags + grid->padded_count + KEEL_GRID_PLANE_PAD;
    for (uint32_t changed = grid->flags[by_row] ^ flags; changed; changed &= changed - 1) {
        int32_t flag = __builtin_ctz(changed);
        planes[flag * grid->plane_size + by_row / 8] ^= (uint8_t)(1 << by_row % 8);
        planes[(KEEL_GRID_FLAGS + flag) * grid->plane_size + by_column / 8] ^= (uint8_t)(1 << by_column % 8);
    }
    grid->flags[by_row] = flags;
}

keel_grid *keel_grid_init(void *memory, size_t size, const keel_grid_desc *desc)
{
    size_t needed = keel_grid_size(desc);
    if (!memory || needed == 0 || size < needed) {
        return NULL;
    }
    keel_grid *grid = memset(memory, 0, needed);
    grid->width = desc->width;
    grid->height = desc->height;
    grid->tile_size = desc->tile_size == 0.0f ? 1.0f : desc->tile_size;
    grid->padded_count = keel_grid_padded_count(desc->width, desc->height);
    grid->plane_size = plane_size_of(desc);
    for (int32_t x = -1; x <= grid->width; x++) {
        store(grid, (keel_cell){x, -1}, KEEL_GRID_OUTSIDE);
        store(grid, (keel_cell){x, grid->height}, KEEL_GRID_OUTSIDE);
    }
    for (int32_t y = 0; y < grid->height; y++) {
        store(grid, (keel_cell){-1, y}, KEEL_GRID_OUTSIDE);
        store(grid, (keel_cell){grid->width, y}, KEEL_GRID_OUTSIDE);
    }
    return grid;
}

keel_grid_desc keel_grid_describe(const keel_grid *grid)
{
    return (keel_grid_desc){grid->width, grid->height, grid->tile_size};
}

uint8_t keel_grid_get(const keel_grid *grid, keel_cell tile)
{
    return keel_grid_holds(grid->width, grid->height, tile) ? grid->flags[keel_grid_index(grid->width, tile)]
                                                            : KEEL_GRID_OUTSIDE;
}

/* One tile's share of the fingerprint. Shares are combined by exclusive or, so the order of painting cannot matter. */
static uint64_t share_of(int32_t index, uint8_t flags)
{
    uint64_t bits = ((uint64_t)index << 8 | flags) * 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93u;
    return bits ^ bits >> 32;
}

void keel_grid_set(keel_grid *grid, keel_cell tile, uint8_t flags)
{
    if (keel_grid_holds(grid->width, grid->height, tile)) {
        int32_t index = keel_grid_index(grid->width, tile);
        grid->fingerprint ^= share_of(index, grid->flags[index]) ^ share_of(index, flags);
        store(grid, tile, flags);
    }
}

void keel_grid_fill(keel_grid *grid, keel_region tiles, uint8_t flags)
{
    tiles = keel_region_intersect(tiles, (keel_region){0, 0, grid->width, grid->height});
    for (int32_t y = tiles.y; y < tiles.y + tiles.height; y++) {
        for (int32_t x = tiles.x; x < tiles.x + tiles.width; x++) {
            keel_grid_set(grid, (keel_cell){x, y}, flags);
        }
    }
}

uint64_t keel_grid_fingerprint(const keel_grid *grid)
{
    return grid->fingerprint;
}

keel_cell keel_grid_tile_at(const keel_grid *grid, keel_vec2 point)
{
    return (keel_cell){keel_floor_to_int(point.x / grid->tile_size), keel_floor_to_int(point.y / grid->tile_size)};
}

keel_vec2 keel_grid_center(const keel_grid *grid, keel_cell tile)
{
    return keel_vec2_scale((keel_vec2){(float)tile.x + 0.5f, (float)tile.y + 0.5f}, grid->tile_size);
}

keel_rect keel_grid_rect(const keel_grid *grid, keel_cell tile)
{
    keel_vec2 corner = keel_vec2_scale((keel_vec2){(float)tile.x, (float)tile.y}, grid->tile_size);
    return (keel_rect){corner, {corner.x + grid->tile_size, corner.y + grid->tile_size}};
}

keel_region keel_grid_shown(const keel_grid *grid, const keel_debug_draw *draw)
{
    if (draw->visible.min.x == draw->visible.max.x) {
        return (keel_region){0, 0, grid->width, grid->height};
    }
    keel_cell first = keel_grid_tile_at(grid, draw->visible.min), last = keel_grid_tile_at(grid, draw->visible.max);
    first = (keel_cell){keel_clamp_int(first.x, 0, grid->width), keel_clamp_int(first.y, 0, grid->height)};
    return (keel_region){first.x, first.y, keel_clamp_int(last.x + 1, first.x, grid->width) - first.x,
                         keel_clamp_int(last.y + 1, first.y, grid->height) - first.y};
}

void keel_grid_debug_draw(const keel_grid *grid, uint8_t mask, keel_color color, const keel_debug_draw *draw)
{
    static const keel_cell sides[4] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    keel_region shown = keel_grid_shown(grid, draw);
    for (int32_t i = 0; i < shown.width * shown.height; i++) {
        keel_cell tile = {shown.x + i % shown.width, shown.y + i / shown.width};
        if (!(keel_grid_get(grid, tile) & mask)) {
            continue;
        }
        keel_rect rect = keel_grid_rect(grid, tile);
        keel_vec2 corners[4] = {rect.min, {rect.max.x, rect.min.y}, rect.max, {rect.min.x, rect.max.y}};
        keel_debug_fill(draw, rect, (color & 0xFFFFFFu) | 0x50000000u);
        for (int32_t side = 0; side < 4; side++) {
            if (!(keel_grid_get(grid, (keel_cell){tile.x + sides[side].x, tile.y + sides[side].y}) & mask)) {
                keel_debug_line(draw, corners[side], corners[(side + 1) % 4], color);
            }
        }
    }
}
