/* A view cover says which segments are wanted and gives each its slot. This adds the queue between that and spawning.
 */
#include "keel/stream.h"

#include <string.h>

/* Four parts follow:
 *   queue[capacity]      the segments that wait, then those that the last update spawned
 *   recycled[capacity]
 *   in_pool[capacity]    a flag for each slot
 *   the view cover */
struct keel_stream {
    keel_view_cover_desc wanted;
    int32_t capacity;
    int32_t waiting, spawned_count, recycled_count;
    keel_cover_tile queue[];
};

static keel_view_cover_desc cover_for(const keel_stream_desc *desc)
{
    if (!desc || !(desc->margin >= 0 && desc->view.x > 0 && desc->view.y > 0)) {
        return (keel_view_cover_desc){0};
    }
    return (keel_view_cover_desc){desc->cell_size, {desc->view.x + 2 * desc->margin, desc->view.y + 2 * desc->margin}};
}

static uint32_t *in_pool(const keel_stream *stream)
{
    return (uint32_t *)&stream->queue[(ptrdiff_t)2 * stream->capacity];
}

static keel_view_cover *cover_of(const keel_stream *stream)
{
    return (keel_view_cover *)&in_pool(stream)[stream->capacity];
}

int32_t keel_stream_capacity(const keel_stream_desc *desc)
{
    keel_view_cover_desc wanted = cover_for(desc);
    return keel_view_cover_capacity(&wanted);
}

size_t keel_stream_size(const keel_stream_desc *desc)
{
    keel_view_cover_desc wanted = cover_for(desc);
    size_t slots = (size_t)keel_view_cover_capacity(&wanted), slot = 2 * sizeof(keel_cover_tile) + sizeof(uint32_t);
    return slots ? sizeof(keel_stream) + slots * slot + keel_view_cover_size(&wanted) : 0;
}

keel_stream *keel_stream_init(void *memory, size_t size, const keel_stream_desc *desc)
{
    size_t needed = keel_stream_size(desc);
    if (!memory || needed == 0 || size < needed) {
        return NULL;
    }
    keel_stream *stream = memset(memory, 0, needed);
    stream->wanted = cover_for(desc);
    stream->capacity = keel_stream_capacity(desc);
    keel_view_cover_init(cover_of(stream), keel_view_cover_size(&stream->wanted), &stream->wanted);
    return stream;
}

static void forget_unwanted(keel_stream *stream)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < stream->waiting; i++) {
        if (keel_view_cover_slot(cover_of(stream), stream->queue[i].cell) >= 0) {
            stream->queue[kept++] = stream->queue[i];
        }
    }
    stream->waiting = kept;
}

static void recycle(keel_stream *stream, keel_cover_tiles left)
{
    for (int32_t i = 0; i < left.count; i++) {
        if (in_pool(stream)[left.tiles[i].slot]) {
            in_pool(stream)[left.tiles[i].slot] = 0;
            stream->queue[stream->capacity + stream->recycled_count++] = left.tiles[i];
        }
    }
    if (stream->recycled_count < left.count) {
        forget_unwanted(stream);
    }
}

static keel_rect rect_of(const keel_stream *stream, keel_cell cell)
{
    float size = stream->wanted.tile_size;
    keel_vec2 corner = {(float)cell.x * size, (float)cell.y * size};
    return (keel_rect){corner, {corner.x + size, corner.y + size}};
}

static keel_vec2 middle_of(keel_rect rect)
{
    return keel_vec2_lerp(rect.min, rect.max, 0.5f);
}

static void put_nearest_last(keel_stream *stream, keel_vec2 center)
{
    int32_t nearest = 0;
    float least = 0;
    for (int32_t i = 0; i < stream->waiting; i++) {
        keel_vec2 offset = keel_vec2_sub(middle_of(rect_of(stream, stream->queue[i].cell)), center);
        float distance = keel_vec2_dot(offset, offset);
        if (i == 0 || distance < least) {
            least = distance;
            nearest = i;
        }
    }
    keel_cover_tile chosen = stream->queue[nearest];
    stream->queue[nearest] = stream->queue[stream->waiting - 1];
    stream->queue[stream->waiting - 1] = chosen;
}

keel_status keel_stream_update(keel_stream *stream, keel_vec2 center, float angle, int32_t budget)
{
    keel_view_cover *cover = cover_of(stream);
    stream->spawned_count = stream->recycled_count = 0;
    keel_status status = keel_view_cover_update(cover, center, stream->wanted.largest_view, angle);
    if (status != KEEL_OK) {
        return status;
    }
    recycle(stream, keel_view_cover_left(cover));
    keel_cover_tiles entered = keel_view_cover_entered(cover);
    for (int32_t i = 0; i < entered.count; i++) {
        stream->queue[stream->waiting++] = entered.tiles[i];
    }
    bool must_choose = budget < stream->waiting;
    for (; stream->waiting > 0 && stream->spawned_count < budget; stream->spawned_count++) {
        if (must_choose) {
            put_nearest_last(stream, center);
        }
        in_pool(stream)[stream->queue[--stream->waiting].slot] = 1;
    }
    return KEEL_OK;
}

keel_cover_tiles keel_stream_recycled(const keel_stream *stream)
{
    return (keel_cover_tiles){stream->queue + stream->capacity, stream->recycled_count};
}

keel_cover_tiles keel_stream_spawned(const keel_stream *stream)
{
    return (keel_cover_tiles){stream->queue + stream->waiting, stream->spawned_count};
}

int32_t keel_stream_waiting(const keel_stream *stream)
{
    return stream->waiting;
}

int32_t keel_stream_slot(const keel_stream *stream, keel_cell cell)
{
    int32_t slot = keel_view_cover_slot(cover_of(stream), cell);
    return slot >= 0 && in_pool(stream)[slot] ? slot : -1;
}

static void outline(const keel_stream *stream, keel_cover_tiles tiles, keel_color color, const keel_debug_draw *draw)
{
    for (int32_t i = 0; i < tiles.count; i++) {
        keel_rect rect = rect_of(stream, tiles.tiles[i].cell);
        if (keel_debug_shows(draw, rect)) {
            keel_debug_box(draw, rect, color);
            if (in_pool(stream)[tiles.tiles[i].slot]) {
                keel_debug_text(draw, middle_of(rect), color, "%d", (int)tiles.tiles[i].slot);
            }
        }
    }
}

void keel_stream_debug_draw(const keel_stream *stream, const keel_debug_draw *draw)
{
    outline(stream, keel_view_cover_tiles(cover_of(stream)), KEEL_DEBUG_BLUE, draw);
    outline(stream, keel_stream_spawned(stream), KEEL_DEBUG_GREEN, draw);
    outline(stream, (keel_cover_tiles){stream->queue, stream->waiting}, KEEL_DEBUG_RED, draw);
}
