#include "paint.h"

#include <math.h>
#include <string.h>

keel_color paint_hue(int32_t index)
{
    static const keel_color hues[] = {KEEL_DEBUG_ORANGE, KEEL_DEBUG_BLUE, KEEL_DEBUG_GREEN,
                                      KEEL_DEBUG_PURPLE, KEEL_DEBUG_RED,  KEEL_DEBUG_YELLOW};
    return hues[(uint32_t)index % KEEL_COUNT_OF(hues)];
}

keel_color paint_faint(keel_color color, float opacity)
{
    return (color & 0xFFFFFF) | (keel_color)(255 * keel_clamp(opacity, 0, 1)) << 24;
}

static void paint_row(const keel_debug_draw *draw, int32_t y, float left, float right, keel_color color)
{
    keel_debug_fill(draw, (keel_rect){{left, (float)y}, {right, (float)y + 1}}, color);
}

void paint_disc(const keel_debug_draw *draw, keel_vec2 center, float radius, keel_color color)
{
    for (int32_t y = keel_floor_to_int(center.y - radius); draw->fill && (float)y < center.y + radius; y++) {
        float rise = (float)y + 0.5f - center.y, half = sqrtf(keel_max(radius * radius - rise * rise, 0));
        paint_row(draw, y, center.x - half, center.x + half, color);
    }
}

void paint_convex(const keel_debug_draw *draw, const keel_vec2 *points, int32_t count, keel_color color)
{
    for (int32_t y = 0; draw->fill && (float)y < draw->visible.max.y; y++) {
        float middle = (float)y + 0.5f, left = KEEL_WORLD_LIMIT, right = -KEEL_WORLD_LIMIT;
        for (int32_t i = 0; i < count; i++) {
            keel_vec2 a = points[i], b = points[(i + 1) % count];
            if ((a.y < middle) != (b.y < middle)) {
                float x = keel_lerp(a.x, b.x, (middle - a.y) / (b.y - a.y));
                left = keel_min(left, x);
                right = keel_max(right, x);
            }
        }
        paint_row(draw, y, left, right, color);
    }
}

void paint_shape(const keel_debug_draw *draw, const keel_shape *shape, keel_pose pose, keel_color color)
{
    keel_vec2 points[KEEL_SHAPE_MAX_POINTS], turn = keel_vec2_from_angle(pose.angle);
    for (int32_t i = 0; i < shape->count; i++) {
        points[i] = keel_vec2_add(pose.position, keel_vec2_rotate(shape->points[i], turn));
    }
    if (shape->count == 0) {
        paint_disc(draw, pose.position, shape->radius, color);
    } else {
        paint_convex(draw, points, shape->count, color);
    }
}

void paint_dart(const keel_debug_draw *draw, keel_vec2 center, float heading, keel_color color)
{
    keel_vec2 points[] = {{10, 0}, {2, 4}, {-7, 4}, {-7, -4}, {2, -4}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(points); i++) {
        points[i] = keel_vec2_add(center, keel_vec2_rotate(points[i], keel_vec2_from_angle(heading)));
    }
    paint_convex(draw, points, KEEL_COUNT_OF(points), color);
}

static void paint_tile(const keel_debug_draw *draw, keel_nav_tile tile, keel_rect rect)
{
    bool hangs = tile.kind == KEEL_NAV_CEILING;
    float base = hangs ? rect.min.y : rect.max.y, far = hangs ? rect.max.y : rect.min.y;
    keel_vec2 corners[] = {{rect.min.x, base},
                           {rect.min.x, keel_lerp(base, far, tile.left)},
                           {rect.max.x, keel_lerp(base, far, tile.right)},
                           {rect.max.x, base}};
    if (tile.kind == KEEL_NAV_SOLID) {
        keel_debug_fill(draw, rect, PAINT_STONE);
    } else if (tile.kind == KEEL_NAV_FLOOR || hangs) {
        paint_convex(draw, corners, KEEL_COUNT_OF(corners), PAINT_STONE);
    }
}

void paint_terrain(const keel_debug_draw *draw, const keel_nav *nav)
{
    keel_cell first = keel_nav_cell_at(nav, draw->visible.min), last = keel_nav_cell_at(nav, draw->visible.max);
    for (keel_cell cell = first; draw->fill && cell.y <= last.y; cell.y++) {
        for (cell.x = first.x; cell.x <= last.x; cell.x++) {
            paint_tile(draw, keel_nav_get(nav, cell), keel_nav_cell_rect(nav, cell));
        }
    }
}

void paint_trail_to(const keel_debug_draw *draw, paint_trail *trail, keel_vec2 point, keel_color color)
{
    memmove(trail->points + 1, trail->points, sizeof trail->points - sizeof point);
    trail->points[0] = point;
    trail->count = keel_min_int(trail->count + 1, KEEL_COUNT_OF(trail->points));
    for (int32_t i = 1; i < trail->count; i++) {
        keel_debug_line(draw, trail->points[i - 1], trail->points[i],
                        paint_faint(color, 1 - (float)i / KEEL_COUNT_OF(trail->points)));
    }
}
