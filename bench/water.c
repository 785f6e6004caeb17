/* Water on every pixel, against water on cells of 8x8. */
#include "bench.h"
#include "water_scene.h"

#define TOLERANCE 1.5

static double true_level(const keel_camera *camera, double x, double y)
{
    double cosine = cos((double)camera->angle), sine = sin((double)camera->angle), height = 0;
    double world_x = camera->position.x + (x - camera->anchor.x) * cosine - (y - camera->anchor.y) * sine;
    double world_y = camera->position.y + (x - camera->anchor.x) * sine + (y - camera->anchor.y) * cosine;
    for (const keel_wave_desc *wave = water_waves; wave < water_waves + WATER_WAVES; wave++) {
        double along = world_x * cos((double)wave->direction) + world_y * sin((double)wave->direction);
        height += wave->height * sin(2 * M_PI * along / wave->length + wave->phase);
    }
    return 32 + 32 * height;
}

/* Each pixel must be that of some level within the tolerance of the true one at the centre of its cell. */
static void check_picture(const water_scene *scene, int angle, int cell_size, const char *whose)
{
    keel_camera camera = water_camera(angle);
    for (int y = 0; y < WATER_HEIGHT; y++) {
        for (int x = 0; x < WATER_WIDTH; x++) {
            double level = true_level(&camera, (x & -cell_size) + cell_size / 2.0, (y & -cell_size) + cell_size / 2.0);
            int bit = 0x80 >> (x & 7), drawn = scene->pixels[y][x / 8] & bit;
            int32_t utmost = keel_clamp_int((int32_t)lround(drawn ? level + TOLERANCE : level - TOLERANCE), 0, 64);
            bench_require((scene->patterns[utmost].rows[y & 7] & bit) == drawn,
                          "%s pixel (%d, %d) at angle %d is more than %g levels out", whose, x, y, angle, TOLERANCE);
        }
    }
}

static void run_baseline(void *scene)
{
    for (int angle = 0; angle < WATER_ANGLES; angle++) {
        water_draw_baseline(scene, angle);
    }
}

static void run_keel(void *scene)
{
    for (int angle = 0; angle < WATER_ANGLES; angle++) {
        water_draw_keel(scene, angle);
    }
}

static bench_result measure(bool allow_simd)
{
    water_scene *scene = bench_memory(sizeof *scene);
    water_scene_init(scene);
    scene->canvas.simd &= allow_simd;
    for (int angle = 0; angle < WATER_ANGLES; angle++) {
        water_draw_baseline(scene, angle);
        check_picture(scene, angle, 8, "the baseline's");
        water_draw_keel(scene, angle);
        check_picture(scene, angle, 1, "Keel's");
    }
    return bench_ratio((bench_side){"cells", run_baseline, scene}, (bench_side){"Keel", run_keel, scene}, WATER_ANGLES);
}

bench_result bench_water_mono(void)
{
    return measure(true);
}

bench_result bench_water_mono_portable(void)
{
    return measure(false);
}
