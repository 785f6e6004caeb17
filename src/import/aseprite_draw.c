#include "import/aseprite.h"

#include "base/bytes.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { TILE_SIZE = 4, BEST_DEFLATE_RATIO = 1032 };

typedef struct painter {
    const keel_aseprite *sprite;
    const keel_aseprite_frame *frame;
    const keel_aseprite_cel *cels[KEEL_ASEPRITE_LAYER_LIMIT]; /* by layer */
    keel_error *error;
} painter;

/* How one cel goes onto the picture. */
typedef struct brush {
    const painter *painter;
    const keel_aseprite_layer *layer;
    float opacity;
    keel_picture *picture;
} brush;

/* A layer's place in the order of painting. */
typedef struct turn {
    int32_t layer, place, z_index;
} turn;

/* Sets `*bytes` to memory from malloc, to be freed even after a failure. */
static keel_status unpack(const painter *self, const keel_aseprite_grid *grid, int32_t item_size, uint8_t **bytes)
{
    size_t size = (size_t)grid->width * (size_t)grid->height * (size_t)item_size;
    uLongf unpacked = 0;
    if (size <= grid->size * (grid->compressed ? BEST_DEFLATE_RATIO : 1)) {
        *bytes = malloc(size);
        unpacked = size;
        int result = *bytes ? Z_OK : Z_MEM_ERROR;
        if (*bytes && grid->compressed) {
            result = uncompress(*bytes, &unpacked, grid->bytes, grid->size);
        } else if (*bytes) {
            memcpy(*bytes, grid->bytes, size);
        }
        if (result == Z_MEM_ERROR) {
            keel_fail_memory(self->error);
            return KEEL_LIMIT;
        }
        if (result == Z_BUF_ERROR) {
            return keel_fail(self->error, KEEL_LIMIT,
                             "pixels decompress past the limit of their stated %dx%d; save it again", (int)grid->width,
                             (int)grid->height);
        }
        unpacked = result == Z_OK ? unpacked : 0;
    }
    if (unpacked != size) {
        keel_fail(self->error, KEEL_MALFORMED, "broken Aseprite file: pixels are damaged, in frame %d; save it again",
                  (int)(self->frame - self->sprite->frames) + 1);
        return KEEL_MALFORMED;
    }
    return KEEL_OK;
}

static keel_color color_at(const brush *with, const uint8_t *pixels, int32_t index)
{
    const keel_aseprite *sprite = with->painter->sprite;
    const uint8_t *pixel = pixels + (size_t)index * (size_t)sprite->pixel_size;
    if (sprite->pixel_size == 4) {
        return (keel_color)pixel[3] << 24 | (keel_color)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
    }
    if (sprite->pixel_size == 2) {
        return (keel_color)pixel[1] << 24 | pixel[0] * 0x010101u;
    }
    return *pixel == sprite->clear_index && !with->layer->is_background ? 0 : with->painter->frame->palette[*pixel];
}

static void paint(const brush *with, int32_t x, int32_t y, keel_color color)
{
    if (color >> 24 && x >= 0 && x < with->picture->width && y >= 0 && y < with->picture->height) {
        keel_color *under = &with->picture->colors[y * with->picture->width + x];
        *under = keel_aseprite_blend_over(*under, color, with->layer->blend, with->opacity);
    }
}

static void paint_pixels(const brush *with, const keel_aseprite_cel *cel, const uint8_t *pixels)
{
    for (int32_t y = 0; y < cel->grid.height; y++) {
        for (int32_t x = 0; x < cel->grid.width; x++) {
            paint(with, cel->x + x, cel->y + y, color_at(with, pixels, y * cel->grid.width + x));
        }
    }
}

static void paint_tile(const brush *with, const keel_aseprite_cel *cel, const uint8_t *pixels, uint32_t tile,
                       keel_cell cell)
{
    const keel_aseprite_tileset *tileset = &with->layer->tileset;
    int32_t width = tileset->pixels.width, height = tileset->tile_height;
    uint32_t id = tile & cel->id_bits;
    for (int32_t y = 0; id < (uint32_t)tileset->count && y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            keel_cell from = {tile & cel->flip_x_bits ? width - 1 - x : x,
                              tile & cel->flip_y_bits ? height - 1 - y : y};
            from = tile & cel->transpose_bits ? (keel_cell){from.y, from.x} : from;
            if (from.x < width && from.y < height) {
                paint(with, cel->x + cell.x * width + x, cel->y + cell.y * height + y,
                      color_at(with, pixels, ((int32_t)id * height + from.y) * width + from.x));
            }
        }
    }
}

static keel_status paint_tiles(const brush *with, const keel_aseprite_cel *cel, const uint8_t *tiles)
{
    uint8_t *pixels = NULL;
    keel_status status =
        unpack(with->painter, &with->layer->tileset.pixels, with->painter->sprite->pixel_size, &pixels);
    for (int32_t i = 0; pixels && status == KEEL_OK && i < cel->grid.width * cel->grid.height; i++) {
        keel_cell cell = {i % cel->grid.width, i / cel->grid.width};
        paint_tile(with, cel, pixels, keel_load_u32(tiles + i * TILE_SIZE), cell);
    }
    free(pixels);
    return status;
}

static keel_status paint_cel(brush with, const keel_aseprite_cel *cel)
{
    if (!cel || cel->grid.width == 0 || cel->grid.height == 0) {
        return KEEL_OK;
    }
    with.opacity *= (float)cel->opacity / 255;
    bool tiled = with.layer->tileset.count > 0;
    uint8_t *items = NULL;
    keel_status status = unpack(with.painter, &cel->grid, tiled ? TILE_SIZE : with.painter->sprite->pixel_size, &items);
    if (items && status == KEEL_OK && tiled) {
        status = paint_tiles(&with, cel, items);
    } else if (items && status == KEEL_OK) {
        paint_pixels(&with, cel, items);
    }
    free(items);
    return status;
}

static int compare_turns(const void *first, const void *second)
{
    const turn *a = first, *b = second;
    return a->place != b->place ? a->place - b->place : a->z_index - b->z_index;
}

/* Back to front: all layers, or where groups are flattened one by one, those directly inside `group`. */
static int32_t order_layers(const painter *self, int32_t group, turn *turns)
{
    int32_t count = 0;
    for (int32_t layer = 0; layer < self->sprite->layer_count; layer++) {
        if (!self->sprite->composes_groups || self->sprite->layers[layer].parent == group) {
            int32_t z_index = self->cels[layer] ? self->cels[layer]->z_index : 0;
            turns[count] = (turn){layer, count + z_index, z_index};
            count++;
        }
    }
    qsort(turns, (size_t)count, sizeof *turns, compare_turns);
    return count;
}

static keel_status flatten(const painter *self, int32_t group, keel_picture *picture);

static keel_status paint_group(const brush *with, int32_t group)
{
    keel_picture flat;
    keel_status status = flatten(with->painter, group, &flat);
    for (int32_t i = 0; status == KEEL_OK && i < flat.width * flat.height; i++) {
        paint(with, i % flat.width, i / flat.width, flat.colors[i]);
    }
    keel_picture_free(&flat);
    return status;
}

/* Recurses no deeper than KEEL_ASEPRITE_DEPTH_LIMIT. */
static keel_status flatten(const painter *self, int32_t group, keel_picture *picture)
{
    turn turns[KEEL_ASEPRITE_LAYER_LIMIT];
    int32_t count = order_layers(self, group, turns);
    keel_status status = keel_picture_create(picture, self->sprite->width, self->sprite->height, self->error);
    for (int32_t i = 0; i < count && status == KEEL_OK; i++) {
        const keel_aseprite_layer *layer = &self->sprite->layers[turns[i].layer];
        brush with = {self, layer, (float)layer->opacity / 255, picture};
        if (!layer->is_group) {
            status = paint_cel(with, self->cels[turns[i].layer]);
        } else if (layer->shown && self->sprite->composes_groups) {
            status = paint_group(&with, turns[i].layer);
        }
    }
    return status;
}

keel_status keel_aseprite_draw(const keel_aseprite *sprite, int32_t frame, keel_picture *picture, keel_error *error)
{
    painter self = {.sprite = sprite, .frame = &sprite->frames[frame], .error = error};
    for (int32_t i = 0; i < self.frame->cel_count; i++) {
        const keel_aseprite_cel *cel = (const keel_aseprite_cel *)sprite->cels.bytes + self.frame->first_cel + i;
        self.cels[cel->layer] = cel;
    }
    return flatten(&self, -1, picture);
}
