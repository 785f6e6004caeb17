/* A player who has only the device's controls. Their autopilots decide for three of the games, a tick to a frame, with
 * any stick rounded to the d-pad. The racer is steered by the crank, at the device's own 30 frames a second. */
#include "player.h"

#include "racer/race.h"
#include "runtime/app_private.h"

#include <math.h>
#include <string.h>

enum { FOLDED = -10, FRAME = 33, LONGEST_RUN = 60 * 60 * 5 };

static void wait(int32_t frames)
{
    while (frames-- > 0) {
        player_do("frame %d 0 %d", FRAME, FOLDED);
    }
}

static void tap(uint32_t button)
{
    player_do("frame %d %u %d", FRAME, (unsigned)button, FOLDED);
    wait(3);
}

static void race_by_crank(const keel_scene *scene, keel_rival *driver)
{
    const racer_assets *assets = scene->assets;
    const racer_rider *me = &((const racer_race *)scene->state)->riders[RACER_PLAYER];
    keel_craft_tuning handling = racer_handling(scene->tuning, assets, me->profile);
    keel_rival_tuning style = keel_rival_defaults((keel_craft_profile)me->profile);
    keel_rival_situation situation = {assets->course, &me->progress, &me->craft, &handling};
    keel_craft_controls controls = keel_rival_drive(driver, &style, &situation, FRAME / 1000.0f);
    player_do("frame %d %d %d", FRAME, controls.throttle > 0.5f ? kButtonA : 0,
              (int)(keel_round_to_int(controls.steer * 900) + 3600) % 3600);
}

static uint32_t arm_for(float axis, uint32_t negative, uint32_t positive)
{
    return fabsf(axis) < 0.38f ? 0 : axis < 0 ? negative : positive;
}

/* Each has its first action on A and its second on B. Holding B is the summoner's third. */
static void follow_autopilot(keel_app *app)
{
    const keel_input *wish = keel_session_autopilot(app->session);
    uint32_t buttons = arm_for(keel_input_axis(wish, 0, 0), kButtonLeft, kButtonRight) |
                       arm_for(keel_input_axis(wish, 0, 1), kButtonUp, kButtonDown) |
                       (keel_input_held(wish, 0, 0) ? kButtonA : 0) | (keel_input_held(wish, 0, 1) ? kButtonB : 0);
    uint32_t rate = (uint32_t)app->desc.game->tick_rate, billionths_a_millisecond = rate * 1000000;
    uint32_t milliseconds =
        (KEEL_NANOSECONDS_PER_SECOND - app->clock.remainder + billionths_a_millisecond - 1) / billionths_a_millisecond;
    for (int32_t held = keel_input_pressed(wish, 0, 2) ? 15 : 0; held > 0; held--) {
        player_do("frame %d %d %d", FRAME, kButtonB, FOLDED);
    }
    player_do("frame %u %u %d", (unsigned)milliseconds, (unsigned)buttons, FOLDED);
}

static void play_to_the_end(keel_app *app)
{
    const keel_game *game = app->desc.game;
    bool racing = strcmp(game->name, "racer") == 0;
    keel_rival_tuning style = keel_rival_defaults(KEEL_CRAFT_BALANCED);
    keel_rival driver = keel_rival_start(&style, 1, 0);
    keel_result result;
    for (int32_t frame = 0; !keel_session_result(app->session, &result); frame++) {
        device_require(frame < LONGEST_RUN && app->mode == KEEL_APP_PLAY, "the run is never decided");
        racing ? race_by_crank(keel_session_scene(app->session), &driver) : follow_autopilot(app);
        if (frame == 500) {
            player_do("mark play");
        }
    }
    bool won = racing ? result.metrics[METRIC_PLACE] == 1 : strcmp(game->outcomes[result.outcome], "won") == 0;
    device_require(won, "%s was not won with the device's controls", game->name);
}

void player_play_by_hand(void)
{
    keel_app *app = player_app();
    wait(40);
    player_do("mark title");
    for (int32_t page = 1; app->mode == KEEL_APP_TITLE; page++) {
        device_require(page < 6, "A does not lead from the title to play");
        tap(kButtonA);
        wait(10);
        player_do("mark page-%d", (int)page);
    }
    player_do("lock");
    wait(2);
    player_do("mark pause");
    player_do("menu options");
    wait(2);
    player_do("mark options");
    tap(kButtonDown);
    tap(kButtonDown);
    tap(kButtonA);
    player_do("mark controls");
    player_do("menu restart");
    wait(1);
    play_to_the_end(app);
    player_do("replay run.replay");
    wait(75);
    player_do("mark ending");
    tap(kButtonA);
    device_require(app->decided_ticks == 0, "A does not leave the ending");
    player_do("mark after");
    player_do("console input.autopilot 1"); /* the menu's choices stand */
    for (const char *const *level = app->desc.game->levels; level && *level; level++) {
        player_do("console level %s 1", *level);
        wait(1);
        player_do("mark loading");
        wait(60);
        player_do("mark level-%s", *level);
    }
}
