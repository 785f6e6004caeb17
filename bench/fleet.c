/* A whole frame of the porpoise game's fleet, zoomed out until all 3,000 boats are on screen. */
#include "bench.h"

#include "keel/session.h"
#include "porpoise/porpoise.h"
#include "porpoise/view.h"

enum { MEMORY_SIZE = 16 << 20, BOATS = 3000, FRAMES = 240 };

typedef struct fleet_scene {
    keel_session *session;
    keel_canvas canvas;
} fleet_scene;

static const porpoise_view *seen;

static void note_view(const keel_scene *scene, const keel_frame *frame)
{
    seen = frame->view;
    porpoise_game.draw(scene, frame);
}

/* The porpoise idles, so that no boat is sunk. */
static void play_frame(void *memory)
{
    fleet_scene *scene = memory;
    keel_session_tick(scene->session, &(keel_input){0}, NULL);
    keel_session_animate(scene->session, &(keel_stage){0});
    keel_session_draw(scene->session, (keel_frame){.canvas = &scene->canvas, .fraction = 0.5f}, 0);
}

static void require_all_afloat_on_screen(fleet_scene *fleet)
{
    keel_frame frame = {.canvas = &fleet->canvas, .view = seen, .fraction = 1};
    porpoise_painter painter = porpoise_painter_for(keel_session_scene(fleet->session), &frame);
    keel_rect screen = {{0, 0}, {PORPOISE_WIDTH, PORPOISE_HEIGHT}};
    int32_t count = 0;
    for (int32_t i = 0; i < painter.assets->boat_count; i++) {
        const porpoise_boat *boat = &painter.hunt->boats[i];
        keel_transform view = porpoise_perspective(&painter, boat->rank);
        count += boat->health > 0 && boat->floater.submerged > 0 && boat->floater.submerged < 1 &&
                 keel_rect_contains(screen, keel_transform_point(view, boat->floater.body.motion.position));
    }
    bench_require(count == BOATS, "%d boats are afloat and on screen", (int)count);
}

bench_result bench_fleet_frame(void)
{
    keel_game game = porpoise_game;
    game.draw = note_view;
    keel_error error = {0};
    fleet_scene scene = {
        keel_session_init(bench_memory(MEMORY_SIZE), MEMORY_SIZE, &(keel_session_desc){&game}, &error)};
    bench_require(scene.session &&
                      !keel_tunables_set(keel_session_tunables(scene.session), "view.zoom", "0.2", &error) &&
                      !keel_session_start(scene.session, &(keel_start){"fleet", 1}, &error),
                  "%s", error.message);
    void *pixels = bench_memory(keel_canvas_size(KEEL_CANVAS_COLOR, game.width, game.height));
    keel_canvas_init(&scene.canvas, KEEL_CANVAS_COLOR, pixels, game.width, game.height, 0);

    play_frame(&scene);
    bench_result result = bench_milliseconds(play_frame, &scene, FRAMES);
    require_all_afloat_on_screen(&scene);
    return result;
}
