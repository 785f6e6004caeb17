/* A fleet of small, turned, antialiased boats, against cairo. */
#include "bench.h"

#include "keel/random.h"
#include "keel/vector.h"

#include <cairo.h>
#include <stdlib.h>

enum { WIDTH = 960, HEIGHT = 540, BOATS = 3000, POLYGONS = 5, MOST_CORNERS = 6, TOLERANCE = 16 };

#define SEA KEEL_RGB(0x2A6F97)

typedef struct polygon {
    keel_color color;
    int32_t count;
    keel_vec2 corners[MOST_CORNERS];
} polygon;

/* Hull, cabin, mast, mainsail and jib, 32 pixels from stem to stern. */
static const polygon boat[POLYGONS] = {
    {KEEL_RGB(0x8C4A2F), 6, {{-16, 3}, {16, 2}, {13, 7}, {8, 10}, {-10, 10}, {-14, 7}}},
    {KEEL_RGB(0xE9C46A), 4, {{-12, -1}, {-5, -1}, {-3, 3}, {-12, 3}}},
    {KEEL_RGB(0x3D2B1F), 4, {{0.25f, -16}, {1.75f, -16}, {1.75f, 3}, {0.25f, 3}}},
    {KEEL_RGB(0xFAF7F0), 3, {{0, -15}, {0, -2}, {-13, -2}}},
    {KEEL_RGB(0xE76F51), 3, {{2, -14}, {14, 1}, {2, 0}}},
};

typedef struct fleet_scene {
    keel_vec2 positions[BOATS];
    float angles[BOATS];
    keel_canvas canvas;
    void *scratch;
    keel_outline outlines[POLYGONS];
    keel_outline_node nodes[POLYGONS][MOST_CORNERS];
    cairo_surface_t *surface;
    cairo_t *cairo;
} fleet_scene;

static keel_transform place_of(const fleet_scene *scene, int32_t index)
{
    return keel_transform_place((keel_vec2){0, 0}, scene->positions[index], scene->angles[index], (keel_vec2){1, 1});
}

static void run_keel(void *user)
{
    fleet_scene *scene = user;
    keel_canvas_clear(&scene->canvas, SEA);
    keel_painter *painter = keel_painter_init(scene->scratch, KEEL_PAINTER_SIZE, &scene->canvas);
    for (int32_t i = 0; i < BOATS; i++) {
        keel_transform place = place_of(scene, i);
        for (int32_t part = 0; part < POLYGONS; part++) {
            keel_painter_fill(painter, &scene->outlines[part], place, keel_paint_solid(boat[part].color),
                              KEEL_FILL_NONZERO);
        }
    }
}

static void set_color(cairo_t *cairo, keel_color color)
{
    cairo_set_source_rgb(cairo, (color >> 16 & 0xFF) / 255.0, (color >> 8 & 0xFF) / 255.0, (color & 0xFF) / 255.0);
}

static void run_cairo(void *user)
{
    fleet_scene *scene = user;
    set_color(scene->cairo, SEA);
    cairo_paint(scene->cairo);
    for (int32_t i = 0; i < BOATS; i++) {
        keel_transform place = place_of(scene, i);
        cairo_set_matrix(scene->cairo, &(cairo_matrix_t){place.x_axis.x, place.x_axis.y, place.y_axis.x, place.y_axis.y,
                                                         place.origin.x, place.origin.y});
        for (int32_t part = 0; part < POLYGONS; part++) {
            set_color(scene->cairo, boat[part].color);
            cairo_move_to(scene->cairo, boat[part].corners[0].x, boat[part].corners[0].y);
            for (int32_t corner = 1; corner < boat[part].count; corner++) {
                cairo_line_to(scene->cairo, boat[part].corners[corner].x, boat[part].corners[corner].y);
            }
            cairo_fill(scene->cairo);
        }
    }
    cairo_surface_flush(scene->surface);
}

/* cairo keeps its default antialiasing: its fast kind is 100 levels from the true cover. */
static fleet_scene *make_scene(void)
{
    fleet_scene *scene = bench_memory(sizeof *scene);
    keel_random random = keel_random_stream(1, 0);
    for (int32_t i = 0; i < BOATS; i++) {
        scene->positions[i].x = keel_random_between(&random, 0, WIDTH);
        scene->positions[i].y = keel_random_between(&random, 0, HEIGHT);
        scene->angles[i] = keel_random_between(&random, 0, KEEL_TAU);
    }
    for (int32_t part = 0; part < POLYGONS; part++) {
        scene->outlines[part] = keel_outline_over(scene->nodes[part], MOST_CORNERS);
        for (int32_t corner = 0; corner < boat[part].count; corner++) {
            keel_outline_line(&scene->outlines[part], boat[part].corners[corner]);
        }
    }
    size_t size = keel_canvas_size(KEEL_CANVAS_COLOR, WIDTH, HEIGHT);
    keel_canvas_init(&scene->canvas, KEEL_CANVAS_COLOR, bench_memory(size), WIDTH, HEIGHT, 0);
    scene->scratch = bench_memory(KEEL_PAINTER_SIZE);
    scene->surface = cairo_image_surface_create_for_data(bench_memory(size), CAIRO_FORMAT_RGB24, WIDTH, HEIGHT,
                                                         scene->canvas.stride);
    scene->cairo = cairo_create(scene->surface);
    return scene;
}

static void check_pixels(const fleet_scene *scene)
{
    const uint8_t *theirs = cairo_image_surface_get_data(scene->surface);
    for (int32_t i = 0; i < WIDTH * HEIGHT * 4; i++) {
        int difference = i % 4 < 3 ? abs(scene->canvas.pixels[i] - theirs[i]) : 0;
        bench_require(difference <= TOLERANCE, "pixel (%d, %d) is %d levels from cairo's", (int)(i / 4 % WIDTH),
                      (int)(i / 4 / WIDTH), difference);
    }
}

bench_result bench_vector_boats(void)
{
    fleet_scene *scene = make_scene();
    run_cairo(scene);
    run_keel(scene);
    check_pixels(scene);
    return bench_ratio((bench_side){"cairo", run_cairo, scene}, (bench_side){"Keel", run_keel, scene}, 1);
}
