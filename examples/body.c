/* Crates and balls tumble down two ramps. */
#include "keel/body.h"

#include "support/paint.h"
#include "support/window.h"

enum { FIXED = 3, BODIES = 24 };

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Body", 5.55f);
    const keel_debug_draw *draw = &window->draw;
    const keel_pose ramps[FIXED] = {{{100, 70}, 0.4f}, {{270, 150}, -0.35f}, {{200, 245}, 0}};
    const keel_material material = {.bounce = 0.4f, .friction = 0.2f};
    keel_shape shapes[BODIES];
    keel_body bodies[BODIES];
    for (int32_t i = 0; i < BODIES; i++) {
        shapes[i] = i < FIXED ? keel_shape_box(i < 2 ? (keel_vec2){200, 10} : (keel_vec2){800, 40})
                    : i % 2   ? keel_shape_circle(8)
                              : keel_shape_box((keel_vec2){18, 14});
        bodies[i] = keel_body_at(ramps[i % FIXED], &shapes[i], 0); /* without mass, nothing moves it */
    }

    while (example_frame(window)) {
        int32_t dropped = window->tick / 16, count = keel_min_int(FIXED + dropped + 1, BODIES);
        if (window->tick % 16 == 0) {
            int32_t next = FIXED + dropped % (BODIES - FIXED);
            keel_pose pose = {example_pointer(window, (keel_vec2){40 + 15 * (float)(next % 4), -10}), (float)next};
            bodies[next] = keel_body_at(pose, &shapes[next], shapes[next].area);
        }
        for (int32_t i = FIXED; i < count; i++) {
            keel_body_step(&bodies[i], (keel_vec2){0, 400}, DT);
            for (int32_t j = 0; j < i; j++) {
                keel_contact contact;
                if (keel_shape_collide(&shapes[j], keel_body_pose(&bodies[j]), &shapes[i], keel_body_pose(&bodies[i]),
                                       &contact)) {
                    keel_body_bounce(&bodies[j], &bodies[i], &contact, &material);
                }
            }
            example_check(window, bodies[i].motion.position.y < 225, "nothing falls through the floor");
        }
        for (int32_t i = 0; i < count; i++) {
            paint_shape(draw, &shapes[i], keel_body_pose(&bodies[i]), i < FIXED ? PAINT_STONE : paint_hue(i));
        }
    }
    example_check(window, bodies[FIXED + 1].motion.position.y > 200, "the first crate has come all the way down");
    return example_close(window);
}
