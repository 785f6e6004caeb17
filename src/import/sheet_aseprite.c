/* Draws each frame of an .aseprite file, trims it, and packs the different ones into rows. */
#include "import/aseprite.h"
#include "import/sheet_draft.h"
#include "keel/hash.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The 1-bit form is dithered after packing. A part keeps its place within the pattern, or else the pattern would jump
 * from frame to frame. */
enum { DITHER_PERIOD = 8 };

typedef struct cutout {
    size_t start; /* in the buffer of colours, in bytes */
    uint64_t hash;
    int32_t original; /* the first frame that looks the same */
} cutout;

static keel_region find_ink(const keel_picture *picture)
{
    keel_cell low = {picture->width, picture->height}, high = {0, 0};
    for (int32_t y = 0; y < picture->height; y++) {
        for (int32_t x = 0; x < picture->width; x++) {
            if (picture->colors[y * picture->width + x] >> 24) {
                low = (keel_cell){keel_min_int(low.x, x), keel_min_int(low.y, y)};
                high = (keel_cell){keel_max_int(high.x, x + 1), y + 1};
            }
        }
    }
    return high.y > 0 ? (keel_region){low.x, low.y, high.x - low.x, high.y - low.y} : (keel_region){0};
}

static void cut_out(const keel_picture *picture, keel_region ink, keel_buffer *colors, cutout *cutouts, int32_t index)
{
    cutout *cut = &cutouts[index];
    *cut = (cutout){.start = colors->size, .hash = keel_hash(&ink, sizeof ink, 0), .original = index};
    for (int32_t y = ink.y; y < ink.y + ink.height; y++) {
        const keel_color *row = picture->colors + y * picture->width + ink.x;
        keel_buffer_add(colors, row, (size_t)ink.width * sizeof *row);
        cut->hash = keel_hash(row, (size_t)ink.width * sizeof *row, cut->hash);
    }
    size_t size = colors->size - cut->start;
    for (int32_t i = 0; size > 0 && i < index; i++) {
        if (cutouts[i].hash == cut->hash &&
            memcmp(colors->bytes + cutouts[i].start, colors->bytes + cut->start, size) == 0) {
            colors->size = cut->start;
            *cut = cutouts[i];
            return;
        }
    }
}

static keel_status draw_frames(const keel_aseprite *sprite, keel_sheet_frame *frames, cutout *cutouts,
                               keel_buffer *colors, keel_error *error)
{
    keel_status status = KEEL_OK;
    for (int32_t i = 0; i < sprite->frame_count && status == KEEL_OK; i++) {
        keel_picture picture;
        status = keel_aseprite_draw(sprite, i, &picture, error);
        keel_region ink = find_ink(&picture);
        cut_out(&picture, ink, colors, cutouts, i);
        keel_picture_free(&picture);
        frames[i] = (keel_sheet_frame){.part = {0, 0, ink.width, ink.height},
                                       .offset = {ink.x, ink.y},
                                       .width = sprite->width,
                                       .height = sprite->height,
                                       .pivot = sprite->frames[i].pivot,
                                       .milliseconds = sprite->frames[i].milliseconds};
    }
    return colors->failed ? keel_fail_memory(error) : status;
}

/* The first place from `at` on that lies in the pattern as `offset` does. */
static int32_t in_step(int32_t at, int32_t offset)
{
    return at + ((offset - at) & (DITHER_PERIOD - 1));
}

/* Gives each part its place, and returns the size that they need. */
static keel_cell arrange(keel_sheet_frame *frames, const cutout *cutouts, int32_t count, int32_t row_width)
{
    keel_cell size = {1, 1}, next = {0, 0};
    for (int32_t i = 0; i < count; i++) {
        keel_region *part = &frames[i].part;
        if (cutouts[i].original != i || part->width == 0) {
            *part = frames[cutouts[i].original].part;
            continue;
        }
        if (next.x > 0 && in_step(next.x, frames[i].offset.x) + part->width > row_width) {
            next = (keel_cell){0, size.y};
        }
        part->x = in_step(next.x, frames[i].offset.x);
        part->y = in_step(next.y, frames[i].offset.y);
        next.x = part->x + part->width;
        size = (keel_cell){keel_max_int(size.x, next.x), keel_max_int(size.y, part->y + part->height)};
    }
    return size;
}

static keel_status pack(keel_sheet_frame *frames, const cutout *cutouts, int32_t count, const keel_buffer *colors,
                        keel_picture *picture, keel_error *error)
{
    size_t area = colors->size / sizeof(keel_color) + (size_t)count * DITHER_PERIOD * DITHER_PERIOD;
    keel_cell size = arrange(frames, cutouts, count, (int32_t)sqrt((double)area));
    keel_status status = keel_picture_create(picture, size.x, size.y, error);
    for (int32_t i = 0; i < count && status == KEEL_OK; i++) {
        keel_region part = frames[i].part;
        size_t row_size = (size_t)part.width * sizeof(keel_color);
        for (int32_t y = 0; y < part.height && colors->bytes; y++) {
            memcpy(picture->colors + (part.y + y) * picture->width + part.x,
                   colors->bytes + cutouts[i].start + (size_t)y * row_size, row_size);
        }
    }
    return status;
}

static keel_status draft_frames(keel_sheet_draft *draft, const keel_aseprite *sprite, keel_error *error)
{
    keel_sheet_frame *frames = keel_buffer_grow(&draft->frames, (size_t)sprite->frame_count * sizeof *frames);
    cutout *cutouts = frames ? calloc((size_t)sprite->frame_count, sizeof *cutouts) : NULL;
    if (!cutouts) {
        return keel_fail_memory(error);
    }
    keel_buffer colors = {0};
    keel_status status = draw_frames(sprite, frames, cutouts, &colors, error);
    if (status == KEEL_OK) {
        status = pack(frames, cutouts, sprite->frame_count, &colors, &draft->picture, error);
    }
    keel_buffer_free(&colors);
    free(cutouts);
    return status;
}

keel_status keel_sheet_draft_aseprite(keel_sheet_draft *draft, const uint8_t *bytes, size_t size, keel_error *error)
{
    keel_aseprite sprite;
    keel_status status = keel_aseprite_read(draft->importer, draft->path, bytes, size, INT32_MAX, &sprite, error);
    if (status == KEEL_OK) {
        status = draft_frames(draft, &sprite, error);
    }
    draft->tags = sprite.tags;
    sprite.tags = (keel_buffer){0};
    keel_aseprite_free(&sprite);
    return status;
}
