/* Follows docs/ase-file-specs.md in Aseprite's repository, as of version 1.3. */
#include "import/aseprite.h"

#include "import/cursor.h"
#include "import/sheet_draft.h"
#include "import/source.h"

#include <stdlib.h>
#include <string.h>

enum { HEADER_SIZE = 128, FRAME_MAGIC = 0xF1FA };
enum { FILE_HAS_OPACITY = 1, FILE_COMPOSES_GROUPS = 2 };
enum { LAYER_VISIBLE = 1, LAYER_BACKGROUND = 8, LAYER_REFERENCE = 64 };
enum { LAYER_OF_PIXELS, LAYER_OF_LAYERS, LAYER_OF_TILES };
enum { CEL_RAW, CEL_LINKED, CEL_COMPRESSED, CEL_TILES };
enum { SLICE_HAS_CENTER = 1, SLICE_HAS_PIVOT = 2 };
enum { TILESET_EXTERNAL = 1, TILESET_EMBEDDED = 2 };
enum {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_SIX_BIT_PALETTE = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_SLICE = 0x2022,
    CHUNK_TILESET = 0x2023
};

typedef struct reader {
    const keel_importer *importer;
    const char *path;
    keel_error *error;
    keel_aseprite *sprite;
    int32_t frame;
    bool has_opacity, has_new_palette, has_pivot;
    keel_buffer tilesets;
    int64_t work;
} reader;

static keel_cursor string(keel_cursor *from)
{
    return keel_cursor_take(from, keel_cursor_number(from, 2));
}

/* A frame or a chunk, whose first field is its size. */
static keel_cursor section(keel_cursor *from)
{
    return keel_cursor_take(from, (size_t)keel_cursor_number(from, 4) - 4);
}

static keel_status broken(const reader *self, const char *cause)
{
    return keel_fail(self->error, KEEL_MALFORMED, "broken Aseprite file: %s, in frame %d; save it again", cause,
                     (int)self->frame + 1);
}

static keel_status past_limit(const reader *self, int limit, const char *what)
{
    return keel_fail(self->error, KEEL_LIMIT, "past the limit of %d %s; split the sprite, or flatten it", limit, what);
}

static keel_status spend(reader *self, int64_t pixels)
{
    self->work += pixels < KEEL_ASEPRITE_WORK_LIMIT ? pixels : KEEL_ASEPRITE_WORK_LIMIT;
    return self->work > KEEL_ASEPRITE_WORK_LIMIT ? past_limit(self, KEEL_ASEPRITE_WORK_LIMIT, "pixels in all cels")
                                                 : KEEL_OK;
}

static keel_color read_color(keel_cursor *chunk, int32_t brightest)
{
    keel_color color = 0xFF;
    for (int32_t channel = 0; channel < 3; channel++) {
        color = color << 8 |
                (keel_color)((keel_cursor_byte(chunk) & brightest) * 255 + brightest / 2) / (keel_color)brightest;
    }
    return color;
}

static void read_old_palette(const reader *self, keel_cursor *chunk, int32_t brightest)
{
    int32_t index = 0;
    for (int32_t packets = self->has_new_palette ? 0 : keel_cursor_word(chunk); packets > 0 && !chunk->ran_out;
         packets--) {
        index += keel_cursor_byte(chunk);
        int32_t count = keel_cursor_byte(chunk);
        for (count = count == 0 ? 256 : count; count > 0; count--, index++) {
            self->sprite->frames[self->frame].palette[index % 256] = read_color(chunk, brightest);
        }
    }
}

static void read_palette(reader *self, keel_cursor *chunk)
{
    keel_cursor_take(chunk, 4);
    uint32_t first = keel_cursor_number(chunk, 4);
    uint32_t last = keel_cursor_number(chunk, 4);
    keel_cursor_take(chunk, 8);
    for (uint32_t index = first; index <= last && index < 256; index++) {
        bool named = keel_cursor_word(chunk) & 1;
        keel_color color = read_color(chunk, 255) & 0xFFFFFF;
        self->sprite->frames[self->frame].palette[index] = color | keel_cursor_number(chunk, 1) << 24;
        keel_cursor_take(chunk, named ? keel_cursor_number(chunk, 2) : 0);
    }
    self->has_new_palette = true;
}

static keel_status read_tileset(reader *self, keel_cursor *chunk)
{
    keel_aseprite_tileset tileset = {.id = keel_cursor_number(chunk, 4), .pixels.compressed = true};
    uint32_t flags = keel_cursor_number(chunk, 4);
    int64_t count = keel_cursor_number(chunk, 4);
    tileset.pixels.width = keel_cursor_word(chunk);
    tileset.tile_height = keel_cursor_word(chunk);
    keel_cursor_take(chunk, 16);
    string(chunk);
    keel_cursor_take(chunk, flags & TILESET_EXTERNAL ? 8 : 0);
    int64_t area = (int64_t)tileset.pixels.width * tileset.tile_height;
    if (!(flags & TILESET_EMBEDDED) || area == 0) {
        return KEEL_OK;
    }
    if (count > KEEL_ASEPRITE_WORK_LIMIT / area) {
        return past_limit(self, KEEL_ASEPRITE_WORK_LIMIT, "pixels in a tileset");
    }
    if (self->tilesets.size / sizeof tileset == KEEL_ASEPRITE_LAYER_LIMIT) {
        return past_limit(self, KEEL_ASEPRITE_LAYER_LIMIT, "tilesets");
    }
    keel_cursor pixels = keel_cursor_take(chunk, keel_cursor_number(chunk, 4));
    tileset.count = (int32_t)count;
    tileset.pixels.height = tileset.count * tileset.tile_height;
    tileset.pixels.bytes = pixels.bytes;
    tileset.pixels.size = pixels.size;
    keel_buffer_add(&self->tilesets, &tileset, sizeof tileset);
    return KEEL_OK;
}

static keel_aseprite_tileset find_tileset(const reader *self, uint32_t id)
{
    const keel_aseprite_tileset *tilesets = (const keel_aseprite_tileset *)self->tilesets.bytes;
    for (size_t i = 0; i < self->tilesets.size / sizeof *tilesets; i++) {
        if (tilesets[i].id == id) {
            return tilesets[i];
        }
    }
    return (keel_aseprite_tileset){0};
}

/* Hides or simplifies what Keel cannot draw, and says so. */
static void check_drawable(const reader *self, keel_aseprite_layer *layer, int32_t type, keel_cursor name)
{
    const char *fault = NULL;
    if (type > LAYER_OF_TILES || (type == LAYER_OF_TILES && layer->tileset.count == 0)) {
        fault = type == LAYER_OF_TILES ? "is not drawn: its tiles are not in this file"
                                       : "is not drawn: it is of a kind that Keel does not know";
        layer->shown = false;
    } else if (layer->blend > KEEL_ASEPRITE_DIVIDE) {
        fault = "is drawn as normal: Keel does not know its blend mode";
        layer->blend = KEEL_ASEPRITE_NORMAL;
    }
    if (fault) {
        keel_import_warn(self->importer, self->path, 0, "layer \"%.*s\" %s", keel_min_int((int)name.size, 100),
                         (const char *)name.bytes, fault);
    }
}

static keel_status read_layer(const reader *self, keel_cursor *chunk)
{
    keel_aseprite *sprite = self->sprite;
    if (sprite->layer_count == KEEL_ASEPRITE_LAYER_LIMIT) {
        return past_limit(self, KEEL_ASEPRITE_LAYER_LIMIT, "layers");
    }
    int32_t flags = keel_cursor_word(chunk);
    int32_t type = keel_cursor_word(chunk);
    keel_aseprite_layer layer = {.depth = keel_cursor_word(chunk), .parent = sprite->layer_count - 1};
    keel_cursor_take(chunk, 4);
    layer.blend = (keel_aseprite_blend)keel_cursor_word(chunk);
    layer.opacity = keel_cursor_byte(chunk) | (self->has_opacity ? 0 : 255);
    keel_cursor_take(chunk, 3);
    keel_cursor name = string(chunk);
    if (type == LAYER_OF_TILES) {
        layer.tileset = find_tileset(self, keel_cursor_number(chunk, 4));
    }

    while (layer.parent >= 0 && sprite->layers[layer.parent].depth >= layer.depth) {
        layer.parent--;
    }
    if (layer.parent >= 0 && !sprite->layers[layer.parent].is_group) {
        return broken(self, "a layer lies inside one that is not a group");
    }
    if (layer.depth > KEEL_ASEPRITE_DEPTH_LIMIT) {
        return past_limit(self, KEEL_ASEPRITE_DEPTH_LIMIT, "groups inside each other");
    }
    layer.is_group = type == LAYER_OF_LAYERS;
    layer.is_background = flags & LAYER_BACKGROUND;
    layer.shown = (flags & (LAYER_VISIBLE | LAYER_REFERENCE)) == LAYER_VISIBLE &&
                  (layer.parent < 0 || sprite->layers[layer.parent].shown);
    if (sprite->pixel_size == 2 && layer.blend >= KEEL_ASEPRITE_HUE && layer.blend <= KEEL_ASEPRITE_LUMINOSITY) {
        layer.blend = KEEL_ASEPRITE_NORMAL; /* as Aseprite draws a grey sprite */
    }
    if (layer.shown) {
        check_drawable(self, &layer, type, name);
    }
    sprite->layers[sprite->layer_count++] = layer;
    return KEEL_OK;
}

static const keel_aseprite_cel *find_cel(const keel_aseprite *sprite, int32_t frame, int32_t layer)
{
    const keel_aseprite_cel *cels = (const keel_aseprite_cel *)sprite->cels.bytes;
    for (int32_t i = 0; i < sprite->frames[frame].cel_count; i++) {
        if (cels[sprite->frames[frame].first_cel + i].layer == layer) {
            return &cels[sprite->frames[frame].first_cel + i];
        }
    }
    return NULL;
}

static keel_status read_cel_content(const reader *self, keel_cursor *chunk, int32_t type, keel_aseprite_cel *cel)
{
    if (type == CEL_LINKED) {
        int32_t frame = keel_cursor_word(chunk);
        const keel_aseprite_cel *linked = frame < self->frame ? find_cel(self->sprite, frame, cel->layer) : NULL;
        if (!linked) {
            return broken(self, "a cel is linked to one that is not there");
        }
        *cel = *linked;
        return KEEL_OK;
    }
    cel->grid.width = keel_cursor_word(chunk);
    cel->grid.height = keel_cursor_word(chunk);
    bool wants_tiles = self->sprite->layers[cel->layer].tileset.count > 0;
    if (type > CEL_TILES || (type == CEL_TILES) != wants_tiles || (wants_tiles && keel_cursor_word(chunk) != 32)) {
        keel_import_warn(self->importer, self->path, 0, "a cel in frame %d is not drawn: Keel does not know its kind",
                         (int)self->frame + 1);
        cel->grid = (keel_aseprite_grid){0};
        return KEEL_OK;
    }
    if (wants_tiles) {
        cel->id_bits = keel_cursor_number(chunk, 4);
        cel->flip_x_bits = keel_cursor_number(chunk, 4);
        cel->flip_y_bits = keel_cursor_number(chunk, 4);
        cel->transpose_bits = keel_cursor_number(chunk, 4);
        keel_cursor_take(chunk, 10);
    }
    cel->grid.bytes = chunk->bytes;
    cel->grid.size = chunk->size;
    cel->grid.compressed = type != CEL_RAW;
    return KEEL_OK;
}

static keel_status read_cel(reader *self, keel_cursor *chunk)
{
    keel_aseprite *sprite = self->sprite;
    keel_aseprite_cel cel = {.layer = keel_cursor_word(chunk)};
    if (cel.layer >= sprite->layer_count || find_cel(sprite, self->frame, cel.layer)) {
        return broken(self, "a cel has no layer of its own");
    }
    if (!sprite->layers[cel.layer].shown) {
        return KEEL_OK;
    }
    if (sprite->cels.size / sizeof cel == KEEL_ASEPRITE_CEL_LIMIT) {
        return past_limit(self, KEEL_ASEPRITE_CEL_LIMIT, "cels");
    }
    keel_cursor place = keel_cursor_take(chunk, 5);
    int32_t type = keel_cursor_word(chunk);
    int32_t z_index = (int16_t)keel_cursor_word(chunk);
    keel_cursor_take(chunk, 5);
    keel_status status = read_cel_content(self, chunk, type, &cel);
    if (status != KEEL_OK) {
        return status;
    }
    cel.x = (int16_t)keel_cursor_word(&place);
    cel.y = (int16_t)keel_cursor_word(&place);
    cel.opacity = keel_cursor_byte(&place);
    cel.z_index = z_index;
    keel_buffer_add(&sprite->cels, &cel, sizeof cel);
    if (sprite->cels.failed) {
        return keel_fail_memory(self->error);
    }
    sprite->frames[self->frame].cel_count++;

    const keel_aseprite_tileset *tileset = &sprite->layers[cel.layer].tileset;
    int64_t tile_area = tileset->count > 0 ? tileset->pixels.width * tileset->tile_height : 1;
    return spend(self, ((int64_t)cel.grid.width * cel.grid.height + tileset->count) * tile_area);
}

static keel_status read_tags(const reader *self, keel_cursor *chunk)
{
    int32_t count = keel_cursor_word(chunk);
    keel_cursor_take(chunk, 8);
    for (; count > 0 && !chunk->ran_out; count--) {
        if (self->sprite->tags.size / sizeof(keel_sheet_tag) == KEEL_SHEET_MAX_TAGS) {
            return past_limit(self, KEEL_SHEET_MAX_TAGS, "tags");
        }
        keel_sheet_tag tag = {.first = keel_cursor_word(chunk)};
        tag.count = keel_cursor_word(chunk) - tag.first + 1;
        tag.direction = keel_cursor_byte(chunk);
        tag.repeat = keel_cursor_word(chunk);
        keel_cursor_take(chunk, 10);
        keel_cursor name = string(chunk);
        keel_sheet_tag_name(self->importer, self->path, &tag, (const char *)name.bytes, name.size);
        keel_buffer_add(&self->sprite->tags, &tag, sizeof tag);
    }
    return KEEL_OK;
}

/* Each key holds from its frame on. */
static void read_slice(reader *self, keel_cursor *chunk)
{
    uint32_t keys = keel_cursor_number(chunk, 4);
    uint32_t flags = keel_cursor_number(chunk, 4);
    keel_cursor_take(chunk, 4);
    string(chunk);
    if (self->has_pivot || !(flags & SLICE_HAS_PIVOT)) {
        return;
    }
    self->has_pivot = true;
    for (uint32_t key = 0; key < keys && key < KEEL_SHEET_MAX_FRAMES && !chunk->ran_out; key++) {
        uint32_t first = keel_cursor_number(chunk, 4);
        keel_cursor corner = keel_cursor_take(chunk, 8);
        keel_cursor_take(chunk, flags & SLICE_HAS_CENTER ? 24 : 8);
        keel_vec2 pivot;
        pivot.x = (float)(int32_t)(keel_cursor_number(&corner, 4) + keel_cursor_number(chunk, 4));
        pivot.y = (float)(int32_t)(keel_cursor_number(&corner, 4) + keel_cursor_number(chunk, 4));
        for (uint32_t frame = first; frame < (uint32_t)self->sprite->frame_count; frame++) {
            self->sprite->frames[frame].pivot = pivot;
        }
    }
}

static keel_status read_chunk(reader *self, keel_cursor chunk)
{
    keel_status status = KEEL_OK;
    switch (keel_cursor_word(&chunk)) {
    case CHUNK_OLD_PALETTE:
        read_old_palette(self, &chunk, 255);
        break;
    case CHUNK_SIX_BIT_PALETTE:
        read_old_palette(self, &chunk, 63);
        break;
    case CHUNK_PALETTE:
        read_palette(self, &chunk);
        break;
    case CHUNK_TILESET:
        status = read_tileset(self, &chunk);
        break;
    case CHUNK_LAYER:
        status = read_layer(self, &chunk);
        break;
    case CHUNK_CEL:
        status = read_cel(self, &chunk);
        break;
    case CHUNK_TAGS:
        status = read_tags(self, &chunk);
        break;
    case CHUNK_SLICE:
        read_slice(self, &chunk);
        break;
    default:
        break; /* notes, colour profiles and the like */
    }
    return chunk.ran_out ? broken(self, "a chunk is cut short") : status;
}

static keel_status read_frame(reader *self, keel_cursor bytes)
{
    keel_aseprite *sprite = self->sprite;
    keel_aseprite_frame *frame = &sprite->frames[self->frame];
    if (keel_cursor_word(&bytes) != FRAME_MAGIC) {
        return broken(self, bytes.ran_out ? "it ends early" : "a header is damaged");
    }
    uint32_t old_count = keel_cursor_number(&bytes, 2);
    int32_t milliseconds = keel_cursor_word(&bytes);
    keel_cursor_take(&bytes, 2);
    uint32_t count = keel_cursor_number(&bytes, 4);
    frame->milliseconds = milliseconds > 0 ? milliseconds : frame->milliseconds;
    frame->first_cel = (int32_t)(sprite->cels.size / sizeof(keel_aseprite_cel));
    if (self->frame > 0) {
        memcpy(frame->palette, frame[-1].palette, sizeof frame->palette);
    }
    self->has_new_palette = false;

    keel_status status = KEEL_OK;
    for (count = count > 0 ? count : old_count; count > 0 && status == KEEL_OK; count--) {
        status = read_chunk(self, section(&bytes));
    }
    int64_t canvases = 1;
    for (int32_t i = 0; sprite->composes_groups && i < sprite->layer_count; i++) {
        canvases += sprite->layers[i].is_group && sprite->layers[i].shown;
    }
    return status == KEEL_OK ? spend(self, canvases * sprite->width * sprite->height) : status;
}

static keel_status read_header(reader *self, keel_cursor header, int32_t most_frames)
{
    keel_aseprite *sprite = self->sprite;
    keel_cursor_take(&header, 6);
    sprite->frame_count = keel_min_int(keel_cursor_word(&header), most_frames);
    sprite->width = keel_cursor_word(&header);
    sprite->height = keel_cursor_word(&header);
    int32_t depth = keel_cursor_word(&header);
    uint32_t flags = keel_cursor_number(&header, 4);
    int32_t milliseconds = keel_cursor_word(&header);
    keel_cursor_take(&header, 8);
    sprite->clear_index = keel_cursor_byte(&header);
    keel_cursor_take(&header, 5);
    int32_t pixel_width = keel_cursor_byte(&header);
    int32_t pixel_height = keel_cursor_byte(&header);

    if (sprite->frame_count == 0 || (depth != 8 && depth != 16 && depth != 32)) {
        return broken(self, header.ran_out ? "it ends early" : "a header is damaged");
    }
    if (sprite->frame_count > KEEL_SHEET_MAX_FRAMES) {
        return past_limit(self, KEEL_SHEET_MAX_FRAMES, "frames");
    }
    if (pixel_width != pixel_height && pixel_width > 0 && pixel_height > 0) {
        keel_import_warn(self->importer, self->path, 0, "its pixels are %d:%d, and are drawn square", (int)pixel_width,
                         (int)pixel_height);
    }
    sprite->pixel_size = depth / 8;
    sprite->composes_groups = flags & FILE_COMPOSES_GROUPS;
    self->has_opacity = flags & FILE_HAS_OPACITY;
    sprite->frames = calloc((size_t)sprite->frame_count, sizeof *sprite->frames);
    sprite->layers = calloc(KEEL_ASEPRITE_LAYER_LIMIT, sizeof *sprite->layers);
    if (!sprite->frames || !sprite->layers) {
        return keel_fail_memory(self->error);
    }
    for (int32_t i = 0; i < sprite->frame_count; i++) {
        sprite->frames[i].milliseconds = milliseconds;
        sprite->frames[i].pivot = (keel_vec2){(float)sprite->width / 2, (float)sprite->height / 2};
    }
    return KEEL_OK;
}

keel_status keel_aseprite_read(const keel_importer *importer, const char *path, const uint8_t *bytes, size_t size,
                               int32_t most_frames, keel_aseprite *sprite, keel_error *error)
{
    *sprite = (keel_aseprite){0};
    reader self = {.importer = importer, .path = path, .error = error, .sprite = sprite};
    keel_cursor file = {.bytes = bytes, .size = size};
    keel_status status = read_header(&self, keel_cursor_take(&file, HEADER_SIZE), most_frames);
    for (; status == KEEL_OK && self.frame < sprite->frame_count; self.frame++) {
        status = read_frame(&self, section(&file));
    }
    bool lost = self.tilesets.failed || sprite->tags.failed;
    keel_buffer_free(&self.tilesets);
    return lost ? keel_fail_memory(error) : status;
}

void keel_aseprite_free(keel_aseprite *sprite)
{
    free(sprite->frames);
    free(sprite->layers);
    keel_buffer_free(&sprite->cels);
    keel_buffer_free(&sprite->tags);
    *sprite = (keel_aseprite){0};
}
