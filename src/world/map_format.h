/* The parts of a stored map that only its reader and its builder see. */
#ifndef KEEL_WORLD_MAP_FORMAT_H
#define KEEL_WORLD_MAP_FORMAT_H

#include "keel/map.h"

/* `count` entries of the `cells` table, from `first`, that lie rightwards from `at`. A layer's runs are in reading
 * order and do not overlap, so the gaps of an infinite map cost nothing. */
typedef struct keel_map_run {
    keel_cell at;
    int32_t count, first;
} keel_map_run;

/* An entry of `images` is a keel_map_table too: an offset, and a count of bytes. */
typedef keel_map_table keel_map_blob;

static inline const void *keel_map_entries(const keel_map *map, keel_map_table table)
{
    return (const uint8_t *)map + table.offset;
}

static inline const void *keel_map_entry(const keel_map *map, keel_map_table table, size_t size, int32_t index)
{
    return index >= 0 && index < table.count ? (const uint8_t *)map + table.offset + size * (size_t)index : NULL;
}

/* The index in its table of a span's entry, or -1. */
static inline int32_t keel_map_span_index(keel_map_span span, int32_t index)
{
    return index >= 0 && index < span.count ? span.first + index : -1;
}

static inline bool keel_map_is_before(keel_cell a, keel_cell b)
{
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

/* The index of the tile with that id among `span` of `tiles`, or -1. */
int32_t keel_map_search_tiles(const keel_map_tile *tiles, keel_map_span span, int32_t id);

/* Reads #RRGGBB or #AARRGGBB, with or without the #. */
bool keel_map_parse_color(const char *text, keel_color *color);

#endif
