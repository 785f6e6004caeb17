/* Sprite stacks. The slices are turned in three dimensions, and then height is sheared up the screen. */
#include "draw/patch.h"

#include <math.h>

enum { MOST_COPIES = 8 };

/* The stack on screen. */
typedef struct pile {
    const keel_stack *stack;
    keel_placement base; /* with its corner at the bottom slice's pivot */
    keel_vec2 step;      /* from one layer to the next */
    int32_t copies;      /* layers to a slice: enough that its sides show no gap */
    int32_t layers;
    bool from_below;
} pile;

/* Where an offset that is `forward`, `right` and `up` of the stack's heading shows on screen. */
static keel_vec2 shear(keel_vec2 facing, float rise, float forward, float right, float up)
{
    keel_vec2 flat = keel_vec2_rotate((keel_vec2){forward, right}, facing);
    return (keel_vec2){flat.x, flat.y - up * rise};
}

static pile pile_up(const keel_stack *stack, keel_vec2 ground, keel_vec2 facing, float zoom)
{
    keel_vec2 roll = keel_vec2_from_angle(stack->roll);
    keel_vec2 pitch = keel_vec2_from_angle(stack->pitch);
    float rise = stack->rise * zoom * stack->scale;
    keel_vec2 up = keel_vec2_scale(shear(facing, rise, -pitch.y * roll.x, roll.y, pitch.x * roll.x), stack->spacing);
    pile shape = {.stack = stack,
                  .base = {{ground.x, ground.y - floorf(stack->height * stack->rise * zoom + 0.5f)},
                           shear(facing, rise, pitch.x, 0.0f, pitch.y),
                           shear(facing, rise, pitch.y * roll.y, roll.x, -pitch.x * roll.y)}};
    shape.copies = keel_clamp_int(keel_floor_to_int(keel_max(fabsf(up.x), fabsf(up.y)) + 0.7f), 1, MOST_COPIES);
    shape.step = keel_vec2_scale(up, 1.0f / (float)shape.copies);
    shape.layers = keel_clamp_int(stack->count, 0, KEEL_SHEET_MAX_FRAMES) * shape.copies;
    shape.from_below = keel_vec2_cross(shape.base.across, shape.base.down) < 0.0f;
    return shape;
}

/* Moves `placement` from the slice's pivot to its corner. False if there is no such slice, or it is empty. */
static bool place_slice(const keel_stack *stack, int32_t slice, keel_blit *blit, keel_placement *placement)
{
    keel_sprite sprite = keel_sprite_of_frame(stack->sheet, stack->first + slice);
    *blit = (keel_blit){sprite.image, sprite.part, 0, stack->tint, stack->flash};
    placement->corner = keel_vec2_add_scaled(placement->corner, placement->across, -sprite.pivot.x);
    placement->corner = keel_vec2_add_scaled(placement->corner, placement->down, -sprite.pivot.y);
    return keel_blit_prepare(blit);
}

/* `depth` counts from the layer nearest the eye. */
static bool place_layer(const pile *shape, int32_t depth, keel_blit *blit, keel_placement *placement)
{
    int32_t layer = shape->from_below ? depth : shape->layers - 1 - depth;
    *placement = shape->base;
    placement->corner = keel_vec2_add_scaled(placement->corner, shape->step, (float)layer);
    return place_slice(shape->stack, layer / shape->copies, blit, placement);
}

static keel_region bounds_of(const keel_canvas *canvas, const pile *shape)
{
    keel_cell low = {canvas->width, canvas->height};
    keel_cell high = {0, 0};
    for (int32_t depth = 0; depth < shape->layers; depth++) {
        keel_blit blit;
        keel_placement placement;
        keel_region box =
            place_layer(shape, depth, &blit, &placement) ? keel_blit_box(canvas, &blit, &placement) : (keel_region){0};
        if (box.width > 0 && box.height > 0) {
            low = (keel_cell){keel_min_int(low.x, box.x), keel_min_int(low.y, box.y)};
            high = (keel_cell){keel_max_int(high.x, box.x + box.width), keel_max_int(high.y, box.y + box.height)};
        }
    }
    return (keel_region){low.x, low.y, high.x - low.x, high.y - low.y};
}

static void draw_from_the_back(const keel_canvas *canvas, const pile *shape)
{
    for (int32_t depth = shape->layers - 1; depth >= 0; depth--) {
        keel_blit blit;
        keel_placement placement;
        if (place_layer(shape, depth, &blit, &placement)) {
            keel_blit_placed(canvas, &blit, &placement);
        }
    }
}

/* Draws the outline, and on the 1-bit canvas the slices too. */
static void draw_from_the_front(const keel_canvas *canvas, const pile *shape)
{
    const keel_stack *stack = shape->stack;
    keel_ink ink = keel_ink_make(canvas, keel_modulate(stack->outline, stack->tint | 0xFFFFFF));
    keel_region area = keel_patch_area(canvas, bounds_of(canvas, shape));
    for (keel_patch patch = {0}; keel_patch_next(&patch, area);) {
        for (int32_t depth = 0; depth < shape->layers; depth++) {
            keel_blit blit;
            keel_placement placement;
            keel_warp warp;
            if (place_layer(shape, depth, &blit, &placement) && keel_warp_make(&warp, canvas, &blit, &placement)) {
                keel_patch_gather(&patch, canvas, &blit, &warp);
            }
        }
        if (canvas->format == KEEL_CANVAS_MONO) {
            keel_patch_paint(&patch, canvas, stack->tint, stack->flash);
        }
        if (stack->outline >> 24) {
            keel_patch_outline(&patch, canvas, &ink);
        }
    }
}

static void draw_shadow(const keel_canvas *canvas, const keel_stack *stack, keel_placement placement)
{
    keel_blit blit;
    if (stack->shadow >> 24 && stack->shadow_slice >= 0 &&
        stack->shadow_slice < keel_min_int(stack->count, KEEL_SHEET_MAX_FRAMES) &&
        place_slice(stack, stack->shadow_slice, &blit, &placement)) {
        blit.tint = keel_modulate(stack->shadow, stack->tint) | 0xFFFFFF;
        blit.flash = stack->shadow | KEEL_BLACK;
        keel_blit_placed(canvas, &blit, &placement);
    }
}

void keel_stack_draw(keel_canvas *canvas, const keel_camera *camera, const keel_stack *stack)
{
    if (stack->first < 0 || stack->first >= KEEL_SHEET_MAX_FRAMES ||
        !keel_is_finite(stack->heading + stack->roll + stack->pitch)) {
        return;
    }
    keel_projection projection = keel_camera_projection(camera);
    float zoom = keel_vec2_length(projection.turn);
    keel_vec2 ground = keel_project_to_pixel(&projection, stack->position);
    keel_vec2 facing = keel_vec2_from_angle(stack->heading - (camera ? camera->angle : 0.0f));
    facing = keel_vec2_scale(facing, zoom * stack->scale);
    draw_shadow(
        canvas, stack,
        (keel_placement){keel_vec2_add_scaled(ground, stack->shadow_offset, zoom), facing, keel_vec2_right(facing)});
    pile shape = pile_up(stack, ground, facing, zoom);
    if (canvas->format == KEEL_CANVAS_COLOR) {
        draw_from_the_back(canvas, &shape);
    }
    if (canvas->format == KEEL_CANVAS_MONO || stack->outline >> 24) {
        draw_from_the_front(canvas, &shape);
    }
    canvas->counts.sprites++;
}
