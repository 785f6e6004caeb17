#include "world/sectors_private.h"

static void draw_sector(const keel_sectors *sectors, int32_t column, int32_t row, const keel_debug_draw *draw)
{
    keel_vec2 size = {sectors->sector_size, sectors->sector_size};
    keel_vec2 corner = keel_vec2_add(sectors->origin, (keel_vec2){(float)column * size.x, (float)row * size.y});
    keel_debug_dotted_line(draw, corner, (keel_vec2){corner.x + size.x, corner.y}, size.x / 8, KEEL_DEBUG_BLUE);
    keel_debug_dotted_line(draw, corner, (keel_vec2){corner.x, corner.y + size.y}, size.y / 8, KEEL_DEBUG_BLUE);
    int32_t count = 0;
    for (int32_t kind = 0; kind < SECTORS_KINDS; kind++) {
        const int32_t *start = sectors_table_of(sectors, kind).starts + row * sectors->grids[0].columns + column;
        count += start[1] - start[0];
    }
    if (count > 0) {
        keel_debug_text(draw, keel_vec2_add_scaled(corner, size, 0.5f), KEEL_DEBUG_YELLOW, "%d", (int)count);
    }
}

void keel_sectors_debug_draw(const keel_sectors *sectors, const keel_debug_draw *draw)
{
    sectors_block block = {{0, 0}, {sectors->grids[0].columns - 1, sectors->grids[0].rows - 1}};
    if (draw->visible.max.x > draw->visible.min.x) {
        block = sectors_near(sectors, 0, draw->visible);
    }
    for (int32_t kind = 0; kind < SECTORS_KINDS; kind++) {
        sectors_table table = sectors_table_of(sectors, kind);
        for (int32_t i = 0; i < table.starts[sectors->sector_count]; i++) {
            if (keel_debug_shows(draw, sectors_box(&table, i))) {
                keel_debug_box(draw, sectors_box(&table, i),
                               kind == SECTORS_STILL ? KEEL_DEBUG_PURPLE : KEEL_DEBUG_GREEN);
            }
        }
    }
    for (int32_t row = block.first.y; row <= block.last.y; row++) {
        for (int32_t column = block.first.x; column <= block.last.x; column++) {
            draw_sector(sectors, column, row, draw);
        }
    }
}
