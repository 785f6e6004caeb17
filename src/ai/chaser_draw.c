#include "ai/chaser_body.h"

#define FARTHEST_STEP 1e4f

keel_vec2 keel_chaser_blend(const keel_chaser *chaser, const keel_grid *grid, float fraction)
{
    return keel_vec2_add_scaled(chaser->position, (keel_vec2){chaser->moved_x, chaser->moved_y},
                                (keel_clamp(fraction, 0, FARTHEST_STEP) - 1.0f) * grid->tile_size /
                                    KEEL_BODY_PARTS_OF_TILE);
}

static keel_rect square_about(keel_vec2 center, float half)
{
    return (keel_rect){{center.x - half, center.y - half}, {center.x + half, center.y + half}};
}

/* Each mode has a shape as well as a colour, since a 1-bit canvas has only the shape to go by. The hunter's core is
 * white because any other colour would be dithered there. */
static void draw_chaser(const keel_debug_draw *draw, const keel_chaser *chaser, float radius)
{
    if (chaser->mode == KEEL_CHASER_HUNTING) {
        keel_debug_circle(draw, chaser->position, radius, KEEL_DEBUG_PURPLE);
        keel_debug_fill(draw, square_about(chaser->position, 0.75f * radius), KEEL_WHITE);
    } else if (chaser->mode == KEEL_CHASER_FOLLOWING) {
        keel_debug_circle(draw, chaser->position, radius, KEEL_DEBUG_ORANGE);
    } else {
        keel_debug_box(draw, square_about(chaser->position, radius), KEEL_WHITE);
    }
}

void keel_chase_debug_draw(const keel_chase *chase, const keel_chaser *chasers, int32_t count,
                           const keel_debug_draw *draw)
{
    for (int32_t i = 0; i < count; i++) {
        if (chasers[i].kind < chase->kind_count &&
            keel_debug_shows(draw, keel_grid_rect(chase->grid, keel_grid_tile_at(chase->grid, chasers[i].position)))) {
            draw_chaser(draw, &chasers[i], keel_disc_radius(chase->grid, chase->kinds[chasers[i].kind].radius));
        }
    }
    for (int32_t i = 0; i < chase->blocker_count; i++) {
        if (chase->blockers[i].radius > 0.0f) {
            keel_debug_circle(draw, chase->blockers[i].position, chase->blockers[i].radius, KEEL_DEBUG_GREEN);
        }
    }
}
