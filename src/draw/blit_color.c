#include "draw/blend_avx2.h"
#include "draw/blit.h"
#include "draw/texels.h"

#include <string.h>

KEEL_SPECIALIZED keel_color shade(keel_color texel, keel_color tint, keel_color flash)
{
    if (tint != KEEL_WHITE) {
        texel = keel_modulate(texel, tint);
    }
    return flash >> 24 ? (texel & KEEL_BLACK) | (keel_mix(texel, flash, flash >> 24) & 0xFFFFFF) : texel;
}

KEEL_SPECIALIZED void paint(keel_color *pixel, keel_color texel, keel_color tint, keel_color flash)
{
    if ((tint == KEEL_WHITE && flash >> 24 == 0) & (texel >= KEEL_BLACK)) {
        *pixel = texel;
    } else if (texel >> 24) {
        *pixel = keel_blend(*pixel, shade(texel, tint, flash));
    }
}

/* Art is mostly runs of one colour, and each run is shaded once. */
static void paint_shaded_row(keel_color *pixels, int32_t count, const keel_color *texels, ptrdiff_t step,
                             const keel_blit *blit)
{
    for (int32_t x = 0, end; x < count; x = end) {
        keel_color texel = texels[x * step];
        for (end = x + 1; end < count && texels[end * step] == texel; end++) {
        }
        if (texel >> 24) {
            keel_blend_run(pixels + x, end - x, shade(texel, blit->tint, blit->flash));
        }
    }
}

void keel_blit_straight_color(const keel_canvas *canvas, const keel_blit *blit, keel_region box, keel_cell from)
{
#if KEEL_HAS_AVX2
    if (canvas->simd) {
        keel_blit_straight_avx2(canvas, blit, box, from);
        return;
    }
#endif
    bool plain = blit->tint == KEEL_WHITE && blit->flash >> 24 == 0;
    int32_t step = blit->flips & KEEL_FLIP_X ? -1 : 1;
    bool copies = blit->image->flags & KEEL_IMAGE_OPAQUE && step == 1 && plain;
    const keel_color *colors = keel_image_colors(blit->image) + from.x;
    for (int32_t y = 0; y < box.height; y++) {
        const keel_color *texels = colors + (from.y + (blit->flips & KEEL_FLIP_Y ? -y : y)) * blit->image->width;
        keel_color *pixels = keel_canvas_color_row(canvas, box.y + y) + box.x;
        if (copies) {
            memcpy(pixels, texels, (size_t)box.width * sizeof *pixels);
        } else if (plain) {
            for (int32_t x = 0; x < box.width; x++) {
                paint(pixels + x, texels[x * step], KEEL_WHITE, 0);
            }
        } else {
            paint_shaded_row(pixels, box.width, texels, step, blit);
        }
    }
}

void keel_blit_warped_color(const keel_canvas *canvas, const keel_blit *blit, const keel_warp *warp)
{
    const keel_color *colors = keel_image_colors(blit->image);
#if KEEL_HAS_AVX2
    if (canvas->simd && colors) {
        keel_blit_warped_avx2(canvas, blit, warp);
        return;
    }
#endif
    const keel_blit local = *blit; /* or each pixel written would oblige the compiler to read these again */
    const keel_sampler sampler = warp->sampler;
    const int32_t width = blit->image->width;
    for (int32_t y = warp->box.y; y < warp->box.y + warp->box.height; y++) {
        keel_texel_run run = keel_sampler_run(&sampler, local.part, warp->box.x, y, warp->box.width);
        keel_color *pixels = keel_canvas_color_row(canvas, y) + run.x;
        for (int32_t i = 0; i < run.count; i++, run.u += sampler.u_by_x, run.v += sampler.v_by_x) {
            keel_cell at = {(int32_t)(run.u >> 16), (int32_t)(run.v >> 16)};
            keel_color texel =
                colors ? colors[at.y * width + at.x] : keel_mono_color(keel_image_mono_row(local.image, at.y), at.x);
            paint(pixels + i, texel, local.tint, local.flash);
        }
    }
}
