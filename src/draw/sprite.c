#include "keel/sprite.h"

#include "draw/patch.h"

keel_sprite keel_sprite_of_image(const keel_image *image)
{
    keel_sprite sprite = {.image = image, .scale = {1.0f, 1.0f}, .tint = KEEL_WHITE};
    if (image) {
        sprite.part = (keel_region){0, 0, image->width, image->height};
        sprite.pivot = (keel_vec2){(float)image->width / 2, (float)image->height / 2};
    }
    return sprite;
}

keel_sprite keel_sprite_of_frame(const keel_sheet *sheet, int32_t frame)
{
    if (!sheet || frame < 0 || frame >= sheet->frame_count) {
        return keel_sprite_of_image(NULL);
    }
    const keel_sheet_frame *cut = keel_sheet_frames(sheet) + frame;
    return (keel_sprite){.image = keel_sheet_image(sheet),
                         .part = cut->part,
                         .pivot = {cut->pivot.x - (float)cut->offset.x, cut->pivot.y - (float)cut->offset.y},
                         .scale = {1.0f, 1.0f},
                         .tint = KEEL_WHITE};
}

static void find_frames(const keel_sheet *sheet, int32_t tag, int32_t *first, int32_t *count)
{
    bool tagged = sheet && tag >= 0 && tag < sheet->tag_count;
    *first = tagged ? keel_sheet_tags(sheet)[tag].first : 0;
    *count = tagged ? keel_sheet_tags(sheet)[tag].count : sheet ? sheet->frame_count : 1;
}

keel_sprite keel_sprite_of_heading(const keel_sheet *sheet, int32_t tag, float angle)
{
    int32_t first, count;
    find_frames(sheet, tag, &first, &count);
    float half_turns = keel_clamp(keel_wrap_angle(angle) / KEEL_PI, -1.0f, 1.0f);
    int32_t step = (keel_round_to_int(half_turns * (float)count) + 2 * count) % (2 * count);
    keel_sprite sprite = keel_sprite_of_frame(sheet, first + step % count);
    sprite.flips = step < count ? 0 : KEEL_FLIP_X | KEEL_FLIP_Y;
    return sprite;
}

keel_stack keel_stack_of_tag(const keel_sheet *sheet, int32_t tag)
{
    keel_stack stack = {.sheet = sheet, .scale = 1.0f, .spacing = 1.0f, .rise = 1.0f, .tint = KEEL_WHITE};
    find_frames(sheet, tag, &stack.first, &stack.count);
    return stack;
}

/* From the top left of the part, once that is cut to the image and flipped. */
static keel_vec2 flipped_pivot(const keel_sprite *sprite, const keel_blit *blit)
{
    keel_vec2 pivot = {sprite->pivot.x - (float)(blit->part.x - sprite->part.x),
                       sprite->pivot.y - (float)(blit->part.y - sprite->part.y)};
    pivot = blit->flips & KEEL_FLIP_DIAGONAL ? (keel_vec2){pivot.y, pivot.x} : pivot;
    keel_cell size = keel_blit_size(blit);
    return (keel_vec2){blit->flips & KEEL_FLIP_X ? (float)size.x - pivot.x : pivot.x,
                       blit->flips & KEEL_FLIP_Y ? (float)size.y - pivot.y : pivot.y};
}

static void draw_outline(const keel_canvas *canvas, const keel_blit *blit, const keel_placement *placement,
                         keel_color color)
{
    keel_warp warp;
    if (!keel_warp_make(&warp, canvas, blit, placement)) {
        return;
    }
    keel_ink ink = keel_ink_make(canvas, keel_modulate(color, blit->tint | 0xFFFFFF));
    for (keel_patch patch = {0}; keel_patch_next(&patch, keel_patch_area(canvas, warp.box));) {
        keel_patch_gather(&patch, canvas, blit, &warp);
        keel_patch_outline(&patch, canvas, &ink);
    }
}

void keel_sprite_draw(keel_canvas *canvas, const keel_camera *camera, const keel_sprite *sprite)
{
    keel_blit blit = {sprite->image, sprite->part, sprite->flips, sprite->tint, sprite->flash};
    if (!keel_blit_prepare(&blit) || !keel_is_finite(sprite->angle)) {
        return;
    }
    keel_projection projection = keel_camera_projection(camera);
    keel_vec2 turn = projection.turn;
    if (sprite->angle != 0.0f) {
        /* Summed as angles, so that a sprite which turns with the camera is exactly upright. */
        keel_camera relative = camera ? *camera : (keel_camera){0};
        relative.angle -= sprite->angle;
        turn = keel_camera_projection(&relative).turn;
    }
    keel_vec2 pivot = flipped_pivot(sprite, &blit);
    keel_placement placement = {keel_project_to_pixel(&projection, sprite->position),
                                keel_vec2_scale(turn, sprite->scale.x),
                                keel_vec2_scale(keel_vec2_right(turn), sprite->scale.y)};
    placement.corner = keel_vec2_add_scaled(placement.corner, placement.across, -pivot.x);
    placement.corner = keel_vec2_add_scaled(placement.corner, placement.down, -pivot.y);
    keel_blit_placed(canvas, &blit, &placement);
    if (sprite->outline >> 24) {
        draw_outline(canvas, &blit, &placement, sprite->outline);
    }
    canvas->counts.sprites++;
}
