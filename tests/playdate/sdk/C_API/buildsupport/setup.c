/* A stand-in for the SDK's start-up code: the entry point that the link map names. */
#include <pd_api.h>

int eventHandlerShim(PlaydateAPI *playdate, PDSystemEvent event, uint32_t argument);

int eventHandlerShim(PlaydateAPI *playdate, PDSystemEvent event, uint32_t argument)
{
    return eventHandler(playdate, event, argument);
}
