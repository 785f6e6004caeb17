#include "lab/summary.h"

#include "keel/format.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *setting(const keel_study *study, const char *name)
{
    const char *text = json_string_value(json_object_get(study->settings, name));
    return text ? text : "";
}

/* Quoted, if need be, so that a shell takes it as one plain word. */
static void add_word(keel_buffer *line, const char *before, const char *word)
{
    bool plain = word[0] && !word[strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:")];
    keel_buffer_add_text(line, before);
    keel_buffer_add_text(line, plain ? "" : "'");
    for (; *word; word++) {
        keel_buffer_add(line, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    }
    keel_buffer_add_text(line, plain ? "" : "'");
}

static void add_settings(keel_buffer *line, const keel_study *study, const char *before)
{
    json_t *set = json_object_get(study->settings, "set");
    for (void *member = json_object_iter(set); member; member = json_object_iter_next(set, member)) {
        const char *value = json_string_value(json_object_iter_value(member));
        add_word(line, before, json_object_iter_key(member));
        add_word(line, "=", value ? value : "");
    }
}

static void add_replay_command(keel_table *table, const keel_study *study, int64_t job)
{
    keel_buffer line = {0};
    char seed[16];
    keel_format(seed, sizeof seed, "%" PRIu32, keel_study_seed(study, job));
    add_word(&line, "", setting(study, "program"));
    bool is_script = setting(study, "scripts_hash")[0]; /* such a game is named by the folder of its assets */
    add_word(&line, " play ", is_script ? setting(study, "assets") : study->game);
    add_word(&line, " --autopilot --seed ", seed);
    if (study->level[0]) {
        add_word(&line, " --level ", study->level);
    }
    if (!is_script && setting(study, "assets")[0]) {
        add_word(&line, " --assets ", setting(study, "assets"));
    }
    add_settings(&line, study, " --set ");
    for (int32_t axis = 0; axis < study->axis_count; axis++) {
        add_word(&line, " --set ", study->axes[axis].name);
        add_word(&line, "=", keel_study_label(study, keel_study_point(study, job), axis));
    }
    char *text = keel_buffer_take(&line, NULL);
    keel_table_add(table, "%s", text ? text : "");
    free(text);
}

char *keel_summary_title(const keel_results *results)
{
    const keel_study *study = results->study;
    int64_t jobs = keel_study_jobs(study);
    char counts[160];
    size_t length = keel_format(counts, sizeof counts, ": %" PRId64, results->count);
    if (results->count < jobs) {
        length += keel_format(counts + length, sizeof counts - length, " of %" PRId64, jobs);
    }
    length += keel_format(counts + length, sizeof counts - length, " run%s, seed%s %" PRIu32, jobs > 1 ? "s" : "",
                          study->runs > 1 ? "s" : "", study->first_seed);
    if (study->runs > 1) {
        length +=
            keel_format(counts + length, sizeof counts - length, " to %" PRIu32, keel_study_seed(study, jobs - 1));
    }
    if (study->point_count > 1) {
        keel_format(counts + length, sizeof counts - length, " at each of %" PRId32 " points", study->point_count);
    }
    keel_buffer line = {0};
    keel_buffer_add_text(&line, study->game);
    keel_buffer_add_text(&line, study->level[0] ? " on " : "");
    keel_buffer_add_text(&line, study->level);
    keel_buffer_add_text(&line, counts);
    add_settings(&line, study, ", ");
    return keel_buffer_take(&line, NULL);
}

bool keel_summary_shows_outcome(const keel_results *results, int32_t outcome)
{
    return outcome < keel_study_timeout(results->study) || keel_results_tally(results, KEEL_ALL_POINTS, outcome) > 0;
}

static keel_table with_head(const char *title, uint64_t left_aligned, const char *const *heads)
{
    keel_table table = {.title = title, .left_aligned = left_aligned};
    for (; *heads; heads++, table.columns++) {
        keel_table_add(&table, "%s", *heads);
    }
    return table;
}

static keel_table outcome_table(const keel_results *results)
{
    keel_table table = with_head("Outcomes", 1, (const char *[]){"outcome", "runs", "rate (95% interval)", NULL});
    for (int32_t i = 0; i < results->study->outcomes.count; i++) {
        if (keel_summary_shows_outcome(results, i)) {
            keel_table_add(&table, "%s", results->study->outcomes.items[i]);
            keel_table_add(&table, "%" PRId64, keel_results_tally(results, 0, i));
            keel_table_add_rate(&table, keel_results_rate(results, 0, i), false);
        }
    }
    return table;
}

static keel_table metric_table(const keel_results *results)
{
    static const double fractions[] = {0, 0.05, 0.25, 0.5, 0.75, 0.95, 1};
    keel_table table = with_head(results->study->axis_count ? "Metrics, over all points" : "Metrics", 1,
                                 (const char *[]){"metric", "runs", "mean (95% interval)", "sd", "min", "5%", "25%",
                                                  "median", "75%", "95%", "max", NULL});
    for (int32_t i = 0; i < results->study->metrics.count; i++) {
        int64_t count;
        const float *sample = keel_results_sample(results, KEEL_ALL_POINTS, i, &count);
        keel_estimate mean = keel_estimate_mean(sample, count);
        if (results->study->axis_count > 0) {
            mean.low = mean.high = NAN; /* points share their seeds, so these runs are not independent */
        }
        keel_table_add(&table, "%s", results->study->metrics.items[i]);
        keel_table_add(&table, "%" PRId64, count);
        keel_table_add_estimate(&table, mean);
        keel_table_add_number(&table, keel_spread(sample, count));
        for (int32_t j = 0; j < KEEL_COUNT_OF(fractions); j++) {
            keel_table_add_number(&table, keel_estimate_percentile(sample, count, fractions[j]).value);
        }
    }
    return table;
}

typedef enum point_figures { RATES, CHANGES, MEANS } point_figures;

/* A row for each point, and a column for each outcome or metric. */
static keel_table point_table(const keel_results *results, const char *title, point_figures figures)
{
    const keel_study *study = results->study;
    const keel_names *names = figures == MEANS ? &study->metrics : &study->outcomes;
    keel_table table = {.title = title, .columns = study->axis_count};
    for (int32_t axis = 0; axis < study->axis_count; axis++) {
        keel_table_add(&table, "%s", study->axes[axis].name);
    }
    int32_t shown[KEEL_COUNT_OF(names->items)], count = 0;
    for (int32_t i = 0; i < names->count; i++) {
        if (figures == MEANS || keel_summary_shows_outcome(results, i)) {
            keel_table_add(&table, "%s", names->items[i]);
            shown[count++] = i;
            table.columns++;
        }
    }
    for (int32_t point = figures == CHANGES ? 1 : 0; point < study->point_count; point++) {
        for (int32_t axis = 0; axis < study->axis_count; axis++) {
            keel_table_add(&table, "%s", keel_study_label(study, point, axis));
        }
        for (int32_t i = 0; i < count; i++) {
            if (figures == MEANS) {
                keel_table_add_number(&table, keel_results_mean(results, point, shown[i]).value);
            } else {
                keel_table_add_rate(
                    &table, (figures == RATES ? keel_results_rate : keel_results_change)(results, point, shown[i]),
                    figures == CHANGES);
            }
        }
    }
    return table;
}

/* The first job with the highest value, or with `sign` -1 the lowest; -1 if none has one. */
static int64_t extreme_job(const keel_results *results, int32_t metric, float sign)
{
    int64_t extreme = -1;
    for (int64_t job = 0; job < keel_study_jobs(results->study); job++) {
        float value = sign * keel_results_metric(results, job, metric);
        if (extreme < 0 ? !isnan(value) : value > sign * keel_results_metric(results, extreme, metric)) {
            extreme = job;
        }
    }
    return extreme;
}

static keel_table extreme_table(const keel_results *results)
{
    keel_table table = with_head("Extreme runs", 0xB, (const char *[]){"metric", "end", "value", "to watch it", NULL});
    for (int32_t i = 0; i < results->study->metrics.count; i++) {
        int64_t jobs[] = {extreme_job(results, i, -1), extreme_job(results, i, 1)};
        for (int32_t end = 0; end < 2 && jobs[0] != jobs[1]; end++) {
            keel_table_add(&table, "%s", results->study->metrics.items[i]);
            keel_table_add(&table, end ? "highest" : "lowest");
            keel_table_add_number(&table, keel_results_metric(results, jobs[end], i));
            add_replay_command(&table, results->study, jobs[end]);
        }
    }
    return table;
}

static keel_table unfinished_table(const keel_results *results)
{
    enum { MOST_OF_EACH = 10 };
    const keel_study *study = results->study;
    keel_table table = with_head("Runs that did not finish (the first ten of each kind)", 3,
                                 (const char *[]){"outcome", "to watch it", NULL});
    for (int32_t outcome = keel_study_crashed(study); outcome >= keel_study_timeout(study); outcome--) {
        for (int64_t job = 0, shown = 0; job < keel_study_jobs(study) && shown < MOST_OF_EACH; job++) {
            if (keel_results_outcome(results, job) == outcome) {
                keel_table_add(&table, "%s", study->outcomes.items[outcome]);
                add_replay_command(&table, study, job);
                shown++;
            }
        }
    }
    return table;
}

void keel_summary_outcomes(const keel_results *results, keel_table_printer *print, FILE *out)
{
    keel_table table = results->study->axis_count == 0 ? outcome_table(results)
                                                       : point_table(results, "Outcomes, with 95% intervals", RATES);
    print(&table, out);
}

void keel_summary_details(const keel_results *results, keel_table_printer *print, FILE *out)
{
    keel_table tables[5];
    int32_t count = 0;
    if (results->study->axis_count > 0) {
        tables[count++] =
            point_table(results, "Change from the first point, in percentage points, paired by seed", CHANGES);
        tables[count++] = point_table(results, "Means", MEANS);
    }
    tables[count++] = metric_table(results);
    tables[count++] = extreme_table(results);
    tables[count++] = unfinished_table(results);
    for (int32_t i = 0; i < count; i++) {
        print(&tables[i], out);
    }
}

void keel_summary_print(const keel_results *results, FILE *out)
{
    char *title = keel_summary_title(results);
    fprintf(out, "%s\n", title ? title : "");
    free(title);
    keel_summary_outcomes(results, keel_table_print, out);
    keel_summary_details(results, keel_table_print, out);
}
