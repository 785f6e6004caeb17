/* A few solid shapes for the examples, made of a keel_debug_draw's lines and fills. */
#ifndef EXAMPLE_PAINT_H
#define EXAMPLE_PAINT_H

#include "keel/debug_draw.h"
#include "keel/nav.h"
#include "keel/shape.h"

#define PAINT_STONE KEEL_RGB(0x33415F)
#define PAINT_SEA KEEL_RGB(0x164A73)
#define PAINT_FOAM KEEL_RGB(0x9FDCFF)

/* One of six colours, by any number. */
keel_color paint_hue(int32_t index);
keel_color paint_faint(keel_color color, float opacity);

void paint_disc(const keel_debug_draw *draw, keel_vec2 center, float radius, keel_color color);
void paint_convex(const keel_debug_draw *draw, const keel_vec2 *points, int32_t count, keel_color color);
void paint_shape(const keel_debug_draw *draw, const keel_shape *shape, keel_pose pose, keel_color color);
void paint_dart(const keel_debug_draw *draw, keel_vec2 center, float heading, keel_color color);

/* The solid parts of the tiles that are in view. */
void paint_terrain(const keel_debug_draw *draw, const keel_nav *nav);

typedef struct paint_trail {
    keel_vec2 points[300];
    int32_t count;
} paint_trail;

/* Adds a point, and draws a line that fades towards the oldest. */
void paint_trail_to(const keel_debug_draw *draw, paint_trail *trail, keel_vec2 point, keel_color color);

#endif
