/* A ghost to race against: where something was at each moment. It holds poses, not inputs, so retuning a game cannot
 * spoil one that was saved.
 *
 *     keel_ghost lap = keel_ghost_over(samples, KEEL_COUNT_OF(samples));
 *     keel_ghost_record(&lap, before, after, lap_seconds, dt);             // each tick
 *     keel_ghost_store(&lap, save, "bay.ghost");
 *
 *     if (keel_ghost_pose_at(&best, lap_seconds, &pose)) { ... }           // each frame
 *
 * It points to its samples, so it belongs in a game's view, not its state. */
#ifndef KEEL_GHOST_H
#define KEEL_GHOST_H

#include "keel/math.h"
#include "keel/save.h"

KEEL_BEGIN_DECLS

enum { KEEL_GHOST_RATE = 10 }; /* samples a second */

/* It is kept to a quarter of a world unit, and to 1/4096 of a turn. What is out of range is clamped. */
typedef struct keel_ghost_pose {
    keel_vec2 position; /* within KEEL_WORLD_LIMIT */
    float angle;
    float height; /* from -500 to 500 */
} keel_ghost_pose;

/* Its fields are private. */
typedef struct keel_ghost_sample {
    uint8_t bytes[8];
} keel_ghost_sample;

/* Set `count` to 0 to record afresh. */
typedef struct keel_ghost {
    keel_ghost_sample *samples;
    int32_t count, capacity;
} keel_ghost;

keel_ghost keel_ghost_over(keel_ghost_sample *samples, int32_t capacity);

/* Takes the samples that fall in a step from `from` to `to`, which took `dt` and ended `seconds` after the start. The
 * ghost ends where it fills, or where steps were missed. */
void keel_ghost_record(keel_ghost *ghost, keel_ghost_pose from, keel_ghost_pose to, float seconds, float dt);

/* Blends between samples. False before the start and from the last sample on. */
bool keel_ghost_pose_at(const keel_ghost *ghost, float seconds, keel_ghost_pose *pose);

/* As keel_save_set_bytes. */
keel_status keel_ghost_store(const keel_ghost *ghost, keel_save *save, const char *name);

/* Reads as much as there is room for. KEEL_NOT_FOUND, with the ghost left empty, if the save has no such bytes. */
keel_status keel_ghost_load(keel_ghost *ghost, const keel_save *save, const char *name);

KEEL_END_DECLS

#endif
