/* The smallest game that uses all of keel_game: walk right to a goal, through the level `near` and then `far`. */
#ifndef KEEL_TEST_TOY_GAME_H
#define KEEL_TEST_TOY_GAME_H

#include "keel/keel.h"

enum { TOY_HOP };
enum { TOY_WALK };

typedef struct toy_tuning {
    float speed;
    int32_t ballast; /* kilobytes of extra state in each level */
    float zoom;
} toy_tuning;

typedef struct toy_carry {
    int32_t hops, handicap;
} toy_carry;

typedef struct toy_state {
    float x, previous_x;
    keel_random luck;
    uint32_t mixed; /* depends on every tick's input and on the cache */
} toy_state;

extern const keel_game toy_game;

/* Its levels, imported once. */
const keel_pack *toy_pack(void);

/* The level `near` with another goal; a goal of 0 is one that the game refuses. */
const keel_map *toy_map_with_goal(int goal);

keel_session *toy_session(const keel_game *game);

static inline const toy_state *toy_state_of(keel_session *session)
{
    return keel_session_scene(session)->state;
}

static inline const toy_carry *toy_carry_of(keel_session *session)
{
    return keel_session_scene(session)->carry;
}

#endif
