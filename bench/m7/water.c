/* Prints how many times fewer instructions Keel's water takes than the baseline's. */
#include "board/board.h"
#include "water_check.h"

#include <stdio.h>
#include <stdlib.h>

static double mean_instructions(water_scene *scene, void (*draw)(water_scene *scene, int angle), int cell_size)
{
    double total = 0;
    for (int angle = 0; angle < WATER_ANGLES; angle++) {
        uint32_t start = board_timer();
        draw(scene, angle);
        total += board_instructions_since(start);
        if (water_wrong_pixels(scene, angle, cell_size) > 0) {
            fprintf(stderr, "the picture in cells of %d is out of tolerance at angle %d\n", cell_size, angle);
            exit(EXIT_FAILURE);
        }
    }
    return total / WATER_ANGLES;
}

int main(void)
{
    static water_scene scene;
    water_scene_init(&scene);
    double baseline = mean_instructions(&scene, water_draw_baseline, 8);
    double keel = mean_instructions(&scene, water_draw_keel, 1);
    printf("%.3f cells %.0f instructions, Keel %.0f\n", baseline / keel, baseline, keel);
    return EXIT_SUCCESS;
}
