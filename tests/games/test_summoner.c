#include "keel/canvas.h"
#include "keel/timeline.h"
#include "summoner/summoner.h"
#include "summoner/view.h"
#include "support/maps.h"
#include "support/sieges.h"

#include <stdio.h>
#include <string.h>

static summoner_siege look(keel_session *session)
{
    return summoner_siege_in(keel_session_scene(session));
}

static void play(keel_session *session, int32_t ticks, keel_input input)
{
    for (; ticks > 0; ticks--, keel_input_settle(&input)) {
        assert_int_equal(keel_session_tick(session, &input, NULL), KEEL_OK);
    }
}

static void idle(keel_session *session, int32_t ticks)
{
    play(session, ticks, (keel_input){0});
}

static void press(keel_session *session, int32_t action, int32_t ticks)
{
    keel_input input = {0};
    keel_input_hold(&input, 0, action, true);
    play(session, ticks, input);
    idle(session, 1);
}

/* A floor from a picture: '#' is a wall, '~' a trench, '@' the start and 'n' a nest with these properties. The stairs
 * are on the start, and monsters stand still unless the test says otherwise. */
static keel_session *new_floor(const char *picture, const char *monster, int32_t count)
{
    char cells[1024] = "", objects[1024] = "", text[4096];
    int32_t stride = (int32_t)strcspn(picture, "\n") + 1, height = (int32_t)strlen(picture) / stride;
    for (int32_t i = 0; picture[i]; i++) {
        size_t used = strlen(objects), end = strlen(cells);
        int32_t x = i % stride * 8 + 4, y = i / stride * 8 + 4;
        if (picture[i] != '\n') {
            snprintf(cells + end, sizeof cells - end, "%s%d", i ? "," : "",
                     picture[i] == '#'   ? 1
                     : picture[i] == '~' ? 2
                                         : 0);
        }
        if (picture[i] == '@') {
            snprintf(objects + used, sizeof objects - used,
                     "<object type='start' x='%d' y='%d'/><object type='exit' x='%d' y='%d'/>", x, y, x, y);
        } else if (picture[i] == 'n') {
            snprintf(objects + used, sizeof objects - used,
                     "<object type='nest' x='%d' y='%d'><properties><property name='monster' value='%s'/>"
                     "<property name='count' value='%d'/><property name='wake' value='0'/>"
                     "<property name='delay' value='0'/></properties></object>",
                     x, y, monster, count);
        }
    }
    snprintf(text, sizeof text,
             "<map orientation='orthogonal' width='%d' height='%d' tilewidth='8' tileheight='8'>"
             "<tileset firstgid='1' name='four' tilewidth='8' tileheight='8'><image source='tiles.png'/>"
             "<tile id='0' type='wall'/><tile id='1' type='trench'/></tileset>"
             "<layer name='terrain' width='%d' height='%d'><data encoding='csv'>%s</data></layer>"
             "<objectgroup>%s</objectgroup></map>",
             stride - 1, height, stride - 1, height, cells, objects);
    keel_session *session = siege_session(test_maps_load_text("floor.tmx", text));
    siege_set(session, "rat.speed", 0);
    siege_start(session, "floor.tmx", 1);
    return session;
}

static void summon(keel_session *session, int32_t kind)
{
    while (look(session).state->hero.chosen != kind) {
        press(session, ACTION_NEXT, 1);
    }
    press(session, ACTION_SUMMON, 1);
}

/* In the time that it takes to strike once. */
static int32_t kills_by(int32_t kind, const char *picture)
{
    keel_session *session = new_floor(picture, "rat", 1);
    siege_set(session, "rat.health", 1);
    summon(session, kind);
    idle(session, 35);
    return look(session).state->kills;
}

TEST(arrows_cross_trenches_bombs_cross_walls_and_a_sword_crosses_neither)
{
    const char *trench = "@..~.n\n......\n", *wall = "@..#.n\n...#..\n...#..\n......\n";
    assert_int_equal(kills_by(ARCHER, trench), 1);
    assert_int_equal(kills_by(ARCHER, wall), 0);
    assert_int_equal(kills_by(BOMBER, wall), 1);
    assert_int_equal(kills_by(KNIGHT, trench), 0);
}

/* The archer stands east of the start. The line to the rat cuts the wall's corner, though the two tiles see each other.
 */
TEST(an_archer_holds_its_fire_at_a_foe_seen_round_a_corner_and_takes_one_farther_off)
{
    keel_session *session = new_floor("@.#...\n...n..\n......\n", "rat", 1);
    summon(session, ARCHER);
    idle(session, 35);
    assert_int_equal(look(session).state->wisps[0].wait, 0);
    assert_int_equal(look(session).state->kills, 0);
    assert_int_equal(kills_by(ARCHER, "@.#...\n...n..\n......\n..n...\n"), 1);
}

/* Walks back along the arrow's last step, a fiftieth at a time. Touching a wall is allowed. */
static void assert_flew_clear(const keel_grid *grid, const summoner_shot *arrow)
{
    for (int32_t i = 0; i <= 50; i++) {
        keel_vec2 point = keel_vec2_add_scaled(arrow->position, arrow->velocity, (float)-i / 50);
        keel_cell tile = keel_grid_tile_at(grid, point);
        keel_vec2 off_center = keel_vec2_sub(point, keel_grid_center(grid, tile));
        bool inside = keel_max(fabsf(off_center.x), fabsf(off_center.y)) < SUMMONER_TILE / 2.0f - 0.01f;
        assert_false(inside && keel_grid_get(grid, tile) & STOPS_SHOTS);
    }
}

TEST(no_arrow_enters_a_wall_in_a_whole_siege)
{
    keel_session *session = siege_session(NULL);
    int32_t steps = 0;
    for (uint32_t seed = 1; seed <= 8; seed++) {
        keel_result result;
        siege_start(session, seed % 2 ? "choke" : "depths", seed);
        while (!keel_session_result(session, &result) && keel_session_ticks(session) < 3000) {
            keel_session_tick(session, keel_session_autopilot(session), NULL);
            const summoner_siege siege = look(session);
            for (const summoner_shot *shot = siege.state->shots; shot < siege.state->shots + MAX_SHOTS; shot++) {
                if (shot->flight > 0 && shot->kind == ARCHER) {
                    assert_flew_clear(siege.floor->grid, shot);
                    steps++;
                }
            }
        }
    }
    assert_true(steps > 1000);
}

TEST(a_bomb_takes_a_crowd_and_an_arrow_takes_one)
{
    assert_int_equal(kills_by(BOMBER, "@...n\n....n\n"), 2);
    assert_int_equal(kills_by(ARCHER, "@...n\n....n\n"), 1);
}

TEST(a_knight_holds_a_passage_and_takes_reduced_damage)
{
    keel_session *session = new_floor("@...n\n", "brute", 1);
    const summoner_tuning *tuning = look(session).tuning;
    const summoner_fighter_tuning *allies = tuning->allies;
    assert_true(allies[ARCHER].damage > allies[BOMBER].damage && allies[BOMBER].damage > allies[KNIGHT].damage);
    summon(session, KNIGHT);
    while (look(session).state->wisps[0].vigor == 1) {
        idle(session, 1);
    }
    double taken = (1 - look(session).state->wisps[0].vigor) * (float)allies[KNIGHT].health;
    assert_near(taken, tuning->monsters[BRUTE].damage - allies[KNIGHT].armor, 0.01);
    assert_true(allies[KNIGHT].armor > 0);
    while (look(session).state->allies_lost == 0) {
        assert_int_equal(look(session).state->wounds, 0);
        idle(session, 1);
    }
    idle(session, 20 * SUMMONER_TICK_RATE);
    assert_int_equal(look(session).state->phase, PHASE_LOST);
}

TEST(an_ally_is_recalled_by_facing_it_or_by_a_hold_and_heals_only_when_carried)
{
    keel_session *session = new_floor("@...........n\n", "rat", 1);
    summon(session, KNIGHT);
    summoner_wisp *wisp = &look(session).state->wisps[0];
    wisp->vigor = 0.25f;
    idle(session, 60);
    press(session, ACTION_SUMMON, 1);
    assert_int_equal(wisp->status, WISP_RETURNING);
    assert_near(wisp->vigor, 0.25, 0);
    idle(session, 10 * SUMMONER_TICK_RATE);
    assert_near(wisp->vigor, 1, 0);

    summon(session, BOMBER);
    press(session, ACTION_NEXT, RECALL_TICKS);
    assert_int_equal(wisp->status, WISP_RETURNING);
    assert_int_equal(look(session).state->hero.chosen, BOMBER);
}

TEST(walking_into_the_side_of_a_doorway_goes_through_it)
{
    keel_session *session = new_floor("...#...\n@.....n\n...#...\n", "rat", 1);
    look(session).state->hero.position.y -= 7;
    keel_input right = {0};
    keel_input_set_axis(&right, 0, AXIS_X, 1);
    play(session, 30, right);
    assert_true(look(session).state->hero.position.x > 4 * SUMMONER_TILE);
}

TEST(the_autopilot_clears_the_first_floor_and_most_generated_ones_and_skill_matters)
{
    keel_session *session = siege_session(NULL);
    assert_true(siege_win_rate(session, "cellar", "KBA", 4) == 1);
    assert_true(siege_win_rate(session, "depths", "KBA", 8) >= 0.75);
    siege_set(session, "autopilot.skill", 0);
    assert_true(siege_win_rate(session, "choke", "KBA", 5) <= 0.4);
}

TEST(idle_or_random_input_does_not_win)
{
    keel_random random = keel_random_stream(1, 0);
    keel_session *session = siege_session(NULL);
    for (int32_t run = 0; summoner_levels[run / 2]; run++) {
        keel_result result = {0};
        siege_start(session, summoner_levels[run / 2], (uint32_t)run);
        while (!keel_session_result(session, &result) && keel_session_ticks(session) < 4000) {
            keel_input input = {0};
            for (int32_t i = 0; i < 2 * (run % 2); i++) {
                keel_input_hold(&input, 0, i, keel_random_chance(&random, 0.2f));
                keel_input_set_axis(&input, 0, i, keel_random_between(&random, -1, 1));
            }
            play(session, 10, input);
        }
        assert_int_equal(result.outcome, OUTCOME_LOST);
    }
}

TEST(ten_thousand_monsters_play_and_rewind_in_a_quarter_of_a_megabyte)
{
    enum { SIZE = 24 << 20 };
    keel_session *session = siege_session(NULL);
    keel_timeline_desc desc = {.session = session, .recording_size = 4 << 20, .history_size = 16 << 20};
    keel_timeline *timeline = keel_timeline_init(test_memory(SIZE), SIZE, &desc);
    assert_int_equal(keel_timeline_start(timeline, &(keel_start){"horde", 1}, NULL), KEEL_OK);
    assert_int_equal(look(session).state->monster_count, 10000);
    assert_true(keel_session_snapshot_size(session) < 256 << 10);
    uint64_t hashes[51];
    for (int32_t tick = 1; tick < KEEL_COUNT_OF(hashes); tick++) {
        keel_timeline_tick(timeline, keel_session_autopilot(session), NULL);
        hashes[tick] = keel_session_hash(session);
    }
    assert_int_equal(keel_timeline_rewind(timeline, 13, NULL), KEEL_OK);
    assert_true(keel_session_hash(session) == hashes[37] && hashes[37] != hashes[50]);
}

TEST(every_tunable_runs_and_draws_at_both_ends_of_its_range)
{
    keel_canvas canvas;
    keel_canvas_init(&canvas, KEEL_CANVAS_COLOR, test_memory((size_t)400 * 240 * 4), 400, 240, 0);
    for (int32_t i = 0; i < 2 * keel_session_tunables(siege_session(NULL))->count; i++) {
        keel_session *session = siege_session(NULL);
        const keel_tunable_entry *entry = &keel_session_tunables(session)->entries[i / 2];
        bool shapes_floors = strncmp(entry->name, "dungeon", 7) == 0 || strncmp(entry->name, "start", 5) == 0;
        keel_session_set_unseen(session, false);
        siege_set(session, entry->name, i % 2 ? entry->tunable->max : entry->tunable->min);
        siege_start(session, shapes_floors ? "depths" : "choke", 1);
        for (int32_t tick = 0; tick < 270; tick++) {
            keel_session_tick(session, keel_session_autopilot(session), NULL);
        }
        keel_session_animate(session, &(keel_stage){0});
        keel_session_draw(session, (keel_frame){.canvas = &canvas, .fraction = 0.5f}, 0);
        const summoner_siege siege = look(session);
        assert_int_equal(summoner_foes_left(&siege) + siege.state->kills, siege.floor->monster_total);
        assert_false(keel_grid_get(siege.floor->grid, summoner_tile_of(siege.state->hero.position)));
    }
}

TEST(the_music_is_well_formed)
{
    keel_mixer_desc desc = {0};
    keel_mixer *mixer = keel_mixer_init(test_memory(keel_mixer_size(&desc)), keel_mixer_size(&desc), &desc);
    keel_session *session = siege_session(NULL);
    keel_session_set_unseen(session, false);
    siege_start(session, "choke", 1);
    keel_stage stage = {.mixer = mixer};
    keel_session_animate(session, &stage);
    const summoner_view *view = stage.view;
    assert_true(keel_mixer_is_playing(mixer, view->calm) && keel_mixer_is_playing(mixer, view->battle));
    assert_near(keel_tune_duration(&summoner_title_tune), 32 * 60.0 / 84, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MAP_TEST(arrows_cross_trenches_bombs_cross_walls_and_a_sword_crosses_neither),
        MAP_TEST(an_archer_holds_its_fire_at_a_foe_seen_round_a_corner_and_takes_one_farther_off),
        cmocka_unit_test(no_arrow_enters_a_wall_in_a_whole_siege),
        MAP_TEST(a_bomb_takes_a_crowd_and_an_arrow_takes_one),
        MAP_TEST(a_knight_holds_a_passage_and_takes_reduced_damage),
        MAP_TEST(an_ally_is_recalled_by_facing_it_or_by_a_hold_and_heals_only_when_carried),
        MAP_TEST(walking_into_the_side_of_a_doorway_goes_through_it),
        cmocka_unit_test(the_autopilot_clears_the_first_floor_and_most_generated_ones_and_skill_matters),
        cmocka_unit_test(idle_or_random_input_does_not_win),
        cmocka_unit_test(ten_thousand_monsters_play_and_rewind_in_a_quarter_of_a_megabyte),
        cmocka_unit_test(every_tunable_runs_and_draws_at_both_ends_of_its_range),
        cmocka_unit_test(the_music_is_well_formed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
