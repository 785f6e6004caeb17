/* An app under watch: it is ticked, drawn and heard as a host would, and the first fault ends the program. */
#ifndef KEEL_SOAK_RIG_H
#define KEEL_SOAK_RIG_H

#include "soak/monkey.h"

typedef struct soak_rig {
    keel_app_desc desc;
    keel_files saves;
    void *memory;
    keel_app *app;
    soak_monkey monkey;
    keel_random random;
    char doing[4096]; /* for the report of a fault */
    struct {
        long random_ticks, autopilot_ticks, frames, starts, restarts, rewinds, menus;
    } counts;
} soak_rig;

/* The rig points into itself, so it stays where it is. Saves go in `folder`. */
void soak_open(soak_rig *rig, const keel_game *game, char *folder, uint32_t seed);
void soak_close(soak_rig *rig);

_Noreturn void soak_fail(soak_rig *rig, const char *format, ...) KEEL_PRINTF(2);

/* Runs a console line. */
void soak_type(soak_rig *rig, const char *format, ...) KEEL_PRINTF(2);

/* Starts the game's levels in turn, as `turn` rises. */
void soak_start(soak_rig *rig, int32_t turn);
int32_t soak_level_count(const soak_rig *rig);

/* Runs ticks of play, with a frame and some sound now and then. Stops early if the player leaves for the title. */
void soak_play(soak_rig *rig, int32_t ticks);
bool soak_is_playing(const soak_rig *rig);

/* One frame of a tick's length, on either canvas, under some of the overlays. */
void soak_frame(soak_rig *rig);

/* Presses keys at random in whatever menu is up, until it has been left or the monkey tires. */
void soak_browse(soak_rig *rig);

#endif
