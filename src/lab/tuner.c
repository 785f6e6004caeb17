#include "lab/tuner.h"

#include "keel/format.h"

#include <math.h>
#include <string.h>

/* Losses are in squared tolerances, and changes in each tunable's scale. */
#define COST_OF_CHANGE 0.1
#define COST_PAST_BOUNDS 4.0
#define FIRST_STEP 0.3
/* The search stops this far inside the tolerances, so that fresh seeds are likely to agree. */
#define COMFORTABLE 0.5

enum { MOST_TRIALS = KEEL_SEARCH_MAX_POPULATION };

typedef struct search_state {
    const keel_tuner *tuner;
    keel_tuning_outcome *outcome;
    uint32_t next_seed;
    char activity[64];
    keel_status status;
    keel_error *error;
} search_state;

static bool going(const search_state *state)
{
    return state->status == KEEL_OK && !state->outcome->interrupted;
}

static bool add_run(void *results, const keel_run *run)
{
    return keel_results_add(results, run);
}

static void score(const keel_tuner *tuner, keel_trial *trial, const keel_results *results, int32_t point)
{
    trial->first_seed = results->study->first_seed;
    trial->worst_miss = trial->loss = 0;
    trial->unfinished = keel_results_tally(results, point, keel_study_timeout(results->study)) +
                        keel_results_tally(results, point, keel_study_crashed(results->study));
    for (int32_t i = 0; i < tuner->target_count; i++) {
        trial->estimates[i] = keel_target_measure(&tuner->targets[i], results, point);
        double miss = keel_target_miss(&tuner->targets[i], trial->estimates[i].value);
        miss = keel_target_is_settled(&tuner->targets[i], trial->estimates[i]) ? fmin(miss, COMFORTABLE) : miss;
        trial->worst_miss = fmax(trial->worst_miss, miss);
        trial->loss += miss * miss;
    }
    for (int32_t i = 0; i < tuner->batch.tunable_count; i++) {
        /* The cost flattens, or it would outweigh a target that only a large change can meet. */
        double change = (trial->values[i] - tuner->varied[i].start) / tuner->varied[i].scale;
        trial->loss += COST_OF_CHANGE * log1p(change * change);
    }
}

static void note_crashes(keel_tuning_outcome *outcome, const keel_trial *trials, const keel_results *results)
{
    const keel_study *study = results->study;
    for (int64_t job = 0; job < keel_study_jobs(study); job++) {
        if (keel_results_outcome(results, job) == keel_study_crashed(study) && outcome->crashes++ == 0) {
            outcome->crashed_seed = keel_study_seed(study, job);
            memcpy(outcome->crashed_values, trials[keel_study_point(study, job)].values,
                   sizeof outcome->crashed_values);
        }
    }
}

/* Plays every trial on the same seeds. */
static void measure(search_state *state, keel_trial *trials, int32_t count, uint32_t first_seed, int64_t runs)
{
    const keel_tuner *tuner = state->tuner;
    keel_study study = *tuner->batch.study;
    study.first_seed = first_seed;
    study.runs = runs;
    study.point_count = count;
    study.events.count = 0;
    double values[MOST_TRIALS * KEEL_SEARCH_MAX_DIMENSIONS];
    for (int32_t i = 0; i < count; i++) {
        memcpy(values + i * tuner->batch.tunable_count, trials[i].values,
               (size_t)tuner->batch.tunable_count * sizeof *values);
    }
    keel_results results;
    keel_batch batch = tuner->batch;
    batch.study = &study;
    batch.end_job = keel_study_jobs(&study);
    batch.values = values;
    batch.activity = state->activity;
    batch.user = &results;
    batch.finished = add_run;
    state->status = keel_results_init(&results, &study, state->error);
    if (state->status == KEEL_OK) {
        state->status = keel_pool_run(&batch, &state->outcome->interrupted, state->error);
        for (int32_t i = 0; i < count; i++) {
            score(tuner, &trials[i], &results, i);
        }
        note_crashes(state->outcome, trials, &results);
    }
    keel_results_free(&results);
}

static void try_on_new_seeds(search_state *state, keel_trial *trials, int32_t count, int64_t runs)
{
    measure(state, trials, count, state->next_seed, runs);
    state->next_seed += (uint32_t)runs;
    state->outcome->runs += runs * count;
}

/* With as many seeds as the confirmation will have. */
static void check(search_state *state, keel_trial *trial)
{
    try_on_new_seeds(state, trial, 1, state->tuner->batch.study->runs);
}

/* The values that a place in the search stands for, rounded as a person would write them. Returns the cost of lying
 * out of bounds. */
static double decode(const keel_tuner *tuner, const double *place, keel_trial *trial)
{
    double cost = 0;
    for (int32_t i = 0; i < tuner->batch.tunable_count; i++) {
        const keel_varied *varied = &tuner->varied[i];
        bool whole = tuner->batch.tunables[i]->tunable->kind != KEEL_TUNABLE_NUMBER;
        double free = varied->start + place[i] * varied->scale,
               grain = whole ? 1 : pow(10, floor(log10(varied->scale)) - 2);
        trial->values[i] = fmin(fmax(place[i] == 0 ? free : round(free / grain) * grain, varied->min), varied->max);
        cost += COST_PAST_BOUNDS * pow(fmax(fmax(varied->min - free, free - varied->max), 0) / varied->scale, 2);
    }
    return cost;
}

static void run_generation(search_state *state, keel_search *search)
{
    keel_trial trials[MOST_TRIALS] = {0};
    double losses[MOST_TRIALS] = {0};
    keel_search_propose(search);
    for (int32_t i = 0; i < search->population; i++) {
        losses[i] = decode(state->tuner, search->candidates[i], &trials[i]);
    }
    try_on_new_seeds(state, trials, search->population, state->tuner->trial_runs);
    /* Where every candidate does the same, as when one side always wins, there is no slope to follow. Ranking them by
     * their changes would pull the search home, so it looks further afield instead. */
    bool flat = trials[0].worst_miss > 1;
    for (int32_t i = 0; i < search->population; i++) {
        flat &= trials[i].worst_miss == trials[0].worst_miss;
        losses[i] += trials[i].loss;
    }
    if (flat && search->step < 8) {
        search->step *= 2;
    } else {
        keel_search_learn(search, losses);
    }
}

/* Returns the first values to meet the targets comfortably, or else the nearest. */
static keel_trial search_for_values(search_state *state)
{
    const keel_tuner *tuner = state->tuner;
    keel_search search;
    keel_search_begin(&search, tuner->batch.tunable_count, FIRST_STEP, tuner->batch.study->first_seed);
    for (int32_t i = 0; i < search.dimensions; i++) {
        const keel_varied *varied = &tuner->varied[i]; /* its bounds need not hold its start */
        search.mean[i] = (fmin(fmax(varied->start, varied->min), varied->max) - varied->start) / varied->scale;
    }
    keel_trial best = {0};
    decode(tuner, search.mean, &best);
    check(state, &best);
    keel_trial hopeful = best; /* the best at a quick look */
    while (going(state) && best.worst_miss > COMFORTABLE && state->outcome->generations < tuner->generations) {
        int32_t generation = ++state->outcome->generations;
        keel_format(state->activity, sizeof state->activity, "generation %d of at most %d", generation,
                    tuner->generations);
        run_generation(state, &search);

        /* A quick look at the middle of the search, then a proper one if it is promising or the last. */
        keel_trial middle = {0};
        decode(tuner, search.mean, &middle);
        if (going(state)) {
            try_on_new_seeds(state, &middle, 1, tuner->trial_runs);
            hopeful = going(state) && middle.loss < hopeful.loss ? middle : hopeful;
        }
        if (going(state) && (middle.worst_miss < 2 || generation == tuner->generations)) {
            check(state, &middle);
            bool better = middle.worst_miss <= 1 || best.worst_miss <= 1 ? middle.worst_miss < best.worst_miss
                                                                         : middle.loss < best.loss;
            best = going(state) && better ? middle : best;
        }
    }
    return state->outcome->interrupted && best.worst_miss > 1 && hopeful.loss < best.loss ? hopeful : best;
}

/* Puts back each tunable whose change turns out not to be needed. The seeds are those that `best` passed on, so
 * luck cannot keep a change that does nothing. */
static void undo_needless_changes(search_state *state, keel_trial *best)
{
    keel_format(state->activity, sizeof state->activity, "trying fewer changes");
    int64_t runs = state->tuner->batch.study->runs;
    double allowed = fmax(best->worst_miss, COMFORTABLE);
    for (int32_t i = 0; going(state) && allowed <= 1 && i < state->tuner->batch.tunable_count; i++) {
        const keel_varied *varied = &state->tuner->varied[i];
        keel_trial simpler = *best;
        simpler.values[i] = varied->start;
        if (best->values[i] != varied->start && varied->start >= varied->min && varied->start <= varied->max) {
            measure(state, &simpler, 1, best->first_seed, runs);
            state->outcome->runs += runs;
            *best = going(state) && simpler.worst_miss <= allowed ? simpler : *best;
        }
    }
}

keel_status keel_tuner_run(const keel_tuner *tuner, keel_tuning_outcome *outcome, keel_error *error)
{
    const keel_study *study = tuner->batch.study;
    *outcome = (keel_tuning_outcome){0};
    search_state state = {tuner,   outcome, study->first_seed + (uint32_t)study->runs, "measuring the start",
                          KEEL_OK, error};
    keel_trial pair[2] = {{{0}}, search_for_values(&state)};
    undo_needless_changes(&state, &pair[1]);
    for (int32_t i = 0; i < tuner->batch.tunable_count; i++) {
        pair[0].values[i] = tuner->varied[i].start;
    }
    if (going(&state)) {
        keel_format(state.activity, sizeof state.activity, "confirming");
        measure(&state, pair, 2, study->first_seed, study->runs);
    }
    outcome->before = pair[0];
    outcome->after = pair[1];
    return state.status;
}
