#include "bench.h"

#include "keel/draw_list.h"
#include "keel/random.h"

#include <string.h>

enum { WIDTH = 960, HEIGHT = 540, SIDE = 16, CROWD = 10000 };

typedef struct crowd {
    keel_canvas canvas;
    keel_draw_list *list;
    const keel_image *image;
    keel_vec2 positions[CROWD];
} crowd;

static const keel_image *make_ball(void)
{
    keel_color pixels[SIDE * SIDE];
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        int32_t x = 2 * (i % SIDE) + 1 - SIDE, y = 2 * (i / SIDE) + 1 - SIDE;
        pixels[i] = x * x + y * y < SIDE * SIDE ? KEEL_RGB(i * 0x010305) : 0;
    }
    keel_image_desc desc = {.pixels = pixels, .width = SIDE, .height = SIDE};
    return keel_image_init(bench_memory(keel_image_size(&desc)), keel_image_size(&desc), &desc);
}

static void draw_crowd(void *data)
{
    crowd *scene = data;
    keel_camera camera = {.zoom = 1.0f};
    keel_sprite sprite = keel_sprite_of_image(scene->image);
    keel_canvas_clear(&scene->canvas, KEEL_BLACK);
    for (int32_t i = 0; i < CROWD; i++) {
        sprite.position = scene->positions[i];
        sprite.flips = i % 2 ? KEEL_FLIP_X : 0;
        keel_draw_list_add(scene->list, 0, sprite.position.y, &sprite);
    }
    keel_draw_list_flush(scene->list, &scene->canvas, &camera);
}

bench_result bench_sprites_10k(void)
{
    crowd *scene = bench_memory(sizeof *scene);
    scene->image = make_ball();
    keel_draw_list_desc list = {.capacity = CROWD};
    scene->list = keel_draw_list_init(bench_memory(keel_draw_list_size(&list)), keel_draw_list_size(&list), &list);
    keel_random random = keel_random_stream(1, 0);
    for (int32_t i = 0; i < CROWD; i++) {
        scene->positions[i].x = keel_random_between(&random, 0, WIDTH);
        scene->positions[i].y = keel_random_between(&random, 0, HEIGHT);
    }
    size_t size = keel_canvas_size(KEEL_CANVAS_COLOR, WIDTH, HEIGHT);
    void *portable = bench_memory(size);
    keel_canvas_init(&scene->canvas, KEEL_CANVAS_COLOR, portable, WIDTH, HEIGHT, 0);
    scene->canvas.simd = false;
    draw_crowd(scene);
    keel_canvas_init(&scene->canvas, KEEL_CANVAS_COLOR, bench_memory(size), WIDTH, HEIGHT, 0);
    draw_crowd(scene);
    bench_require(scene->canvas.counts.sprites == CROWD && memcmp(portable, scene->canvas.pixels, size) == 0,
                  "the vector and portable pictures differ");
    return bench_milliseconds(draw_crowd, scene, 200);
}
