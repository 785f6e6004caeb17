/* Water on every pixel, against water on cells of 8x8. */
#include "bench.h"
#include "water_check.h"

static void check_picture(const water_scene *scene, int angle, int cell_size, const char *whose)
{
    int wrong = water_wrong_pixels(scene, angle, cell_size);
    bench_require(wrong == 0, "%d of %s pixels at angle %d are more than %g levels out", wrong, whose, angle,
                  (double)WATER_TOLERANCE);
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
