#include "keel/craft.h"

#define GAUGE_LENGTH 22.0f
#define GAUGE_SPACING 28.0f
/* A turn is drawn as the angle that it would add up to in this time. */
#define TURN_SECONDS 0.4f

void keel_craft_debug_handling(const keel_craft *craft, const keel_craft_tuning *tuning, const keel_debug_draw *draw)
{
    const struct {
        const char *name;
        float angle;
        keel_color color;
    } gauges[] = {{"crank", craft->steer * KEEL_PI / 2, KEEL_WHITE},
                  {"slip", keel_craft_slip(craft), KEEL_DEBUG_ORANGE},
                  {"desired", craft->steer * tuning->turn_rate * TURN_SECONDS, KEEL_DEBUG_YELLOW},
                  {"actual", craft->turn * TURN_SECONDS, KEEL_DEBUG_GREEN}};

    for (int32_t i = 0; i < KEEL_COUNT_OF(gauges); i++) {
        keel_vec2 pivot = keel_vec2_add_scaled(craft->pose.position, craft->forward, GAUGE_SPACING * (float)(i + 1));
        keel_vec2 needle = keel_vec2_from_angle(craft->pose.heading + gauges[i].angle);
        keel_debug_line(draw, pivot, keel_vec2_add_scaled(pivot, needle, GAUGE_LENGTH), gauges[i].color);
        keel_debug_circle(draw, pivot, 2, gauges[i].color);
        keel_debug_text(draw, keel_vec2_add_scaled(pivot, keel_vec2_right(craft->forward), -2.5f * GAUGE_LENGTH),
                        gauges[i].color, "%s", gauges[i].name);
    }
}

void keel_craft_debug_hitbox(const keel_craft *craft, const keel_craft_tuning *tuning, const keel_debug_draw *draw)
{
    keel_vec2 position = craft->pose.position;
    keel_color color = keel_craft_is_airborne(craft) ? KEEL_DEBUG_PURPLE : KEEL_DEBUG_GREEN;
    keel_debug_circle(draw, position, tuning->radius, color);
    for (int32_t end = -1; end <= 1 && tuning->overhang > 0; end += 2) {
        keel_debug_circle(draw, keel_vec2_add_scaled(position, craft->forward, (float)end * tuning->overhang),
                          tuning->radius, KEEL_DEBUG_BLUE);
    }
    keel_debug_arrow(draw, position, keel_vec2_add_scaled(position, craft->velocity, 0.25f), color);
}
