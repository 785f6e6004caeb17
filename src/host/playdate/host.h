/* The inside of the Playdate host, shared by its files. */
#ifndef KEEL_HOST_PLAYDATE_HOST_H
#define KEEL_HOST_PLAYDATE_HOST_H

#include "keel/app.h"
#include "keel/canvas.h"
#include "keel/playdate.h"

#include <stdatomic.h>

enum { KEEL_PLAYDATE_QUEUE_FRAMES = 8192 }; /* a power of two, so that the counts may wrap */

/* Samples on their way from the frame loop to the audio callback. Each count has one writer. */
typedef struct keel_playdate_queue {
    int16_t samples[KEEL_PLAYDATE_QUEUE_FRAMES][2];
    _Atomic uint32_t written, played;
    int32_t last[2]; /* the callback's own */
} keel_playdate_queue;

typedef struct keel_playdate {
    PlaydateAPI *api;
    void *memory; /* as the heap gave it; this struct and the app lie within */
    keel_app *app;
    uint32_t last_frame; /* milliseconds */
    uint32_t held;       /* buttons that the app knows to be down */
    float crank;
    bool wants_title, repaint;
    SoundSource *source;
    keel_playdate_queue queue;
} keel_playdate;

/* input.c */
void keel_playdate_feed_input(keel_playdate *host);
/* For when the system takes the buttons over, and will not say which were let go. */
void keel_playdate_release_input(keel_playdate *host);

/* screen.c. Returns whether any row changed. */
bool keel_playdate_show(PlaydateAPI *api, const keel_canvas *canvas);

/* audio.c */
void keel_playdate_queue_audio(keel_playdate_queue *queue, keel_mixer *mixer, uint32_t frame_milliseconds);
/* An AudioSourceFunction over a queue. */
int keel_playdate_play_audio(void *context, int16_t *left, int16_t *right, int frames);

/* files.c. Names are those of the game's data folder. */
keel_files keel_playdate_files(PlaydateAPI *api);

#endif
