/* Images and frames of sheets, placed in the world: flipped, turned, scaled, tinted and outlined.
 *
 *     keel_sprite hero = keel_sprite_of_frame(sheet, keel_sheet_frame_at(sheet, run, seconds));
 *     hero.position = body.position;
 *     hero.flips = facing_left ? KEEL_FLIP_X : 0;
 *     keel_sprite_draw(&canvas, &camera, &hero);
 *
 * keel/draw_list.h puts many in order. A NULL camera means that positions are on the screen. */
#ifndef KEEL_SPRITE_H
#define KEEL_SPRITE_H

#include "keel/camera.h"
#include "keel/sheet.h"

KEEL_BEGIN_DECLS

enum {
    KEEL_FLIP_DIAGONAL = 1, /* swaps x and y, before the other two */
    KEEL_FLIP_Y = 2,
    KEEL_FLIP_X = 4
};

/* It is flipped, then scaled, then turned, all about its pivot. Start from one of the functions below. */
typedef struct keel_sprite {
    const keel_image *image; /* NULL draws nothing */
    keel_region part;
    keel_vec2 pivot;    /* from the top left of `part` */
    keel_vec2 position; /* of the pivot, which lands on a whole pixel */
    keel_vec2 scale;
    float angle;
    uint32_t flips;
    keel_color tint;    /* multiplies every channel, so its alpha is the sprite's opacity */
    keel_color flash;   /* then colours move towards this one, as far as its alpha says: for hits and shadows */
    keel_color outline; /* one screen pixel wide, round all that is at least half opaque; 0 for none */
} keel_sprite;

/* The whole image, with its pivot in the middle. */
keel_sprite keel_sprite_of_image(const keel_image *image);

/* With the frame's own pivot. A NULL sheet, or a frame that it lacks, gives a sprite that draws nothing. */
keel_sprite keel_sprite_of_frame(const keel_sheet *sheet, int32_t frame);

/* For art that was turned beforehand, which is cleaner and quicker than turning it now. The tag's frames are even steps
 * through half a turn, clockwise from angle 0; the other half is the same frames flipped on both axes. Gives the one
 * nearest to `angle`. */
keel_sprite keel_sprite_of_heading(const keel_sheet *sheet, int32_t tag, float angle);

void keel_sprite_draw(keel_canvas *canvas, const keel_camera *camera, const keel_sprite *sprite);

/* A solid thing, drawn as a pile of slices. Start from keel_stack_of_tag. */
typedef struct keel_stack {
    const keel_sheet *sheet;
    int32_t first, count; /* frames seen from above and facing right, from the bottom up, piled at their pivots */
    keel_vec2 position;   /* on the ground */
    float height;         /* of the bottom slice above the ground, in world units */
    float heading;
    float roll;                      /* positive leans to its right */
    float pitch;                     /* positive lifts its nose */
    float scale;                     /* world units a texel */
    float spacing;                   /* texels from one slice to the next */
    float rise;                      /* how far up the screen a unit of height shows: 0 looks straight down */
    keel_color tint, flash, outline; /* as a sprite's; the outline goes round the whole */
    keel_color shadow;               /* 0 for none */
    int32_t shadow_slice;            /* the one whose shape the shadow has, counted from the bottom */
    keel_vec2 shadow_offset;         /* on screen, in world units */
} keel_stack;

/* Level, with `scale`, `spacing` and `rise` at 1. A `tag` of -1 takes every frame. */
keel_stack keel_stack_of_tag(const keel_sheet *sheet, int32_t tag);

void keel_stack_draw(keel_canvas *canvas, const keel_camera *camera, const keel_stack *stack);

KEEL_END_DECLS

#endif
