/* The picture at the end of the game: the orb spirals outward, and leaves a beacon burning at each step. */
#include "view.h"

#include "keel/front.h"
#include "keel/pack.h"

#include <math.h>

#define BEACONS_A_SECOND 7.0f

enum { BEACONS = 44 };

/* The square root spaces them evenly along the way. */
static keel_vec2 place_of(float beacon)
{
    float turned = 2.9f * sqrtf(beacon + 0.6f);
    keel_vec2 way = keel_vec2_from_angle(turned);
    return (keel_vec2){262 + 8.6f * turned * way.x, 128 + 7.2f * turned * way.y};
}

static void put(keel_canvas *canvas, const keel_sheet *props, int32_t frame, keel_vec2 position, float scale,
                keel_color tint)
{
    bool mono = canvas->format == KEEL_CANVAS_MONO;
    keel_sprite sprite = keel_sprite_of_frame(props, frame);
    sprite.position = position;
    sprite.scale = (keel_vec2){scale, scale};
    sprite.tint = mono ? KEEL_WHITE : tint;
    if (!mono || frame != PROP_HALO) {
        keel_sprite_draw(canvas, NULL, &sprite);
    }
}

void labyrinth_draw_finale(const keel_front *front)
{
    keel_canvas *canvas = front->canvas;
    bool mono = canvas->format == KEEL_CANVAS_MONO;
    const keel_sheet *props = keel_pack_sheet(front->pack, mono ? "mono/props" : "color/props", NULL);
    float reached = front->seconds * BEACONS_A_SECOND;
    int32_t flicker = (int32_t)(front->seconds * 11);
    keel_canvas_clear(canvas,
                      mono ? KEEL_BLACK : keel_color_lerp(LABYRINTH_INK, KEEL_RGB(0x3A1A22), reached / BEACONS));
    for (int32_t i = 0; i < BEACONS && (float)i < reached; i++) {
        put(canvas, props, PROP_HALO, place_of((float)i), 3, keel_color_fade(LABYRINTH_EMBER, 0.6f));
        put(canvas, props, PROP_SPARK + (flicker / 2 + i) % 4, place_of((float)i - 0.5f), 1, KEEL_WHITE);
    }
    for (int32_t i = 0; i < BEACONS; i++) {
        keel_vec2 at = place_of((float)i);
        bool lit = (float)i < reached;
        put(canvas, props, PROP_BRAZIER, at, 1, lit ? KEEL_RGB(0xFFC9A0) : KEEL_RGB(0x38486A));
        if (lit) {
            put(canvas, props, PROP_FLAME + (flicker + i) % 4, (keel_vec2){at.x, at.y - 11}, 1, KEEL_WHITE);
        }
    }
    put(canvas, props, PROP_HALO, place_of(reached), 3, LABYRINTH_GOLD);
    put(canvas, props, PROP_ORB, place_of(reached), 1, KEEL_WHITE);
}
