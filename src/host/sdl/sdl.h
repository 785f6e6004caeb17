/* The parts of the SDL host. */
#ifndef KEEL_HOST_SDL_H
#define KEEL_HOST_SDL_H

#include "host/sdl/window.h"

#include <SDL.h>

typedef struct keel_sdl {
    keel_app *app;
    int32_t width, height; /* of the canvas */
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    keel_color *colors;
    keel_display display; /* as last applied */
    SDL_Rect picture;     /* where the canvas lies, in the renderer's pixels */
    SDL_AudioDeviceID audio;
    SDL_GameController *pads[KEEL_MAX_PADS];
    SDL_FingerID finger;
    bool touching, closed;
} keel_sdl;

/* Feeds the app all that has happened since the last call. */
void keel_sdl_pump_events(keel_sdl *sdl);
void keel_sdl_rumble(keel_sdl *sdl);

/* Without a device the game is silent, and these still work. */
void keel_sdl_open_audio(keel_sdl *sdl);
void keel_sdl_queue_audio(keel_sdl *sdl, uint64_t frame_nanoseconds);

#endif
