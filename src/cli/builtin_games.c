/* The only file of the engine that knows any game. */
#include "cli/builtin_games.h"

#include "labyrinth/labyrinth.h"
#include "platformer/platformer.h"
#include "porpoise/porpoise.h"
#include "racer/racer.h"
#include "summoner/summoner.h"

#include <string.h>

/* clang-format off */
const keel_game *const keel_builtin_games[] = {
    &racer_game,
    &platformer_game,
    &labyrinth_game,
    &porpoise_game,
    &summoner_game,
    NULL,
};
/* clang-format on */

const keel_game *keel_find_builtin_game(const char *name)
{
    const keel_game *const *game = keel_builtin_games;
    while (*game && strcmp((*game)->name, name) != 0) {
        game++;
    }
    return *game;
}
