#include "keel/water_draw.h"

#include "draw/water_frame.h"
#include "world/water_phase.h"

#include <string.h>

/* The part of the 1.5 levels of tolerance that averaging between exact heights may spend. */
#define AVERAGING_ERROR 0.65f

const keel_tunable keel_water_style_tunables[] = {
    KEEL_NUMBER(keel_water_style, trough_tone, 0, 1, "1-bit shade of the deepest trough, from black to white"),
    KEEL_NUMBER(keel_water_style, crest_tone, 0, 1, "1-bit shade of the highest crest, from black to white"),
    KEEL_NUMBER(keel_water_style, dither, 0, 1, "How far each colour of the water fades into the next"),
    KEEL_NUMBER(keel_water_style, foam, 0, 1, "How far down from the highest crest foam reaches"),
    {0}};

keel_water_style keel_water_style_defaults(void)
{
    return (keel_water_style){
        .trough_tone = 0.55f,
        .crest_tone = 1.0f,
        .palette = {KEEL_RGB(0x0B3A6B), KEEL_RGB(0x0D477D), KEEL_RGB(0x10558D), KEEL_RGB(0x13649C), KEEL_RGB(0x1774AA),
                    KEEL_RGB(0x1E86B6), KEEL_RGB(0x2B9BC1), KEEL_RGB(0x47B3CC), KEEL_RGB(0x7ED3DC), KEEL_RGB(0xB4EAE9)},
        .color_count = 10,
        .dither = 0.5f,
        .foam_color = KEEL_RGB(0xF0FCFA),
        .foam = 0.3f};
}

void keel_water_style_set_gradient(keel_water_style *style, keel_color trough, keel_color crest, int32_t count)
{
    style->color_count = keel_clamp_int(count, 1, KEEL_WATER_MAX_COLORS);
    for (int32_t i = 0; i < style->color_count; i++) {
        style->palette[i] = keel_color_lerp(trough, crest, (float)i / (float)keel_max_int(style->color_count - 1, 1));
    }
}

static void plan_colors(keel_water_colors *colors, const keel_water_style *style)
{
#define RANK_ROW(...) {__VA_ARGS__},
    static const uint8_t ranks[8][8] = {KEEL_BAYER_RANKS(RANK_ROW)};
    memcpy(colors->palette, style->palette, sizeof style->palette);
    colors->palette[KEEL_WATER_FOAM_INDEX] = style->foam_color;
    colors->last_index = (uint32_t)keel_clamp_int(style->color_count, 1, KEEL_WATER_MAX_COLORS) - 1;
    int32_t dither = keel_round_to_int(keel_clamp(style->dither, 0, 1) * 64);
    int32_t foam_line = 255 - keel_round_to_int(keel_clamp(style->foam, 0, 1) * 128);
    for (int y = 0; y < 8; y++) {
        for (int x = 0; x < 8; x++) {
            colors->rounding[y][x] = (uint8_t)(128 + (2 * ranks[y][x] - 63) * dither / 32);
            /* Foam starts as flecks, and closes up over the next sixteen shades. */
            colors->foam_above[y][x] = (uint8_t)keel_min_int(foam_line + ranks[y][x] / 4, 255);
        }
    }
}

/* Fills in the waves, and returns the most that a surface of peak 1 can curve in a pixel. */
static float plan_waves(keel_water_frame *frame, const keel_camera *camera, const keel_water *water)
{
    keel_projection projection = keel_camera_projection(camera);
    keel_water_place anchor_place = keel_water_place_of(projection.position);
    keel_vec2 to_first_pixel = keel_vec2_sub((keel_vec2){0.5f, 0.5f}, projection.anchor);
    float scale = 0x1p-24f / keel_vec2_dot(projection.turn, projection.turn);
    float peak = keel_water_peak(water), curvature = 0.0f;
    for (int32_t i = 0; i < keel_water_wave_count(water); i++) {
        const keel_wave *wave = &water->waves[i];
        keel_vec2 in_world = {(float)wave->turns_x * scale, (float)wave->turns_y * scale};
        keel_vec2 turns = keel_vec2_rotate(in_world, projection.turn);
        float share = keel_clamp(wave->height / peak, 0, 1);
        frame->waves[frame->wave_count++] =
            (keel_screen_wave){.phase = keel_wave_phase_at(wave, anchor_place) +
                                        keel_phase_from_turns(keel_vec2_dot(turns, to_first_pixel)),
                               .step_x = keel_phase_from_turns(turns.x),
                               .step_y = keel_phase_from_turns(turns.y),
                               .share = share};
        curvature += share * KEEL_TAU * KEEL_TAU * keel_vec2_dot(turns, turns);
    }
    return curvature;
}

/* A chord strays from its curve by an eighth of the curvature times its length squared. The camera's angle plays no
 * part, so the grain of the picture stays the same through a turn. */
static int32_t widest_spacing(float curvature)
{
    int32_t spacing = 4;
    while (spacing > 1 && !(curvature * (float)(spacing * spacing) / 8 <= AVERAGING_ERROR)) {
        spacing /= 2;
    }
    return spacing;
}

void keel_water_frame_init(keel_water_frame *frame, const keel_canvas *canvas, const keel_camera *camera,
                           const keel_water *water, const keel_water_style *style)
{
    keel_water_style chosen = style ? *style : keel_water_style_defaults();
    if (canvas->format == KEEL_CANVAS_COLOR) {
        plan_colors(&frame->colors, &chosen);
        chosen.trough_tone = 0.0f;
        chosen.crest_tone = 1.0f;
    }
    frame->trough = keel_clamp(chosen.trough_tone, 0, 1) * KEEL_WATER_LEVELS;
    frame->crest = keel_clamp(chosen.crest_tone, 0, 1) * KEEL_WATER_LEVELS;
    frame->wave_count = 0;
    memset(frame->waves, 0, sizeof frame->waves);
    float curvature = water ? plan_waves(frame, camera, water) : 0.0f;
    frame->spacing = widest_spacing(curvature * fabsf(frame->crest - frame->trough) / 2);
}

void keel_water_draw(keel_canvas *canvas, const keel_camera *camera, const keel_water *water,
                     const keel_water_style *style)
{
    keel_water_frame frame;
    keel_water_frame_init(&frame, canvas, camera, water, style);
    canvas->counts.shapes++;
#if KEEL_HAS_AVX2
    if (canvas->simd) {
        keel_water_draw_avx2(canvas, &frame);
        return;
    }
#endif
    keel_water_draw_portable(canvas, &frame);
}
