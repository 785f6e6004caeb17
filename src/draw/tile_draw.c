#include "keel/tile_draw.h"

#include "draw/blit.h"

/* A cell's top three bits are a sprite's flips. */
enum { FLIP_SHIFT = 29 };
_Static_assert(KEEL_MAP_FLIP_X >> FLIP_SHIFT == KEEL_FLIP_X && KEEL_MAP_FLIP_Y >> FLIP_SHIFT == KEEL_FLIP_Y &&
                   KEEL_MAP_FLIP_DIAGONAL >> FLIP_SHIFT == KEEL_FLIP_DIAGONAL,
               "flips of cells and of sprites differ");

enum { OBJECT_BATCH = 64 };

/* One layer, as it lies on the canvas. */
typedef struct plane {
    keel_canvas *canvas;
    const keel_map *map;
    const keel_map_layer *layer;
    double seconds;
    keel_color tint;
    keel_projection projection; /* from the layer's own pixels, so with its offset and parallax */
    keel_rect visible;          /* in those pixels */
    bool straight;              /* neither turned nor zoomed */
    keel_cell origin;           /* on screen, if it is straight */
    keel_sampler sampler;       /* if it is not. All tiles share it, which is why they leave no seam. */
} plane;

/* What a cell shows. */
typedef struct picture {
    keel_blit blit;
    const keel_map_tileset *tileset; /* NULL if it shows nothing */
} picture;

static keel_vec2 parallax_lag(const plane *on, const keel_tile_view *view)
{
    if (view->no_parallax) {
        return (keel_vec2){0.0f, 0.0f};
    }
    keel_vec2 middle = {(float)on->canvas->width / 2, (float)on->canvas->height / 2};
    keel_vec2 travel = keel_vec2_sub(keel_camera_to_world(view->camera, middle), on->map->parallax_origin);
    return (keel_vec2){travel.x * (1.0f - on->layer->parallax.x), travel.y * (1.0f - on->layer->parallax.y)};
}

/* False if nothing can show. */
static bool lay_plane(plane *on, const keel_tile_view *view)
{
    keel_camera camera = view->camera ? *view->camera : (keel_camera){0};
    keel_vec2 offset = on->layer->offset;
    /* The lag moves the camera and not the layer: rounded apart, the two would make a slow layer step back and forth.
     */
    camera.position = keel_vec2_sub(camera.position, parallax_lag(on, view));
    on->projection = keel_camera_projection(&camera);
    keel_vec2 turn = on->projection.turn;
    if (turn.y == 0.0f) {
        camera.anchor = keel_project_to_pixel(&on->projection, offset);
        camera.position = (keel_vec2){0.0f, 0.0f};
    } else {
        camera.position = keel_vec2_sub(camera.position, offset);
    }
    on->projection = keel_camera_projection(&camera);
    on->visible = keel_camera_visible(&camera, on->canvas->clip);
    on->straight = turn.x == 1.0f && turn.y == 0.0f;
    keel_placement whole = {keel_project(&on->projection, (keel_vec2){0.0f, 0.0f}), turn, keel_vec2_right(turn)};
    on->origin = (keel_cell){keel_round_to_int(whole.corner.x), keel_round_to_int(whole.corner.y)};
    return keel_sampler_make(&on->sampler, &whole, (keel_cell){on->canvas->width / 2, on->canvas->height / 2});
}

/* At its own size, with its top left corner on pixel (x, y) of the layer. */
static void draw_unscaled(const plane *on, const keel_blit *blit, int64_t x, int64_t y)
{
    if (on->straight) {
        x += on->origin.x;
        y += on->origin.y;
        if (x == (int32_t)x && y == (int32_t)y) {
            keel_blit_straight(on->canvas, blit, (int32_t)x, (int32_t)y);
        }
        return;
    }
    keel_vec2 turn = on->projection.turn;
    keel_vec2 corner = keel_project(&on->projection, (keel_vec2){(float)(int32_t)x, (float)(int32_t)y});
    keel_sampler sampler = on->sampler;
    sampler.u -= (uint32_t)x << 16;
    sampler.v -= (uint32_t)y << 16;
    keel_warp warp = {keel_sampler_unflip(sampler, blit),
                      keel_blit_box(on->canvas, blit, &(keel_placement){corner, turn, keel_vec2_right(turn)})};
    keel_blit_warped(on->canvas, blit, &warp);
}

/* Stretched to `size`, and turned about `corner` by the unit vector `facing`. */
static void draw_scaled(const plane *on, const keel_blit *blit, keel_vec2 corner, keel_vec2 size, keel_vec2 facing)
{
    keel_cell own = keel_blit_size(blit);
    keel_vec2 turn = keel_vec2_rotate(on->projection.turn, facing);
    keel_placement placement = {keel_project(&on->projection, corner), keel_vec2_scale(turn, size.x / (float)own.x),
                                keel_vec2_scale(keel_vec2_right(turn), size.y / (float)own.y)};
    keel_blit_placed(on->canvas, blit, &placement);
}

static picture picture_of(const keel_map *map, keel_map_cell cell, double seconds, keel_color tint)
{
    const keel_map_tile *tile = keel_map_tile_of(map, cell);
    if (!tile) {
        return (picture){0};
    }
    tile = tile->frames.count > 0 ? keel_map_tile_frame(map, tile, seconds) : tile;
    keel_blit blit = {keel_map_image_at(map, tile->image), tile->region, cell >> FLIP_SHIFT, tint, 0};
    return keel_blit_prepare(&blit) ? (picture){blit, keel_map_tileset_at(map, tile->tileset)} : (picture){0};
}

/* A tile that is scaled to its cell, whose bottom left corner is `foot`. */
static void draw_fitted(const plane *on, const picture *tile, keel_vec2 foot)
{
    keel_vec2 cell = {(float)on->layer->cell_width, (float)on->layer->cell_height};
    keel_vec2 scale = {cell.x / (float)tile->blit.part.width, cell.y / (float)tile->blit.part.height};
    if (tile->tileset->fit == KEEL_MAP_KEEP_ASPECT) {
        scale.x = scale.y = keel_min(scale.x, scale.y);
    }
    keel_vec2 size = {scale.x * (float)tile->blit.part.width, scale.y * (float)tile->blit.part.height};
    if (tile->blit.flips & KEEL_FLIP_DIAGONAL) {
        size = (keel_vec2){size.y, size.x};
        cell = (keel_vec2){cell.y, cell.x};
    }
    keel_vec2 corner = {foot.x + (cell.x - size.x) / 2 + (float)tile->tileset->offset.x * scale.x,
                        foot.y - (cell.y + size.y) / 2 + (float)tile->tileset->offset.y * scale.y};
    draw_scaled(on, &tile->blit, corner, size, (keel_vec2){1.0f, 0.0f});
}

static void draw_tile(const plane *on, const picture *tile, keel_cell at, keel_cell nudge)
{
    if (!tile->tileset) {
        return;
    }
    const keel_map_layer *layer = on->layer;
    int64_t left = (int64_t)at.x * layer->cell_width + nudge.x;
    int64_t bottom = (int64_t)(at.y + 1) * layer->cell_height + nudge.y;
    if (tile->tileset->fit == KEEL_MAP_OWN_SIZE ||
        (tile->blit.part.width == layer->cell_width && tile->blit.part.height == layer->cell_height)) {
        keel_cell offset = tile->tileset->offset;
        draw_unscaled(on, &tile->blit, left + offset.x, bottom + offset.y - keel_blit_size(&tile->blit).y);
    } else {
        draw_fitted(on, tile, (keel_vec2){(float)left, (float)bottom});
    }
    on->canvas->counts.tiles++;
}

/* The cells whose tiles can reach into view, given the largest and farthest-shifted tileset. */
static keel_region visible_cells(const plane *on)
{
    keel_vec2 cell = {(float)on->layer->cell_width, (float)on->layer->cell_height};
    keel_rect reach = {{0.0f, 0.0f}, cell}; /* of a tile, from its cell's top left corner */
    for (int32_t i = 0; i < on->map->tilesets.count; i++) {
        const keel_map_tileset *tileset = keel_map_tileset_at(on->map, i);
        bool fitted = tileset->fit != KEEL_MAP_OWN_SIZE;
        float side = fitted ? keel_max(cell.x, cell.y) : (float)keel_max_int(tileset->tile_width, tileset->tile_height);
        keel_vec2 offset = {(float)tileset->offset.x, (float)tileset->offset.y};
        /* A fitted tile's offset is scaled with it, and it may have been a single pixel. */
        keel_vec2 shifts[2] = {keel_vec2_scale(offset, fitted ? 0.0f : 1.0f),
                               keel_vec2_scale(offset, fitted ? side : 1.0f)};
        keel_rect shift = keel_bounds_of(shifts, 2);
        keel_vec2 corners[4] = {reach.min,
                                reach.max,
                                {shift.min.x, shift.min.y + cell.y - side},
                                {shift.max.x + side, shift.max.y + cell.y}};
        reach = keel_bounds_of(corners, 4);
    }
    const int32_t far = 2 * KEEL_MAP_MAX_CELL;
    int32_t left = keel_clamp_int(keel_floor_to_int((on->visible.min.x - reach.max.x) / cell.x) + 1, -far, far);
    int32_t top = keel_clamp_int(keel_floor_to_int((on->visible.min.y - reach.max.y) / cell.y) + 1, -far, far);
    int32_t right = keel_clamp_int(-keel_floor_to_int((reach.min.x - on->visible.max.x) / cell.x), -far, far);
    int32_t bottom = keel_clamp_int(-keel_floor_to_int((reach.min.y - on->visible.max.y) / cell.y), -far, far);
    return (keel_region){left, top, right - left, bottom - top};
}

static void draw_row(const plane *on, int32_t left, int32_t right, int32_t y)
{
    keel_map_cell last = 0; /* neighbours are often alike */
    picture tile = {0};
    for (keel_map_row row = {.x = left}; row.x + row.count < right;) {
        row = keel_map_row_from(on->map, on->layer, row.x + row.count, y);
        if (row.count == 0) {
            return;
        }
        for (int32_t i = 0; i < row.count && row.x + i < right; i++) {
            if (row.cells[i] != last) {
                last = row.cells[i];
                tile = picture_of(on->map, last, on->seconds, on->tint);
            }
            draw_tile(on, &tile, (keel_cell){row.x + i, y}, (keel_cell){0, 0});
        }
    }
}

static void draw_row_leftwards(const plane *on, int32_t left, int32_t right, int32_t y)
{
    for (int32_t x = right - 1; x >= left; x--) {
        picture tile = picture_of(on->map, keel_map_cell_at(on->map, on->layer, x, y), on->seconds, on->tint);
        draw_tile(on, &tile, (keel_cell){x, y}, (keel_cell){0, 0});
    }
}

static void draw_stacked(const plane *on, keel_region cells)
{
    cells = (keel_region){cells.x - 1, cells.y - 1, cells.width + 2, cells.height + 2};
    cells = keel_region_intersect(cells, on->layer->bounds);
    for (int32_t y = cells.y; y < cells.y + cells.height; y++) {
        int32_t count = 0;
        const keel_map_stacked *stacked = keel_map_stacked_in(on->map, on->layer, cells.x, y, cells.width, &count);
        for (int32_t i = 0; i < count; i++) {
            keel_color tint = keel_color_fade(on->tint, stacked[i].opacity);
            picture tile = picture_of(on->map, stacked[i].cell, on->seconds, tint);
            draw_tile(on, &tile, stacked[i].at, stacked[i].offset);
        }
    }
}

static void draw_tiles(const plane *on)
{
    keel_region in_view = visible_cells(on);
    keel_region cells = keel_region_intersect(in_view, on->layer->bounds);
    for (int32_t i = 0; i < cells.height; i++) {
        int32_t y = cells.y + (on->map->draws_upwards ? cells.height - 1 - i : i);
        (on->map->draws_leftwards ? draw_row_leftwards : draw_row)(on, cells.x, cells.x + cells.width, y);
    }
    if (on->layer->stacked.count > 0) {
        draw_stacked(on, in_view);
    }
}

/* The first and last copies of an image that show along one axis. The canvas's size limits their number,
 * which bounds the work however far the camera zooms out. */
static keel_cell copies_in_view(const plane *on, bool repeats, float low, float high, int32_t size)
{
    int32_t first = keel_floor_to_int(low / (float)size);
    int32_t last = keel_min_int(keel_floor_to_int(high / (float)size), first + on->canvas->width + on->canvas->height);
    return repeats ? (keel_cell){first, last} : (keel_cell){0, 0};
}

static void draw_image(const plane *on)
{
    keel_blit blit = {
        .image = keel_map_image_at(on->map, on->layer->image), .part = on->layer->image_region, .tint = on->tint};
    if (!keel_blit_prepare(&blit)) {
        return;
    }
    keel_vec2 scale = on->layer->image_scale;
    if (scale.x != 1.0f || scale.y != 1.0f) { /* a level's background in LDtk, which never repeats as well */
        keel_vec2 size = {scale.x * (float)blit.part.width, scale.y * (float)blit.part.height};
        draw_scaled(on, &blit, (keel_vec2){0.0f, 0.0f}, size, (keel_vec2){1.0f, 0.0f});
        on->canvas->counts.tiles++;
        return;
    }
    keel_cell columns = copies_in_view(on, on->layer->repeat_x, on->visible.min.x, on->visible.max.x, blit.part.width);
    keel_cell rows = copies_in_view(on, on->layer->repeat_y, on->visible.min.y, on->visible.max.y, blit.part.height);
    for (int64_t y = rows.x; y <= rows.y; y++) {
        for (int64_t x = columns.x; x <= columns.y; x++) {
            draw_unscaled(on, &blit, x * blit.part.width, y * blit.part.height);
            on->canvas->counts.tiles++;
        }
    }
}

static void draw_object(const plane *on, const keel_map_object *object)
{
    picture tile = picture_of(on->map, object->cell, on->seconds, keel_color_fade(on->tint, object->opacity));
    if (!object->visible || !tile.tileset) {
        return;
    }
    keel_vec2 facing = object->angle == 0.0f ? (keel_vec2){1.0f, 0.0f} : keel_vec2_from_angle(object->angle);
    keel_vec2 offset = {(float)tile.tileset->offset.x * object->size.x / (float)tile.blit.part.width,
                        (float)tile.tileset->offset.y * object->size.y / (float)tile.blit.part.height};
    keel_vec2 corner =
        keel_vec2_add(keel_vec2_sub(object->position, on->layer->offset), keel_vec2_rotate(offset, facing));
    draw_scaled(on, &tile.blit, corner, object->size, facing);
    on->canvas->counts.tiles++;
}

typedef struct ranked {
    float foot;
    int32_t index;
} ranked;

static bool comes_before(ranked a, ranked b)
{
    return a.foot < b.foot || (a.foot == b.foot && a.index < b.index);
}

/* Whether any part of a tile object can be in view, however it is turned and offset. */
static bool object_may_show(const plane *on, const keel_map_object *object)
{
    picture tile = picture_of(on->map, object->cell, on->seconds, on->tint);
    if (!tile.tileset) {
        return false;
    }
    keel_vec2 offset = {(float)tile.tileset->offset.x / (float)tile.blit.part.width,
                        (float)tile.tileset->offset.y / (float)tile.blit.part.height};
    float reach = keel_vec2_length(object->size) * (1.0f + keel_vec2_length(offset));
    keel_vec2 at = keel_vec2_sub(object->position, on->layer->offset);
    return keel_rect_overlaps(on->visible, (keel_rect){{at.x - reach, at.y - reach}, {at.x + reach, at.y + reach}});
}

/* With no memory to sort in, this finds the next few objects in view that come after `last`. */
static int32_t next_objects(const plane *on, ranked last, ranked batch[OBJECT_BATCH])
{
    int32_t count = 0;
    for (int32_t i = on->layer->objects.first; i < on->layer->objects.first + on->layer->objects.count; i++) {
        const keel_map_object *object = keel_map_object_at(on->map, i);
        float drop = object->size.y * (object->angle == 0.0f ? 1.0f : keel_cos(object->angle));
        ranked item = {on->layer->sorted_by_y ? object->position.y + drop : 0.0f, i};
        bool full = count == OBJECT_BATCH;
        if (!comes_before(last, item) || (full && !comes_before(item, batch[count - 1])) ||
            !object_may_show(on, object)) {
            continue;
        }
        int32_t slot = full ? count - 1 : count++;
        for (; slot > 0 && comes_before(item, batch[slot - 1]); slot--) {
            batch[slot] = batch[slot - 1];
        }
        batch[slot] = item;
    }
    return count;
}

static void draw_objects(const plane *on)
{
    ranked batch[OBJECT_BATCH];
    ranked last = {-3e38f, -1};
    for (int32_t count = OBJECT_BATCH; count == OBJECT_BATCH;) {
        count = next_objects(on, last, batch);
        for (int32_t i = 0; i < count; i++) {
            last = batch[i];
            draw_object(on, keel_map_object_at(on->map, last.index));
        }
    }
}

keel_status keel_tile_draw_layer(keel_canvas *canvas, const keel_map *map, const keel_map_layer *layer,
                                 const keel_tile_view *view)
{
    if (map->orientation != KEEL_MAP_ORTHOGONAL) {
        return KEEL_UNSUPPORTED;
    }
    const keel_tile_view plain = {0};
    view = view ? view : &plain;
    if (!layer || (view->tiles_only && layer->kind != KEEL_LAYER_TILES)) {
        return KEEL_OK;
    }
    plane on = {canvas, map, layer, view->seconds, keel_color_fade(layer->tint, layer->opacity)};
    if (!lay_plane(&on, view)) {
        return KEEL_OK;
    }
    if (layer->kind == KEEL_LAYER_TILES) {
        draw_tiles(&on);
    } else if (layer->kind == KEEL_LAYER_IMAGE) {
        draw_image(&on);
    } else {
        draw_objects(&on);
    }
    return KEEL_OK;
}

keel_status keel_tile_draw_map(keel_canvas *canvas, const keel_map *map, const keel_tile_view *view)
{
    for (int32_t i = 0; i < map->layers.count; i++) {
        const keel_map_layer *layer = keel_map_layer_at(map, i);
        keel_tile_draw_layer(canvas, map, layer->visible ? layer : NULL, view);
    }
    return map->orientation == KEEL_MAP_ORTHOGONAL ? KEEL_OK : KEEL_UNSUPPORTED;
}

keel_sprite keel_sprite_of_cell(const keel_map *map, keel_map_cell cell, double seconds)
{
    keel_blit blit = picture_of(map, cell, seconds, KEEL_WHITE).blit;
    keel_sprite sprite = keel_sprite_of_image(blit.image);
    sprite.part = blit.part;
    sprite.pivot = (keel_vec2){(float)blit.part.width / 2, (float)blit.part.height / 2};
    sprite.flips = blit.flips;
    return sprite;
}
