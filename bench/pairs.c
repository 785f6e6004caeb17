/* Every overlap among 10,000 moving boxes, against Chipmunk's bounding-box tree. */
#include "bench.h"
#include "keel/random.h"
#include "keel/sectors.h"

#include <chipmunk/chipmunk.h>
#include <string.h>

enum { BOXES = 10000, MOST_PAIRS = 4 * BOXES, CHECKED_TICKS = 20, TIMED_TICKS = 12 };

/* The boxes cover a little under a third of this, and each overlaps about one other. */
#define FIELD 3000.0f
/* Of those tried, the best for each side. */
#define LOOKAHEAD 170.0
#define SECTOR_SIZE 32.0f

typedef struct crowd_box {
    keel_vec2 velocity;
    const keel_thing *thing;
} crowd_box;

/* Each side has its own, and moves it the same way. */
typedef struct box_crowd {
    keel_thing things[BOXES];
    crowd_box boxes[BOXES];
    keel_pair pairs[MOST_PAIRS];
    int32_t pair_count, ticks;
    keel_sectors *sectors;
    cpSpatialIndex *tree;
} box_crowd;

static box_crowd *make_crowd(void)
{
    box_crowd *crowd = bench_memory(sizeof *crowd);
    keel_random random = keel_random_stream(1, 0);
    for (uint32_t i = 0; i < BOXES; i++) {
        keel_vec2 corner, size, velocity;
        corner.x = keel_random_between(&random, 0, FIELD);
        corner.y = keel_random_between(&random, 0, FIELD);
        size.x = keel_random_between(&random, 8, 24);
        size.y = keel_random_between(&random, 8, 24);
        velocity.x = keel_random_between(&random, -2, 2);
        velocity.y = keel_random_between(&random, -2, 2);
        crowd->things[i] = (keel_thing){{corner, keel_vec2_add(corner, size)}, i, 1};
        crowd->boxes[i] = (crowd_box){velocity, &crowd->things[i]};
    }
    return crowd;
}

static void turn_back_strays(box_crowd *crowd)
{
    for (int32_t i = 0; i < BOXES; i++) {
        keel_vec2 corner = crowd->things[i].box.min, *velocity = &crowd->boxes[i].velocity;
        if (corner.x < 0 || corner.x > FIELD) {
            velocity->x = copysignf(velocity->x, -corner.x);
        }
        if (corner.y < 0 || corner.y > FIELD) {
            velocity->y = copysignf(velocity->y, -corner.y);
        }
    }
}

/* Both sides are timed with this, so it does as little as it can. */
static void move_boxes(box_crowd *crowd)
{
    if (crowd->ticks++ % TIMED_TICKS == 0) {
        turn_back_strays(crowd);
    }
    for (int32_t i = 0; i < BOXES; i++) {
        keel_rect *box = &crowd->things[i].box;
        keel_vec2 velocity = crowd->boxes[i].velocity;
        *box = (keel_rect){keel_vec2_add(box->min, velocity), keel_vec2_add(box->max, velocity)};
    }
}

static void tick_keel(void *scene)
{
    box_crowd *crowd = scene;
    move_boxes(crowd);
    keel_sectors_build(crowd->sectors, crowd->things, BOXES);
    crowd->pair_count = keel_sectors_pairs(crowd->sectors, KEEL_ALL_LAYERS, KEEL_ALL_LAYERS, crowd->pairs, MOST_PAIRS);
}

static cpBB bounds_of(void *object)
{
    keel_rect box = ((const crowd_box *)object)->thing->box;
    return cpBBNew(box.min.x, box.min.y, box.max.x, box.max.y);
}

/* The tree pads each box by a tenth of this, so that it can keep its pairs from tick to tick. */
static cpVect velocity_of(void *object)
{
    keel_vec2 velocity = ((const crowd_box *)object)->velocity;
    return cpv(velocity.x * LOOKAHEAD, velocity.y * LOOKAHEAD);
}

static cpCollisionID keep_pair(void *first, void *second, cpCollisionID id, void *scene)
{
    box_crowd *crowd = scene;
    const keel_thing *a = ((const crowd_box *)first)->thing, *b = ((const crowd_box *)second)->thing;
    if (keel_rect_overlaps(a->box, b->box) && crowd->pair_count < MOST_PAIRS) {
        crowd->pairs[crowd->pair_count++] = a->id < b->id ? (keel_pair){a->id, b->id} : (keel_pair){b->id, a->id};
    }
    return id;
}

static void tick_chipmunk(void *scene)
{
    box_crowd *crowd = scene;
    move_boxes(crowd);
    crowd->pair_count = 0;
    cpSpatialIndexReindexQuery(crowd->tree, keep_pair, crowd);
}

/* The tree's work comes in waves, as boxes outgrow their padding together, so a turn is several ticks. */
static void run_chipmunk(void *scene)
{
    for (int32_t tick = 0; tick < TIMED_TICKS; tick++) {
        tick_chipmunk(scene);
    }
}

static void run_keel(void *scene)
{
    for (int32_t tick = 0; tick < TIMED_TICKS; tick++) {
        tick_keel(scene);
    }
}

static int compare_pairs(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(keel_pair));
}

bench_result bench_pairs(void)
{

    box_crowd *ours = make_crowd(), *theirs = make_crowd();
    keel_sectors_desc desc = {.bounds = {{0, 0}, {FIELD, FIELD}}, .sector_size = SECTOR_SIZE, .capacity = BOXES};
    ours->sectors = keel_sectors_init(bench_memory(keel_sectors_size(&desc)), keel_sectors_size(&desc), &desc);
    theirs->tree = cpBBTreeNew(bounds_of, NULL);
    cpBBTreeSetVelocityFunc(theirs->tree, velocity_of);
    for (int32_t i = 0; i < BOXES; i++) {
        cpSpatialIndexInsert(theirs->tree, &theirs->boxes[i], (cpHashValue)i);
    }
    for (int32_t tick = 0; tick < CHECKED_TICKS; tick++) {
        tick_keel(ours);
        tick_chipmunk(theirs);
        qsort(ours->pairs, (size_t)ours->pair_count, sizeof(keel_pair), compare_pairs);
        qsort(theirs->pairs, (size_t)theirs->pair_count, sizeof(keel_pair), compare_pairs);
        bench_require(ours->pair_count == theirs->pair_count &&
                          memcmp(ours->pairs, theirs->pairs, (size_t)ours->pair_count * sizeof(keel_pair)) == 0,
                      "Keel and Chipmunk disagree at tick %d", tick);
    }
    return bench_ratio((bench_side){"Chipmunk", run_chipmunk, theirs}, (bench_side){"Keel", run_keel, ours},
                       TIMED_TICKS);
}
