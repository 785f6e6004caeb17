#include "lab/results.h"

#include "import/buffer.h"

#include <math.h>
#include <stdlib.h>

keel_status keel_results_init(keel_results *results, const keel_study *study, keel_error *error)
{
    size_t jobs = (size_t)keel_study_jobs(study);
    *results = (keel_results){
        .study = study,
        .outcomes = calloc(jobs, 1),
        .metrics = calloc(jobs, (size_t)study->metrics.count * sizeof(float)),
        .sample = calloc(jobs, sizeof(float)),
        .heat = calloc((size_t)study->events.count + 1, sizeof(keel_heat)),
    };
    return results->outcomes && results->metrics && results->sample && results->heat ? KEEL_OK
                                                                                     : keel_fail_memory(error);
}

void keel_results_free(keel_results *results)
{
    free(results->outcomes);
    free(results->metrics);
    free(results->sample);
    free(results->heat);
    *results = (keel_results){0};
}

bool keel_results_add(keel_results *results, const keel_run *run)
{
    if (results->outcomes[run->job]) {
        return false;
    }
    int32_t ticks = results->study->metrics.count - 1;
    float *metrics = results->metrics + run->job * results->study->metrics.count;
    for (int32_t i = 0; i < ticks; i++) {
        metrics[i] = run->metrics[i];
    }
    metrics[ticks] = run->outcome == keel_study_crashed(results->study) ? NAN : (float)run->ticks;
    for (int32_t i = 0; i < run->place_count; i++) {
        keel_heat_add(&results->heat[run->places[i].event], run->places[i].position);
    }
    results->outcomes[run->job] = (uint8_t)(run->outcome + 1);
    results->count++;
    return true;
}

int32_t keel_results_outcome(const keel_results *results, int64_t job)
{
    return results->outcomes[job] - 1;
}

float keel_results_metric(const keel_results *results, int64_t job, int32_t metric)
{
    return results->outcomes[job] ? results->metrics[job * results->study->metrics.count + metric] : NAN;
}

typedef struct job_range {
    int64_t first, end, stride;
} job_range;

static job_range jobs_at(const keel_results *results, int32_t point)
{
    bool all = point == KEEL_ALL_POINTS;
    return (job_range){all ? 0 : point, keel_study_jobs(results->study), all ? 1 : results->study->point_count};
}

int64_t keel_results_tally(const keel_results *results, int32_t point, int32_t outcome)
{
    int64_t count = 0;
    job_range jobs = jobs_at(results, point);
    for (int64_t job = jobs.first; job < jobs.end; job += jobs.stride) {
        count += outcome < 0 ? results->outcomes[job] != 0 : keel_results_outcome(results, job) == outcome;
    }
    return count;
}

keel_estimate keel_results_rate(const keel_results *results, int32_t point, int32_t outcome)
{
    return keel_estimate_rate(keel_results_tally(results, point, outcome), keel_results_tally(results, point, -1));
}

keel_estimate keel_results_change(const keel_results *results, int32_t point, int32_t outcome)
{
    int64_t gained = 0, lost = 0, pairs = 0;
    job_range jobs = jobs_at(results, 0);
    for (int64_t job = jobs.first; job < jobs.end; job += jobs.stride) {
        int32_t before = keel_results_outcome(results, job), after = keel_results_outcome(results, job + point);
        if (before >= 0 && after >= 0) {
            pairs++;
            gained += before != outcome && after == outcome;
            lost += before == outcome && after != outcome;
        }
    }
    return keel_estimate_paired_change(gained, lost, pairs);
}

const float *keel_results_sample(const keel_results *results, int32_t point, int32_t metric, int64_t *count)
{
    job_range jobs = jobs_at(results, point);
    *count = 0;
    for (int64_t job = jobs.first; job < jobs.end; job += jobs.stride) {
        float value = keel_results_metric(results, job, metric);
        if (!isnan(value)) {
            results->sample[(*count)++] = value;
        }
    }
    keel_sort_values(results->sample, *count);
    return results->sample;
}

keel_estimate keel_results_mean(const keel_results *results, int32_t point, int32_t metric)
{
    int64_t count;
    const float *sample = keel_results_sample(results, point, metric, &count);
    return keel_estimate_mean(sample, count);
}
