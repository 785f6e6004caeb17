/* Samples are queued from the frame loop rather than pulled by a thread, so the mixer needs no lock. */
#include "host/sdl/sdl.h"

#include "keel/clock.h"
#include "keel/mixer.h"

enum { DEVICE_FRAMES = 512, BYTES_A_FRAME = 2 * sizeof(int16_t) };

void keel_sdl_open_audio(keel_sdl *sdl)
{
    SDL_AudioSpec wanted = {.freq = KEEL_MIXER_RATE, .format = AUDIO_S16SYS, .channels = 2, .samples = DEVICE_FRAMES};
    sdl->audio = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0) : 0;
    if (sdl->audio) {
        SDL_PauseAudioDevice(sdl->audio, 0);
    } else {
        keel_console_log(keel_app_console(sdl->app), KEEL_LOG_DEBUG, "no sound: %s", SDL_GetError());
    }
}

void keel_sdl_queue_audio(keel_sdl *sdl, uint64_t frame_nanoseconds)
{
    /* With no device, voices must still run their course. With one, enough waits to outlast a frame twice as long. */
    int64_t frames = (int64_t)(SDL_min(frame_nanoseconds, KEEL_NANOSECONDS_PER_SECOND / 5) * KEEL_MIXER_RATE /
                               KEEL_NANOSECONDS_PER_SECOND);
    if (sdl->audio) {
        frames = 2 * frames + 2 * DEVICE_FRAMES - SDL_GetQueuedAudioSize(sdl->audio) / BYTES_A_FRAME;
    }
    for (; frames > 0; frames -= DEVICE_FRAMES) {
        int16_t samples[2 * DEVICE_FRAMES];
        int32_t count = (int32_t)SDL_min(frames, DEVICE_FRAMES);
        keel_mixer_render(keel_app_mixer(sdl->app), samples, count);
        if (sdl->audio) {
            SDL_QueueAudio(sdl->audio, samples, (Uint32)count * BYTES_A_FRAME);
        }
    }
}
