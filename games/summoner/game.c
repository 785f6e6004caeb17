/* Describes the summoner to Keel. */
#include "summoner.h"
#include "view.h"

#include "keel/pack.h"

extern const keel_pack_data summoner_pack;

const char *const summoner_levels[] = {"cellar", "gallery", "choke", "crossing", "horde", "depths", NULL};

static const keel_binding actions[] = {
    {"summon", "z space j pad_a"}, {"next", "x k pad_b"}, {"recall", "c l pad_x"}, {0}};
static const keel_binding axes[] = {{"across", "left/right a/d pad_left/pad_right pad_left_x"},
                                    {"down", "up/down w/s pad_up/pad_down pad_left_y"},
                                    {0}};

static const char *const events[] = {"summon", "recall", "ready", "choose", "refuse", "swing",  "lob",   "shoot",
                                     "blast",  "hit",    "kill",  "bite",   "fall",   "hurt",   "death", "wake",
                                     "seal",   "ember",  "surge", "potion", "open",   "escape", NULL};
static const char *const outcomes[] = {"won", "lost", NULL};
static const char *const metrics[] = {"seconds", "kills", "hearts", "allies_lost", "embers", "stars", NULL};

static const keel_game_command commands[] = {{"heal", "Restores the summoner and every ally", summoner_heal}, {0}};
static const keel_tunable choices[] = {
    KEEL_INTEGER(summoner_carry, depth, 0, SUMMONER_MAX_DEPTH,
                 "Generated floors already cleared; each makes the next harder"),
    KEEL_INTEGER(summoner_carry, crowd, 0, 100000,
                 "Thins a floor's swarms to this many monsters, for a slow machine; 0 leaves them whole"),
    {0}};

static const keel_tunable ally_tunables[] = {
    KEEL_INTEGER(summoner_fighter_tuning, health, 1, 1000000, "Damage that it can take"),
    KEEL_NUMBER(summoner_fighter_tuning, range, 0, SUMMONER_SIGHT, "Tiles that it reaches"),
    {0}};
static const keel_tunable monster_tunables[] = {
    KEEL_INTEGER(summoner_fighter_tuning, health, 1, 255, "Damage that each new one can take"), {0}};
static const keel_tunable fighter_tunables[] = {
    KEEL_INTEGER(summoner_fighter_tuning, armor, 0, 255, "Comes off each blow that it takes, leaving at least 1"),
    KEEL_INTEGER(summoner_fighter_tuning, damage, 1, 255, "Of each blow"),
    KEEL_NUMBER(summoner_fighter_tuning, seconds, 0.05, 8, "For each blow"),
    {0}};
static const keel_tunable bomber_tunables[] = {
    KEEL_NUMBER(summoner_tuning, blast, 0, 8, "The radius of a blast, in tiles"),
    KEEL_NUMBER(summoner_tuning, least_range, 0, SUMMONER_SIGHT, "Tiles within which it dare not throw"),
    {0}};
static const keel_tunable hero_tunables[] = {
    KEEL_NUMBER(summoner_tuning, speed, 0, 120, "Pixels a second"),
    KEEL_INTEGER(summoner_tuning, hearts, 1, 10, "Wounds that end a run"),
    KEEL_NUMBER(summoner_tuning, mend_seconds, 0.1, 60, "For a carried wisp to heal in full"),
    KEEL_NUMBER(summoner_tuning, rekindle_seconds, 0, 60, "For a fallen ally's wisp to return"),
    KEEL_INTEGER(summoner_tuning, surge_embers, 1, 100, "Embers that bring a surge, which doubles the allies' pace"),
    KEEL_NUMBER(summoner_tuning, surge_seconds, 0, 60, "How long a surge lasts"),
    {0}};
static const keel_tunable party_tunables[] = {
    KEEL_INTEGER(summoner_tuning, archers, 0, MAX_WISPS, "Archers that the autopilot places"),
    KEEL_INTEGER(summoner_tuning, knights, 0, MAX_WISPS, "Knights that the autopilot places"),
    KEEL_INTEGER(summoner_tuning, bombers, 0, MAX_WISPS, "Bombers that the autopilot places"),
    {0}};
static const keel_tunable autopilot_tunables[] = {
    KEEL_NUMBER(summoner_tuning, skill, 0, 1, "Less gives slower hands, and allies put in the wrong place"), {0}};

static const summoner_tuning defaults = {
    .allies = {[KNIGHT] = {.health = 200, .armor = 2, .damage = 3, .seconds = 0.6f, .range = 1.2f},
               [BOMBER] = {.health = 24, .damage = 6, .seconds = 1.5f, .range = 6},
               [ARCHER] = {.health = 20, .damage = 20, .seconds = 0.9f, .range = 9}},
    .monsters = {[RAT] = {.health = 6, .damage = 5, .seconds = 0.4f},
                 [SKELETON] = {.health = 30, .armor = 4, .damage = 13, .seconds = 0.9f},
                 [BRUTE] = {.health = 110, .armor = 4, .damage = 30, .seconds = 1.4f}},
    .bodies = {[RAT] = {.speed = 58, .radius = 3.25f},
               [SKELETON] = {.speed = 34, .radius = 4.25f},
               [BRUTE] = {.speed = 22, .radius = 5.5f}},
    .blast = 1.6f,
    .least_range = 2,
    .speed = 80,
    .hearts = 5,
    .mend_seconds = 7,
    .rekindle_seconds = 15,
    .surge_embers = 10,
    .surge_seconds = 5,
    .archers = 1,
    .knights = 1,
    .bombers = 1,
    .skill = 0.8f,
};

static void declare(void *memory, keel_tunables *tunables)
{
    summoner_tuning *tuning = memory;
    *tuning = defaults;
    tuning->traffic = keel_traffic_defaults();
    tuning->dungeon = keel_dungeon_defaults();
    for (int32_t kind = 0; kind < ALLY_KINDS; kind++) {
        keel_tunables_add(tunables, summoner_ally_names[kind], &tuning->allies[kind], ally_tunables);
        keel_tunables_add(tunables, summoner_ally_names[kind], &tuning->allies[kind], fighter_tunables);
    }
    keel_tunables_add(tunables, "bomber", tuning, bomber_tunables);
    for (int32_t kind = 0; kind < MONSTER_KINDS; kind++) {
        keel_tunables_add(tunables, summoner_monster_names[kind], &tuning->monsters[kind], monster_tunables);
        keel_tunables_add(tunables, summoner_monster_names[kind], &tuning->monsters[kind], fighter_tunables);
        keel_tunables_add(tunables, summoner_monster_names[kind], &tuning->bodies[kind], keel_chaser_tunables);
    }
    keel_tunables_add(tunables, "summoner", tuning, hero_tunables);
    keel_tunables_add(tunables, "traffic", &tuning->traffic, keel_traffic_tunables);
    keel_tunables_add(tunables, "dungeon", &tuning->dungeon, keel_dungeon_tunables);
    keel_tunables_add(tunables, "party", tuning, party_tunables);
    keel_tunables_add(tunables, "autopilot", tuning, autopilot_tunables);
}

const keel_game summoner_game = {
    .name = "summoner",
    .title = "Wickwarden",
    .summary = "You cannot fight, so choose who does, and where",
    .rules = 1,
    .width = SUMMONER_WIDTH,
    .height = SUMMONER_HEIGHT,
    .tick_rate = SUMMONER_TICK_RATE,
    .pack = &summoner_pack,
    .levels = summoner_levels,
    .actions = actions,
    .axes = axes,
    .events = events,
    .charted_events = 1u << EVENT_SUMMON | 1u << EVENT_KILL | 1u << EVENT_FALL | 1u << EVENT_DEATH,
    .outcomes = outcomes,
    .metrics = metrics,
    .overlays = summoner_overlays,
    .commands = commands,
    .tuning_size = sizeof(summoner_tuning),
    .carry_size = sizeof(summoner_carry),
    .choices = choices,
    .menu_size = sizeof(summoner_menu_memory),
    .declare = declare,
    .load = summoner_load,
    .init = summoner_init,
    .rebuild = summoner_rebuild,
    .inherit = summoner_inherit,
    .tick = summoner_tick,
    .animate = summoner_animate,
    .draw = summoner_draw,
    .autopilot = summoner_autopilot,
    .result = summoner_result,
    .menu = summoner_menu,
    .theme = summoner_theme,
};
