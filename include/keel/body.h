/* A rigid body, and the impulse that makes two of them bounce, rub and spin.
 *
 *     keel_body crate = keel_body_at(pose, &crate_shape, 5);
 *     keel_body_step(&crate, gravity, dt);
 *     if (keel_shape_collide(&floor_shape, keel_body_pose(&floor), &crate_shape, keel_body_pose(&crate), &contact)) {
 *         float impact = keel_body_bounce(&floor, &crate, &contact, &material);
 *     }
 *
 * Each contact is settled alone and at once, which suits knocks, but not tall stacks. */
#ifndef KEEL_BODY_H
#define KEEL_BODY_H

#include "keel/integrator.h"
#include "keel/shape.h"
#include "keel/tunable.h"

KEEL_BEGIN_DECLS

typedef struct keel_body {
    keel_motion motion;
    keel_pose previous;                  /* before the last step */
    float inverse_mass, inverse_inertia; /* 0 for a body that nothing moves, or turns */
} keel_body;

typedef struct keel_material {
    float bounce;   /* the share of the closing speed that comes back */
    float friction; /* the most sideways impulse for each unit of impulse along the normal */
} keel_material;

extern const keel_tunable keel_material_tunables[];

keel_material keel_material_defaults(void);

/* At rest. A `mass` that is not positive makes it immovable, and a NULL shape stops it from being turned. */
keel_body keel_body_at(keel_pose pose, const keel_shape *shape, float mass);

keel_pose keel_body_pose(const keel_body *body);
/* The pose to draw, `fraction` of the way through the last step. */
keel_pose keel_body_blend(const keel_body *body, float fraction);
/* Of the bit of the body that is at `point` in the world. */
keel_vec2 keel_body_velocity_at(const keel_body *body, keel_vec2 point);

/* Free flight under a steady acceleration. */
void keel_body_step(keel_body *body, keel_vec2 gravity, float dt);
/* A step under forces of your own. It keeps the previous pose, wraps the angle and stops at KEEL_WORLD_LIMIT. */
void keel_body_integrate(keel_body *body, keel_integrator method, const keel_forces *forces, float dt);

/* A blow at `point` in the world. One that is not finite does nothing. */
void keel_body_push(keel_body *body, keel_vec2 impulse, keel_vec2 point);

/* Parts the two, the lighter giving more way, and trades an impulse at the contact. Returns the speed at which they
 * were closing there, or 0 if they were not. */
float keel_body_bounce(keel_body *a, keel_body *b, const keel_contact *contact, const keel_material *material);

KEEL_END_DECLS

#endif
