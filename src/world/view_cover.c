/* A view is convex, so it covers one span of each row of tiles. An update compares the old spans with the new, and
 * costs the rows plus the tiles that change. */
#include "keel/view_cover.h"

#include <string.h>

#define MOST_TILES_ACROSS 1000.0f
#define FARTHEST_CENTER (10 * KEEL_WORLD_LIMIT)

/* Columns, or rows, from `first` up to but not including `end`. */
typedef struct span {
    int32_t first, end;
} span;

/* A view in tiles, measured from the corner of the tile that holds its centre so that it is exact far from home. */
typedef struct footprint {
    keel_cell home;
    keel_vec2 center;
    keel_vec2 along; /* the direction of its width */
    keel_vec2 half_size;
    span columns, rows; /* of its bounding box, in the world */
} footprint;

/* Three arrays follow:
 *   tiles[capacity]   those in view, then the free slots, most recently freed first
 *   left[capacity]    the last update's leavers
 *   places[side^2]    where each cell is in `tiles`; it wraps round, being larger than any view */
struct keel_view_cover {
    keel_view_cover_desc desc;
    int32_t capacity, side;
    int32_t count, entered_count, left_count;
    footprint view;
    keel_cover_tile tiles[];
};

static keel_vec2 largest_view_in_tiles(const keel_view_cover_desc *desc)
{
    const float rounding = 0.01f;
    return (keel_vec2){desc->largest_view.x / desc->tile_size + rounding,
                       desc->largest_view.y / desc->tile_size + rounding};
}

int32_t keel_view_cover_capacity(const keel_view_cover_desc *desc)
{
    if (!desc || !(desc->tile_size >= 1 && desc->tile_size <= FARTHEST_CENTER) ||
        !(desc->largest_view.x > 0 && desc->largest_view.y > 0) ||
        !(keel_vec2_length(desc->largest_view) <= MOST_TILES_ACROSS * desc->tile_size)) {
        return 0;
    }
    /* The tiles touched are the lattice points in the view swept by one tile. A convex shape holds at most its area,
     * plus half its perimeter, plus one, and the swept area is largest at 45 degrees. */
    keel_vec2 size = largest_view_in_tiles(desc);
    return (int32_t)(size.x * size.y + (1 + sqrtf(2.0f)) * (size.x + size.y)) + 4;
}

/* A power of two, so that wrapping is a mask. */
static int32_t places_side(const keel_view_cover_desc *desc)
{
    int32_t side = 2;
    while ((float)side < keel_vec2_length(largest_view_in_tiles(desc)) + 2) {
        side *= 2;
    }
    return side;
}

size_t keel_view_cover_size(const keel_view_cover_desc *desc)
{
    size_t capacity = (size_t)keel_view_cover_capacity(desc);
    if (capacity == 0) {
        return 0;
    }
    size_t side = (size_t)places_side(desc);
    return sizeof(keel_view_cover) + 2 * capacity * sizeof(keel_cover_tile) + side * side * sizeof(int32_t);
}

keel_view_cover *keel_view_cover_init(void *memory, size_t size, const keel_view_cover_desc *desc)
{
    size_t needed = keel_view_cover_size(desc);
    if (!memory || needed == 0 || size < needed) {
        return NULL;
    }
    keel_view_cover *cover = memset(memory, 0, needed);
    cover->desc = *desc;
    cover->capacity = keel_view_cover_capacity(desc);
    cover->side = places_side(desc);
    for (int32_t slot = 0; slot < cover->capacity; slot++) {
        cover->tiles[slot].slot = slot;
    }
    return cover;
}

static int32_t *place_of(const keel_view_cover *cover, keel_cell cell)
{
    int32_t *places = (int32_t *)(cover->tiles + 2 * cover->capacity), mask = cover->side - 1;
    return &places[(cell.y & mask) * cover->side + (cell.x & mask)];
}

/* The whole numbers strictly within `reach` of `middle`, counted from `home`. */
static span span_about(int32_t home, float middle, float reach)
{
    return (span){home + keel_floor_to_int(middle - reach) + 1, home - keel_floor_to_int(-middle - reach)};
}

static span shared_span(span a, span b)
{
    return (span){keel_max_int(a.first, b.first), keel_min_int(a.end, b.end)};
}

static footprint footprint_of(float tile_size, keel_vec2 center, keel_vec2 size, float angle)
{
    footprint view = {.home = {keel_floor_to_int(center.x / tile_size), keel_floor_to_int(center.y / tile_size)},
                      .along = keel_vec2_from_angle(angle),
                      .half_size = {size.x / (2 * tile_size), size.y / (2 * tile_size)}};
    view.center = (keel_vec2){(center.x - (float)view.home.x * tile_size) / tile_size,
                              (center.y - (float)view.home.y * tile_size) / tile_size};
    float cosine = fabsf(view.along.x), sine = fabsf(view.along.y);
    keel_vec2 half_box = {cosine * view.half_size.x + sine * view.half_size.y,
                          sine * view.half_size.x + cosine * view.half_size.y};
    view.columns = span_about(view.home.x, view.center.x - 0.5f, half_box.x + 0.5f);
    view.rows = span_about(view.home.y, view.center.y - 0.5f, half_box.y + 0.5f);
    return view;
}

/* The tiles of a row that one of the view's own axes does not separate from it. */
static span columns_along_axis(const footprint *view, int32_t row, keel_vec2 axis, float half_length)
{
    if (fabsf(axis.x) < 1e-6f) {
        return view->columns; /* the bounding box's rows have made this test */
    }
    float reach = half_length + (fabsf(axis.x) + fabsf(axis.y)) / 2;
    float down = (float)(row - view->home.y) + 0.5f - view->center.y;
    return span_about(view->home.x, view->center.x - 0.5f - down * axis.y / axis.x, reach / fabsf(axis.x));
}

static span columns_in_row(const footprint *view, int32_t row)
{
    if (row < view->rows.first || row >= view->rows.end) {
        return (span){0};
    }
    span width_ways = columns_along_axis(view, row, view->along, view->half_size.x);
    span height_ways = columns_along_axis(view, row, keel_vec2_right(view->along), view->half_size.y);
    return shared_span(view->columns, shared_span(width_ways, height_ways));
}

static void leave(keel_view_cover *cover, keel_cell cell)
{
    int32_t place = *place_of(cover, cell);
    keel_cover_tile leaver = cover->tiles[place], last = cover->tiles[--cover->count];
    cover->tiles[place] = last;
    *place_of(cover, last.cell) = place;
    cover->tiles[cover->count] = leaver;
    cover->tiles[cover->capacity + cover->left_count++] = leaver;
}

static void enter(keel_view_cover *cover, keel_cell cell)
{
    *place_of(cover, cell) = cover->count;
    cover->tiles[cover->count++].cell = cell;
    cover->entered_count++;
}

/* Calls `visit` on each tile that `view` has and `other` lacks. */
static void visit_difference(keel_view_cover *cover, const footprint *view, const footprint *other,
                             void (*visit)(keel_view_cover *cover, keel_cell cell))
{
    for (int32_t y = view->rows.first; y < view->rows.end; y++) {
        span columns = columns_in_row(view, y), skipped = shared_span(columns, columns_in_row(other, y));
        for (int32_t x = columns.first; x < columns.end; x++) {
            if (x == skipped.first && x < skipped.end) {
                x = skipped.end - 1;
            } else {
                visit(cover, (keel_cell){x, y});
            }
        }
    }
}

keel_status keel_view_cover_update(keel_view_cover *cover, keel_vec2 center, keel_vec2 view_size, float angle)
{
    cover->entered_count = cover->left_count = 0;
    keel_vec2 largest = cover->desc.largest_view;
    if (!(view_size.x > 0 && view_size.x <= largest.x && view_size.y > 0 && view_size.y <= largest.y) ||
        !(fabsf(center.x) <= FARTHEST_CENTER && fabsf(center.y) <= FARTHEST_CENTER)) {
        return KEEL_RANGE;
    }
    footprint view = footprint_of(cover->desc.tile_size, center, view_size, angle);
    visit_difference(cover, &cover->view, &view, leave);
    visit_difference(cover, &view, &cover->view, enter);
    cover->view = view;
    return KEEL_OK;
}

keel_cover_tiles keel_view_cover_tiles(const keel_view_cover *cover)
{
    return (keel_cover_tiles){cover->tiles, cover->count};
}

keel_cover_tiles keel_view_cover_left(const keel_view_cover *cover)
{
    return (keel_cover_tiles){cover->tiles + cover->capacity, cover->left_count};
}

keel_cover_tiles keel_view_cover_entered(const keel_view_cover *cover)
{
    return (keel_cover_tiles){cover->tiles + cover->count - cover->entered_count, cover->entered_count};
}

int32_t keel_view_cover_slot(const keel_view_cover *cover, keel_cell cell)
{
    int32_t place = *place_of(cover, cell);
    keel_cover_tile tile = cover->tiles[place];
    return place < cover->count && tile.cell.x == cell.x && tile.cell.y == cell.y ? tile.slot : -1;
}

void keel_view_cover_debug_draw(const keel_view_cover *cover, const keel_debug_draw *draw)
{
    float size = cover->desc.tile_size;
    for (int32_t i = 0; i < cover->count; i++) {
        keel_cover_tile tile = cover->tiles[i];
        keel_vec2 corner = {(float)tile.cell.x * size, (float)tile.cell.y * size};
        keel_rect rect = {corner, {corner.x + size, corner.y + size}};
        keel_color color = i < cover->count - cover->entered_count ? KEEL_DEBUG_BLUE : KEEL_DEBUG_GREEN;
        if (keel_debug_shows(draw, rect)) {
            keel_debug_box(draw, rect, color);
            keel_debug_text(draw, keel_vec2_lerp(rect.min, rect.max, 0.5f), color, "%d", (int)tile.slot);
        }
    }
}
