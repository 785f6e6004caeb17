/* A porpoise sinks boats against the clock. docs/porpoise.md says how to play, and hunt.h is the place to start
 * reading. */
#ifndef PORPOISE_H
#define PORPOISE_H

#include "keel/game.h"

extern const keel_game porpoise_game;

#endif
