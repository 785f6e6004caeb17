/* Gamepads and fingers through the SDL host, on SDL's own virtual devices. */
#include "support/app_driver.h"
#include "support/test.h"
#include "support/toy_game.h"

#include "host/sdl/window.h"

#include <SDL.h>

static keel_input seen;

static void watch_input(keel_step *step, const keel_input *input)
{
    (void)step;
    seen = *input;
}

typedef struct script {
    keel_app *app;
    int frame;
    SDL_Joystick *pads[2];
    keel_input notes[4];
} script;

static SDL_Joystick *plug_in(void)
{
    return SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                      SDL_CONTROLLER_BUTTON_MAX, 0));
}

static void note_input(script *play, int index)
{
    keel_app_step(play->app, NULL);
    play->notes[index] = seen;
}

/* Time is stopped, so ticks run only where this says. Each step leaves SDL a few frames to pass it on. */
static void act(void *user)
{
    script *play = user;
    switch (play->frame++) {
    case 0:
        play->pads[0] = plug_in();
        play->pads[1] = plug_in();
        break;
    case 3:
        SDL_JoystickSetVirtualAxis(play->pads[0], SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
        SDL_JoystickSetVirtualButton(play->pads[1], SDL_CONTROLLER_BUTTON_A, 1);
        break;
    case 6:
        note_input(play, 0);
        SDL_JoystickDetachVirtual(1);
        break;
    case 9:
        note_input(play, 1);
        SDL_PushEvent(&(SDL_Event){.tfinger = {.type = SDL_FINGERDOWN, .fingerId = 1, .x = 0.25f, .y = 0.75f}});
        SDL_PushEvent(&(SDL_Event){.tfinger = {.type = SDL_FINGERDOWN, .fingerId = 2, .x = 0.9f, .y = 0.1f}});
        break;
    case 12:
        note_input(play, 2);
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
        break;
    default:
        break;
    }
}

TEST(pads_plugged_in_during_play_take_seats_and_a_finger_is_the_pointer)
{
    keel_game game = toy_game;
    game.players = 2;
    game.tick = watch_input;
    script play = {.app = test_app((keel_app_desc){.game = &game, .pack = toy_pack()})};
    keel_app_open(play.app, &(keel_app_opening){.level = "near"}, NULL);
    test_app_type(play.app, "pause");
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    SDL_setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    assert_int_equal(keel_window_run(play.app, &game, (keel_window_hooks){&play, act}, NULL), KEEL_OK);

    assert_true(keel_input_axis(&play.notes[0], 0, TOY_WALK) == -1 &&
                keel_input_axis(&play.notes[0], 1, TOY_WALK) == 0);
    assert_true(keel_input_held(&play.notes[0], 1, TOY_HOP) && !keel_input_held(&play.notes[0], 0, TOY_HOP));
    assert_false(keel_input_held(&play.notes[1], 1, TOY_HOP));
    keel_pointer finger = play.notes[2].pointer;
    assert_true(finger.x == 100 && finger.y == 180 && finger.held == KEEL_POINTER_PRIMARY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pads_plugged_in_during_play_take_seats_and_a_finger_is_the_pointer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
