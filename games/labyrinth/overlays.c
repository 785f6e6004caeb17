/* Each overlay hands a camera to a module's own debug drawing. */
#include "view.h"

#define PULLED_BACK 0.33f

static void draw_cells(const keel_scene *scene, const keel_frame *frame)
{
    labyrinth_painter painter = labyrinth_painter_for(scene, frame);
    keel_debug_view view;
    keel_debug_draw draw = keel_debug_draw_on(frame->canvas, &painter.camera, &view);
    keel_maze_debug_draw(painter.assets->world, CELL, &draw);
    keel_region cells = labyrinth_cells_shown(&painter, 0);
    for (int32_t i = 0; i < cells.width * cells.height; i++) {
        keel_cell cell = {cells.x + i % cells.width, cells.y + i / cells.width};
        keel_vec2 below = {((float)cell.x + 0.5f) * CELL, ((float)cell.y + 0.5f) * CELL + 12};
        keel_debug_text(&draw, below, KEEL_DEBUG_BLUE, "flags %X go %d",
                        (unsigned)labyrinth_flags_at(painter.run, cell),
                        (int)labyrinth_steps_left(&painter.cache->route, cell));
    }
    keel_roller_debug_draw(&painter.run->orb, &((const labyrinth_tuning *)scene->tuning)->orb, &draw);
}

/* All that the stream does is off screen, so this is drawn from further back, with the screen as a white box. */
static void draw_streaming(const keel_scene *scene, const keel_frame *frame)
{
    labyrinth_painter painter = labyrinth_painter_for(scene, frame);
    keel_camera far = painter.camera;
    far.zoom = PULLED_BACK;
    keel_debug_view view;
    keel_debug_draw draw = keel_debug_draw_on(frame->canvas, &far, &view);
    const keel_stream *stream = painter.cache->stream;
    keel_stream_debug_draw(stream, &draw);
    keel_debug_box(&draw, keel_camera_visible(&painter.camera, frame->canvas->clip), KEEL_WHITE);
    keel_text_style style = labyrinth_text(&painter, KEEL_WHITE, KEEL_ALIGN_RIGHT);
    keel_text_print(frame->canvas, &style, LABYRINTH_WIDTH - 6, LABYRINTH_HEIGHT - 12,
                    "spawned %d  recycled %d  waiting %d", (int)keel_stream_spawned(stream).count,
                    (int)keel_stream_recycled(stream).count, (int)keel_stream_waiting(stream));
}

static void draw_lights(const keel_scene *scene, const keel_frame *frame)
{
    labyrinth_painter painter = labyrinth_painter_for(scene, frame);
    keel_debug_view view;
    keel_debug_draw draw = keel_debug_draw_on(frame->canvas, &painter.camera, &view);
    keel_light lights[MOST_LIGHTS];
    for (int32_t i = 0, count = labyrinth_gather_lights(&painter, lights); i < count; i++) {
        keel_light_debug_draw(&lights[i], &draw);
    }
}

const keel_overlay labyrinth_overlays[] = {
    {"cells", "Each cell's walls, place, id and flags, and its steps to the beacon", draw_cells},
    {"streaming", "The pool from further back: slots in blue, new in green, waiting in red", draw_streaming},
    {"lights", "Each light and its reach", draw_lights},
    {0}};
