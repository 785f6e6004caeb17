/* An .aseprite file: aseprite_read.c finds what it holds, and aseprite_draw.c lays its layers together.
 * Errors here do not name the file. */
#ifndef KEEL_IMPORT_ASEPRITE_H
#define KEEL_IMPORT_ASEPRITE_H

#include "import/buffer.h"
#include "import/picture.h"

enum {
    KEEL_ASEPRITE_LAYER_LIMIT = 1024,
    KEEL_ASEPRITE_DEPTH_LIMIT = 16,
    KEEL_ASEPRITE_CEL_LIMIT = 1 << 18,
    KEEL_ASEPRITE_WORK_LIMIT = 1 << 28 /* pixels unpacked or painted, over all frames */
};

/* The file stores these numbers. */
typedef enum keel_aseprite_blend {
    KEEL_ASEPRITE_NORMAL,
    KEEL_ASEPRITE_MULTIPLY,
    KEEL_ASEPRITE_SCREEN,
    KEEL_ASEPRITE_OVERLAY,
    KEEL_ASEPRITE_DARKEN,
    KEEL_ASEPRITE_LIGHTEN,
    KEEL_ASEPRITE_DODGE,
    KEEL_ASEPRITE_BURN,
    KEEL_ASEPRITE_HARD_LIGHT,
    KEEL_ASEPRITE_SOFT_LIGHT,
    KEEL_ASEPRITE_DIFFERENCE,
    KEEL_ASEPRITE_EXCLUSION,
    KEEL_ASEPRITE_HUE,
    KEEL_ASEPRITE_SATURATION,
    KEEL_ASEPRITE_COLOR,
    KEEL_ASEPRITE_LUMINOSITY,
    KEEL_ASEPRITE_ADD,
    KEEL_ASEPRITE_SUBTRACT,
    KEEL_ASEPRITE_DIVIDE
} keel_aseprite_blend;

/* Pixels or tiles, where they lie in the file. */
typedef struct keel_aseprite_grid {
    const uint8_t *bytes;
    size_t size;
    bool compressed;
    int32_t width, height;
} keel_aseprite_grid;

typedef struct keel_aseprite_tileset {
    uint32_t id;
    int32_t tile_height, count;
    keel_aseprite_grid pixels; /* the tiles, one below another */
} keel_aseprite_tileset;

typedef struct keel_aseprite_layer {
    int32_t depth;
    int32_t parent; /* -1 at the top */
    bool shown;     /* it and every group around it */
    bool is_group, is_background;
    keel_aseprite_blend blend;
    int32_t opacity;               /* up to 255 */
    keel_aseprite_tileset tileset; /* of a tilemap layer; otherwise it has no tiles */
} keel_aseprite_layer;

/* What one layer shows in one frame. */
typedef struct keel_aseprite_cel {
    int32_t layer;
    int32_t x, y, opacity, z_index;
    keel_aseprite_grid grid;
    uint32_t id_bits, flip_x_bits, flip_y_bits, transpose_bits; /* of each tile */
} keel_aseprite_cel;

typedef struct keel_aseprite_frame {
    int32_t milliseconds;
    int32_t first_cel, cel_count;
    keel_vec2 pivot;
    keel_color palette[256];
} keel_aseprite_frame;

/* It points into the file's bytes. */
typedef struct keel_aseprite {
    int32_t width, height;
    int32_t pixel_size; /* bytes: 1 is indexed, 2 grey and 4 colour */
    int32_t clear_index;
    bool composes_groups; /* a group is flattened first, and has its own opacity and blend mode */
    keel_aseprite_frame *frames;
    int32_t frame_count;
    keel_aseprite_layer *layers;
    int32_t layer_count;
    keel_buffer cels; /* keel_aseprite_cel, frame by frame, of shown layers only */
    keel_buffer tags; /* keel_sheet_tag, unchecked */
} keel_aseprite;

/* Reads no more than `most_frames`. Free `sprite` even after a failure. `path` is for warnings. */
keel_status keel_aseprite_read(const keel_importer *importer, const char *path, const uint8_t *bytes, size_t size,
                               int32_t most_frames, keel_aseprite *sprite, keel_error *error);
void keel_aseprite_free(keel_aseprite *sprite);

/* Creates `picture`, to be freed even after a failure. */
keel_status keel_aseprite_draw(const keel_aseprite *sprite, int32_t frame, keel_picture *picture, keel_error *error);

/* `opacity` is from 0 to 1. */
keel_color keel_aseprite_blend_over(keel_color under, keel_color over, keel_aseprite_blend blend, float opacity);

#endif
