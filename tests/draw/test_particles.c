#include "keel/particles.h"

#include "support/art.h"
#include "support/kernel.h"
#include "support/look.h"
#include "support/test.h"

#include <math.h>

static const keel_burst dot = {.count = 1, .life = {1, 1}, .size = {1, 1}, .color = {KEEL_WHITE, KEEL_WHITE}};
static const keel_vec2 still = {0, 0};

static keel_particles *make_pool(int32_t capacity)
{
    keel_particles_desc desc = {.capacity = capacity, .seed = 1};
    size_t size = keel_particles_size(&desc);
    return keel_particles_init(test_memory(size), size, &desc);
}

static keel_canvas picture_of(const keel_particles *pool, const keel_sheet *sheet, float fraction)
{
    keel_canvas canvas = test_canvas(KEEL_CANVAS_COLOR, 100, 100, 0);
    keel_particles_draw(&canvas, NULL, pool, sheet, fraction);
    return canvas;
}

TEST(a_particle_falls_slows_fades_and_dies_on_time)
{
    keel_particles *pool = make_pool(4);
    keel_burst falling = dot, slowing = dot;
    falling.gravity.y = 320;
    falling.color[1] = KEEL_BLACK;
    slowing.drag = 2;
    keel_particles_emit(pool, &falling, (keel_vec2){10, 10}, (keel_vec2){40, 0});
    keel_particles_emit(pool, &slowing, (keel_vec2){0, 90}, (keel_vec2){200, 0});
    for (int i = 0; i < 512; i++) {
        keel_particles_step(pool, 1.0f / 1024);
    }
    keel_canvas canvas = picture_of(pool, NULL, 1);
    assert_int_equal(keel_canvas_get_pixel(&canvas, 30, 50), KEEL_RGB(0x7F7F7F));
    assert_int_equal(keel_canvas_get_pixel(&canvas, (int32_t)lround(100 * (1 - exp(-1))), 90), KEEL_WHITE);
    keel_particles_step(pool, 0.49f);
    assert_int_equal(keel_particles_count(pool), 2);
    keel_particles_step(pool, 0.02f);
    assert_int_equal(keel_particles_count(pool), 0);
}

TEST(a_full_pool_drops_its_oldest)
{
    keel_particles *pool = make_pool(3);
    for (int i = 0; i < 8; i++) {
        keel_particles_emit(pool, &dot, (keel_vec2){(float)i, 0}, (keel_vec2){0, 100});
        keel_particles_step(pool, 0.1f);
    }
    keel_canvas canvas = picture_of(pool, NULL, 0.5f);
    assert_int_equal(test_count_pixels(&canvas, KEEL_WHITE), 3);
    for (int32_t i = 5; i < 8; i++) {
        assert_int_equal(keel_canvas_get_pixel(&canvas, i, 75 - 10 * i), KEEL_WHITE);
    }
    keel_particles_desc three = {.capacity = 3};
    assert_null(keel_particles_init(pool, keel_particles_size(&three) - 1, &three));
}

TEST(a_burst_fills_its_fan_and_no_more)
{
    keel_particles *pool = make_pool(9000);
    keel_burst fan = dot;
    fan.count = 9000;
    fan.direction = KEEL_PI / 4;
    fan.spread = KEEL_PI / 2;
    fan.speed[0] = 40;
    fan.speed[1] = 80;
    keel_particles_emit(pool, &fan, (keel_vec2){50, 50}, still);
    keel_particles_step(pool, 0.5f);
    keel_canvas canvas = picture_of(pool, NULL, 1);
    assert_near(test_count_pixels(&canvas, KEEL_WHITE), KEEL_PI * (40 * 40 - 20 * 20) / 4, 90);
    for (int32_t i = 0; i < 100 * 100; i++) {
        int32_t x = i % 100 - 50, y = i / 100 - 50;
        assert_true(!keel_canvas_get_pixel(&canvas, x + 50, y + 50) ||
                    (x >= 0 && y >= 0 && fabs(hypot(x, y) - 30) < 11));
    }
}

TEST(a_sprite_particle_plays_its_frames_over_its_life)
{
    const keel_color pixels[] = {KEEL_RGB(1), KEEL_RGB(2)};
    const keel_sheet_frame frames[] = {{{0, 0, 1, 1}, .milliseconds = 30}, {{1, 0, 1, 1}, .milliseconds = 10}};
    keel_sheet_desc desc = {{pixels, 2, 1}, frames, 2};
    const keel_sheet *sheet = keel_sheet_init(test_memory(keel_sheet_size(&desc)), keel_sheet_size(&desc), &desc);
    keel_particles *pool = make_pool(1);
    keel_burst puff = dot;
    puff.shape = KEEL_PARTICLE_SPRITE;
    keel_particles_emit(pool, &puff, still, still);
    for (int i = 0; i < 3; i++) {
        keel_particles_step(pool, 0.333f);
        keel_canvas canvas = picture_of(pool, sheet, 1);
        assert_int_equal(keel_canvas_get_pixel(&canvas, 0, 0), pixels[i / 2]);
    }
}

static void draw_wild_particles(keel_canvas *canvas, uint32_t seed)
{
    keel_random random = keel_random_stream(seed, 0);
    keel_particles *pool = make_pool(16);
    for (int i = 0; i < 10; i++) {
        keel_burst burst = dot;
        burst.shape = (keel_particle_shape)(i % 5);
        burst.count = 2;
        burst.color[0] = test_random_color(&random);
        burst.size[0] = test_wild_number(&random) / 4;
        burst.life[0] = test_wild_number(&random);
        burst.spread = test_wild_number(&random);
        burst.speed[1] = test_wild_number(&random);
        keel_particles_emit(pool, &burst, test_wild_point(&random), still);
        keel_particles_step(pool, 0.05f);
    }
    keel_particles_draw(canvas, NULL, pool, NULL, 0.5f);
}

TEST(no_particle_leaves_the_clip)
{
    assert_honors_clip(draw_wild_particles);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_particle_falls_slows_fades_and_dies_on_time),
        cmocka_unit_test(a_full_pool_drops_its_oldest),
        cmocka_unit_test(a_burst_fills_its_fan_and_no_more),
        cmocka_unit_test(a_sprite_particle_plays_its_frames_over_its_life),
        cmocka_unit_test(no_particle_leaves_the_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
