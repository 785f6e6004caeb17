#ifndef KEEL_CLI_BUILTIN_GAMES_H
#define KEEL_CLI_BUILTIN_GAMES_H

#include "keel/game.h"

/* Ends with NULL. */
extern const keel_game *const keel_builtin_games[];

/* NULL if there is none of that name. */
const keel_game *keel_find_builtin_game(const char *name);

#endif
