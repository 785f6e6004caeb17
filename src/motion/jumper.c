#include "keel/jumper.h"
#include "motion/mover_private.h"

/* An axis pushed further than this is a decision. */
#define FIRM 0.5f
/* The share of a full jump's speed that a jumper must have slowed to before it can take hold of a ladder. */
#define GRAB_SPEED 0.5f
/* Speed beyond a run's, from a dash or a knock, fades at this share of the usual rate while the stick agrees. */
#define COASTING 0.35f

const keel_tunable keel_jumper_tunables[] = {
    KEEL_NUMBER(keel_jumper_tuning, run_speed, 10, 600, "Pixels a second"),
    KEEL_NUMBER(keel_jumper_tuning, run_seconds, 0.01, 2, "Seconds to reach full speed"),
    KEEL_NUMBER(keel_jumper_tuning, stop_seconds, 0.01, 2, "Seconds to stop"),
    KEEL_NUMBER(keel_jumper_tuning, air_control, 0, 1, "Share of that control left in the air"),
    KEEL_NUMBER(keel_jumper_tuning, jump_height, 1, 300, "Pixels that a held jump rises"),
    KEEL_NUMBER(keel_jumper_tuning, tap_height, 1, 300, "Pixels that a tapped jump rises"),
    KEEL_NUMBER(keel_jumper_tuning, jump_seconds, 0.1, 2, "Seconds to the top of a full jump"),
    KEEL_NUMBER(keel_jumper_tuning, fall_gravity, 0.25, 4, "Times stronger that gravity is on the way down"),
    KEEL_NUMBER(keel_jumper_tuning, fall_speed, 20, 2000, "The fastest fall, in pixels a second"),
    KEEL_NUMBER(keel_jumper_tuning, grace_seconds, 0, 0.5,
                "Seconds after leaving a ledge in which a jump still counts"),
    KEEL_NUMBER(keel_jumper_tuning, buffer_seconds, 0, 0.5, "Seconds before landing in which a press is remembered"),
    KEEL_NUMBER(keel_jumper_tuning, corner, 0, 16, "Pixels by which a jump is moved to miss a corner"),
    KEEL_NUMBER(keel_jumper_tuning, climb_speed, 10, 300, "Pixels a second on a ladder"),
    {0}};

keel_jumper_tuning keel_jumper_defaults(void)
{
    return (keel_jumper_tuning){.run_speed = 120,
                                .run_seconds = 0.12f,
                                .stop_seconds = 0.08f,
                                .air_control = 0.7f,
                                .jump_height = 54,
                                .tap_height = 16,
                                .jump_seconds = 0.36f,
                                .fall_gravity = 1.4f,
                                .fall_speed = 320,
                                .grace_seconds = 0.1f,
                                .buffer_seconds = 0.12f,
                                .corner = 4,
                                .climb_speed = 75};
}

keel_jumper keel_jumper_at(keel_vec2 feet, keel_vec2 size)
{
    return (keel_jumper){.mover = keel_mover_at(feet, size)};
}

static float gravity_of(const keel_jumper_tuning *tuning)
{
    return 2 * tuning->jump_height / (tuning->jump_seconds * tuning->jump_seconds);
}

static float speed_to_rise(const keel_jumper_tuning *tuning, float height)
{
    return sqrtf(keel_clamp(2 * gravity_of(tuning) * height, 0, KEEL_WORLD_LIMIT * KEEL_WORLD_LIMIT));
}

static bool is_grounded(const keel_jumper *jumper)
{
    return (jumper->mover.contacts & KEEL_CONTACT_FLOOR) && jumper->velocity.y >= 0;
}

void keel_jumper_launch(keel_jumper *jumper, const keel_jumper_tuning *tuning, float height, bool variable)
{
    jumper->velocity.y = -speed_to_rise(tuning, height);
    jumper->grace = jumper->buffer = 0;
    jumper->climbing = false;
    jumper->rising = variable;
}

/* The cell of the ladder, if any, on the centre line and `below` subpixels under the feet. */
static bool find_ladder(const keel_mover *mover, const keel_nav *nav, int32_t below, keel_cell *cell)
{
    int32_t x = mover->feet.x - nav->origin.x;
    cell->y = nav_floor_divide(mover->feet.y - nav->origin.y + below, nav->tile_height);
    cell->x = nav_floor_divide(x, nav->tile_width);
    if (nav_cell_at(nav, cell->x, cell->y).kind != KEEL_NAV_LADDER) {
        cell->x = nav_floor_divide(x - 1, nav->tile_width);
    }
    return nav_cell_at(nav, cell->x, cell->y).kind == KEEL_NAV_LADDER;
}

/* One that passes its feet or its head. */
static bool find_ladder_behind(const keel_mover *mover, const keel_nav *nav, keel_cell *cell)
{
    return find_ladder(mover, nav, -1, cell) || find_ladder(mover, nav, -mover->height, cell);
}

static uint32_t take_ladder(keel_jumper *jumper, const keel_jumper_tuning *tuning, const keel_nav *nav,
                            keel_jumper_controls controls)
{
    keel_cell cell;
    if (jumper->climbing || fabsf(controls.y) <= FIRM ||
        jumper->velocity.y < -GRAB_SPEED * speed_to_rise(tuning, tuning->jump_height)) {
        return 0;
    }
    jumper->climbing =
        controls.y < 0 ? find_ladder_behind(&jumper->mover, nav, &cell) : find_ladder(&jumper->mover, nav, 0, &cell);
    return jumper->climbing ? KEEL_JUMPER_GRABBED : 0;
}

static void climb(keel_jumper *jumper, const keel_jumper_tuning *tuning, const keel_terrain *terrain,
                  keel_jumper_controls controls, float dt)
{
    keel_mover *mover = &jumper->mover;
    const keel_nav *nav = terrain->nav;
    keel_cell cell;
    jumper->velocity = keel_vec2_scale((keel_vec2){controls.x, controls.y}, tuning->climb_speed);
    jumper->rising = false;
    keel_cell step = mover_subpixels(keel_vec2_scale(jumper->velocity, dt));
    if (find_ladder_behind(mover, nav, &cell) || find_ladder(mover, nav, 0, &cell)) {
        /* Going up or down draws it to the middle, so that it fits a shaft; and the top of the ladder is its floor. */
        int32_t to_middle = nav->origin.x + cell.x * nav->tile_width + nav->tile_width / 2 - mover->feet.x;
        step.x = fabsf(controls.y) > FIRM ? keel_clamp_int(to_middle, -mover_abs(step.y), mover_abs(step.y)) : step.x;
        if (nav_cell_at(nav, cell.x, cell.y).sides & KEEL_SIDE_TOP) {
            step.y = keel_max_int(step.y, nav->origin.y + cell.y * nav->tile_height - mover->feet.y);
        }
    }
    keel_mover_sweep(mover, terrain, step, step.y > 0 ? KEEL_MOVE_DROP : 0);
    jumper->climbing = find_ladder_behind(mover, nav, &cell) && !(mover->contacts & KEEL_CONTACT_FLOOR);
    if (!jumper->climbing) {
        keel_mover_sweep(mover, terrain, (keel_cell){0, 0}, 0);
        jumper->velocity.y = 0;
    }
}

static uint32_t take_off(keel_jumper *jumper, const keel_jumper_tuning *tuning, keel_jumper_controls controls, float dt)
{
    bool supported = is_grounded(jumper) || jumper->climbing;
    /* Half a tick keeps rounding from deciding whether the last one counts. */
    jumper->grace = supported ? tuning->grace_seconds + dt / 2 : keel_max(jumper->grace - dt, 0);
    jumper->buffer = controls.jump_pressed ? tuning->buffer_seconds + dt / 2 : keel_max(jumper->buffer - dt, 0);
    if (jumper->grace == 0 || jumper->buffer == 0) {
        return 0;
    }
    if (controls.y > FIRM && (jumper->mover.contacts & KEEL_CONTACT_ONE_WAY)) {
        jumper->grace = jumper->buffer = 0;
        return KEEL_JUMPER_DROPPED;
    }
    keel_jumper_launch(jumper, tuning, tuning->jump_height, true);
    return KEEL_JUMPER_JUMPED;
}

static void run(keel_jumper *jumper, const keel_jumper_tuning *tuning, float stick, float dt)
{
    float speed = jumper->velocity.x, wanted = stick * tuning->run_speed;
    float gain = tuning->run_speed / tuning->run_seconds, loss = tuning->run_speed / tuning->stop_seconds;
    float rate = gain;
    if (speed * wanted < 0) {
        rate = gain + loss;
    } else if (fabsf(speed) > fabsf(wanted)) {
        rate = wanted == 0 ? loss : loss * COASTING;
    }
    jumper->velocity.x = keel_approach(speed, wanted, rate * (is_grounded(jumper) ? 1 : tuning->air_control) * dt);
}

/* Returns the distance fallen. The mean of the speeds before and after makes a jump as high at any tick rate. */
static float fall(keel_jumper *jumper, const keel_jumper_tuning *tuning, bool held, float dt)
{
    float before = jumper->velocity.y, strength = before >= 0 ? tuning->fall_gravity : 1;
    jumper->rising = jumper->rising && before < 0;
    if (jumper->rising && !held) {
        strength = keel_max(tuning->jump_height / tuning->tap_height, 1);
    }
    float after = before + gravity_of(tuning) * strength * dt;
    jumper->velocity.y = keel_min(after, keel_max(tuning->fall_speed, before));
    return (before + jumper->velocity.y) / 2 * dt;
}

/* Tries a move that was stopped by a corner again, from a little to the side of `start`. */
static void round_corner(keel_mover *mover, keel_mover start, const keel_terrain *terrain, keel_cell step,
                         int32_t reach)
{
    keel_cell aside = {0, 0};
    if (step.y < 0 && (mover->contacts & KEEL_CONTACT_CEILING)) {
        aside.x = keel_mover_way_round(&start, terrain, (keel_cell){0, step.y}, reach, 0);
        aside.x = (aside.x < 0) == (step.x < 0) || step.x == 0 ? aside.x : 0;
    } else if (step.y >= 0 && (mover->contacts & (KEEL_CONTACT_LEFT | KEEL_CONTACT_RIGHT)) &&
               !(mover->contacts & KEEL_CONTACT_FLOOR)) {
        aside.y = keel_min_int(keel_mover_way_round(&start, terrain, (keel_cell){step.x, 0}, reach, 0), 0);
        step.y = 0;
    }
    if (aside.x != 0 || aside.y != 0) {
        keel_mover_sweep(&start, terrain, aside, 0);
        keel_mover_sweep(&start, terrain, step, 0);
        *mover = start;
    }
}

static uint32_t travel(keel_jumper *jumper, const keel_jumper_tuning *tuning, const keel_terrain *terrain,
                       keel_vec2 motion, uint32_t flags)
{
    keel_mover start = jumper->mover;
    keel_cell step = mover_subpixels(motion);
    keel_mover_sweep(&jumper->mover, terrain, step, flags);
    round_corner(&jumper->mover, start, terrain, step, nav_subpixels(tuning->corner));
    uint32_t contacts = jumper->mover.contacts;
    if (contacts & (KEEL_CONTACT_LEFT | KEEL_CONTACT_RIGHT)) {
        jumper->velocity.x = 0;
    }
    if ((contacts & KEEL_CONTACT_CEILING) && jumper->velocity.y < 0) {
        jumper->velocity.y = 0;
        return KEEL_JUMPER_BUMPED;
    }
    return 0;
}

static float within(float value, float limit)
{
    return keel_is_finite(value) ? keel_clamp(value, -limit, limit) : 0;
}

uint32_t keel_jumper_step(keel_jumper *jumper, const keel_jumper_tuning *tuning, keel_jumper_controls controls,
                          const keel_terrain *terrain, float dt)
{
    if (!(dt > 0) || !keel_is_finite(dt)) {
        return 0;
    }
    controls.x = within(controls.x, 1);
    controls.y = within(controls.y, 1);
    bool was_grounded = is_grounded(jumper);
    uint32_t events = take_ladder(jumper, tuning, terrain->nav, controls);
    events |= take_off(jumper, tuning, controls, dt);
    if (!jumper->climbing) {
        run(jumper, tuning, controls.x, dt);
    }
    uint32_t crushed = mover_begin(&jumper->mover, terrain);
    if (jumper->climbing) {
        climb(jumper, tuning, terrain, controls, dt);
    } else {
        keel_vec2 motion = {jumper->velocity.x * dt, fall(jumper, tuning, controls.jump_held, dt)};
        events |=
            travel(jumper, tuning, terrain, motion, events & KEEL_JUMPER_DROPPED ? KEEL_MOVE_DROP : KEEL_MOVE_CLING);
    }
    jumper->mover.contacts |= crushed;
    if (is_grounded(jumper)) {
        events |= was_grounded ? 0 : KEEL_JUMPER_LANDED;
        jumper->impact = was_grounded ? jumper->impact : jumper->velocity.y;
        jumper->velocity.y = 0;
    }
    jumper->velocity =
        (keel_vec2){within(jumper->velocity.x, KEEL_WORLD_LIMIT), within(jumper->velocity.y, KEEL_WORLD_LIMIT)};
    return events;
}
