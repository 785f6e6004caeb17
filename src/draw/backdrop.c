/* Lays a tile out for drawing. */
#include "keel/backdrop.h"

#include "draw/backdrop_layout.h"
#include "draw/block.h"

/* About 0.4 of the way round keeps tiles on the same frame far apart. */
static int32_t frames_a_course(int32_t frame_count)
{
    return (2 * frame_count + 2) / 5;
}

static uint32_t add_plane(uint32_t *size, bool wanted, uint32_t bytes)
{
    uint32_t offset = *size;
    *size += wanted ? bytes : 0;
    return wanted ? offset : 0;
}

/* Returns the size. */
static uint32_t lay_out(keel_backdrop *backdrop, const keel_backdrop_desc *desc)
{
    const keel_image *image = desc->image;
    int32_t frame_count = desc->frame_count == 0 ? 1 : desc->frame_count;
    if (!image || image->width > KEEL_BACKDROP_MAX_SIDE || image->height > KEEL_BACKDROP_MAX_SIDE || frame_count < 1 ||
        image->width % frame_count != 0) {
        return 0;
    }
    int32_t frame_width = image->width / frame_count;
    *backdrop = (keel_backdrop){.width = image->width,
                                .height = image->height,
                                .frame_width = frame_width,
                                .course_shift = frames_a_course(frame_count) * frame_width,
                                .stride = image->width + KEEL_BACKDROP_APRON,
                                .rows = image->height + KEEL_BACKDROP_APRON};
    uint32_t size = sizeof *backdrop, count = (uint32_t)(backdrop->stride * backdrop->rows);
    backdrop->layered = !(image->flags & KEEL_IMAGE_OPAQUE);
    backdrop->colors = add_plane(&size, image->flags & KEEL_IMAGE_HAS_COLOR, count * (uint32_t)sizeof(keel_color));
    backdrop->texels = add_plane(&size, true, count);
    backdrop->flat_sides = add_plane(&size, true, count);
    backdrop->white_runs = add_plane(&size, KEEL_HAS_AVX2, count);
    backdrop->shown_runs = add_plane(&size, KEEL_HAS_AVX2 && backdrop->layered, count);
    return size;
}

size_t keel_backdrop_size(const keel_backdrop_desc *desc)
{
    keel_backdrop layout;
    return lay_out(&layout, desc);
}

static void *plane(keel_backdrop *backdrop, uint32_t offset)
{
    return offset ? (uint8_t *)backdrop + offset : NULL;
}

static void pave(keel_backdrop *backdrop, const keel_image *image)
{
    keel_color *colors = plane(backdrop, backdrop->colors);
    uint8_t *texels = (uint8_t *)backdrop + backdrop->texels;
    for (int32_t y = 0, i = 0; y < backdrop->rows; y++) {
        for (int32_t x = 0; x < backdrop->stride; x++, i++) {
            keel_cell source = {(x + y / image->height * backdrop->course_shift) % image->width, y % image->height};
            keel_color mono = keel_image_get_pixel(image, KEEL_CANVAS_MONO, source.x, source.y);
            texels[i] = (uint8_t)((mono ? KEEL_TEXEL_SHOWN : 0) | (mono == KEEL_WHITE ? KEEL_TEXEL_WHITE : 0));
            if (colors) {
                colors[i] = keel_image_get_pixel(image, KEEL_CANVAS_COLOR, source.x, source.y);
            }
        }
    }
}

/* Where a texel equals the three beside and below it, its flat square is one larger than the least of theirs. */
static void measure_flat_sides(keel_backdrop *backdrop)
{
    const keel_color *colors = plane(backdrop, backdrop->colors);
    const uint8_t *texels = keel_backdrop_plane(backdrop, backdrop->texels);
    uint8_t *sides = (uint8_t *)backdrop + backdrop->flat_sides;
    const int32_t stride = backdrop->stride, neighbors[] = {1, stride, stride + 1};
    for (int32_t y = backdrop->rows - 1; y >= 0; y--) {
        for (int32_t x = stride - 1, i = y * stride + x; x >= 0; x--, i--) {
            int32_t least = x + 1 < stride && y + 1 < backdrop->rows ? UINT8_MAX - 1 : 0;
            for (int32_t n = 0; n < KEEL_COUNT_OF(neighbors) && least > 0; n++) {
                int32_t other = i + neighbors[n];
                bool equal = texels[other] == texels[i] && (!colors || colors[other] == colors[i]);
                least = equal ? keel_min_int(least, sides[other]) : 0;
            }
            sides[i] = (uint8_t)(least + 1);
        }
    }
}

static void gather_runs(const keel_backdrop *backdrop, uint8_t *runs, uint8_t bit)
{
    const uint8_t *texels = keel_backdrop_plane(backdrop, backdrop->texels);
    for (int32_t y = 0; y < backdrop->rows; y++) {
        uint8_t run = 0;
        for (int32_t x = backdrop->stride - 1; x >= 0; x--) {
            run = (uint8_t)(run << 1 | ((texels[y * backdrop->stride + x] & bit) != 0));
            runs[x * backdrop->rows + y] = run;
        }
    }
}

const keel_backdrop *keel_backdrop_init(void *memory, size_t size, const keel_backdrop_desc *desc)
{
    if (!keel_block_fits(memory, size, keel_backdrop_size(desc))) {
        return NULL;
    }
    keel_backdrop *backdrop = memory;
    lay_out(backdrop, desc);
    pave(backdrop, desc->image);
    measure_flat_sides(backdrop);
    if (backdrop->white_runs) {
        gather_runs(backdrop, plane(backdrop, backdrop->white_runs), KEEL_TEXEL_WHITE);
    }
    if (backdrop->shown_runs) {
        gather_runs(backdrop, plane(backdrop, backdrop->shown_runs), KEEL_TEXEL_SHOWN);
    }
    return backdrop;
}
