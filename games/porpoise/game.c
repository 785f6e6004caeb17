/* Describes the game to Keel. */
#include "porpoise.h"
#include "view.h"

extern const keel_pack_data porpoise_pack;

const char *const porpoise_levels[] = {"cove", "regatta", "floes", "squall", "blockade", "fleet", NULL};

static const keel_binding actions[] = {{"dash", "space z pad_a pad_right_trigger"}, {0}};
static const keel_binding axes[] = {{"across", "left/right a/d pad_left_x pad_left/pad_right"},
                                    {"down", "up/down w/s pad_left_y pad_up/pad_down"},
                                    {0}};

static const char *const events[] = {"leap", "splash", "bump", "buoy",  "clang", "hit", "slam", "wreck",
                                     "ring", "dash",   "shot", "blast", "hurt",  "won", "lost", NULL};
static const char *const outcomes[] = {"won", "lost", NULL};
static const char *const metrics[] = {"score", "seconds", "seconds_left", "sunk", "best_combo", "hurts", "stars", NULL};

static const keel_game_command commands[] = {{"time", "Adds this many seconds to the clock, or 30", porpoise_add_time},
                                             {0}};

static const keel_tunable hunt_tunables[] = {
    KEEL_NUMBER(porpoise_tuning, cruise, 0.1, 1, "Share of top speed without a dash"),
    KEEL_NUMBER(porpoise_tuning, dash_seconds, 0.1, 60, "How long a full breath lasts"),
    KEEL_NUMBER(porpoise_tuning, ram_speed, 0, 2000, "Speed up or down at which a blow does damage"),
    KEEL_NUMBER(porpoise_tuning, smash_speed, 0, 2000, "The same for double damage"),
    KEEL_NUMBER(porpoise_tuning, combo_seconds, 0.1, 30, "How long a combo waits for the next blow or ring"),
    KEEL_NUMBER(porpoise_tuning, hurt_seconds, 0, 30, "What a shell or a mine takes off the clock"),
    KEEL_NUMBER(porpoise_tuning, reload_seconds, 0.2, 30, "Between one gun's shots"),
    KEEL_NUMBER(porpoise_tuning, mooring, 0.3, 4, "Swings a second of the chain of a buoy or a mine"),
    {0}};
static const keel_tunable autopilot_tunables[] = {
    KEEL_NUMBER(porpoise_tuning, skill, 0, 1, "Less gives slower reactions and a worse aim"), {0}};
static const keel_tunable view_tunables[] = {
    KEEL_NUMBER(porpoise_tuning, zoom, 0.2, 2, "Scales the zoom that speed and height ask for"),
    KEEL_NUMBER(porpoise_tuning, shake, 0, 3, "Scales the shake of a blow"),
    {0}};

static void declare(void *memory, keel_tunables *tunables)
{
    porpoise_tuning *tuning = memory;
    *tuning = (porpoise_tuning){.swimmer = keel_swimmer_defaults(),
                                .boat = keel_floater_defaults(),
                                .ripples = keel_ripple_defaults(),
                                .knock = {.bounce = 0.55f, .friction = 0.05f},
                                .cruise = 0.6f,
                                .dash_seconds = 1.8f,
                                .ram_speed = 260,
                                .smash_speed = 620,
                                .combo_seconds = 3.5f,
                                .hurt_seconds = 3,
                                .reload_seconds = 2.2f,
                                .mooring = 1.2f,
                                .skill = 0.6f,
                                .zoom = 1,
                                .shake = 1};
    tuning->boat.ballast = 0.2f;
    tuning->boat.flooded_density = 1.45f;
    keel_tunables_add(tunables, "swimmer", &tuning->swimmer, keel_swimmer_tunables);
    keel_tunables_add(tunables, "boat", &tuning->boat, keel_floater_tunables);
    keel_tunables_add(tunables, "ripples", &tuning->ripples, keel_ripple_tunables);
    keel_tunables_add(tunables, "knock", &tuning->knock, keel_material_tunables);
    keel_tunables_add(tunables, "hunt", tuning, hunt_tunables);
    keel_tunables_add(tunables, "autopilot", tuning, autopilot_tunables);
    keel_tunables_add(tunables, "view", tuning, view_tunables);
}

const keel_game porpoise_game = {
    .name = "porpoise",
    .title = "Breach",
    .summary = "Dive, leap, glide and ram boats against the clock",
    .rules = 1,
    .width = PORPOISE_WIDTH,
    .height = PORPOISE_HEIGHT,
    .tick_rate = PORPOISE_TICK_RATE,
    .pack = &porpoise_pack,
    .levels = porpoise_levels,
    .actions = actions,
    .axes = axes,
    .events = events,
    .charted_events = 1u << EVENT_WRECK | 1u << EVENT_HURT | 1u << EVENT_CLANG,
    .outcomes = outcomes,
    .metrics = metrics,
    .overlays = porpoise_overlays,
    .commands = commands,
    .tuning_size = sizeof(porpoise_tuning),
    .menu_size = sizeof(porpoise_menu_memory),
    .declare = declare,
    .load = porpoise_load,
    .init = porpoise_init,
    .rebuild = porpoise_rebuild,
    .inherit = porpoise_inherit,
    .tick = porpoise_tick,
    .animate = porpoise_animate,
    .draw = porpoise_draw,
    .autopilot = porpoise_autopilot,
    .result = porpoise_result,
    .menu = porpoise_menu,
    .theme = porpoise_theme,
};
