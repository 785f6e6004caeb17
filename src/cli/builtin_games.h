#ifndef KEEL_CLI_BUILTIN_GAMES_H
#define KEEL_CLI_BUILTIN_GAMES_H

#include "keel/game.h"

/* Ends with NULL. */
extern const keel_game *const keel_builtin_games[];

#endif
