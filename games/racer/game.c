/* Describes the racer to Keel. */
#include "racer.h"
#include "view.h"

#include "keel/format.h"
#include "keel/pack.h"

extern const keel_pack_data racer_pack;

const char *const racer_levels[] = {"bay", "open-sea", "rain-pond", "slalom", "ice", NULL};

static const keel_binding actions[] = {{"throttle", "up w space z pad_a pad_up pad_right_trigger mouse_left touch"},
                                       {"brake", "down s x pad_b pad_down pad_left_trigger mouse_right"},
                                       {"continue", "enter space pad_a mouse_left touch"},
                                       {0}};
static const keel_binding axes[] = {{"steer", "left/right a/d pad_left_x pad_left/pad_right mouse_x crank_lever"}, {0}};

static const char *const events[] = {"countdown", "pass", "shave",     "miss", "lap",    "finish", "out",
                                     "cup",       "bump", "grounding", "jump", "splash", NULL};
static const char *const metrics[] = {"lap_seconds", "race_seconds",    "place",   "misses",
                                      "gap_seconds", "rivals_finished", "profile", NULL};

static const keel_game_command commands[] = {
    {"shove", "Knocks every craft off course, at this speed or 250", racer_shove}, {0}};

static const char *const modes[] = {"race", "cup", "trial", NULL};
static const char *const tempers[] = {"keen", "relaxed", "ruthless", NULL};
static const char *const profiles[] = {"any", "balanced", "nimble", "fast", NULL};
static const keel_tunable choices[] = {
    KEEL_CHOICE(racer_carry, mode, modes, "One race, a cup over every course, or a time trial"),
    KEEL_CHOICE(racer_carry, rivals, tempers,
                "Relaxed rivals wait, with no limit on misses; ruthless ones never go wide"),
    KEEL_CHOICE(racer_carry, profile, profiles, "The player's craft; with any, the seed picks"),
    {0}};

static const keel_tunable race_tunables[] = {
    KEEL_INTEGER(racer_tuning, rivals, 0, RACER_MAX_RIVALS, "Rivals in the next race"),
    KEEL_FLAG(racer_tuning, balancing, "Rivals ahead of the player take wider lines, and those behind tighter ones"),
    KEEL_NUMBER(racer_tuning, swell, 0, 3, "Scales the waves in the next race"),
    KEEL_NUMBER(racer_tuning, shave_distance, 0, 100, "A pass this close to a buoy earns a boost"),
    KEEL_NUMBER(racer_tuning, shave_boost, 0, 200, "Speed that a close pass adds"),
    KEEL_NUMBER(racer_tuning, ramp_boost, 0, 200, "Speed that a jump adds"),
    KEEL_NUMBER(racer_tuning, crank_seconds, 0, 1, "Time for the handlebars to reach full lock"),
    KEEL_NUMBER(racer_tuning, wait_seconds, 1, 3600, "How long the race goes on after the winner is in"),
    {0}};
static const keel_tunable autopilot_tunables[] = {
    KEEL_NUMBER(racer_tuning, skill, 0, 1, "Less gives slower reactions and a worse aim"), {0}};
static const keel_tunable view_tunables[] = {
    KEEL_NUMBER(racer_tuning, zoom, RACER_LEAST_ZOOM, 2, "Pixels for each unit of the world"),
    KEEL_FLAG(racer_tuning, turning, "The view turns with the player; otherwise north is up"),
    KEEL_FLAG(racer_tuning, cells, "Shade the water in 8x8 cells, for slow devices"),
    {0}};

static void declare(void *memory, keel_tunables *tunables)
{
    racer_tuning *tuning = memory;
    *tuning = (racer_tuning){.rules = keel_course_rules_defaults(),
                             .rivals = 2,
                             .balancing = 1,
                             .swell = 1,
                             .shave_distance = 33,
                             .shave_boost = 22,
                             .ramp_boost = 35,
                             .crank_seconds = 0.16f,
                             .wait_seconds = 60,
                             .skill = 0.6f,
                             .zoom = RACER_ART_ZOOM,
                             .turning = 1};
    for (int32_t profile = 0; profile < KEEL_CRAFT_PROFILE_COUNT; profile++) {
        char rival[KEEL_TUNABLE_NAME_SIZE];
        keel_format(rival, sizeof rival, "rival.%s", keel_craft_profile_names[profile]);
        tuning->craft[profile] = keel_craft_defaults((keel_craft_profile)profile);
        tuning->rival[profile] = keel_rival_defaults((keel_craft_profile)profile);
        keel_tunables_add(tunables, keel_craft_profile_names[profile], &tuning->craft[profile], keel_craft_tunables);
        keel_tunables_add(tunables, rival, &tuning->rival[profile], keel_rival_tunables);
    }
    keel_tunables_add(tunables, "race", &tuning->rules, keel_course_rules_tunables);
    keel_tunables_add(tunables, "race", tuning, race_tunables);
    keel_tunables_add(tunables, "autopilot", tuning, autopilot_tunables);
    keel_tunables_add(tunables, "view", tuning, view_tunables);
}

const keel_game racer_game = {
    .name = "racer",
    .title = "Slipwake",
    .summary = "Race jet skis round buoys, over waves that throw you",
    .rules = 1,
    .width = RACER_WIDTH,
    .height = RACER_HEIGHT,
    .mono = true,
    .tick_rate = RACER_TICK_RATE,
    .pack = &racer_pack,
    .levels = racer_levels,
    .actions = actions,
    .axes = axes,
    .events = events,
    .charted_events = 1u << EVENT_MISS | 1u << EVENT_BUMP | 1u << EVENT_GROUNDING | 1u << EVENT_OUT,
    .outcomes = keel_craft_profile_names,
    .metrics = metrics,
    .overlays = racer_overlays,
    .commands = commands,
    .tuning_size = sizeof(racer_tuning),
    .carry_size = sizeof(racer_carry),
    .choices = choices,
    .menu_size = sizeof(racer_menu_memory),
    .declare = declare,
    .load = racer_load,
    .init = racer_init,
    .inherit = racer_inherit,
    .tick = racer_tick,
    .animate = racer_animate,
    .draw = racer_draw,
    .autopilot = racer_autopilot,
    .result = racer_result,
    .menu = racer_menu,
};
