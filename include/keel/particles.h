/* Sparks, spray, dust and smoke: a pointer-free pool, for a game's view block.
 *
 *     static const keel_burst sparks = {.count = 12, .spread = KEEL_TAU, .speed = {40, 120}, .life = {0.2f, 0.5f},
 *                                       .size = {3, 1}, .color = {KEEL_WHITE, KEEL_RGB(0xFF8020)}, .drag = 4};
 *     keel_particles_emit(particles, &sparks, hit.position, hit.velocity);
 *     keel_particles_step(particles, dt);                                   // each tick
 *     keel_particles_draw(&canvas, &camera, particles, NULL, fraction);     // each frame */
#ifndef KEEL_PARTICLES_H
#define KEEL_PARTICLES_H

#include "keel/sprite.h"

KEEL_BEGIN_DECLS

enum { KEEL_PARTICLES_MAX_CAPACITY = 1 << 20 };

typedef struct keel_particles keel_particles;

typedef enum keel_particle_shape {
    KEEL_PARTICLE_SQUARE, /* never less than a pixel */
    KEEL_PARTICLE_DISC,
    KEEL_PARTICLE_RING,
    KEEL_PARTICLE_STREAK, /* a line along its last 1/20 of a second of travel */
    KEEL_PARTICLE_SPRITE  /* plays `tag` once in its life; size is its scale, and colour its tint */
} keel_particle_shape;

typedef struct keel_burst {
    int32_t count;
    keel_particle_shape shape;
    int32_t tag;
    float radius;        /* they start anywhere in this circle */
    float direction;     /* the middle of the fan that they fly out in */
    float spread;        /* its whole width; KEEL_TAU is all round */
    float speed[2];      /* least and most */
    float life[2];       /* least and most, in seconds */
    float size[2];       /* across, in world units, at birth and at death */
    keel_color color[2]; /* at birth and at death */
    keel_vec2 gravity;
    float drag; /* the rate at which speed is lost, a second */
} keel_burst;

typedef struct keel_particles_desc {
    int32_t capacity; /* from 1 to KEEL_PARTICLES_MAX_CAPACITY */
    uint32_t seed;
} keel_particles_desc;

/* 0 if `desc` is invalid. */
size_t keel_particles_size(const keel_particles_desc *desc);
/* NULL if `desc` is invalid or `size` too small; the calls below allow that, and do nothing. */
keel_particles *keel_particles_init(void *memory, size_t size, const keel_particles_desc *desc);

/* `velocity` is added to each one's own. In a full pool, the new take the places of the oldest. */
void keel_particles_emit(keel_particles *particles, const keel_burst *burst, keel_vec2 position, keel_vec2 velocity);

void keel_particles_step(keel_particles *particles, float dt);

int32_t keel_particles_count(const keel_particles *particles);

/* Oldest first, `fraction` of the way through the last step. Only sprites need the sheet. */
void keel_particles_draw(keel_canvas *canvas, const keel_camera *camera, const keel_particles *particles,
                         const keel_sheet *sheet, float fraction);

KEEL_END_DECLS

#endif
