/* Every sound is synthesised. All of it is in D minor, so sparks and beacons chime with the music. */
#include "view.h"

#define SEMITONE 0.057762265f /* the logarithm of its ratio */

/* clang-format off */
static const keel_synth rumble = {.wave = KEEL_WAVE_NOISE, .volume = 0.3f, .frequency = 260, .attack = 0.1f,
                                  .sustain = 1, .low_pass = 420, .resonance = 0.4f};
static const keel_synth hiss = {.wave = KEEL_WAVE_NOISE, .volume = 0.07f, .frequency = 9000, .attack = 0.1f,
                                .sustain = 1, .high_pass = 4500};

static const keel_synth effects[] = {
    [EVENT_SPARK] = {.wave = KEEL_WAVE_SINE, .volume = 0.22f, .frequency = 587.3f, .decay = 0.3f, .arpeggio = {12},
                     .arpeggio_step = 0.035f},
    [EVENT_BEACON] = {.wave = KEEL_WAVE_TRIANGLE, .volume = 0.42f, .frequency = 293.7f, .decay = 1.5f,
                      .arpeggio = {7, 12, 19, 24}, .arpeggio_step = 0.055f, .vibrato = 0.1f, .vibrato_rate = 6},
    [EVENT_BUMP] = {.wave = KEEL_WAVE_TRIANGLE, .volume = 0.55f, .frequency = 190, .slide = -8, .noise = 0.15f,
                    .decay = 0.12f},
    [EVENT_BOOST] = {.wave = KEEL_WAVE_SAW, .volume = 0.2f, .frequency = 147, .slide = 6, .noise = 0.15f,
                     .decay = 0.45f, .low_pass = 700, .sweep = 8, .resonance = 0.5f},
    [EVENT_DASH] = {.wave = KEEL_WAVE_NOISE, .volume = 0.4f, .frequency = 5000, .attack = 0.02f, .decay = 0.28f,
                    .low_pass = 600, .sweep = 11, .resonance = 0.5f},
    [EVENT_FALL] = {.wave = KEEL_WAVE_SINE, .volume = 0.4f, .frequency = 660, .slide = -3.6f, .sustain = 1,
                    .hold = 0.35f, .release = 0.35f, .vibrato = 0.6f, .vibrato_rate = 14},
    [EVENT_RETURN] = {.wave = KEEL_WAVE_SINE, .volume = 0.3f, .frequency = 294, .slide = 7, .decay = 0.2f},
    [EVENT_WARNING] = {.wave = KEEL_WAVE_SQUARE, .volume = 0.16f, .frequency = 880, .decay = 0.14f, .low_pass = 2400}};
static const keel_synth whoomph = {.wave = KEEL_WAVE_NOISE, .volume = 0.5f, .frequency = 900, .attack = 0.03f,
                                   .decay = 0.9f, .low_pass = 1400, .sweep = -3};

static const keel_synth bell = {.wave = KEEL_WAVE_SINE, .volume = 0.17f, .attack = 0.004f, .decay = 1.1f,
                                .release = 0.4f, .vibrato = 0.08f, .vibrato_rate = 5};
static const keel_synth pluck = {.wave = KEEL_WAVE_SAW, .volume = 0.1f, .decay = 0.22f, .release = 0.08f,
                                 .low_pass = 1700, .sweep = -7, .resonance = 0.45f};
static const keel_synth drone = {.wave = KEEL_WAVE_TRIANGLE, .volume = 0.24f, .attack = 0.25f, .sustain = 1,
                                 .release = 0.4f};
static const keel_synth bass = {.wave = KEEL_WAVE_TRIANGLE, .volume = 0.28f, .decay = 0.14f, .sustain = 0.5f,
                                .release = 0.05f};
static const keel_synth heart = {.wave = KEEL_WAVE_SINE, .volume = 0.32f, .frequency = 105, .slide = -8, .decay = 0.16f};

const keel_tune labyrinth_title_tune = {.tempo = 72, .tracks = {
    {&bell, "A4 - D5 - E5 - F5 - | - - E5 - D5 - . . | G4 - D5 - E5 - F5 - | A5 - - G5 E5 - - . | "
            "F5 - E5 - C5 - A4 - | - - C5 - D5 - . . | Bb4 - D5 - G5 - F5 - | E5 - - - C#5 - - .", -0.2f},
    {&pluck, "D3 A3 D4 A3 F4 A3 D4 A3 | Bb2 F3 D4 F3 Bb3 F3 D4 F3 | G2 D3 Bb3 D3 G3 D3 Bb3 D3 | A2 E3 A3 E3 C#4 E3 A3 E3", 0.3f},
    {&drone, "D2 - - - - - - - | Bb1 - - - - - - - | G1 - - - - - - - | A1 - - - - - - -"}}};

const char *const labyrinth_music_names[] = {"drift", "chase", NULL};
static const keel_tune music[] = {
    {.tempo = 116, .tracks = {
        {&bell, ". . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . E5 - | "
                "F5 - - A5 - - G5 - | D5 - - - - - . . | E5 - - G5 - - C6 - | A5 - - - - - . . | "
                "D6 - - A5 - - F5 - | G5 - - F5 - - D5 - | E5 - - C5 - - G5 - | E5 - - - - - . .", -0.25f},
        {&pluck, "D4 A3 F4 A3 E4 A3 F4 A4 | D4 Bb3 F4 Bb3 E4 Bb3 F4 G4 | C4 G3 E4 G3 D4 G3 E4 G4 | C4 A3 E4 A3 C4 A3 E4 A4", 0.3f},
        {&bass, "D2 - . D2 . . D2 . | Bb1 - . Bb1 . . Bb1 . | C2 - . C2 . . C2 . | A1 - . A1 . . C2 ."},
        {&heart, "x . . . x . . . | x . . . x . x ."}}},
    {.tempo = 138, .tracks = {
        {&bell, ". . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . . . | "
                "D5 - - A5 - - Bb5 A5 | G5 - - Eb5 - - . . | F5 - - Bb5 - - D6 C6 | C#6 - - A5 - - E5 - | "
                "F5 - E5 - D5 - A5 - | Bb5 - - G5 - - Eb5 - | D5 - F5 - Bb5 - A5 G5 | A5 - - - - - . .", -0.25f},
        {&pluck, "D4 D4 A4 D4 F4 D4 A4 F4 | Eb4 Eb4 Bb4 Eb4 G4 Eb4 Bb4 G4 | D4 D4 Bb4 D4 F4 D4 Bb4 F4 | C#4 C#4 A4 C#4 E4 C#4 A4 G4", 0.3f},
        {&bass, "D2 D2 . D2 D3 . D2 D2 | Eb2 Eb2 . Eb2 Eb3 . Eb2 Eb2 | Bb1 Bb1 . Bb1 Bb2 . Bb1 Bb1 | A1 A1 . A1 A2 . A1 C#2"},
        {&heart, "x . x . x . x . | x . x . x . x x"}}}};

static const keel_tune won = {.tempo = 170, .tracks = {{&bell, "D5 F#5 A5 D6 E6 F#6 - A6 - - - - - -"},
                                                       {&drone, "D3 - - - A2 - - D3 - - - - - -"}}};
static const keel_tune lost = {.tempo = 96, .tracks = {{&bell, "A4 F4 E4 D4 - - - -"}, {&drone, "Bb1 - A1 D2 - - - -"}}};
/* clang-format on */

/* Sparks in a row climb a pentatonic scale. */
static float streak_pitch(int32_t streak)
{
    static const float semitones[] = {0, 3, 5, 7, 10, 12, 15, 17, 19};
    return keel_exp(SEMITONE * semitones[keel_min_int(streak, KEEL_COUNT_OF(semitones) - 1)]);
}

static void play_event(keel_mixer *mixer, const labyrinth_view *view, keel_event event)
{
    keel_playback playback = {.volume = event.kind == EVENT_BUMP ? keel_min(event.strength / 240, 1) : 1,
                              .pitch = event.kind == EVENT_SPARK ? streak_pitch(view->streak) : 1};
    if (event.kind == EVENT_BEACON || event.kind == EVENT_WON) {
        keel_mixer_play_synth(mixer, &whoomph, playback);
    }
    if (event.kind == EVENT_WON || event.kind == EVENT_LOST) {
        keel_mixer_stop(mixer, view->music, 0.3f);
        keel_mixer_play_tune(mixer, event.kind == EVENT_WON ? &won : &lost,
                             (keel_playback){.volume = 1.6f, .bus = KEEL_BUS_MUSIC});
    } else {
        keel_mixer_play_synth(mixer, &effects[event.kind], playback);
    }
}

static void follow_orb(keel_mixer *mixer, labyrinth_view *view, const keel_scene *scene)
{
    const labyrinth_run *run = scene->state;
    if (!keel_mixer_is_playing(mixer, view->rumble)) {
        view->rumble = keel_mixer_play_synth(mixer, &rumble, (keel_playback){.loop = true});
        view->hiss = keel_mixer_play_synth(mixer, &hiss, (keel_playback){.loop = true});
    }
    float speed = run->leaping > 0 ? 0 : keel_min(keel_vec2_length(run->orb.velocity) / 260, 1.4f);
    bool on_ice = labyrinth_terrain_at(scene->assets, labyrinth_tile_at(run->orb.position)) == TERRAIN_ICE;
    keel_mixer_set_volume(mixer, view->rumble, on_ice ? 0 : speed);
    keel_mixer_set_pitch(mixer, view->rumble, 0.7f + speed);
    keel_mixer_set_volume(mixer, view->hiss, on_ice ? speed : 0);
}

void labyrinth_play_sounds(const keel_scene *scene, keel_stage *stage)
{
    const labyrinth_run *run = scene->state;
    labyrinth_view *view = stage->view;
    keel_mixer *mixer = stage->mixer;
    if (!mixer) {
        return;
    }
    if (run->phase == PHASE_ROLLING && !keel_mixer_is_playing(mixer, view->music)) {
        const keel_tune *tune = &music[((const labyrinth_assets *)scene->assets)->look->music];
        view->music =
            keel_mixer_play_tune(mixer, tune, (keel_playback){.volume = 1, .loop = true, .bus = KEEL_BUS_MUSIC});
    }
    keel_mixer_set_pitch(mixer, view->music, run->clock < 5 ? keel_exp(2 * SEMITONE) : 1);
    follow_orb(mixer, view, scene);
    for (int32_t i = 0; i < stage->event_count; i++) {
        play_event(mixer, view, stage->events[i]);
    }
}
