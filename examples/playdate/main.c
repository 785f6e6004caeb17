/* All the C that a game in the device's own Lua needs, to have Keel's water and racing. */
#include "keel/playdate.h"

int eventHandler(PlaydateAPI *playdate, PDSystemEvent event, uint32_t argument)
{
    (void)argument;
    if (event == kEventInitLua) {
        keel_playdate_register_lua(playdate);
    }
    return 0;
}
