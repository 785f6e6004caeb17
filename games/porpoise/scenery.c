/* The level's scene: parts of one drawing, each repeated along the screen and moved by its own share of the camera. */
#include "view.h"

#include "keel/hash.h"

#include <math.h>

/* From 0 to 1, and always the same for these two. */
static float chance(int32_t index, uint32_t trait)
{
    return (float)(keel_hash(&index, sizeof index, trait) & 0xFFFF) / 0x10000;
}

/* The middle of the screen shows the page at `page.x`, and the page's row `page.y` lies on the screen's row `y`. */
static void repeat(const porpoise_painter *painter, const char *name, keel_vec2 page, float y, float scale,
                   keel_color tint)
{
    const keel_drawing *scene = painter->look->scene;
    int32_t part = keel_drawing_find(scene, name);
    float period = keel_max(scene->width * scale, 64),
          start = keel_wrap(PORPOISE_WIDTH / 2.0f - page.x * scale, period) - period;
    for (int32_t copy = 0; start + (float)copy * period < PORPOISE_WIDTH; copy++) {
        keel_transform place = {{scale, 0}, {0, scale}, {start + (float)copy * period, y - page.y * scale}};
        keel_drawing_draw_part(painter->vectors, scene, part, place, &(keel_drawing_style){.tint = tint});
    }
}

/* Small ones are far off, so they lie low, and hardly move or zoom. */
static void draw_clouds(const porpoise_painter *painter, float horizon)
{
    static const char *const names[] = {"cloud-1", "cloud-2", "cloud-3"};
    enum { CLOUDS = 14, SPAN = 2600 };
    const keel_drawing *scene = painter->look->scene;
    for (int32_t i = 0; i < CLOUDS; i++) {
        float near = (float)(i + 1) / CLOUDS, zoom = keel_lerp(0.7f, painter->camera.zoom, 0.6f * near);
        float along =
            (float)i * 0.618f * SPAN - (0.03f + 0.3f * near) * (painter->camera.position.x - 30 * painter->seconds);
        keel_vec2 at = {PORPOISE_WIDTH / 2.0f + (keel_wrap(along, SPAN) - SPAN / 2.0f) * zoom,
                        horizon - (70 + (360 + 200 * chance(i, 1)) * near) * zoom};
        float size = (0.3f + 0.7f * near) * zoom;
        int32_t part = keel_drawing_find(scene, names[i % KEEL_COUNT_OF(names)]);
        keel_transform place = keel_transform_place(keel_drawing_part_at(scene, part).pivot, at, 0,
                                                    (keel_vec2){i % 2 ? size : -size, size});
        keel_color tint = painter->mono ? 0x20000001 : keel_color_fade(KEEL_WHITE, 0.55f + near);
        keel_drawing_draw_part(painter->vectors, scene, part, place, &(keel_drawing_style){.tint = tint});
    }
}

/* Flocks and shoals keep to a stretch of the sea that wraps round the camera. */
static keel_vec2 wander(const porpoise_painter *painter, int32_t group, int32_t member, float speed, float y)
{
    enum { SPAN = 4800 };
    float left = painter->camera.position.x - SPAN / 2.0f;
    float x = left + keel_wrap((float)group * 0.382f * SPAN + speed * painter->seconds - left, SPAN);
    int32_t index = 16 * group + member;
    return (keel_vec2){x + 150 * chance(index, 2),
                       y + 60 * chance(index, 3) + 8 * keel_sin(1.3f * painter->seconds + (float)index)};
}

static void draw_gulls(const porpoise_painter *painter)
{
    for (int32_t i = 0; i < 12; i++) {
        int32_t flock = i / 3;
        keel_vec2 at = wander(painter, flock, i % 3, -45, -painter->look->horizon - 150 - 200 * chance(flock, 4));
        keel_vec2 wings = {0.7f, 0.25f + 0.6f * keel_sin(6 * painter->seconds + (float)i)};
        porpoise_stamp(painter, ART_GULL, NULL, (keel_pose){at, 0}, wings, painter->mono ? KEEL_BLACK : 0);
    }
}

void porpoise_draw_sky(const porpoise_painter *painter)
{
    float horizon = keel_transform_point(painter->to_screen, (keel_vec2){0, -painter->look->horizon}).y;
    float x = painter->camera.position.x, zoom = painter->camera.zoom;
    keel_region clip = keel_canvas_set_clip(
        painter->canvas, keel_region_intersect(painter->canvas->clip,
                                               (keel_region){0, 0, PORPOISE_WIDTH, keel_round_to_int(horizon) + 4}));
    if (painter->mono) {
        keel_canvas_clear(painter->canvas, KEEL_WHITE);
    } else {
        if (painter->look->sky_falls_short) {
            keel_canvas_clear(painter->canvas, painter->look->far | KEEL_BLACK);
        }
        repeat(painter, "sky", (keel_vec2){PORPOISE_WIDTH, PAGE_HORIZON}, keel_min(horizon + 4, PORPOISE_HEIGHT), 0.5f,
               0);
    }
    draw_clouds(painter, horizon);
    repeat(painter, "far", (keel_vec2){600 + 0.05f * x, PAGE_HORIZON}, horizon + 2, 0.42f + 0.1f * zoom,
           painter->mono ? 0x20000001 : 0);
    repeat(painter, "near", (keel_vec2){500 + 0.12f * x, PAGE_HORIZON}, horizon + 2, 0.4f + 0.3f * zoom,
           painter->mono ? 0x60000001 : 0);
    draw_gulls(painter);
    keel_canvas_set_clip(painter->canvas, clip);
}

static void draw_rays(const porpoise_painter *painter)
{
    const keel_drawing *rays = painter->look->art[ART_RAYS];
    float zoom = painter->camera.zoom, period = keel_max(rays->width * zoom, 64);
    float start = keel_wrap(PORPOISE_WIDTH / 2.0f - 0.7f * painter->camera.position.x * zoom, period) - period;
    float top = painter->to_screen.origin.y, sway = 0.12f * keel_sin(0.6f * painter->seconds) - 0.1f;
    for (int32_t copy = 0; start + (float)(copy - 1) * period < PORPOISE_WIDTH; copy++) {
        keel_transform place = {{zoom, 0}, {sway * zoom, zoom}, {start + (float)copy * period, top}};
        keel_drawing_draw(painter->vectors, rays, place, NULL);
    }
}

/* They dart away from the porpoise. */
static void draw_fish(const porpoise_painter *painter)
{
    keel_vec2 porpoise = keel_body_blend(&painter->hunt->swimmer.body, painter->fraction).position;
    for (int32_t i = 0; i < 56; i++) {
        int32_t shoal = i / 7;
        float way = shoal % 2 ? 1.0f : -1.0f;
        keel_vec2 at =
            wander(painter, shoal, i % 7, 40 * way, painter->assets->depth * (0.3f + 0.45f * chance(shoal, 5)));
        keel_vec2 away = keel_vec2_sub(at, porpoise);
        float fright = keel_max(1 - keel_vec2_length(away) / 220, 0);
        at = keel_vec2_add_scaled(at, keel_vec2_normalize(away), 70 * fright * fright);
        keel_color color =
            keel_color_lerp(painter->look->shallow, shoal % 3 ? painter->look->far : PORPOISE_GOLD, 0.6f);
        porpoise_stamp(painter, ART_FISH, NULL, (keel_pose){at, 0}, (keel_vec2){0.7f * way, 0.7f},
                       painter->mono ? KEEL_WHITE : color);
    }
}

static float bed_row(const porpoise_painter *painter)
{
    return keel_transform_point(painter->to_screen, (keel_vec2){0, painter->assets->depth}).y;
}

void porpoise_draw_deep(const porpoise_painter *painter)
{
    if (!painter->mono) {
        repeat(painter, "reef", (keel_vec2){0.6f * painter->camera.position.x, PAGE_BED}, bed_row(painter),
               painter->camera.zoom, 0);
        draw_rays(painter);
    }
    draw_fish(painter);
}

void porpoise_draw_bed(const porpoise_painter *painter)
{
    repeat(painter, "bed", (keel_vec2){painter->camera.position.x, PAGE_BED}, bed_row(painter), painter->camera.zoom,
           0);
}

void porpoise_draw_rain(const porpoise_painter *painter)
{
    float surface = keel_min(painter->to_screen.origin.y, PORPOISE_HEIGHT + 30);
    for (int32_t i = 0; i < keel_round_to_int(150 * painter->look->rain); i++) {
        float y = keel_wrap(600 * chance(i, 6) + (600 + 300 * chance(i, 7)) * painter->seconds, 600);
        float x = keel_wrap(2000 * chance(i, 8) - 0.3f * y - 0.6f * painter->camera.position.x, PORPOISE_WIDTH);
        if (y < surface) {
            keel_canvas_line(painter->canvas, (keel_vec2){x + 6, y - 20}, (keel_vec2){x, y},
                             painter->mono ? 0x80000000 : 0x50FFFFFF);
        }
    }
}
