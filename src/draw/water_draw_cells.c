/* Water in cells of 8x8 pixels, each of one shade. */
#include "keel/water_draw.h"

#include "draw/color.h"
#include "draw/strip.h"
#include "draw/water_frame.h"
#include "world/water_phase.h"

enum { CELL = 8, RUN = 64 };

/* Where heights come from: the frame's waves, unless there is a function. */
typedef struct surface {
    const keel_water_frame *frame;
    keel_height_function *function;
    void *user;
    keel_projection projection;
} surface;

/* The heights of a run of cells obey h[n + 1] = 2 cos(step) h[n] - h[n - 1]. Stepping the difference instead keeps
 * long waves, whose cosine is all but 1, exact. */
static void add_wave(const keel_screen_wave *wave, keel_cell corner, float *heights, int32_t count)
{
    uint32_t half_step = wave->step_x * (CELL / 2);
    uint32_t phase = wave->phase + wave->step_x * (uint32_t)corner.x + wave->step_y * (uint32_t)corner.y;
    phase += (uint32_t)((int32_t)wave->step_x / 2 + (int32_t)wave->step_y / 2) * (CELL - 1);
    float chord = 2 * keel_sin((float)(int32_t)half_step * (KEEL_TAU * 0x1p-32f)), pull = chord * chord;
    float height = wave->share * keel_phase_sine(phase);
    float rise = wave->share * chord * keel_phase_sine(phase + half_step + KEEL_QUARTER_TURN);
    for (int32_t i = 0; i < count; i++) {
        heights[i] += height;
        height += rise;
        rise -= pull * height;
    }
}

static void measure_run(const surface *source, keel_cell corner, int32_t first, int32_t end, float heights[RUN])
{
    for (int32_t i = 0; i < end; i++) {
        heights[i] = 0.0f;
    }
    for (int32_t i = 0; i < source->frame->wave_count; i++) {
        add_wave(&source->frame->waves[i], corner, heights, end);
    }
    for (int32_t i = first; source->function && i < end; i++) {
        keel_vec2 center = {(float)(corner.x + i * CELL) + CELL / 2.0f, (float)corner.y + CELL / 2.0f};
        heights[i] = keel_clamp(source->function(source->user, keel_unproject(&source->projection, center)), -1, 1);
    }
}

static void paint_mono(const keel_canvas *canvas, keel_cell corner, int32_t level, bool inside)
{
    const uint8_t *rows = keel_bayer[level].rows;
    if (inside) {
        int32_t stride = canvas->stride;
        uint8_t *pixels = canvas->pixels + corner.y * stride + (corner.x >> 3);
        KEEL_UNROLLED
        for (int32_t y = 0; y < CELL; y++) {
            pixels[y * stride] = rows[y];
        }
        return;
    }
    for (int32_t y = 0; y < CELL; y++) {
        keel_strip_put_bits(canvas, corner.x, corner.y + y, &rows[y], CELL);
    }
}

static void paint_color(const keel_canvas *canvas, const keel_water_colors *colors, keel_cell corner, uint32_t shade)
{
    for (int32_t y = 0; y < CELL; y++) {
        keel_color pixels[CELL];
        for (int32_t x = 0; x < CELL; x++) {
            uint32_t index = (shade * colors->last_index + colors->rounding[y][x]) / 256;
            pixels[x] = colors->palette[shade > colors->foam_above[y][x] ? KEEL_WATER_FOAM_INDEX : index];
        }
        keel_strip_put_colors(canvas, corner.x, corner.y + y, pixels, CELL);
    }
}

static void draw_run(const keel_canvas *canvas, const surface *source, keel_cell corner)
{
    keel_region clip = canvas->clip;
    int32_t first = keel_max_int(clip.x - corner.x, 0) / CELL;
    int32_t end = keel_min_int((clip.x + clip.width - corner.x + CELL - 1) / CELL, RUN);
    float heights[RUN];
    measure_run(source, corner, first, end, heights);
    keel_water_range range = keel_water_range_within(source->frame, 0);
    bool rows_inside = corner.y >= clip.y && corner.y + CELL <= clip.y + clip.height;
    for (int32_t i = first; i < end; i++) {
        keel_cell cell = {corner.x + i * CELL, corner.y};
        float level = range.rest + range.swing * heights[i];
        if (canvas->format == KEEL_CANVAS_MONO) {
            paint_mono(canvas, cell, keel_clamp_int((int32_t)(level + 0.5f), 0, KEEL_WATER_LEVELS),
                       rows_inside && keel_strip_fits(clip, cell.x, CELL));
        } else {
            paint_color(canvas, &source->frame->colors, cell, (uint32_t)keel_clamp(4 * level, 0, 255));
        }
    }
}

/* Runs start at fixed places, so that the clip has no effect on their rounding. */
static void draw_cells(keel_canvas *canvas, const surface *source)
{
    keel_region clip = canvas->clip;
    canvas->counts.shapes++;
    for (int32_t y = clip.y & -CELL; y < clip.y + clip.height; y += CELL) {
        for (int32_t x = clip.x & -(RUN * CELL); x < clip.x + clip.width; x += RUN * CELL) {
            draw_run(canvas, source, (keel_cell){x, y});
        }
    }
}

void keel_water_draw_cells(keel_canvas *canvas, const keel_camera *camera, const keel_water *water,
                           const keel_water_style *style)
{
    keel_water_frame frame;
    keel_water_frame_init(&frame, canvas, camera, water, style);
    draw_cells(canvas, &(surface){.frame = &frame});
}

void keel_water_draw_heights(keel_canvas *canvas, const keel_camera *camera, keel_height_function *height, void *user,
                             const keel_water_style *style)
{
    keel_water_frame frame;
    keel_water_frame_init(&frame, canvas, camera, NULL, style);
    draw_cells(canvas, &(surface){&frame, height, user, keel_camera_projection(camera)});
}
