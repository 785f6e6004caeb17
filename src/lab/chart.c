#include "lab/chart.h"

#include "keel/canvas.h"
#include "keel/format.h"
#include "lab/summary.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 480, HEIGHT = 240, LEFT = 52, RIGHT = 462, TOP = 12, BOTTOM = 204, MOST_LABELS = 8 };
enum { DIGIT_WIDTH = 10 };

const char *keel_chart_color(int32_t index)
{
    /* Okabe and Ito's set, which stays distinct under the common kinds of colour blindness. */
    static const char *const colors[] = {"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#777777"};
    return colors[index % KEEL_COUNT_OF(colors)];
}

static keel_estimate estimate_of(const keel_results *results, keel_series series, int32_t point)
{
    keel_estimate estimate = (series.is_rate ? keel_results_rate : keel_results_mean)(results, point, series.index);
    double unit = series.is_rate ? 100 : 1, value = estimate.value;
    return (keel_estimate){value * unit, fmin(estimate.low, value) * unit, fmax(estimate.high, value) * unit};
}

static void print_label(FILE *out, double x, double y, const char *anchor, const char *text)
{
    fprintf(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">", x, y, anchor);
    keel_html_text(out, text);
    fputs("</text>", out);
}

static const char *figure(char text[64], double value, bool is_rate)
{
    snprintf(text, 64, "%.1f%%", value);
    return is_rate && !isnan(value) ? text : keel_figure(text, value);
}

/* Takes values from `low` to `high` onto places from `from` to `to`. */
typedef struct scale {
    double low, high, step, from, to;
} scale;

/* Widened to round numbers about five steps apart. */
static scale round_scale(double low, double high, double from, double to)
{
    if (!(high - low > 1e-6 * fabs(low))) {
        double middle = isfinite(low) ? low : 0, margin = fmax(fabs(middle) / 100, 1);
        low = middle - margin;
        high = middle + margin;
    }
    double rough = (high - low) / 5, power = pow(10, floor(log10(rough)));
    double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
    return (scale){floor(low / step) * step, ceil(high / step) * step, step, from, to};
}

static double place(const scale *axis, double value)
{
    return axis->from + (value - axis->low) / (axis->high - axis->low) * (axis->to - axis->from);
}

static int32_t last_mark(const scale *axis)
{
    return (int32_t)round((axis->high - axis->low) / axis->step);
}

static double name_mark(const scale *axis, int32_t mark, const char *unit, char text[64])
{
    double value = axis->low + mark * axis->step;
    snprintf(text, 64, "%.7g%s", fabs(value) < axis->step / 2 ? 0 : value, unit);
    return value;
}

static double widest_mark(const scale *axis, const char *unit)
{
    double widest = 0;
    for (int32_t i = 0; i <= last_mark(axis); i++) {
        char text[64];
        name_mark(axis, i, unit, text);
        widest = fmax(widest, DIGIT_WIDTH * (double)strlen(text));
    }
    return widest;
}

/* Where a plot begins, so that the values up its side fit. */
static double left_of(const scale *up, const char *unit)
{
    return fmax(LEFT, widest_mark(up, unit) + 8);
}

/* Grid lines that run from `near` to `far` across the axis, with their values written at `near` where there is room. */
static void print_grid(FILE *out, const scale *axis, bool upright, double near, double far, const char *unit)
{
    int32_t every =
        upright ? 1 : (int32_t)ceil((widest_mark(axis, unit) + 2) * last_mark(axis) / (axis->to - axis->from));
    for (int32_t i = 0; i <= last_mark(axis); i++) {
        char text[64];
        double at = place(axis, name_mark(axis, i, unit, text));
        fprintf(out, "<path class=\"grid\" d=\"M%.1f %.1f%c%.1f\"/>", upright ? near : at, upright ? at : near,
                upright ? 'H' : 'V', far);
        if (i % keel_max_int(every, 1) == 0) {
            print_label(out, upright ? near - 6 : at, upright ? at + 4 : near + 18, upright ? "end" : "middle", text);
        }
    }
}

typedef struct bar_chart {
    FILE *out;
    scale axis;
    bool is_rate;
    int32_t row;
} bar_chart;

enum { BAR_ROW = 24, LETTER_WIDTH = 7 };

static bar_chart begin_bars(FILE *out, int32_t rows, size_t longest_name, double low, double high, bool is_rate)
{
    double left = fmin(16 + LETTER_WIDTH * (double)longest_name, WIDTH / 2.0), bottom = rows * BAR_ROW + 4;
    bar_chart chart = {out, round_scale(fmin(low, 0), fmax(high, 0), left, WIDTH - (is_rate ? 64 : 90)), is_rate};
    fprintf(out, "<svg viewBox=\"0 0 %d %.0f\">", WIDTH, bottom + 22);
    print_grid(out, &chart.axis, false, bottom, 0, is_rate ? "%" : "");
    return chart;
}

static void add_bar(bar_chart *chart, const char *name, keel_estimate estimate, const char *color)
{
    char text[64];
    double y = 14 + BAR_ROW * chart->row++, zero = place(&chart->axis, 0), end = place(&chart->axis, estimate.value);
    print_label(chart->out, chart->axis.from - 8, y + 4, "end", name);
    print_label(chart->out, WIDTH - 2, y + 4, "end", figure(text, estimate.value, chart->is_rate));
    if (!isnan(estimate.value)) {
        fprintf(chart->out,
                "<rect class=\"bar\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"16\" rx=\"2\" fill=\"%s\"/>",
                fmin(zero, end), y - 8, fabs(end - zero), color);
        fprintf(chart->out, "<path class=\"interval\" d=\"M%.1f %.1fv8m0-4H%.1fm0-4v8\"/>\n",
                place(&chart->axis, estimate.low), y - 4, place(&chart->axis, estimate.high));
    }
}

void keel_chart_outcomes(FILE *out, const keel_results *results)
{
    const keel_names *outcomes = &results->study->outcomes;
    int32_t rows = 0;
    size_t longest = 0;
    for (int32_t i = 0; i < outcomes->count; i++) {
        rows += keel_summary_shows_outcome(results, i);
        longest = strlen(outcomes->items[i]) > longest ? strlen(outcomes->items[i]) : longest;
    }
    bar_chart chart = begin_bars(out, rows, longest, 0, 100, true);
    for (int32_t i = 0; i < outcomes->count; i++) {
        if (keel_summary_shows_outcome(results, i)) {
            add_bar(&chart, outcomes->items[i], estimate_of(results, (keel_series){true, i}, 0), keel_chart_color(i));
        }
    }
    fputs("</svg>\n", out);
}

/* The lowest and highest ends of any interval. */
static keel_estimate extent_of(const keel_results *results, const keel_series *series, int32_t count,
                               bool with_intervals)
{
    keel_estimate extent = {NAN, NAN, NAN};
    for (int32_t i = 0; i < count * results->study->point_count; i++) {
        keel_estimate estimate = estimate_of(results, series[i % count], i / count);
        extent.low = fmin(extent.low, with_intervals ? estimate.low : estimate.value);
        extent.high = fmax(extent.high, with_intervals ? estimate.high : estimate.value);
    }
    return extent;
}

static size_t join_labels(const keel_study *study, int32_t point, char *text, size_t size)
{
    size_t length = 0;
    for (int32_t axis = 0; axis < study->axis_count; axis++) {
        length +=
            keel_format(text + length, size - length, "%s%s", axis ? ", " : "", keel_study_label(study, point, axis));
    }
    return length;
}

void keel_chart_points(FILE *out, const keel_results *results, keel_series series)
{
    char name[128];
    size_t longest = 0;
    for (int32_t point = 0; point < results->study->point_count; point++) {
        size_t length = join_labels(results->study, point, name, sizeof name);
        longest = length > longest ? length : longest;
    }
    keel_estimate extent = extent_of(results, &series, 1, true);
    bar_chart chart = begin_bars(out, results->study->point_count, longest, extent.low,
                                 series.is_rate ? 100 : extent.high, series.is_rate);
    for (int32_t point = 0; point < results->study->point_count; point++) {
        join_labels(results->study, point, name, sizeof name);
        add_bar(&chart, name, estimate_of(results, series, point), keel_chart_color(series.is_rate ? series.index : 0));
    }
    fputs("</svg>\n", out);
}

void keel_chart_histogram(FILE *out, const float *sorted, int64_t count)
{
    enum { MOST_BINS = 64 };
    bool whole = true;
    for (int64_t i = 0; i < count; i++) {
        whole &= sorted[i] == floorf(sorted[i]);
    }
    /* A few whole numbers get a bar each, centred on its number. */
    double low = sorted[0], high = sorted[count - 1];
    whole = whole && high - low < 30 && fabs(low) < 1e5;
    scale across =
        whole ? (scale){low - 1, high + 1, high - low < 10 ? 1 : 5, LEFT, RIGHT} : round_scale(low, high, LEFT, RIGHT);
    across.high = across.low + ceil((across.high - across.low) / across.step - 1e-9) * across.step;
    double width = whole ? 1 : across.step / 5, origin = whole ? across.low - 0.5 : across.low;
    int64_t bins[MOST_BINS] = {0}, tallest = 0;
    int32_t last = keel_clamp_int((int32_t)ceil((across.high - origin) / width - 1e-9) - 1, 0, MOST_BINS - 1);
    for (int64_t i = 0; i < count; i++) {
        int64_t height = ++bins[keel_clamp_int((int32_t)((sorted[i] - origin) / width), 0, last)];
        tallest = height > tallest ? height : tallest;
    }
    scale up = round_scale(0, fmax((double)tallest, 5), BOTTOM, TOP);
    across.from = fmax(left_of(&up, ""), widest_mark(&across, "") / 2);
    across.to = fmin(RIGHT, WIDTH - widest_mark(&across, "") / 2 - 4);
    fprintf(out, "<svg viewBox=\"0 0 %d %d\">", WIDTH, BOTTOM + 22);
    print_grid(out, &up, true, across.from, across.to, "");
    print_grid(out, &across, false, BOTTOM, BOTTOM + 3, "");
    for (int32_t i = 0; i <= last; i++) {
        double x = place(&across, origin + i * width), y = place(&up, (double)bins[i]);
        if (bins[i] > 0) {
            fprintf(out,
                    "<rect class=\"bin\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"><title>%lld "
                    "runs</title></rect>",
                    x + 0.5, y, place(&across, origin + (i + 1) * width) - x - 1, BOTTOM - y, (long long)bins[i]);
        }
    }
    fputs("</svg>\n", out);
}

/* Numbers lie to scale, and choices evenly apart. */
static double position_of(const keel_axis *axis, int32_t step)
{
    double number;
    return keel_parse_number(axis->labels[step], &number) ? number : step;
}

/* The point that lies next past `position`, since a list of values may be in any order; -1 if there is none. */
static int32_t point_after(const keel_study *study, const double *positions, double position)
{
    int32_t next = -1;
    for (int32_t point = 0; point < study->point_count; point++) {
        next = positions[point] > position && (next < 0 || positions[point] < positions[next]) ? point : next;
    }
    return next;
}

static void print_curve(FILE *out, const keel_results *results, keel_series series, const scale *across,
                        const scale *up)
{
    const keel_study *study = results->study;
    const char *color = keel_chart_color(series.is_rate ? series.index : 0);
    keel_estimate before = {NAN};
    double x_before = 0, positions[KEEL_LAB_MAX_STEPS];
    for (int32_t point = 0; point < study->point_count; point++) {
        positions[point] = position_of(&study->axes[0], keel_study_step(study, point, 0));
    }
    for (int32_t point = point_after(study, positions, -INFINITY); point >= 0;
         point = point_after(study, positions, positions[point])) {
        keel_estimate now = estimate_of(results, series, point);
        double x = place(across, positions[point]);
        if (!isnan(now.value) && !isnan(before.value)) {
            fprintf(out, "<path class=\"band\" fill=\"%s\" d=\"M%.1f %.1fV%.1fL%.1f %.1fV%.1fZ\"/>", color, x_before,
                    place(up, before.low), place(up, before.high), x, place(up, now.high), place(up, now.low));
            fprintf(out, "<path class=\"curve\" stroke=\"%s\" d=\"M%.1f %.1fL%.1f %.1f\"/>", color, x_before,
                    place(up, before.value), x, place(up, now.value));
        }
        if (!isnan(now.value)) {
            char text[64];
            fprintf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3\" fill=\"%s\"><title>%s</title></circle>\n", x,
                    place(up, now.value), color, figure(text, now.value, series.is_rate));
        }
        before = now;
        x_before = x;
    }
}

void keel_chart_curves(FILE *out, const keel_results *results, const keel_series *series, int32_t count)
{
    const keel_axis *axis = &results->study->axes[0];
    scale across = {NAN, NAN, 1, LEFT + 14, RIGHT - 14};
    for (int32_t step = 0; step < axis->count; step++) {
        across.low = fmin(across.low, position_of(axis, step));
        across.high = fmax(across.high, position_of(axis, step));
    }
    across.high += across.high == across.low;
    keel_estimate extent = extent_of(results, series, count, true);
    scale up = round_scale(series->is_rate ? 0 : extent.low, extent.high, BOTTOM, TOP);
    fprintf(out, "<svg viewBox=\"0 0 %d %d\">", WIDTH, HEIGHT);
    double left = left_of(&up, series->is_rate ? "%" : "");
    across.from = left + 14;
    print_grid(out, &up, true, left, RIGHT, series->is_rate ? "%" : "");
    for (int32_t step = 0; step < axis->count; step += (axis->count + MOST_LABELS - 1) / MOST_LABELS) {
        print_label(out, place(&across, position_of(axis, step)), BOTTOM + 15, "middle", axis->labels[step]);
    }
    print_label(out, (LEFT + RIGHT) / 2.0, HEIGHT - 4, "middle", axis->name);
    for (int32_t i = 0; i < count; i++) {
        print_curve(out, results, series[i], &across, &up);
    }
    fputs("</svg>\n", out);
}

void keel_chart_grid(FILE *out, const keel_results *results, keel_series series)
{
    const keel_study *study = results->study;
    const keel_axis *down = &study->axes[0], *across = &study->axes[1];
    double left = LEFT;
    for (int32_t step = 0; step < down->count; step++) {
        left = fmin(fmax(left, 26 + DIGIT_WIDTH * (double)strlen(down->labels[step])), WIDTH / 2.0);
    }
    double width = (RIGHT - left) / across->count, height = (double)(BOTTOM - TOP) / down->count;
    keel_estimate extent = series.is_rate ? (keel_estimate){0, 0, 100} : extent_of(results, &series, 1, false);
    fprintf(out, "<svg viewBox=\"0 0 %d %d\">", WIDTH, HEIGHT);
    for (int32_t point = 0; point < study->point_count; point++) {
        char text[64];
        double value = estimate_of(results, series, point).value,
               share = (value - extent.low) / (extent.high - extent.low);
        double x = left + width * keel_study_step(study, point, 1),
               y = BOTTOM - height * (keel_study_step(study, point, 0) + 1);
        keel_color color =
            isnan(value) ? KEEL_WHITE : keel_color_lerp(KEEL_RGB(0xEAF3FA), KEEL_RGB(0x08427A), (float)fmax(share, 0));
        fprintf(out, "<g class=\"%s\"><title>%s</title>", share > 0.55 ? "deep" : "pale",
                figure(text, value, series.is_rate));
        fprintf(out, "<rect x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\" fill=\"#%06x\"/>", x, y,
                width > 8 ? width - 1.5 : width, height > 8 ? height - 1.5 : height, (unsigned)(color & 0xFFFFFF));
        if (width > (LETTER_WIDTH + 1) * fmax((double)strlen(text), 5) && height > 14) {
            print_label(out, x + width / 2, y + height / 2 + 4, "middle", text);
        }
        fputs("</g>\n", out);
    }
    for (int32_t step = 0; step < across->count; step += (across->count + MOST_LABELS - 1) / MOST_LABELS) {
        print_label(out, left + width * (step + 0.5), BOTTOM + 15, "middle", across->labels[step]);
    }
    for (int32_t step = 0; step < down->count; step += (down->count + MOST_LABELS - 1) / MOST_LABELS) {
        print_label(out, left - 6, BOTTOM - height * (step + 0.5) + 4, "end", down->labels[step]);
    }
    print_label(out, (left + RIGHT) / 2.0, HEIGHT - 4, "middle", across->name);
    fputs("<g transform=\"rotate(-90)\">", out);
    print_label(out, -(TOP + BOTTOM) / 2.0, 12, "middle", down->name);
    char low[64], high[64];
    fprintf(out, "</g></svg><p class=key>%s <i class=depth></i> %s</p>\n", figure(low, extent.low, series.is_rate),
            figure(high, extent.high, series.is_rate));
}
