#include "draw/backdrop_layout.h"
#include "draw/color.h"
#include "draw/strip.h"

enum { BLOCK = KEEL_BACKDROP_BLOCK };

/* Where the next texel is. The stride is 16 bits so that a Cortex-M7 finds the row in one instruction. */
typedef struct sampler {
    keel_spot at, step;
    int16_t stride;
} sampler;

static inline int32_t next_index(sampler *row)
{
    int32_t index = ((int32_t)row->at.v >> 16) * row->stride + (int32_t)(row->at.u >> 16);
    row->at.u += row->step.u;
    row->at.v += row->step.v;
    return index;
}

/* Four texels' white bits in the low nibble, and their shown bits in the high one. */
KEEL_SPECIALIZED uint32_t next_four(const uint8_t *texels, sampler *row)
{
    uint32_t bits = 0;
    KEEL_UNROLLED
    for (int x = 0; x < 4; x++) {
        bits = 2 * bits + texels[next_index(row)];
    }
    return bits;
}

KEEL_SPECIALIZED void put_mono_row(const void *plane, sampler *row, uint8_t *pixels, bool layered)
{
    uint32_t left = next_four(plane, row), right = next_four(plane, row);
    uint32_t white = left << 4 | (right & 0x0F), shown = (left & 0xF0) | right >> 4;
    *pixels = (uint8_t)(layered ? (*pixels & ~shown) | white : white);
}

KEEL_SPECIALIZED void put_color_row(const keel_color *plane, sampler *row, keel_color *pixels, bool layered)
{
    KEEL_UNROLLED
    for (int x = 0; x < BLOCK; x++) {
        keel_color color = plane[next_index(row)];
        if (!layered || color) {
            pixels[x] = layered ? keel_blend(pixels[x], color) : color;
        }
    }
}

KEEL_SPECIALIZED void draw_block(const keel_backdrop_blocks *blocks, keel_spot corner, uint8_t *pixels, bool mono,
                                 bool layered)
{
    const keel_backdrop *backdrop = blocks->backdrop;
    const void *plane = keel_backdrop_plane(backdrop, mono ? backdrop->texels : backdrop->colors);
    sampler row = {{corner.u + blocks->first.u, corner.v + blocks->first.v}, blocks->right, (int16_t)backdrop->stride};
    keel_spot next_row = {blocks->below.u - BLOCK * row.step.u, blocks->below.v - BLOCK * row.step.v};
    for (int32_t y = 0, stride = blocks->stride; y < BLOCK; y++) {
        if (mono) {
            put_mono_row(plane, &row, pixels + y * stride, layered);
        } else {
            put_color_row(plane, &row, (keel_color *)(pixels + y * stride), layered);
        }
        row.at.u += next_row.u;
        row.at.v += next_row.v;
    }
}

KEEL_SPECIALIZED void draw_blocks(const keel_backdrop_blocks *restrict blocks, bool mono, bool layered)
{
    keel_walk rows = blocks->rows;
    for (int32_t y = 0; y < blocks->down; y++, keel_walk_on(&rows)) {
        keel_walk walk = keel_backdrop_walk_across(blocks, rows);
        uint8_t *pixels = blocks->pixels + y * BLOCK * blocks->stride;
        for (int32_t x = 0; x < blocks->across; x++, keel_walk_on(&walk)) {
            if (!layered || !keel_backdrop_is_clear(blocks, walk.at)) {
                draw_block(blocks, walk.at, pixels + x * (mono ? 1 : BLOCK * 4), mono, layered);
            }
        }
    }
}

void keel_backdrop_draw_mono(const keel_backdrop_blocks *blocks)
{
    if (blocks->backdrop->clearances) {
        draw_blocks(blocks, true, true);
    } else {
        draw_blocks(blocks, true, false);
    }
}

void keel_backdrop_draw_color(const keel_backdrop_blocks *blocks)
{
    if (blocks->backdrop->clearances) {
        draw_blocks(blocks, false, true);
    } else {
        draw_blocks(blocks, false, false);
    }
}
