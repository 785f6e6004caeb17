/* The entry point of a built-in game, whose symbol the build defines KEEL_PLAYDATE_GAME as. */
#include "keel/playdate.h"

extern const keel_game KEEL_PLAYDATE_GAME;

int eventHandler(PlaydateAPI *playdate, PDSystemEvent event, uint32_t argument)
{
    (void)argument;
    return keel_playdate_event(playdate, event, &(keel_playdate_desc){.game = &KEEL_PLAYDATE_GAME});
}
