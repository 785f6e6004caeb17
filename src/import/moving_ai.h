/* The grid pathfinding benchmarks of the Moving AI Lab: a .map of tiles, and a .scen of journeys on it. */
#ifndef KEEL_IMPORT_MOVING_AI_H
#define KEEL_IMPORT_MOVING_AI_H

#include "keel/grid.h"
#include "keel/import.h"

/* Water can be crossed, but neither entered from land nor left for it. */
enum { KEEL_MOVING_AI_NOT_LAND = 1, KEEL_MOVING_AI_NOT_WATER = 2 };

typedef struct keel_moving_ai_journey {
    keel_cell start, goal; /* on the grid */
    int32_t line;
} keel_moving_ai_journey;

typedef struct keel_moving_ai_scenario {
    int32_t count;
    keel_moving_ai_journey journeys[];
} keel_moving_ai_scenario;

/* Each returns one block from malloc, or NULL and an error that names the file and line. */
keel_grid *keel_moving_ai_read_map(const keel_importer *importer, const char *path, keel_error *error);
keel_moving_ai_scenario *keel_moving_ai_read_scenario(const keel_importer *importer, const char *path,
                                                      const keel_grid *grid, keel_error *error);

#endif
