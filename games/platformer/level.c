/* Reads a level: its ground, and the objects on it. docs/platformer.md lists them. */
#include "view.h"

#include "keel/format.h"

enum { MAX_FOES = 2048, MAX_CELLS = 1 << 17, SECTOR_SIZE = 48 };

const char *const platformer_looks[] = {"downs", "ruins", "caves", "summit", "orchard", "tower", NULL};

static const char *const class_names[OBJECT_KINDS] = {"ember", "star", "lantern", "sign",     "goal", "snail",
                                                      "burr",  "moth", "marble",  "platform", "start"};

static const char *const map_properties[] = {"title", "look", NULL};
static const char *const object_properties[] = {"text", "right", "dx", "dy", "seconds", "phase", "solid", NULL};

keel_actors *platformer_actors(const platformer_level *level, const platformer_state *state)
{
    return (keel_actors *)((uint8_t *)state + level->actors_offset);
}

/* A lantern reaches high, so that a jump does not pass over it. */
keel_rect platformer_prop_box(const platformer_prop *prop)
{
    static const keel_vec2 sizes[] = {[PROP_EMBER] = {16, 16},
                                      [PROP_STAR] = {18, 18},
                                      [PROP_LANTERN] = {20, 80},
                                      [PROP_SIGN] = {144, 96},
                                      [PROP_GOAL] = {24, 72}};
    keel_vec2 size = sizes[prop->kind];
    return (keel_rect){{prop->feet.x - size.x / 2, prop->feet.y - size.y}, {prop->feet.x + size.x / 2, prop->feet.y}};
}

void platformer_raise_fences(keel_platform fences[FENCES], const platformer_level *level)
{
    const float lefts[FENCES] = {level->bounds.min.x - TILE, level->bounds.max.x};
    for (int32_t i = 0; i < FENCES; i++) {
        fences[i] =
            keel_platform_at((keel_rect){{lefts[i], -KEEL_WORLD_LIMIT}, {lefts[i] + TILE, KEEL_WORLD_LIMIT}}, false);
    }
}

static keel_status load_ground(platformer_level *level, const keel_map *map, keel_arena *arena, keel_error *error)
{
    const keel_map_layer *ground = keel_map_find_layer(map, "ground");
    keel_nav_desc desc;
    if (!ground) {
        return keel_map_fail(map, map->source, error,
                             "there is no layer called \"ground\"; add one, of tiles or an IntGrid");
    }
    if (keel_nav_desc_from_map(map, ground, &desc, error) != KEEL_OK) {
        return KEEL_MALFORMED;
    }
    if (desc.tile_width != TILE || desc.tile_height != TILE || desc.bounds.width * desc.bounds.height > MAX_CELLS) {
        return keel_map_fail(map, ground->source, error,
                             "the ground has %dx%d tiles of %dx%d pixels; use at most %d of %dx%d",
                             (int)desc.bounds.width, (int)desc.bounds.height, (int)desc.tile_width,
                             (int)desc.tile_height, MAX_CELLS, TILE, TILE);
    }
    keel_nav *nav = keel_nav_init(keel_arena_reserve(arena, keel_nav_size(&desc)), keel_nav_size(&desc), &desc);
    if (!nav) {
        return KEEL_FULL;
    }
    keel_region cells = desc.bounds;
    level->nav = nav;
    level->cells = cells;
    level->bounds =
        (keel_rect){keel_nav_cell_rect(nav, (keel_cell){cells.x, cells.y}).min,
                    keel_nav_cell_rect(nav, (keel_cell){cells.x + cells.width, cells.y + cells.height}).min};
    return keel_nav_load(nav, map, ground, error);
}

/* The properties "dx" and "dy" are in tiles, and "phase" is a share of "seconds". */
static keel_status read_swing(const keel_map *map, const keel_map_object *object, float seconds,
                              platformer_swing *swing, keel_error *error)
{
    keel_vec2 tiles = {0, 0};
    float phase = 0;
    if (keel_map_get_float(map, object->properties, "dx", -100, 100, &tiles.x, error) != KEEL_OK ||
        keel_map_get_float(map, object->properties, "dy", -100, 100, &tiles.y, error) != KEEL_OK ||
        keel_map_get_float(map, object->properties, "seconds", 0.5f, 600, &seconds, error) != KEEL_OK ||
        keel_map_get_float(map, object->properties, "phase", 0, 1, &phase, error) != KEEL_OK) {
        return KEEL_MALFORMED;
    }
    swing->travel = keel_vec2_scale(tiles, TILE);
    swing->period = keel_round_to_int(seconds * PLATFORMER_TICK_RATE);
    swing->phase = keel_round_to_int(phase * (float)swing->period);
    return KEEL_OK;
}

static keel_status add_platform(platformer_level *level, const keel_map *map, const keel_map_object *object,
                                keel_error *error)
{
    if (level->track_count == MAX_PLATFORMS) {
        return keel_map_fail(map, object->source, error, "there are more than %d platforms; remove some",
                             MAX_PLATFORMS);
    }
    if (object->size.x < TILE || object->size.y < 1 || keel_max(object->size.x, object->size.y) > 32 * TILE) {
        return keel_map_fail(map, object->source, error,
                             "this platform is %gx%g; draw a rectangle from 1 to 32 tiles wide", (double)object->size.x,
                             (double)object->size.y);
    }
    if (object->angle != 0) {
        return keel_map_fail(map, object->source, error, "this platform is turned; set its rotation to 0");
    }
    platformer_track *track = &level->tracks[level->track_count++];
    *track = (platformer_track){.swing.start = object->position, .size = object->size};
    keel_status status = read_swing(map, object, 4, &track->swing, error);
    return status != KEEL_OK ? status : keel_map_get_bool(map, object->properties, "solid", &track->solid, error);
}

/* A little way into the ground or a fence is a slip of the mouse. The way out is never beneath the map. */
static keel_status stand_clear(const platformer_level *level, const keel_map *map, const keel_map_object *object,
                               keel_mover *mover, keel_error *error)
{
    keel_rect bounds = level->bounds;
    keel_platform edges[FENCES + 1];
    platformer_raise_fences(edges, level);
    edges[FENCES] =
        keel_platform_at((keel_rect){{bounds.min.x, bounds.max.y}, {bounds.max.x, bounds.max.y + 2 * TILE}}, false);
    if (keel_mover_unstick(mover, &(keel_terrain){level->nav, edges, KEEL_COUNT_OF(edges)}, TILE)) {
        return KEEL_OK;
    }
    return keel_map_fail(map, object->source, error, "this %s is inside the ground; move it out",
                         keel_map_string(map, object->class_name));
}

/* Finds where the hero can stand at the start, a lantern or the goal, and keeps walkers away from there. */
static keel_status add_haven(platformer_level *level, const keel_map *map, const keel_map_object *object,
                             keel_vec2 *feet, keel_error *error)
{
    keel_mover hero = platformer_hero_at(*feet).jumper.mover;
    keel_status status = stand_clear(level, map, object, &hero, error);
    *feet = keel_mover_feet(&hero);
    for (int32_t side = -1; side <= 1; side++) {
        keel_cell cell = keel_nav_cell_at(level->nav, (keel_vec2){feet->x + (float)(side * TILE), feet->y - 1});
        keel_nav_tile tile = keel_nav_get(level->nav, cell);
        if (tile.kind == KEEL_NAV_OPEN && tile.tag == TAG_NONE) {
            keel_nav_set(level->nav, cell, (keel_nav_tile){KEEL_NAV_OPEN, .tag = TAG_HAVEN});
        }
    }
    return status;
}

static keel_status add_foe(platformer_level *level, const keel_map *map, const keel_map_object *object, int32_t kind,
                           keel_vec2 feet, keel_error *error)
{
    platformer_swing swing = {.start = feet};
    bool faces_right = false;
    if (level->foe_count == MAX_FOES) {
        return keel_map_fail(map, object->source, error, "there are more than %d foes; remove some", MAX_FOES);
    }
    if (read_swing(map, object, kind == FOE_MOTH ? 3 : 0, &swing, error) != KEEL_OK ||
        keel_map_get_bool(map, object->properties, "right", &faces_right, error) != KEEL_OK) {
        return KEEL_MALFORMED;
    }
    keel_mover mover = platformer_foe_at(kind, swing, 1).body.mover;
    keel_status status = kind == FOE_MOTH ? KEEL_OK : stand_clear(level, map, object, &mover, error);
    swing.start = keel_mover_feet(&mover);
    level->foes[level->foe_count++] = platformer_foe_at(kind, swing, faces_right ? 1.0f : -1.0f);
    return status;
}

static keel_status add_prop(platformer_level *level, const keel_map *map, const keel_map_object *object, int32_t kind,
                            keel_vec2 feet, keel_error *error)
{
    if (level->prop_count == MAX_PROPS) {
        return keel_map_fail(map, object->source, error, "there are more than %d embers and other props; remove some",
                             MAX_PROPS);
    }
    if (kind == PROP_STAR && level->star_count == MAX_STARS) {
        return keel_map_fail(map, object->source, error, "there are more than %d stars; remove this one", MAX_STARS);
    }
    keel_status status =
        kind == PROP_LANTERN || kind == PROP_GOAL ? add_haven(level, map, object, &feet, error) : KEEL_OK;
    level->goal = kind == PROP_GOAL ? level->prop_count : level->goal;
    level->props[level->prop_count++] =
        (platformer_prop){kind, level->star_count, feet, keel_map_get_string(map, object->properties, "text", "")};
    level->ember_count += kind == PROP_EMBER;
    level->star_count += kind == PROP_STAR;
    return status;
}

/* An object with no class is scenery. One with no picture either, and a class for its name, has it in the wrong box. */
static keel_status check_scenery(const keel_map *map, const keel_map_object *object, keel_error *error)
{
    for (int32_t kind = 0; kind < OBJECT_KINDS && !object->cell; kind++) {
        if (keel_map_is(map, object->name, class_names[kind])) {
            return keel_map_fail(map, object->source, error,
                                 "this object is named \"%s\" but has no class; make that its class",
                                 class_names[kind]);
        }
    }
    return KEEL_OK;
}

static keel_status add_object(platformer_level *level, const keel_map *map, const keel_map_object *object,
                              keel_error *error)
{
    keel_suggestion suggestion = {.typed = keel_map_string(map, object->class_name)};
    keel_vec2 feet = {object->position.x + object->size.x / 2, object->position.y + object->size.y};
    int32_t kind = 0;
    for (; kind < OBJECT_KINDS && !keel_map_is(map, object->class_name, class_names[kind]); kind++) {
        keel_suggestion_offer(&suggestion, class_names[kind]);
    }
    if (!*suggestion.typed) {
        return check_scenery(map, object, error);
    }
    if (kind == OBJECT_KINDS) {
        return keel_map_fail(map, object->source, error,
                             "there is no class \"%s\"; did you mean \"%s\"? Scenery has none", suggestion.typed,
                             suggestion.nearest);
    }
    if (keel_map_check_spelling(map, object->properties, object_properties, error) != KEEL_OK) {
        return KEEL_MALFORMED;
    }
    if (feet.x < level->bounds.min.x || feet.x > level->bounds.max.x || feet.y < level->bounds.min.y ||
        (feet.y > level->bounds.max.y && kind != OBJECT_PLATFORM)) {
        return keel_map_fail(map, object->source, error, "this %s is outside the map; move it in", class_names[kind]);
    }
    if (kind == OBJECT_START) {
        level->start = feet;
        return add_haven(level, map, object, &level->start, error);
    }
    if (kind == OBJECT_PLATFORM) {
        return add_platform(level, map, object, error);
    }
    return kind >= FOE_SNAIL ? add_foe(level, map, object, kind, feet, error)
                             : add_prop(level, map, object, kind, feet, error);
}

static keel_status require_one(const keel_map *map, const char *name, keel_error *error)
{
    const keel_map_object *first = keel_map_next_object(map, name, NULL);
    const keel_map_object *second = first ? keel_map_next_object(map, name, first) : NULL;
    if (!first) {
        return keel_map_fail(map, map->source, error, "there is no %s; add an object of class \"%s\"", name, name);
    }
    return second ? keel_map_fail(map, second->source, error, "this is a second %s; remove one", name) : KEEL_OK;
}

static keel_status load_objects(platformer_level *level, const keel_map *map, keel_arena *arena, keel_error *error)
{
    level->props = KEEL_ARENA_NEW(arena, platformer_prop, keel_clamp_int(map->objects.count, 1, MAX_PROPS));
    level->foes = KEEL_ARENA_NEW(arena, platformer_foe, keel_clamp_int(map->objects.count, 1, MAX_FOES));
    keel_status status = level->props && level->foes ? KEEL_OK : KEEL_FULL;
    for (int32_t i = 0; i < map->objects.count && status == KEEL_OK; i++) {
        status = add_object(level, map, keel_map_object_at(map, i), error);
    }
    status = status == KEEL_OK ? require_one(map, "start", error) : status;
    return status == KEEL_OK ? require_one(map, "goal", error) : status;
}

static void size_blocks(platformer_level *level, keel_loader *loader)
{
    level->actors = (keel_actors_desc){.capacity = level->foe_count + SWARM, .item_size = sizeof(platformer_foe)};
    level->sectors = (keel_sectors_desc){level->bounds, SECTOR_SIZE, level->actors.capacity + 1, level->prop_count};
    level->actors_offset = keel_arena_footprint(sizeof(platformer_state));
    level->triggers_offset = level->actors_offset + keel_arena_footprint(keel_actors_size(&level->actors));
    size_t things = (size_t)keel_max_int(level->sectors.capacity, level->prop_count) * sizeof(keel_thing);
    loader->assets = level;
    loader->state_size = level->triggers_offset + keel_triggers_size(&(keel_triggers_desc){.capacity = MAX_TOUCHES});
    loader->cache_size = keel_sectors_size(&level->sectors);
    loader->view_size = platformer_view_size();
    loader->pilot_size = platformer_pilot_size();
    loader->scratch_size = 2 * keel_arena_footprint(things) + platformer_plan_scratch_size(level);
}

keel_status platformer_load(keel_loader *loader, keel_error *error)
{
    const keel_map *map = loader->level->map;
    platformer_level *level = KEEL_ARENA_NEW(loader->arena, platformer_level, 1);
    if (!level) {
        return KEEL_FULL;
    }
    keel_status status = keel_map_check_spelling(map, map->properties, map_properties, error);
    status = status == KEEL_OK
                 ? keel_map_get_choice(map, map->properties, "look", platformer_looks, &level->look, error)
                 : status;
    status = status == KEEL_OK ? load_ground(level, map, loader->arena, error) : status;
    status = status == KEEL_OK ? load_objects(level, map, loader->arena, error) : status;
    status = status == KEEL_OK ? platformer_load_art(level, loader, error) : status;
    if (status != KEEL_OK) {
        return status;
    }
    size_blocks(level, loader);
    return platformer_find_route(level, loader->arena) ? KEEL_OK : KEEL_FULL;
}
