/* The picture at the end of the game: the six beacons catch one from another, and bring the sun up. */
#include "view.h"

#include "keel/ease.h"
#include "keel/front.h"

#define SECONDS_A_BEACON 0.5f
#define SUNRISE_SECONDS 4.0f

enum { SUNSET_LOOK = 1, NIGHT_LOOK = 3, RIDGE_STEP = 8 };

/* A sunrise has a sunset's colours. */
static platformer_look look_at(float seconds)
{
    const platformer_look *dawn = &platformer_look_table[SUNSET_LOOK];
    platformer_look look = platformer_look_table[NIGHT_LOOK];
    float risen = keel_ease_in_out(KEEL_EASE_SINE, (seconds - PLATFORMER_LEVELS * SECONDS_A_BEACON) / SUNRISE_SECONDS);
    for (int32_t i = 0; i < SKY_BANDS; i++) {
        look.sky[i] = keel_color_lerp(look.sky[i], dawn->sky[i], risen);
    }
    for (int32_t i = 0; i < BACKDROP_LAYERS; i++) {
        look.layers[i].tint = keel_color_lerp(look.layers[i].tint, dawn->layers[i].tint, risen);
    }
    look.cloud = keel_color_lerp(look.cloud, dawn->cloud, risen);
    look.sun = dawn->sun;
    look.sun_position = (keel_vec2){250, keel_lerp(190, 70, risen)};
    return look;
}

static keel_vec2 ridge_at(float x)
{
    return (keel_vec2){x, 222 - 0.17f * x + 7 * keel_sin(x / 9.5f)};
}

static void draw_ridge(keel_canvas *canvas)
{
    keel_vec2 points[PLATFORMER_WIDTH / RIDGE_STEP + 3] = {{PLATFORMER_WIDTH, PLATFORMER_HEIGHT},
                                                           {0, PLATFORMER_HEIGHT}};
    for (int32_t i = 2; i < KEEL_COUNT_OF(points); i++) {
        points[i] = ridge_at((float)((i - 2) * RIDGE_STEP));
    }
    keel_canvas_fill_polygon(canvas, points, KEEL_COUNT_OF(points),
                             canvas->format == KEEL_CANVAS_MONO ? KEEL_BLACK : PLATFORMER_INK);
}

static void put(keel_canvas *canvas, const platformer_art *art, int32_t name, float seconds, keel_vec2 position)
{
    keel_sprite sprite = platformer_sprite(art, name, seconds, position);
    sprite.outline = canvas->format == KEEL_CANVAS_MONO ? KEEL_BLACK : 0;
    keel_sprite_draw(canvas, NULL, &sprite);
}

static void draw_beacon(keel_canvas *canvas, const platformer_art *art, keel_vec2 foot, float seconds_lit)
{
    float flare = keel_ease_out(KEEL_EASE_BACK, 3 * seconds_lit);
    for (int32_t ring = 1; ring <= 3 && canvas->format == KEEL_CANVAS_COLOR; ring++) {
        keel_canvas_fill_circle(canvas, (keel_vec2){foot.x, foot.y - 48},
                                flare * (11 * (float)ring + keel_sin(9 * seconds_lit)),
                                keel_color_fade(PLATFORMER_GOLD, 0.12f));
    }
    if (seconds_lit > 0) {
        put(canvas, art, ART_BLAZE, seconds_lit, (keel_vec2){foot.x, foot.y - 38});
    }
    put(canvas, art, ART_BEACON, 0, foot);
}

void platformer_draw_finale(const keel_front *front)
{
    platformer_look look = look_at(front->seconds);
    platformer_art art;
    if (platformer_find_art(&art, front->pack, &look, NULL) != KEEL_OK) {
        return;
    }
    platformer_draw_horizon(front->canvas, &art, (keel_vec2){0, 0}, front->seconds);
    for (int32_t i = 0; i < PLATFORMER_LEVELS; i++) { /* one on each crest */
        keel_vec2 foot = ridge_at(45 + 59.7f * (float)i);
        foot.y += 3;
        draw_beacon(front->canvas, &art, foot, front->seconds - SECONDS_A_BEACON * (float)(i + 1));
    }
    draw_ridge(front->canvas);
    keel_vec2 hero = ridge_at(372);
    hero.y -= 12 * keel_max(keel_sin(5 * front->seconds), 0);
    put(front->canvas, &art, ART_FLAME, front->seconds, (keel_vec2){hero.x, hero.y - 15});
    put(front->canvas, &art, ART_CHEER, front->seconds, hero);
}
