/* CMA-ES (Hansen and Ostermeier): minimises a noisy function with no derivatives. It uses only the order of each
 * generation's losses, and moves to an average of the better half, which is why noise does it little harm.
 *
 *     keel_search_begin(&search, dimensions, 0.5, seed);
 *     for (;;) {
 *         keel_search_propose(&search);
 *         losses[i] = loss(search.candidates[i]); // for each of search.population
 *         keel_search_learn(&search, losses);
 *     } */
#ifndef KEEL_LAB_SEARCH_H
#define KEEL_LAB_SEARCH_H

#include "keel/random.h"

enum { KEEL_SEARCH_MAX_DIMENSIONS = 32, KEEL_SEARCH_MAX_POPULATION = 16 };

typedef double keel_search_point[KEEL_SEARCH_MAX_DIMENSIONS];

typedef struct keel_search {
    int32_t dimensions, population;
    keel_search_point mean; /* starts at the origin */
    keel_search_point candidates[KEEL_SEARCH_MAX_POPULATION];
    double step;

    keel_random random;
    keel_search_point draws[KEEL_SEARCH_MAX_POPULATION], moves[KEEL_SEARCH_MAX_POPULATION];
    keel_search_point step_path, shape_path;
    keel_search_point covariance[KEEL_SEARCH_MAX_DIMENSIONS];
} keel_search;

void keel_search_begin(keel_search *search, int32_t dimensions, double step, uint32_t seed);
void keel_search_propose(keel_search *search);
void keel_search_learn(keel_search *search, const double *losses);

#endif
