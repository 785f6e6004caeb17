/* Holds a picture of the water rows' scene against libm's double-precision sine. */
#ifndef KEEL_BENCH_WATER_CHECK_H
#define KEEL_BENCH_WATER_CHECK_H

#include "water_scene.h"

#define WATER_TOLERANCE 1.5f

/* Each wave's sine and cosine at the centre of a row or column of cells. By the rule for sin(a + b) these give every
 * pixel's height to a millionth, and soon enough for a processor that has no doubles. */
typedef struct water_line {
    float sines[WATER_WAVES], cosines[WATER_WAVES];
} water_line;

static inline water_line water_line_at(const double *starts, const double *steps, double pixels)
{
    water_line line;
    for (int i = 0; i < WATER_WAVES; i++) {
        line.sines[i] = (float)sin(starts[i] + steps[i] * pixels);
        line.cosines[i] = (float)cos(starts[i] + steps[i] * pixels);
    }
    return line;
}

static inline bool water_pixel_is_true(const water_scene *scene, int x, int y, const water_line *column,
                                       const water_line *row)
{
    float level = 32.5f;
    for (int i = 0; i < WATER_WAVES; i++) {
        level += 32 * water_waves[i].height * (column->sines[i] * row->cosines[i] + column->cosines[i] * row->sines[i]);
    }
    int bit = 0x80 >> (x & 7), drawn = scene->pixels[y][x / 8] & bit;
    int32_t utmost = keel_clamp_int((int32_t)(drawn ? level + WATER_TOLERANCE : level - WATER_TOLERANCE), 0, 64);
    return (scene->patterns[utmost].rows[y & 7] & bit) == drawn;
}

/* Counts the pixels that no level within the tolerance of the true one, at the centre of their cell, would give. */
static inline int water_wrong_pixels(const water_scene *scene, int angle, int cell_size)
{
    keel_camera camera = water_camera(angle);
    double at_anchor[WATER_WAVES], none[WATER_WAVES] = {0}, across[WATER_WAVES], down[WATER_WAVES];
    for (int i = 0; i < WATER_WAVES; i++) {
        double wave_number = 2 * acos(-1.0) / water_waves[i].length, direction = water_waves[i].direction;
        at_anchor[i] = wave_number * (camera.position.x * cos(direction) + camera.position.y * sin(direction)) +
                       water_waves[i].phase;
        across[i] = wave_number * cos(direction - camera.angle);
        down[i] = wave_number * sin(direction - camera.angle);
    }
    water_line columns[WATER_WIDTH], row;
    for (int x = 0; x < WATER_WIDTH; x += cell_size) {
        columns[x] = water_line_at(at_anchor, across, x + cell_size / 2.0 - camera.anchor.x);
    }
    int wrong = 0;
    for (int y = 0; y < WATER_HEIGHT; y++) {
        if (y % cell_size == 0) {
            row = water_line_at(none, down, y + cell_size / 2.0 - camera.anchor.y);
        }
        for (int x = 0; x < WATER_WIDTH; x++) {
            wrong += !water_pixel_is_true(scene, x, y, &columns[x & -cell_size], &row);
        }
    }
    return wrong;
}

#endif
