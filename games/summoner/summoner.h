/* Hold a dungeon's doorways with summoned allies. docs/summoner.md says how to play it, and siege.h is the place to
 * start reading. */
#ifndef SUMMONER_H
#define SUMMONER_H

#include "keel/game.h"

extern const keel_game summoner_game;

#endif
