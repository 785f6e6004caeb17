/* Top-down handling for a jet ski, boat or hovercraft: thrust from behind, grip, roll, waves and air time.
 *
 *     keel_craft_tuning tuning = keel_craft_defaults(KEEL_CRAFT_NIMBLE);
 *     keel_craft craft = keel_craft_at(position, heading);
 *     keel_craft_step(&craft, &tuning, (keel_craft_controls){.steer = stick, .throttle = 1}, &surface, dt); */
#ifndef KEEL_CRAFT_H
#define KEEL_CRAFT_H

#include "keel/debug_draw.h"
#include "keel/tunable.h"

KEEL_BEGIN_DECLS

typedef enum keel_craft_profile {
    KEEL_CRAFT_BALANCED,
    KEEL_CRAFT_NIMBLE, /* quick and tight, with a lower top speed */
    KEEL_CRAFT_FAST    /* a high top speed, low grip and a loose roll */
} keel_craft_profile;

/* There will never be more: for other craft, fill a keel_craft_tuning. */
enum { KEEL_CRAFT_PROFILE_COUNT = 3 };

typedef struct keel_craft_tuning {
    float top_speed;    /* units a second, where drag balances full thrust on flat water */
    float acceleration; /* units a second squared, from rest */
    float turn_rate;    /* radians a second at full lock */
    float turn_drag;    /* the share of its speed that the craft loses for each radian that it turns */
    float grip;         /* how many times a second side slip dies away; 0 slides for ever */
    float roll;         /* seconds by which the turn lags the steering */
    float wave_push;    /* acceleration down a slope of 1 */
    float air_grip;     /* the share of grip, thrust and drag that is left in the air */
    float gravity;
    float radius;   /* of the hitbox */
    float overhang; /* how much further than that the bow and stern reach, against other craft */
    float bounce;   /* the share of a collision's speed that comes back */
} keel_craft_tuning;

/* "balanced", "nimble" and "fast", then NULL. */
extern const char *const keel_craft_profile_names[];
extern const keel_tunable keel_craft_tunables[];

/* An unknown profile gives the balanced one. */
keel_craft_tuning keel_craft_defaults(keel_craft_profile profile);

typedef struct keel_craft_pose {
    keel_vec2 position;
    float heading;
    float height; /* of the hull above the water's rest level */
} keel_craft_pose;

typedef struct keel_craft {
    keel_craft_pose pose, previous;
    keel_vec2 forward; /* the heading as a unit vector */
    keel_vec2 velocity;
    float steer;     /* what the last step was given */
    float turn;      /* radians a second, positive to the right */
    float climb;     /* units a second upwards */
    float clearance; /* between hull and surface */
} keel_craft;

/* Each runs from -1 to 1. Negative throttle brakes, then backs up slowly. NaN counts as 0. */
typedef struct keel_craft_controls {
    float steer, throttle;
} keel_craft_controls;

/* What lies under the hull. All zero is flat water. */
typedef struct keel_craft_surface {
    float height;
    keel_vec2 slope;  /* height gained for each unit along x and y */
    float rise_speed; /* units a second at which the surface itself moves up */
    float slickness;  /* the share of grip that it takes away: 0 for water, near 1 for ice */
} keel_craft_surface;

/* A craft at rest. */
keel_craft keel_craft_at(keel_vec2 position, float heading);

/* Stable for any positive `dt`. A step that would leave NaN or infinity in the craft does nothing, and the craft
 * stops at KEEL_WORLD_LIMIT. */
void keel_craft_step(keel_craft *craft, const keel_craft_tuning *tuning, keel_craft_controls controls,
                     const keel_craft_surface *surface, float dt);

bool keel_craft_is_airborne(const keel_craft *craft);

/* Radians from the heading to the direction of travel, positive to the right; 0 at rest. */
float keel_craft_slip(const keel_craft *craft);

/* The pose to draw, `fraction` of the way through the last step. */
keel_craft_pose keel_craft_blend(const keel_craft *craft, float fraction);

/* The three calls below return the speed of the impact, or 0 if there was none. */

/* Parts two craft of equal mass that overlap. One that is higher than their two radii flies over. */
float keel_craft_collide(keel_craft *a, const keel_craft_tuning *a_tuning, keel_craft *b,
                         const keel_craft_tuning *b_tuning);

/* Moves the craft out of something fixed and round, such as a buoy. */
float keel_craft_collide_post(keel_craft *craft, const keel_craft_tuning *tuning, keel_vec2 center, float radius);

/* Turns the craft's velocity back from a wall that faces along the unit vector `normal`. */
float keel_craft_bounce(keel_craft *craft, const keel_craft_tuning *tuning, keel_vec2 normal);

/* Four lines, one ahead of the other, that swing right and left: crank, slip, desired turn and actual turn. */
void keel_craft_debug_handling(const keel_craft *craft, const keel_craft_tuning *tuning, const keel_debug_draw *draw);

/* The hitbox, and where the next quarter of a second leads. */
void keel_craft_debug_hitbox(const keel_craft *craft, const keel_craft_tuning *tuning, const keel_debug_draw *draw);

KEEL_END_DECLS

#endif
