/* A sound value of each public type, small and placed so that calls do real work: shapes overlap, bodies move, and all
 * is on the canvas. generate.lua reads the lines that begin with one of the macros below. A struct that is not here is
 * all zero. */
#include "keel/import_media.h"
#include "numbers/trial.h"
#include "runtime/session_private.h"
#include "support/memory_files.h"
#include "support/toy_game.h"

/* A struct that its user fills, so any number in it may be bad. */
#define SAMPLE(type, ...)                                                                                              \
    type sample_##type(void);                                                                                          \
    void fill_##type(void *item);                                                                                      \
    void offer_##type(type *it); /* NOLINT(bugprone-macro-parentheses) */                                              \
    type sample_##type(void)                                                                                           \
    {                                                                                                                  \
        return (__VA_ARGS__);                                                                                          \
    }                                                                                                                  \
    void fill_##type(void *item)                                                                                       \
    {                                                                                                                  \
        *(type *)item = sample_##type();                                                                               \
    }

/* A struct that Keel fills. */
#define STATE SAMPLE

/* Something that is only ever pointed to, and never spoiled. The body of its function follows. */
#define HANDLE(type)                                                                                                   \
    const type *sample_##type(void);                                                                                   \
    const type *sample_##type(void)

/* An opaque block, made from a descriptor that may be spoiled, and then used as `it` by the statements given. */
#define BLOCK_WITH(type, allocate, extra_arguments, ...)                                                               \
    const type *sample_##type(void);                                                                                   \
    const type *sample_##type(void)                                                                                    \
    {                                                                                                                  \
        type##_desc desc = sample_##type##_desc();                                                                     \
        trial_argument("its block");                                                                                   \
        offer_##type##_desc(&desc);                                                                                    \
        size_t size = type##_size(&desc);                                                                              \
        void *it = size > 0 && size <= TRIAL_APP_SIZE ? allocate(size) : NULL;                                         \
        if (!it || !type##_init(it, size, &desc UNWRAP extra_arguments)) {                                             \
            trial_refused();                                                                                           \
        }                                                                                                              \
        __VA_ARGS__;                                                                                                   \
        return it;                                                                                                     \
    }
#define UNWRAP(...) __VA_ARGS__
#define BLOCK(type, ...) BLOCK_WITH(type, trial_memory, (), __VA_ARGS__)

#define NEW(type) ((type *)trial_memory(sizeof(type)))
#define SOME(type) ((type *)trial_array(sizeof(type), fill_##type))
#define COPY(array) memcpy(trial_memory(sizeof(array)), array, sizeof(array))
#define DT (1.0f / 60)

enum { SIDE = 12, WIDTH = 48, HEIGHT = 32, WALL = 1 };

/* ---- Assets, which are made once ---- */

static struct {
    const keel_map *map;
    const keel_drawing *drawing;
    const keel_pack *pack;
} assets;

void trial_load_assets(void)
{
    assets.map = keel_import_map(NULL, KEEL_SOURCE_DIR "/tests/numbers/level.tmx", NULL, NULL);
    assets.drawing = keel_import_drawing(NULL, KEEL_SOURCE_DIR "/games/porpoise/assets/art/buoy.svg", NULL);
    assets.pack = toy_pack();
}

/* clang-format off */
HANDLE(keel_map) { return assets.map; }
HANDLE(keel_map_layer) { return keel_map_layer_at(assets.map, 0); }
HANDLE(keel_map_object) { return keel_map_object_at(assets.map, 0); }
HANDLE(keel_map_tile) { return keel_map_tile_at(assets.map, 0); }
HANDLE(keel_drawing) { return assets.drawing; }
HANDLE(keel_pack) { return assets.pack; }
HANDLE(keel_font) { return keel_font_regular(); }
HANDLE(keel_error) { return trial_scratch(sizeof(keel_error)); }
HANDLE(keel_importer) { return NULL; }
STATE(keel_map_span, assets.map->properties)
STATE(keel_map_source, assets.map->source)
SAMPLE(keel_media_options, (keel_media_options){.frame_width = 8, .frame_height = 8, .font_size = 6, .characters = "a"})

/* ---- Base ---- */

static const keel_vec2 corners[TRIAL_ARRAY_LENGTH] = {{10, 8}, {19, 9}, {21, 17}, {9, 15}};

SAMPLE(keel_vec2, corners[trial_turn() % TRIAL_ARRAY_LENGTH])
SAMPLE(keel_cell, (keel_cell){1 + trial_turn() % 4, 2})
SAMPLE(keel_rect, (keel_rect){{4, 3}, {30, 20}})
SAMPLE(keel_region, (keel_region){1, 1, 7, 6})
STATE(keel_random, keel_random_stream(1, 2))
SAMPLE(keel_suggestion, (keel_suggestion){"b", "c", 1})
STATE(keel_timer, (keel_timer){0.01f, 0.5f})

HANDLE(keel_arena)
{
    keel_arena *arena = NEW(keel_arena);
    *arena = keel_arena_over(trial_scratch(TRIAL_BLOCK_SIZE), TRIAL_BLOCK_SIZE);
    return arena;
}

HANDLE(keel_tunables)
{
    static const keel_tunable table[] = {{"a", "", KEEL_TUNABLE_NUMBER, 0, 0, 100}, {0}};
    keel_tunables *tunables = NEW(keel_tunables);
    *tunables = (keel_tunables){.entries = trial_memory(4 * sizeof(keel_tunable_entry)), .capacity = 4};
    keel_tunables_add(tunables, NULL, NEW(float), table);
    return tunables;
}

HANDLE(keel_tunable_entry) { return sample_keel_tunables()->entries; }

/* ---- Drawing ---- */

HANDLE(keel_canvas)
{
    keel_canvas *canvas = NEW(keel_canvas);
    keel_canvas_init(canvas, trial_format(), trial_scratch(keel_canvas_size(trial_format(), WIDTH, HEIGHT)), WIDTH, HEIGHT, 0);
    return canvas;
}

HANDLE(keel_debug_view) { return trial_scratch(sizeof(keel_debug_view)); }

HANDLE(keel_debug_draw)
{
    keel_debug_draw *draw = NEW(keel_debug_draw);
    *draw = keel_debug_draw_on((keel_canvas *)sample_keel_canvas(), NULL, NEW(keel_debug_view));
    trial_argument("draw.visible");
    offer_keel_rect(&draw->visible);
    return draw;
}

static const keel_color *pixels(void) { return memset(trial_scratch(16 * 8 * sizeof(keel_color)), 0xC0, 16 * 8 * sizeof(keel_color)); }

SAMPLE(keel_camera, (keel_camera){{12, 10}, {24, 16}, 0, 1})
STATE(keel_projection, keel_camera_projection(NULL))
SAMPLE(keel_transform, keel_transform_turn((keel_vec2){9, 9}, 0.2f))
SAMPLE(keel_image_desc, (keel_image_desc){.pixels = pixels(), .width = 16, .height = 8})
BLOCK(keel_image, )
SAMPLE(keel_sheet_frame, (keel_sheet_frame){{0, 0, 8, 8}, {0, 0}, 8, 8, {4, 4}, 50})
SAMPLE(keel_sheet_tag, (keel_sheet_tag){"a", 0, 3, KEEL_SHEET_PING_PONG, 0})
SAMPLE(keel_sheet_desc, (keel_sheet_desc){sample_keel_image_desc(), SOME(keel_sheet_frame), 4, SOME(keel_sheet_tag), 1})
BLOCK(keel_sheet, )
STATE(keel_animation, (keel_animation){0, 0.1f})
SAMPLE(keel_backdrop_desc, (keel_backdrop_desc){sample_keel_image(), 2})
BLOCK(keel_backdrop, )
SAMPLE(keel_backdrop_motion, (keel_backdrop_motion){{6, 1}, 4})
SAMPLE(keel_sprite, (keel_sprite){keel_map_image_at(assets.map, 0), {0, 0, 8, 8}, {4, 4}, {12, 10}, {1, 1}, 0, 0, KEEL_WHITE, 0, KEEL_BLACK})

static keel_stack shadowed(keel_stack stack)
{
    stack.position = (keel_vec2){12, 10};
    stack.shadow = stack.outline = KEEL_BLACK;
    return stack;
}

static const keel_sheet *plain_sheet(void)
{
    keel_sheet_desc desc = sample_keel_sheet_desc();
    return keel_sheet_init(trial_memory(keel_sheet_size(&desc)), keel_sheet_size(&desc), &desc);
}

SAMPLE(keel_stack, shadowed(keel_stack_of_tag(plain_sheet(), 0)))
SAMPLE(keel_draw_list_desc, (keel_draw_list_desc){8})
BLOCK_WITH(keel_draw_list, trial_scratch, (), keel_draw_list_add(it, 0, 0, SOME(keel_sprite)))
SAMPLE(keel_text_style, (keel_text_style){.color = KEEL_WHITE, .outline = KEEL_BLACK, .shadow = KEEL_BLACK, .wrap_width = 30})
SAMPLE(keel_glyph_desc, (keel_glyph_desc){'a', 0, 0, 4, 4, 5, (const uint8_t *)pixels()})
SAMPLE(keel_kerning, (keel_kerning){'a', 'a', 1})
SAMPLE(keel_font_desc, (keel_font_desc){9, 7, true, SOME(keel_glyph_desc), 1, SOME(keel_kerning), 1})
SAMPLE(keel_burst, (keel_burst){5, (keel_particle_shape)(trial_turn() % 5), 0, 2, 0, 6, {10, 20}, {1, 2}, {3, 1}, {KEEL_WHITE, KEEL_WHITE}, {0, 9}, 1})
SAMPLE(keel_particles_desc, (keel_particles_desc){32, 1})
BLOCK(keel_particles, for (int i = 0; i < 5; i++) { keel_burst burst = sample_keel_burst(); keel_particles_emit(it, &burst, corners[0], corners[1]); })
SAMPLE(keel_lighting_desc, (keel_lighting_desc){WIDTH, HEIGHT, trial_format()})
BLOCK_WITH(keel_lighting, trial_scratch, (), keel_lighting_begin(it, NULL, KEEL_BLACK))
SAMPLE(keel_light, (keel_light){{12, 12}, 20, KEEL_WHITE, 1})
SAMPLE(keel_follow_tuning, keel_follow_defaults())
SAMPLE(keel_follow_desc, (keel_follow_desc){WIDTH, HEIGHT, 1, {{0, 0}, {200, 200}}, {50, 50}})

HANDLE(keel_follow)
{
    keel_follow *follow = NEW(keel_follow);
    keel_follow_desc desc = sample_keel_follow_desc();
    offer_keel_follow_desc(&desc);
    keel_follow_init(follow, &desc);
    keel_follow_shake(follow, 0.5f);
    return follow;
}

HANDLE(keel_painter) { return keel_painter_init(trial_scratch(KEEL_PAINTER_MIN_SIZE), KEEL_PAINTER_MIN_SIZE, (keel_canvas *)sample_keel_canvas()); }

/* An outline keeps its points as they were given, and is judged when it is drawn. */
HANDLE(keel_outline)
{
    keel_outline *path = NEW(keel_outline);
    keel_vec2 center = corners[0];
    offer_keel_vec2(&center);
    *path = keel_outline_over(trial_scratch(64 * sizeof(keel_outline_node)), 64);
    keel_outline_arc(path, center, corners[1], 0, 4);
    return path;
}

SAMPLE(keel_gradient_stop, (keel_gradient_stop){(float)(trial_turn() % 4) / 4, KEEL_WHITE})
SAMPLE(keel_paint, keel_paint_radial(corners[0], 9, SOME(keel_gradient_stop), 3))
SAMPLE(keel_stroke, (keel_stroke){3, KEEL_JOIN_ROUND, KEEL_CAP_ROUND, 4})
SAMPLE(keel_drawing_pose, (keel_drawing_pose){0, keel_transform_identity(), 0})
SAMPLE(keel_drawing_style, (keel_drawing_style){0x80FFFFFF, SOME(keel_drawing_pose), 1})
SAMPLE(keel_tile_view, (keel_tile_view){.camera = SOME(keel_camera), .seconds = 1})
SAMPLE(keel_water_style, keel_water_style_defaults())

void trial_draw_nothing(keel_canvas *canvas, const keel_camera *camera, const void *user, int32_t item) { (void)canvas, (void)camera, (void)user, (void)item; }
float trial_height(void *user, keel_vec2 point) { return (void)user, point.x; }

/* ---- World ---- */

SAMPLE(keel_sea, keel_sea_defaults())
SAMPLE(keel_wave_desc, (keel_wave_desc){100, 3, 1, 20, 1})
STATE(keel_water, keel_water_from_sea(SOME(keel_sea), 1))
SAMPLE(keel_waterline, (keel_waterline){{10, 10}, 0.1f, {1, 1}})
SAMPLE(keel_ripple_tuning, keel_ripple_defaults())
SAMPLE(keel_side_water_desc, (keel_side_water_desc){{{0, 10}, {200, 60}}, 8, sample_keel_water()})
BLOCK(keel_side_water, keel_side_water_splash(it, 20, 16, 50))
SAMPLE(keel_actors_desc, (keel_actors_desc){4, 8})

static keel_actor first_actor;

BLOCK(keel_actors, keel_actors_add(it, &first_actor))
SAMPLE(keel_actor, first_actor)
STATE(keel_actor_cursor, (keel_actor_cursor){0})
SAMPLE(keel_grid_desc, (keel_grid_desc){SIDE, SIDE, 8})
BLOCK(keel_grid, keel_grid_fill(it, (keel_region){5, 0, 1, 6}, WALL))

static const keel_grid *plain_grid(void)
{
    keel_grid_desc desc = sample_keel_grid_desc();
    return keel_grid_init(trial_memory(keel_grid_size(&desc)), keel_grid_size(&desc), &desc);
}

static bool is_solid(const void *user, keel_cell tile) { return (void)user, tile.x >= 2; }

SAMPLE(keel_walls, (keel_walls){NULL, is_solid, 8})
SAMPLE(keel_autotile_desc, (keel_autotile_desc){SIDE, SIDE, WALL, .layout = KEEL_AUTOTILE_47_GODOT, .variant_weights = {1, 2}})
BLOCK_WITH(keel_autotile, trial_memory, (, plain_grid()), )
SAMPLE(keel_dungeon_tuning, keel_dungeon_defaults())
SAMPLE(keel_dungeon, (keel_dungeon){WALL, WALL, 2, SOME(keel_region), 4, 0})
SAMPLE(keel_bit_matrix_desc, (keel_bit_matrix_desc){5, 2})
BLOCK(keel_bit_matrix, )
SAMPLE(keel_world_grid_desc, (keel_world_grid_desc){5})
BLOCK_WITH(keel_world_grid, trial_memory, (, NULL), )
SAMPLE(keel_maze_tuning, keel_maze_defaults())
SAMPLE(keel_maze_variant, (keel_maze_variant){1})
SAMPLE(keel_maze_desc, (keel_maze_desc){SOME(keel_maze_tuning), SOME(keel_maze_variant), 2, 1})
SAMPLE(keel_view_cover_desc, (keel_view_cover_desc){16, {40, 40}})
BLOCK(keel_view_cover, keel_view_cover_update(it, corners[0], corners[2], 0))
SAMPLE(keel_stream_desc, (keel_stream_desc){16, {40, 40}, 4})
BLOCK(keel_stream, keel_stream_update(it, corners[0], 0, 2))
SAMPLE(keel_thing, (keel_thing){sample_keel_rect(), (uint32_t)trial_turn(), KEEL_ALL_LAYERS})
SAMPLE(keel_sectors_desc, (keel_sectors_desc){{{0, 0}, {64, 64}}, 16, 4, 4})
/* An index is a cache: it copies boxes as they are, and never reports one with a NaN. */
BLOCK_WITH(keel_sectors, trial_scratch, (), keel_sectors_build(it, SOME(keel_thing), 4), keel_sectors_build_still(it, SOME(keel_thing), 2))
SAMPLE(keel_triggers_desc, (keel_triggers_desc){4})
BLOCK(keel_triggers, )
SAMPLE(keel_nav_tile, (keel_nav_tile){KEEL_NAV_FLOOR, 0, 1})
SAMPLE(keel_nav_desc, (keel_nav_desc){{0, 0, 6, 4}, 8, 8})
BLOCK(keel_nav, for (int x = 0; x < 6; x++) { keel_nav_set(it, (keel_cell){x, 2}, (keel_nav_tile){KEEL_NAV_SOLID}); })

static const keel_buoy_desc buoys[] = {{KEEL_GATE_DARK, {400, 0}, {0, 1}, {0, -1}}, {KEEL_GATE_WHITE, {0, -400}}};
static const keel_vec2 island[] = {{17, 0}, {60, -5}, {60, 40}, {17, 30}};

SAMPLE(keel_land_desc, (keel_land_desc){COPY(island), 4})
SAMPLE(keel_ramp, (keel_ramp){{0, 10}, {16, 10}, 20, 8})
SAMPLE(keel_course_desc, (keel_course_desc){COPY(buoys), 2, {{-60, -80}, {-60, 80}}, 0, SOME(keel_land_desc), 1, SOME(keel_ramp), 1})
BLOCK_WITH(keel_course, trial_memory, (, NULL), )

static const keel_course *plain_course(void)
{
    keel_course_desc desc = sample_keel_course_desc();
    return keel_course_init(trial_memory(keel_course_size(&desc)), keel_course_size(&desc), &desc, NULL);
}

SAMPLE(keel_course_rules, keel_course_rules_defaults())
STATE(keel_course_progress, (keel_course_progress){.distance = 300, .penalty = 1, .this_lap = 2})
STATE(keel_gate, (keel_gate){KEEL_GATE_DARK, {400, 0}, {0, 1}, {1, 0}, 320, 320})

/* ---- Motion ---- */

static keel_acceleration pull(const void *user, const keel_motion *motion, float time) { return (void)user, (keel_acceleration){motion->position, time}; }

SAMPLE(keel_pose, (keel_pose){sample_keel_vec2(), 0.3f})
STATE(keel_motion, (keel_motion){sample_keel_vec2(), {-30, 20}, 0.3f, 1})
SAMPLE(keel_forces, (keel_forces){pull, NULL, 100})
STATE(keel_shape, trial_turn() % 2 ? keel_shape_circle(12) : keel_shape_box((keel_vec2){24, 20}))
SAMPLE(keel_contact, (keel_contact){{1, 0}, 1, {12, 10}})
SAMPLE(keel_material, keel_material_defaults())
STATE(keel_body, (keel_body){{sample_keel_vec2(), {(float)-trial_turn(), 20}, 0.3f, 1}, .inverse_mass = 1, .inverse_inertia = 0.1f})
SAMPLE(keel_spring_tuning, keel_spring_defaults())
STATE(keel_spring, (keel_spring){2, 3})
SAMPLE(keel_floater_tuning, keel_floater_defaults())
STATE(keel_floater, (keel_floater){sample_keel_body(), 0.5f, 0.1f, 0.1f})
SAMPLE(keel_swimmer_tuning, keel_swimmer_defaults())
SAMPLE(keel_swimmer_controls, (keel_swimmer_controls){0.5f, 1, 0.5f, 0.5f})
STATE(keel_swimmer, (keel_swimmer){sample_keel_body()})
SAMPLE(keel_craft_tuning, keel_craft_defaults(KEEL_CRAFT_FAST))
SAMPLE(keel_craft_controls, (keel_craft_controls){0.5f, 1})
SAMPLE(keel_craft_surface, (keel_craft_surface){1, {0.1f, 0.1f}, 1, 0.1f})

static keel_craft under_way(keel_craft craft)
{
    craft.velocity = (keel_vec2){-40 - (float)trial_turn(), -30};
    return craft;
}

STATE(keel_craft, under_way(keel_craft_at((keel_vec2){10 + (float)trial_turn() / 4, 10}, 0.3f)))
SAMPLE(keel_roller_tuning, keel_roller_defaults())
SAMPLE(keel_roller_controls, (keel_roller_controls){{0.6f, 0.6f}, 0.1f})
STATE(keel_roller, (keel_roller){{9, 9}, {9, 9}, {200, 20}})
STATE(keel_platform, keel_platform_at((keel_rect){{20, 4}, {30, 12}}, false))
SAMPLE(keel_terrain, (keel_terrain){sample_keel_nav(), SOME(keel_platform), 1})
STATE(keel_mover, keel_mover_at((keel_vec2){12, 16}, (keel_vec2){6, 8}))
SAMPLE(keel_jumper_tuning, keel_jumper_defaults())
SAMPLE(keel_jumper_controls, (keel_jumper_controls){1, 0, true, true})
STATE(keel_jumper, (keel_jumper){sample_keel_mover(), {30, 10}, .grace = 0.05f})
SAMPLE(keel_ball_tuning, keel_ball_defaults())
STATE(keel_ball, (keel_ball){sample_keel_mover(), {300, 100}})

/* ---- AI ---- */

SAMPLE(keel_path_finder_desc, (keel_path_finder_desc){SIDE, SIDE, WALL, KEEL_PATH_EIGHT_WAY, true})
BLOCK_WITH(keel_path_finder, trial_scratch, (), )
SAMPLE(keel_path, (keel_path){SOME(keel_cell), 4})
SAMPLE(keel_path_field_desc, (keel_path_field_desc){SIDE, SIDE, WALL, KEEL_PATH_EIGHT_WAY, true, true})
BLOCK(keel_path_field, keel_path_field_build(it, plain_grid(), SOME(keel_cell), 1, NULL))
SAMPLE(keel_sight_desc, (keel_sight_desc){SIDE, SIDE, WALL, 4})
BLOCK(keel_sight, keel_sight_cast(it, plain_grid(), (keel_cell){2, 2}))
SAMPLE(keel_vision_field_desc, (keel_vision_field_desc){SIDE, SIDE, WALL, 4, 2})
BLOCK(keel_vision_field, keel_vision_field_update(it, plain_grid(), SOME(keel_cell), 2))
SAMPLE(keel_positions, (keel_positions){SOME(keel_vec2), sizeof(keel_vec2), 4})
SAMPLE(keel_traffic_tuning, keel_traffic_defaults())
SAMPLE(keel_traffic_field_desc, (keel_traffic_field_desc){SIDE, SIDE})
BLOCK(keel_traffic_field, keel_traffic_field_add(it, (keel_cell){2, 2}))
SAMPLE(keel_chaser_tuning, keel_chaser_defaults())
SAMPLE(keel_blocker, (keel_blocker){{20, 20}, 3})
STATE(keel_chaser, (keel_chaser){sample_keel_vec2()})
SAMPLE(keel_chase, (keel_chase){sample_keel_grid(), WALL, sample_keel_path_field(), sample_keel_vision_field(), SOME(keel_chaser_tuning), 1, SOME(keel_blocker), 2})
SAMPLE(keel_rival_tuning, keel_rival_defaults(KEEL_CRAFT_FAST))
STATE(keel_rival, keel_rival_start(SOME(keel_rival_tuning), 1, 0))
SAMPLE(keel_rival_situation, (keel_rival_situation){plain_course(), SOME(keel_course_progress), SOME(keel_craft), SOME(keel_craft_tuning)})

/* ---- Sound ---- */

SAMPLE(keel_sound_desc, (keel_sound_desc){(const int16_t *)pixels(), 22050, 2, 100})
BLOCK(keel_sound, )
SAMPLE(keel_synth, (keel_synth){KEEL_WAVE_SQUARE, 0.5f, 440, 1, 0.1f, 0.1f, 0.001f, 0.002f, 0.5f, 0.002f, 0.1f, 1, 5, {4}, 0.003f, true, 2000, 0.5f, 1, 100})
SAMPLE(keel_tune, (keel_tune){900, 16, {{SOME(keel_synth), "C4 - x .", 0.5f}}})
SAMPLE(keel_playback, (keel_playback){1, 1, 0.2f, true})
SAMPLE(keel_mixer_desc, (keel_mixer_desc){4})

static keel_voice voice;

BLOCK(keel_mixer, voice = keel_mixer_play_synth(it, SOME(keel_synth), sample_keel_playback()), trial_then_render(it))
SAMPLE(keel_voice, voice)

/* ---- Runtime ---- */

static uint64_t tick_tock(void *user) { return (void)user, (uint64_t)trial_turn() * 1000000; }

keel_status trial_command(const keel_console_call *call, keel_error *error) { return (void)call, (void)error, KEEL_OK; }

bool trial_write(void *user, const char *text, size_t size) { return (void)user, (void)text, size > 0; }

STATE(keel_clock, keel_clock_at(60))
SAMPLE(keel_profiler_desc, (keel_profiler_desc){.clock = tick_tock, .spans = 16})
BLOCK(keel_profiler, keel_profiler_show(it, true), keel_profiler_frame(it), keel_profiler_begin(it, "a"), keel_profiler_end(it), keel_profiler_frame(it))
SAMPLE(keel_console_desc, (keel_console_desc){.log_size = 1024, .file_size = 1024})
BLOCK(keel_console, keel_console_set_open(it, true))
SAMPLE(keel_console_tunables, (keel_console_tunables){(keel_tunables *)sample_keel_tunables()})
SAMPLE(keel_control_event, (keel_control_event){KEEL_CONTROL_ANALOG, KEEL_PAD_LEFT_X, 0, 0.8f, {5, 5}})

static const keel_binding actions[] = {{"b", "space pad_a"}, {0}}, axes[] = {{"a", "pad_left_x mouse_x"}, {0}};

SAMPLE(keel_controls_desc, (keel_controls_desc){actions, axes, 2, WIDTH, HEIGHT})

HANDLE(keel_controls)
{
    keel_controls *controls = NEW(keel_controls);
    keel_controls_desc desc = sample_keel_controls_desc();
    offer_keel_controls_desc(&desc);
    if (keel_controls_init(controls, &desc, NULL) != KEEL_OK) {
        trial_refused();
    }
    keel_controls_feed(controls, &(keel_control_event){.kind = KEEL_CONTROL_PLUGGED});
    return controls;
}

SAMPLE(keel_menu_theme, keel_menu_theme_defaults())

/* Midway through a page, with the player about to turn up whatever row comes next. */
HANDLE(keel_menu)
{
    keel_menu *menu = NEW(keel_menu);
    keel_menu_begin(menu, "a", DT);
    keel_menu_slider(menu, "a", NEW(float), 0, 1, 0.1f);
    keel_menu_end(menu);
    keel_menu_feed(menu, &(keel_control_event){.kind = KEEL_CONTROL_DOWN, .control = KEEL_KEY_RIGHT});
    keel_menu_begin(menu, "a", DT);
    return menu;
}

HANDLE(keel_save)
{
    keel_save *save = NEW(keel_save);
    keel_save_init(save, trial_memory(256), 256);
    keel_save_set_bytes(save, "a", corners, sizeof corners);
    return save;
}

SAMPLE(keel_ghost_pose, (keel_ghost_pose){sample_keel_vec2(), 1, 2})

HANDLE(keel_ghost)
{
    keel_ghost *ghost = NEW(keel_ghost);
    *ghost = keel_ghost_over(trial_scratch(16 * sizeof(keel_ghost_sample)), 16);
    ghost->count = 10;
    return ghost;
}

static keel_game small(keel_game game)
{
    game.width = WIDTH;
    game.height = HEIGHT;
    game.choices = NULL;
    return game;
}

SAMPLE(keel_game, small(toy_game))
SAMPLE(keel_session_desc, (keel_session_desc){SOME(keel_game), assets.pack})

HANDLE(keel_session)
{
    keel_session_desc desc = sample_keel_session_desc();
    keel_session *session = keel_session_init(trial_memory(1 << 16), 1 << 16, &desc, NULL);
    keel_session_start(session, &(keel_start){0}, NULL);
    return session;
}

SAMPLE(keel_frame, (keel_frame){.canvas = (keel_canvas *)sample_keel_canvas(), .fraction = 0.5f})
SAMPLE(keel_timeline_desc, (keel_timeline_desc){(keel_session *)sample_keel_session(), 1 << 15, 1 << 15})
BLOCK(keel_timeline, keel_timeline_start(it, &(keel_start){0}, NULL), keel_timeline_tick(it, &(keel_input){0}, NULL))
STATE(keel_step, keel_session_step((keel_session *)sample_keel_session()))

HANDLE(keel_replay)
{
    keel_replay *replay = NEW(keel_replay);
    size_t size;
    const void *bytes = keel_timeline_replay((keel_timeline *)sample_keel_timeline(), &size, NULL);
    if (!bytes || keel_replay_open(replay, bytes, size, NULL) != KEEL_OK) {
        trial_refused();
    }
    return replay;
}

HANDLE(keel_files)
{
    memory_files *folder = trial_scratch(sizeof *folder);
    memory_files_init(folder);
    return &folder->callbacks;
}

SAMPLE(keel_app_desc, (keel_app_desc){SOME(keel_game), assets.pack, .history_size = 1 << 15, .recording_size = 1 << 15, .save_size = 1024})
SAMPLE(keel_app_opening, (keel_app_opening){.level = "near"})

HANDLE(keel_app)
{
    keel_app_desc desc = sample_keel_app_desc();
    offer_keel_app_desc(&desc);
    keel_app *app = keel_app_init(trial_memory(TRIAL_APP_SIZE), TRIAL_APP_SIZE, &desc, NULL);
    if (!app || keel_app_open(app, SOME(keel_app_opening), NULL) != KEEL_OK) {
        trial_refused();
    }
    return app;
}

STATE(keel_front, (keel_front){.pack = assets.pack, .menu = (keel_menu *)sample_keel_menu(), .canvas = (keel_canvas *)sample_keel_canvas(), .app = (keel_app *)sample_keel_app()})

static int32_t back_page(keel_front *front, keel_menu_theme *theme)
{
    theme->centered = true;
    return keel_menu_back_button(front->menu);
}

HANDLE(keel_front_page)
{
    static const keel_front_page pages[] = {{"a", back_page}, {"b", back_page}, {0}};
    return COPY(pages);
}
/* clang-format on */
