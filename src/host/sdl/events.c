/* SDL's events as Keel's. */
#include "host/sdl/sdl.h"

#include "keel/format.h"

static void feed(keel_sdl *sdl, keel_control_event event)
{
    keel_app_feed(sdl->app, &event);
}

/* From fractions of the window, which mean the same whatever the screen's density. */
static keel_cell canvas_position(const keel_sdl *sdl, float across, float down)
{
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(sdl->renderer, &width, &height);
    float x = (across * (float)width - (float)sdl->picture.x) / (float)sdl->picture.w;
    float y = (down * (float)height - (float)sdl->picture.y) / (float)sdl->picture.h;
    return (keel_cell){keel_clamp_int(keel_floor_to_int(x * (float)sdl->width), 0, sdl->width - 1),
                       keel_clamp_int(keel_floor_to_int(y * (float)sdl->height), 0, sdl->height - 1)};
}

static keel_cell mouse_position(const keel_sdl *sdl, int x, int y)
{
    int width = 1, height = 1;
    SDL_GetWindowSize(sdl->window, &width, &height);
    return canvas_position(sdl, ((float)x + 0.5f) / (float)width, ((float)y + 0.5f) / (float)height);
}

static void on_key(keel_sdl *sdl, const SDL_KeyboardEvent *key)
{
    bool down = key->state == SDL_PRESSED;
    if (down && key->keysym.scancode == SDL_SCANCODE_RETURN && (key->keysym.mod & KMOD_ALT)) {
        if (!key->repeat) {
            keel_console_queue(keel_app_console(sdl->app), "toggle display.fullscreen");
        }
    } else if (key->keysym.scancode > 0 && (int)key->keysym.scancode < KEEL_KEY_LIMIT) {
        feed(sdl, (keel_control_event){!down         ? KEEL_CONTROL_UP
                                       : key->repeat ? KEEL_CONTROL_REPEAT
                                                     : KEEL_CONTROL_DOWN,
                                       (keel_control)key->keysym.scancode});
    }
}

static void on_text(keel_sdl *sdl, const char *text)
{
    keel_control_event event = {KEEL_CONTROL_TEXT};
    keel_format(event.text, sizeof event.text, "%s", text);
    feed(sdl, event);
}

static void on_mouse_button(keel_sdl *sdl, const SDL_MouseButtonEvent *button)
{
    static const keel_control controls[] = {[SDL_BUTTON_LEFT] = KEEL_MOUSE_LEFT,
                                            [SDL_BUTTON_MIDDLE] = KEEL_MOUSE_MIDDLE,
                                            [SDL_BUTTON_RIGHT] = KEEL_MOUSE_RIGHT};
    if (button->button > 0 && button->button < KEEL_COUNT_OF(controls)) {
        feed(sdl,
             (keel_control_event){button->state == SDL_PRESSED ? KEEL_CONTROL_DOWN : KEEL_CONTROL_UP,
                                  controls[button->button], .position = mouse_position(sdl, button->x, button->y)});
    }
}

static void on_wheel(keel_sdl *sdl, int notches)
{
    keel_control control = notches > 0 ? KEEL_WHEEL_UP : KEEL_WHEEL_DOWN;
    for (int i = SDL_abs(notches); i > 0; i--) {
        feed(sdl, (keel_control_event){KEEL_CONTROL_DOWN, control});
        feed(sdl, (keel_control_event){KEEL_CONTROL_UP, control});
    }
}

/* The first finger down is the pointer until it lifts. */
static void on_finger(keel_sdl *sdl, const SDL_TouchFingerEvent *touch)
{
    if (sdl->touching ? touch->fingerId != sdl->finger : touch->type != SDL_FINGERDOWN) {
        return;
    }
    sdl->finger = touch->fingerId;
    sdl->touching = touch->type != SDL_FINGERUP;
    keel_control_event_kind kind = touch->type == SDL_FINGERDOWN ? KEEL_CONTROL_DOWN
                                   : sdl->touching               ? KEEL_CONTROL_POINTER
                                                                 : KEEL_CONTROL_UP;
    feed(sdl, (keel_control_event){kind, KEEL_TOUCH, .position = canvas_position(sdl, touch->x, touch->y)});
}

static int32_t device_of(SDL_GameController *pad)
{
    return SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(pad));
}

static void plug_pad(keel_sdl *sdl, int index)
{
    if (SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(index))) {
        return;
    }
    for (int32_t i = 0; i < KEEL_MAX_PADS; i++) {
        if (!sdl->pads[i]) {
            sdl->pads[i] = SDL_GameControllerOpen(index);
            if (sdl->pads[i]) {
                feed(sdl, (keel_control_event){KEEL_CONTROL_PLUGGED, .device = device_of(sdl->pads[i])});
            }
            return;
        }
    }
}

static void unplug_pad(keel_sdl *sdl, int32_t device)
{
    for (int32_t i = 0; i < KEEL_MAX_PADS; i++) {
        if (sdl->pads[i] && device_of(sdl->pads[i]) == device) {
            SDL_GameControllerClose(sdl->pads[i]);
            sdl->pads[i] = NULL;
            feed(sdl, (keel_control_event){KEEL_CONTROL_UNPLUGGED, .device = device});
        }
    }
}

static void on_pad_button(keel_sdl *sdl, const SDL_ControllerButtonEvent *button)
{
    if (button->button <= KEEL_PAD_RIGHT - KEEL_PAD_A) {
        feed(sdl, (keel_control_event){button->state == SDL_PRESSED ? KEEL_CONTROL_DOWN : KEEL_CONTROL_UP,
                                       (keel_control)(KEEL_PAD_A + button->button), button->which});
    }
}

static void on_pad_axis(keel_sdl *sdl, const SDL_ControllerAxisEvent *axis)
{
    if (axis->axis <= KEEL_PAD_RIGHT_TRIGGER - KEEL_PAD_LEFT_X) {
        feed(sdl, (keel_control_event){KEEL_CONTROL_ANALOG, (keel_control)(KEEL_PAD_LEFT_X + axis->axis), axis->which,
                                       keel_max((float)axis->value / SDL_JOYSTICK_AXIS_MAX, -1)});
    }
}

static void on_event(keel_sdl *sdl, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT:
        sdl->closed = true;
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            feed(sdl, (keel_control_event){KEEL_CONTROL_FOCUS_LOST});
        }
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        on_key(sdl, &event->key);
        break;
    case SDL_TEXTINPUT:
        on_text(sdl, event->text.text);
        break;
    case SDL_MOUSEMOTION:
        /* The first one only says where the mouse happened to lie, which must not steer anything. */
        if (event->motion.xrel != 0 || event->motion.yrel != 0) {
            feed(sdl, (keel_control_event){KEEL_CONTROL_POINTER,
                                           .position = mouse_position(sdl, event->motion.x, event->motion.y)});
        }
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        on_mouse_button(sdl, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        on_wheel(sdl, event->wheel.y);
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        on_finger(sdl, &event->tfinger);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        plug_pad(sdl, event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        unplug_pad(sdl, event->cdevice.which);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        on_pad_button(sdl, &event->cbutton);
        break;
    case SDL_CONTROLLERAXISMOTION:
        on_pad_axis(sdl, &event->caxis);
        break;
    default:
        break;
    }
}

void keel_sdl_pump_events(keel_sdl *sdl)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        on_event(sdl, &event);
    }
}

void keel_sdl_rumble(keel_sdl *sdl)
{
    enum { MILLISECONDS = 140 };
    for (int32_t i = 0; i < KEEL_MAX_PADS; i++) {
        Uint16 strength = sdl->pads[i] ? (Uint16)(keel_app_rumble(sdl->app, device_of(sdl->pads[i])) * UINT16_MAX) : 0;
        if (strength > 0) {
            SDL_GameControllerRumble(sdl->pads[i], strength, strength, MILLISECONDS);
        }
    }
}
