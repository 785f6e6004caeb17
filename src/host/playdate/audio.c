/* The device asks for samples from a task of its own, which can break into a frame anywhere. So the mixer runs in the
 * frame loop alone, a little ahead, and the callback only copies. */
#include "host/playdate/host.h"

#include "keel/mixer.h"

enum { DEVICE_FRAMES = 512, FADE = 64 };

void keel_playdate_queue_audio(keel_playdate_queue *queue, keel_mixer *mixer, uint32_t frame_milliseconds)
{
    /* Enough waits to outlast a frame twice as long, but a stall does not leave the sound far behind. */
    enum { LONGEST_FRAME = 60 };
    uint32_t milliseconds = frame_milliseconds < LONGEST_FRAME ? frame_milliseconds : LONGEST_FRAME;
    uint32_t wanted = 2 * milliseconds * KEEL_MIXER_RATE / 1000 + DEVICE_FRAMES;
    uint32_t written = atomic_load_explicit(&queue->written, memory_order_relaxed);
    uint32_t waiting = written - atomic_load_explicit(&queue->played, memory_order_acquire);
    while (waiting < wanted) {
        uint32_t at = written % KEEL_PLAYDATE_QUEUE_FRAMES, to_end = KEEL_PLAYDATE_QUEUE_FRAMES - at;
        uint32_t count = wanted - waiting < to_end ? wanted - waiting : to_end;
        keel_mixer_render(mixer, &queue->samples[0][0] + 2 * at, (int32_t)count);
        written += count;
        waiting += count;
        atomic_store_explicit(&queue->written, written, memory_order_release);
    }
}

int keel_playdate_play_audio(void *context, int16_t *left, int16_t *right, int frames)
{
    keel_playdate_queue *queue = context;
    uint32_t played = atomic_load_explicit(&queue->played, memory_order_relaxed);
    uint32_t written = atomic_load_explicit(&queue->written, memory_order_acquire);
    int32_t *last = queue->last;
    for (int i = 0; i < frames; i++) {
        /* When the queue runs dry the last sample dies away, as a sudden zero would click. */
        bool dry = played == written;
        const int16_t *next = queue->samples[played % KEEL_PLAYDATE_QUEUE_FRAMES];
        last[0] = dry ? last[0] * (FADE - 1) / FADE : next[0];
        last[1] = dry ? last[1] * (FADE - 1) / FADE : next[1];
        played += !dry;
        left[i] = (int16_t)last[0];
        right[i] = (int16_t)last[1];
    }
    atomic_store_explicit(&queue->played, played, memory_order_release);
    return 1;
}
