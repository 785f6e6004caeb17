/* The autopilot's plans: a list of moves, each held for a tenth of a second. */
#ifndef PLATFORMER_PLAN_H
#define PLATFORMER_PLAN_H

#include "world.h"

enum { MOVE_TICKS = 6, MOST_MOVES = 28 };

/* A move is some of these bits. */
enum { MOVE_LEFT = 1, MOVE_RIGHT = 2, MOVE_UP = 4, MOVE_DOWN = 8, MOVE_JUMP = 16, MOVE_DASH = 32 };

typedef struct platformer_plan {
    uint8_t moves[MOST_MOVES];
    int32_t count;
} platformer_plan;

/* Searches for moves that bring the hero nearer the goal and leave it safe. `held` is the move being made now. The
 * plan is empty if there are none. */
platformer_plan platformer_make_plan(const keel_scene *scene, uint8_t held);

/* What a move asks for on a tick that follows `before`. */
platformer_controls platformer_controls_of(uint8_t move, uint8_t before);

#endif
