/* What gives light: the orb, beacons, lamps and the ghost. */
#include "view.h"

#define LAMP_RADIUS 72.0f

/* At full strength a dithered pool of light would be flat, and too busy to see the orb against. */
#define MONO_STRENGTH 0.45f
/* A light costs its area, and the faint rim of one is only stray dots in 1-bit. */
#define MONO_REACH 0.75f

static keel_lighting_desc lighting_for(keel_canvas_format format)
{
    return (keel_lighting_desc){LABYRINTH_WIDTH, LABYRINTH_HEIGHT, format};
}

size_t labyrinth_lighting_size(void)
{
    keel_lighting_desc desc = lighting_for(KEEL_CANVAS_COLOR);
    return keel_arena_footprint(keel_lighting_size(&desc)) + keel_arena_footprint(MOST_LIGHTS * sizeof(keel_light));
}

/* A flicker would make the whole dither crawl, so 1-bit lights burn steadily. */
static float flicker(const labyrinth_painter *painter, float phase)
{
    float time = painter->seconds;
    return painter->mono ? 1 : 1 + 0.04f * keel_sin(7 * time + phase) + 0.025f * keel_sin(9.7f * time + 2 * phase);
}

static int32_t add_lamps(const labyrinth_painter *painter, keel_light *lights, int32_t count)
{
    keel_region cells = labyrinth_cells_shown(painter, LAMP_RADIUS);
    for (int32_t i = 0; i < cells.width * cells.height && count < MOST_LIGHTS; i++) {
        keel_cell cell = {cells.x + i % cells.width, cells.y + i / cells.width};
        const labyrinth_segment *segment = labyrinth_segment_at(painter->cache, cell);
        if (segment && segment->has_lamp) {
            float strength = (painter->mono ? 0.55f : 1.1f) * flicker(painter, (float)((cell.x + 3 * cell.y) % 7));
            lights[count++] =
                (keel_light){segment->lamp, LAMP_RADIUS, labyrinth_bright(painter, painter->look->lamp), strength};
        }
    }
    return count;
}

int32_t labyrinth_gather_lights(const labyrinth_painter *painter, keel_light lights[MOST_LIGHTS])
{
    const labyrinth_run *run = painter->run;
    const labyrinth_view *view = painter->view;
    int32_t count = 0;
    keel_color warm = keel_color_lerp(LABYRINTH_EMBER, KEEL_RGB(0xFFD9A0), view->glow * view->glow);
    lights[count++] = (keel_light){painter->orb, painter->look->glow * (view->glow + view->flare / 4),
                                   labyrinth_bright(painter, warm), (1.25f + view->flare) * flicker(painter, 0)};
    if (run->lit < painter->assets->beacons) {
        lights[count++] = (keel_light){labyrinth_middle_of(labyrinth_goal(run, painter->assets)), 110, LABYRINTH_BLUE,
                                       0.9f + 0.25f * keel_sin(4 * painter->seconds)};
    }
    if (run->lit > 0) {
        float flash = keel_max(1 - view->since_beacon * 1.6f, 0);
        lights[count++] =
            (keel_light){labyrinth_middle_of(run->beacons[run->lit]), 90 + (painter->mono ? 0 : 90 * flash),
                         KEEL_RGB(0xFFA550), (0.9f + flash) * flicker(painter, 1)};
    }
    keel_vec2 ghost;
    if (labyrinth_ghost_position(painter, &ghost)) {
        lights[count++] = (keel_light){ghost, 44, KEEL_RGB(0xA0B8FF), 0.6f};
    }
    count = add_lamps(painter, lights, count);
    for (int32_t i = 0; painter->mono && i < count; i++) {
        lights[i].strength *= MONO_STRENGTH;
        lights[i].radius *= MONO_REACH;
    }
    return count;
}

const keel_lighting *labyrinth_cast_lights(const labyrinth_painter *painter)
{
    keel_arena *scratch = painter->scene->scratch;
    keel_lighting_desc desc = lighting_for(painter->canvas->format);
    size_t size = keel_lighting_size(&desc);
    keel_lighting *lighting = keel_lighting_init(keel_arena_reserve(scratch, size), size, &desc);
    keel_light *lights = KEEL_ARENA_NEW(scratch, keel_light, MOST_LIGHTS);
    keel_walls walls = labyrinth_walls(painter->assets);

    keel_lighting_begin(lighting, &painter->camera, painter->mono ? KEEL_BLACK : painter->look->ambient);
    for (int32_t i = 0, count = labyrinth_gather_lights(painter, lights); i < count; i++) {
        keel_lighting_add(lighting, &lights[i], &walls);
    }
    return lighting;
}
