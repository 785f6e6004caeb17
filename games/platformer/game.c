/* Describes the platformer to Keel. */
#include "platformer.h"
#include "view.h"

#include "keel/pack.h"

extern const keel_pack_data platformer_pack;

const char *const platformer_levels[] = {"downs", "orchard", "ruins", "caves", "tower", "summit", NULL};

static const keel_binding actions[] = {{"jump", "space z k pad_a"}, {"dash", "x j left_shift pad_b pad_x"}, {0}};
static const keel_binding axes[] = {
    {"run", "left/right a/d pad_left/pad_right pad_left_x"}, {"climb", "up/down w/s pad_up/pad_down pad_left_y"}, {0}};

static const char *const events[] = {"jump",  "land",  "dash",    "spring", "bump", "ember", "star", "match", "lantern",
                                     "stomp", "death", "relight", "goal",   "out",  "clack", "pop",  NULL};
static const char *const outcomes[] = {"won", "lost", NULL};
static const char *const metrics[] = {"seconds", "deaths", "embers", "stars", "stomps", NULL};

static const keel_game_command commands[] = {
    {"swarm", "Throws out this many walkers, or 1,000, from above the hero", platformer_swarm}, {0}};

static const keel_tunable hero_tunables[] = {
    KEEL_NUMBER(platformer_tuning, slope_boost, 0, 0.9,
                "Share of speed gained down a slope of 1:1; half as much is lost up it"),
    KEEL_NUMBER(platformer_tuning, dash_speed, 0, 1000, "Pixels a second"),
    KEEL_NUMBER(platformer_tuning, dash_seconds, 0, 1, "How long a dash lasts"),
    KEEL_NUMBER(platformer_tuning, spring_height, 0, 400, "Pixels that a mushroom throws the hero"),
    KEEL_NUMBER(platformer_tuning, stomp_height, 0, 400, "Pixels of bounce off a foe, with jump held"),
    {0}};
static const keel_tunable rule_tunables[] = {
    KEEL_NUMBER(platformer_tuning, walker_speed, 0, 300, "Pixels a second for a snail; a burr is half as fast again"),
    KEEL_INTEGER(platformer_tuning, matches, 0, 99, "Times that the hero can be relit, at the start of a level"),
    KEEL_INTEGER(platformer_tuning, embers_a_match, 1, 999, "Embers that earn another match"),
    {0}};
static const keel_tunable autopilot_tunables[] = {
    KEEL_NUMBER(platformer_tuning, skill, 0, 1, "Less makes it fumble more often, and for longer"), {0}};

static void declare(void *memory, keel_tunables *tunables)
{
    platformer_tuning *tuning = memory;
    *tuning = (platformer_tuning){.hero = keel_jumper_defaults(),
                                  .marble = keel_ball_defaults(),
                                  .camera = keel_follow_defaults(),
                                  .slope_boost = 0.4f,
                                  .dash_speed = 290,
                                  .dash_seconds = 0.15f,
                                  .spring_height = 116,
                                  .stomp_height = 62,
                                  .walker_speed = 24,
                                  .matches = 9,
                                  .embers_a_match = 25,
                                  .skill = 0.9f};
    tuning->hero.run_speed = 126;
    tuning->marble.gravity = 300;
    tuning->marble.friction = 0; /* so that one in a valley swings for ever */
    tuning->marble.cling_speed = 220;
    tuning->camera.lag = 0.16f;
    tuning->camera.lead = 0.42f;
    tuning->camera.slack_x = 6;
    tuning->camera.slack_y = 6;
    keel_tunables_add(tunables, "hero", &tuning->hero, keel_jumper_tunables);
    keel_tunables_add(tunables, "hero", tuning, hero_tunables);
    keel_tunables_add(tunables, "marble", &tuning->marble, keel_ball_tunables);
    keel_tunables_add(tunables, "view", &tuning->camera, keel_follow_tunables);
    keel_tunables_add(tunables, "rules", tuning, rule_tunables);
    keel_tunables_add(tunables, "autopilot", tuning, autopilot_tunables);
}

const keel_game platformer_game = {
    .name = "platformer",
    .title = "Tallow",
    .summary = "Run a small candle over the hills, and light the beacons",
    .rules = 1,
    .width = PLATFORMER_WIDTH,
    .height = PLATFORMER_HEIGHT,
    .tick_rate = PLATFORMER_TICK_RATE,
    .pack = &platformer_pack,
    .levels = platformer_levels,
    .actions = actions,
    .axes = axes,
    .events = events,
    .charted_events = 1u << EVENT_DEATH | 1u << EVENT_STOMP | 1u << EVENT_DASH | 1u << EVENT_STAR,
    .outcomes = outcomes,
    .metrics = metrics,
    .overlays = platformer_overlays,
    .commands = commands,
    .tuning_size = sizeof(platformer_tuning),
    .menu_size = sizeof(platformer_menu_memory),
    .declare = declare,
    .load = platformer_load,
    .init = platformer_init,
    .rebuild = platformer_rebuild,
    .inherit = platformer_inherit,
    .tick = platformer_tick,
    .animate = platformer_animate,
    .draw = platformer_draw,
    .autopilot = platformer_autopilot,
    .result = platformer_result,
    .menu = platformer_menu,
    .theme = platformer_theme,
};
