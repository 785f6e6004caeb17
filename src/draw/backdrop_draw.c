/* Maps the canvas onto the paved world in 16.16 fixed point, and shares the clip out among the kernels. All paths add
 * up the same whole numbers, so all give the same pixels, and no tile has an edge that could leave a seam. */
#include "keel/backdrop.h"

#include "draw/backdrop_layout.h"
#include "draw/color.h"

enum { TEXEL = 65536, BLOCK = KEEL_BACKDROP_BLOCK };

/* A place or a step in the paved world, in 1/65536 texels. */
typedef struct offset {
    int64_t u, v;
} offset;

typedef struct mapping {
    const keel_backdrop *backdrop;
    offset origin; /* under the centre of pixel (0, 0) */
    offset right, below;
} mapping;

/* Rounds down. NaN gives 0, and the bound leaves room for a few to be summed. */
static int64_t to_whole(double value)
{
    if (!(value > -0x1p56 && value < 0x1p56)) {
        return 0;
    }
    int64_t whole = (int64_t)value;
    return whole - ((double)whole > value);
}

static int64_t remainder_of(int64_t value, int64_t divisor)
{
    int64_t rest = value % divisor;
    return rest < 0 ? rest + divisor : rest;
}

/* Steps are measured from the anchor, so their rounding does not shake the middle of the view. A pixel's centre that
 * falls exactly between two texels takes the first. */
static int64_t first_pixel(double position, keel_vec2 anchor, int64_t right, int64_t below)
{
    return to_whole(position * TEXEL + (0.5 - anchor.x) * (double)right + (0.5 - anchor.y) * (double)below - 0.5);
}

static mapping map_canvas(const keel_camera *camera, const keel_backdrop *backdrop, keel_backdrop_motion motion,
                          double seconds)
{
    keel_projection view = keel_camera_projection(camera);
    keel_vec2 step = keel_vec2_scale(view.turn, TEXEL / keel_vec2_dot(view.turn, view.turn));
    mapping map = {.backdrop = backdrop, .right = {keel_round_to_int(step.x), -keel_round_to_int(step.y)}};
    map.below = (offset){-map.right.v, map.right.u};
    map.origin.u = first_pixel(view.position.x, view.anchor, map.right.u, map.below.u);
    map.origin.v = first_pixel(view.position.y, view.anchor, map.right.v, map.below.v);
    map.origin.u -= to_whole(motion.drift.x * seconds * TEXEL);
    map.origin.v -= to_whole(motion.drift.y * seconds * TEXEL);
    int64_t frame = remainder_of(to_whole(motion.frame_rate * seconds), backdrop->width / backdrop->frame_width);
    map.origin.u += frame * backdrop->frame_width * TEXEL;
    return map;
}

/* The same texel, or the same step, within the strip. */
static keel_spot wrap(const keel_backdrop *backdrop, offset place)
{
    int64_t width = (int64_t)backdrop->width * TEXEL, height = (int64_t)backdrop->height * TEXEL;
    int64_t v = remainder_of(place.v, height), courses = (place.v - v) / height % backdrop->width;
    return (keel_spot){(uint32_t)remainder_of(place.u + courses * backdrop->course_shift * TEXEL, width), (uint32_t)v};
}

static offset times(offset step, int32_t count)
{
    return (offset){step.u * count, step.v * count};
}

static offset under_pixel(const mapping *map, int32_t x, int32_t y)
{
    return (offset){map->origin.u + map->right.u * x + map->below.u * y,
                    map->origin.v + map->right.v * x + map->below.v * y};
}

static keel_walk start_walk(const keel_backdrop *backdrop, offset from, offset step)
{
    return (keel_walk){.at = wrap(backdrop, from),
                       .step = wrap(backdrop, step),
                       .size = {(uint32_t)backdrop->width * TEXEL, (uint32_t)backdrop->height * TEXEL},
                       .course_shift = (uint32_t)backdrop->course_shift * TEXEL};
}

static void put_texel(const keel_canvas *canvas, const keel_backdrop *backdrop, int32_t x, int32_t y, keel_spot spot)
{
    uint32_t index = keel_backdrop_index(backdrop, spot);
    uint8_t texel = ((const uint8_t *)keel_backdrop_plane(backdrop, backdrop->texels))[index];
    uint8_t *row = canvas->pixels + y * canvas->stride;
    if (canvas->format == KEEL_CANVAS_MONO) {
        int32_t bit = 0x80 >> (x & 7);
        row[x >> 3] = (uint8_t)((row[x >> 3] & ~(texel ? bit : 0)) | (texel & KEEL_TEXEL_WHITE ? bit : 0));
    } else if (backdrop->colors) {
        const keel_color *colors = keel_backdrop_plane(backdrop, backdrop->colors);
        ((keel_color *)row)[x] = keel_blend(((keel_color *)row)[x], colors[index]);
    } else if (texel) {
        ((keel_color *)row)[x] = texel & KEEL_TEXEL_WHITE ? KEEL_WHITE : KEEL_BLACK;
    }
}

/* Any region at any zoom, a pixel at a time. */
static void draw_pixels(const keel_canvas *canvas, const mapping *map, keel_region region)
{
    if (region.width <= 0 || region.height <= 0) {
        return;
    }
    keel_walk rows = start_walk(map->backdrop, under_pixel(map, region.x, region.y), map->below);
    keel_spot right = wrap(map->backdrop, map->right);
    for (int32_t y = region.y; y < region.y + region.height; y++, keel_walk_on(&rows)) {
        keel_walk walk = rows;
        walk.step = right;
        for (int32_t x = region.x; x < region.x + region.width; x++, keel_walk_on(&walk)) {
            put_texel(canvas, map->backdrop, x, y, walk.at);
        }
    }
}

static int64_t backwards(int64_t step)
{
    return step < 0 ? -step : 0;
}

/* The most texels that a block can span. The view is not sheared, so it is the same both ways. */
static int64_t block_reach(const mapping *map)
{
    int64_t across = map->right.u + map->below.u + 2 * (backwards(map->right.u) + backwards(map->below.u));
    return (across * (BLOCK - 1) + TEXEL - 1) / TEXEL + 1;
}

static keel_backdrop_blocks plan_blocks(const keel_canvas *canvas, const mapping *map, keel_region region)
{
    offset first = {(backwards(map->right.u) + backwards(map->below.u)) * (BLOCK - 1),
                    (backwards(map->right.v) + backwards(map->below.v)) * (BLOCK - 1)};
    offset start = under_pixel(map, region.x, region.y), corner = {start.u - first.u, start.v - first.v};
    int32_t indent = canvas->format == KEEL_CANVAS_MONO ? region.x / 8 : region.x * (int32_t)sizeof(keel_color);
    return (keel_backdrop_blocks){.backdrop = map->backdrop,
                                  .pixels = canvas->pixels + region.y * canvas->stride + indent,
                                  .stride = canvas->stride,
                                  .across = region.width / BLOCK,
                                  .down = region.height / BLOCK,
                                  .rows = start_walk(map->backdrop, corner, times(map->below, BLOCK)),
                                  .next_block = wrap(map->backdrop, times(map->right, BLOCK)),
                                  .first = {(uint32_t)first.u, (uint32_t)first.v},
                                  .right = {(uint32_t)map->right.u, (uint32_t)map->right.v},
                                  .below = {(uint32_t)map->below.u, (uint32_t)map->below.v},
                                  .reach = (uint32_t)block_reach(map)};
}

static void draw_blocks(const keel_canvas *canvas, const keel_backdrop_blocks *blocks)
{
    bool mono = canvas->format == KEEL_CANVAS_MONO;
#if KEEL_HAS_AVX2
    if (canvas->simd && (!mono || blocks->reach <= KEEL_BACKDROP_WINDOW)) {
        (mono ? keel_backdrop_draw_mono_avx2 : keel_backdrop_draw_color_avx2)(blocks);
        return;
    }
#endif
    (mono ? keel_backdrop_draw_mono : keel_backdrop_draw_color)(blocks);
}

void keel_backdrop_draw(keel_canvas *canvas, const keel_camera *camera, const keel_backdrop *backdrop,
                        const keel_backdrop_motion *motion, double seconds)
{
    if (!backdrop) {
        return;
    }
    canvas->counts.shapes++;
    mapping map = map_canvas(camera, backdrop, motion ? *motion : (keel_backdrop_motion){0}, seconds);
    keel_region clip = canvas->clip;
    int32_t left = (clip.x + BLOCK - 1) & -BLOCK, right = (clip.x + clip.width) & -BLOCK;
    bool has_plane = canvas->format == KEEL_CANVAS_MONO || backdrop->colors;
    if (left >= right || !has_plane || block_reach(&map) > KEEL_BACKDROP_APRON) {
        draw_pixels(canvas, &map, clip);
        return;
    }
    int32_t height = clip.height & -BLOCK;
    keel_backdrop_blocks blocks = plan_blocks(canvas, &map, (keel_region){left, clip.y, right - left, height});
    draw_blocks(canvas, &blocks);
    draw_pixels(canvas, &map, (keel_region){clip.x, clip.y, left - clip.x, height});
    draw_pixels(canvas, &map, (keel_region){right, clip.y, clip.x + clip.width - right, height});
    draw_pixels(canvas, &map, (keel_region){clip.x, clip.y + height, clip.width, clip.height - height});
}
