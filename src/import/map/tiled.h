/* Reading Tiled's files. XML is first recast in the shape of Tiled's JSON, so one reader serves both. */
#ifndef KEEL_IMPORT_MAP_TILED_H
#define KEEL_IMPORT_MAP_TILED_H

#include "import/map/field.h"

/* The line on which a layer's or chunk's cells begin, in XML. */
#define KEEL_TILED_DATA_LINE "@data"

/* Set in a layer that was read from XML. */
#define KEEL_TILED_XML "@xml"

/* What a tileset has beyond its keel_map_tileset. */
typedef struct keel_tiled_set {
    keel_vec2 anchor;      /* the point of a tile object that its position gives, as a fraction of its size */
    keel_map_cell unknown; /* stands for any tile that the set lacks; 0 until one is needed */
    bool lacks_image;
} keel_tiled_set;

/* Global ids from `first` up belong to a tileset. */
typedef struct keel_tiled_range {
    uint32_t first;
    int32_t tileset;
} keel_tiled_range;

typedef struct keel_tiled {
    keel_map_builder *builder;
    keel_buffer sets;                       /* keel_tiled_set, one for each tileset */
    keel_buffer ranges;                     /* keel_tiled_range, in order, for the file being read */
    keel_buffer templates;                  /* keel_map_object, as saved */
    json_t *set_indices, *template_indices; /* by keel_path_identity */
} keel_tiled;

json_t *keel_tiled_parse_xml(const char *text, size_t size, const char *path, keel_error *error);

/* A file in XML or JSON, with line numbers. */
json_t *keel_tiled_load(const keel_importer *importer, const char *path, keel_error *error);

void keel_tiled_read_map(keel_map_builder *builder, const json_t *root);

/* Gives the index that `read` makes of the file which `node` names in `key`, or -1. Each file is read once. */
int32_t keel_tiled_include(keel_tiled *tiled, const json_t *node, const char *key, json_t *known,
                           int32_t (*read)(keel_tiled *tiled, const json_t *root));

/* Reads a tileset, or the reference to one, and adds its range. */
void keel_tiled_add_tileset(keel_tiled *tiled, const json_t *node);
/* The cell for a global id with flips. */
keel_map_cell keel_tiled_cell(keel_tiled *tiled, const json_t *node, uint32_t id);
/* The image of a tileset, tile or layer, or -1. `*size` is the true one, or else the stated one. */
int32_t keel_tiled_read_image(keel_map_builder *builder, const json_t *node, keel_cell *size);

void keel_tiled_read_cells(keel_tiled *tiled, const json_t *node, keel_map_layer *layer);
/* Adds the objects of a layer, or with a `layer` of -1 the collision shapes of a tile. */
keel_map_span keel_tiled_read_objects(keel_tiled *tiled, const json_t *node, int32_t layer, keel_vec2 offset);
keel_map_span keel_tiled_read_properties(keel_map_builder *builder, const json_t *node);
/* `own`, with the defaults that it lacks from the project's class of that name. */
keel_map_span keel_tiled_add_defaults(keel_map_builder *builder, keel_map_span own, keel_map_text class_name);
/* Reads the classes of the nearest project at or above the map, if there is one. */
void keel_tiled_open_project(keel_map_builder *builder);
void keel_tiled_close_project(keel_map_builder *builder);
/* The class of a tile or an object, which Tiled 1.9 saves under another key than every other version. */
keel_map_text keel_tiled_read_class(keel_map_builder *builder, const json_t *node);

#endif
