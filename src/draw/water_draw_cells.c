/* Water in cells of 8x8 pixels, each of one shade. */
#include "keel/water_draw.h"

#include "draw/color.h"
#include "draw/strip.h"
#include "draw/water_frame.h"
#include "world/water_phase.h"

enum { CELL = 8, RUN = 64, WAVES_AT_ONCE = 4 };

/* Where heights come from: the frame's waves, unless there is a function. */
typedef struct surface {
    const keel_water_frame *frame;
    keel_height_function *function;
    void *user;
    keel_projection projection;
} surface;

/* Steps one wave along a row of cells. Its heights obey h[n + 1] = 2 cos(step) h[n] - h[n - 1]; carrying the rise
 * instead keeps long waves, whose cosine is all but 1, exact. */
typedef struct oscillator {
    float height, rise, pull;
} oscillator;

static oscillator start_oscillator(const keel_screen_wave *wave, keel_cell corner)
{
    uint32_t half_step = wave->step_x * (CELL / 2);
    uint32_t phase = wave->phase + wave->step_x * (uint32_t)corner.x + wave->step_y * (uint32_t)corner.y;
    phase += (uint32_t)((int32_t)wave->step_x / 2 + (int32_t)wave->step_y / 2) * (CELL - 1);
    float chord = 2 * keel_sin((float)(int32_t)half_step * (KEEL_TAU * 0x1p-32f));
    return (oscillator){.height = wave->share * keel_phase_sine(phase),
                        .rise = wave->share * chord * keel_phase_sine(phase + half_step + KEEL_QUARTER_TURN),
                        .pull = chord * chord};
}

static inline float next_height(oscillator *wave)
{
    float height = wave->height;
    wave->height += wave->rise;
    wave->rise -= wave->pull * wave->height;
    return height;
}

static void add_waves(const keel_water_frame *frame, keel_cell corner, int32_t count, float heights[RUN])
{
    for (int32_t first = 0; first < frame->wave_count; first += WAVES_AT_ONCE) {
        oscillator waves[WAVES_AT_ONCE] = {0};
        for (int32_t i = 0; i < keel_min_int(WAVES_AT_ONCE, frame->wave_count - first); i++) {
            waves[i] = start_oscillator(&frame->waves[first + i], corner);
        }
        for (int32_t cell = 0; cell < count; cell++) {
            KEEL_UNROLLED
            for (int32_t i = 0; i < WAVES_AT_ONCE; i++) {
                heights[cell] += next_height(&waves[i]);
            }
        }
    }
}

static float ask_height(const surface *source, keel_cell corner)
{
    keel_vec2 center = {(float)corner.x + CELL / 2.0f, (float)corner.y + CELL / 2.0f};
    return keel_clamp(source->function(source->user, keel_unproject(&source->projection, center)), -1, 1);
}

static inline const uint8_t *pattern_for(keel_water_range range, float height)
{
    return keel_bayer[keel_clamp_int((int32_t)(range.rest + 0.5f + range.swing * height), 0, KEEL_WATER_LEVELS)].rows;
}

static void paint_whole_mono(const keel_canvas *canvas, keel_water_range range, keel_cell corner, const float *heights,
                             int32_t count)
{
    int32_t stride = canvas->stride;
    uint8_t *top = canvas->pixels + corner.y * stride + (corner.x >> 3);
    for (int32_t cell = 0; cell < count; cell++) {
        const uint8_t *rows = pattern_for(range, heights[cell]);
        KEEL_UNROLLED
        for (int32_t y = 0; y < CELL; y++) {
            top[y * stride + cell] = rows[y];
        }
    }
}

static void paint_clipped_mono(const keel_canvas *canvas, keel_cell corner, const uint8_t *rows)
{
    for (int32_t y = 0; y < CELL; y++) {
        keel_strip_put_bits(canvas, corner.x, corner.y + y, &rows[y], CELL);
    }
}

static void paint_color(const keel_canvas *canvas, const keel_water_colors *colors, keel_cell corner, float height)
{
    uint32_t shade = (uint32_t)keel_clamp(128 + 128 * height, 0, 255);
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
    keel_region part = keel_region_intersect(canvas->clip, (keel_region){corner.x, corner.y, RUN * CELL, CELL});
    int32_t first = (part.x - corner.x) / CELL, end = (part.x + part.width - corner.x + CELL - 1) / CELL;
    int32_t whole_end = (part.x + part.width - corner.x) / CELL;
    float heights[RUN] = {0};
    add_waves(source->frame, corner, end, heights);
    for (int32_t i = first; source->function && i < end; i++) {
        heights[i] = ask_height(source, (keel_cell){corner.x + i * CELL, corner.y});
    }
    keel_water_range range = keel_water_range_within(source->frame, 0);
    for (int32_t i = first; i < end; i++) {
        keel_cell cell = {corner.x + i * CELL, corner.y};
        if (canvas->format == KEEL_CANVAS_COLOR) {
            paint_color(canvas, &source->frame->colors, cell, heights[i]);
        } else if (part.height == CELL && cell.x >= part.x && i < whole_end) {
            paint_whole_mono(canvas, range, cell, heights + i, whole_end - i);
            i = whole_end - 1;
        } else {
            paint_clipped_mono(canvas, cell, pattern_for(range, heights[i]));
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
