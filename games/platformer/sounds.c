/* Effects and tunes, all synthesised. */
#include "view.h"

static const keel_synth effects[EVENT_KINDS] = {
    [EVENT_JUMP] = {.wave = KEEL_WAVE_SQUARE,
                    .volume = 0.13f,
                    .frequency = 290,
                    .slide = 7,
                    .narrow = 0.5f,
                    .decay = 0.17f,
                    .low_pass = 3200},
    [EVENT_LAND] =
        {.wave = KEEL_WAVE_TRIANGLE, .volume = 0.3f, .frequency = 140, .slide = -8, .noise = 0.12f, .decay = 0.08f},
    [EVENT_DASH] = {.wave = KEEL_WAVE_NOISE,
                    .volume = 0.4f,
                    .frequency = 5000,
                    .attack = 0.02f,
                    .decay = 0.28f,
                    .low_pass = 900,
                    .resonance = 0.6f,
                    .sweep = 9},
    [EVENT_SPRING] = {.wave = KEEL_WAVE_TRIANGLE,
                      .volume = 0.4f,
                      .frequency = 170,
                      .slide = 5,
                      .decay = 0.45f,
                      .vibrato = 2.5f,
                      .vibrato_rate = 24},
    [EVENT_BUMP] = {.wave = KEEL_WAVE_SINE, .volume = 0.35f, .frequency = 210, .slide = -6, .decay = 0.1f},
    [EVENT_EMBER] = {.wave = KEEL_WAVE_TRIANGLE,
                     .volume = 0.26f,
                     .frequency = 784,
                     .decay = 0.24f,
                     .arpeggio = {7},
                     .arpeggio_step = 0.04f},
    [EVENT_STAR] = {.wave = KEEL_WAVE_TRIANGLE,
                    .volume = 0.34f,
                    .frequency = 880,
                    .decay = 1.3f,
                    .arpeggio = {4, 7, 11, 14},
                    .arpeggio_step = 0.055f,
                    .arpeggio_repeats = true},
    [EVENT_MATCH] = {.wave = KEEL_WAVE_SQUARE,
                     .volume = 0.14f,
                     .frequency = 659,
                     .decay = 0.8f,
                     .arpeggio = {5, 9, 12, 17},
                     .arpeggio_step = 0.08f},
    [EVENT_LANTERN] = {.wave = KEEL_WAVE_SINE,
                       .volume = 0.38f,
                       .frequency = 523,
                       .decay = 1.1f,
                       .arpeggio = {7, 12, 16},
                       .arpeggio_step = 0.09f},
    [EVENT_STOMP] = {.wave = KEEL_WAVE_SQUARE,
                     .volume = 0.24f,
                     .frequency = 520,
                     .slide = -11,
                     .noise = 0.15f,
                     .decay = 0.17f,
                     .low_pass = 2400},
    [EVENT_DEATH] = {.wave = KEEL_WAVE_SAW,
                     .volume = 0.3f,
                     .frequency = 440,
                     .slide = -4,
                     .noise = 0.45f,
                     .decay = 0.7f,
                     .low_pass = 5000,
                     .sweep = -5},
    [EVENT_RELIGHT] = {.wave = KEEL_WAVE_NOISE,
                       .volume = 0.3f,
                       .frequency = 7000,
                       .attack = 0.06f,
                       .decay = 0.35f,
                       .high_pass = 1200},
    [EVENT_CLACK] =
        {.wave = KEEL_WAVE_SINE, .volume = 0.3f, .frequency = 1250, .slide = -3, .noise = 0.05f, .decay = 0.05f},
    [EVENT_POP] = {.wave = KEEL_WAVE_SINE, .volume = 0.2f, .frequency = 300, .slide = 14, .decay = 0.08f},
};

static const keel_synth whistle = {.wave = KEEL_WAVE_SQUARE,
                                   .volume = 0.085f,
                                   .narrow = 0.3f,
                                   .attack = 0.01f,
                                   .decay = 0.2f,
                                   .sustain = 0.55f,
                                   .release = 0.09f,
                                   .vibrato = 0.14f,
                                   .vibrato_rate = 5.5f,
                                   .low_pass = 2600};
static const keel_synth bell = {
    .wave = KEEL_WAVE_SINE, .volume = 0.19f, .decay = 0.5f, .sustain = 0.25f, .release = 0.4f};
static const keel_synth harp = {.wave = KEEL_WAVE_TRIANGLE, .volume = 0.1f, .decay = 0.3f};
static const keel_synth tuba = {
    .wave = KEEL_WAVE_TRIANGLE, .volume = 0.22f, .decay = 0.14f, .sustain = 0.6f, .release = 0.06f};
static const keel_synth brush = {
    .wave = KEEL_WAVE_NOISE, .volume = 0.05f, .frequency = 8000, .decay = 0.07f, .high_pass = 3000};

const keel_tune platformer_title_tune = {
    .tempo = 104,
    .tracks = {{&bell, "E5 - G5 - C6 - | B5 - G5 - E5 - | F5 - A5 - C6 A5 | G5 - - - . . | "
                       "A5 - F5 - D5 F5 | G5 - E5 - C5 E5 | D5 - A5 - G5 B4 | C5 - - - . ."},
               {&harp, "C3 G3 E4 G4 E4 G3 | E3 B3 E4 G4 E4 B3 | F3 C4 F4 A4 F4 C4 | C3 G3 E4 G4 E4 G3 | "
                       "D3 A3 D4 F4 D4 A3 | A2 E3 C4 E4 C4 E3 | D3 A3 F4 G3 D4 F4 | C3 G3 E4 G4 E4 G3"}}};

/* Each look names one. */
static const keel_tune tunes[] = {
    {.tempo = 138,
     .tracks = {{&whistle, "E5 . G5 . C6 - B5 A5 | G5 - E5 G5 - - . . | F5 . A5 . C6 - A5 F5 | G5 - - D5 E5 F5 . . | "
                           "E5 . G5 . C6 - D6 E6 | D6 C6 A5 E5 - - . . | F5 A5 C6 A5 G5 - B5 D6 | C6 - G5 . C5 . . . | "
                           "A5 - . A5 B5 C6 - A5 | G5 - . E5 G5 - . . | F5 - . F5 G5 A5 - F5 | E5 - . C5 E5 - . . | "
                           "A5 - . A5 B5 C6 - E6 | D6 - B5 G5 E5 - . . | F5 E5 D5 A5 - F#5 - D5 | G5 - - - . D5 F5 D5"},
                {&tuba, "C3 . G2 . C3 . G2 . | E3 . B2 . E3 . B2 . | F2 . C3 . F2 . A2 . | G2 . D3 . G2 . B2 . | "
                        "C3 . G2 . C3 . B2 . | A2 . E3 . A2 . G2 . | F2 . C3 . G2 . D3 . | C3 . G2 . C3 . . . | "
                        "F2 . C3 . F2 . C3 . | E2 . B2 . E2 . B2 . | D3 . A2 . D3 . G2 . | C3 . G2 . C3 . E3 . | "
                        "F2 . C3 . F2 . C3 . | E2 . B2 . E2 . B2 . | D3 . A2 . D3 . A2 . | G2 . D3 . G2 A2 B2 ."},
                {&brush, ". x . x . x x x", 0.3f}}},
    {.tempo = 126,
     .tracks =
         {{&whistle, "D5 - - F5 A5 - G5 F5 | G5 - - E5 C5 - . . | D5 - - F5 Bb5 - A5 G5 | A5 - - - - - . . | "
                     "D6 - - C6 A5 - F5 A5 | C6 - - G5 E5 - G5 . | F5 - D5 F5 E5 - C#5 E5 | D5 - - - . . . . | "
                     "F5 G5 A5 - C6 - A5 - | G5 A5 G5 - E5 - C5 - | D5 E5 F5 - Bb5 - D6 - | C#6 - A5 - E5 - C#5 -"},
          {&harp,
           "D4 A4 F4 A4 D4 A4 F4 A4 | C4 G4 E4 G4 C4 G4 E4 G4 | Bb3 F4 D4 F4 Bb3 F4 D4 F4 | A3 E4 C#4 E4 A3 E4 C#4 E4",
           -0.4f},
          {&tuba, "D3 . . D3 . . A2 . | C3 . . C3 . . G2 . | Bb2 . . Bb2 . . F2 . | A2 . . A2 . . E3 ."},
          {&brush, ". . x . . . x x", 0.3f}}},
    {.tempo = 100,
     .tracks = {{&bell, "B5 - . . G5 - F#5 . | E5 - - . . . B4 . | C6 - . . G5 - E5 . | F#5 - - - . . . . | "
                        "B5 - . . E6 - D6 . | B5 - G5 - . . . . | A5 - E5 . C6 - A5 . | B5 - - . D#5 - . ."},
                {&harp,
                 "E3 B3 G4 B3 F#4 B3 G4 B3 | E3 B3 G4 B3 F#4 B3 G4 B3 | A2 E3 C4 E3 B3 E3 C4 E3 | B2 F#3 D#4 F#3 A3 "
                 "F#3 D#4 F#3",
                 0.4f},
                {&tuba, "E2 - . . . . . E2 | E2 - . . . . . . | A2 - . . . . . A2 | B2 - . . . . . ."}}},
    {.tempo = 150,
     .tracks =
         {{&whistle, "A5 - E5 A5 B5 - C6 - | C6 - B5 A5 F5 - . . | G5 - E5 G5 C6 - E6 - | D6 - - B5 G5 - . . | "
                     "A5 - E5 A5 B5 - C6 E6 | F6 - E6 C6 A5 - C6 - | E6 - D6 C6 G5 - C6 - | B5 - - - D6 - B5 -"},
          {&harp,
           "A4 C5 E5 C5 A4 C5 E5 C5 | A4 C5 F5 C5 A4 C5 F5 C5 | G4 C5 E5 C5 G4 C5 E5 C5 | G4 B4 D5 B4 G4 B4 D5 B4",
           -0.4f},
          {&tuba, "A2 A2 . A2 . A2 E3 A2 | F2 F2 . F2 . F2 C3 F2 | C3 C3 . C3 . C3 G2 C3 | G2 G2 . G2 . G2 D3 B2"},
          {&brush, "x . x x . x x x", 0.3f}}},
};

static const keel_tune fanfare = {.tempo = 176,
                                  .tracks = {{&whistle, "G4 C5 E5 G5 - E5 G5 A5 - B5 - C6 - - - - -"},
                                             {&tuba, "C3 . . E3 . . . F3 - G3 - C3 - - - - -"}}};
static const keel_tune lament = {.tempo = 96,
                                 .tracks = {{&bell, "G5 Eb5 D5 B4 C5 - - -"}, {&tuba, "C3 - G2 - C2 - - -"}}};

/* Each ember in a row rings a step higher up a five-note scale. */
static float ember_pitch(int32_t streak)
{
    static const float steps[] = {1, 1.125f, 1.25f, 1.5f, 1.667f, 2, 2.25f, 2.5f};
    return steps[keel_min_int(streak, KEEL_COUNT_OF(steps) - 1)];
}

void platformer_play_sounds(const keel_scene *scene, keel_stage *stage)
{
    const platformer_state *state = scene->state;
    platformer_view *view = stage->view;
    if (state->phase < PHASE_WON && !keel_mixer_is_playing(stage->mixer, view->music)) {
        const keel_tune *tune = &tunes[((const platformer_level *)scene->assets)->art->look->tune];
        view->music =
            keel_mixer_play_tune(stage->mixer, tune, (keel_playback){.volume = 1, .loop = true, .bus = KEEL_BUS_MUSIC});
    }
    for (int32_t i = 0; i < stage->event_count; i++) {
        keel_event event = stage->events[i];
        keel_vec2 offset = keel_vec2_sub(event.position, keel_mover_feet(&state->hero.jumper.mover));
        keel_playback playback = {.volume = 1 - keel_vec2_length(offset) / 280,
                                  .pan = keel_clamp(offset.x / 250, -1, 1)};
        playback.pitch = event.kind == EVENT_EMBER ? ember_pitch(view->streak) : 1;
        if (event.kind == EVENT_GOAL || event.kind == EVENT_OUT) {
            keel_mixer_stop(stage->mixer, view->music, 0.1f);
            keel_mixer_play_tune(stage->mixer, event.kind == EVENT_GOAL ? &fanfare : &lament,
                                 (keel_playback){.volume = 1.5f, .bus = KEEL_BUS_MUSIC});
        } else if (playback.volume > 0) {
            keel_mixer_play_synth(stage->mixer, &effects[event.kind], playback);
        }
    }
}
