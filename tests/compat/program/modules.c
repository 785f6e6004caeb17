/* The modules of play. Each check is something that a header promises, whatever the defaults become. */
#include "compat.h"

#include <string.h>

enum { SIDE = 16, WALL = 1 };

static void check_base(void)
{
    CHECK_NEAR(keel_vec2_from_angle(KEEL_PI / 2).y, 1, 1e-6);
    CHECK(keel_vec2_length((keel_vec2){3, 4}) == 5 && keel_wrap(-1, 10) == 9 &&
          keel_ease_out(KEEL_EASE_BOUNCE, 1) == 1);
    CHECK(keel_hash("", 0, 0) == 0xEF46DB3751D8E999u); /* XXH64's published value */
    CHECK(strcmp(keel_seed_to_text(keel_seed_from_text("ember")).text, "EMBER") == 0);
    CHECK(strcmp(keel_label_of_time(62.5f, 1).text, "1:02.5") == 0);

    keel_timer timer;
    keel_timer_start(&timer, 0.5f);
    CHECK(!keel_timer_step(&timer, 0.25f) && keel_timer_fraction(&timer) == 0.5f && keel_timer_step(&timer, 0.25f));
    keel_clock clock = keel_clock_at(50);
    CHECK(keel_clock_advance(&clock, KEEL_NANOSECONDS_PER_SECOND / 20) == 2 && keel_clock_fraction(&clock) == 0.5f);

    keel_tunable_entry entries[64];
    keel_tunables tunables = {.entries = entries, .capacity = KEEL_COUNT_OF(entries)};
    keel_jumper_tuning hero = keel_jumper_defaults();
    keel_error error;
    CHECK(keel_tunables_add(&tunables, "hero", &hero, keel_jumper_tunables) == KEEL_OK);
    CHECK(keel_tunables_set(&tunables, "hero.jump_height", "40", &error) == KEEL_OK && hero.jump_height == 40);
    CHECK(keel_tunables_set(&tunables, "hero.jump_height", "-1", &error) == KEEL_RANGE && error.status == KEEL_RANGE);
}

/* Seeds that players have shared must go on giving what they gave. These are the first release's numbers. */
static void check_seeded_numbers(void)
{
    keel_random random = keel_random_stream(7, 1);
    CHECK(keel_random_bits(&random) == 3011911931u);
    CHECK(keel_random_below(&random, 1000) == 968);
    CHECK(keel_hash_cell(7, -3, 5) == 2965082181u && keel_seed_from_text("ember") == 3002514868u);
}

static void check_water(void)
{
    keel_water water = {0};
    CHECK(keel_water_add_wave(&water, (keel_wave_desc){.length = 100, .height = 4, .speed = 25}) == KEEL_OK);
    CHECK_NEAR(keel_water_height(&water, (keel_vec2){25, 0}), 4, 0.01);
    keel_water_step(&water, 1);
    CHECK_NEAR(keel_water_surface_at(&water, (keel_vec2){50, 9}).height, 4, 0.01);
    keel_water before = keel_water_blend(&water, 0);
    CHECK_NEAR(keel_water_height(&before, (keel_vec2){25, 0}), 4, 0.01);

    BLOCK(keel_side_water, sea, .bounds = {{0, 100}, {400, 300}}, .spacing = 8);
    keel_waterline line = keel_side_water_line(sea, 200, 40);
    keel_shape hull = keel_shape_box((keel_vec2){40, 10});
    keel_floater_tuning tuning = keel_floater_defaults();
    tuning.density = 0.5f;
    keel_floater boat = keel_floater_at((keel_pose){.position = {200, 90}}, &hull, 1);
    for (int32_t tick = 0; tick < 1800; tick++) {
        keel_floater_step(&boat, &tuning, &hull, &line, DT);
    }
    CHECK_NEAR(boat.submerged, 0.5, 0.05);

    keel_swimmer_tuning strokes = keel_swimmer_defaults();
    keel_swimmer fish = keel_swimmer_at((keel_pose){.position = {0, 200}}, 1);
    CHECK(keel_swimmer_step(&fish, &strokes, keel_swimmer_aim(&fish, (keel_vec2){1, 0}), &line, DT) ==
          KEEL_SWIMMER_STAYED);
    CHECK(fish.body.motion.velocity.x > 0);
}

static void check_race(void)
{
    static const keel_buoy_desc buoys[] = {{.kind = KEEL_GATE_DARK, .position = {600, 0}},
                                           {.kind = KEEL_GATE_DARK, .position = {600, -700}},
                                           {.kind = KEEL_GATE_DARK, .position = {-600, -700}},
                                           {.kind = KEEL_GATE_DARK, .position = {-600, 0}}};
    keel_course_desc desc = {.buoys = buoys, .buoy_count = KEEL_COUNT_OF(buoys), .finish = {{0, -60}, {0, 140}}};
    size_t size = keel_course_size(&desc);
    const keel_course *course = keel_course_init(allocate(size), size, &desc, NULL);
    keel_course_rules rules = keel_course_rules_defaults();
    rules.laps = 1;
    keel_craft_tuning handling = keel_craft_defaults(KEEL_CRAFT_BALANCED);
    keel_rival_tuning driving = keel_rival_defaults(KEEL_CRAFT_BALANCED);
    keel_craft craft = keel_craft_at(keel_course_grid_position(course, 0), 0);
    keel_course_progress progress = keel_course_start(course, craft.pose.position);
    keel_rival rival = keel_rival_start(&driving, 1, 0);
    keel_rival_situation now = {.course = course, .progress = &progress, .craft = &craft, .handling = &handling};
    for (int32_t tick = 0; tick < 60 * 300 && progress.status == KEEL_COURSE_RACING; tick++) {
        keel_craft_step(&craft, &handling, keel_rival_drive(&rival, &driving, &now, DT), &(keel_craft_surface){0}, DT);
        keel_course_advance(course, &rules, &progress, craft.previous.position, craft.pose.position, DT);
    }
    CHECK(progress.status == KEEL_COURSE_FINISHED && progress.laps == 1);
}

static bool is_right_of_64(const void *user, keel_cell tile)
{
    (void)user;
    return tile.x >= 4;
}

static void check_movers(void)
{
    BLOCK(keel_nav, nav, .bounds = {0, 0, 8, 8}, .tile_width = 16, .tile_height = 16);
    for (int32_t x = 0; x < 8; x++) {
        CHECK(keel_nav_set(nav, (keel_cell){x, 7}, (keel_nav_tile){.kind = KEEL_NAV_SOLID}) == KEEL_OK);
    }
    keel_terrain terrain = {.nav = nav};
    keel_mover box = keel_mover_at((keel_vec2){20, 20}, (keel_vec2){8, 8});
    keel_mover_move(&box, &terrain, (keel_vec2){0, 500}, 0);
    CHECK(keel_mover_feet(&box).y == 112 && box.contacts & KEEL_CONTACT_FLOOR && keel_mover_blend(&box, 0.5f).y == 66);

    keel_jumper_tuning legs = keel_jumper_defaults();
    legs.jump_height = 40;
    keel_jumper hero = keel_jumper_at((keel_vec2){40, 112}, (keel_vec2){8, 12});
    keel_ball_tuning glass = keel_ball_defaults();
    keel_ball marble = keel_ball_at((keel_vec2){80, 60}, 4);
    keel_roller_tuning rubber = keel_roller_defaults();
    keel_roller orb = keel_roller_at((keel_vec2){20, 20});
    keel_walls walls = {.is_solid = is_right_of_64, .tile_size = 16};
    float top = 112;
    for (int32_t tick = 0; tick < 600; tick++) {
        keel_jumper_step(&hero, &legs, (keel_jumper_controls){.jump_pressed = tick == 5, .jump_held = true}, &terrain,
                         DT);
        top = keel_min(top, keel_mover_feet(&hero.mover).y);
        keel_ball_step(&marble, &glass, &terrain, DT);
        keel_roller_step(&orb, &rubber, (keel_roller_controls){.steer = {1, 0}}, &walls, DT);
    }
    CHECK_NEAR(top, 112 - 40, 1);
    CHECK_NEAR(keel_mover_feet(&marble.mover).y, 112, 1);
    CHECK(orb.position.x > 20 && orb.position.x < 64);
}

static void check_physics(void)
{
    keel_shape disc = keel_shape_circle(5);
    keel_body a = keel_body_at((keel_pose){.position = {0, 0}}, &disc, 1),
              b = keel_body_at((keel_pose){.position = {9, 0}}, &disc, 1);
    keel_material elastic = keel_material_defaults();
    elastic.bounce = 1;
    keel_contact contact;
    keel_body_push(&a, (keel_vec2){100, 0}, a.motion.position);
    CHECK(keel_shape_collide(&disc, keel_body_pose(&a), &disc, keel_body_pose(&b), &contact));
    CHECK_NEAR(contact.depth, 1, 1e-4);
    keel_body_bounce(&a, &b, &contact, &elastic);
    CHECK_NEAR(b.motion.velocity.x, 100, 0.01);

    keel_spring_tuning soft = keel_spring_defaults();
    keel_spring zoom = {0};
    for (int32_t tick = 0; tick < 1200; tick++) {
        keel_spring_follow(&zoom, &soft, 2, DT);
    }
    CHECK_NEAR(zoom.value, 2, 0.01);
}

static void check_things(void)
{
    BLOCK(keel_actors, actors, .capacity = 1, .item_size = 4);
    keel_actor first, second;
    CHECK(keel_actors_add(actors, &first) == KEEL_OK && keel_actors_add(actors, &second) == KEEL_FULL);
    CHECK(keel_actors_remove(actors, first) == KEEL_OK);
    keel_actors_end_tick(actors);
    CHECK(keel_actors_add(actors, &second) == KEEL_OK && !keel_actors_is_alive(actors, first));

    BLOCK(keel_sectors, sectors, .bounds = {{0, 0}, {256, 256}}, .sector_size = 32, .capacity = 3);
    BLOCK(keel_triggers, triggers, .capacity = 3);
    const keel_thing things[] = {{.box = {{0, 0}, {40, 40}}, .id = 1, .layers = 1},
                                 {.box = {{30, 30}, {50, 50}}, .id = 2, .layers = 1},
                                 {.box = {{90, 90}, {99, 99}}, .id = 3, .layers = 1}};
    keel_pair pairs[3];
    CHECK(keel_sectors_build(sectors, things, 3) == KEEL_OK && keel_sectors_pairs(sectors, 1, 1, pairs, 3) == 1);
    CHECK(keel_triggers_update(triggers, pairs, 1) == KEEL_OK && keel_triggers_entered(triggers).pairs[0].b == 2);
}

/* A wall down column 8, open only in the last row. */
static void check_fields(void)
{
    BLOCK(keel_grid, grid, .width = SIDE, .height = SIDE, .tile_size = 16);
    keel_grid_fill(grid, (keel_region){8, 0, 1, SIDE - 1}, WALL);
    keel_cell hero = {2, 0}, near = {5, 0}, far = {12, 0};
    BLOCK(keel_path_field, paths, .width = SIDE, .height = SIDE, .blocked_by = WALL);
    CHECK(keel_path_field_build(paths, grid, &hero, 1, NULL) == KEEL_OK &&
          keel_path_field_distance(paths, far) == 15 + 10 + 15);
    BLOCK(keel_path_finder, finder, .width = SIDE, .height = SIDE, .blocked_by = WALL);
    keel_path path = {0};
    CHECK(keel_path_find(finder, grid, hero, far, &path) == KEEL_OK && path.straight_steps == 40);
    BLOCK(keel_vision_field, vision, .width = SIDE, .height = SIDE, .blocked_by = WALL, .radius = 12, .max_targets = 1);
    CHECK(keel_vision_field_update(vision, grid, &hero, 1) == 1);
    CHECK(keel_vision_field_at(vision, near).target == 0 && keel_vision_field_at(vision, far).target == -1);

    BLOCK(keel_traffic_field, traffic, .width = SIDE, .height = SIDE);
    keel_traffic_tuning crowding = keel_traffic_defaults();
    crowding.body_cost = 10;
    crowding.memory = 0;
    keel_traffic_field_add(traffic, near);
    keel_traffic_field_settle(traffic, &crowding);
    CHECK(keel_traffic_field_costs(traffic)[near.x] == 10);

    keel_chaser_tuning kind = keel_chaser_defaults();
    keel_chaser rat = {.position = keel_grid_center(grid, far)};
    keel_chase chase = {.grid = grid, .blocked_by = WALL, .paths = paths, .kinds = &kind, .kind_count = 1};
    keel_arena scratch = keel_arena_over(allocate(keel_chase_scratch_size(1)), keel_chase_scratch_size(1));
    for (uint32_t tick = 0; tick < 60 * 120; tick++) {
        CHECK(keel_chase_step(&chase, &rat, 1, tick, DT, &scratch) == KEEL_OK);
    }
    CHECK(keel_cell_equal(keel_grid_tile_at(grid, rat.position), hero));

    keel_autotile_desc desc = {.width = SIDE, .height = SIDE, .terrain = WALL};
    size_t size = keel_autotile_size(&desc);
    keel_autotile_picture picture =
        keel_autotile_at(keel_autotile_init(allocate(size), size, &desc, grid), (keel_cell){8, 5});
    CHECK(picture.neighborhood == (KEEL_AUTOTILE_NORTH | KEEL_AUTOTILE_SOUTH) && picture.column == 1 &&
          picture.row == 1);
}

static void check_worlds(void)
{
    BLOCK(keel_grid, grid, .width = 48, .height = 48);
    keel_region rooms[64];
    keel_dungeon dungeon = {.wall = WALL, .pillar = WALL, .trench = WALL, .rooms = rooms, .room_capacity = 64};
    keel_dungeon_tuning tuning = keel_dungeon_defaults();
    CHECK(keel_dungeon_generate(&dungeon, grid, &tuning, 3) == KEEL_OK && dungeon.room_count > 0);
    CHECK(keel_grid_get(grid, keel_dungeon_room_center(rooms[0])) == 0 &&
          keel_grid_get(grid, (keel_cell){0, 0}) == WALL);

    keel_world_grid_desc desc = {.limit = 4};
    size_t size = keel_world_grid_size(&desc);
    keel_world_grid *world = keel_world_grid_init(allocate(size), size, &desc, NULL);
    CHECK(keel_maze_build(world, &(keel_maze_desc){.seed = 3}, NULL) == KEEL_OK);
    uint8_t here = keel_world_grid_id(world, (keel_cell){0, 0}), east = keel_world_grid_id(world, (keel_cell){1, 0});
    CHECK(here & KEEL_DOOR_ALL && !(here & KEEL_DOOR_EAST) == !(east & KEEL_DOOR_WEST));
    BLOCK(keel_bit_matrix, flags, .limit = 4, .bits = 2);
    CHECK(keel_bit_matrix_set(flags, (keel_cell){-4, 4}, 3) == KEEL_OK &&
          keel_bit_matrix_get(flags, (keel_cell){-4, 4}) == 3);

    BLOCK(keel_view_cover, cover, .tile_size = 64, .largest_view = {100, 100});
    CHECK(keel_view_cover_update(cover, (keel_vec2){0, 0}, (keel_vec2){100, 100}, 0) == KEEL_OK &&
          keel_view_cover_entered(cover).count == 4);
    BLOCK(keel_stream, stream, .cell_size = 64, .view = {100, 100});
    CHECK(keel_stream_update(stream, (keel_vec2){0, 0}, 0, 3) == KEEL_OK && keel_stream_spawned(stream).count == 3 &&
          keel_stream_waiting(stream) == 1);
}

void check_modules(void)
{
    check_base();
    check_seeded_numbers();
    check_water();
    check_race();
    check_movers();
    check_physics();
    check_things();
    check_fields();
    check_worlds();
}
