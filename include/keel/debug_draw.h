/* How a module shows itself in any renderer: through four callbacks, in world coordinates. Any may be NULL.
 *
 *     keel_debug_draw draw = {.user = renderer, .line = my_line};
 *     keel_debug_line(&draw, from, to, KEEL_DEBUG_GREEN); */
#ifndef KEEL_DEBUG_DRAW_H
#define KEEL_DEBUG_DRAW_H

#include "keel/math.h"

KEEL_BEGIN_DECLS

#define KEEL_DEBUG_RED KEEL_RGB(0xFF4D4D)
#define KEEL_DEBUG_ORANGE KEEL_RGB(0xFF9F38)
#define KEEL_DEBUG_YELLOW KEEL_RGB(0xFFE14D)
#define KEEL_DEBUG_GREEN KEEL_RGB(0x5BF27A)
#define KEEL_DEBUG_BLUE KEEL_RGB(0x59B8FF)
#define KEEL_DEBUG_PURPLE KEEL_RGB(0xD685FF)

typedef struct keel_debug_draw {
    void *user;
    void (*line)(void *user, keel_vec2 from, keel_vec2 to, keel_color color);
    void (*circle)(void *user, keel_vec2 center, float radius, keel_color color); /* an outline */
    void (*fill)(void *user, keel_rect rect, keel_color color);                   /* often translucent */
    void (*text)(void *user, keel_vec2 center, const char *text, keel_color color);
    keel_rect visible; /* lets a module skip what is out of view; all zero shows everything */
} keel_debug_draw;

bool keel_debug_shows(const keel_debug_draw *draw, keel_rect rect);

void keel_debug_line(const keel_debug_draw *draw, keel_vec2 from, keel_vec2 to, keel_color color);
/* Dots about `spacing` apart, and at most 256 of them. */
void keel_debug_dotted_line(const keel_debug_draw *draw, keel_vec2 from, keel_vec2 to, float spacing, keel_color color);
void keel_debug_arrow(const keel_debug_draw *draw, keel_vec2 from, keel_vec2 to, keel_color color);
void keel_debug_circle(const keel_debug_draw *draw, keel_vec2 center, float radius, keel_color color);
void keel_debug_box(const keel_debug_draw *draw, keel_rect rect, keel_color color);
void keel_debug_fill(const keel_debug_draw *draw, keel_rect rect, keel_color color);
/* Up to 63 bytes, formatted by keel_format. */
void keel_debug_text(const keel_debug_draw *draw, keel_vec2 center, keel_color color, const char *format, ...)
    KEEL_PRINTF(4);

KEEL_END_DECLS

#endif
