#include "keel/debug_draw.h"

#include "keel/format.h"

bool keel_debug_shows(const keel_debug_draw *draw, keel_rect rect)
{
    return draw->visible.min.x == draw->visible.max.x || keel_rect_overlaps(draw->visible, rect);
}

void keel_debug_line(const keel_debug_draw *draw, keel_vec2 from, keel_vec2 to, keel_color color)
{
    if (draw->line) {
        draw->line(draw->user, from, to, color);
    }
}

void keel_debug_dotted_line(const keel_debug_draw *draw, keel_vec2 from, keel_vec2 to, float spacing, keel_color color)
{
    int32_t dots = keel_clamp_int(keel_round_to_int(keel_vec2_distance(from, to) / spacing), 1, 256);
    keel_vec2 step = keel_vec2_scale(keel_vec2_sub(to, from), 1.0f / (float)dots);
    for (int32_t i = 0; i < dots; i++) {
        keel_vec2 start = keel_vec2_add_scaled(from, step, (float)i);
        keel_debug_line(draw, start, keel_vec2_add_scaled(start, step, 0.3f), color);
    }
}

void keel_debug_arrow(const keel_debug_draw *draw, keel_vec2 from, keel_vec2 to, keel_color color)
{
    keel_vec2 back = keel_vec2_sub(from, to);
    keel_vec2 barb = keel_vec2_scale(keel_vec2_normalize(back), keel_min(5.0f, keel_vec2_length(back) / 3));
    keel_vec2 base = keel_vec2_add(to, barb);
    keel_debug_line(draw, from, to, color);
    keel_debug_line(draw, to, keel_vec2_add_scaled(base, keel_vec2_right(barb), 0.6f), color);
    keel_debug_line(draw, to, keel_vec2_add_scaled(base, keel_vec2_right(barb), -0.6f), color);
}

void keel_debug_circle(const keel_debug_draw *draw, keel_vec2 center, float radius, keel_color color)
{
    if (draw->circle) {
        draw->circle(draw->user, center, radius, color);
    }
}

void keel_debug_box(const keel_debug_draw *draw, keel_rect rect, keel_color color)
{
    keel_vec2 corners[4] = {rect.min, {rect.max.x, rect.min.y}, rect.max, {rect.min.x, rect.max.y}};
    for (int i = 0; i < 4; i++) {
        keel_debug_line(draw, corners[i], corners[(i + 1) % 4], color);
    }
}

void keel_debug_fill(const keel_debug_draw *draw, keel_rect rect, keel_color color)
{
    if (draw->fill) {
        draw->fill(draw->user, rect, color);
    }
}

void keel_debug_text(const keel_debug_draw *draw, keel_vec2 center, keel_color color, const char *format, ...)
{
    if (draw->text) {
        char text[64];
        va_list arguments;
        va_start(arguments, format);
        keel_format_list(text, sizeof text, format, arguments);
        va_end(arguments);
        draw->text(draw->user, center, text, color);
    }
}
