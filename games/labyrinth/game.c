/* Describes the labyrinth to Keel. */
#include "labyrinth.h"
#include "view.h"

#include "keel/pack.h"

extern const keel_pack_data labyrinth_pack;

const char *const labyrinth_levels[] = {"hollow", "glacier", "forge", "abyss", "deep", NULL};

static const keel_binding actions[] = {{"dash", "space z pad_a mouse_right"}, {"map", "x m pad_b"}, {0}};
static const keel_binding axes[] = {{"across", "left/right a/d pad_left/pad_right pad_left_x"},
                                    {"down", "up/down w/s pad_up/pad_down pad_left_y"},
                                    {0}};

static const char *const events[] = {"spark",  "beacon",  "bump", "boost", "dash", "fall",
                                     "return", "warning", "won",  "lost",  NULL};
static const char *const outcomes[] = {"won", "lost", NULL};
static const char *const metrics[] = {"seconds", "seconds_left", "beacons", "sparks", "falls", "cells", NULL};

static const keel_game_command commands[] = {{"time", "Adds these seconds to the clock, or 30", labyrinth_add_time},
                                             {0}};

static const keel_tunable dash_tunables[] = {
    KEEL_NUMBER(labyrinth_tuning, dash_speed, 0, 800, "Of a dash"),
    KEEL_NUMBER(labyrinth_tuning, dash_seconds, 0, 1, "How long a dash stays off the floor"),
    KEEL_NUMBER(labyrinth_tuning, dash_rest, 0.1f, 10, "Seconds from one dash to the next"),
    {0}};
static const keel_tunable floor_tunables[] = {
    KEEL_NUMBER(labyrinth_tuning, boost_speed, 0, 800, "The speed that a pad gives"),
    KEEL_NUMBER(labyrinth_tuning, ice, 0, 0.95f, "The share of its hold on the floor that the orb loses on ice"),
    KEEL_NUMBER(labyrinth_tuning, fall_seconds, 0.1f, 5, "What a pit costs"),
    {0}};
static const keel_tunable clock_tunables[] = {
    KEEL_NUMBER(labyrinth_tuning, pace, 0.1f, 5, "Scales the time that each beacon adds"),
    KEEL_NUMBER(labyrinth_tuning, most, 5, 600,
                "Beacons and sparks fill the clock to this many seconds, and no further"),
    KEEL_NUMBER(labyrinth_tuning, spark_seconds, 0, 5, "What a spark adds to the clock"),
    KEEL_NUMBER(labyrinth_tuning, spark_thread, 0, 10, "Seconds for which a spark shows the way"),
    {0}};
static const keel_tunable stream_tunables[] = {
    KEEL_INTEGER(labyrinth_tuning, budget, 1, 64, "The most segments that spawn in a tick"), {0}};
static const keel_tunable autopilot_tunables[] = {
    KEEL_NUMBER(labyrinth_tuning, skill, 0, 1, "Less gives slower reactions, a worse aim and more wrong turns"), {0}};

static void declare(void *memory, keel_tunables *tunables)
{
    labyrinth_tuning *tuning = memory;
    *tuning = (labyrinth_tuning){.orb = keel_roller_defaults(),
                                 .dash_speed = 350,
                                 .dash_seconds = 0.22f,
                                 .dash_rest = 1.3f,
                                 .boost_speed = 400,
                                 .ice = 0.78f,
                                 .fall_seconds = 0.7f,
                                 .pace = 1,
                                 .most = 25,
                                 .spark_seconds = 0.1f,
                                 .spark_thread = 0.45f,
                                 .budget = 2,
                                 .skill = 0.5f};
    keel_tunables_add(tunables, "orb", &tuning->orb, keel_roller_tunables);
    keel_tunables_add(tunables, "orb", tuning, dash_tunables);
    keel_tunables_add(tunables, "floor", tuning, floor_tunables);
    keel_tunables_add(tunables, "clock", tuning, clock_tunables);
    keel_tunables_add(tunables, "stream", tuning, stream_tunables);
    keel_tunables_add(tunables, "autopilot", tuning, autopilot_tunables);
}

const keel_game labyrinth_game = {
    .name = "labyrinth",
    .title = "Emberway",
    .summary = "Roll a glowing orb through a dark maze, from beacon to beacon",
    .rules = 1,
    .width = LABYRINTH_WIDTH,
    .height = LABYRINTH_HEIGHT,
    .tick_rate = LABYRINTH_TICK_RATE,
    .pack = &labyrinth_pack,
    .levels = labyrinth_levels,
    .actions = actions,
    .axes = axes,
    .events = events,
    .charted_events = 1u << EVENT_BEACON | 1u << EVENT_FALL | 1u << EVENT_LOST,
    .outcomes = outcomes,
    .metrics = metrics,
    .overlays = labyrinth_overlays,
    .commands = commands,
    .tuning_size = sizeof(labyrinth_tuning),
    .menu_size = sizeof(labyrinth_menu_memory),
    .declare = declare,
    .load = labyrinth_load,
    .init = labyrinth_init,
    .rebuild = labyrinth_rebuild,
    .inherit = labyrinth_inherit,
    .tick = labyrinth_tick,
    .animate = labyrinth_animate,
    .draw = labyrinth_draw,
    .autopilot = labyrinth_autopilot,
    .result = labyrinth_result,
    .menu = labyrinth_menu,
    .theme = labyrinth_theme,
};
