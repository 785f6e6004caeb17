/* A whole picture in vectors, made from an SVG file, with parts that a game can move.
 *
 *     const keel_drawing *boat = keel_pack_drawing(pack, "art/boat", &error);
 *     int32_t sail = keel_drawing_find(boat, "sail");
 *     keel_drawing_pose swing = {sail, keel_transform_turn(keel_drawing_part_at(boat, sail).pivot, 0.2f)};
 *     keel_drawing_draw(painter, boat, to_screen, &(keel_drawing_style){.poses = &swing, .pose_count = 1});
 *
 * Its units are the SVG page's pixels, with the page's top left corner at the origin. */
#ifndef KEEL_DRAWING_H
#define KEEL_DRAWING_H

#include "keel/vector.h"

KEEL_BEGIN_DECLS

/* An asset block: this header, then the shapes. */
typedef struct keel_drawing {
    uint32_t size;
    float width, height; /* of the page */
    keel_rect bounds;    /* around all that it draws, unposed */
    int32_t part_count;
} keel_drawing;

/* An element that has an id, with all inside it. Parts are numbered in the file's order. One with neither fill nor
 * stroke draws nothing but keeps its bounds, so it can mark a hinge, a muzzle or a hit box. */
typedef struct keel_drawing_part {
    const char *name;
    keel_rect bounds;
    keel_vec2 pivot; /* the middle of `bounds`, or the rotation centre that was set in Inkscape */
} keel_drawing_part;

/* Moves one part, with the parts inside it. */
typedef struct keel_drawing_pose {
    int32_t part;             /* a pose of no such part does nothing */
    keel_transform transform; /* within the drawing, before any pose of a part around it; all zero hides the part */
    keel_color tint;          /* multiplies the colour and alpha of each of its shapes; 0 is none */
} keel_drawing_pose;

/* Any field may be zero, and so may a pointer to the whole. */
typedef struct keel_drawing_style {
    keel_color tint; /* multiplies every colour, and its alpha fades the drawing as one piece; 0 is none */
    const keel_drawing_pose *poses;
    int32_t pose_count;
} keel_drawing_style;

/* Validates untrusted bytes, which are aligned to four. NULL if they are no drawing. */
const keel_drawing *keel_drawing_check(const void *bytes, size_t size, keel_error *error);

/* The first part of that name, or -1. */
int32_t keel_drawing_find(const keel_drawing *drawing, const char *name);
/* All zero if there is no such part. */
keel_drawing_part keel_drawing_part_at(const keel_drawing *drawing, int32_t part);

/* `transform` takes the drawing to the canvas's pixels. A NULL drawing draws nothing. */
void keel_drawing_draw(keel_painter *painter, const keel_drawing *drawing, keel_transform transform,
                       const keel_drawing_style *style);
/* One part alone, where it lies in the drawing, without the opacity, clips and poses of the groups around it. */
void keel_drawing_draw_part(keel_painter *painter, const keel_drawing *drawing, int32_t part, keel_transform transform,
                            const keel_drawing_style *style);

KEEL_END_DECLS

#endif
