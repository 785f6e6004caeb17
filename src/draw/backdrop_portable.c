/* The backdrop without vector instructions. */
#include "draw/backdrop_layout.h"
#include "draw/color.h"
#include "draw/strip.h"

enum { BLOCK = KEEL_BACKDROP_BLOCK };

/* Steps through a block's texels, a row of pixels at a time. */
typedef struct sampler {
    keel_spot at, right;
    keel_spot next_row; /* from a row's last pixel */
    uint32_t stride;
} sampler;

static inline sampler sample_block(const keel_backdrop_blocks *blocks, keel_spot corner)
{
    return (sampler){
        .at = {corner.u + blocks->first.u, corner.v + blocks->first.v},
        .right = blocks->right,
        .next_row = {blocks->below.u - (BLOCK - 1) * blocks->right.u, blocks->below.v - (BLOCK - 1) * blocks->right.v},
        .stride = (uint32_t)blocks->backdrop->stride};
}

KEEL_SPECIALIZED const void *next_texel(sampler *block, const uint8_t *plane, uint32_t texel_size, int32_t x)
{
    const uint8_t *texel =
        plane + (block->at.v >> 16) * (block->stride * texel_size) + (block->at.u >> 16) * texel_size;
    keel_spot step = x == BLOCK - 1 ? block->next_row : block->right;
    block->at.u += step.u;
    block->at.v += step.v;
    KEEL_SETTLE(block->at.u);
    KEEL_SETTLE(block->at.v);
    return texel;
}

KEEL_SPECIALIZED void sample_mono(const keel_backdrop_blocks *blocks, keel_spot corner, uint8_t *pixels, bool layered)
{
    const uint8_t *texels = keel_backdrop_plane(blocks->backdrop, blocks->backdrop->texels);
    sampler block = sample_block(blocks, corner);
    for (int32_t y = 0, stride = blocks->stride; y < BLOCK; y++) {
        uint32_t halves[2] = {0}; /* four shown bits over four white ones */
        KEEL_UNROLLED
        for (int32_t x = 0; x < BLOCK; x++) {
            halves[x / 4] = 2 * halves[x / 4] + *(const uint8_t *)next_texel(&block, texels, 1, x);
            KEEL_SETTLE(halves[x / 4]);
        }
        uint32_t white = halves[0] << 4 | (halves[1] & 0x0F), shown = (halves[0] & 0xF0) | halves[1] >> 4;
        pixels[y * stride] = (uint8_t)(layered ? (pixels[y * stride] & ~shown) | white : white);
    }
}

KEEL_OUT_OF_LINE void draw_mono_block(const keel_backdrop_blocks *blocks, keel_spot corner, uint8_t *pixels)
{
    if (blocks->backdrop->layered) {
        sample_mono(blocks, corner, pixels, true);
    } else {
        sample_mono(blocks, corner, pixels, false);
    }
}

static inline void fill_mono_block(uint8_t *pixels, int32_t stride, uint8_t texel)
{
    KEEL_UNROLLED
    for (int32_t y = 0; y < BLOCK; y++) {
        pixels[y * stride] = texel & KEEL_TEXEL_WHITE ? 0xFF : 0x00;
    }
}

void keel_backdrop_draw_mono(const keel_backdrop_blocks *blocks)
{
    const uint8_t *texels = keel_backdrop_plane(blocks->backdrop, blocks->backdrop->texels);
    keel_walk rows = blocks->rows;
    for (int32_t y = 0; y < blocks->down; y++, keel_walk_on(&rows)) {
        keel_walk walk = keel_backdrop_walk_across(blocks, rows);
        uint8_t *pixels = blocks->pixels + y * BLOCK * blocks->stride;
        for (const uint8_t *end = pixels + blocks->across; pixels < end; pixels++, keel_walk_on(&walk)) {
            uint32_t index = keel_backdrop_index(blocks->backdrop, walk.at);
            if (!keel_backdrop_is_flat(blocks, index)) {
                draw_mono_block(blocks, walk.at, pixels);
            } else if (texels[index]) {
                fill_mono_block(pixels, blocks->stride, texels[index]);
            }
        }
    }
}

KEEL_SPECIALIZED void sample_color(const keel_backdrop_blocks *blocks, keel_spot corner, uint8_t *row, bool layered)
{
    const uint8_t *colors = keel_backdrop_plane(blocks->backdrop, blocks->backdrop->colors);
    sampler block = sample_block(blocks, corner);
    for (int32_t y = 0, stride = blocks->stride; y < BLOCK; y++) {
        keel_color *pixels = (keel_color *)(row + y * stride);
        KEEL_UNROLLED
        for (int32_t x = 0; x < BLOCK; x++) {
            keel_color color = *(const keel_color *)next_texel(&block, colors, sizeof color, x);
            if (!layered || color) {
                pixels[x] = layered ? keel_blend(pixels[x], color) : color;
            }
        }
    }
}

void keel_backdrop_draw_color(const keel_backdrop_blocks *blocks)
{
    keel_walk rows = blocks->rows;
    for (int32_t y = 0; y < blocks->down; y++, keel_walk_on(&rows)) {
        keel_walk walk = keel_backdrop_walk_across(blocks, rows);
        for (int32_t x = 0; x < blocks->across; x++, keel_walk_on(&walk)) {
            uint8_t *pixels = blocks->pixels + (y * blocks->stride + x * (int32_t)sizeof(keel_color)) * BLOCK;
            if (!blocks->backdrop->layered) {
                sample_color(blocks, walk.at, pixels, false);
            } else if (!keel_backdrop_is_clear(blocks, walk.at)) {
                sample_color(blocks, walk.at, pixels, true);
            }
        }
    }
}
