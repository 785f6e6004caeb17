/* Which of many moving boxes overlap each other (red), and which lie on a ray to the mouse (yellow). */
#include "keel/sectors.h"
#include "keel/random.h"

#include "support/paint.h"
#include "support/window.h"

enum { BOXES = 160, LAYER = 1, MOST_PAIRS = 1000 };

static int32_t count_pairs_slowly(const keel_thing *things)
{
    int32_t count = 0;
    for (int32_t i = 0; i < BOXES * BOXES; i++) {
        count += i / BOXES < i % BOXES && keel_rect_overlaps(things[i / BOXES].box, things[i % BOXES].box);
    }
    return count;
}

static keel_rect box_at(uint32_t id, float time)
{
    keel_random random = keel_random_stream(7, id);
    float x = keel_random_between(&random, 0, WIDTH), y = keel_random_between(&random, 0, HEIGHT);
    keel_vec2 at = keel_vec2_add_scaled((keel_vec2){x, y}, keel_vec2_from_angle(time + (float)id), 15);
    float size = keel_random_between(&random, 5, 14);
    return (keel_rect){at, {at.x + size, at.y + size}};
}

int main(int argc, char **argv)
{
    example *window = example_open(argc, argv, "Sectors", 1);
    const keel_debug_draw *draw = &window->draw;
    keel_sectors_desc desc = {.bounds = {{0, 0}, {WIDTH, HEIGHT}}, .sector_size = 40, .capacity = BOXES};
    size_t size = keel_sectors_size(&desc);
    keel_sectors *sectors = keel_sectors_init(malloc(size), size, &desc);

    while (example_frame(window)) {
        keel_thing things[BOXES];
        for (uint32_t id = 0; id < BOXES; id++) {
            things[id] = (keel_thing){.box = box_at(id, window->time), .id = id, .layers = LAYER};
            keel_debug_fill(draw, things[id].box, PAINT_STONE);
        }
        keel_sectors_build(sectors, things, BOXES);

        keel_pair pairs[MOST_PAIRS];
        int32_t count = keel_sectors_pairs(sectors, LAYER, LAYER, pairs, MOST_PAIRS);
        example_check(window, count == count_pairs_slowly(things), "it finds every pair once");
        for (int32_t i = 0; i < count && i < MOST_PAIRS; i++) {
            keel_debug_fill(draw, things[pairs[i].a].box, paint_faint(KEEL_DEBUG_RED, 0.6f));
            keel_debug_fill(draw, things[pairs[i].b].box, paint_faint(KEEL_DEBUG_RED, 0.6f));
        }

        keel_vec2 eye = {0, HEIGHT}, aim = example_pointer(window, (keel_vec2){390, 30});
        keel_thing_hit hits[BOXES];
        count = keel_sectors_on_ray(sectors, eye, aim, LAYER, hits, BOXES);
        for (int32_t i = 0; i < count; i++) {
            keel_debug_fill(draw, things[hits[i].id].box, KEEL_DEBUG_YELLOW);
        }
        keel_debug_line(draw, eye, aim, KEEL_WHITE);
    }
    free(sectors);
    return example_close(window);
}
