#include "keel/path_field.h"

#include "ai/steps.h"
#include "world/grid_private.h"

/* A tile's mark is its distance plus 1. That leaves 0 for a blocked tile, which no shorter path can then improve on, so
 * one comparison tests for walls and for progress. */
#define BLOCKED 0u
#define SOURCE 1u
#define SURVEYED (UINT32_MAX - 1)
#define UNREACHED UINT32_MAX

enum {
    BUCKETS = 512,      /* a power of two above the dearest step */
    APPROACHED = 0x8000 /* added to the owner of a tile that is cut off */
};

struct keel_path_field {
    int32_t width, height, padded_count;
    uint32_t blocked_by, moves, has_costs, nearest_approach;
    uint32_t has_owners; /* with one target and nothing cut off, every owner is 0 and none is written */
    uint32_t heads[BUCKETS];
    uint32_t marks[]; /* then the queue, the links if there are any, and the owners */
};

static bool needs_links(uint32_t moves, bool has_costs)
{
    return moves != KEEL_PATH_FOUR_WAY || has_costs;
}

static int32_t owners_start(const keel_path_field *field)
{
    return field->padded_count * (needs_links(field->moves, field->has_costs) ? 4 : 2);
}

static const uint16_t *owners_of(const keel_path_field *field)
{
    return (const uint16_t *)(field->marks + owners_start(field));
}

size_t keel_path_field_size(const keel_path_field_desc *desc)
{
    if (!desc || !keel_grid_sides_are_valid(desc->width, desc->height) || desc->blocked_by == 0 ||
        (uint32_t)desc->moves > KEEL_PATH_CUTTING_CORNERS) {
        return 0;
    }
    size_t tile_size = (needs_links(desc->moves, desc->has_costs) ? 4 : 2) * sizeof(uint32_t) + sizeof(uint16_t);
    return sizeof(keel_path_field) + (size_t)keel_grid_padded_count(desc->width, desc->height) * tile_size;
}

keel_path_field *keel_path_field_init(void *memory, size_t size, const keel_path_field_desc *desc)
{
    size_t needed = keel_path_field_size(desc);
    if (!memory || needed == 0 || size < needed) {
        return NULL;
    }
    keel_path_field *field = memset(memory, 0, needed);
    field->width = desc->width;
    field->height = desc->height;
    field->padded_count = keel_grid_padded_count(desc->width, desc->height);
    field->blocked_by = desc->blocked_by;
    field->moves = desc->moves;
    field->has_costs = desc->has_costs;
    field->nearest_approach = desc->nearest_approach;
    return field;
}

static int32_t step_count(const keel_path_field *field)
{
    return field->moves == KEEL_PATH_FOUR_WAY ? 4 : 8;
}

/* The tile that `step` leads to, or `tile` itself if it would cut a corner that it may not. */
static inline int32_t neighbor(const keel_path_field *field, int32_t tile, int32_t step)
{
    int32_t across = keel_steps[step].x, down = keel_steps[step].y * (field->width + 2);
    bool cuts = step >= 4 && field->moves == KEEL_PATH_EIGHT_WAY &&
                (field->marks[tile + across] == BLOCKED || field->marks[tile + down] == BLOCKED);
    return cuts ? tile : tile + across + down;
}

/* The step that begins the shortest path from a reached tile. A tile's own cost is the same whichever way it is left,
 * so the costs are not needed here. */
static int32_t downhill(const keel_path_field *field, int32_t tile)
{
    const uint16_t *owners = owners_of(field);
    uint64_t best = UINT64_MAX;
#pragma GCC unroll 8
    for (int32_t step = 0; step < 8; step++) {
        int32_t next = step < step_count(field) ? neighbor(field, tile, step) : tile;
        uint32_t distance = field->marks[next] - SOURCE; /* a blocked tile wraps round to the farthest */
        uint64_t length = (uint64_t)distance + (step < 4 ? KEEL_PATH_STRAIGHT_COST : KEEL_PATH_DIAGONAL_COST);
        uint64_t rank = length << 24 | (field->has_owners ? (uint32_t)owners[next] << 8 : 0) | (uint32_t)step;
        best = rank < best ? rank : best;
    }
    return (int32_t)(best & 7);
}

/* One spread from the sources at the front of the queue. */
typedef struct spread {
    keel_path_field *field;
    uint32_t *marks, *queue, *links;
    uint16_t *owners;
    const uint8_t *costs;
    int32_t source_count;
} spread;

static void add_source(spread *from, int32_t tile, int32_t owner)
{
    from->marks[tile] = SOURCE;
    from->owners[tile] = (uint16_t)owner;
    from->queue[from->source_count++] = (uint32_t)tile;
}

static void inherit_owner(const spread *from, int32_t tile)
{
    if (from->marks[tile] != SOURCE) {
        from->owners[tile] = from->owners[neighbor(from->field, tile, downhill(from->field, tile))];
    }
}

/* Queues those of four tiles that `mark` improves on, without a branch: which they are cannot be predicted. All are
 * read first, so that no read waits to learn where the queue was written. */
static inline uint32_t *visit(uint32_t *marks, uint32_t *tail, const uint32_t tiles[4], uint32_t mark)
{
    const uint32_t old[4] = {marks[tiles[0]], marks[tiles[1]], marks[tiles[2]], marks[tiles[3]]};
#pragma GCC unroll 4
    for (int32_t i = 0; i < 4; i++) {
        marks[tiles[i]] = old[i] < mark ? old[i] : mark;
        *tail = tiles[i];
        tail += old[i] > mark;
    }
    return tail;
}

/* Where every step costs the same, a plain queue is already in order of distance. */
static void spread_evenly(const spread *from)
{
    uint32_t *marks = from->marks, *tail = from->queue + from->source_count;
    uint32_t stride = (uint32_t)from->field->width + 2;
    for (const uint32_t *head = from->queue; head < tail; head++) {
        uint32_t tile = *head, mark = marks[tile] + 1;
        tail = visit(marks, tail, (uint32_t[]){tile - stride, tile - 1, tile + 1, tile + stride}, mark);
    }
    for (const uint32_t *head = from->queue; from->field->has_owners && head < tail; head++) {
        inherit_owner(from, (int32_t)*head);
    }
}

/* Tiles are settled in order, so each is improved on at most once by a diagonal step and then once by a straight one.
 * The two kinds of step have a queue each, and each queue stays in order of distance by itself. */
typedef struct queues {
    uint32_t *straight, *diagonal;
} queues;

static inline queues settle(const spread *from, const uint32_t *head, const uint32_t *end, uint32_t mark, queues tails)
{
    uint32_t *marks = from->marks, stride = (uint32_t)from->field->width + 2;
    uint32_t near = mark + KEEL_PATH_STRAIGHT_COST, far = mark + KEEL_PATH_DIAGONAL_COST;
    bool may_cut = from->field->moves == KEEL_PATH_CUTTING_CORNERS;
    for (const uint32_t *tile = head; from->field->has_owners && tile < end; tile++) {
        inherit_owner(from, (int32_t)*tile);
    }
    for (; head < end; head++) {
        uint32_t tile = *head, above = tile - stride, below = tile + stride;
        if (marks[tile] != mark) {
            continue;
        }
        tails.straight = visit(marks, tails.straight, (uint32_t[]){above, tile - 1, tile + 1, below}, near);
        uint32_t corners[4] = {above - 1, above + 1, below - 1, below + 1};
        if (!may_cut) { /* a wall at the side sends the step to the border instead */
            uint32_t up = 0u - (marks[above] != BLOCKED), down = 0u - (marks[below] != BLOCKED);
            uint32_t left = 0u - (marks[tile - 1] != BLOCKED), right = 0u - (marks[tile + 1] != BLOCKED);
            corners[0] &= up & left;
            corners[1] &= up & right;
            corners[2] &= down & left;
            corners[3] &= down & right;
        }
        tails.diagonal = visit(marks, tails.diagonal, corners, far);
    }
    return tails;
}

static void spread_eight_ways(const spread *from)
{
    enum { RING = KEEL_PATH_DIAGONAL_COST + 1 };
    queues heads = {from->queue, from->links}, tails = {from->queue + from->source_count, from->links};
    queues ends[RING]; /* of the tiles at each of the next marks */
    for (int32_t i = 0; i < RING; i++) {
        ends[i] = tails;
    }
    for (uint32_t mark = SOURCE; heads.straight < tails.straight || heads.diagonal < tails.diagonal; mark++) {
        queues end = ends[mark % RING];
        tails = settle(from, heads.straight, end.straight, mark, tails);
        tails = settle(from, heads.diagonal, end.diagonal, mark, tails);
        heads = end;
        ends[(mark + KEEL_PATH_STRAIGHT_COST) % RING].straight = tails.straight;
        ends[(mark + KEEL_PATH_DIAGONAL_COST) % RING].diagonal = tails.diagonal;
    }
}

/* With costs, tiles wait in a ring of lists, one for each mark. For the reason above, two links a tile are enough. */
static void enlist(const spread *from, int32_t tile, uint32_t mark, bool diagonal)
{
    uint32_t link = 2 * (uint32_t)tile + diagonal, *head = &from->field->heads[mark % BUCKETS];
    from->marks[tile] = mark;
    from->links[link] = *head;
    *head = link;
}

/* Returns how many tiles it enlisted. */
static int32_t settle_at_cost(const spread *from, int32_t tile)
{
    const keel_path_field *field = from->field;
    uint32_t straight = field->moves == KEEL_PATH_FOUR_WAY ? 1 : KEEL_PATH_STRAIGHT_COST, mark = from->marks[tile];
    keel_cell here = keel_grid_tile_of(field->width, tile);
    int32_t enlisted = 0;
    if (field->has_owners) {
        inherit_owner(from, tile);
    }
#pragma GCC unroll 8
    for (int32_t step = 0; step < 8; step++) {
        int32_t next = step < step_count(field) ? neighbor(field, tile, step) : tile;
        if (from->marks[next] > mark) {
            keel_cell there = keel_cell_add(here, keel_steps[step]);
            uint32_t offer =
                mark + (step < 4 ? straight : KEEL_PATH_DIAGONAL_COST) + from->costs[there.y * field->width + there.x];
            if (offer < from->marks[next]) {
                enlist(from, next, offer, step >= 4);
                enlisted++;
            }
        }
    }
    return enlisted;
}

static void spread_by_cost(const spread *from)
{
    int32_t waiting = from->source_count;
    for (int32_t i = 0; i < from->source_count; i++) {
        enlist(from, (int32_t)from->queue[i], SOURCE, false);
    }
    for (uint32_t mark = SOURCE; waiting > 0; mark++) {
        uint32_t *head = &from->field->heads[mark % BUCKETS];
        for (; *head; *head = from->links[*head], waiting--) {
            waiting += from->marks[*head / 2] == mark ? settle_at_cost(from, (int32_t)(*head / 2)) : 0;
        }
    }
}

static void spread_out(const spread *from)
{
    if (from->costs) {
        spread_by_cost(from);
    } else if (from->field->moves == KEEL_PATH_FOUR_WAY) {
        spread_evenly(from);
    } else {
        spread_eight_ways(from);
    }
}

/* Queues the unreached region around `first`, and returns its size. */
static int32_t survey(const spread *from, int32_t first)
{
    int32_t count = 1;
    from->queue[0] = (uint32_t)first;
    from->marks[first] = SURVEYED;
    for (int32_t i = 0; i < count; i++) {
        for (int32_t step = 0; step < step_count(from->field); step++) {
            int32_t next = neighbor(from->field, (int32_t)from->queue[i], step);
            if (from->marks[next] == UNREACHED) {
                from->marks[next] = SURVEYED;
                from->queue[count++] = (uint32_t)next;
            }
        }
    }
    return count;
}

/* The squared distance to the nearest target above that target's index; UINT64_MAX if none is on the grid. */
static uint64_t nearest_target(const keel_path_field *field, uint32_t tile, const keel_cell *targets, int32_t count)
{
    keel_cell here = keel_grid_tile_of(field->width, (int32_t)tile);
    uint64_t best = UINT64_MAX;
    for (int32_t i = 0; i < count; i++) {
        if (keel_grid_holds(field->width, field->height, targets[i])) {
            uint64_t rank = (uint64_t)keel_cell_distance_squared(here, targets[i]) << 16 | (uint32_t)i;
            best = rank < best ? rank : best;
        }
    }
    return best;
}

/* Leads a region that holds no target to those of its tiles that lie nearest to one. */
static void approach(spread *from, int32_t first, const keel_cell *targets, int32_t target_count)
{
    int32_t size = survey(from, first);
    uint64_t least = UINT64_MAX;
    for (int32_t i = 0; i < size; i++) {
        uint64_t rank = nearest_target(from->field, from->queue[i], targets, target_count);
        least = rank < least ? rank : least;
    }
    from->source_count = 0;
    for (int32_t i = 0; i < size && least != UINT64_MAX; i++) {
        uint64_t rank = nearest_target(from->field, from->queue[i], targets, target_count);
        if (rank >> 16 == least >> 16) {
            add_source(from, (int32_t)from->queue[i], (int32_t)(rank & 0xFFFF) | APPROACHED);
        }
    }
    spread_out(from);
}

static void clear_marks(uint32_t *restrict marks, const uint8_t *restrict flags, int32_t count, uint8_t blocked_by)
{
    for (; count > 0; count -= KEEL_GRID_BLOCK, marks += KEEL_GRID_BLOCK, flags += KEEL_GRID_BLOCK) {
        for (int32_t i = 0; i < KEEL_GRID_BLOCK; i++) {
            marks[i] =
                (uint32_t)(int8_t)(flags[i] & blocked_by ? 0 : -1); /* BLOCKED or UNREACHED, in a way that vectorises */
        }
    }
}

keel_status keel_path_field_build(keel_path_field *field, const keel_grid *grid, const keel_cell *targets,
                                  int32_t target_count, const uint8_t *costs)
{
    if (grid->width != field->width || grid->height != field->height || target_count < 0 ||
        target_count > KEEL_PATH_MAX_TARGETS || (costs && !field->has_costs)) {
        return KEEL_INVALID;
    }
    uint32_t *marks = field->marks;
    spread from = {.field = field,
                   .marks = marks,
                   .queue = marks + field->padded_count,
                   .links = marks + 2 * field->padded_count,
                   .owners = (uint16_t *)(marks + owners_start(field)),
                   .costs = costs};
    field->has_owners = target_count > 1 || field->nearest_approach;
    clear_marks(marks, grid->flags, field->padded_count, (uint8_t)field->blocked_by);
    for (int32_t i = 0; i < target_count; i++) {
        if (keel_grid_holds(field->width, field->height, targets[i]) &&
            marks[keel_grid_index(field->width, targets[i])] == UNREACHED) {
            add_source(&from, keel_grid_index(field->width, targets[i]), i);
        }
    }
    spread_out(&from);
    int32_t end = field->nearest_approach ? (field->width + 2) * (field->height + 2) : 0;
    for (int32_t tile = 0; tile < end; tile++) {
        if (marks[tile] == UNREACHED) {
            approach(&from, tile, targets, target_count);
        }
    }
    return KEEL_OK;
}

uint32_t keel_path_field_distance(const keel_path_field *field, keel_cell tile)
{
    uint32_t mark = keel_grid_holds(field->width, field->height, tile)
                        ? field->marks[keel_grid_index(field->width, tile)]
                        : BLOCKED;
    return mark == BLOCKED || mark >= SURVEYED ? KEEL_PATH_UNREACHED : mark - SOURCE;
}

static int32_t owner_of(const keel_path_field *field, keel_cell tile)
{
    return field->has_owners ? owners_of(field)[keel_grid_index(field->width, tile)] : 0;
}

int32_t keel_path_field_target(const keel_path_field *field, keel_cell tile)
{
    return keel_path_field_distance(field, tile) == KEEL_PATH_UNREACHED ? -1 : owner_of(field, tile) & ~APPROACHED;
}

bool keel_path_field_arrives(const keel_path_field *field, keel_cell tile)
{
    return keel_path_field_distance(field, tile) != KEEL_PATH_UNREACHED && !(owner_of(field, tile) & APPROACHED);
}

keel_cell keel_path_field_next(const keel_path_field *field, keel_cell tile)
{
    uint32_t distance = keel_path_field_distance(field, tile);
    if (distance == 0 || distance == KEEL_PATH_UNREACHED) {
        return tile;
    }
    return keel_cell_add(tile, keel_steps[downhill(field, keel_grid_index(field->width, tile))]);
}

void keel_path_field_debug_draw(const keel_path_field *field, const keel_grid *grid, const keel_debug_draw *draw)
{
    uint32_t step = field->moves == KEEL_PATH_FOUR_WAY ? 1 : KEEL_PATH_STRAIGHT_COST;
    keel_region shown = keel_grid_shown(grid, draw);
    for (int32_t i = 0; i < shown.width * shown.height; i++) {
        keel_cell tile = {shown.x + i % shown.width, shown.y + i / shown.width};
        int32_t target = keel_path_field_target(field, tile);
        if (target >= 0) {
            keel_debug_text(draw, keel_grid_center(grid, tile), keel_target_color(target), "%u",
                            (unsigned)((keel_path_field_distance(field, tile) + step / 2) / step));
        }
    }
}
