/* Every sound is synthesised. The tunes are in G major and E minor, and a combo climbs a scale that suits both. */
#include "view.h"

#include <math.h>

static const keel_synth effects[EVENT_WON] = {
    [EVENT_LEAP] = {KEEL_WAVE_NOISE, 0.3f, 7000, .attack = 0.03f, .decay = 0.35f, .low_pass = 1200, .sweep = 7},
    [EVENT_SPLASH] = {KEEL_WAVE_NOISE, 0.5f, 6000, .attack = 0.01f, .decay = 0.55f, .low_pass = 5200, .resonance = 0.3f,
                      .sweep = -7},
    [EVENT_BUMP] = {KEEL_WAVE_TRIANGLE, 0.6f, 150, .slide = -6, .noise = 0.1f, .decay = 0.14f},
    [EVENT_BUOY] = {KEEL_WAVE_SINE, 0.5f, 196, .slide = 3, .decay = 0.5f, .vibrato = 2.5f, .vibrato_rate = 16},
    [EVENT_CLANG] = {KEEL_WAVE_SQUARE, 0.25f, 415, .noise = 0.1f, .decay = 0.6f, .vibrato = 6, .vibrato_rate = 90},
    [EVENT_HIT] = {KEEL_WAVE_SQUARE, 0.4f, 140, .slide = -6, .noise = 0.4f, .decay = 0.22f, .low_pass = 2400},
    [EVENT_SLAM] = {KEEL_WAVE_SINE, 0.7f, 120, .slide = -4, .decay = 0.4f},
    [EVENT_WRECK] = {KEEL_WAVE_NOISE, 0.7f, 2200, .slide = -6, .decay = 0.55f},
    [EVENT_RING] = {KEEL_WAVE_SINE, 0.25f, 1568, .decay = 0.5f, .arpeggio = {7, 12}, .arpeggio_step = 0.05f},
    [EVENT_DASH] = {KEEL_WAVE_SINE, 0.1f, 1500, .slide = 4, .attack = 0.02f, .decay = 0.22f, .vibrato = 2,
                    .vibrato_rate = 34},
    [EVENT_SHOT] = {KEEL_WAVE_TRIANGLE, 0.6f, 220, .slide = -9, .noise = 0.35f, .decay = 0.25f, .low_pass = 2000},
    [EVENT_BLAST] = {KEEL_WAVE_NOISE, 0.6f, 500, .slide = -3, .decay = 0.7f},
    [EVENT_HURT] = {KEEL_WAVE_SAW, 0.25f, 900, .slide = -4, .decay = 0.55f, .vibrato = 2, .vibrato_rate = 20,
                    .low_pass = 3000}};

static const keel_synth chime = {KEEL_WAVE_TRIANGLE, 0.3f, 392, .decay = 0.45f};
static const keel_synth tick = {KEEL_WAVE_SQUARE, 0.13f, 1175, .decay = 0.07f};
static const keel_synth rush = {KEEL_WAVE_NOISE, 0.14f, 900, .attack = 0.2f, .sustain = 1, .low_pass = 2500};

static const keel_synth pan = {
    KEEL_WAVE_TRIANGLE, 0.24f, .decay = 0.22f, .sustain = 0.35f, .release = 0.2f, .vibrato = 0.12f, .vibrato_rate = 6};
static const keel_synth reed = {
    KEEL_WAVE_SQUARE, 0.1f, .narrow = 0.5f, .attack = 0.01f, .decay = 0.15f, .sustain = 0.6f, .release = 0.08f,
    .low_pass = 2400};
static const keel_synth pluck = {KEEL_WAVE_SAW, 0.07f, .decay = 0.18f, .low_pass = 2200, .sweep = -6};
static const keel_synth bass = {KEEL_WAVE_SINE, 0.3f, .decay = 0.15f, .sustain = 0.6f, .release = 0.05f};
static const keel_synth brush = {KEEL_WAVE_NOISE, 0.06f, 9000, .decay = 0.07f, .high_pass = 3500};

#define CALYPSO_BASS                                                                                                   \
    "G2 - . B2 - . D3 . | C3 - . E3 - . G2 . | D3 - . F#2 - . A2 . | G2 - . D3 - . B2 . | "                            \
    "E2 - . G2 - . B2 . | C3 - . E3 - . G2 . | A2 - . C3 D3 - . F#2 | G2 - . D2 G2 - . ."
#define CALYPSO_CHORDS                                                                                                 \
    ". B3 . D4 . B3 G4 D4 | . C4 . E4 . C4 G4 E4 | . A3 . D4 . A3 F#4 D4 | . B3 . D4 . B3 G4 D4 | "                    \
    ". B3 . E4 . B3 G4 E4 | . C4 . E4 . C4 G4 E4 | . C4 . E4 . A3 F#4 D4 | . B3 . D4 G4 . . ."

const keel_tune porpoise_title_tune = {
    .tempo = 104,
    .tracks = {{&pan, "D5 - - B4 G5 - - - | E5 - G5 E5 C5 - - - | A4 - D5 F#5 A5 - F#5 - | G5 - - D5 - - . . | "
                      "B4 - E5 G5 B5 - - G5 | A5 - G5 E5 - - C5 - | E5 - C5 A4 F#5 - A5 - | G5 - - - - - . ."},
               {&bass, CALYPSO_BASS},
               {&pluck, CALYPSO_CHORDS, -0.4f}}};

static const keel_tune fair_weather = {
    .tempo = 138,
    .tracks = {{&pan, "B4 D5 . G5 . G5 F#5 G5 | E5 - . C5 . E5 G5 . | F#5 . F#5 A5 . F#5 D5 . | B4 - D5 - . . . . | "
                      "B4 E5 . G5 . B5 A5 G5 | E5 - . G5 . E5 C5 . | A4 C5 E5 . D5 F#5 A5 . | G5 - - . . . . . | "
                      "D6 . B5 . G5 A5 B5 . | C6 . G5 . E5 G5 C6 . | A5 . F#5 . D5 E5 F#5 A5 | B5 - G5 - . . D5 . | "
                      "G5 G5 . E5 . G5 B5 . | C6 - B5 G5 . E5 G5 . | A5 . E5 . F#5 . D5 F#5 | G5 - - . . . . ."},
               {&bass, CALYPSO_BASS},
               {&pluck, CALYPSO_CHORDS, -0.4f},
               {&brush, "x . x x . x x .", 0.4f}}};

static const keel_tune foul_weather = {
    .tempo = 124,
    .steps_per_beat = 3,
    .tracks = {{&reed, "E4 - G4 B4 - B4 | C5 B4 A4 B4 - G4 | F#4 - A4 D5 - A4 | B4 A4 F#4 D4 - . | "
                       "E4 - G4 B4 - E5 | G5 F#5 E5 C5 - E5 | B4 - D#5 F#5 - D#5 | E5 - - - . . | "
                       "G5 - G5 D5 - B4 | D5 E5 F#5 G5 - D5 | F#5 - F#5 D5 - A4 | D5 E5 F#5 A5 - F#5 | "
                       "G5 F#5 E5 B4 - G4 | A4 B4 C5 E5 - C5 | B4 A4 G4 F#4 - D#4 | E4 - - - . ."},
               {&bass,
                "E2 - . B2 - . | E2 - . B2 - . | D2 - . A2 - . | D2 - . A2 - . | E2 - . B2 - . | C3 - . G2 - . | "
                "B2 - . F#2 - . | E2 - B2 E3 - . | G2 - . D3 - . | G2 - . D3 - . | D2 - . A2 - . | D2 - . A2 - . | "
                "E2 - . B2 - . | A2 - . E3 - . | B2 - . F#2 - . | E2 - B2 E3 - ."},
               {&brush, "x . x x x x", 0.4f}}};

static const keel_tune won = {
    .tempo = 200,
    .tracks = {{&pan, "G4 B4 D5 G5 . D5 G5 B5 - D6 - - - -"}, {&bass, "G2 . . B2 . . D3 . . G2 - - - -"}}};
static const keel_tune lost = {.tempo = 110,
                               .tracks = {{&reed, "B4 A4 G4 F#4 - E4 - - -"}, {&bass, "E3 - C3 B2 - E2 - - -"}}};

static void play_event(const keel_scene *scene, keel_stage *stage, keel_event event)
{
    static const float pentatonic[PORPOISE_MAX_MULTIPLIER] = {0, 2, 4, 7, 9, 12, 14, 16, 19, 21};
    porpoise_view *view = stage->view;
    if (event.kind >= EVENT_WON) {
        keel_mixer_stop(stage->mixer, view->music, 0.3f);
        keel_mixer_play_tune(stage->mixer, event.kind == EVENT_WON ? &won : &lost,
                             (keel_playback){.volume = 1.4f, .bus = KEEL_BUS_MUSIC});
        return;
    }
    float across = (event.position.x - view->camera.position.x) / 600;
    float volume = (event.kind <= EVENT_CLANG ? keel_min(event.strength / 600, 1) : 1) / (1 + across * across);
    if (volume > 0.05f) {
        float pitch = event.kind == EVENT_RING ? 1 : keel_random_between(&view->random, 0.9f, 1.1f);
        keel_mixer_play_synth(stage->mixer, &effects[event.kind],
                              (keel_playback){volume, pitch, keel_clamp(across, -0.8f, 0.8f)});
    }
    if (event.kind == EVENT_HIT || event.kind == EVENT_WRECK || event.kind == EVENT_RING) {
        float semitones = pentatonic[porpoise_multiplier(scene->state) - 1];
        keel_mixer_play_synth(stage->mixer, &chime,
                              (keel_playback){.volume = 1, .pitch = keel_exp(0.05776f * semitones)});
    }
}

void porpoise_play_sounds(const keel_scene *scene, keel_stage *stage)
{
    const porpoise_hunt *hunt = scene->state;
    porpoise_view *view = stage->view;
    if (!stage->mixer) {
        return;
    }
    if (hunt->end_tick == 0 && !keel_mixer_is_playing(stage->mixer, view->music)) {
        bool dark = keel_color_brightness(((const porpoise_assets *)scene->assets)->look->deep) < 36;
        view->music = keel_mixer_play_tune(stage->mixer, dark ? &foul_weather : &fair_weather,
                                           (keel_playback){.volume = 0.8f, .loop = true, .bus = KEEL_BUS_MUSIC});
    }
    if (!keel_mixer_is_playing(stage->mixer, view->rush)) {
        view->rush = keel_mixer_play_synth(stage->mixer, &rush, (keel_playback){.loop = true});
    }
    /* A rumble under water, and wind above it. */
    float pace = keel_min(keel_vec2_length(hunt->swimmer.body.motion.velocity) / 800, 1.2f);
    keel_mixer_set_volume(stage->mixer, view->rush, pace * (hunt->swimmer.airborne ? 0.4f : 1));
    keel_mixer_set_pitch(stage->mixer, view->rush, hunt->swimmer.airborne ? 2 + 2 * pace : 0.3f + 0.5f * pace);

    int32_t second = keel_floor_to_int(hunt->clock);
    if (second < 10 && second == view->last_second - 1) {
        keel_mixer_play_synth(stage->mixer, &tick, (keel_playback){.volume = 1});
    }
    view->last_second = second;
    for (int32_t i = 0; i < stage->event_count; i++) {
        play_event(scene, stage, stage->events[i]);
    }
}
