/* The report's charts, as inline SVG. */
#ifndef KEEL_LAB_CHART_H
#define KEEL_LAB_CHART_H

#include "lab/results.h"

/* Something that has an estimate at each point: an outcome's rate, or a metric's mean. */
typedef struct keel_series {
    bool is_rate;
    int32_t index;
} keel_series;

/* One bar with its interval for each outcome; in a sweep, for one series at each point. */
void keel_chart_outcomes(FILE *out, const keel_results *results);
void keel_chart_points(FILE *out, const keel_results *results, keel_series series);

void keel_chart_histogram(FILE *out, const float *sorted, int64_t count);

/* For a sweep of one tunable: a line and a band for each series. */
void keel_chart_curves(FILE *out, const keel_results *results, const keel_series *series, int32_t count);

/* For a sweep of two. */
void keel_chart_grid(FILE *out, const keel_results *results, keel_series series);

/* Where events happened, over the level if there is one. */
void keel_chart_define_level(FILE *out, const keel_map *level);
void keel_chart_heat(FILE *out, const keel_heat *heat, const keel_map *level);

/* The colour of the nth outcome. */
const char *keel_chart_color(int32_t index);

#endif
