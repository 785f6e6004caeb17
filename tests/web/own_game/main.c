/* A game that is awkward to export: it lives in main's variables, prints, and has markup for a title. */
#include "keel/main.h"
#include "rules.h"

#include <stdio.h>

extern const keel_pack_data slide_pack;

static keel_status load(keel_loader *loader, keel_error *error)
{
    (void)error;
    loader->state_size = sizeof(float);
    return KEEL_OK;
}

static void init(keel_step *step)
{
    *(float *)step->state = 60;
}

static void draw(const keel_scene *scene, const keel_frame *frame)
{
    keel_canvas_clear(frame->canvas, KEEL_BLACK);
    keel_canvas_fill_circle(frame->canvas, (keel_vec2){*(const float *)scene->state, 60}, 9, KEEL_WHITE);
}

int main(int argc, char **argv)
{
    fprintf(stderr, "%d%% ready\n", 100);
    keel_game game = {.name = "slide",
                      .title = "</title><img src=x> \"Sl\xC3\xAF"
                               "de\" &amp; {{script}}",
                      .summary = "\"><script>throw 1</script>",
                      .width = 255,
                      .height = 160,
                      .tick_rate = 60,
                      .pack = &slide_pack,
                      .axes = (const keel_binding[]){{"slide", "left/right"}, {0}},
                      .load = load,
                      .init = init,
                      .tick = slide_tick,
                      .draw = draw};
    return keel_main(argc, argv, &game);
}
