/* Reads the properties of a level that affect only how it looks and sounds. */
#include "view.h"

#include "keel/format.h"
#include "keel/map.h"
#include "keel/pack.h"

static keel_status find_art(const keel_level *level, labyrinth_look *look, keel_error *error)
{
    static const char *const folders[] = {[KEEL_CANVAS_MONO] = "mono", [KEEL_CANVAS_COLOR] = "color"};
    const keel_map *map = level->map;
    const keel_map_property *art = keel_map_find_property(map, map->properties, "art");
    for (int32_t format = 0; format < KEEL_COUNT_OF(folders); format++) {
        char name[KEEL_LEVEL_NAME_SIZE];
        keel_error cause;
        keel_format(name, sizeof name, "%s/%s", folders[format], art ? keel_map_string(map, art->text) : "moss");
        look->tiles[format] = keel_pack_image(level->pack, name, &cause);
        keel_format(name, sizeof name, "%s/props", folders[format]);
        look->props[format] = look->tiles[format] ? keel_pack_sheet(level->pack, name, &cause) : NULL;
        if (!look->props[format]) {
            return keel_map_fail(map, art ? art->source : map->source, error, "%s", cause.message);
        }
    }
    return KEEL_OK;
}

keel_status labyrinth_load_look(keel_loader *loader, labyrinth_assets *assets, keel_error *error)
{
    const keel_level *level = loader->level;
    const keel_map *map = level->map;
    labyrinth_look *look = KEEL_ARENA_NEW(loader->arena, labyrinth_look, 1);
    if (!look) {
        return KEEL_FULL;
    }
    assets->look = look;
    *look = (labyrinth_look){.title = keel_map_get_string(map, map->properties, "title", level->name),
                             .ambient = KEEL_RGB(0x283048),
                             .lamp = LABYRINTH_BLUE,
                             .glow = 140};

    keel_map_span properties = map->properties;
    keel_status status = keel_map_get_color(map, properties, "ambient", &look->ambient, error);
    status = status == KEEL_OK ? keel_map_get_color(map, properties, "lamp", &look->lamp, error) : status;
    status = status == KEEL_OK ? keel_map_get_float(map, properties, "glow", 40, 240, &look->glow, error) : status;
    status = status == KEEL_OK
                 ? keel_map_get_choice(map, properties, "music", labyrinth_music_names, &look->music, error)
                 : status;
    return status == KEEL_OK ? find_art(level, look, error) : status;
}
