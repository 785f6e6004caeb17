/* A turned, repeating background, against pixman. */
#include "bench.h"

#include "keel/backdrop.h"
#include "keel/hash.h"

#include <pixman.h>

enum { WIDTH = 400, HEIGHT = 240, TILE = 256, ANGLES = 32 };

typedef struct backdrop_scene {
    keel_canvas canvas;
    const keel_backdrop *backdrop;
    pixman_image_t *tile, *target;
} backdrop_scene;

static keel_camera camera_at(int angle)
{
    keel_camera camera = keel_camera_centered(WIDTH, HEIGHT);
    camera.position = (keel_vec2){1037.25f, -421.5f};
    camera.angle = ((float)angle + 0.25f) * KEEL_TAU / ANGLES;
    return camera;
}

static void draw_keel(backdrop_scene *scene, int angle)
{
    keel_camera camera = camera_at(angle);
    keel_backdrop_draw(&scene->canvas, &camera, scene->backdrop, NULL, 0);
}

static void draw_pixman(backdrop_scene *scene, int angle)
{
    keel_camera camera = camera_at(angle);
    keel_vec2 turn = keel_vec2_from_angle(camera.angle);
    turn = keel_vec2_scale(turn, pixman_fixed_1 / keel_vec2_dot(turn, turn));
    pixman_fixed_t cosine = keel_round_to_int(turn.x), sine = -keel_round_to_int(-turn.y);
    pixman_transform_t to_world = {
        {{cosine, -sine, pixman_double_to_fixed(camera.position.x) - cosine * (WIDTH / 2) + sine * (HEIGHT / 2)},
         {sine, cosine, pixman_double_to_fixed(camera.position.y) - sine * (WIDTH / 2) - cosine * (HEIGHT / 2)},
         {0, 0, pixman_fixed_1}}};
    pixman_image_set_transform(scene->tile, &to_world);
    pixman_image_composite32(PIXMAN_OP_SRC, scene->tile, NULL, scene->target, 0, 0, 0, 0, 0, 0, WIDTH, HEIGHT);
}

static void run_keel(void *scene)
{
    for (int angle = 0; angle < ANGLES; angle++) {
        draw_keel(scene, angle);
    }
}

static void run_pixman(void *scene)
{
    for (int angle = 0; angle < ANGLES; angle++) {
        draw_pixman(scene, angle);
    }
}

/* Noise, so that a sample from the wrong texel shows. */
static keel_color texel_at(bool mono, int32_t x, int32_t y)
{
    uint32_t bits = keel_hash_cell(1, x, y);
    return mono ? (bits & 1 ? KEEL_WHITE : KEEL_BLACK) : bits | KEEL_BLACK;
}

static backdrop_scene *make_scene(keel_canvas_format format)
{
    bool mono = format == KEEL_CANVAS_MONO;
    keel_color *colors = bench_memory(TILE * TILE * sizeof *colors);
    uint32_t *bits = bench_memory(TILE * TILE / 8);
    for (int32_t i = 0; i < TILE * TILE; i++) {
        colors[i] = texel_at(mono, i % TILE, i / TILE);
        bits[i / 32] |= (colors[i] & 1) << i % 32;
    }
    backdrop_scene *scene = bench_memory(sizeof *scene);
    keel_image_desc image = {.pixels = colors, .width = TILE, .height = TILE, .mono_only = mono};
    size_t size = keel_image_size(&image);
    keel_backdrop_desc desc = {.image = keel_image_init(bench_memory(size), size, &image), .frame_count = 1};
    size = keel_backdrop_size(&desc);
    scene->backdrop = keel_backdrop_init(bench_memory(size), size, &desc);
    size = keel_canvas_size(format, WIDTH, HEIGHT);
    keel_canvas_init(&scene->canvas, format, bench_memory(size), WIDTH, HEIGHT, 0);

    pixman_format_code_t code = mono ? PIXMAN_a1 : PIXMAN_a8r8g8b8;
    scene->tile = pixman_image_create_bits(code, TILE, TILE, mono ? bits : colors, mono ? TILE / 8 : TILE * 4);
    scene->target = pixman_image_create_bits(code, WIDTH, HEIGHT, bench_memory(size), scene->canvas.stride);
    pixman_image_set_repeat(scene->tile, PIXMAN_REPEAT_NORMAL);
    pixman_image_set_filter(scene->tile, PIXMAN_FILTER_NEAREST, NULL, 0);
    return scene;
}

static void check_pixels(const backdrop_scene *scene, int angle)
{
    bool mono = scene->canvas.format == KEEL_CANVAS_MONO;
    for (int32_t y = 0; y < HEIGHT; y++) {
        const uint32_t *row = pixman_image_get_data(scene->target) + y * scene->canvas.stride / 4;
        for (int32_t x = 0; x < WIDTH; x++) {
            keel_color expected = !mono ? row[x] : row[x / 32] >> x % 32 & 1 ? KEEL_WHITE : KEEL_BLACK;
            bench_require(keel_canvas_get_pixel(&scene->canvas, x, y) == expected,
                          "pixel (%d, %d) at angle %d is not pixman's", (int)x, (int)y, angle);
        }
    }
}

static bench_result measure(keel_canvas_format format)
{
    backdrop_scene *scene = make_scene(format);
    for (int angle = 0; angle < ANGLES; angle++) {
        draw_pixman(scene, angle);
        draw_keel(scene, angle);
        check_pixels(scene, angle);
    }
    return bench_ratio((bench_side){"pixman", run_pixman, scene}, (bench_side){"Keel", run_keel, scene}, ANGLES);
}

bench_result bench_backdrop_rgba(void)
{
    return measure(KEEL_CANVAS_COLOR);
}

bench_result bench_backdrop_mono(void)
{
    return measure(KEEL_CANVAS_MONO);
}
