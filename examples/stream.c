/* Segments spawn round a moving view from a fixed pool, while one bit a cell remembers where it has been. */
#include "keel/stream.h"
#include "keel/bit_matrix.h"

#include "support/paint.h"
#include "support/window.h"

enum { CELL = 20, COLUMNS = WIDTH / CELL, CELLS = COLUMNS * (HEIGHT / CELL) };

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Stream", 3.1f);
    const keel_debug_draw *draw = &window->draw;
    keel_stream_desc desc = {.cell_size = CELL, .view = {70, 44}, .margin = 10};
    size_t size = keel_stream_size(&desc);
    keel_stream *stream = keel_stream_init(malloc(size), size, &desc);
    keel_bit_matrix_desc flags = {.limit = 100, .bits = 1};
    size = keel_bit_matrix_size(&flags);
    keel_bit_matrix *visited = keel_bit_matrix_init(malloc(size), size, &flags);
    keel_shape view = keel_shape_box(desc.view);

    while (example_frame(window)) {
        float time = window->time;
        keel_vec2 eye = example_pointer(window, (keel_vec2){190 - 130 * keel_cos(time), 120 + 65 * keel_sin(2 * time)});
        keel_stream_update(stream, eye, 0, 1);
        keel_cover_tiles spawned = keel_stream_spawned(stream);
        example_check(window, spawned.count <= 1, "it keeps to its budget");
        for (int32_t i = 0; i < spawned.count; i++) {
            keel_bit_matrix_set(visited, spawned.tiles[i].cell, 1);
        }

        for (int32_t i = 0; i < CELLS; i++) {
            keel_cell cell = {i % COLUMNS, i / COLUMNS};
            keel_vec2 corner = {(float)cell.x * CELL + 1, (float)cell.y * CELL + 1};
            keel_debug_fill(draw, (keel_rect){corner, {corner.x + CELL - 1, corner.y + CELL - 1}},
                            paint_faint(PAINT_STONE, keel_bit_matrix_get(visited, cell) ? 1 : 0.2f));
        }
        keel_stream_debug_draw(stream, draw);
        keel_shape_debug_draw(&view, (keel_pose){eye, 0}, KEEL_WHITE, draw);
    }
    keel_cell start = {3, 6};
    example_check(window, keel_stream_slot(stream, start) < 0 && keel_bit_matrix_get(visited, start),
                  "the first segment is recycled, yet remembered");
    free(visited);
    free(stream);
    return example_close(window);
}
