/* Each row sent to the display takes time and power, so only those that changed are. */
#include "host/playdate/host.h"

#include <string.h>

/* What lies round a smaller canvas stays as the game found it: black. */
static bool copy_row(uint8_t *to, const uint8_t *from, int32_t width)
{
    size_t whole = (size_t)width / 8;
    bool changed = memcmp(to, from, whole) != 0;
    if (changed) {
        memcpy(to, from, whole);
    }
    if (width % 8 != 0) {
        uint8_t rest = (uint8_t)(from[whole] & (0xFF00 >> width % 8));
        changed |= to[whole] != rest;
        to[whole] = rest;
    }
    return changed;
}

bool keel_playdate_show(PlaydateAPI *api, const keel_canvas *canvas)
{
    int32_t top = (LCD_ROWS - canvas->height) / 2, first = -1;
    uint8_t *corner = api->graphics->getFrame() + top * LCD_ROWSIZE + (LCD_COLUMNS - canvas->width) / 2 / 8;
    bool any = false;
    for (int32_t y = 0; y <= canvas->height; y++) {
        if (y < canvas->height &&
            copy_row(corner + y * LCD_ROWSIZE, canvas->pixels + y * canvas->stride, canvas->width)) {
            first = first < 0 ? y : first;
            any = true;
        } else if (first >= 0) {
            api->graphics->markUpdatedRows((int)(top + first), (int)(top + y - 1));
            first = -1;
        }
    }
    return any;
}
