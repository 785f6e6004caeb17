/* Every sound is synthesised. Two tunes run in step, and the size of the crowd sets how much of the second is heard. */
#include "view.h"

#define EARSHOT 260.0f /* pixels at which a sound has faded away */

/* clang-format off */
static const keel_synth effects[EVENT_KINDS] = {
    [EVENT_SUMMON] = {KEEL_WAVE_TRIANGLE, 0.4f, 294, .decay = 0.5f, .arpeggio = {7, 12, 19}, .arpeggio_step = 0.045f},
    [EVENT_RECALL] = {KEEL_WAVE_SINE, 0.3f, 880, .slide = -4, .decay = 0.3f, .vibrato = 1, .vibrato_rate = 30},
    [EVENT_READY] = {KEEL_WAVE_SINE, 0.2f, 1175, .decay = 0.2f},
    [EVENT_CHOOSE] = {KEEL_WAVE_SQUARE, 0.1f, 587, .narrow = 0.5f, .decay = 0.08f},
    [EVENT_REFUSE] = {KEEL_WAVE_SQUARE, 0.14f, 110, .decay = 0.15f, .low_pass = 900},
    [EVENT_SWING] = {KEEL_WAVE_NOISE, 0.2f, 3000, .slide = 6, .attack = 0.02f, .decay = 0.09f, .high_pass = 900},
    [EVENT_LOB] = {KEEL_WAVE_SINE, 0.2f, 330, .slide = 3, .decay = 0.3f},
    [EVENT_SHOOT] = {KEEL_WAVE_SAW, 0.14f, 620, .slide = -9, .noise = 0.2f, .decay = 0.11f},
    [EVENT_BLAST] = {KEEL_WAVE_NOISE, 0.75f, 1100, .slide = -4, .decay = 0.6f, .low_pass = 2200, .sweep = -5},
    [EVENT_HIT] = {KEEL_WAVE_TRIANGLE, 0.25f, 260, .slide = -8, .noise = 0.3f, .decay = 0.07f},
    [EVENT_KILL] = {KEEL_WAVE_SQUARE, 0.08f, 1500, .slide = -7, .narrow = 0.6f, .noise = 0.2f, .decay = 0.12f},
    [EVENT_BITE] = {KEEL_WAVE_SQUARE, 0.08f, 1245, .noise = 0.4f, .decay = 0.06f, .high_pass = 800},
    [EVENT_FALL] = {KEEL_WAVE_SAW, 0.3f, 440, .decay = 0.9f, .arpeggio = {-5, -9, -12}, .arpeggio_step = 0.09f, .low_pass = 2400},
    [EVENT_HURT] = {KEEL_WAVE_SAW, 0.45f, 220, .slide = -4, .noise = 0.3f, .decay = 0.35f},
    [EVENT_WAKE] = {KEEL_WAVE_SAW, 0.35f, 55, .slide = 0.5f, .noise = 0.15f, .attack = 0.3f, .decay = 1.2f,
                    .vibrato = 1.5f, .vibrato_rate = 11, .low_pass = 600, .resonance = 0.6f},
    [EVENT_SEAL] = {KEEL_WAVE_NOISE, 0.4f, 400, .slide = -2, .decay = 0.5f},
    [EVENT_EMBER] = {KEEL_WAVE_TRIANGLE, 0.2f, 880, .decay = 0.16f},
    [EVENT_SURGE] = {KEEL_WAVE_SQUARE, 0.18f, 587, .narrow = 0.3f, .decay = 1, .arpeggio = {4, 7, 12}, .arpeggio_step = 0.05f,
                     .arpeggio_repeats = true},
    [EVENT_POTION] = {KEEL_WAVE_SINE, 0.35f, 440, .slide = 2.5f, .decay = 0.5f, .vibrato = 3, .vibrato_rate = 14},
    [EVENT_OPEN] = {KEEL_WAVE_TRIANGLE, 0.4f, 587, .decay = 1.6f, .arpeggio = {4, 7, 12}, .arpeggio_step = 0.13f},
};

static const keel_synth bell = {KEEL_WAVE_SINE, 0.15f, .decay = 0.9f, .release = 0.6f, .vibrato = 0.08f, .vibrato_rate = 5};
static const keel_synth harp = {KEEL_WAVE_TRIANGLE, 0.1f, .decay = 0.45f, .release = 0.25f};
static const keel_synth drone = {KEEL_WAVE_SAW, 0.1f, .attack = 0.5f, .sustain = 1, .release = 0.5f, .low_pass = 380};
static const keel_synth reed = {KEEL_WAVE_SQUARE, 0.1f, .narrow = 0.55f, .decay = 0.2f, .sustain = 0.6f, .release = 0.1f,
                                .vibrato = 0.2f, .vibrato_rate = 6, .low_pass = 2600};
static const keel_synth bass = {KEEL_WAVE_SAW, 0.19f, .decay = 0.16f, .sustain = 0.3f, .release = 0.04f, .low_pass = 700,
                                .resonance = 0.4f};
static const keel_synth drum = {KEEL_WAVE_SINE, 0.5f, 130, .slide = -7, .noise = 0.04f, .decay = 0.2f};
static const keel_synth rattle = {KEEL_WAVE_NOISE, 0.1f, 7000, .decay = 0.08f, .high_pass = 2000};

/* All three are eight bars over D minor, B flat, G minor and A. */
#define DRONE "D2 - - - - - - - - - - - - - - - | Bb1 - - - - - - - - - - - - - - - |" \
              "G1 - - - - - - - - - - - - - - - | A1 - - - - - - - - - - - - - - -"
#define HARP "D3 A3 D4 F4 E4 D4 A3 F3 | D3 A3 D4 F4 A4 F4 D4 A3 | Bb2 F3 Bb3 D4 C4 Bb3 F3 D3 | Bb2 F3 Bb3 D4 F4 D4 Bb3 F3 |" \
             "G2 D3 G3 Bb3 A3 G3 D3 Bb2 | G2 D3 G3 Bb3 D4 Bb3 G3 D3 | A2 E3 A3 C#4 E4 C#4 A3 E3 | A2 E3 G3 C#4 E4 G4 E4 C#4"
#define MELODY "A4 - - D5 F5 - E5 D5 | E5 - A4 - - - . . | F5 - - D5 Bb4 - C5 D5 | C5 - F4 - - - . . |" \
               "G4 - - Bb4 D5 - G5 F5 | E5 - D5 - Bb4 - G4 - | A4 - C#5 - E5 - F5 G5 | E5 - - - C#5 - . ."

const keel_tune summoner_title_tune = {84, 2, {{&bell, MELODY, 0.2f}, {&harp, HARP, -0.3f}, {&drone, DRONE}}};
static const keel_tune calm = {138, 2, {{&harp, HARP, -0.3f}, {&drone, DRONE}}};
static const keel_tune battle = {138, 2, {
    {&reed, MELODY, 0.25f},
    {&bass, "D2 D2 D3 D2 D2 D3 D2 C3 | D2 D2 D3 D2 D2 D3 C3 A2 | Bb1 Bb1 Bb2 Bb1 Bb1 Bb2 Bb1 A2 | Bb1 Bb1 Bb2 Bb1 Bb1 Bb2 A2 F2 |"
            "G1 G1 G2 G1 G1 G2 G1 F2 | G1 G1 G2 G1 G1 G2 F2 D2 | A1 A1 A2 A1 A1 A2 A1 G2 | A1 A1 A2 A1 C#2 E2 G2 A2"},
    {&drum, "x . . x . . x . | x . . x . x x x"},
    {&rattle, ". . x . . . x . | . . x . . x x .", -0.2f}}};
static const keel_tune won = {150, 2, {{&reed, "A4 D5 F#5 A5 - F#5 A5 D6 - - - - ."}, {&harp, "D4 F#4 A4 D5 A4 D5 F#5 A5 - - - - ."}}};
static const keel_tune lost = {70, 2, {{&bell, "A4 F4 E4 D4 C#4 - D4 - - ."}, {&drone, "D2 - - - A1 - D2 - - ."}}};
/* clang-format on */

static void play_music(const summoner_siege *siege, summoner_view *view, keel_mixer *mixer)
{
    int32_t crowd = siege->state->monster_count;
    float wanted = crowd == 0 ? 0.0f : keel_min(0.55f + (float)crowd / 40, 1);
    view->tension = keel_approach(view->tension, wanted, wanted > view->tension ? 0.05f : 0.012f);
    if (siege->state->phase >= PHASE_WON) {
        keel_mixer_stop(mixer, view->calm, 0.3f);
        keel_mixer_stop(mixer, view->battle, 0.3f);
    } else if (!keel_mixer_is_playing(mixer, view->calm)) {
        view->calm =
            keel_mixer_play_tune(mixer, &calm, (keel_playback){.volume = 1, .loop = true, .bus = KEEL_BUS_MUSIC});
        view->battle = keel_mixer_play_tune(mixer, &battle, (keel_playback){.loop = true, .bus = KEEL_BUS_MUSIC});
    }
    keel_mixer_set_volume(mixer, view->battle, view->tension);
}

static float pitch_of(const summoner_siege *siege, keel_event event)
{
    switch (event.kind) {
    case EVENT_EMBER: /* climbs an octave on the way to a surge */
        return 1 + (float)siege->state->charge / (float)siege->tuning->surge_embers;
    case EVENT_SUMMON:
    case EVENT_CHOOSE:
        return 1 + 0.25f * (float)event.subject;
    case EVENT_KILL:
        return (1 + (float)(siege->tick % 5) * 0.06f) / (float)(1 + 3 * event.subject);
    default:
        return 1;
    }
}

void summoner_play_sounds(const summoner_siege *siege, keel_stage *stage)
{
    play_music(siege, stage->view, stage->mixer);
    uint32_t heard = 0; /* a bit for each kind, so that twenty deaths in a blast are one squeal */
    for (int32_t i = 0; i < stage->event_count; i++) {
        keel_event event = stage->events[i];
        keel_vec2 offset = keel_vec2_sub(event.position, siege->state->hero.position);
        float volume = event.kind == EVENT_OPEN ? 1 : keel_clamp(1.3f - keel_vec2_length(offset) / EARSHOT, 0, 1);
        if (event.kind == EVENT_ESCAPE || event.kind == EVENT_DEATH) {
            keel_mixer_play_tune(stage->mixer, event.kind == EVENT_ESCAPE ? &won : &lost,
                                 (keel_playback){.volume = 1.6f, .bus = KEEL_BUS_MUSIC});
        } else if (volume > 0 && !(heard >> event.kind & 1)) {
            heard |= UINT32_C(1) << event.kind;
            keel_mixer_play_synth(
                stage->mixer, &effects[event.kind],
                (keel_playback){volume, pitch_of(siege, event), keel_clamp(offset.x / EARSHOT, -0.7f, 0.7f)});
        }
    }
}
