#include "support/test.h"

#include "keel/random.h"
#include "keel/view_cover.h"

#include <math.h>

typedef struct view {
    keel_vec2 center, size;
    float angle;
} view;

typedef struct point {
    double x, y;
} point;

static keel_view_cover *make_cover(keel_view_cover_desc desc)
{
    size_t size = keel_view_cover_size(&desc);
    keel_view_cover *cover = keel_view_cover_init(test_memory(size), size, &desc);
    assert_non_null(cover);
    return cover;
}

/* Keeps the part of a polygon left of x = limit, and turns it a quarter so that the next call cuts the next side. */
static int cut_and_turn(point *corners, int count, double limit)
{
    point kept[16];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        point a = corners[i], b = corners[(i + 1) % count];
        if (a.x < limit) {
            kept[kept_count++] = a;
        }
        if ((a.x < limit) != (b.x < limit)) {
            kept[kept_count++] = (point){limit, a.y + (b.y - a.y) * (limit - a.x) / (b.x - a.x)};
        }
    }
    for (int i = 0; i < kept_count; i++) {
        corners[i] = (point){kept[i].y, -kept[i].x};
    }
    return kept_count;
}

/* Clips the view to the tile, grown by `margin`, and sees whether anything is left. */
static bool touches(view v, double tile_size, keel_cell cell, double margin)
{
    point corners[16];
    double cosine = cos((double)v.angle), sine = sin((double)v.angle);
    for (int i = 0; i < 4; i++) {
        double x = (i == 1 || i == 2 ? 0.5 : -0.5) * v.size.x, y = (i < 2 ? -0.5 : 0.5) * v.size.y;
        corners[i] = (point){v.center.x + x * cosine - y * sine - (cell.x + 0.5) * tile_size,
                             v.center.y + x * sine + y * cosine - (cell.y + 0.5) * tile_size};
    }
    int count = 4;
    for (int side = 0; side < 4; side++) {
        count = cut_and_turn(corners, count, tile_size / 2 + margin);
    }
    return count > 0;
}

static void assert_matches_brute_force(const keel_view_cover *cover, view v, float tile_size)
{
    int32_t reach = (int32_t)(keel_vec2_length(v.size) / tile_size / 2) + 2, found = 0;
    keel_cell home = {keel_floor_to_int(v.center.x / tile_size), keel_floor_to_int(v.center.y / tile_size)};
    for (int32_t y = home.y - reach; y <= home.y + reach; y++) {
        for (int32_t x = home.x - reach; x <= home.x + reach; x++) {
            bool covered = keel_view_cover_slot(cover, (keel_cell){x, y}) >= 0;
            assert_int_equal(covered, touches(v, tile_size, (keel_cell){x, y}, covered ? 0.01 : -0.01));
            found += covered;
        }
    }
    assert_int_equal(keel_view_cover_tiles(cover).count, found);
}

/* What a user who saw only the events would believe. */
typedef struct ledger {
    bool taken[1024];
    keel_cell cells[1024];
    int32_t count, most;
} ledger;

static void follow_events(ledger *book, const keel_view_cover *cover)
{
    keel_cover_tiles left = keel_view_cover_left(cover), entered = keel_view_cover_entered(cover);
    for (const keel_cover_tile *tile = left.tiles; tile < left.tiles + left.count; tile++) {
        assert_true(book->taken[tile->slot]);
        assert_memory_equal(&book->cells[tile->slot], &tile->cell, sizeof tile->cell);
        assert_int_equal(keel_view_cover_slot(cover, tile->cell), -1);
        book->taken[tile->slot] = false;
    }
    book->count += entered.count - left.count;
    book->most = keel_max_int(book->most, book->count);
    for (const keel_cover_tile *tile = entered.tiles; tile < entered.tiles + entered.count; tile++) {
        assert_in_range(tile->slot, 0, book->most - 1);
        assert_false(book->taken[tile->slot]);
        book->taken[tile->slot] = true;
        book->cells[tile->slot] = tile->cell;
    }
    keel_cover_tiles all = keel_view_cover_tiles(cover);
    assert_int_equal(all.count, book->count);
    for (const keel_cover_tile *tile = all.tiles; tile < all.tiles + all.count; tile++) {
        assert_memory_equal(&book->cells[tile->slot], &tile->cell, sizeof tile->cell);
        assert_int_equal(keel_view_cover_slot(cover, tile->cell), tile->slot);
    }
}

static view wander(view v, keel_vec2 largest, keel_random *random)
{
    float leap = keel_random_chance(random, 0.05f) ? KEEL_WORLD_LIMIT : 30;
    v.center.x = keel_clamp(v.center.x + keel_random_between(random, -leap, leap), -KEEL_WORLD_LIMIT, KEEL_WORLD_LIMIT);
    v.center.y = keel_clamp(v.center.y + keel_random_between(random, -leap, leap), -KEEL_WORLD_LIMIT, KEEL_WORLD_LIMIT);
    v.size = keel_vec2_scale(largest, keel_min(keel_random_between(random, 0.1f, 3), 1));
    v.angle += keel_random_between(random, -0.3f, 0.3f);
    if (keel_random_chance(random, 0.2f)) {
        v.angle = (float)keel_random_below(random, 8) * KEEL_PI / 4;
    }
    return v;
}

TEST(tiles_and_events_match_brute_force_through_turns_zooms_and_teleports)
{
    const keel_view_cover_desc descs[] = {
        {64, {400, 240}}, {17.3f, {400, 240}}, {500, {400, 240}}, {16, {300, 1}}, {32, {45.3f, 45.3f}}};
    for (int d = 0; d < KEEL_COUNT_OF(descs); d++) {
        keel_view_cover *cover = make_cover(descs[d]);
        keel_random random = keel_random_stream((uint32_t)d, 0);
        ledger book = {0};
        view v = {0};
        for (int step = 0; step < 600; step++) {
            v = wander(v, descs[d].largest_view, &random);
            assert_int_equal(keel_view_cover_update(cover, v.center, v.size, v.angle), KEEL_OK);
            assert_matches_brute_force(cover, v, descs[d].tile_size);
            follow_events(&book, cover);
        }
        assert_in_range(book.most, 4, keel_view_cover_capacity(&descs[d]));
    }
}

TEST(a_view_flush_with_the_grid_takes_no_tile_that_it_only_borders)
{
    keel_view_cover *cover = make_cover((keel_view_cover_desc){80, {400, 240}});
    keel_view_cover_update(cover, (keel_vec2){200, 120}, (keel_vec2){400, 240}, 0);
    assert_int_equal(keel_view_cover_entered(cover).count, 5 * 3);
    keel_view_cover_update(cover, (keel_vec2){280, 120}, (keel_vec2){400, 240}, 0);
    assert_int_equal(keel_view_cover_entered(cover).count, 3);
    assert_int_equal(keel_view_cover_entered(cover).tiles[0].cell.x, 5);
    assert_int_equal(keel_view_cover_left(cover).count, 3);
    assert_int_equal(keel_view_cover_left(cover).tiles[0].cell.x, 0);
}

TEST(a_refused_view_changes_nothing)
{
    const view bad[] = {{{0, 0}, {401, 240}}, {{0, 0}, {400, 0}},   {{0, 0}, {-1, 240}},
                        {{0, 0}, {NAN, 240}}, {{NAN, 0}, {40, 24}}, {{0, 2e6f}, {40, 24}}};
    keel_view_cover *cover = make_cover((keel_view_cover_desc){80, {400, 240}});
    keel_view_cover_update(cover, (keel_vec2){200, 120}, (keel_vec2){400, 240}, NAN);
    for (int i = 0; i < KEEL_COUNT_OF(bad); i++) {
        assert_int_equal(keel_view_cover_update(cover, bad[i].center, bad[i].size, 0), KEEL_RANGE);
        assert_int_equal(keel_view_cover_tiles(cover).count, 15);
        assert_int_equal(keel_view_cover_entered(cover).count + keel_view_cover_left(cover).count, 0);
    }
}

TEST(a_bad_description_or_too_little_memory_gives_no_cover)
{
    const keel_view_cover_desc bad[] = {{0, {9, 9}},  {NAN, {9, 9}},      {INFINITY, {9, 9}}, {8, {0, 9}},
                                        {8, {9, -9}}, {8, {INFINITY, 9}}, {1, {800, 800}}},
                               good = {8, {9, 9}};
    for (int i = 0; i < KEEL_COUNT_OF(bad); i++) {
        assert_int_equal(keel_view_cover_size(&bad[i]), 0);
    }
    size_t size = keel_view_cover_size(&good);
    assert_null(keel_view_cover_init(test_memory(size), size - 1, &good));
    assert_null(keel_view_cover_init(NULL, size, &good));
}

static void count_label(void *user, keel_vec2 center, const char *text, keel_color color)
{
    (void)center, (void)text;
    *(int *)user += color == KEEL_DEBUG_GREEN ? 100 : 1;
}

TEST(the_overlay_labels_each_tile_and_marks_the_new_ones)
{
    keel_view_cover *cover = make_cover((keel_view_cover_desc){80, {400, 240}});
    keel_view_cover_update(cover, (keel_vec2){200, 120}, (keel_vec2){400, 240}, 0);
    keel_view_cover_update(cover, (keel_vec2){280, 120}, (keel_vec2){400, 240}, 0);
    int score = 0;
    keel_view_cover_debug_draw(cover, &(keel_debug_draw){.user = &score, .text = count_label});
    assert_int_equal(score, 3 * 100 + 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_and_events_match_brute_force_through_turns_zooms_and_teleports),
        cmocka_unit_test(a_view_flush_with_the_grid_takes_no_tile_that_it_only_borders),
        cmocka_unit_test(a_refused_view_changes_nothing),
        cmocka_unit_test(a_bad_description_or_too_little_memory_gives_no_cover),
        cmocka_unit_test(the_overlay_labels_each_tile_and_marks_the_new_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
