/* Tallow: a small candle runs, jumps and dashes over the hills to light the beacons. */
#ifndef PLATFORMER_H
#define PLATFORMER_H

#include "keel/game.h"

extern const keel_game platformer_game;

#endif
