/* Every sound is synthesised. */
#include "view.h"

#include <math.h>

/* Units at which another craft is heard at half its volume. */
#define EARSHOT 90.0f

static const keel_synth engine = {.wave = KEEL_WAVE_SAW,
                                  .volume = 0.2f,
                                  .frequency = 52,
                                  .noise = 0.08f,
                                  .attack = 0.2f,
                                  .sustain = 1,
                                  .vibrato = 0.5f,
                                  .vibrato_rate = 27,
                                  .low_pass = 620,
                                  .resonance = 0.35f};
static const keel_synth wash = {
    .wave = KEEL_WAVE_NOISE, .volume = 0.12f, .frequency = 3200, .attack = 0.3f, .sustain = 1, .high_pass = 400};

static const keel_synth effects[] = {
    [EVENT_COUNTDOWN] = {.wave = KEEL_WAVE_SQUARE,
                         .volume = 0.2f,
                         .frequency = 440,
                         .sustain = 1,
                         .hold = 0.14f,
                         .release = 0.2f,
                         .low_pass = 3000},
    [EVENT_PASS] = {.wave = KEEL_WAVE_TRIANGLE, .volume = 0.35f, .frequency = 784, .decay = 0.22f},
    [EVENT_SHAVE] = {.wave = KEEL_WAVE_SQUARE,
                     .volume = 0.17f,
                     .frequency = 784,
                     .narrow = 0.4f,
                     .decay = 0.35f,
                     .arpeggio = {7, 12},
                     .arpeggio_step = 0.045f},
    [EVENT_MISS] = {.wave = KEEL_WAVE_SAW,
                    .volume = 0.3f,
                    .frequency = 155,
                    .slide = -1.2f,
                    .sustain = 1,
                    .hold = 0.25f,
                    .release = 0.2f,
                    .vibrato = 1,
                    .vibrato_rate = 18,
                    .low_pass = 1800},
    [EVENT_LAP] = {.wave = KEEL_WAVE_SQUARE,
                   .volume = 0.18f,
                   .frequency = 523,
                   .sustain = 1,
                   .hold = 0.25f,
                   .release = 0.3f,
                   .arpeggio = {4, 7, 12},
                   .arpeggio_step = 0.07f},
    [EVENT_CUP] = {.wave = KEEL_WAVE_TRIANGLE,
                   .volume = 0.3f,
                   .frequency = 1175,
                   .decay = 2.5f,
                   .arpeggio = {4, 7, 12},
                   .arpeggio_step = 0.06f,
                   .arpeggio_repeats = true},
    [EVENT_BUMP] =
        {.wave = KEEL_WAVE_TRIANGLE, .volume = 0.6f, .frequency = 170, .slide = -7, .noise = 0.2f, .decay = 0.16f},
    [EVENT_GROUNDING] = {.wave = KEEL_WAVE_NOISE, .volume = 0.6f, .frequency = 600, .slide = -4, .decay = 0.3f},
    [EVENT_JUMP] =
        {.wave = KEEL_WAVE_SINE, .volume = 0.4f, .frequency = 260, .slide = 3.5f, .noise = 0.1f, .decay = 0.45f},
    [EVENT_SPLASH] = {.wave = KEEL_WAVE_NOISE,
                      .volume = 0.5f,
                      .frequency = 6000,
                      .attack = 0.015f,
                      .decay = 0.5f,
                      .low_pass = 5000,
                      .sweep = -5},
};

static const keel_synth lead = {.wave = KEEL_WAVE_SQUARE,
                                .volume = 0.13f,
                                .narrow = 0.45f,
                                .decay = 0.15f,
                                .sustain = 0.6f,
                                .release = 0.1f,
                                .vibrato = 0.15f,
                                .vibrato_rate = 6,
                                .low_pass = 3600};
static const keel_synth bass = {
    .wave = KEEL_WAVE_TRIANGLE, .volume = 0.3f, .decay = 0.1f, .sustain = 0.7f, .release = 0.04f};
static const keel_synth shaker = {
    .wave = KEEL_WAVE_NOISE, .volume = 0.07f, .frequency = 9000, .decay = 0.06f, .high_pass = 4000};
static const keel_synth drum = {.wave = KEEL_WAVE_SINE, .volume = 0.35f, .frequency = 130, .slide = -9, .decay = 0.14f};

const keel_tune racer_title_tune = {
    .tempo = 132,
    .tracks = {{&lead, "F#5 - . A5 - . B5 A5 | F#5 - E5 D5 - - . . | G5 - . B5 - . D6 B5 | A5 - - - . E5 F#5 G5 | "
                       "F#5 - . A5 - . B5 A5 | D6 - C#6 B5 - - A5 F#5 | G5 - B5 E5 - A5 - C#5 | D5 - - - - . . ."},
               {&bass,
                "D3 . D3 A2 . D3 A2 C#3 | B2 . B2 F#2 . B2 F#2 A2 | G2 . G2 D3 . G2 D3 B2 | A2 . A2 E3 . A2 B2 C#3 | "
                "D3 . D3 A2 . D3 A2 C#3 | B2 . B2 F#2 . B2 F#2 A2 | G2 . G2 D3 A2 . A2 E3 | D3 . A2 . D3 . A2 C#3"},
               {&shaker, ". x x x . x x x", 0.4f},
               {&drum, "x . . x x . . ."}}};

static const keel_tune won = {
    .tempo = 190, .tracks = {{&lead, "D5 F#5 A5 D6 - A5 D6 - F#6 - - - -"}, {&bass, "D3 . . A2 . . A2 . D3 - - - -"}}};
static const keel_tune placed = {.tempo = 170,
                                 .tracks = {{&lead, "A4 D5 F#5 E5 - D5 - - -"}, {&bass, "D3 . . A2 - D3 - - -"}}};
static const keel_tune lost = {.tempo = 120, .tracks = {{&lead, "A4 G#4 G4 F#4 - - -"}, {&bass, "D3 C#3 C3 B2 - - -"}}};

static keel_playback heard_from(const keel_craft *listener, keel_vec2 position, float volume)
{
    keel_vec2 local = keel_vec2_unrotate(keel_vec2_sub(position, listener->pose.position), listener->forward);
    float far = keel_vec2_dot(local, local) / (EARSHOT * EARSHOT);
    return (keel_playback){.volume = volume / (1 + far), .pan = keel_clamp(local.y / 120, -0.8f, 0.8f)};
}

/* The note climbs with speed, and races when the jet leaves the water. */
static float engine_pitch(const racer_rider *rider)
{
    float throttle = fabsf(rider->throttle);
    return 0.8f + 0.5f * throttle + keel_vec2_length(rider->craft.velocity) / 130 +
           (keel_craft_is_airborne(&rider->craft) ? 0.5f * throttle : 0);
}

static const racer_rider *nearest_rival(const racer_race *race)
{
    const racer_rider *nearest = NULL;
    float least = INFINITY;
    for (int32_t i = RACER_PLAYER + 1; i < race->rider_count; i++) {
        float distance =
            keel_vec2_distance(race->riders[i].craft.pose.position, race->riders[RACER_PLAYER].craft.pose.position);
        if (distance < least) {
            least = distance;
            nearest = &race->riders[i];
        }
    }
    return nearest;
}

static void run_engines(keel_mixer *mixer, racer_view *view, const racer_race *race)
{
    const racer_rider *player = &race->riders[RACER_PLAYER], *rival = nearest_rival(race);
    if (!keel_mixer_is_playing(mixer, view->engine)) {
        view->engine = keel_mixer_play_synth(mixer, &engine, (keel_playback){.loop = true});
        view->rival_engine = keel_mixer_play_synth(mixer, &engine, (keel_playback){.loop = true});
        view->wash = keel_mixer_play_synth(mixer, &wash, (keel_playback){.loop = true});
    }
    float loudness = player->progress.status == KEEL_COURSE_RACING ? 1.0f : 0.3f;
    keel_mixer_set_pitch(mixer, view->engine, engine_pitch(player));
    keel_mixer_set_volume(mixer, view->engine, loudness * (0.6f + 0.4f * fabsf(player->throttle)));

    float slide = fabsf(keel_vec2_cross(player->craft.forward, player->craft.velocity));
    float hiss = keel_vec2_length(player->craft.velocity) / 400 + slide / 90;
    keel_mixer_set_volume(mixer, view->wash,
                          keel_craft_is_airborne(&player->craft) ? 0 : loudness * keel_min(hiss, 1.2f));
    if (rival) {
        keel_playback heard = heard_from(&player->craft, rival->craft.pose.position, 0.6f * loudness);
        keel_mixer_set_pitch(mixer, view->rival_engine, 1.12f * engine_pitch(rival));
        keel_mixer_set_volume(mixer, view->rival_engine, heard.volume);
        keel_mixer_set_pan(mixer, view->rival_engine, heard.pan);
    }
}

static void play_event(keel_mixer *mixer, const racer_view *view, const racer_race *race, keel_event event)
{
    keel_playback playback = {.volume = 1};
    if (event.kind >= EVENT_BUMP) {
        playback = heard_from(&race->riders[RACER_PLAYER].craft, event.position, keel_min(event.strength / 110, 1));
    } else if (event.subject != RACER_PLAYER) {
        return;
    } else if (event.kind == EVENT_FINISH || event.kind == EVENT_OUT) {
        int32_t order[RACER_MAX_RIDERS] = {0};
        racer_standings(race, order);
        const keel_tune *tune = event.kind == EVENT_OUT ? &lost : (order[0] == RACER_PLAYER ? &won : &placed);
        keel_mixer_play_tune(mixer, tune, (keel_playback){.volume = 1.4f, .bus = KEEL_BUS_MUSIC});
        return;
    } else if (event.kind == EVENT_COUNTDOWN && event.strength == 0) {
        playback.pitch = 2;
    } else if (event.kind == EVENT_SHAVE) { /* a semitone higher for each in a row */
        playback.pitch = keel_exp(0.0578f * (float)keel_min_int(view->streak - 1, 12));
    }
    if (playback.volume > 0.03f) {
        keel_mixer_play_synth(mixer, &effects[event.kind], playback);
    }
}

void racer_play_sounds(const keel_scene *scene, keel_stage *stage)
{
    if (!stage->mixer) {
        return;
    }
    run_engines(stage->mixer, stage->view, scene->state);
    for (int32_t i = 0; i < stage->event_count; i++) {
        play_event(stage->mixer, stage->view, scene->state, stage->events[i]);
    }
}
