#include "draw/blit.h"

#include <math.h>

bool keel_blit_prepare(keel_blit *blit)
{
    if (!blit->image || blit->tint >> 24 == 0) {
        return false;
    }
    keel_region part = blit->part;
    if ((part.x | part.y) < 0 || part.width > blit->image->width - part.x ||
        part.height > blit->image->height - part.y) {
        blit->part = keel_region_intersect(part, (keel_region){0, 0, blit->image->width, blit->image->height});
    }
    return blit->part.width > 0 && blit->part.height > 0;
}

void keel_blit_straight(const keel_canvas *canvas, const keel_blit *blit, int32_t x, int32_t y)
{
    keel_cell size = keel_blit_size(blit);
    if (x >= keel_clip_right(canvas) || y >= keel_clip_bottom(canvas)) {
        return;
    }
    int32_t left = keel_max_int(x, canvas->clip.x);
    int32_t top = keel_max_int(y, canvas->clip.y);
    int32_t right = keel_min_int(x + size.x, keel_clip_right(canvas));
    int32_t bottom = keel_min_int(y + size.y, keel_clip_bottom(canvas));
    if (left >= right || top >= bottom) {
        return;
    }
    keel_region box = {left, top, right - left, bottom - top};
    bool mono = canvas->format == KEEL_CANVAS_MONO;
    if (blit->flips & KEEL_FLIP_DIAGONAL || !(mono || blit->image->flags & KEEL_IMAGE_HAS_COLOR)) {
        keel_sampler sampler = {0x8000 - ((uint32_t)x << 16), 0x8000 - ((uint32_t)y << 16), 1 << 16, 0, 0, 1 << 16};
        keel_blit_warped(canvas, blit, &(keel_warp){keel_sampler_unflip(sampler, blit), box});
        return;
    }
    keel_cell from = {blit->part.x + (blit->flips & KEEL_FLIP_X ? size.x - 1 - (left - x) : left - x),
                      blit->part.y + (blit->flips & KEEL_FLIP_Y ? size.y - 1 - (top - y) : top - y)};
    if (mono) {
        keel_blit_straight_mono(canvas, blit, box, from);
    } else {
        keel_blit_straight_color(canvas, blit, box, from);
    }
}

static uint32_t to_fixed(float value)
{
    int32_t whole = keel_floor_to_int(value);
    return ((uint32_t)whole << 16) + (uint32_t)keel_round_to_int((value - (float)whole) * 65536.0f);
}

bool keel_sampler_make(keel_sampler *sampler, const keel_placement *placement, keel_cell near)
{
    float inverse = 1.0f / keel_vec2_cross(placement->across, placement->down);
    keel_vec2 u_slope = {placement->down.y * inverse, -placement->down.x * inverse};
    keel_vec2 v_slope = {-placement->across.y * inverse, placement->across.x * inverse};
    keel_vec2 offset = keel_vec2_sub((keel_vec2){(float)near.x + 0.5f, (float)near.y + 0.5f}, placement->corner);
    keel_vec2 start = {keel_vec2_dot(u_slope, offset), keel_vec2_dot(v_slope, offset)};
    float steepness = fabsf(u_slope.x) + fabsf(u_slope.y) + fabsf(v_slope.x) + fabsf(v_slope.y);
    if (!(steepness > 0.0f && steepness < KEEL_IMAGE_MAX_SIDE && keel_is_finite(start.x + start.y))) {
        return false;
    }
    *sampler = (keel_sampler){to_fixed(start.x),   to_fixed(start.y),   to_fixed(u_slope.x),
                              to_fixed(v_slope.x), to_fixed(u_slope.y), to_fixed(v_slope.y)};
    sampler->u -= (uint32_t)near.x * sampler->u_by_x + (uint32_t)near.y * sampler->u_by_y;
    sampler->v -= (uint32_t)near.x * sampler->v_by_x + (uint32_t)near.y * sampler->v_by_y;
    return true;
}

keel_region keel_blit_box(const keel_canvas *canvas, const keel_blit *blit, const keel_placement *placement)
{
    keel_cell size = keel_blit_size(blit);
    keel_vec2 across = keel_vec2_scale(placement->across, (float)size.x / 2);
    keel_vec2 down = keel_vec2_scale(placement->down, (float)size.y / 2);
    keel_vec2 middle = keel_vec2_add(placement->corner, keel_vec2_add(across, down));
    keel_vec2 reach = {fabsf(across.x) + fabsf(down.x), fabsf(across.y) + fabsf(down.y)};
    /* Rounding outwards leaves half a pixel for the sampler's own rounding. */
    int32_t left = keel_clamp_int(keel_floor_to_int(middle.x - reach.x), -1, canvas->width + 1);
    int32_t top = keel_clamp_int(keel_floor_to_int(middle.y - reach.y), -1, canvas->height + 1);
    int32_t right = keel_clamp_int(keel_floor_to_int(middle.x + reach.x) + 1, left, canvas->width + 1);
    int32_t bottom = keel_clamp_int(keel_floor_to_int(middle.y + reach.y) + 1, top, canvas->height + 1);
    return (keel_region){left, top, right - left, bottom - top};
}

keel_sampler keel_sampler_unflip(keel_sampler sampler, const keel_blit *blit)
{
    keel_cell size = keel_blit_size(blit);
    if (blit->flips & KEEL_FLIP_X) {
        sampler.u = ((uint32_t)size.x << 16) - 1 - sampler.u;
        sampler.u_by_x = 0u - sampler.u_by_x;
        sampler.u_by_y = 0u - sampler.u_by_y;
    }
    if (blit->flips & KEEL_FLIP_Y) {
        sampler.v = ((uint32_t)size.y << 16) - 1 - sampler.v;
        sampler.v_by_x = 0u - sampler.v_by_x;
        sampler.v_by_y = 0u - sampler.v_by_y;
    }
    if (blit->flips & KEEL_FLIP_DIAGONAL) {
        return (keel_sampler){sampler.v, sampler.u, sampler.v_by_x, sampler.u_by_x, sampler.v_by_y, sampler.u_by_y};
    }
    return sampler;
}

bool keel_warp_make(keel_warp *warp, const keel_canvas *canvas, const keel_blit *blit, const keel_placement *placement)
{
    keel_region box = keel_blit_box(canvas, blit, placement);
    keel_sampler sampler;
    if (box.width == 0 || box.height == 0 ||
        !keel_sampler_make(&sampler, placement, (keel_cell){box.x + box.width / 2, box.y + box.height / 2})) {
        return false;
    }
    *warp = (keel_warp){keel_sampler_unflip(sampler, blit), box};
    return true;
}

void keel_blit_warped(const keel_canvas *canvas, const keel_blit *blit, const keel_warp *warp)
{
    keel_warp clipped = {warp->sampler, keel_region_intersect(warp->box, canvas->clip)};
    if (canvas->format == KEEL_CANVAS_MONO) {
        keel_blit_warped_mono(canvas, blit, &clipped);
    } else {
        keel_blit_warped_color(canvas, blit, &clipped);
    }
}

void keel_blit_placed(const keel_canvas *canvas, const keel_blit *blit, const keel_placement *placement)
{
    keel_warp warp;
    if (placement->across.x == 1.0f && placement->across.y == 0.0f && placement->down.x == 0.0f &&
        placement->down.y == 1.0f) {
        keel_blit_straight(canvas, blit, keel_first_pixel(placement->corner.x), keel_first_pixel(placement->corner.y));
    } else if (keel_warp_make(&warp, canvas, blit, placement)) {
        keel_blit_warped(canvas, blit, &warp);
    }
}

void keel_image_draw_part(keel_canvas *canvas, const keel_image *image, keel_region part, int32_t x, int32_t y)
{
    keel_blit blit = {.image = image, .part = part, .tint = KEEL_WHITE};
    if (keel_blit_prepare(&blit)) {
        int64_t left = (int64_t)x + blit.part.x - part.x;
        int64_t top = (int64_t)y + blit.part.y - part.y;
        if (left < canvas->width && top < canvas->height) {
            keel_blit_straight(canvas, &blit, (int32_t)left, (int32_t)top);
        }
        canvas->counts.sprites++;
    }
}

void keel_image_draw(keel_canvas *canvas, const keel_image *image, int32_t x, int32_t y)
{
    if (image) {
        keel_image_draw_part(canvas, image, (keel_region){0, 0, image->width, image->height}, x, y);
    }
}
