/* The picture at the end of the game: a pod leaps across a sea with no boat on it. */
#include "view.h"

#include "keel/front.h"
#include "keel/pack.h"

enum { HORIZON = 380, SWELLS = 3, SWELL_STEP = 16, POD = 7 };

#define LEAP_LENGTH 95.0f /* pixels to a radian */

static void draw_swell(keel_painter *painter, int32_t rank, float seconds, keel_color color)
{
    keel_outline_node nodes[PORPOISE_WIDTH / SWELL_STEP + 4];
    keel_outline swell = keel_outline_over(nodes, KEEL_COUNT_OF(nodes));
    keel_outline_move(&swell, (keel_vec2){PORPOISE_WIDTH, PORPOISE_HEIGHT});
    keel_outline_line(&swell, (keel_vec2){0, PORPOISE_HEIGHT});
    for (int32_t x = 0; x <= PORPOISE_WIDTH; x += SWELL_STEP) {
        float wave = keel_sin((float)x / (float)(30 + 14 * rank) + 1.5f * seconds + (float)(2 * rank));
        keel_outline_line(&swell, (keel_vec2){(float)x, (float)(HORIZON + 36 * rank) + 2.5f * (float)rank * wave});
    }
    keel_painter_fill(painter, &swell, keel_transform_identity(), keel_paint_solid(color), KEEL_FILL_NONZERO);
}

/* They leap from behind the swell of their rank, and the nearer are the larger. */
static void draw_pod(keel_painter *painter, const keel_drawing *porpoise, int32_t rank, float seconds)
{
    enum { SPAN = PORPOISE_WIDTH + 300 };
    float size = 0.3f + 0.4f * (float)rank, height = 110 * size;
    for (int32_t i = rank - 1; i < POD; i += SWELLS) {
        float x = keel_wrap(seconds * 170 * size + 470 * (float)i, SPAN) - 150,
              phase = x / (LEAP_LENGTH * size) + (float)i;
        keel_vec2 at = {x, (float)(HORIZON + 36 * rank) - height * (keel_sin(phase) + 0.35f)};
        float angle = keel_atan2(-height * keel_cos(phase), LEAP_LENGTH * size);
        keel_transform place =
            keel_transform_place(porpoise_part(porpoise, "body").pivot, at, angle, (keel_vec2){size, size});
        keel_drawing_draw(painter, porpoise, place, NULL);
    }
}

void porpoise_draw_finale(const keel_front *front, keel_painter *painter)
{
    static const char *const layers[] = {"sky", "far", "near"};
    const keel_drawing *scene = keel_pack_drawing(front->pack, "scenes/regatta", NULL);
    const keel_drawing *porpoise = keel_pack_drawing(front->pack, "art/porpoise", NULL);
    if (!scene || !porpoise) {
        return;
    }
    keel_transform place = {{0.5f, 0}, {0, 0.5f}, {0, HORIZON + 2 - PAGE_HORIZON / 2}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(layers); i++) {
        keel_drawing_draw_part(painter, scene, keel_drawing_find(scene, layers[i]), place, NULL);
    }
    draw_swell(painter, 0, front->seconds, KEEL_RGB(0xE0A0A8));
    for (int32_t rank = 1; rank <= SWELLS; rank++) {
        draw_pod(painter, porpoise, rank, front->seconds);
        draw_swell(painter, rank, front->seconds,
                   keel_color_lerp(KEEL_RGB(0x9A8CCB), KEEL_RGB(0x34388C), (float)(rank - 1) / (SWELLS - 1)));
    }
}
