/* The colours and text size that the console, the profiler and the default menu have in common. */
#ifndef KEEL_RUNTIME_LOOK_H
#define KEEL_RUNTIME_LOOK_H

#include "keel/font.h"

#define KEEL_LOOK_GROUND ((keel_color)0xEC101724u)
#define KEEL_LOOK_RULE KEEL_RGB(0x41526E)
#define KEEL_LOOK_TEXT KEEL_RGB(0xE9EEF6)
#define KEEL_LOOK_FAINT KEEL_RGB(0x97A6BF)
#define KEEL_LOOK_ACCENT KEEL_RGB(0x62D2E8)
#define KEEL_LOOK_WARNING KEEL_RGB(0xFFCF56)
#define KEEL_LOOK_ERROR KEEL_RGB(0xFF7D73)

/* Text is sized for 400x240, and grows in whole steps. */
static inline int32_t keel_look_scale(const keel_canvas *canvas)
{
    return keel_clamp_int(keel_min_int(canvas->width / 400, canvas->height / 240), 1, 16);
}

/* Small text does not survive dithering, so in 1-bit the ground is black and all else white. */
static inline keel_color keel_look_color(const keel_canvas *canvas, keel_color color)
{
    return canvas->format != KEEL_CANVAS_MONO ? color : color == KEEL_LOOK_GROUND ? KEEL_BLACK : KEEL_WHITE;
}

#endif
