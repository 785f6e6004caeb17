/* Draws keel/water.h's surface over the whole clip: as shades of dither on a 1-bit canvas, and through a palette with
 * foam on a colour one. A crest on screen is where keel_water_height finds it.
 *
 *     keel_water_style style = keel_water_style_defaults();
 *     keel_water now = keel_water_blend(&water, fraction);
 *     keel_water_draw(&canvas, &camera, &now, &style); */
#ifndef KEEL_WATER_DRAW_H
#define KEEL_WATER_DRAW_H

#include "keel/camera.h"
#include "keel/water.h"

KEEL_BEGIN_DECLS

enum { KEEL_WATER_MAX_COLORS = 15 };

/* Tones and palette both run from the deepest trough that the sea can have to its highest crest, keel_water_peak. */
typedef struct keel_water_style {
    /* On a 1-bit canvas: 0 is black and 1 white. A narrow, pale range leaves dark sprites easy to read. */
    float trough_tone, crest_tone;

    /* On a colour canvas. Colours are stored as they are, without blending. */
    keel_color palette[KEEL_WATER_MAX_COLORS];
    int32_t color_count;
    float dither; /* from 0, for hard bands, to 1, where each colour fades into the next */
    keel_color foam_color;
    float foam; /* how far down from the highest crest foam reaches: 0 for none, 1 for down to rest level */
} keel_water_style;

/* The tones, `dither` and `foam`. */
extern const keel_tunable keel_water_style_tunables[];

keel_water_style keel_water_style_defaults(void);

/* Fills the palette with `count` even steps from `trough` to `crest`. */
void keel_water_style_set_gradient(keel_water_style *style, keel_color trough, keel_color crest, int32_t count);

/* Shades every pixel by the height at its centre, to within 1.5/64 of the range from trough to crest. The clip has no
 * effect on the pixels inside it. A NULL camera makes the canvas the world, a NULL style is the default one, and
 * fields out of range are clamped. Waves under about 60 pixels long take longer to draw. */
void keel_water_draw(keel_canvas *canvas, const keel_camera *camera, const keel_water *water,
                     const keel_water_style *style);

/* For slow devices: shades each 8x8 cell of the canvas by the height at its centre. */
void keel_water_draw_cells(keel_canvas *canvas, const keel_camera *camera, const keel_water *water,
                           const keel_water_style *style);

/* The height at a point of the world, from -1 for the deepest trough to 1 for the highest crest. More is clamped. */
typedef float keel_height_function(void *user, keel_vec2 point);

/* keel_water_draw_cells for a surface of your own. Calls `height` once for each cell that the clip touches. */
void keel_water_draw_heights(keel_canvas *canvas, const keel_camera *camera, keel_height_function *height, void *user,
                             const keel_water_style *style);

KEEL_END_DECLS

#endif
