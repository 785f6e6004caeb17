/* Finds a floor's art, blends its walls and trenches, and works out the light that never moves. */
#include "view.h"

#include "keel/format.h"
#include "keel/hash.h"
#include "keel/map.h"
#include "keel/pack.h"

enum { TORCH_RADIUS = 4, TORCH_LIGHT = 190, TRENCH_LIGHT = 130, TORCH_SPACING = 5 };

keel_color summoner_ally_color(int32_t kind)
{
    static const keel_color colors[ALLY_KINDS] = {
        [KNIGHT] = KEEL_RGB(0x6FB7FF), [BOMBER] = KEEL_RGB(0xFF7A4A), [ARCHER] = KEEL_RGB(0x7BE382)};
    return colors[kind];
}

/* The pivot is the middle of the tile that a figure stands on. */
keel_sprite summoner_sprite(const keel_sheet *sprites, int32_t frame, keel_vec2 position)
{
    keel_sprite sprite = keel_sprite_of_frame(sprites, frame);
    sprite.pivot.y += 4;
    sprite.position = position;
    return sprite;
}

/* Spaced along the walls that face the viewer. */
bool summoner_has_torch(const summoner_floor *floor, keel_cell tile)
{
    return ((uint32_t)tile.x + keel_hash_cell(0, 0, tile.y)) % TORCH_SPACING == 0 &&
           keel_grid_get(floor->grid, tile) == TILE_WALL &&
           !keel_grid_get(floor->grid, (keel_cell){tile.x, tile.y + 1});
}

static void add_glow(const summoner_floor *floor, uint8_t *glow, keel_cell tile, int32_t light)
{
    uint8_t *level = &glow[tile.y * floor->width + tile.x];
    *level = (uint8_t)keel_max_int(*level, light);
}

static void light_torch(const summoner_floor *floor, keel_sight *sight, uint8_t *glow, keel_cell foot)
{
    keel_sight_cast(sight, floor->grid, foot);
    for (int32_t y = -TORCH_RADIUS; y <= TORCH_RADIUS; y++) {
        for (int32_t x = -TORCH_RADIUS; x <= TORCH_RADIUS; x++) {
            keel_cell tile = {foot.x + x, foot.y + y};
            float distance = keel_vec2_length((keel_vec2){(float)x, (float)y + 0.5f});
            if (keel_sight_sees(sight, tile)) {
                add_glow(floor, glow, tile, keel_round_to_int(TORCH_LIGHT * (1 - distance / (TORCH_RADIUS + 1))));
            }
        }
    }
}

static const uint8_t *bake_glow(keel_arena *arena, const summoner_floor *floor)
{
    keel_sight_desc desc = {floor->width, floor->height, STOPS_SHOTS, TORCH_RADIUS};
    uint8_t *glow = KEEL_ARENA_NEW(arena, uint8_t, floor->width * floor->height);
    size_t mark = arena->used, size = keel_sight_size(&desc);
    keel_sight *sight = keel_sight_init(keel_arena_reserve(arena, size), size, &desc);
    if (!glow || !sight) {
        return NULL;
    }
    for (int32_t i = 0; i < floor->width * floor->height; i++) {
        keel_cell tile = {i % floor->width, i / floor->width};
        if (summoner_has_torch(floor, tile)) {
            light_torch(floor, sight, glow, (keel_cell){tile.x, tile.y + 1});
        } else if (keel_grid_get(floor->grid, tile) == TILE_TRENCH) {
            add_glow(floor, glow, tile, TRENCH_LIGHT);
        }
    }
    keel_arena_release(arena, mark);
    return glow;
}

static const keel_autotile *blend(keel_arena *arena, const summoner_floor *floor, uint8_t terrain)
{
    keel_autotile_desc desc = {.width = floor->width,
                               .height = floor->height,
                               .terrain = terrain,
                               .layout = KEEL_AUTOTILE_47_GODOT,
                               .variant_weights = {3, 1}};
    size_t size = keel_autotile_size(&desc);
    return keel_autotile_init(keel_arena_reserve(arena, size), size, &desc, floor->grid);
}

static keel_status find_art(const keel_loader *loader, const summoner_floor *floor, summoner_look *look,
                            keel_error *error)
{
    static const char *const themes[] = {"crypt", "moss", "magma", NULL};
    const keel_level *level = loader->level;
    int32_t theme = floor->generated ? ((const summoner_carry *)loader->carry)->depth % 3 : 0;
    if (keel_map_get_choice(level->map, level->map->properties, "theme", themes, &theme, error) != KEEL_OK) {
        return KEEL_MALFORMED;
    }
    char name[32];
    keel_format(name, sizeof name, "color/%s", themes[theme]);
    look->tiles[KEEL_CANVAS_COLOR] = keel_pack_image(level->pack, name, error);
    look->tiles[KEEL_CANVAS_MONO] = keel_pack_image(level->pack, "mono/tiles", error);
    look->sprites[KEEL_CANVAS_COLOR] = keel_pack_sheet(level->pack, "color/sprites", error);
    look->sprites[KEEL_CANVAS_MONO] = keel_pack_sheet(level->pack, "mono/sprites", error);
    return look->tiles[0] && look->tiles[1] && look->sprites[0] && look->sprites[1] ? KEEL_OK : KEEL_NOT_FOUND;
}

keel_status summoner_load_look(keel_loader *loader, summoner_floor *floor, keel_error *error)
{
    const keel_level *level = loader->level;
    summoner_look *look = KEEL_ARENA_NEW(loader->arena, summoner_look, 1);
    keel_status status = look ? find_art(loader, floor, look, error) : KEEL_FULL;
    if (status != KEEL_OK || loader->unseen) {
        return status;
    }
    floor->look = look;
    look->title = keel_map_get_string(level->map, level->map->properties, "title", level->name);
    look->tip = keel_map_get_string(level->map, level->map->properties, "tip",
                                    "Plug a doorway with a knight, and keep behind him.");
    look->walls = blend(loader->arena, floor, TILE_WALL);
    look->trenches = blend(loader->arena, floor, TILE_TRENCH);
    look->glow = bake_glow(loader->arena, floor);
    return look->walls && look->trenches && look->glow ? KEEL_OK : KEEL_FULL;
}
