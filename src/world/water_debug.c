#include "keel/water.h"

#include "world/water_phase.h"

enum { MOST_ARROWS_ACROSS = 48 };

static keel_rect shared_part(keel_rect a, keel_rect b)
{
    return (keel_rect){{keel_max(a.min.x, b.min.x), keel_max(a.min.y, b.min.y)},
                       {keel_min(a.max.x, b.max.x), keel_min(a.max.y, b.max.y)}};
}

/* The slope where every wave is at its steepest at once. */
static float steepest_slope(const keel_water *water)
{
    float slope = 0.0f;
    for (int32_t i = 0; i < keel_water_wave_count(water); i++) {
        const keel_wave *wave = &water->waves[i];
        slope += wave->height * keel_vec2_length((keel_vec2){(float)wave->turns_x, (float)wave->turns_y});
    }
    return slope * KEEL_TAU * 0x1p-24f;
}

void keel_water_debug_draw(const keel_water *water, keel_rect area, const keel_debug_draw *draw)
{
    static const keel_rect world = {{-KEEL_WORLD_LIMIT, -KEEL_WORLD_LIMIT}, {KEEL_WORLD_LIMIT, KEEL_WORLD_LIMIT}};
    bool sees_all = draw->visible.min.x == draw->visible.max.x;
    area = shared_part(sees_all ? area : shared_part(area, draw->visible), world);
    float steepest = steepest_slope(water);
    if (!(steepest > 0.0f)) {
        return;
    }
    /* Doubling keeps the arrows on the same spots as the view moves. */
    int32_t spacing = 24;
    while (keel_max(area.max.x - area.min.x, area.max.y - area.min.y) > (float)(spacing * MOST_ARROWS_ACROSS)) {
        spacing *= 2;
    }
    float step = (float)spacing;
    for (int32_t y = -keel_floor_to_int(-area.min.y / step); (float)y * step < area.max.y; y++) {
        for (int32_t x = -keel_floor_to_int(-area.min.x / step); (float)x * step < area.max.x; x++) {
            keel_vec2 point = {(float)x * step, (float)y * step};
            keel_water_surface surface = keel_water_surface_at(water, point);
            keel_debug_arrow(draw, point, keel_vec2_add_scaled(point, surface.slope, -step / steepest),
                             surface.height > 0.0f ? KEEL_DEBUG_ORANGE : KEEL_DEBUG_BLUE);
        }
    }
}
