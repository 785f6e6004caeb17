#include "world/nav_private.h"

static void draw_cell(const keel_nav *nav, int32_t column, int32_t row, const keel_debug_draw *draw)
{
    nav_cell cell = nav_cell_at(nav, column, row);
    keel_rect rect = keel_nav_cell_rect(nav, (keel_cell){nav->bounds.x + column, nav->bounds.y + row});
    keel_vec2 left = {rect.min.x, rect.min.y + nav_pixels(cell.edges[NAV_LEFT])};
    keel_vec2 right = {rect.max.x, rect.min.y + nav_pixels(cell.edges[NAV_RIGHT])};
    bool sloped = left.y != right.y;
    if (cell.kind == KEEL_NAV_LADDER) {
        float middle = (rect.min.x + rect.max.x) / 2;
        keel_debug_dotted_line(draw, (keel_vec2){middle, rect.min.y}, (keel_vec2){middle, rect.max.y}, 4,
                               KEEL_DEBUG_PURPLE);
    }
    if ((cell.sides & KEEL_SIDE_TOP) && cell.kind == KEEL_NAV_CEILING) {
        keel_debug_line(draw, rect.min, (keel_vec2){rect.max.x, rect.min.y}, KEEL_DEBUG_GREEN);
    } else if (cell.sides & KEEL_SIDE_TOP) {
        keel_color solid = sloped ? KEEL_DEBUG_YELLOW : KEEL_DEBUG_GREEN;
        keel_debug_line(draw, left, right, nav_is_solid(cell) ? solid : KEEL_DEBUG_PURPLE);
    }
    if (cell.kind == KEEL_NAV_CEILING) {
        keel_debug_line(draw, left, right, sloped ? KEEL_DEBUG_YELLOW : KEEL_DEBUG_BLUE);
    } else if (cell.sides & KEEL_SIDE_BOTTOM) {
        keel_debug_line(draw, (keel_vec2){rect.min.x, rect.max.y}, rect.max, KEEL_DEBUG_BLUE);
    }
    for (int32_t side = NAV_LEFT; side <= NAV_RIGHT; side++) {
        if (cell.sides & (KEEL_SIDE_LEFT << side)) {
            nav_span face = keel_nav_face(nav, column, row, side);
            float x = side == NAV_LEFT ? rect.min.x : rect.max.x;
            keel_debug_line(draw, (keel_vec2){x, nav_pixels(nav->origin.y + face.top)},
                            (keel_vec2){x, nav_pixels(nav->origin.y + face.bottom)}, KEEL_DEBUG_RED);
        }
    }
}

void keel_nav_debug_draw(const keel_nav *nav, const keel_debug_draw *draw)
{
    keel_region cells = nav->bounds;
    if (draw->visible.max.x > draw->visible.min.x) {
        keel_cell first = keel_nav_cell_at(nav, draw->visible.min), last = keel_nav_cell_at(nav, draw->visible.max);
        cells =
            keel_region_intersect(cells, (keel_region){first.x, first.y, last.x - first.x + 1, last.y - first.y + 1});
    }
    for (int32_t y = cells.y; y < cells.y + cells.height; y++) {
        for (int32_t x = cells.x; x < cells.x + cells.width; x++) {
            draw_cell(nav, x - nav->bounds.x, y - nav->bounds.y, draw);
        }
    }
}
