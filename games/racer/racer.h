/* A jet-ski race round buoys. docs/racer.md says how to play it, and race.h is the place to start reading. */
#ifndef RACER_H
#define RACER_H

#include "keel/game.h"

extern const keel_game racer_game;

#endif
