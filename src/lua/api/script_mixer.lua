local m = require("describe").module("mixer", "Sound, for `start_view`, `on_event`, `animate` and `menu`.", {
    set = "script",
    headers = { "mixer", "sound", "synth" },
    include = "lua/script/services.h",
})

m:choice("Waveform", "KEEL_WAVE_", "sine triangle square saw noise")
m:choice("Bus", "KEEL_BUS_", "effects music")

m:class("Synth", "A sound without a file. Give it a volume, a frequency, and a decay or a sustain.", {
    defaults = "(keel_synth){0}",
    unhashed = true,
    "wave: Waveform",
    "volume: number(0, 1)",
    "frequency: number(0, 22050) -- Hz",
    "slide: number -- Octaves a second; negative falls",
    "narrow: number(0, 1) -- Thins a square wave",
    "noise: number(0, 1) -- The share of white noise",
    "attack: number(0, 3600) -- Seconds to rise to full",
    "decay: number(0, 3600) -- Seconds to fall from there to `sustain`",
    "sustain: number(0, 1)",
    "hold: number(0, 3600) -- Seconds at `sustain`",
    "release: number(0, 3600) -- Seconds to fall from there to silence",
    "vibrato: number -- Semitones each way",
    "vibrato_rate: number -- Hz",
    "arpeggio_1: int(-48, 48) = arpeggio[0] -- Semitones: the steps that follow the plain note, up to the first 0",
    "arpeggio_2: int(-48, 48) = arpeggio[1]",
    "arpeggio_3: int(-48, 48) = arpeggio[2]",
    "arpeggio_4: int(-48, 48) = arpeggio[3]",
    "arpeggio_step: number(0, 3600) -- Seconds on each",
    "arpeggio_repeats: boolean",
    "low_pass: number(0, 22050) -- Hz above which it is muffled",
    "resonance: number(0, 1) -- How much that filter rings",
    "sweep: number -- Octaves a second by which `low_pass` moves",
    "high_pass: number(0, 22050) -- Hz below which it is thinned",
})
m:maker("synth", "Synth")
m:getter("Synth.duration: number -- Seconds from its start to silence, when it is not looped")

m:table("Track", "One voice of a tune.", {
    "instrument: keel.Synth|keel.SynthFields",
    'notes: string -- A word for each step: a note such as "F#3", "x" for a drum, "-" to hold, "." to rest',
    "pan?: number",
})
m:table("Tune", "Up to four tracks. A shorter one repeats until the longest ends.", {
    "tempo?: number -- Beats a minute; 120 if nil",
    "steps_per_beat?: integer -- 2 if nil",
    "tracks: keel.Track[]",
})

m:options("Playback", "How to play something.", {
    defaults = "(keel_playback){.volume = 1, .pitch = 1}",
    "volume: number(0, 4) -- 1 if nil",
    "pitch: number(0.0625, 16) -- 2 is an octave up",
    "pan: number(-1, 1)",
    "loop: boolean",
    "bus: Bus -- Whose volume the player's options set",
})

local MIXER, VOICE = "keel_script_mixer(lua)", "(keel_voice){voice}"

m:fn(
    "play(sound: Sound, playback: Playback) -> voice: unsigned",
    "Plays a sound from keel.game.assets(). The voice is 0 while the game is silent.",
    "keel_script_play(lua, sound, *playback).id"
)
m:fn(
    "play_synth(synth: Synth, playback: Playback) -> voice: unsigned",
    "Plays a synthesised sound.",
    "keel_script_play_synth(lua, synth, *playback).id"
)
m:fn(
    "play_tune(tune: Tune, playback: Playback) -> voice: unsigned",
    "Plays a tune.",
    "keel_script_play_tune(lua, tune, *playback).id"
)
m:fn(
    "is_playing(voice: unsigned) -> boolean",
    "True until the voice ends, gives way or is stopped.",
    ("keel_mixer_is_playing(%s, %s)"):format(MIXER, VOICE)
)
for _, quality in ipairs({ "volume", "pitch", "pan" }) do
    m:fn(
        ("set_%s(voice: unsigned, value: number)"):format(quality),
        "Glides to the new value, so calling it every tick is smooth.",
        ("keel_mixer_set_%s(%s, %s, value)"):format(quality, MIXER, VOICE)
    )
end
m:fn(
    "stop(voice: unsigned, seconds: number(0, 3600) = 0)",
    "Fades the voice out.",
    ("keel_mixer_stop(%s, %s, seconds)"):format(MIXER, VOICE)
)
m:fn("stop_all()", "Ends every voice.", ("keel_mixer_stop_all(%s)"):format(MIXER))
