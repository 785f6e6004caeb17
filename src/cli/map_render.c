#include "cli/cli.h"
#include "cli/map_marks.h"
#include "cli/map_report.h"
#include "import/buffer.h"
#include "import/source.h"
#include "keel/import_media.h"
#include "keel/tile_draw.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GAP_BETWEEN_WORLDS = 32, PIXEL_LIMIT = 1 << 28 };

/* In doubles, since a map's pixels can outnumber an int32_t. */
typedef struct box {
    double left, top, right, bottom;
} box;

typedef struct placed_level {
    const keel_map *map;
    box own;     /* in the map's pixels */
    double x, y; /* of that box in the picture */
} placed_level;

typedef struct layout {
    placed_level *levels;
    int32_t count;
    double width, height;
} layout;

/* As Tiled sizes a picture: the map's cells, and room for the largest offset of a layer each way. */
static box measure(const keel_map *map)
{
    keel_region cells = map->bounds.width && map->bounds.height ? map->bounds : (keel_region){0, 0, 1, 1};
    keel_rect shift = {0};
    for (int32_t i = 0; i < map->layers.count; i++) {
        keel_vec2 offset = keel_map_layer_at(map, i)->offset;
        shift.min = (keel_vec2){keel_min(shift.min.x, floorf(offset.x)), keel_min(shift.min.y, floorf(offset.y))};
        shift.max = (keel_vec2){keel_max(shift.max.x, ceilf(offset.x)), keel_max(shift.max.y, ceilf(offset.y))};
    }
    double width = map->tile_width, height = map->tile_height;
    return (box){cells.x * width + shift.min.x, cells.y * height + shift.min.y,
                 (cells.x + cells.width) * width + shift.max.x, (cells.y + cells.height) * height + shift.max.y};
}

/* Adds levels that lie as they do in their world, below those that are there. */
static void add_world(layout *picture, int32_t count)
{
    placed_level *levels = picture->levels + picture->count;
    double left = INFINITY, top = INFINITY, start = picture->count ? picture->height + GAP_BETWEEN_WORLDS : 0;
    for (placed_level *level = levels; level < levels + count; level++) {
        level->own = measure(level->map);
        level->x = level->map->world_position.x + level->own.left;
        level->y = level->map->world_position.y + level->own.top;
        left = fmin(left, level->x);
        top = fmin(top, level->y);
    }
    for (placed_level *level = levels; level < levels + count; level++) {
        level->x -= left;
        level->y += start - top;
        picture->width = fmax(picture->width, level->x + level->own.right - level->own.left);
        picture->height = fmax(picture->height, level->y + level->own.bottom - level->own.top);
    }
    picture->count += count;
}

static bool share_world(const char *name, const char *other)
{
    size_t length = (size_t)(keel_path_name(name) - name);
    return other && keel_path_name(other) == other + length && strncmp(name, other, length) == 0;
}

static void add_worlds(layout *picture, const keel_pack *levels)
{
    for (int32_t i = 0; i < levels->count; i++) {
        keel_asset level = keel_pack_asset_at(levels, i);
        picture->levels[i].map = level.bytes;
        if (!share_world(level.name, keel_pack_asset_at(levels, i + 1).name)) {
            add_world(picture, i + 1 - picture->count);
        }
    }
}

static void draw_level(keel_canvas *canvas, const placed_level *level, bool tiles_only)
{
    keel_region place = {(int32_t)level->x, (int32_t)level->y, (int32_t)(level->own.right - level->own.left),
                         (int32_t)(level->own.bottom - level->own.top)};
    keel_camera camera = {.position = {(float)level->own.left, (float)level->own.top},
                          .anchor = {(float)place.x, (float)place.y},
                          .zoom = 1};
    keel_tile_view view = {.camera = &camera, .no_parallax = true, .tiles_only = tiles_only};
    keel_canvas_set_clip(canvas, place);
    keel_canvas_fill_rect(canvas, place, tiles_only ? 0 : level->map->background);
    for (int32_t i = 0; i < level->map->layers.count; i++) {
        const keel_map_layer *layer = keel_map_layer_at(level->map, i);
        keel_tile_draw_layer(canvas, level->map, layer->visible ? layer : NULL, &view);
        if (layer->visible && !tiles_only) {
            keel_map_draw_marks(canvas, &camera, level->map, layer);
        }
    }
}

static keel_status check_drawable(const layout *picture, keel_error *error)
{
    const keel_map *map = picture->levels[0].map;
    if (map->orientation != KEEL_MAP_ORTHOGONAL) {
        return keel_fail(error, KEEL_UNSUPPORTED,
                         "drawing %s maps is unsupported; Keel draws orthogonal ones, and 'map info' reads this one",
                         keel_map_orientation_name(map));
    }
    if (fmax(picture->width, picture->height) > KEEL_CANVAS_MAX_SIDE ||
        picture->width * picture->height > PIXEL_LIMIT) {
        return keel_fail(error, KEEL_LIMIT,
                         "a picture of %.0fx%.0f is past the limit of %d pixels each way and %d in all; %s",
                         picture->width, picture->height, KEEL_CANVAS_MAX_SIDE, PIXEL_LIMIT,
                         picture->count > 1 ? "choose a level with --level" : "split the map");
    }
    return KEEL_OK;
}

static keel_status write_picture(const keel_cli *cli, const layout *picture, keel_error *error)
{
    keel_status status = check_drawable(picture, error);
    if (status != KEEL_OK) {
        keel_error_locate(error, cli->operands[0], 0);
        return status;
    }
    int32_t width = (int32_t)picture->width, height = (int32_t)picture->height;
    void *pixels = calloc(keel_canvas_size(KEEL_CANVAS_COLOR, width, height), 1);
    if (!pixels) {
        status = keel_fail_memory(error);
        keel_error_locate(error, cli->operands[0], 0);
        return status;
    }
    keel_canvas canvas;
    keel_canvas_init(&canvas, KEEL_CANVAS_COLOR, pixels, width, height, 0);
    for (int32_t i = 0; i < picture->count; i++) {
        draw_level(&canvas, &picture->levels[i], keel_cli_value(cli, "tiles-only") != NULL);
    }
    status = keel_png_write(keel_cli_value(cli, "out"), &canvas, 1, error);
    free(pixels);
    return status;
}

static keel_status render_one(const keel_cli *cli, const char *name, keel_error *error)
{
    keel_map *map = keel_import_map(&keel_cli_importer, cli->operands[0], name, error);
    if (!map) {
        return error->status;
    }
    layout picture = {.levels = &(placed_level){.map = map}};
    add_world(&picture, 1);
    keel_status status = write_picture(cli, &picture, error);
    free(map);
    return status;
}

static keel_status render_all(const keel_cli *cli, keel_error *error)
{
    keel_pack *levels = keel_import_levels(&keel_cli_importer, cli->operands[0], error);
    if (!levels) {
        return error->status;
    }
    layout picture = {.levels = calloc((size_t)levels->count, sizeof *picture.levels)};
    if (picture.levels) {
        add_worlds(&picture, levels);
    }
    keel_status status = picture.count ? write_picture(cli, &picture, error) : keel_fail_memory(error);
    free(picture.levels);
    free(levels);
    return status;
}

static int run(keel_cli *cli)
{
    const char *out = keel_cli_value(cli, "out"), *level = keel_cli_value(cli, "level");
    if (*keel_path_extension(out) && !keel_path_has_extension(out, ".png")) {
        return keel_cli_misuse(cli, "--out cannot be '%s'; the picture is a PNG, so end the name in .png", out);
    }
    keel_error error;
    keel_status status = level ? render_one(cli, level, &error) : render_all(cli, &error);
    return status == KEEL_OK ? KEEL_EXIT_OK : keel_cli_fail(cli, &error);
}

const keel_cli_command keel_map_render_command = {
    .name = "map render",
    .operands = "FILE",
    .summary = "Draw a Tiled map, or the levels of an LDtk project as they lie in its world",
    .example = "cave.tmx --tiles-only --out cave.png",
    .min_operands = 1,
    .max_operands = 1,
    .options =
        (const keel_cli_option[]){
            {"out", "FILE.png", "The picture to write", true},
            {"tiles-only", NULL, "Only the tile layers, on a transparent ground"},
            {"level", "NAME", "Only this level of an LDtk project"},
            {0},
        },
    .run = run,
};
