/* A level as an editor saved it: layers of tiles, objects and their properties, in one pointer-free block that is the
 * same whether it came from Tiled or LDtk.
 *
 *     for (const keel_map_object *door = NULL; (door = keel_map_next_object(map, "door", door));) {
 *         int32_t keys = 1;
 *         if (keel_map_get_int(map, door->properties, "keys", 0, 9, &keys, error) != KEEL_OK) {
 *             return error->status;    // cave.tmx:31: "keys" is 12; use a whole number from 0 to 9
 *         }
 *     }
 *     const keel_map_layer *ground = keel_map_find_layer(map, "ground");
 *     const keel_map_tile *tile = keel_map_tile_of(map, keel_map_cell_at(map, ground, 3, 7));
 *
 * Positions are in pixels, which are world units. A look-up by index gives NULL when the index is out of range. These
 * structs are the stored format, which docs/formats.md describes. */
#ifndef KEEL_MAP_H
#define KEEL_MAP_H

#include "keel/math.h"
#include "keel/status.h"

KEEL_BEGIN_DECLS

typedef struct keel_image keel_image;

enum {
    KEEL_MAP_VERSION = 1,
    KEEL_MAP_MAX_TILE_SIZE = 1 << 14, /* pixels */
    KEEL_MAP_MAX_CELL = 1 << 24,      /* how far from the origin a cell may lie */
    KEEL_MAP_MAX_POSITION = 1 << 30   /* the same for any number of pixels */
};

/* A string in the map; keel_map_string reads it. 0 is the empty one. */
typedef uint32_t keel_map_text;

/* Neighbouring entries of one of the map's tables. */
typedef struct keel_map_span {
    int32_t first, count;
} keel_map_span;

/* Where something was written. For an inherited property, that is in a template or a tileset. */
typedef struct keel_map_source {
    keel_map_text file; /* without its folder */
    int32_t line;
} keel_map_source;

/* 0 for nothing, or a tile with flips. The diagonal flip swaps x and y, and comes before the other two. */
typedef uint32_t keel_map_cell;

#define KEEL_MAP_FLIP_X 0x80000000u
#define KEEL_MAP_FLIP_Y 0x40000000u
#define KEEL_MAP_FLIP_DIAGONAL 0x20000000u
#define KEEL_MAP_TILE_MASK 0x0FFFFFFFu /* leaves the tile's index in the map, plus 1 */

typedef enum keel_map_type {
    KEEL_MAP_STRING, /* enum values and references to LDtk entities too */
    KEEL_MAP_INT,
    KEEL_MAP_FLOAT,
    KEEL_MAP_BOOL,
    KEEL_MAP_COLOR,
    KEEL_MAP_FILE,
    KEEL_MAP_OBJECT, /* `integer` is an object's id, or 0 */
    KEEL_MAP_POINT,  /* `point` is the middle of a cell */
    KEEL_MAP_LIST    /* `integer` items follow, named "NAME.0", "NAME.1", ... */
} keel_map_type;

/* Members of a class-typed property are named "NAME.MEMBER". */
typedef struct keel_map_property {
    keel_map_text name;
    uint32_t type;      /* keel_map_type */
    keel_map_text text; /* the value of any type, in writing */
    int32_t integer;    /* of an int, bool, colour, object or list */
    float number;       /* of an int or float */
    keel_vec2 point;
    keel_map_source source;
} keel_map_property;

typedef enum keel_map_shape {
    KEEL_OBJECT_RECTANGLE,
    KEEL_OBJECT_POINT,
    KEEL_OBJECT_ELLIPSE,
    KEEL_OBJECT_POLYGON,
    KEEL_OBJECT_POLYLINE,
    KEEL_OBJECT_TILE,
    KEEL_OBJECT_TEXT,
    KEEL_OBJECT_CAPSULE
} keel_map_shape;

/* A placed object, an LDtk entity, or one of a tile's collision shapes. */
typedef struct keel_map_object {
    int32_t id;
    keel_map_text name;       /* of an LDtk entity, its iid */
    keel_map_text class_name; /* "type" in most versions of Tiled */
    uint32_t shape;           /* keel_map_shape */
    keel_vec2 position;       /* the top left corner before rotation, for tiles and entities too, or the origin of a
                                 polygon's points. The layer's offset is included. */
    keel_vec2 size;
    float angle; /* about `position` */
    uint32_t visible;
    float opacity;
    keel_map_cell cell; /* the tile that it shows */
    keel_map_text text; /* the words that it shows */
    int32_t layer;      /* -1 for a collision shape */
    keel_map_span points;
    keel_map_span properties; /* its own, over its template's, over its tile's */
    keel_map_source source;
} keel_map_object;

typedef struct keel_map_frame {
    int32_t tile; /* index in the map */
    int32_t milliseconds;
} keel_map_frame;

typedef struct keel_map_tile {
    int32_t tileset;
    int32_t id;         /* in its tileset, as the editor shows it; -1 stands for any that the tileset lacks */
    int32_t image;      /* -1 for none */
    keel_region region; /* of the image */
    keel_map_text class_name;
    keel_map_span properties;
    keel_map_span frames; /* none unless animated */
    keel_map_span shapes; /* for keel_map_shape_at, measured from the tile's top left corner */
} keel_map_tile;

typedef enum keel_map_fit { KEEL_MAP_OWN_SIZE, KEEL_MAP_STRETCH, KEEL_MAP_KEEP_ASPECT } keel_map_fit;

/* A tile is drawn with its bottom left corner on that of its cell, then moved by `offset`. */
typedef struct keel_map_tileset {
    keel_map_text name, class_name;
    int32_t tile_width, tile_height; /* of the largest tile */
    int32_t columns;                 /* 0 for a collection of images */
    keel_cell offset;
    uint32_t fit;        /* keel_map_fit: whether tiles are scaled to the cell */
    keel_map_span tiles; /* in order of id */
    keel_map_span properties;
} keel_map_tileset;

/* An LDtk tile that lies on another, off the grid, or is translucent. These are drawn after the layer's cells. */
typedef struct keel_map_stacked {
    keel_cell at;
    keel_map_cell cell;
    keel_cell offset; /* pixels; less than a cell each way */
    float opacity;
} keel_map_stacked;

typedef enum keel_map_layer_kind { KEEL_LAYER_TILES, KEEL_LAYER_OBJECTS, KEEL_LAYER_IMAGE } keel_map_layer_kind;

/* Layers run from the bottom up. Groups are gone, and what they pass on is already in these fields. */
typedef struct keel_map_layer {
    keel_map_text name, class_name;
    keel_map_text group; /* such as "world/caves" */
    uint32_t kind;       /* keel_map_layer_kind */
    uint32_t visible;
    float opacity;
    keel_color tint; /* multiplies; white leaves colours alone */
    keel_vec2 offset;
    keel_vec2 parallax; /* 1 moves with the world, 0 stays on the screen */

    int32_t cell_width, cell_height;
    keel_region bounds; /* in cells; all is empty outside */
    keel_map_span cell_runs, value_runs, stacked;

    keel_map_span objects;
    uint32_t sorted_by_y; /* the editor draws the objects by y, and not in their order */

    int32_t image;            /* -1 for none */
    keel_region image_region; /* the part that is shown */
    keel_vec2 image_scale;
    uint32_t repeat_x, repeat_y;

    keel_map_span properties; /* an IntGrid's named values are among them, as ints */
    keel_map_source source;
} keel_map_layer;

typedef enum keel_map_orientation {
    KEEL_MAP_ORTHOGONAL,
    KEEL_MAP_ISOMETRIC,
    KEEL_MAP_STAGGERED,
    KEEL_MAP_HEXAGONAL,
    KEEL_MAP_OBLIQUE
} keel_map_orientation;

/* Entries of one kind, `offset` bytes from the start of the map. */
typedef struct keel_map_table {
    uint32_t offset;
    int32_t count;
} keel_map_table;

typedef struct keel_map {
    uint32_t size; /* in bytes, with all that follows this struct */
    uint32_t version;
    keel_map_text name; /* of an LDtk level */
    keel_map_text class_name;
    uint32_t orientation; /* keel_map_orientation */
    int32_t tile_width, tile_height;
    keel_region bounds; /* in cells; of an infinite map, what its layers cover */
    uint32_t infinite;
    uint32_t draws_leftwards, draws_upwards; /* the order of cells, which shows when tiles overlap */
    int32_t hex_side;
    uint32_t staggers_x, staggers_even;
    keel_color background;    /* 0 for none */
    keel_vec2 world_position; /* of an LDtk level among its neighbours */
    keel_vec2 parallax_origin;
    keel_map_span properties;
    keel_map_source source;

    keel_map_table layers, objects, tilesets, tiles, images;
    keel_map_table shapes, points, frames, stacked, all_properties, runs, cells, strings;
} keel_map;

/* Checks untrusted bytes, except for what is inside the images: keel_pack_check_map does both. NULL if they fail. */
const keel_map *keel_map_check(const void *bytes, size_t size, keel_error *error);

const char *keel_map_string(const keel_map *map, keel_map_text text);

/* For a game that finds fault with a level: fills `error` with "FILE:LINE: " and the message, and returns
 * KEEL_MALFORMED. `where` is the source of an object, a property, a layer or the map. */
keel_status keel_map_fail(const keel_map *map, keel_map_source where, keel_error *error, const char *format, ...)
    KEEL_PRINTF(4);

/* Layers and cells. A NULL layer is an empty one. Names and classes match in either case of ASCII letters. */

const keel_map_layer *keel_map_layer_at(const keel_map *map, int32_t index);
/* The lowest layer of that name, or NULL. */
const keel_map_layer *keel_map_find_layer(const keel_map *map, const char *name);

keel_map_cell keel_map_cell_at(const keel_map *map, const keel_map_layer *layer, int32_t x, int32_t y);
/* The value in an LDtk IntGrid, or 0. */
int32_t keel_map_value_at(const keel_map *map, const keel_map_layer *layer, int32_t x, int32_t y);

/* Cells that lie side by side. */
typedef struct keel_map_row {
    int32_t x, count;
    const keel_map_cell *cells;
} keel_map_row;

/* The first stored stretch of row `y` at or after column `x`, cut to begin no earlier; its count is 0 if there is
 * none. A finite layer has one stretch a row, and an infinite one has gaps. */
keel_map_row keel_map_row_from(const keel_map *map, const keel_map_layer *layer, int32_t x, int32_t y);

/* The stacked tiles on `width` cells from (x, y): left to right, and bottom up within a cell. */
const keel_map_stacked *keel_map_stacked_in(const keel_map *map, const keel_map_layer *layer, int32_t x, int32_t y,
                                            int32_t width, int32_t *count);

/* Tiles. */

const keel_map_tileset *keel_map_tileset_at(const keel_map *map, int32_t index);
const keel_map_tile *keel_map_tile_at(const keel_map *map, int32_t index);
/* NULL for an empty cell. */
const keel_map_tile *keel_map_tile_of(const keel_map *map, keel_map_cell cell);
/* The cell that shows tile `id` of a tileset, or 0. */
keel_map_cell keel_map_find_tile(const keel_map *map, int32_t tileset, int32_t id);
/* The tile that `tile` shows at a time: itself, unless it is animated. A time that is not positive counts as 0. */
const keel_map_tile *keel_map_tile_frame(const keel_map *map, const keel_map_tile *tile, double seconds);
const keel_map_frame *keel_map_frame_at(const keel_map *map, const keel_map_tile *tile, int32_t index);
const keel_map_object *keel_map_shape_at(const keel_map *map, const keel_map_tile *tile, int32_t index);
const keel_image *keel_map_image_at(const keel_map *map, int32_t index);

/* Objects, in the order of the file. A NULL class matches any. */

const keel_map_object *keel_map_object_at(const keel_map *map, int32_t index);
/* The first object of a class after `previous`, or from the start if that is NULL. NULL when there are no more. */
const keel_map_object *keel_map_next_object(const keel_map *map, const char *class_name,
                                            const keel_map_object *previous);
int32_t keel_map_count_objects(const keel_map *map, const char *class_name);
const keel_map_object *keel_map_find_object(const keel_map *map, int32_t id);
/* Whether a name or class is this one. */
bool keel_map_is(const keel_map *map, keel_map_text text, const char *name);

/* The middle of the object's box, after rotation. */
keel_vec2 keel_map_object_center(const keel_map_object *object);
/* One of the `points.count` corners of a polygon or polyline, rotated and moved into place. */
keel_vec2 keel_map_object_point(const keel_map *map, const keel_map_object *object, int32_t index);

/* Properties, of the map or of anything in it. */

const keel_map_property *keel_map_property_at(const keel_map *map, keel_map_span properties, int32_t index);
const keel_map_property *keel_map_find_property(const keel_map *map, keel_map_span properties, const char *name);
/* The value in writing, whatever its type. */
const char *keel_map_get_string(const keel_map *map, keel_map_span properties, const char *name, const char *fallback);

/* Each leaves `*value` as it is if there is no such property, so set the default first. A wrong type, or a number
 * outside `low` to `high`, is an error that names the file and line. A string that spells a fit value will do. */
keel_status keel_map_get_int(const keel_map *map, keel_map_span properties, const char *name, int32_t low, int32_t high,
                             int32_t *value, keel_error *error);
keel_status keel_map_get_float(const keel_map *map, keel_map_span properties, const char *name, float low, float high,
                               float *value, keel_error *error);
keel_status keel_map_get_bool(const keel_map *map, keel_map_span properties, const char *name, bool *value,
                              keel_error *error);
keel_status keel_map_get_color(const keel_map *map, keel_map_span properties, const char *name, keel_color *value,
                               keel_error *error);
/* The index of the value among `choices`, which end with NULL. */
keel_status keel_map_get_choice(const keel_map *map, keel_map_span properties, const char *name,
                                const char *const *choices, int32_t *value, keel_error *error);
/* The object that a Tiled object property or an LDtk entity reference names. */
keel_status keel_map_get_object(const keel_map *map, keel_map_span properties, const char *name,
                                const keel_map_object **value, keel_error *error);

/* A misspelt property would read as missing, and get its default in silence. This refuses one whose name is a letter or
 * two from a name in `known`, which ends with NULL, unless that is there as well. Other properties pass. */
keel_status keel_map_check_spelling(const keel_map *map, keel_map_span properties, const char *const *known,
                                    keel_error *error);

KEEL_END_DECLS

#endif
