/* The entry point of a user's game, which is the one that their `main` gives to keel_main. Here that must return at
 * once, and the game and its tables may be among main's locals, so it keeps a copy. */
#include "keel/main.h"

#include "keel/playdate.h"

#include <string.h>

int keel_users_main(int argc, char **argv);

static keel_game kept;

/* Each row of a table begins with a pointer, which in the last is NULL. The copy lasts until the game ends. */
static void *keep_table(keel_arena *arena, const void *table, size_t row_size)
{
    size_t size = 0;
    for (const void *name = table; name; size += row_size) {
        memcpy(&name, (const uint8_t *)table + size, sizeof name);
    }
    void *copy = table ? keel_arena_reserve(arena, size) : NULL;
    return copy ? memcpy(copy, table, size) : NULL;
}

#define KEEP(table) ((table) = keep_table(&arena, table, sizeof *(table)))

int keel_main(int argc, char **argv, const keel_game *game)
{
    static _Alignas(KEEL_ARENA_ALIGNMENT) uint8_t tables[16 << 10];
    keel_arena arena = keel_arena_over(tables, sizeof tables);
    (void)argc, (void)argv;
    kept = *game;
    KEEP(kept.levels);
    KEEP(kept.actions);
    KEEP(kept.axes);
    KEEP(kept.events);
    KEEP(kept.outcomes);
    KEEP(kept.metrics);
    KEEP(kept.overlays);
    KEEP(kept.commands);
    keel_tunable *choices = keep_table(&arena, kept.choices, sizeof *choices);
    for (kept.choices = choices; choices && choices->name; choices++) {
        KEEP(choices->choices);
    }
    kept.name = arena.wanted > 0 ? NULL : kept.name;
    return 0;
}

int eventHandler(PlaydateAPI *playdate, PDSystemEvent event, uint32_t argument)
{
    (void)argument;
    if (event == kEventInit) {
        keel_users_main(1, (char *[]){"game", NULL});
        if (!kept.name) {
            playdate->system->error("main must give keel_main a game with a name, and under 16 KB of tables");
            return 0;
        }
    }
    return keel_playdate_event(playdate, event, &(keel_playdate_desc){.game = &kept});
}
