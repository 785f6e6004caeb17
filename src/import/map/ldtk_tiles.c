#include "import/map/ldtk.h"

#include "import/source.h"

#include <stdlib.h>

/* While a layer is read: a cell whose lowest tile is a stacked one, so that later tiles must be stacked too. */
static const keel_map_cell TAKEN = 0x10000000u;

typedef struct ordered {
    keel_map_stacked tile;
    int32_t order;
} ordered;

static void add_tile_property(keel_map_builder *builder, const json_t *node, keel_ldtk_sheet sheet, const json_t *id,
                              const char *name, const json_t *value)
{
    int32_t index = keel_value_int(builder, node, "tileId", id, INT32_MIN, INT32_MAX);
    if (index < 0 || index >= sheet.columns * sheet.rows || !keel_builder_ok(builder)) {
        return;
    }
    keel_map_tile *tile = KEEL_TABLE_ENTRIES(builder->tables.tiles, keel_map_tile) + sheet.first_tile + index;
    int32_t first = keel_builder_begin_properties(builder);
    keel_builder_add_property(builder, node, name, keel_map_type_of(value), value);
    tile->properties = keel_builder_inherit(builder, keel_builder_end_properties(builder, first), tile->properties);
    if (json_is_true(value) && !tile->class_name) {
        tile->class_name = keel_builder_text(builder, name);
    }
}

/* Each enum tag of a tile is a true property, and the first is its class too. Its custom text is "data". */
static void annotate_tiles(keel_map_builder *builder, const json_t *definition, keel_ldtk_sheet sheet)
{
    const json_t *tags = keel_field_nodes(builder, definition, "enumTags");
    for (size_t i = 0; i < json_array_size(tags); i++) {
        const json_t *tag = json_array_get(tags, i), *ids = keel_field(tag, "tileIds");
        for (size_t j = 0; j < json_array_size(ids); j++) {
            add_tile_property(builder, tag, sheet, json_array_get(ids, j), keel_field_text(tag, "enumValueId"),
                              json_true());
        }
    }
    const json_t *notes = keel_field_nodes(builder, definition, "customData");
    for (size_t i = 0; i < json_array_size(notes); i++) {
        const json_t *note = json_array_get(notes, i);
        add_tile_property(builder, note, sheet, keel_field(note, "tileId"), "data", keel_field(note, "data"));
    }
}

/* Unlike Tiled, LDtk counts a tile that the edge of the image cuts short. */
static int32_t count_along(keel_ldtk_sheet sheet, int32_t pixels)
{
    int32_t step = sheet.grid + sheet.spacing;
    return (keel_max_int(pixels - 2 * sheet.padding, 0) + step - 1) / step;
}

static keel_ldtk_sheet read_tileset(keel_map_builder *builder, const json_t *definition)
{
    keel_ldtk_sheet sheet = {.first_tile = KEEL_TABLE_COUNT(builder->tables.tiles, keel_map_tile)};
    sheet.grid = keel_field_int(builder, definition, "tileGridSize", 16, 1, KEEL_MAP_MAX_TILE_SIZE);
    sheet.padding = keel_field_int(builder, definition, "padding", 0, 0, KEEL_MAP_MAX_TILE_SIZE);
    sheet.spacing = keel_field_int(builder, definition, "spacing", 0, 0, KEEL_MAP_MAX_TILE_SIZE);
    keel_cell size = {0};
    const char *reference = keel_field_text(definition, "relPath"); /* none for the icons inside the editor */
    int32_t image = *reference ? keel_builder_image(builder, definition, reference, 0, &size) : -1;
    sheet.columns = count_along(sheet, keel_field_int(builder, definition, "pxWid", size.x, 0, KEEL_MAP_MAX_CELL / 2));
    sheet.rows = count_along(sheet, keel_field_int(builder, definition, "pxHei", size.y, 0, KEEL_MAP_MAX_CELL / 2));
    if (!keel_builder_allow_tiles(builder, definition, (int64_t)sheet.columns * sheet.rows)) {
        return (keel_ldtk_sheet){0};
    }
    keel_map_tileset set = {.name = keel_field_stored_text(builder, definition, "identifier"),
                            .tile_width = sheet.grid,
                            .tile_height = sheet.grid,
                            .columns = sheet.columns,
                            .tiles = {sheet.first_tile, sheet.columns * sheet.rows}};
    int32_t tileset = keel_builder_add(builder, &builder->tables.tilesets, &set, sizeof set);
    int32_t step = sheet.grid + sheet.spacing;
    for (int32_t id = 0; id < set.tiles.count; id++) {
        keel_region whole = {sheet.padding + id % sheet.columns * step, sheet.padding + id / sheet.columns * step,
                             sheet.grid, sheet.grid};
        keel_region cut = keel_region_intersect(whole, (keel_region){0, 0, size.x, size.y});
        bool has_pixels = cut.width > 0 && cut.height > 0;
        keel_map_tile tile = {tileset, id, has_pixels ? image : -1, has_pixels ? cut : whole};
        keel_builder_add(builder, &builder->tables.tiles, &tile, sizeof tile);
    }
    annotate_tiles(builder, definition, sheet);
    return sheet;
}

keel_ldtk_sheet keel_ldtk_use_tileset(keel_ldtk *ldtk, const json_t *node, const json_t *uid)
{
    keel_map_builder *builder = ldtk->builder;
    char written[KEEL_FIELD_TEXT_SIZE];
    const char *key = keel_value_text(uid, written);
    const json_t *known = json_object_get(ldtk->sheet_indices, key);
    const json_t *definition = known ? NULL : keel_ldtk_definition(ldtk, "tilesets", uid);
    if (!known && !definition) {
        keel_builder_fail(builder, node, KEEL_MALFORMED,
                          "the project has no tileset with the uid \"%.20s\"; choose another", key);
    }
    if (!keel_builder_ok(builder)) {
        return (keel_ldtk_sheet){0};
    }
    if (known) {
        return KEEL_TABLE_ENTRIES(ldtk->sheets, keel_ldtk_sheet)[json_integer_value(known)];
    }
    const char *level_path = builder->path;
    builder->path = ldtk->project_path;
    keel_ldtk_sheet sheet = read_tileset(builder, definition);
    builder->path = level_path;
    int32_t index = keel_builder_add(builder, &ldtk->sheets, &sheet, sizeof sheet);
    keel_builder_note(builder, ldtk->sheet_indices, key, index);
    return keel_builder_ok(builder) ? sheet : (keel_ldtk_sheet){0};
}

keel_map_cell keel_ldtk_cell(keel_ldtk_sheet sheet, keel_vec2 source)
{
    int32_t x = keel_round_to_int(source.x) - sheet.padding, y = keel_round_to_int(source.y) - sheet.padding;
    int32_t step = sheet.grid + sheet.spacing;
    if (sheet.columns == 0 || x < 0 || y < 0 || x / step >= sheet.columns || y / step >= sheet.rows) {
        return 0;
    }
    return (keel_map_cell)(sheet.first_tile + y / step * sheet.columns + x / step + 1);
}

static int32_t nearest_cell(int32_t pixels, int32_t grid)
{
    int32_t shifted = pixels + grid / 2;
    return shifted / grid - (shifted % grid < 0);
}

static keel_map_stacked read_tile(keel_map_builder *builder, const json_t *node, keel_ldtk_sheet sheet, int32_t grid)
{
    keel_field_require(builder, node, "px");
    keel_field_require(builder, node, "src");
    keel_map_stacked tile = {.cell = keel_ldtk_cell(sheet, keel_ldtk_pair(builder, node, "src", (keel_vec2){0}))};
    if (!tile.cell || !keel_builder_ok(builder)) {
        return (keel_map_stacked){0};
    }
    /* LDtk gives a tile's top left corner, and a map stands the tile on the bottom of its cell. */
    int32_t height = KEEL_TABLE_ENTRIES(builder->tables.tiles, keel_map_tile)[tile.cell - 1].region.height;
    keel_vec2 corner = keel_ldtk_pair(builder, node, "px", (keel_vec2){0});
    keel_cell place = {keel_round_to_int(corner.x), keel_round_to_int(corner.y) + height - grid};
    tile.at = (keel_cell){nearest_cell(place.x, grid), nearest_cell(place.y, grid)};
    tile.offset = (keel_cell){place.x - tile.at.x * grid, place.y - tile.at.y * grid};
    tile.opacity = keel_field_opacity(builder, node, "a");
    int32_t flips = keel_field_int(builder, node, "f", 0, 0, 3);
    tile.cell |= (flips & 1 ? KEEL_MAP_FLIP_X : 0) | (flips & 2 ? KEEL_MAP_FLIP_Y : 0);
    return tile;
}

static void place_tile(keel_map_builder *builder, keel_map_stacked tile, keel_region grid, keel_map_cell *cells,
                       keel_buffer *stack)
{
    bool is_inside = tile.at.x >= 0 && tile.at.x < grid.width && tile.at.y >= 0 && tile.at.y < grid.height;
    keel_map_cell *cell = is_inside ? &cells[tile.at.y * grid.width + tile.at.x] : NULL;
    if (cell && !*cell) {
        *cell = tile.offset.x || tile.offset.y || tile.opacity < 1 ? TAKEN : tile.cell;
        if (*cell != TAKEN) {
            return;
        }
    }
    ordered entry = {tile, KEEL_TABLE_COUNT(*stack, ordered)};
    keel_builder_add(builder, stack, &entry, sizeof entry);
}

static int compare_ordered(const void *first, const void *second)
{
    const ordered *a = first, *b = second;
    int order = keel_map_is_before(b->tile.at, a->tile.at) - keel_map_is_before(a->tile.at, b->tile.at);
    return order ? order : a->order - b->order;
}

static void store_stack(keel_map_builder *builder, keel_buffer *stack, keel_map_layer *layer)
{
    ordered *entries = KEEL_TABLE_ENTRIES(*stack, ordered);
    layer->stacked.first = KEEL_TABLE_COUNT(builder->tables.stacked, keel_map_stacked);
    layer->stacked.count = KEEL_TABLE_COUNT(*stack, ordered);
    if (layer->stacked.count > 0) {
        qsort(entries, (size_t)layer->stacked.count, sizeof *entries, compare_ordered);
    }
    for (int32_t i = 0; i < layer->stacked.count; i++) {
        keel_map_stacked tile = entries[i].tile;
        layer->bounds = keel_region_union(layer->bounds, (keel_region){tile.at.x, tile.at.y, 1, 1});
        keel_builder_add(builder, &builder->tables.stacked, &tile, sizeof tile);
    }
    keel_buffer_free(stack);
}

/* Before LDtk 0.6, only the layer's definition said. */
static const json_t *tileset_uid(const json_t *node, const json_t *definition)
{
    const json_t *uid = keel_field(node, "__tilesetDefUid");
    uid = uid ? uid : keel_field(definition, "tilesetDefUid");
    return uid ? uid : keel_field(definition, "autoTilesetDefUid");
}

void keel_ldtk_read_tiles(keel_ldtk *ldtk, const json_t *node, const json_t *definition, keel_map_layer *layer)
{
    keel_map_builder *builder = ldtk->builder;
    const json_t *lists[2];
    lists[0] = keel_field_nodes(builder, node, "autoLayerTiles");
    lists[1] = keel_field_nodes(builder, node, "gridTiles");
    if (json_array_size(lists[0]) + json_array_size(lists[1]) == 0) {
        return;
    }
    keel_ldtk_sheet sheet = keel_ldtk_use_tileset(ldtk, node, tileset_uid(node, definition));
    int32_t first_run = KEEL_TABLE_COUNT(builder->tables.runs, keel_map_run);
    keel_region grid = layer->bounds;
    keel_map_cell *cells = keel_builder_add_cells(builder, node, grid);
    keel_buffer stack = {0};
    int lost = 0;
    for (int32_t list = 0; list < KEEL_COUNT_OF(lists); list++) {
        for (size_t i = 0; i < json_array_size(lists[list]) && cells; i++) {
            keel_map_stacked tile = read_tile(builder, json_array_get(lists[list], i), sheet, layer->cell_width);
            lost += !tile.cell;
            if (tile.cell) {
                place_tile(builder, tile, grid, cells, &stack);
            }
        }
    }
    for (int32_t i = 0; cells && i < grid.width * grid.height; i++) {
        cells[i] &= ~TAKEN;
    }
    if (lost > 0 && keel_builder_ok(builder)) {
        keel_import_warn(builder->importer, builder->path, keel_json_line(node),
                         "%d of this layer's tiles lie outside the tileset's image, and are left out", lost);
    }
    layer->cell_runs = keel_builder_end_runs(builder, node, first_run, &layer->bounds);
    store_stack(builder, &stack, layer);
}

void keel_ldtk_read_values(keel_map_builder *builder, const json_t *node, keel_map_layer *layer)
{
    const json_t *values = keel_field(node, "intGridCsv");
    const json_t *old_values = values ? NULL : keel_field_nodes(builder, node, "intGrid");
    if (json_array_size(values) + json_array_size(old_values) == 0) {
        return;
    }
    int64_t count = (int64_t)layer->bounds.width * layer->bounds.height;
    if (values && (int64_t)json_array_size(values) != count) {
        keel_builder_fail(builder, node, KEEL_MALFORMED, "there are %zu values, but %dx%d needs %lld; mend one of them",
                          json_array_size(values), (int)layer->bounds.width, (int)layer->bounds.height,
                          (long long)count);
    }
    int32_t first_run = KEEL_TABLE_COUNT(builder->tables.runs, keel_map_run);
    uint32_t *cells = keel_builder_add_cells(builder, node, layer->bounds);
    for (size_t i = 0; cells && i < json_array_size(values); i++) {
        cells[i] =
            (uint32_t)keel_value_int(builder, node, "intGridCsv", json_array_get(values, i), INT32_MIN, INT32_MAX);
    }
    /* Before LDtk 0.8, only the set cells were listed, and values counted from 0. */
    for (size_t i = 0; cells && count > 0 && i < json_array_size(old_values); i++) {
        const json_t *entry = json_array_get(old_values, i);
        int32_t index = keel_field_int(builder, entry, "coordId", 0, 0, (int32_t)count - 1);
        cells[index] = (uint32_t)(keel_field_int(builder, entry, "v", 0, -1, INT32_MAX - 1) + 1);
    }
    layer->value_runs = keel_builder_end_runs(builder, node, first_run, &layer->bounds);
}
