#include "lab/study.h"

#include "import/buffer.h"
#include "keel/format.h"
#include "lab/expression.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int32_t keel_names_find(const keel_names *names, const char *name)
{
    for (int32_t i = 0; name && i < names->count; i++) {
        if (strcmp(names->items[i], name) == 0) {
            return i;
        }
    }
    return -1;
}

int32_t keel_names_require(const keel_names *names, const char *kind, const char *name, keel_error *error)
{
    int32_t index = keel_names_find(names, name);
    if (index < 0) {
        keel_suggestion suggestion = {.typed = name};
        for (int32_t i = 0; i < names->count; i++) {
            keel_suggestion_offer(&suggestion, names->items[i]);
        }
        keel_fail(error, KEEL_NOT_FOUND, "there is no %s '%s'", kind, name);
        if (suggestion.nearest) {
            keel_error_append(error, "; did you mean '%s'?", suggestion.nearest);
        }
    }
    return index;
}

static bool read_names(keel_names *names, const json_t *array, size_t most)
{
    bool valid = json_is_array(array) && json_array_size(array) <= most;
    for (size_t i = 0; valid && i < json_array_size(array); i++) {
        valid = (names->items[names->count++] = json_string_value(json_array_get(array, i))) != NULL;
    }
    return valid;
}

void keel_axis_label_number(char label[KEEL_TUNABLE_TEXT_SIZE], double number)
{
    keel_format(label, KEEL_TUNABLE_TEXT_SIZE, number == floor(number) && fabs(number) < 1e10 ? "%.0f" : "%g", number);
}

int32_t keel_axis_find(const keel_axis *axis, const char *label)
{
    for (int32_t step = 0; label && step < axis->count; step++) {
        if (strcmp(axis->labels[step], label) == 0) {
            return step;
        }
    }
    return -1;
}

static bool add_label(keel_buffer *labels, const char *text, size_t length)
{
    char label[KEEL_TUNABLE_TEXT_SIZE] = {0};
    keel_format(label, sizeof label, "%.*s", (int)length, text);
    double number;
    if (keel_parse_number(label, &number)) {
        keel_axis_label_number(label, number);
    }
    for (size_t at = 0; at < labels->size; at += sizeof label) {
        if (strcmp((const char *)labels->bytes + at, label) == 0) {
            return false;
        }
    }
    keel_buffer_add(labels, label, sizeof label);
    return label[0] != '\0';
}

static const char *expand_range(keel_buffer *labels, const char *text)
{
    double parts[3] = {0, 0, 1};
    int count = 0;
    for (const char *at = text; at; at = strchr(at, ':') ? strchr(at, ':') + 1 : NULL) {
        char word[64];
        keel_format(word, sizeof word, "%.*s", (int)strcspn(at, ":"), at);
        if (count == 3 || !keel_parse_number(word, &parts[count++])) {
            return "write FROM:TO:STEP, in numbers";
        }
    }
    double step = copysign(parts[2], parts[1] - parts[0]);
    double steps = step != 0 ? floor((parts[1] - parts[0]) / step + 1e-6) : INFINITY;
    if (!(steps < KEEL_LAB_MAX_STEPS)) {
        return "that is more than 1000 values; take a larger step";
    }
    for (int i = 0; i <= (int)steps; i++) {
        /* Rounding can leave what should be zero a hair off it. */
        char word[KEEL_TUNABLE_TEXT_SIZE];
        double value = parts[0] + i * step;
        keel_axis_label_number(word, fabs(value) < fabs(step) * 1e-9 ? 0 : value);
        if (!add_label(labels, word, strlen(word))) {
            return "the step is too small to tell the values apart";
        }
    }
    return NULL;
}

static const char *expand_list(keel_buffer *labels, const char *text)
{
    for (const char *at = text; at; at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL) {
        if (labels->size / KEEL_TUNABLE_TEXT_SIZE == KEEL_LAB_MAX_STEPS) {
            return "that is more than 1000 values";
        }
        if (!add_label(labels, at, strcspn(at, ","))) {
            return "write FROM:TO:STEP, or different values with commas between";
        }
    }
    return NULL;
}

static keel_status read_axes(keel_study *study, json_t *sweep, keel_error *error)
{
    if (json_object_size(sweep) > KEEL_LAB_MAX_AXES) {
        return keel_fail(error, KEEL_LIMIT, "a sweep has at most %d tunables", KEEL_LAB_MAX_AXES);
    }
    for (void *member = json_object_iter(sweep); member; member = json_object_iter_next(sweep, member)) {
        const char *text = json_string_value(json_object_iter_value(member));
        keel_buffer labels = {0};
        const char *flaw = !text               ? "it is not text"
                           : strchr(text, ':') ? expand_range(&labels, text)
                                               : expand_list(&labels, text);
        keel_axis *axis = &study->axes[study->axis_count++];
        *axis = (keel_axis){json_object_iter_key(member), (int32_t)(labels.size / KEEL_TUNABLE_TEXT_SIZE)};
        axis->labels = keel_buffer_take(&labels, error);
        if (flaw) {
            return keel_fail(error, KEEL_INVALID, "cannot sweep %s over '%.60s': %s", axis->name, text ? text : "",
                             flaw);
        }
        if (!axis->labels) {
            return KEEL_FULL;
        }
    }
    return KEEL_OK;
}

/* A word has one value, whichever tunables take it and in whatever order: a flag's is 0 or 1, and choices count up from
 * 2 in the order that the sweep first names them. False if the sweep never does. */
static bool value_of_word(const keel_study *study, const char *word, double *value)
{
    static const keel_names flags = {6, {"off", "on", "false", "true", "no", "yes"}};
    int32_t flag = keel_names_find(&flags, word);
    *value = flag < 0 ? 2 : flag % 2;
    for (int32_t axis = 0; flag < 0 && axis < study->axis_count; axis++) {
        int32_t step = keel_axis_find(&study->axes[axis], word);
        *value += step < 0 ? study->axes[axis].count : step;
        if (step >= 0) {
            return true;
        }
    }
    return flag >= 0;
}

/* For the point being tried, which is the one after the last kept. */
static keel_status look_up(void *user, const char *name, double *value, keel_error *error)
{
    const keel_study *study = user;
    keel_names axes = {study->axis_count};
    for (int32_t axis = 0; axis < study->axis_count; axis++) {
        axes.items[axis] = study->axes[axis].name;
    }
    int32_t axis = keel_names_find(&axes, name);
    const char *word = axis < 0 ? name : keel_study_label(study, study->point_count, axis);
    if (keel_parse_number(word, value) || value_of_word(study, word, value)) {
        return KEEL_OK;
    }
    keel_names_require(&axes, "swept tunable or choice", name, error);
    return KEEL_NOT_FOUND;
}

static keel_status choose_points(keel_study *study, const char *where, keel_error *error)
{
    int64_t grid = 1;
    for (int32_t axis = 0; axis < study->axis_count && grid <= KEEL_LAB_MAX_POINTS; axis++) {
        grid *= study->axes[axis].count;
    }
    if (grid > KEEL_LAB_MAX_POINTS) {
        return keel_fail(error, KEEL_LIMIT, "the sweep has more than %d points; take larger steps",
                         KEEL_LAB_MAX_POINTS);
    }
    study->cells = calloc((size_t)grid + 1, sizeof *study->cells);
    if (!study->cells) {
        return keel_fail_memory(error);
    }
    for (int32_t cell = 0; cell < grid; cell++) {
        double kept = 1;
        keel_error cause;
        study->cells[study->point_count] = cell;
        if (where && keel_evaluate(where, look_up, study, &kept, &cause) != KEEL_OK) {
            return keel_fail(error, cause.status, "--where '%.200s': %s", where, cause.message);
        }
        study->point_count += kept > 0 || kept < 0;
    }
    return study->point_count > 0 ? KEEL_OK : keel_fail(error, KEEL_INVALID, "--where '%s' keeps no point", where);
}

keel_status keel_study_open(keel_study *study, json_t *settings, keel_error *error)
{
    *study = (keel_study){.settings = json_incref(settings)};
    json_int_t seed = 0, runs = 0, ticks = 0;
    json_t *outcomes = NULL, *metrics = NULL, *events = NULL, *sweep = NULL;
    const char *where = NULL;
    bool valid = json_unpack(settings, "{ss ss sI sI sI so so so s?o s?s}", "game", &study->game, "level",
                             &study->level, "seed", &seed, "runs", &runs, "tick_limit", &ticks, "outcomes", &outcomes,
                             "metrics", &metrics, "events", &events, "sweep", &sweep, "where", &where) == 0 &&
                 read_names(&study->outcomes, outcomes, KEEL_LAB_MAX_NAMES) &&
                 read_names(&study->metrics, metrics, KEEL_MAX_METRICS) &&
                 read_names(&study->events, events, KEEL_LAB_MAX_NAMES) && seed >= 0 && seed <= UINT32_MAX &&
                 runs > 0 && ticks > 0 && ticks <= UINT32_MAX;
    if (!valid) {
        return keel_fail(error, KEEL_MALFORMED,
                         "the settings are not as `sim --json` writes them, or name over %d outcomes or kinds of event",
                         KEEL_LAB_MAX_NAMES);
    }
    study->first_seed = (uint32_t)seed;
    study->runs = runs;
    study->tick_limit = (uint32_t)ticks;
    study->outcomes.items[study->outcomes.count++] = "timeout";
    study->outcomes.items[study->outcomes.count++] = "crashed";
    study->metrics.items[study->metrics.count++] = "ticks";
    keel_status status = read_axes(study, sweep, error);
    status = status == KEEL_OK ? choose_points(study, where, error) : status;
    if (status == KEEL_OK && runs > KEEL_LAB_MAX_JOBS / study->point_count) {
        return keel_fail(error, KEEL_LIMIT, "that is more than %d runs in all", KEEL_LAB_MAX_JOBS);
    }
    return status;
}

void keel_study_close(keel_study *study)
{
    for (int32_t axis = 0; axis < study->axis_count; axis++) {
        free(study->axes[axis].labels);
    }
    free(study->cells);
    json_decref(study->settings);
    *study = (keel_study){0};
}

int64_t keel_study_jobs(const keel_study *study)
{
    return study->runs * study->point_count;
}

uint32_t keel_study_seed(const keel_study *study, int64_t job)
{
    return study->first_seed + (uint32_t)(job / study->point_count);
}

int32_t keel_study_point(const keel_study *study, int64_t job)
{
    return (int32_t)(job % study->point_count);
}

int32_t keel_study_timeout(const keel_study *study)
{
    return study->outcomes.count - 2;
}

int32_t keel_study_crashed(const keel_study *study)
{
    return study->outcomes.count - 1;
}

int32_t keel_study_step(const keel_study *study, int32_t point, int32_t axis)
{
    int32_t cell = study->cells[point];
    for (int32_t later = study->axis_count - 1; later > axis; later--) {
        cell /= study->axes[later].count;
    }
    return cell % study->axes[axis].count;
}

const char *keel_study_label(const keel_study *study, int32_t point, int32_t axis)
{
    return study->axes[axis].labels[keel_study_step(study, point, axis)];
}

static int compare_cells(const void *a, const void *b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

int32_t keel_study_find_point(const keel_study *study, const int32_t *steps)
{
    int32_t cell = 0;
    for (int32_t axis = 0; axis < study->axis_count; axis++) {
        cell = cell * study->axes[axis].count + steps[axis];
    }
    const int32_t *found = bsearch(&cell, study->cells, (size_t)study->point_count, sizeof cell, compare_cells);
    return found ? (int32_t)(found - study->cells) : -1;
}

void keel_study_name_point(const keel_study *study, int32_t point, char *buffer, size_t size)
{
    size_t length = keel_format(buffer, size, "%s", "");
    for (int32_t axis = 0; axis < study->axis_count; axis++) {
        length += keel_format(buffer + length, size - length, "%s%s=%s", axis ? " " : "", study->axes[axis].name,
                              keel_study_label(study, point, axis));
    }
}
