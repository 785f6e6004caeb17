/* The water rows' scene and baseline. They need only the core and libm, so a Cortex-M7 build can include them too. */
#ifndef KEEL_BENCH_WATER_SCENE_H
#define KEEL_BENCH_WATER_SCENE_H

#include "keel/water_draw.h"

#include <math.h>

enum { WATER_WIDTH = 400, WATER_HEIGHT = 240, WATER_STRIDE = 52, WATER_WAVES = 4, WATER_ANGLES = 32 };

static const keel_wave_desc water_waves[WATER_WAVES] = {
    {.length = 211, .height = 0.4f, .direction = 0.3f, .phase = 0.5f},
    {.length = 137, .height = 0.3f, .direction = 1.4f, .phase = 2.0f},
    {.length = 89, .height = 0.2f, .direction = 2.6f, .phase = 3.5f},
    {.length = 53, .height = 0.1f, .direction = 4.1f, .phase = 5.0f}};

typedef struct water_scene {
    uint8_t pixels[WATER_HEIGHT][WATER_STRIDE];
    keel_canvas canvas;
    keel_water water;
    keel_water_style style;
    keel_vec2 wave_numbers[WATER_WAVES]; /* radians a world unit */
    keel_pattern patterns[65];
} water_scene;

static inline void water_scene_init(water_scene *scene)
{
    keel_canvas_init(&scene->canvas, KEEL_CANVAS_MONO, scene->pixels, WATER_WIDTH, WATER_HEIGHT, WATER_STRIDE);
    scene->style = (keel_water_style){.trough_tone = 0, .crest_tone = 1};
    scene->water = (keel_water){0};
    for (int i = 0; i < WATER_WAVES; i++) {
        keel_water_add_wave(&scene->water, water_waves[i]);
        scene->wave_numbers[i] =
            keel_vec2_scale(keel_vec2_from_angle(water_waves[i].direction), KEEL_TAU / water_waves[i].length);
    }
    for (int level = 0; level <= 64; level++) {
        scene->patterns[level] = keel_pattern_bayer(level);
    }
}

/* Near the origin, so that the baseline's phases stay under 100, where sinf is at its quickest. */
static inline keel_camera water_camera(int angle)
{
    keel_camera camera = keel_camera_centered(WATER_WIDTH, WATER_HEIGHT);
    camera.position = (keel_vec2){37.25f, -21.5f};
    camera.angle = ((float)angle + 0.25f) * KEEL_TAU / WATER_ANGLES;
    return camera;
}

static inline void water_draw_keel(water_scene *scene, int angle)
{
    keel_camera camera = water_camera(angle);
    keel_water_draw(&scene->canvas, &camera, &scene->water, &scene->style);
}

/* 1,500 cells of 8x8: four sinf each, then eight whole bytes of a Bayer pattern. */
static inline void water_draw_baseline(water_scene *scene, int angle)
{
    keel_camera camera = water_camera(angle);
    keel_vec2 first = keel_camera_to_world(&camera, (keel_vec2){4, 4}), right = keel_vec2_from_angle(camera.angle);
    float starts[WATER_WAVES], across[WATER_WAVES], down[WATER_WAVES];
    for (int i = 0; i < WATER_WAVES; i++) {
        starts[i] = keel_vec2_dot(scene->wave_numbers[i], first) + water_waves[i].phase;
        across[i] = 8 * keel_vec2_dot(scene->wave_numbers[i], right);
        down[i] = 8 * keel_vec2_dot(scene->wave_numbers[i], keel_vec2_right(right));
    }
    for (int y = 0; y < WATER_HEIGHT; y += 8) {
        for (int x = 0; x < WATER_WIDTH / 8; x++) {
            float height = 0;
#pragma GCC unroll 4
            for (int i = 0; i < WATER_WAVES; i++) {
                height += water_waves[i].height * sinf(starts[i] + across[i] * (float)x);
            }
            const uint8_t *rows = scene->patterns[(int)(32.5f + 32 * height)].rows;
#pragma GCC unroll 8
            for (int row = 0; row < 8; row++) {
                scene->pixels[y + row][x] = rows[row];
            }
        }
        for (int i = 0; i < WATER_WAVES; i++) {
            starts[i] += down[i];
        }
    }
}

#endif
