/* The plain SDL2 loop that the examples share. It stands for your own: no module knows of it.
 *
 *     NAME                      opens a window
 *     NAME --picture FILE.png   plays by itself with no window, checks the outcome, and draws the last frame */
#ifndef EXAMPLE_WINDOW_H
#define EXAMPLE_WINDOW_H

#include "keel/debug_draw.h"

#include <stdlib.h>

enum { WIDTH = 400, HEIGHT = 240 };
#define DT (1.0f / 60)

typedef struct example {
    keel_debug_draw draw; /* onto SDL's renderer */
    int32_t tick;
    float time;

    /* The rest is private. */
    struct SDL_Window *window;
    struct SDL_Surface *surface;
    struct SDL_Renderer *renderer;
    const char *title, *picture;
    int32_t last_tick;
    uint64_t started;
    bool has_keys, has_mouse, failed;
} example;

/* `seconds` is how long it plays for a picture. Exits on failure. */
example *example_open(int argc, char **argv, const char *title, float seconds);

/* Shows the last frame and begins the next, DT later. False when it is time to stop. */
bool example_frame(example *window);

/* Each follows the script until a person takes over: with the arrow keys, the space bar or the mouse. */
keel_vec2 example_stick(const example *window, keel_vec2 scripted);
bool example_button(const example *window, bool scripted);
keel_vec2 example_pointer(const example *window, keel_vec2 scripted);

/* While it plays by itself, a claim that does not hold makes the program fail. */
void example_check(example *window, bool holds, const char *claim);

/* Returns the exit status. */
int example_close(example *window);

#endif
