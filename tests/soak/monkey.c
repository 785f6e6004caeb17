#include "soak/monkey.h"

#include "keel/controls.h"

#include <ctype.h>
#include <string.h>

static bool names(const keel_binding *bindings, const char *name)
{
    for (; bindings && bindings->name; bindings++) {
        for (const char *at = bindings->controls; (at = strstr(at, name)); at++) {
            const char *end = at + strlen(name);
            bool starts = at == bindings->controls || !(isalnum((unsigned char)at[-1]) || at[-1] == '_');
            if (starts && !(isalnum((unsigned char)*end) || *end == '_')) {
                return true;
            }
        }
    }
    return false;
}

soak_monkey monkey_for(const keel_game *game, uint32_t seed)
{
    soak_monkey monkey = {.random = keel_random_stream(seed, 1), .game = game, .haste = 0.3f};
    for (int32_t code = 0; code < KEEL_CONTROL_LIMIT; code++) {
        const char *name = keel_control_name((keel_control)code);
        if (name && (code == KEEL_MOUSE_LEFT || names(game->actions, name) || names(game->axes, name))) {
            monkey.controls[monkey.control_count++] = (keel_control)code;
        }
    }
    return monkey;
}

/* Sometimes off the canvas, as a drag may be. */
static keel_cell any_place(soak_monkey *monkey)
{
    enum { BEYOND = 20 };
    int32_t x = keel_random_below(&monkey->random, monkey->game->width + 2 * BEYOND);
    int32_t y = keel_random_below(&monkey->random, monkey->game->height + 2 * BEYOND);
    return (keel_cell){x - BEYOND, y - BEYOND};
}

void monkey_play(soak_monkey *monkey, keel_app *app)
{
    /* From leaning on one key for many seconds, which gets somewhere, to hammering them all. */
    static const float hastes[] = {0.02f, 0.1f, 0.3f, 1};
    if (keel_random_chance(&monkey->random, 0.004f)) {
        monkey->haste = hastes[keel_random_below(&monkey->random, KEEL_COUNT_OF(hastes))];
    }
    if (!keel_random_chance(&monkey->random, monkey->haste)) {
        return;
    }
    keel_control control = monkey->controls[keel_random_below(&monkey->random, monkey->control_count)];
    keel_control_event event = {.control = control, .position = any_place(monkey)};
    event.device = keel_random_below(&monkey->random, monkey->game->players);
    if (control == KEEL_MOUSE_X || control == KEEL_MOUSE_Y) {
        event.kind = KEEL_CONTROL_POINTER;
    } else if (control == KEEL_CRANK || control == KEEL_CRANK_LEVER || control >= KEEL_PAD_LEFT_X) {
        event.control = control == KEEL_CRANK_LEVER ? KEEL_CRANK : control;
        event.kind = KEEL_CONTROL_ANALOG;
        event.value = keel_clamp(keel_random_between(&monkey->random, -1.5f, 1.5f), -1, 1);
    } else {
        monkey->down[control] = !monkey->down[control];
        event.kind = monkey->down[control] ? KEEL_CONTROL_DOWN : KEEL_CONTROL_UP;
    }
    keel_app_feed(app, &event);
}

static void tap_at(keel_app *app, keel_control control, keel_cell position)
{
    keel_app_feed(app, &(keel_control_event){.kind = KEEL_CONTROL_DOWN, .control = control, .position = position});
    keel_app_feed(app, &(keel_control_event){.kind = KEEL_CONTROL_UP, .control = control, .position = position});
}

void monkey_tap(keel_app *app, keel_control control)
{
    tap_at(app, control, (keel_cell){0});
}

void monkey_browse(soak_monkey *monkey, keel_app *app)
{
    static const keel_control keys[] = {
        KEEL_KEY_DOWN,  KEEL_KEY_DOWN,  KEEL_KEY_DOWN,   KEEL_KEY_UP,        KEEL_KEY_LEFT, KEEL_KEY_RIGHT,
        KEEL_KEY_RIGHT, KEEL_KEY_ENTER, KEEL_KEY_ESCAPE, KEEL_KEY_BACKSPACE, KEEL_PAD_A,    KEEL_MOUSE_LEFT,
    };
    if (keel_random_chance(&monkey->random, 0.1f)) {
        char letter = (char)('!' + keel_random_below(&monkey->random, 'z' - '!' + 1));
        keel_app_feed(app, &(keel_control_event){.kind = KEEL_CONTROL_TEXT, .text = {letter}});
    } else {
        keel_cell place = any_place(monkey);
        tap_at(app, keys[keel_random_below(&monkey->random, KEEL_COUNT_OF(keys))], place);
    }
}
