/* Albert Ford's symmetric shadowcasting, with each row of a quarter read and written as bits. */
#include "keel/sight.h"

#include "ai/sight_private.h"

/* A slope runs across a quarter from 0 at one diagonal, through ONE straight ahead, to 2 * ONE at the other, and the
 * tiles at depth d are numbered likewise from 0 to 2d. Slopes are fractions with denominators up to 2^13, kept in fixed
 * point. Where one crosses a row it is off by under 2^26, and unless it hits an edge or a centre it misses by over
 * 2^34, so a margin between the two settles every tie as exact fractions would. */
enum { POINT = 48, WIDEST_FAN = KEEL_GRID_RUN - 4 };
#define ONE (UINT64_C(1) << POINT)
#define MARGIN (UINT64_C(1) << 30)

typedef struct beam {
    uint64_t start, end;
    uint64_t quarter;
} beam;

static int32_t reach_of(const keel_sight_desc *desc)
{
    int32_t side = keel_max_int(desc->width, desc->height);
    return desc->radius == 0 ? side : keel_min_int(desc->radius, side);
}

/* With a spare word, for writes that hang over. */
static int32_t bitmap_words(int32_t reach)
{
    return 2 * (2 * reach + 1) * (2 * reach / 64 + 1) + 1;
}

/* A quarter starts as enough beams that none grows wider than one read of the grid. */
static int32_t fan_count(int32_t reach)
{
    return 2 * reach / WIDEST_FAN + 1;
}

/* A shadow that splits a beam is at least a tile wide, which bounds their number. The spare one takes a write that is
 * made before it is known to be needed. */
static int32_t most_beams(int32_t reach)
{
    return 4 * (2 * reach + fan_count(reach)) + 1;
}

static keel_sight_row *rows_of(keel_sight *sight)
{
    return (keel_sight_row *)(sight->seen + bitmap_words(sight->reach));
}

size_t keel_sight_size(const keel_sight_desc *desc)
{
    if (!desc || !keel_grid_sides_are_valid(desc->width, desc->height) || desc->blocked_by == 0 || desc->radius < 0) {
        return 0;
    }
    int32_t reach = reach_of(desc);
    return sizeof(keel_sight) + (size_t)bitmap_words(reach) * sizeof(uint64_t) +
           (size_t)reach * sizeof(keel_sight_row) + 2 * (size_t)most_beams(reach) * sizeof(beam);
}

keel_sight *keel_sight_init(void *memory, size_t size, const keel_sight_desc *desc)
{
    size_t needed = keel_sight_size(desc);
    if (!memory || needed == 0 || size < needed) {
        return NULL;
    }
    keel_sight *sight = memset(memory, 0, needed);
    sight->width = desc->width;
    sight->height = desc->height;
    sight->blocked_by = desc->blocked_by;
    sight->reach = reach_of(desc);
    sight->simd = keel_simd_available();
    sight->lane_words = 2 * sight->reach / 64 + 1;
    int32_t radius = desc->radius == 0 ? 2 * sight->reach : keel_min_int(desc->radius, 2 * sight->reach);
    for (int32_t depth = 1, half_width = radius; depth <= sight->reach; depth++) {
        while (half_width * half_width + depth * depth > radius * radius) {
            half_width--;
        }
        rows_of(sight)[depth - 1] = (keel_sight_row){ONE / 2 / (uint32_t)depth, depth - half_width, depth + half_width};
    }
    if (sight->reach <= KEEL_SIGHT_NEAR) {
        keel_sight_prepare_near((keel_sight_tile *)(rows_of(sight) + sight->reach), sight->reach);
    }
    return sight;
}

/* `yes` or `no` without a branch, for choices that cannot be predicted. */
static inline uint64_t choose(bool condition, uint64_t yes, uint64_t no)
{
    return no ^ ((yes ^ no) & (0 - (uint64_t)condition));
}

/* Adds to `passing` a beam for each run of open tiles, of `count` from `first`. */
static inline beam *pass_gaps(beam light, keel_sight_row at, uint64_t open, int32_t first, int32_t count, beam *passing)
{
    const uint64_t stop = UINT64_C(1) << 63;
    do {
        uint64_t past_run = open + (open & (0 - open));
        int32_t from = __builtin_ctzll(open | stop), to = __builtin_ctzll(past_run | stop);
        passing->start = choose(from == 0, light.start, (uint32_t)(2 * (first + from) - 1) * at.half_tile);
        passing->end = choose(to == count, light.end, (uint32_t)(2 * (first + to) - 1) * at.half_tile);
        passing->quarter = light.quarter;
        passing += open != 0;
        open &= past_run;
    } while (open);
    return passing;
}

/* Reveals what `light` falls on at one depth, and adds the parts of it that go on to `passing`. */
static inline beam *shine(keel_sight *sight, const keel_sight_quarter *in, beam light, int32_t depth, keel_sight_row at,
                          beam *passing)
{
    uint64_t start = light.start * (uint32_t)depth + MARGIN, end = light.end * (uint32_t)depth + MARGIN;
    int32_t first = keel_max_int((int32_t)((start + ONE / 2) >> POINT), at.first);
    int32_t last = keel_min_int((int32_t)((end + ONE / 2 - 2 * MARGIN) >> POINT), at.last);
    int32_t count = keel_max_int(last - first + 1, 0);
    uint64_t lit = (UINT64_C(1) << count) - 1;
    uint64_t open = ~keel_grid_read_run(&in->lanes, in->grid_bit + depth * in->grid_stride + first) & lit;

    uint64_t misses_first = ((uint64_t)first << POINT) + 2 * MARGIN<start, misses_last = (uint64_t)last << POINT> end;
    uint64_t shown = lit & ~(open & (misses_first | misses_last << count >> 1));
    uint32_t bit = (uint32_t)(sight->reach - depth + first);
    uint64_t *seen = sight->seen + in->seen_word + depth * in->seen_stride + bit / 64;
    seen[0] |= shown << bit % 64;
    if (sight->lane_words > 1) {
        seen[1] |= shown >> 1 >> (63 - bit % 64);
    }
    return pass_gaps(light, at, open, first, count, passing);
}

static inline keel_sight_quarter quarter_of(const keel_sight *sight, const keel_grid *grid, bool columns, int32_t sign)
{
    keel_grid_lanes lanes = keel_grid_lanes_of(grid, (uint8_t)sight->blocked_by, columns);
    keel_cell at = columns ? (keel_cell){sight->origin.y, sight->origin.x} : sight->origin;
    int32_t room = sign < 0 ? at.y + 1 : (columns ? grid->width : grid->height) - at.y;
    return (keel_sight_quarter){lanes,
                                room,
                                keel_grid_lane_bit(&lanes, at.y, at.x),
                                sign * lanes.length - 1,
                                keel_sight_lane(sight, columns, 0),
                                sign * sight->lane_words};
}

static beam *fan_out(int32_t fans, beam *beams)
{
    uint64_t width = 2 * ONE / (uint32_t)fans;
    for (uint32_t i = 0; i < 4 * (uint32_t)fans; i++) {
        *beams++ = (beam){i / 4 * width, (i / 4 + 1) * width, i % 4};
    }
    return beams;
}

/* The quarters advance together, so the processor has several beams to work on at once. */
static void cast_far(keel_sight *sight, const keel_sight_quarter *quarters)
{
    int32_t reach = sight->reach;
    const keel_sight_row *rows = rows_of(sight);
    beam *beams = (beam *)(rows_of(sight) + reach), *spare = beams + most_beams(reach);
    beam *end = fan_out(fan_count(reach), beams);
    for (int32_t depth = 1; depth <= reach && end > beams; depth++) {
        beam *spent = beams, *passing = spare;
        for (const beam *light = beams; light < end; light++) {
            passing = shine(sight, &quarters[light->quarter], *light, depth, rows[depth - 1], passing);
        }
        beams = spare;
        spare = spent;
        end = passing;
    }
}

static void cast_near(keel_sight *sight, const keel_sight_quarter *quarters)
{
    const keel_sight_row *rows = rows_of(sight);
    const keel_sight_tile *tiles = (const keel_sight_tile *)(rows + sight->reach);
#if KEEL_HAS_AVX2
    if (sight->simd) {
        keel_sight_cast_near_avx2(sight, quarters, rows, tiles);
        return;
    }
#endif
    keel_sight_cast_near(sight, quarters, rows, tiles);
}

void keel_sight_cast(keel_sight *sight, const keel_grid *grid, keel_cell origin)
{
    sight->origin = origin;
    sight->has_origin = grid->width == sight->width && grid->height == sight->height &&
                        keel_grid_holds(grid->width, grid->height, origin);
    if (!sight->has_origin) {
        return;
    }
    int32_t reach = sight->reach;
    memset(sight->seen, 0, (size_t)bitmap_words(reach) * sizeof *sight->seen);
    sight->seen[keel_sight_lane(sight, false, 0) + reach / 64] = UINT64_C(1) << reach % 64;

    const keel_sight_quarter quarters[4] = {quarter_of(sight, grid, false, -1), quarter_of(sight, grid, false, 1),
                                            quarter_of(sight, grid, true, -1), quarter_of(sight, grid, true, 1)};
    if (reach <= KEEL_SIGHT_NEAR) {
        cast_near(sight, quarters);
    } else {
        cast_far(sight, quarters);
    }
}

static bool is_marked(const keel_sight *sight, bool columns, int32_t lane, int32_t along)
{
    int32_t bit = sight->reach + along;
    return sight->seen[keel_sight_lane(sight, columns, lane) + bit / 64] >> bit % 64 & 1;
}

bool keel_sight_sees(const keel_sight *sight, keel_cell tile)
{
    if (!sight->has_origin || !keel_grid_holds(sight->width, sight->height, tile)) {
        return false;
    }
    int32_t x = tile.x - sight->origin.x, y = tile.y - sight->origin.y, reach = sight->reach;
    return x >= -reach && x <= reach && y >= -reach && y <= reach &&
           (is_marked(sight, false, y, x) || is_marked(sight, true, x, y));
}
