/* Reads the part of a course's map that sets its looks, and prepares what drawing needs. */
#include "view.h"

#include "keel/format.h"
#include "keel/map.h"
#include "keel/pack.h"

enum { CHART_WIDTH = 63, CHART_HEIGHT = 50 };

static const char *const format_folders[2] = {[KEEL_CANVAS_MONO] = "mono", [KEEL_CANVAS_COLOR] = "color"};

static const char *const prop_names[PROP_COUNT] = {
    NULL,       "dark_buoy", "white_buoy", "post",   "palm",    "short_palm", "bush",   "parasol",
    "rock",     "crag",      "butte",      "cactus", "pine",    "snow_pine",  "willow", "reeds",
    "lily_pad", "lily",      "ice_block",  "floe",   "penguin", "tufts"};

static const keel_image *find_art(const keel_pack *pack, int32_t format, const char *name, keel_error *error)
{
    char path[64];
    keel_format(path, sizeof path, "%s/%s", format_folders[format], name);
    return keel_pack_image(pack, path, error);
}

static keel_status find_props(const keel_pack *pack, racer_look *look, keel_error *error)
{
    for (int32_t format = 0; format < 2; format++) {
        for (int32_t prop = PROP_NONE + 1; prop < PROP_COUNT; prop++) {
            look->props[format][prop] = find_art(pack, format, prop_names[prop], error);
            if (!look->props[format][prop]) {
                return KEEL_NOT_FOUND;
            }
        }
    }
    return KEEL_OK;
}

static keel_stack find_stack(const keel_pack *pack, const char *name, int32_t profile, keel_error *error)
{
    const keel_sheet *sheet = keel_pack_sheet(pack, name, error);
    return keel_stack_of_tag(sheet, sheet ? keel_sheet_find_tag(sheet, keel_craft_profile_names[profile]) : -1);
}

keel_stack racer_find_craft(const keel_pack *pack, int32_t format, int32_t profile, keel_error *error)
{
    return find_stack(pack, format == KEEL_CANVAS_MONO ? "mono/craft" : "color/craft", profile, error);
}

static keel_status find_craft(const keel_pack *pack, racer_look *look, keel_error *error)
{
    for (int32_t profile = 0; profile < KEEL_CRAFT_PROFILE_COUNT; profile++) {
        look->craft[0][profile] = racer_find_craft(pack, 0, profile, error);
        look->craft[1][profile] = racer_find_craft(pack, 1, profile, error);
        look->pale_craft[profile] = find_stack(pack, "mono/rival", profile, error);
        if (!look->craft[0][profile].sheet || !look->craft[1][profile].sheet || !look->pale_craft[profile].sheet) {
            return KEEL_NOT_FOUND;
        }
    }
    return KEEL_OK;
}

/* A backdrop is a strip of square frames, and drifts with the wind. */
static keel_status make_backdrops(keel_loader *loader, const keel_sea *sea, racer_look *look, keel_error *error)
{
    static const char *const names[] = {"glints", "current", "spindrift", "rain", "floes", NULL};
    const keel_map *map = loader->level->map;
    int32_t chosen = 0;
    keel_status status = keel_map_get_choice(map, map->properties, "backdrop", names, &chosen, error);
    char name[32];
    keel_format(name, sizeof name, "backdrop_%s", names[chosen]);
    for (int32_t format = 0; status == KEEL_OK && !loader->unseen && format < 2; format++) {
        const keel_image *image = find_art(loader->level->pack, format, name, error);
        if (!image) {
            return KEEL_NOT_FOUND;
        }
        keel_backdrop_desc desc = {.image = image, .frame_count = image->width / image->height};
        size_t size = keel_backdrop_size(&desc);
        look->backdrops[format] = keel_backdrop_init(keel_arena_reserve(loader->arena, size), size, &desc);
        status = look->backdrops[format] ? KEEL_OK : KEEL_FULL;
    }
    look->drift = (keel_backdrop_motion){keel_vec2_scale(keel_vec2_from_angle(sea->direction), sea->speed / 4),
                                         look->rain ? 8 : 4};
    return status;
}

static keel_status read_properties(const keel_map *map, racer_look *look, keel_error *error)
{
    keel_color trough = KEEL_RGB(0x1173B8), crest = KEEL_RGB(0x45D6DC);
    look->shallows = KEEL_RGB(0x8FF2DC);
    look->beach = KEEL_RGB(0xF7E3A6);
    look->ground = KEEL_RGB(0x56B356);
    look->water = (keel_water_style){.trough_tone = 0.6f, .crest_tone = 0.97f, .foam = 0.2f};
    const struct {
        const char *name;
        keel_color *value;
    } colors[] = {{"trough_color", &trough},
                  {"crest_color", &crest},
                  {"shallows_color", &look->shallows},
                  {"beach_color", &look->beach},
                  {"ground_color", &look->ground}};
    const struct {
        const char *name;
        float *value;
    } shares[] = {{"trough_tone", &look->water.trough_tone},
                  {"crest_tone", &look->water.crest_tone},
                  {"foam", &look->water.foam}};

    keel_status status =
        keel_map_get_choice(map, map->properties, "scenery", racer_scenery_names, &look->scenery, error);
    for (int32_t i = 0; status == KEEL_OK && i < KEEL_COUNT_OF(colors); i++) {
        status = keel_map_get_color(map, map->properties, colors[i].name, colors[i].value, error);
    }
    for (int32_t i = 0; status == KEEL_OK && i < KEEL_COUNT_OF(shares); i++) {
        status = keel_map_get_float(map, map->properties, shares[i].name, 0, 1, shares[i].value, error);
    }
    keel_water_style_set_gradient(&look->water, trough, crest, 11);
    look->water.foam_color = keel_color_lerp(crest, KEEL_WHITE, 0.75f);
    return status == KEEL_OK ? keel_map_get_bool(map, map->properties, "rain", &look->rain, error) : status;
}

static keel_status find_landward(keel_arena *arena, const keel_course *course, racer_look *look)
{
    for (int32_t index = 0; index < keel_course_land_count(course); index++) {
        keel_land land = keel_course_land(course, index);
        keel_vec2 *steps = KEEL_ARENA_NEW(arena, keel_vec2, land.count);
        if (!steps) {
            return KEEL_FULL;
        }
        for (int32_t i = 0, before = land.count - 1; i < land.count; before = i++) {
            keel_vec2 in = keel_vec2_normalize(keel_vec2_sub(land.points[i], land.points[before]));
            keel_vec2 out = keel_vec2_normalize(keel_vec2_sub(land.points[(i + 1) % land.count], land.points[i]));
            /* Longer at a corner, so that a band along the coast keeps its width, but not without end. */
            float mitre = 1.0f / keel_max(1.0f + keel_vec2_dot(in, out), 0.7f);
            steps[i] = keel_vec2_scale(keel_vec2_right(keel_vec2_add(in, out)), mitre);
        }
        look->landward[index] = steps;
    }
    return KEEL_OK;
}

static keel_camera fit_chart(const racer_assets *assets)
{
    keel_rect box = {assets->gates[0].position, assets->gates[0].position};
    for (int32_t i = 1; i < assets->gate_count; i++) {
        keel_vec2 at = assets->gates[i].position;
        box = (keel_rect){{keel_min(box.min.x, at.x), keel_min(box.min.y, at.y)},
                          {keel_max(box.max.x, at.x), keel_max(box.max.y, at.y)}};
    }
    keel_camera camera = keel_camera_centered(CHART_WIDTH, CHART_HEIGHT);
    camera.position = keel_vec2_lerp(box.min, box.max, 0.5f);
    camera.zoom =
        keel_min((CHART_WIDTH - 12) / (box.max.x - box.min.x + 50), (CHART_HEIGHT - 12) / (box.max.y - box.min.y + 50));
    return camera;
}

/* The minimap: the racing line as a ribbon, with a bar across it at the finish. */
static void draw_chart(keel_canvas *canvas, const racer_assets *assets, const keel_camera *camera)
{
    keel_projection projection = keel_camera_projection(camera);
    const keel_gate *finish = &assets->gates[assets->gate_count - 1];
    keel_vec2 line = keel_project(&projection, finish->position), from = line;
    for (int32_t i = 0; i < assets->gate_count; i++) {
        keel_vec2 to = keel_project(&projection, assets->gates[i].position);
        keel_canvas_thick_line(canvas, from, to, 2, KEEL_WHITE);
        from = to;
    }
    keel_canvas_line(canvas, keel_vec2_add_scaled(line, finish->outward, -3.5f),
                     keel_vec2_add_scaled(line, finish->outward, 3.5f), KEEL_WHITE);
}

static keel_status make_chart(keel_arena *arena, const racer_assets *assets, racer_look *look)
{
    keel_image_desc desc = {.width = CHART_WIDTH, .height = CHART_HEIGHT, .mono = KEEL_IMAGE_THRESHOLD};
    size_t size = keel_image_size(&desc);
    void *image = keel_arena_reserve(arena, size);
    size_t mark = arena->used;
    keel_color *pixels = KEEL_ARENA_NEW(arena, keel_color, CHART_WIDTH * CHART_HEIGHT);
    if (!image || !pixels) {
        return KEEL_FULL;
    }
    keel_canvas canvas;
    keel_canvas_init(&canvas, KEEL_CANVAS_COLOR, pixels, CHART_WIDTH, CHART_HEIGHT, 0);
    look->chart_camera = fit_chart(assets);
    draw_chart(&canvas, assets, &look->chart_camera);
    desc.pixels = pixels;
    look->chart = keel_image_init(image, size, &desc);
    keel_arena_release(arena, mark);
    return KEEL_OK;
}

keel_status racer_load_look(keel_loader *loader, racer_assets *assets, keel_error *error)
{
    const keel_level *level = loader->level;
    racer_look *look = KEEL_ARENA_NEW(loader->arena, racer_look, 1);
    if (!look) {
        return KEEL_FULL;
    }
    assets->look = look;
    look->title = keel_map_get_string(level->map, level->map->properties, "title", level->name);

    keel_status status = read_properties(level->map, look, error);
    status = status == KEEL_OK ? find_props(level->pack, look, error) : status;
    status = status == KEEL_OK ? find_craft(level->pack, look, error) : status;
    status = status == KEEL_OK ? make_backdrops(loader, &assets->sea, look, error) : status;
    if (loader->unseen) {
        return status;
    }
    status = status == KEEL_OK ? find_landward(loader->arena, assets->course, look) : status;
    return status == KEEL_OK ? make_chart(loader->arena, assets, look) : status;
}
