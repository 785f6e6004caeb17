#include "keel/mover.h"

void keel_mover_debug_draw(const keel_mover *mover, const keel_debug_draw *draw)
{
    static const uint32_t contacts[] = {KEEL_CONTACT_CEILING, KEEL_CONTACT_RIGHT, KEEL_CONTACT_FLOOR,
                                        KEEL_CONTACT_LEFT};
    keel_rect rect = keel_mover_rect(mover);
    if (!keel_debug_shows(draw, rect)) {
        return;
    }
    keel_vec2 corners[] = {rect.min, {rect.max.x, rect.min.y}, rect.max, {rect.min.x, rect.max.y}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(corners); i++) {
        bool touching = (mover->contacts & (contacts[i] | KEEL_CONTACT_CRUSHED)) != 0;
        keel_debug_line(draw, corners[i], corners[(i + 1) % 4], touching ? KEEL_DEBUG_RED : KEEL_DEBUG_GREEN);
    }
    if (mover->contacts & KEEL_CONTACT_FLOOR) {
        keel_vec2 feet = keel_mover_feet(mover);
        keel_debug_line(draw, feet, keel_vec2_add_scaled(feet, keel_mover_normal(mover), 10), KEEL_DEBUG_YELLOW);
    }
}
