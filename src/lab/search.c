/* The constants are the standard ones. Samples are shaped by a Cholesky factor, which spares finding eigenvectors. */
#include "lab/search.h"

#include "keel/math.h"

#include <math.h>

void keel_search_begin(keel_search *search, int32_t dimensions, double step, uint32_t seed)
{
    /* A little more than the usual 4 + 3 ln n, to average over more of the noise. */
    int32_t population = keel_min_int(2 * (4 + (int32_t)(1.5 * log(dimensions))), KEEL_SEARCH_MAX_POPULATION);
    *search = (keel_search){
        .dimensions = dimensions, .population = population, .step = step, .random = keel_random_stream(seed, 0)};
    for (int32_t i = 0; i < dimensions; i++) {
        search->covariance[i][i] = 1;
    }
}

static double normal_draw(keel_random *random)
{
    double radius = sqrt(-2 * log(1 - (double)keel_random_unit(random)));
    return radius * cos(2 * M_PI * keel_random_unit(random));
}

static void factorise(const keel_search *search, keel_search_point *lower)
{
    for (int32_t row = 0; row < search->dimensions; row++) {
        for (int32_t column = 0; column <= row; column++) {
            double rest = search->covariance[row][column];
            for (int32_t k = 0; k < column; k++) {
                rest -= lower[row][k] * lower[column][k];
            }
            lower[row][column] = row == column ? sqrt(fmax(rest, 1e-20)) : rest / lower[column][column];
        }
    }
}

void keel_search_propose(keel_search *search)
{
    keel_search_point lower[KEEL_SEARCH_MAX_DIMENSIONS] = {{0}};
    factorise(search, lower);
    for (int32_t k = 0; k < search->population; k++) {
        for (int32_t i = 0; i < search->dimensions; i++) {
            search->draws[k][i] = normal_draw(&search->random);
            search->moves[k][i] = 0;
            for (int32_t j = 0; j <= i; j++) {
                search->moves[k][i] += lower[i][j] * search->draws[k][j];
            }
            search->candidates[k][i] = search->mean[i] + search->step * search->moves[k][i];
        }
    }
}

/* Gives the better half weights that fall with rank and sum to 1. Returns how many equal weights they are worth. */
static double weigh(const double *losses, int32_t population, double *weights)
{
    double sum = 0, squares = 0;
    for (int32_t k = 0; k < population; k++) {
        int32_t rank = 1;
        for (int32_t other = 0; other < population; other++) {
            rank += losses[other] < losses[k] || (losses[other] == losses[k] && other < k);
        }
        weights[k] = fmax(log((population + 1) / 2.0 / rank), 0);
        sum += weights[k];
    }
    for (int32_t k = 0; k < population; k++) {
        weights[k] /= sum;
        squares += weights[k] * weights[k];
    }
    return 1 / squares;
}

static double weighted(const keel_search *search, keel_search_point *points, const double *weights, int32_t i)
{
    double sum = 0;
    for (int32_t k = 0; k < search->population; k++) {
        sum += weights[k] * points[k][i];
    }
    return sum;
}

/* Steps that keep to one direction lengthen, and steps that cancel shorten. */
static void adapt_step(keel_search *search, const double *weights, double worth)
{
    double n = search->dimensions, rate = (worth + 2) / (n + worth + 5), length = 0;
    for (int32_t i = 0; i < search->dimensions; i++) {
        search->step_path[i] = (1 - rate) * search->step_path[i] +
                               sqrt(rate * (2 - rate) * worth) * weighted(search, search->draws, weights, i);
        length += search->step_path[i] * search->step_path[i];
    }
    double by_chance = sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));
    double damping = 1 + rate + 2 * fmax(sqrt((worth - 1) / (n + 1)) - 1, 0);
    search->step *= exp(rate / damping * (sqrt(length) / by_chance - 1));
}

static void adapt_shape(keel_search *search, const double *weights, double worth)
{
    double n = search->dimensions, rate = (4 + worth / n) / (n + 4 + 2 * worth / n);
    double from_path = 2 / ((n + 1.3) * (n + 1.3) + worth);
    double from_moves = fmin(2 * (worth - 2 + 1 / worth) / ((n + 2) * (n + 2) + worth), 1 - from_path);
    double *path = search->shape_path;
    for (int32_t i = 0; i < search->dimensions; i++) {
        path[i] = (1 - rate) * path[i] + sqrt(rate * (2 - rate) * worth) * weighted(search, search->moves, weights, i);
        for (int32_t j = 0; j <= i; j++) {
            double moves = 0;
            for (int32_t k = 0; k < search->population; k++) {
                moves += weights[k] * search->moves[k][i] * search->moves[k][j];
            }
            search->covariance[i][j] = (1 - from_path - from_moves) * search->covariance[i][j] +
                                       from_path * path[i] * path[j] + from_moves * moves;
        }
    }
}

void keel_search_learn(keel_search *search, const double *losses)
{
    double weights[KEEL_SEARCH_MAX_POPULATION] = {0};
    double worth = weigh(losses, search->population, weights);
    for (int32_t i = 0; i < search->dimensions; i++) {
        search->mean[i] += search->step * weighted(search, search->moves, weights, i);
    }
    adapt_shape(search, weights, worth);
    adapt_step(search, weights, worth);
}
