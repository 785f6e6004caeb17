/* A race against the clock through a dark, seeded maze. docs/labyrinth.md says how to play it, and run.h is the place
 * to start reading. */
#ifndef LABYRINTH_H
#define LABYRINTH_H

#include "keel/game.h"

extern const keel_game labyrinth_game;

#endif
