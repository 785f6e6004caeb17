/* The buttons are a gamepad's d-pad, A and B to Keel, and the crank is its own. */
#include "host/playdate/host.h"

static const struct {
    uint32_t bit;
    keel_control control;
} buttons[] = {{kButtonLeft, KEEL_PAD_LEFT}, {kButtonRight, KEEL_PAD_RIGHT}, {kButtonUp, KEEL_PAD_UP},
               {kButtonDown, KEEL_PAD_DOWN}, {kButtonB, KEEL_PAD_B},         {kButtonA, KEEL_PAD_A}};

static void set_button(keel_playdate *host, int32_t index, bool down)
{
    if (down != ((host->held & buttons[index].bit) != 0)) {
        host->held ^= buttons[index].bit;
        keel_app_feed(host->app, &(keel_control_event){.kind = down ? KEEL_CONTROL_DOWN : KEEL_CONTROL_UP,
                                                       .control = buttons[index].control});
    }
}

/* A tap may begin and end between two frames, and so may a release. A button that is down without having been pushed
 * was pressed in the system's menu, and is not for the game. */
static void feed_buttons(keel_playdate *host)
{
    PDButtons current, pushed, released;
    host->api->system->getButtonState(&current, &pushed, &released);
    for (int32_t i = 0; i < KEEL_COUNT_OF(buttons); i++) {
        if (pushed & buttons[i].bit) {
            set_button(host, i, false);
            set_button(host, i, true);
        }
        if (!(current & buttons[i].bit)) {
            set_button(host, i, false);
        }
    }
}

/* Folded away, the crank points down, which would be full lock. It counts as pointing up. */
static void feed_crank(keel_playdate *host)
{
    float degrees = host->api->system->isCrankDocked() ? 0 : host->api->system->getCrankAngle();
    float value = (degrees > 180 ? degrees - 360 : degrees) / 180;
    if (value != host->crank) {
        host->crank = value;
        keel_app_feed(host->app,
                      &(keel_control_event){.kind = KEEL_CONTROL_ANALOG, .control = KEEL_CRANK, .value = value});
    }
}

void keel_playdate_feed_input(keel_playdate *host)
{
    feed_buttons(host);
    feed_crank(host);
}

void keel_playdate_release_input(keel_playdate *host)
{
    host->held = 0;
    keel_app_feed(host->app, &(keel_control_event){.kind = KEEL_CONTROL_FOCUS_LOST});
}
