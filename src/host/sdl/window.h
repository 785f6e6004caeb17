/* Plays an app in a window, with sound and gamepads. Nothing outside this folder sees SDL. */
#ifndef KEEL_HOST_WINDOW_H
#define KEEL_HOST_WINDOW_H

#include "keel/app.h"

typedef struct keel_window_hooks {
    void *user;
    void (*before_frame)(void *user); /* may be NULL */
} keel_window_hooks;

/* False if there is no display to open a window on. */
bool keel_window_available(void);

/* Returns when the player quits, closes the window or interrupts the program. */
keel_status keel_window_run(keel_app *app, const keel_game *game, keel_window_hooks hooks, keel_error *error);

#endif
