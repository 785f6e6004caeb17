/* Where a turning plank under the mouse touches other shapes, and the least move that parts them. */
#include "keel/shape.h"

#include "support/paint.h"
#include "support/window.h"

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Shape", 0.3f);
    const keel_debug_draw *draw = &window->draw;
    keel_shape plank = keel_shape_box((keel_vec2){220, 36});
    keel_shape others[4] = {keel_shape_circle(40), keel_shape_box((keel_vec2){70, 60}), keel_shape_circle(22)};
    keel_shape_polygon(&others[3], (keel_vec2[]){{0, -45}, {45, -10}, {28, 38}, {-28, 38}, {-45, -10}}, 5, NULL);
    const keel_pose poses[4] = {{{95, 125}, 0}, {{235, 75}, -0.3f}, {{340, 50}, 0}, {{290, 190}, 0.5f}};

    while (example_frame(window)) {
        keel_pose pose = {example_pointer(window, (keel_vec2){200, 120}), window->time};
        paint_shape(draw, &plank, pose, paint_faint(KEEL_WHITE, 0.2f));
        keel_shape_debug_draw(&plank, pose, KEEL_WHITE, draw);
        for (int32_t i = 0; i < KEEL_COUNT_OF(others); i++) {
            keel_contact contact;
            bool touch = keel_shape_collide(&plank, pose, &others[i], poses[i], &contact);
            paint_shape(draw, &others[i], poses[i], paint_faint(touch ? KEEL_DEBUG_ORANGE : KEEL_DEBUG_BLUE, 0.45f));
            example_check(window, touch || i > 0, "the plank touches the large circle");
            if (touch) {
                keel_pose parted = poses[i];
                parted.position = keel_vec2_add_scaled(parted.position, contact.normal, contact.depth + 0.01f);
                keel_shape_debug_draw(&others[i], parted, KEEL_DEBUG_GREEN, draw);
                keel_contact_debug_draw(&contact, draw);
                example_check(window, !keel_shape_collide(&plank, pose, &others[i], parted, &contact),
                              "that move parts them");
            }
        }
    }
    return example_close(window);
}
