/* keel.mixer. */
#include "lua/script/script_private.h"

#include <string.h>

keel_mixer *keel_script_mixer(lua_State *lua)
{
    const keel_call *call =
        keel_vm_require(lua, KEEL_PHASE_ANIMATE | KEEL_PHASE_MENU,
                        "in start_view, on_event, animate and menu; in tick, emit an event and play it in on_event");
    return call->stage ? call->stage->mixer : call->front->mixer;
}

keel_voice keel_script_play(lua_State *lua, const keel_sound *sound, keel_playback playback)
{
    keel_mixer *mixer = keel_script_mixer(lua);
    const keel_pack *pack = keel_vm_of(lua)->call->pack;
    keel_lua_require(lua, (uintptr_t)sound - (uintptr_t)pack < pack->size, /* any other lies in Lua's heap */
                     "only a sound from keel.game.assets() can be played");
    return keel_mixer_play(mixer, sound, playback);
}

/* Moves `*last` on to a place whose voice has ended. Taking them in turn leaves a fading one alone for longest. */
static bool find_place(const keel_mixer *mixer, const keel_voice *voices, uint32_t count, uint32_t *last)
{
    for (uint32_t tried = 0; tried < count; tried++) {
        *last = (*last + 1) % count;
        if (!keel_mixer_is_playing(mixer, voices[*last])) {
            return true;
        }
    }
    return false;
}

keel_voice keel_script_play_synth(lua_State *lua, const keel_synth *synth, keel_playback playback)
{
    keel_mixer *mixer = keel_script_mixer(lua);
    keel_sounding *kept = &keel_vm_of(lua)->script->sounding;
    if (!mixer || !find_place(mixer, kept->synth_voices, KEEL_SCRIPT_SYNTHS, &kept->last_synth)) {
        return (keel_voice){0};
    }
    kept->synths[kept->last_synth] = *synth;
    return kept->synth_voices[kept->last_synth] =
               keel_mixer_play_synth(mixer, &kept->synths[kept->last_synth], playback);
}

/* Leaves the track's notes on the stack. */
static keel_track read_track(lua_State *lua, int track, keel_synth *instrument)
{
    bool sound = lua_istable(lua, track) && lua_getfield(lua, track, "notes") == LUA_TSTRING &&
                 lua_getfield(lua, track, "instrument") != LUA_TNIL;
    keel_lua_require(lua, sound, "a tune's track must be like { instrument = synth, notes = \"C4 E4 G4\" }");
    keel_lua_require(lua, lua_rawlen(lua, -2) < KEEL_SCRIPT_NOTES_SIZE, "a track's notes are past the limit of 4 KB");
    const char *notes = lua_tostring(lua, -2);
    *instrument = *(keel_synth *)keel_lua_fields(lua, lua_gettop(lua), &keel_lua_Synth, &(keel_synth){0});
    return (keel_track){instrument, notes, (float)keel_lua_get_number(lua, track, "pan", 0)};
}

static keel_tune read_tune(lua_State *lua, int index, keel_synth *instruments)
{
    keel_tune tune = {.tempo = (float)keel_lua_get_number(lua, index, "tempo", 120),
                      .steps_per_beat = (int32_t)keel_lua_get_number(lua, index, "steps_per_beat", 0)};
    luaL_checkstack(lua, 4 * KEEL_TUNE_TRACKS + LUA_MINSTACK, NULL);
    bool listed = lua_getfield(lua, index, "tracks") == LUA_TTABLE && lua_rawlen(lua, -1) <= KEEL_TUNE_TRACKS;
    keel_lua_require(lua, listed, "a tune needs `tracks`, a list of up to 4");
    int tracks = lua_gettop(lua);
    for (int32_t i = 0; i < KEEL_TUNE_TRACKS && lua_rawgeti(lua, tracks, i + 1) != LUA_TNIL; i++) {
        tune.tracks[i] = read_track(lua, lua_gettop(lua), &instruments[i]);
    }
    keel_error error;
    keel_lua_raise(lua, keel_tune_check(&tune, &error), &error);
    return tune;
}

keel_voice keel_script_play_tune(lua_State *lua, int tune, keel_playback playback)
{
    keel_mixer *mixer = keel_script_mixer(lua);
    keel_sounding *kept = &keel_vm_of(lua)->script->sounding;
    keel_synth instruments[KEEL_TUNE_TRACKS];
    keel_tune given = read_tune(lua, tune, instruments);
    if (!mixer || !find_place(mixer, kept->tune_voices, KEEL_SCRIPT_TUNES, &kept->last_tune)) {
        return (keel_voice){0};
    }
    keel_mixer_stop(mixer, kept->tune_voices[kept->last_tune], 0);
    struct keel_kept_tune *copy = &kept->tunes[kept->last_tune];
    copy->tune = given;
    for (int32_t i = 0; i < KEEL_TUNE_TRACKS && given.tracks[i].notes; i++) {
        copy->instruments[i] = instruments[i];
        copy->tune.tracks[i].instrument = &copy->instruments[i];
        copy->tune.tracks[i].notes = memcpy(copy->notes[i], given.tracks[i].notes, strlen(given.tracks[i].notes) + 1);
    }
    return kept->tune_voices[kept->last_tune] = keel_mixer_play_tune(mixer, &copy->tune, playback);
}
