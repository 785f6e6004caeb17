/* The tiles that a turning view touches. Each keeps its slot, and so its colour, while it is in view. */
#include "keel/view_cover.h"

#include "support/paint.h"
#include "support/window.h"

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "View cover", 1.5f);
    const keel_debug_draw *draw = &window->draw;
    const float tile = 24;
    keel_view_cover_desc desc = {.tile_size = tile, .largest_view = {200, 110}};
    size_t size = keel_view_cover_size(&desc);
    keel_view_cover *cover = keel_view_cover_init(malloc(size), size, &desc);
    keel_shape view = keel_shape_box(desc.largest_view);
    int32_t in_view = 0;

    while (example_frame(window)) {
        keel_pose pose = {example_pointer(window, (keel_vec2){200 + 40 * keel_cos(window->time), 120}),
                          window->time / 3};
        keel_view_cover_update(cover, pose.position, desc.largest_view, pose.angle);
        in_view += keel_view_cover_entered(cover).count - keel_view_cover_left(cover).count;

        keel_cover_tiles shown = keel_view_cover_tiles(cover);
        example_check(window, in_view == shown.count && in_view > 38, "the events add up to tiles that cover the view");
        for (int32_t i = 0; i < shown.count; i++) {
            keel_vec2 corner = {(float)shown.tiles[i].cell.x * tile, (float)shown.tiles[i].cell.y * tile};
            keel_debug_fill(draw, (keel_rect){corner, {corner.x + tile, corner.y + tile}},
                            paint_faint(paint_hue(shown.tiles[i].slot), 0.2f));
        }
        keel_view_cover_debug_draw(cover, draw);
        keel_shape_debug_draw(&view, pose, KEEL_WHITE, draw);
    }
    free(cover);
    return example_close(window);
}
