/* A creature that swims along its heading, leaps, glides and dives.
 *
 *     keel_swimmer swimmer = keel_swimmer_at(pose, 1);
 *     keel_swimmer_controls controls = keel_swimmer_aim(&swimmer, stick);
 *     if (keel_swimmer_step(&swimmer, &tuning, controls, &waterline, dt) == KEEL_SWIMMER_DIVED) {
 *         splash(swimmer.body.motion.position);
 *     }
 *
 * It has one velocity for both water and air, and always faces along it, so nothing jumps at the surface. */
#ifndef KEEL_SWIMMER_H
#define KEEL_SWIMMER_H

#include "keel/body.h"
#include "keel/side_water.h"

KEEL_BEGIN_DECLS

typedef struct keel_swimmer_tuning {
    float top_speed;    /* units a second at full thrust */
    float acceleration; /* the rate, a second, at which it closes on the speed that its thrust asks for */
    float drag;         /* the same when it is going faster than that */
    float turn_rate;    /* radians a second at full turn */
    float turn_lag;     /* seconds by which the turn trails the control */
    float gravity;      /* in the air; under water it weighs nothing */
    float lift;         /* at full pull in level flight, as a share of gravity; never more than 0.95 */
    float dive;         /* added to gravity at full push, as a share of it */
    float lean;         /* sideways acceleration in the air, as a share of gravity */
    float air_drag;     /* the rate at which speed is lost in the air, a second */
    int32_t integrator; /* a keel_integrator */
} keel_swimmer_tuning;

extern const keel_tunable keel_swimmer_tunables[];

keel_swimmer_tuning keel_swimmer_defaults(void);

/* NaN counts as 0. */
typedef struct keel_swimmer_controls {
    float turn;   /* in water: from -1, anticlockwise, to 1 */
    float thrust; /* in water: from 0 to 1 */
    float pull;   /* in air: from -1, pushing down, to 1, pulling up */
    float lean;   /* in air: from -1, leftwards, to 1 */
} keel_swimmer_controls;

/* Its body's angle is its heading. Push or bounce the body freely: the next step turns it to its new velocity. */
typedef struct keel_swimmer {
    keel_body body;
    int32_t airborne;
} keel_swimmer;

typedef enum keel_swimmer_crossing {
    KEEL_SWIMMER_STAYED,
    KEEL_SWIMMER_LEAPT,
    KEEL_SWIMMER_DIVED
} keel_swimmer_crossing;

/* At rest, and taken to be in the water until a step finds otherwise. `mass` counts only in collisions. */
keel_swimmer keel_swimmer_at(keel_pose pose, float mass);

/* Controls for a stick that points where the swimmer should go: it turns that way with as much thrust as the stick is
 * long, and in the air up pulls, down pushes and sideways leans. It turns right about by way of the deep. */
keel_swimmer_controls keel_swimmer_aim(const keel_swimmer *swimmer, keel_vec2 stick);

/* A step that meets the surface is split there, so a leap is the same at any tick rate. One that would leave NaN does
 * nothing. */
keel_swimmer_crossing keel_swimmer_step(keel_swimmer *swimmer, const keel_swimmer_tuning *tuning,
                                        keel_swimmer_controls controls, const keel_waterline *line, float dt);

/* Its velocity, and where the next second leads with these controls held: blue in water and yellow in air. */
void keel_swimmer_debug_draw(const keel_swimmer *swimmer, const keel_swimmer_tuning *tuning,
                             keel_swimmer_controls controls, const keel_waterline *line, const keel_debug_draw *draw);

KEEL_END_DECLS

#endif
