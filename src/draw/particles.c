#include "keel/particles.h"

#include "draw/block.h"
#include "keel/random.h"

#include <math.h>

#define STREAK_SECONDS 0.05f

typedef struct particle {
    keel_vec2 position, previous, velocity, gravity;
    float drag;
    float age, aging; /* from 0 to 1, and how much that grows a second */
    float size[2];
    keel_color color[2];
    int16_t shape, tag;
} particle;

/* A ring, in order of birth. */
struct keel_particles {
    int32_t capacity, first, count;
    keel_random random;
    particle ring[];
};

size_t keel_particles_size(const keel_particles_desc *desc)
{
    if (!desc || !keel_within(desc->capacity, 1, KEEL_PARTICLES_MAX_CAPACITY)) {
        return 0;
    }
    return sizeof(keel_particles) + (size_t)desc->capacity * sizeof(particle);
}

keel_particles *keel_particles_init(void *memory, size_t size, const keel_particles_desc *desc)
{
    if (!keel_block_fits(memory, size, keel_particles_size(desc))) {
        return NULL;
    }
    keel_particles *particles = memory;
    *particles = (keel_particles){.capacity = desc->capacity, .random = keel_random_stream(desc->seed, 0)};
    return particles;
}

static int32_t slot_of(const keel_particles *particles, int32_t index)
{
    int32_t slot = particles->first + index;
    return slot < particles->capacity ? slot : slot - particles->capacity;
}

static particle make_particle(keel_random *random, const keel_burst *burst, keel_vec2 position, keel_vec2 velocity)
{
    keel_vec2 outward = keel_vec2_from_angle(keel_random_unit(random) * KEEL_TAU);
    float distance = burst->radius * sqrtf(keel_random_unit(random));
    float direction = burst->direction + burst->spread * (keel_random_unit(random) - 0.5f);
    float speed = keel_lerp(burst->speed[0], burst->speed[1], keel_random_unit(random));
    float life = keel_lerp(burst->life[0], burst->life[1], keel_random_unit(random));
    position = keel_vec2_add_scaled(position, outward, distance);
    return (particle){.position = position,
                      .previous = position,
                      .velocity = keel_vec2_add_scaled(velocity, keel_vec2_from_angle(direction), speed),
                      .gravity = burst->gravity,
                      .drag = keel_max(burst->drag, 0.0f),
                      .aging = 1.0f / keel_clamp(life, 1e-6f, 3600.0f),
                      .size = {burst->size[0], burst->size[1]},
                      .color = {burst->color[0], burst->color[1]},
                      .shape = (int16_t)burst->shape,
                      .tag = (int16_t)keel_clamp_int(burst->tag, -1, KEEL_SHEET_MAX_TAGS)};
}

void keel_particles_emit(keel_particles *particles, const keel_burst *burst, keel_vec2 position, keel_vec2 velocity)
{
    if (!keel_is_finite(position.x + position.y + velocity.x + velocity.y + burst->radius + burst->speed[0] +
                        burst->speed[1] + burst->size[0] + burst->size[1] + burst->gravity.x + burst->gravity.y +
                        burst->drag)) {
        return;
    }
    for (int32_t i = 0; particles && i < keel_min_int(burst->count, particles->capacity); i++) {
        if (particles->count == particles->capacity) {
            particles->first = slot_of(particles, 1);
            particles->count--;
        }
        particles->ring[slot_of(particles, particles->count++)] =
            make_particle(&particles->random, burst, position, velocity);
    }
}

void keel_particles_step(keel_particles *particles, float dt)
{
    if (!particles) {
        return;
    }
    dt = keel_max(dt, 0.0f);
    int32_t kept = 0;
    for (int32_t i = 0; i < particles->count; i++) {
        particle spark = particles->ring[slot_of(particles, i)];
        spark.age += spark.aging * dt;
        spark.velocity = keel_vec2_add_scaled(spark.velocity, spark.gravity, dt);
        spark.velocity = keel_vec2_scale(spark.velocity, 1.0f / (1.0f + spark.drag * dt));
        spark.previous = spark.position;
        spark.position = keel_vec2_add_scaled(spark.position, spark.velocity, dt);
        if (spark.age < 1.0f) {
            particles->ring[slot_of(particles, kept++)] = spark;
        }
    }
    particles->count = kept;
}

int32_t keel_particles_count(const keel_particles *particles)
{
    return particles ? particles->count : 0;
}

static void draw_shape(keel_canvas *canvas, const keel_projection *projection, const particle *spark, keel_vec2 at,
                       float pixels, keel_color color)
{
    if (spark->shape == KEEL_PARTICLE_STREAK) {
        keel_vec2 tail = keel_vec2_add_scaled(at, keel_vec2_rotate(spark->velocity, projection->turn), -STREAK_SECONDS);
        keel_canvas_thick_line(canvas, tail, at, pixels, color);
    } else if (spark->shape == KEEL_PARTICLE_RING && pixels > 2.0f) {
        keel_canvas_outline_circle(canvas, at, pixels / 2, color);
    } else if (spark->shape == KEEL_PARTICLE_DISC && pixels > 2.0f) {
        keel_canvas_fill_circle(canvas, at, pixels / 2, color);
    } else {
        int32_t side = keel_clamp_int(keel_round_to_int(pixels), 1, KEEL_CANVAS_MAX_SIDE);
        keel_region square = {keel_round_to_int(at.x) - side / 2, keel_round_to_int(at.y) - side / 2, side, side};
        keel_canvas_fill_rect(canvas, square, color);
    }
}

void keel_particles_draw(keel_canvas *canvas, const keel_camera *camera, const keel_particles *particles,
                         const keel_sheet *sheet, float fraction)
{
    keel_projection projection = keel_camera_projection(camera);
    float zoom = keel_vec2_length(projection.turn);
    for (int32_t i = 0; i < keel_particles_count(particles); i++) {
        const particle *spark = &particles->ring[slot_of(particles, i)];
        keel_vec2 position = keel_vec2_lerp(spark->previous, spark->position, fraction);
        float size = keel_lerp(spark->size[0], spark->size[1], spark->age);
        keel_color color = keel_color_lerp(spark->color[0], spark->color[1], spark->age);
        if (spark->shape != KEEL_PARTICLE_SPRITE) {
            draw_shape(canvas, &projection, spark, keel_project_to_pixel(&projection, position), size * zoom, color);
            continue;
        }
        /* Short of the end by a millisecond, where a looping tag would start over. */
        float seconds = spark->age * (keel_sheet_duration(sheet, spark->tag) - 0.001f);
        keel_sprite sprite = keel_sprite_of_frame(sheet, keel_sheet_frame_at(sheet, spark->tag, seconds));
        sprite.position = position;
        sprite.scale = (keel_vec2){size, size};
        sprite.tint = color;
        keel_sprite_draw(canvas, camera, &sprite);
    }
}
