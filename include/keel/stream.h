/* Spawns a world's segments from a fixed pool as the view nears them, a few each tick, and recycles those left behind.
 * Each holds a slot, an index into arrays of your own, until it is recycled.
 *
 *     keel_stream_desc desc = {.cell_size = 80, .view = {400, 240}, .margin = 40};
 *     size_t size = keel_stream_size(&desc);
 *     keel_stream *stream = keel_stream_init(malloc(size), size, &desc);
 *
 *     keel_stream_update(stream, camera.position, camera.angle, 2);
 *     keel_cover_tiles spawned = keel_stream_spawned(stream);
 *     for (int32_t i = 0; i < spawned.count; i++) {
 *         keel_cover_tile tile = spawned.tiles[i];
 *         build(&pool[tile.slot], keel_world_grid_id(world, tile.cell), keel_bit_matrix_get(taken, tile.cell));
 *     }
 *
 * The stream knows only what is in the pool. What has been visited or taken belongs in the world's flags. */
#ifndef KEEL_STREAM_H
#define KEEL_STREAM_H

#include "keel/view_cover.h"

KEEL_BEGIN_DECLS

/* A budget that leaves nothing waiting, for the start of a level or a teleport. */
#define KEEL_STREAM_ALL INT32_MAX

typedef struct keel_stream keel_stream;

typedef struct keel_stream_desc {
    float cell_size; /* world units, at least 1 */
    keel_vec2 view;  /* width and height in world units */
    float margin;    /* how far outside the view a segment is wanted, so that it has spawned before it shows */
} keel_stream_desc;

/* The slots that the pool needs, at any place and angle. Both are 0 if `desc` is invalid. */
int32_t keel_stream_capacity(const keel_stream_desc *desc);
size_t keel_stream_size(const keel_stream_desc *desc);

/* Starts empty. NULL if `desc` is invalid or the memory is missing or too small. The block has no pointers. */
keel_stream *keel_stream_init(void *memory, size_t size, const keel_stream_desc *desc);

/* Moves the view, recycles all that is no longer wanted, and spawns up to `budget` of the segments that wait, nearest
 * to `center` first. KEEL_RANGE, with no events, for a centre that keel_view_cover_update refuses. */
keel_status keel_stream_update(keel_stream *stream, keel_vec2 center, float angle, int32_t budget);

/* The last update's events. Deal with the recycled first: the spawned may have taken their slots. A segment that left
 * before its turn came is in neither. */
keel_cover_tiles keel_stream_recycled(const keel_stream *stream);
keel_cover_tiles keel_stream_spawned(const keel_stream *stream);

/* How many segments are wanted but have not spawned yet. */
int32_t keel_stream_waiting(const keel_stream *stream);

/* -1 unless the segment is in the pool now. */
int32_t keel_stream_slot(const keel_stream *stream, keel_cell cell);

/* Outlines each segment that is wanted: blue with its slot if in the pool, green if just spawned, red if waiting. */
void keel_stream_debug_draw(const keel_stream *stream, const keel_debug_draw *draw);

KEEL_END_DECLS

#endif
