/* A Tiled level's tiles and objects, read as data. The arrow keys scroll. */
#include "keel/map.h"
#include "keel/import.h"

#include "support/paint.h"
#include "support/window.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    keel_error error;
    keel_map *map = keel_import_map(NULL, EXAMPLE_LEVEL, NULL, &error);
    if (!map) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    example *window = example_open(argc, argv, "Map", 0);
    const keel_debug_draw *draw = &window->draw;
    const float zoom = 0.5f;
    keel_vec2 origin = {36, -336};

    while (example_frame(window)) {
        origin = keel_vec2_add_scaled(origin, example_stick(window, (keel_vec2){0, 0}), -4);
        const keel_map_layer *ground = keel_map_find_layer(map, "ground");
        float side = zoom * (float)ground->cell_width;
        for (int32_t i = 0; i < ground->bounds.width * ground->bounds.height; i++) {
            keel_cell cell = {i % ground->bounds.width, i / ground->bounds.width};
            keel_vec2 corner = keel_vec2_add_scaled(origin, (keel_vec2){(float)cell.x, (float)cell.y}, side);
            if (keel_map_tile_of(map, keel_map_cell_at(map, ground, cell.x, cell.y))) {
                keel_debug_fill(draw, (keel_rect){corner, {corner.x + side - 1, corner.y + side - 1}},
                                KEEL_RGB(0x46639B));
            }
        }
        const keel_map_object *object;
        for (int32_t i = 0; (object = keel_map_object_at(map, i)); i++) {
            keel_vec2 at = keel_vec2_add_scaled(origin, keel_map_object_center(object), zoom);
            bool is_ember = keel_map_is(map, object->class_name, "ember");
            paint_disc(draw, at, is_ember ? 2 : 3, is_ember ? KEEL_DEBUG_YELLOW : KEEL_DEBUG_RED);
            if (!is_ember) {
                keel_debug_text(draw, (keel_vec2){at.x, at.y - 10 - 8 * (float)(i % 2)}, KEEL_WHITE, "%s",
                                keel_map_string(map, object->class_name));
            }
        }
    }
    example_check(window, keel_map_count_objects(map, "start") == 1, "the level has one start");
    free(map);
    return example_close(window);
}
