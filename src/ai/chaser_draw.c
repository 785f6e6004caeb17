#include "ai/chaser_body.h"

keel_vec2 keel_chaser_position(const keel_chaser *chaser, const keel_grid *grid, float fraction)
{
    return keel_vec2_add_scaled(chaser->position, (keel_vec2){chaser->moved_x, chaser->moved_y},
                                (fraction - 1.0f) * grid->tile_size / KEEL_BODY_PARTS_OF_TILE);
}

void keel_chase_debug_draw(const keel_chase *chase, const keel_chaser *chasers, int32_t count,
                           const keel_debug_draw *draw)
{
    static const keel_color colors[] = {KEEL_WHITE, KEEL_DEBUG_ORANGE, KEEL_DEBUG_PURPLE};
    for (int32_t i = 0; i < count; i++) {
        if (chasers[i].kind < chase->kind_count &&
            keel_debug_shows(draw, keel_grid_rect(chase->grid, keel_grid_tile_at(chase->grid, chasers[i].position)))) {
            keel_debug_circle(draw, chasers[i].position,
                              keel_disc_radius(chase->grid, chase->kinds[chasers[i].kind].radius),
                              colors[chasers[i].mode % KEEL_COUNT_OF(colors)]);
        }
    }
    for (int32_t i = 0; i < chase->blocker_count; i++) {
        if (chase->blockers[i].radius > 0.0f) {
            keel_debug_circle(draw, chase->blockers[i].position, chase->blockers[i].radius, KEEL_DEBUG_GREEN);
        }
    }
}
