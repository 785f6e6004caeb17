#include "keel/ghost.h"

#include "base/bytes.h"

#include <string.h>

/* Saves hold these samples. Each is two little-endian words: x below the angle, then y below the height. */
enum { LOW_BITS = 20, HIGH_BITS = 12 };

#define STEPS_PER_UNIT 4.0f
#define STEPS_PER_RADIAN ((float)(1 << HIGH_BITS) / KEEL_TAU)
#define MOST_HEIGHT 500.0f

/* Numbers are stored with half their range added, so that none is negative. */
static uint32_t to_field(float steps, int32_t bits)
{
    return (uint32_t)(keel_round_to_int(steps) + (1 << (bits - 1))) & ((1u << bits) - 1);
}

static float from_field(uint32_t field, int32_t bits)
{
    return (float)((int32_t)(field & ((1u << bits) - 1)) - (1 << (bits - 1)));
}

static uint32_t to_word(float coordinate, float high_steps)
{
    float steps = keel_clamp(coordinate, -KEEL_WORLD_LIMIT, KEEL_WORLD_LIMIT) * STEPS_PER_UNIT;
    return to_field(steps, LOW_BITS) | to_field(high_steps, HIGH_BITS) << LOW_BITS;
}

static keel_ghost_sample encode(keel_ghost_pose pose)
{
    keel_ghost_sample sample;
    float height = keel_clamp(pose.height, -MOST_HEIGHT, MOST_HEIGHT);
    keel_store_u32(sample.bytes, to_word(pose.position.x, pose.angle * STEPS_PER_RADIAN));
    keel_store_u32(sample.bytes + 4, to_word(pose.position.y, height * STEPS_PER_UNIT));
    return sample;
}

static keel_ghost_pose decode(keel_ghost_sample sample)
{
    uint32_t first = keel_load_u32(sample.bytes), second = keel_load_u32(sample.bytes + 4);
    return (keel_ghost_pose){
        .position = {from_field(first, LOW_BITS) / STEPS_PER_UNIT, from_field(second, LOW_BITS) / STEPS_PER_UNIT},
        .angle = from_field(first >> LOW_BITS, HIGH_BITS) / STEPS_PER_RADIAN,
        .height = from_field(second >> LOW_BITS, HIGH_BITS) / STEPS_PER_UNIT};
}

static keel_ghost_pose blend(keel_ghost_pose a, keel_ghost_pose b, float fraction)
{
    return (keel_ghost_pose){.position = keel_vec2_lerp(a.position, b.position, fraction),
                             .angle = keel_lerp_angle(a.angle, b.angle, fraction),
                             .height = keel_lerp(a.height, b.height, fraction)};
}

keel_ghost keel_ghost_over(keel_ghost_sample *samples, int32_t capacity)
{
    return (keel_ghost){.samples = samples, .capacity = samples ? keel_max_int(capacity, 0) : 0};
}

void keel_ghost_record(keel_ghost *ghost, keel_ghost_pose from, keel_ghost_pose to, float seconds, float dt)
{
    while (dt > 0 && ghost->count < ghost->capacity) {
        float steps_ago = (seconds - (float)ghost->count / KEEL_GHOST_RATE) / dt;
        /* Rounding can leave a sample just outside the step that it belongs to, so two are allowed. */
        if (!(steps_ago >= 0 && steps_ago <= 2)) {
            return;
        }
        ghost->samples[ghost->count++] = encode(blend(from, to, 1 - steps_ago));
    }
}

bool keel_ghost_pose_at(const keel_ghost *ghost, float seconds, keel_ghost_pose *pose)
{
    float at = seconds * KEEL_GHOST_RATE;
    int32_t index = keel_floor_to_int(at);
    if (index < 0 || index + 1 >= ghost->count) {
        return false;
    }
    *pose = blend(decode(ghost->samples[index]), decode(ghost->samples[index + 1]), at - (float)index);
    return true;
}

keel_status keel_ghost_store(const keel_ghost *ghost, keel_save *save, const char *name)
{
    return keel_save_set_bytes(save, name, ghost->samples, (size_t)ghost->count * sizeof *ghost->samples);
}

keel_status keel_ghost_load(keel_ghost *ghost, const keel_save *save, const char *name)
{
    size_t size;
    const void *bytes = keel_save_get_bytes(save, name, &size);
    size_t count = size / sizeof *ghost->samples;
    ghost->count = count < (size_t)ghost->capacity ? (int32_t)count : ghost->capacity;
    if (ghost->count > 0) {
        memcpy(ghost->samples, bytes, (size_t)ghost->count * sizeof *ghost->samples);
    }
    return bytes ? KEEL_OK : KEEL_NOT_FOUND;
}
