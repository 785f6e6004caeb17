-- Sounds made without files. To play a recording such as sounds/pop.wav or .ogg:
--   keel.mixer.play(keel.game.assets():sound("sounds/pop"))
local keel = require("keel")
local synth = keel.mixer.synth

local sounds = {}

---One for each event.
---@type table<string, keel.Synth>
sounds.effects = {
    jump = synth({ wave = "square", volume = 0.14, frequency = 260, slide = 6, decay = 0.16, low_pass = 3000 }),
    land = synth({ wave = "noise", volume = 0.12, frequency = 900, decay = 0.06 }),
    coin = synth({ wave = "triangle", volume = 0.3, frequency = 988, decay = 0.25, slide = 3 }),
    stomp = synth({ wave = "square", volume = 0.2, frequency = 320, slide = -9, noise = 0.2, decay = 0.16 }),
    hurt = synth({ wave = "saw", volume = 0.22, frequency = 420, slide = -4, decay = 0.5, low_pass = 2400 }),
    goal = synth({
        wave = "triangle",
        volume = 0.35,
        frequency = 587,
        decay = 1.2,
        arpeggio_1 = 4,
        arpeggio_2 = 7,
        arpeggio_3 = 12,
        arpeggio_step = 0.1,
    }),
}

---A word is a step: a note, "-" to hold it, or "." to rest.
---@type keel.Tune
sounds.music = {
    tempo = 112,
    steps_per_beat = 3,
    tracks = {
        {
            instrument = { wave = "triangle", volume = 0.13, decay = 0.2, sustain = 0.5, release = 0.08 },
            notes = "D5 - A4 F#4 - A4 | B4 - D5 A4 - . | G4 - B4 F#4 - A4 | E4 F#4 G4 A4 - . | "
                .. "D5 - A4 F#4 - A4 | B4 C#5 D5 E5 - . | F#5 - D5 E5 - C#5 | D5 - - - . .",
        },
        {
            instrument = { wave = "sine", volume = 0.18, decay = 0.4 },
            notes = "D3 . . A3 . . | G3 . . D3 . . | E3 . . D3 . . | A2 . . A3 . . | "
                .. "D3 . . A3 . . | G3 . . E3 . . | A3 . . A2 . . | D3 . . D3 . .",
        },
        { instrument = { wave = "noise", volume = 0.025, frequency = 9000, decay = 0.04 }, notes = ". . x" },
    },
}

return sounds
