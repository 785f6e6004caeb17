/* Keel on the Playdate: a whole game, or its water and racing for a game in the device's own Lua.
 *
 *     int eventHandler(PlaydateAPI *playdate, PDSystemEvent event, uint32_t argument)
 *     {
 *         return keel_playdate_event(playdate, event, &(keel_playdate_desc){.game = &pong_game});
 *     }
 *
 * This header needs Panic's SDK, so it is on the include path only in a build for the Playdate. See docs/playdate.md.
 */
#ifndef KEEL_PLAYDATE_H
#define KEEL_PLAYDATE_H

#include "keel/game.h"

#include <pd_api.h>

KEEL_BEGIN_DECLS

/* Only `game` is required. Its canvas is at most 400x240; a smaller one is centred. */
typedef struct keel_playdate_desc {
    const keel_game *game;
    size_t memory_size;    /* taken from the heap once, at the start; 0 means 4 MB */
    int32_t refresh_rate;  /* frames a second, up to 50; 0 means 30. The game's tick rate stays as it is. */
    const char *record_to; /* each run is written to this file in the game's data folder, for `keel replay` */
} keel_playdate_desc;

/* Give it every event; `desc` is read at kEventInit. A game that cannot start says why through system->error.
 * Returns 0, for eventHandler to return. */
int keel_playdate_event(PlaydateAPI *playdate, PDSystemEvent event, const keel_playdate_desc *desc);

/* Call at kEventInitLua, to give the device's Lua the table `keel`. False, after system->error, if Lua refuses it. */
bool keel_playdate_register_lua(PlaydateAPI *playdate);

KEEL_END_DECLS

#endif
