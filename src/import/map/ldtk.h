/* Reading LDtk's projects, one level at a time. */
#ifndef KEEL_IMPORT_MAP_LDTK_H
#define KEEL_IMPORT_MAP_LDTK_H

#include "import/map/field.h"

enum { KEEL_LDTK_NAME_SIZE = 512 };

/* Steps through a project's levels. Set `project`, and leave the rest zero. */
typedef struct keel_ldtk_walk {
    const json_t *project;
    const json_t *level;            /* as the project lists it */
    char name[KEEL_LDTK_NAME_SIZE]; /* "LEVEL", or "WORLD/LEVEL" if there are several worlds */
    keel_vec2 position;
    size_t world, next_level;
} keel_ldtk_walk;

bool keel_ldtk_next_level(keel_ldtk_walk *walk);
void keel_ldtk_read_level(keel_map_builder *builder, const keel_ldtk_walk *walk);

/* How a tileset's image is cut. */
typedef struct keel_ldtk_sheet {
    int32_t first_tile, columns, rows, grid, padding, spacing;
} keel_ldtk_sheet;

typedef struct keel_ldtk {
    keel_map_builder *builder;
    const json_t *project;
    const char *project_path; /* paths are relative to this, even in a level's own file */
    keel_buffer sheets;       /* keel_ldtk_sheet, one for each tileset in use */
    json_t *sheet_indices;    /* by uid */
} keel_ldtk;

/* The entry of the project's "layers", "entities" or "tilesets" with that uid, or NULL. */
const json_t *keel_ldtk_definition(const keel_ldtk *ldtk, const char *list, const json_t *uid);
/* A member that is [x, y]. */
keel_vec2 keel_ldtk_pair(keel_map_builder *builder, const json_t *node, const char *key, keel_vec2 fallback);

/* The tileset with that uid, which joins the map when it is first asked for. It has no columns after a failure. */
keel_ldtk_sheet keel_ldtk_use_tileset(keel_ldtk *ldtk, const json_t *node, const json_t *uid);
/* The cell for the tile at a pixel of the sheet's image, or 0. */
keel_map_cell keel_ldtk_cell(keel_ldtk_sheet sheet, keel_vec2 source);
void keel_ldtk_read_tiles(keel_ldtk *ldtk, const json_t *node, const json_t *definition, keel_map_layer *layer);
void keel_ldtk_read_values(keel_map_builder *builder, const json_t *node, keel_map_layer *layer);

/* The fields of a level, or of an entity on `layer`. */
keel_map_span keel_ldtk_read_fields(keel_map_builder *builder, const json_t *node, const keel_map_layer *layer);
keel_map_span keel_ldtk_read_entities(keel_ldtk *ldtk, const json_t *node, const keel_map_layer *layer);

#endif
