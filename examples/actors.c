/* Sparks that come and go in a fixed pool. The row below shows which slots are taken. */
#include "keel/actors.h"
#include "keel/random.h"

#include "support/paint.h"
#include "support/window.h"

typedef struct spark {
    keel_vec2 position, velocity;
} spark;

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Actors", 4);
    const keel_debug_draw *draw = &window->draw;
    keel_actors_desc desc = {.capacity = 200, .item_size = sizeof(spark)};
    size_t size = keel_actors_size(&desc);
    keel_actors *sparks = keel_actors_init(malloc(size), size, &desc);
    keel_random random = keel_random_stream(7, 0);
    keel_actor first = {0}, newest;

    while (example_frame(window)) {
        for (int32_t i = 0; i < 2 && keel_actors_add(sparks, &newest) == KEEL_OK; i++) {
            keel_vec2 aim = keel_vec2_from_angle(keel_random_between(&random, -2, -1.14f));
            *(spark *)keel_actors_item(sparks, newest) =
                (spark){example_pointer(window, (keel_vec2){200, 210}),
                        keel_vec2_scale(aim, keel_random_between(&random, 250, 450))};
            first = first.id ? first : newest;
        }
        for (keel_actor_cursor at = {0}; keel_actors_next(sparks, &at);) {
            spark *it = at.item;
            it->velocity.y += 520 * DT;
            it->position = keel_vec2_add_scaled(it->position, it->velocity, DT);
            if (it->position.y > 212) {
                keel_actors_remove(sparks, at.actor);
            }
            float x = 2 * (float)at.slot;
            keel_debug_fill(draw, (keel_rect){{x, 226}, {x + 2, 236}}, paint_hue(at.slot / 34));
            keel_debug_line(draw, it->position, keel_vec2_add_scaled(it->position, it->velocity, -0.04f), PAINT_STONE);
            paint_disc(draw, it->position, 2, paint_hue(at.slot / 34));
        }
        keel_actors_end_tick(sparks);
    }
    example_check(window, keel_actors_count(sparks) > 100, "slots are used again");
    example_check(window, !keel_actors_is_alive(sparks, first), "an old handle does not find the slot's new owner");
    free(sparks);
    return example_close(window);
}
