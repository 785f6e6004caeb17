#include "world/sectors_private.h"

#include <math.h>

/* A turned rectangle. */
typedef struct turned_view {
    keel_vec2 center, half_size, axis;
} turned_view;

/* For a box that overlaps the view's upright bounds: whether neither of the view's own axes parts the two. */
static bool view_overlaps(const turned_view *view, keel_rect box)
{
    keel_vec2 half = keel_vec2_scale(keel_vec2_sub(box.max, box.min), 0.5f);
    keel_vec2 offset = keel_vec2_unrotate(keel_vec2_sub(keel_vec2_add(box.min, half), view->center), view->axis);
    float cosine = fabsf(view->axis.x), sine = fabsf(view->axis.y);
    return !(fabsf(offset.x) >= view->half_size.x + half.x * cosine + half.y * sine ||
             fabsf(offset.y) >= view->half_size.y + half.x * sine + half.y * cosine);
}

static int32_t gather(const keel_sectors *sectors, keel_rect box, const turned_view *view, uint32_t layers,
                      uint32_t *ids, int32_t capacity)
{
    int32_t count = 0;
    if (!(box.min.x <= box.max.x && box.min.y <= box.max.y)) {
        return 0;
    }
    for (int32_t kind = 0; kind < SECTORS_KINDS; kind++) {
        sectors_table table = sectors_table_of(sectors, kind);
        for (int32_t level = 0; level < sectors->grid_count; level++) {
            if (sectors_run_is_empty(sectors_whole_grid(sectors, &table, level))) {
                continue;
            }
            sectors_block block = sectors_near(sectors, level, box);
            for (int32_t row = block.first.y; row <= block.last.y; row++) {
                sectors_run run = sectors_in_row(sectors, &table, level, block, row);
                for (int32_t i = run.first; i < run.end; i++) {
                    if (sectors_overlaps(&table, i, box, layers) &&
                        (!view || view_overlaps(view, sectors_box(&table, i))) && count++ < capacity) {
                        ids[count - 1] = table.ids[i];
                    }
                }
            }
        }
    }
    return count;
}

int32_t keel_sectors_in_box(const keel_sectors *sectors, keel_rect box, uint32_t layers, uint32_t *ids,
                            int32_t capacity)
{
    return gather(sectors, box, NULL, layers, ids, capacity);
}

int32_t keel_sectors_in_view(const keel_sectors *sectors, keel_vec2 center, keel_vec2 size, float angle,
                             uint32_t layers, uint32_t *ids, int32_t capacity)
{
    turned_view view = {center, keel_vec2_scale(size, 0.5f), keel_vec2_from_angle(angle)};
    float cosine = fabsf(view.axis.x), sine = fabsf(view.axis.y);
    keel_vec2 reach = {view.half_size.x * cosine + view.half_size.y * sine,
                       view.half_size.x * sine + view.half_size.y * cosine};
    keel_rect bounds = {keel_vec2_sub(center, reach), keel_vec2_add(center, reach)};
    return size.x >= 0 && size.y >= 0 ? gather(sectors, bounds, &view, layers, ids, capacity) : 0;
}

typedef struct ray_search {
    keel_vec2 from, step;
    uint32_t layers;
    keel_thing_hit *hits;
    int32_t capacity, count;
} ray_search;

/* Fractions of the way along a ray. */
typedef struct ray_part {
    float enter, leave;
} ray_part;

/* What is left of `part` where one coordinate is between `low` and `high`. */
static ray_part clip(ray_part part, float start, float step, float low, float high)
{
    if (step == 0) {
        return start > low && start < high ? part : (ray_part){1, 0};
    }
    float first = (low - start) / step, second = (high - start) / step;
    return (ray_part){keel_max(part.enter, keel_min(first, second)), keel_min(part.leave, keel_max(first, second))};
}

static void keep_in_order(ray_search *search, keel_thing_hit hit)
{
    int32_t place = keel_min_int(search->count++, search->capacity);
    for (; place > 0; place--) {
        keel_thing_hit before = search->hits[place - 1];
        if (before.fraction < hit.fraction || (before.fraction == hit.fraction && before.id <= hit.id)) {
            break;
        }
        if (place < search->capacity) {
            search->hits[place] = before;
        }
    }
    if (place < search->capacity) {
        search->hits[place] = hit;
    }
}

/* The part of the ray that can meet things filed in one row, which reach into the next. A little to spare covers
 * rounding, and the rows at the edges go on for ever. */
static keel_rect ray_in_row(const keel_sectors *sectors, const ray_search *search, int32_t level, int32_t row)
{
    float size = sectors->sector_size * (float)(1 << level * SECTORS_GRID_SHIFT), spare = sectors->sector_size / 4;
    float top = row == 0 ? -INFINITY : sectors->origin.y + (float)row * size - spare;
    float bottom =
        row + 2 >= sectors->grids[level].rows ? INFINITY : sectors->origin.y + (float)(row + 2) * size + spare;
    ray_part part = clip((ray_part){0, 1}, search->from.y, search->step.y, top, bottom);
    float first = search->from.x + search->step.x * part.enter, last = search->from.x + search->step.x * part.leave;
    return (keel_rect){{keel_min(first, last) - spare, top}, {keel_max(first, last) + spare, bottom}};
}

static void search_grid(const keel_sectors *sectors, const sectors_table *table, int32_t level, ray_search *search)
{
    float end = search->from.y + search->step.y;
    keel_rect band = {{0, keel_min(search->from.y, end)}, {0, keel_max(search->from.y, end)}};
    sectors_block rows = sectors_near(sectors, level, band);
    for (int32_t row = rows.first.y; row <= rows.last.y; row++) {
        sectors_block block = sectors_near(sectors, level, ray_in_row(sectors, search, level, row));
        sectors_run run = sectors_in_row(sectors, table, level, block, row);
        for (int32_t i = run.first; i < run.end; i++) {
            ray_part part = clip((ray_part){0, 1}, search->from.x, search->step.x, table->min_x[i], table->max_x[i]);
            part = clip(part, search->from.y, search->step.y, table->min_y[i], table->max_y[i]);
            if (part.enter < part.leave && (table->layers[i] & search->layers)) {
                keep_in_order(search, (keel_thing_hit){table->ids[i], part.enter});
            }
        }
    }
}

int32_t keel_sectors_on_ray(const keel_sectors *sectors, keel_vec2 from, keel_vec2 to, uint32_t layers,
                            keel_thing_hit *hits, int32_t capacity)
{
    ray_search search = {from, keel_vec2_sub(to, from), layers, hits, keel_max_int(capacity, 0), 0};
    if (!keel_is_finite(search.step.x) || !keel_is_finite(search.step.y)) {
        return 0;
    }
    for (int32_t kind = 0; kind < SECTORS_KINDS; kind++) {
        sectors_table table = sectors_table_of(sectors, kind);
        for (int32_t level = 0; level < sectors->grid_count; level++) {
            if (!sectors_run_is_empty(sectors_whole_grid(sectors, &table, level))) {
                search_grid(sectors, &table, level, &search);
            }
        }
    }
    return search.count;
}
