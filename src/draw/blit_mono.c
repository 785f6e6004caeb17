/* Images on the 1-bit canvas, 32 pixels at a time with the leftmost in the top bit. */
#include "draw/patch.h"

#include <string.h>

/* What tint and flash do to the bits. Each pattern lies within the door, as an ink's does. */
typedef struct shading {
    const keel_pattern *door, *lit, *flashed, *flash_white;
    bool plain;
} shading;

static shading shading_of(keel_color tint, keel_color flash)
{
    if (tint == KEEL_WHITE && flash >> 24 == 0) {
        return (shading){.plain = true};
    }
    uint32_t flashed = keel_divide_255((flash >> 24) * (tint >> 24));
    return (shading){keel_door_opening(tint >> 24), keel_door_white(tint >> 24, keel_brightness(tint)),
                     keel_door_opening(flashed), keel_door_white(flashed, keel_brightness(flash)), false};
}

/* `bits` begin on a byte of row `y`. */
static inline keel_mono_word shade(keel_mono_word bits, const shading *look, int32_t y)
{
    if (!look->plain) {
        uint32_t kept = look->lit->rows[y & 7] & (uint8_t)~look->flashed->rows[y & 7];
        bits.white = (bits.white & kept * 0x01010101u) | look->flash_white->rows[y & 7] * 0x01010101u;
        bits.mask &= look->door->rows[y & 7] * 0x01010101u;
    }
    return bits;
}

static inline uint32_t swap_bytes(uint32_t word)
{
    return word >> 24 | (word >> 8 & 0xFF00) | (word & 0xFF00) << 8 | word << 24;
}

/* Touches no byte past the last masked bit, unless `roomy` says that all four are in the clip. */
static inline void put(uint8_t *bytes, keel_mono_word bits, bool roomy)
{
    if (roomy) {
        uint32_t word; /* little-endian, as asset blocks already require */
        memcpy(&word, bytes, 4);
        word ^= (word ^ swap_bytes(bits.white)) & swap_bytes(bits.mask);
        memcpy(bytes, &word, 4);
        return;
    }
    for (; bits.mask; bits.mask <<= 8, bits.white <<= 8) {
        keel_merge_byte(bytes++, bits.white >> 24, bits.mask >> 24);
    }
}

static inline uint32_t reverse(uint32_t bits)
{
    bits = (bits >> 1 & 0x55555555u) | (bits & 0x55555555u) << 1;
    bits = (bits >> 2 & 0x33333333u) | (bits & 0x33333333u) << 2;
    bits = (bits >> 4 & 0x0F0F0F0Fu) | (bits & 0x0F0F0F0Fu) << 4;
    return swap_bytes(bits);
}

/* `count` is from 1 to 32 - `first`. */
static inline uint32_t bit_range(int32_t first, int32_t count)
{
    return 0xFFFFFFFFu << (32 - count) >> first;
}

void keel_blit_straight_mono(const keel_canvas *canvas, const keel_blit *blit, keel_region box, keel_cell from)
{
    const shading look = shading_of(blit->tint, blit->flash);
    const bool mirrored = blit->flips & KEEL_FLIP_X;
    const ptrdiff_t row_step = keel_image_row_words(blit->image->width) * (blit->flips & KEEL_FLIP_Y ? -1 : 1);
    const ptrdiff_t stride = canvas->stride;
    /* In columns of one word each, so that the shifts and masks are worked out once a column. */
    for (int32_t done = 0, count; done < box.width; done += count) {
        int32_t x = box.x + done;
        int32_t lead = x & 7;
        count = keel_min_int(32 - lead, box.width - done);
        int32_t source_x = mirrored ? from.x - done - count + 1 : from.x + done;
        int32_t skip = source_x & 31;
        uint32_t wanted = bit_range(lead, count);
        bool roomy = (x & ~7) + 24 < keel_clip_right(canvas);
        const keel_mono_word *words = keel_image_mono_row(blit->image, from.y) + (source_x >> 5);
        uint8_t *bytes = keel_canvas_row(canvas, box.y) + (x >> 3);
        if (look.plain && roomy && !mirrored && skip + count <= 32) { /* as nearly every tile is */
            for (int32_t y = 0; y < box.height; y++) {
                keel_mono_word bits = words[y * row_step];
                put(bytes + y * stride,
                    (keel_mono_word){bits.white << skip >> lead, bits.mask << skip >> lead & wanted}, true);
            }
            continue;
        }
        for (int32_t y = 0; y < box.height; y++) {
            const keel_mono_word *pair = words + y * row_step;
            keel_mono_word bits = {pair[0].white << skip | pair[1].white >> 1 >> (31 - skip),
                                   pair[0].mask << skip | pair[1].mask >> 1 >> (31 - skip)};
            if (mirrored) {
                bits = (keel_mono_word){reverse(bits.white) << (32 - count), reverse(bits.mask) << (32 - count)};
            }
            bits = (keel_mono_word){bits.white >> lead, bits.mask >> lead & wanted};
            put(bytes + y * stride, shade(bits, &look, box.y + y), roomy);
        }
    }
}

/* The texels of a run of at most 32, in the lowest bits. */
static inline keel_mono_word sample(const keel_image *image, const keel_sampler *sampler, keel_texel_run run)
{
    const keel_mono_word *words = keel_image_mono_row(image, 0);
    const uint32_t row_words = (uint32_t)keel_image_row_words(image->width);
    keel_mono_word bits = {0, 0};
    for (; run.count > 0; run.count--, run.u += sampler->u_by_x, run.v += sampler->v_by_x) {
        keel_mono_word word = words[(run.v >> 16) * row_words + (run.u >> 21)];
        uint32_t skip = run.u >> 16 & 31;
        bits = (keel_mono_word){bits.white << 1 | word.white << skip >> 31, bits.mask << 1 | word.mask << skip >> 31};
    }
    return bits;
}

void keel_blit_warped_mono(const keel_canvas *canvas, const keel_blit *blit, const keel_warp *warp)
{
    const shading look = shading_of(blit->tint, blit->flash);
    const keel_sampler sampler = warp->sampler;
    for (int32_t y = warp->box.y; y < warp->box.y + warp->box.height; y++) {
        keel_texel_run run = keel_sampler_run(&sampler, blit->part, warp->box.x, y, warp->box.width);
        for (int32_t end = run.x + run.count; run.x < end; run.x += run.count) {
            run.count = keel_min_int(32 - (run.x & 7), end - run.x);
            keel_mono_word bits = sample(blit->image, &sampler, run);
            int32_t spare = 32 - (run.x & 7) - run.count;
            bits = (keel_mono_word){bits.white << spare, bits.mask << spare};
            put(keel_canvas_row(canvas, y) + (run.x >> 3), shade(bits, &look, y), false);
            run.u += (uint32_t)run.count * sampler.u_by_x;
            run.v += (uint32_t)run.count * sampler.v_by_x;
        }
    }
}

bool keel_patch_next(keel_patch *patch, keel_region area)
{
    keel_region last = patch->inside;
    keel_cell corner = last.width == 0 ? (keel_cell){area.x, area.y} : (keel_cell){last.x + last.width, last.y};
    if (corner.x >= area.x + area.width) {
        corner = (keel_cell){area.x, last.y + last.height};
    }
    patch->inside = keel_region_intersect((keel_region){corner.x, corner.y, KEEL_PATCH_WIDTH, KEEL_PATCH_HEIGHT}, area);
    memset(patch->rows, 0, (size_t)(patch->inside.height + 2) * sizeof patch->rows[0]);
    return patch->inside.width > 0;
}

/* `bits` is not 0. */
static inline uint32_t leading_zeros(uint32_t bits)
{
#ifdef __GNUC__
    return (uint32_t)__builtin_clz(bits);
#else
    uint32_t count = 0;
    for (; !(bits >> 31); bits <<= 1) {
        count++;
    }
    return count;
#endif
}

/* `colors` is NULL to go by the image's 1-bit form. */
KEEL_SPECIALIZED void gather(keel_patch *patch, const keel_blit *blit, const keel_warp *warp, const keel_color *colors)
{
    const keel_region whole = {patch->inside.x - 1, patch->inside.y - 1, patch->inside.width + 2,
                               patch->inside.height + 2};
    const keel_region box = keel_region_intersect(warp->box, whole);
    const keel_sampler sampler = warp->sampler;
    const keel_mono_word *words = keel_image_mono_row(blit->image, 0);
    const uint32_t row_words = (uint32_t)keel_image_row_words(blit->image->width);
    for (int32_t y = box.y; y < box.y + box.height; y++) {
        keel_texel_run run = keel_sampler_run(&sampler, blit->part, box.x, y, box.width);
        if (run.count == 0) {
            continue;
        }
        keel_mono_word row = patch->rows[y - whole.y];
        uint32_t open = bit_range(run.x - whole.x, run.count) & ~row.mask;
        run.u -= (uint32_t)(run.x - whole.x) * sampler.u_by_x;
        run.v -= (uint32_t)(run.x - whole.x) * sampler.v_by_x;
        while (open) {
            uint32_t x = leading_zeros(open);
            uint32_t bit = 0x80000000u >> x;
            uint32_t u = (run.u + x * sampler.u_by_x) >> 16;
            uint32_t v = (run.v + x * sampler.v_by_x) >> 16;
            open ^= bit;
            if (colors) {
                row.mask |= colors[v * (uint32_t)blit->image->width + u] >> x & bit; /* the top bit of alpha */
                continue;
            }
            keel_mono_word word = words[v * row_words + (u >> 5)];
            uint32_t shown = word.mask << (u & 31) >> x & bit;
            row.mask |= shown;
            row.white |= word.white << (u & 31) >> x & shown;
        }
        patch->rows[y - whole.y] = row;
    }
}

void keel_patch_gather(keel_patch *patch, const keel_canvas *canvas, const keel_blit *blit, const keel_warp *warp)
{
    const keel_color *colors = canvas->format == KEEL_CANVAS_COLOR ? keel_image_colors(blit->image) : NULL;
    if (colors) {
        gather(patch, blit, warp, colors);
    } else {
        gather(patch, blit, warp, NULL);
    }
}

void keel_patch_outline(const keel_patch *patch, const keel_canvas *canvas, const keel_ink *ink)
{
    for (int32_t y = 0; y < patch->inside.height; y++) {
        const keel_mono_word *row = &patch->rows[y + 1];
        uint32_t edge = (row[-1].mask | row[1].mask | row->mask << 1 | row->mask >> 1) & ~row->mask;
        if (edge) {
            keel_ink_bits(canvas, ink, patch->inside.x, patch->inside.y + y,
                          edge << 1 & bit_range(0, patch->inside.width));
        }
    }
}

void keel_patch_paint(const keel_patch *patch, const keel_canvas *canvas, keel_color tint, keel_color flash)
{
    const shading look = shading_of(tint, flash);
    const keel_region inside = patch->inside;
    const int32_t lead = inside.x & 7;
    for (int32_t y = inside.y; y < inside.y + inside.height; y++) {
        keel_mono_word bits = patch->rows[y - inside.y + 1];
        bits = (keel_mono_word){bits.white << 1, bits.mask << 1 & bit_range(0, inside.width)};
        uint8_t *bytes = keel_canvas_row(canvas, y) + (inside.x >> 3);
        put(bytes, shade((keel_mono_word){bits.white >> lead, bits.mask >> lead}, &look, y), false);
        keel_mono_word spill = {bits.white << 1 << (31 - lead), bits.mask << 1 << (31 - lead)};
        if (spill.mask) {
            put(bytes + 4, shade(spill, &look, y), false);
        }
    }
}
