/* A game whose words would be code to a shell, a page or a pdxinfo. GAME_NAME in the environment names it. */
#include "keel/canvas.h"
#include "keel/main.h"

#include <stdlib.h>

static keel_status load(keel_loader *loader, keel_error *error)
{
    (void)error;
    loader->state_size = sizeof(int32_t);
    return KEEL_OK;
}

static void init(keel_step *step)
{
    (void)step;
}

static void tick(keel_step *step, const keel_input *input)
{
    (void)step, (void)input;
}

static void draw(const keel_scene *scene, const keel_frame *frame)
{
    (void)scene;
    keel_canvas_clear(frame->canvas, KEEL_WHITE);
}

int main(int argc, char **argv)
{
    keel_game game = {.name = getenv("GAME_NAME"),
                      .title = "<b>Tom's \"$(touch ran)\" 100%s\r\nbundleID=other",
                      .summary = "`touch ran` a=b\nversion=9",
                      .width = 64,
                      .height = 64,
                      .tick_rate = 1,
                      .load = load,
                      .init = init,
                      .tick = tick,
                      .draw = draw};
    return keel_main(argc, argv, &game);
}
