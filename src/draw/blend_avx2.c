#include "draw/blend_avx2.h"

#if KEEL_HAS_AVX2

#include <immintrin.h>

KEEL_AVX2 static inline __m256i divide_255(__m256i words)
{
    return _mm256_mulhi_epu16(_mm256_add_epi16(words, _mm256_set1_epi16(128)), _mm256_set1_epi16(257));
}

KEEL_AVX2 static inline __m256i low_words(__m256i pixels)
{
    return _mm256_unpacklo_epi8(pixels, _mm256_setzero_si256());
}

KEEL_AVX2 static inline __m256i high_words(__m256i pixels)
{
    return _mm256_unpackhi_epi8(pixels, _mm256_setzero_si256());
}

/* Each byte goes its own byte of `shares`, in 255ths, of the way from `a` to `b`. */
KEEL_AVX2 KEEL_SPECIALIZED __m256i mix(__m256i a, __m256i b, __m256i shares)
{
    __m256i rest = _mm256_xor_si256(shares, _mm256_set1_epi8(-1));
    __m256i low = _mm256_add_epi16(_mm256_mullo_epi16(low_words(a), low_words(rest)),
                                   _mm256_mullo_epi16(low_words(b), low_words(shares)));
    __m256i high = _mm256_add_epi16(_mm256_mullo_epi16(high_words(a), high_words(rest)),
                                    _mm256_mullo_epi16(high_words(b), high_words(shares)));
    return _mm256_packus_epi16(divide_255(low), divide_255(high));
}

KEEL_AVX2 static __m256i blend_one_by_one(__m256i ground, __m256i colors)
{
    keel_color under[8];
    keel_color over[8];
    _mm256_storeu_si256((__m256i *)under, ground);
    _mm256_storeu_si256((__m256i *)over, colors);
    for (int i = 0; i < 8; i++) {
        under[i] = keel_blend(under[i], over[i]);
    }
    return _mm256_loadu_si256((const __m256i *)under);
}

/* Only the lanes set in `wanted` need come out right. */
KEEL_AVX2 KEEL_SPECIALIZED __m256i blend(__m256i ground, __m256i colors, __m256i wanted)
{
    const __m256i opaque = _mm256_set1_epi32((int)KEEL_BLACK);
    if (!_mm256_testc_si256(ground, _mm256_and_si256(opaque, wanted))) {
        return blend_one_by_one(ground, colors);
    }
    const __m256i alphas = _mm256_broadcastsi128_si256(_mm_set_epi32(0x0F0F0F0F, 0x0B0B0B0B, 0x07070707, 0x03030303));
    return mix(ground, _mm256_or_si256(colors, opaque), _mm256_shuffle_epi8(colors, alphas));
}

KEEL_AVX2 static inline __m256i first_lanes(int32_t count)
{
    return _mm256_cmpgt_epi32(_mm256_set1_epi32(count), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}

KEEL_AVX2 void keel_blend_block_avx2(uint8_t *pixels, int32_t stride, const keel_color colors[64])
{
    for (int32_t y = 0; y < 8; y++) {
        __m256i *at = (__m256i *)(pixels + y * stride);
        __m256i row = _mm256_loadu_si256((const __m256i *)colors + y);
        _mm256_storeu_si256(at, blend(_mm256_loadu_si256(at), row, first_lanes(8)));
    }
}

KEEL_AVX2 void keel_fill_avx2(keel_color *pixels, int32_t count, keel_color color)
{
    __m256i colors = _mm256_set1_epi32((int)color);
    /* The last eight may overlap those before them, so they are worked out first and stored last. */
    __m256i *at = (__m256i *)pixels, *last = (__m256i *)(pixels + count - 8), ending = colors;
    if (color >= KEEL_BLACK) {
        for (; at < last; at++) {
            _mm256_storeu_si256(at, colors);
        }
    } else {
        ending = blend(_mm256_loadu_si256(last), colors, first_lanes(8));
        for (; at < last; at++) {
            _mm256_storeu_si256(at, blend(_mm256_loadu_si256(at), colors, first_lanes(8)));
        }
    }
    _mm256_storeu_si256(last, ending);
}

KEEL_AVX2 KEEL_SPECIALIZED __m256i shade(__m256i texels, keel_color tint, keel_color flash)
{
    if (tint != KEEL_WHITE) {
        __m256i factors = low_words(_mm256_set1_epi32((int)tint));
        texels = _mm256_packus_epi16(divide_255(_mm256_mullo_epi16(low_words(texels), factors)),
                                     divide_255(_mm256_mullo_epi16(high_words(texels), factors)));
    }
    if (flash >> 24) {
        texels = mix(texels, _mm256_set1_epi32((int)flash), _mm256_set1_epi32((int)((flash >> 24) * 0x010101u)));
    }
    return texels;
}

/* Lanes past the end of the row must be transparent. Masked stores are slow on AMD, so they serve only where the eight
 * pixels are not all within the clip. */
KEEL_AVX2 KEEL_SPECIALIZED void paint(keel_color *pixels, __m256i texels, bool roomy)
{
    __m256i shown = _mm256_cmpgt_epi32(_mm256_srli_epi32(texels, 24), _mm256_setzero_si256());
    __m256i ground =
        roomy ? _mm256_loadu_si256((const __m256i *)pixels) : _mm256_maskload_epi32((const int *)pixels, shown);
    /* Pixel art is all opaque or clear, and needs no arithmetic. */
    if (!_mm256_testc_si256(texels, _mm256_slli_epi32(shown, 24))) {
        texels = blend(ground, texels, shown);
    }
    if (roomy) {
        _mm256_storeu_si256((__m256i *)pixels, _mm256_blendv_epi8(ground, texels, shown));
    } else {
        _mm256_maskstore_epi32((int *)pixels, shown, texels);
    }
}

KEEL_AVX2 void keel_blit_straight_avx2(const keel_canvas *canvas, const keel_blit *blit, keel_region box,
                                       keel_cell from)
{
    const keel_color tint = blit->tint;
    const keel_color flash = blit->flash;
    const bool plain = tint == KEEL_WHITE && flash >> 24 == 0;
    const bool mirrored = blit->flips & KEEL_FLIP_X;
    const ptrdiff_t row_step = blit->flips & KEEL_FLIP_Y ? -blit->image->width : blit->image->width;
    const ptrdiff_t stride = canvas->stride / 4;
    const keel_color *colors = keel_image_colors(blit->image) + from.y * blit->image->width + from.x;
    keel_color *corner = keel_canvas_color_row(canvas, box.y) + box.x;
    /* In bands of rows: within one, a column of eight shares its masks, and the cache still holds the last column. */
    for (int32_t top = 0; top < box.height; top += 16) {
        int32_t bottom = keel_min_int(top + 16, box.height);
        for (int32_t x = 0; x < box.width; x += 8) {
            int32_t count = keel_min_int(8, box.width - x);
            bool roomy = box.x + x + 8 <= keel_clip_right(canvas);
            __m256i lanes = first_lanes(count);
            __m256i backwards = _mm256_sub_epi32(_mm256_set1_epi32(count), _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 8));
            const keel_color *column = mirrored ? colors - x - count + 1 : colors + x;
            for (int32_t y = top; y < bottom; y++) {
                __m256i texels = _mm256_maskload_epi32((const int *)(column + y * row_step), lanes);
                if (_mm256_testz_si256(texels, _mm256_set1_epi32((int)KEEL_BLACK))) {
                    continue;
                }
                texels = mirrored ? _mm256_permutevar8x32_epi32(texels, backwards) : texels;
                paint(corner + y * stride + x, plain ? texels : shade(texels, tint, flash), roomy);
            }
        }
    }
}

KEEL_AVX2 void keel_blit_warped_avx2(const keel_canvas *canvas, const keel_blit *blit, const keel_warp *warp)
{
    const keel_blit local = *blit;
    const keel_sampler sampler = warp->sampler;
    const int *colors = (const int *)keel_image_colors(blit->image);
    const int32_t last_roomy = keel_clip_right(canvas) - 8;
    const __m256i width = _mm256_set1_epi32(blit->image->width);
    const __m256i steps = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    const __m256i u_steps = _mm256_mullo_epi32(steps, _mm256_set1_epi32((int)sampler.u_by_x));
    const __m256i v_steps = _mm256_mullo_epi32(steps, _mm256_set1_epi32((int)sampler.v_by_x));
    for (int32_t y = warp->box.y; y < warp->box.y + warp->box.height; y++) {
        keel_texel_run run = keel_sampler_run(&sampler, local.part, warp->box.x, y, warp->box.width);
        keel_color *pixels = keel_canvas_color_row(canvas, y) + run.x;
        for (int32_t x = 0; x < run.count; x += 8, run.u += 8 * sampler.u_by_x, run.v += 8 * sampler.v_by_x) {
            __m256i u = _mm256_srli_epi32(_mm256_add_epi32(_mm256_set1_epi32((int)run.u), u_steps), 16);
            __m256i v = _mm256_srli_epi32(_mm256_add_epi32(_mm256_set1_epi32((int)run.v), v_steps), 16);
            __m256i indices = _mm256_add_epi32(_mm256_madd_epi16(v, width), u);
            __m256i texels =
                _mm256_mask_i32gather_epi32(_mm256_setzero_si256(), colors, indices, first_lanes(run.count - x), 4);
            paint(pixels + x, shade(texels, local.tint, local.flash), run.x + x <= last_roomy);
        }
    }
}

#endif
