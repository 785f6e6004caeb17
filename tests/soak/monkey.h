/* A player with no idea what the game is about, who works its controls at random through an app's events. */
#ifndef KEEL_SOAK_MONKEY_H
#define KEEL_SOAK_MONKEY_H

#include "keel/app.h"
#include "keel/random.h"

typedef struct soak_monkey {
    keel_random random;
    const keel_game *game;
    keel_control controls[KEEL_CONTROL_LIMIT]; /* those that the game binds */
    int32_t control_count;
    bool down[KEEL_CONTROL_LIMIT];
    float haste; /* the chance of an event in a tick */
} soak_monkey;

soak_monkey monkey_for(const keel_game *game, uint32_t seed);

/* Call it before each tick. */
void monkey_play(soak_monkey *monkey, keel_app *app);

/* One key, click or typed letter, of the kinds that menus take. */
void monkey_browse(soak_monkey *monkey, keel_app *app);

void monkey_tap(keel_app *app, keel_control control);

#endif
