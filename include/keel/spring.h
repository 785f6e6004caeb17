/* Damped springs: for a number that chases a target, and for a thing tied to an anchor.
 *
 *     keel_spring_tuning soft = keel_spring_defaults();
 *     keel_spring_follow(&zoom, &soft, wanted_zoom, dt);
 *     keel_spring_tether(&lantern, &soft, hook, gravity, dt); */
#ifndef KEEL_SPRING_H
#define KEEL_SPRING_H

#include "keel/debug_draw.h"
#include "keel/integrator.h"
#include "keel/tunable.h"

KEEL_BEGIN_DECLS

/* A spring gives accelerations, so it feels the same whatever hangs on it. */
typedef struct keel_spring_tuning {
    float frequency;    /* swings a second, were there no damping */
    float damping;      /* 0 swings for ever; 1 is the quickest return with no overshoot */
    float length;       /* of a tether at rest */
    int32_t rope;       /* a tether that is shorter than that goes slack instead of pushing */
    int32_t integrator; /* a keel_integrator */
} keel_spring_tuning;

extern const keel_tunable keel_spring_tunables[];

keel_spring_tuning keel_spring_defaults(void);

typedef struct keel_spring {
    float value, speed;
} keel_spring;

/* Both are stable for any `dt`, and a step that would leave NaN or infinity does nothing. */
void keel_spring_follow(keel_spring *spring, const keel_spring_tuning *tuning, float target, float dt);
/* `push` is any other acceleration, such as gravity. */
void keel_spring_tether(keel_motion *motion, const keel_spring_tuning *tuning, keel_vec2 anchor, keel_vec2 push,
                        float dt);

/* The acceleration that a tether gives, for forces of your own. One with a length is damped only along itself. */
keel_vec2 keel_spring_pull(const keel_spring_tuning *tuning, keel_vec2 anchor, const keel_motion *motion);

/* A coil: orange when stretched, blue when squeezed or slack. */
void keel_spring_debug_draw(const keel_spring_tuning *tuning, keel_vec2 anchor, keel_vec2 end,
                            const keel_debug_draw *draw);

KEEL_END_DECLS

#endif
