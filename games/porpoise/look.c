/* Finds the art, and reads how a level looks from its map. */
#include "view.h"

#include "keel/format.h"
#include "keel/map.h"
#include "keel/pack.h"

keel_drawing_part porpoise_part(const keel_drawing *drawing, const char *name)
{
    return keel_drawing_part_at(drawing, keel_drawing_find(drawing, name));
}

static keel_status find_art(const keel_pack *pack, porpoise_look *look, keel_error *error)
{
    static const char *const names[ART_COUNT] = {"art/porpoise", "art/buoy",   "art/mine",   "art/ring",  "art/shell",
                                                 "art/crack",    "art/debris", "art/splash", "art/burst", "art/fish",
                                                 "art/gull",     "art/rays",   "art/icons"};
    for (int32_t i = 0; i < ART_COUNT; i++) {
        look->art[i] = keel_pack_drawing(pack, names[i], error);
        if (!look->art[i]) {
            return KEEL_NOT_FOUND;
        }
    }
    look->body = keel_pack_font(pack, "fonts/body", error);
    look->large = keel_pack_font(pack, "fonts/large", error);
    return look->body && look->large ? KEEL_OK : KEEL_NOT_FOUND;
}

static keel_status find_scene(const keel_level *level, porpoise_look *look, keel_error *error)
{
    const keel_map *map = level->map;
    char name[KEEL_LEVEL_NAME_SIZE];
    keel_error cause;
    keel_format(name, sizeof name, "scenes/%s", keel_map_get_string(map, map->properties, "scene", "cove"));
    look->scene = keel_pack_drawing(level->pack, name, &cause);
    const keel_map_property *scene = keel_map_find_property(map, map->properties, "scene");
    if (!look->scene) {
        return keel_map_fail(map, scene ? scene->source : map->source, error, "%s", cause.message);
    }
    /* Only named parts are drawn. */
    if (keel_drawing_find(look->scene, "sky") < 0) {
        return keel_fail(error, KEEL_MALFORMED,
                         "%s.svg: it has no sky; give the backdrop's shape or group the id \"sky\"", name);
    }
    /* Copies of a narrow page are drawn with gaps between them. */
    keel_rect sky = porpoise_part(look->scene, "sky").bounds;
    look->sky_falls_short = sky.min.x > 0 || sky.min.y > 0 || sky.max.y < PAGE_HORIZON ||
                            sky.max.x < keel_max(look->scene->width, PORPOISE_WIDTH);
    return KEEL_OK;
}

keel_status porpoise_load_look(keel_loader *loader, porpoise_assets *assets, keel_error *error)
{
    const keel_level *level = loader->level;
    const keel_map *map = level->map;
    porpoise_look *look = KEEL_ARENA_NEW(loader->arena, porpoise_look, 1);
    if (!look) {
        return KEEL_FULL;
    }
    assets->look = look;
    *look = (porpoise_look){.title = keel_map_get_string(map, map->properties, "title", level->name),
                            .about = keel_map_get_string(map, map->properties, "about", ""),
                            .shallow = KEEL_RGB(0x22C3D6),
                            .deep = KEEL_RGB(0x0A4C96),
                            .far = KEEL_RGB(0xA8ECEC),
                            .horizon = 110,
                            .rank_gap = 0.3f};

    if (keel_map_get_color(map, map->properties, "shallow_color", &look->shallow, error) ||
        keel_map_get_color(map, map->properties, "deep_color", &look->deep, error) ||
        keel_map_get_color(map, map->properties, "horizon_color", &look->far, error) ||
        keel_map_get_float(map, map->properties, "horizon", 60, 600, &look->horizon, error) ||
        keel_map_get_float(map, map->properties, "rank_gap", 0.02f, 1, &look->rank_gap, error) ||
        keel_map_get_float(map, map->properties, "rain", 0, 1, &look->rain, error)) {
        return KEEL_MALFORMED;
    }
    keel_status status = find_art(level->pack, look, error);
    return status == KEEL_OK ? find_scene(level, look, error) : status;
}
