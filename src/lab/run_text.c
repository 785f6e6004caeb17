/* A run as text: for people, as JSON both ways, and as CSV. */
#include "lab/run.h"

#include "keel/format.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

static int32_t game_metrics(const keel_study *study)
{
    return study->metrics.count - 1;
}

/* The fewest digits that read back as the same float. */
static void print_float(FILE *out, float value)
{
    char text[32];
    keel_format(text, sizeof text, "%g", value);
    fputs(text, out);
}

void keel_run_print(FILE *out, const keel_run *run, const keel_study *study)
{
    fprintf(out, "%s%s%s, seed %" PRIu32 ": %s after %" PRIu32 " ticks, hash %016" PRIx64 "\n", study->game,
            study->level[0] ? " on " : "", study->level, keel_study_seed(study, run->job),
            study->outcomes.items[run->outcome], run->ticks, run->hash);
    for (int32_t i = 0; i < game_metrics(study); i++) {
        if (!isnan(run->metrics[i])) {
            fprintf(out, "  %-22s %10.5g\n", study->metrics.items[i], run->metrics[i]);
        }
    }
}

static void print_string(FILE *out, const char *before, const char *text, const char *after)
{
    json_t *string = json_string(text);
    fputs(before, out);
    json_dumpf(string, out, JSON_ENCODE_ANY);
    fputs(after, out);
    json_decref(string);
}

static void print_point(FILE *out, const keel_run *run, const keel_study *study)
{
    for (int32_t axis = 0; axis < study->axis_count; axis++) {
        const char *label = keel_study_label(study, keel_study_point(study, run->job), axis);
        print_string(out, axis ? "," : ",\"point\":{", study->axes[axis].name, ":");
        if (keel_parse_number(label, &(double){0})) {
            fputs(label, out);
        } else {
            print_string(out, "", label, "");
        }
    }
    fputs(study->axis_count ? "}" : "", out);
}

static void print_places(FILE *out, const keel_run *run, const keel_study *study)
{
    fputs(",\"events\":{", out);
    for (int32_t event = 0; event < study->events.count; event++) {
        print_string(out, event ? "," : "", study->events.items[event], ":[");
        const char *joint = "";
        for (const keel_place *place = run->places; place < run->places + run->place_count; place++) {
            if (place->event == event) {
                fprintf(out, "%s[%" PRId32 ",%" PRId32 "]", joint, place->position.x, place->position.y);
                joint = ",";
            }
        }
        fputc(']', out);
    }
    fputc('}', out);
}

void keel_run_print_json(FILE *out, const keel_run *run, const keel_study *study)
{
    fprintf(out, "{\"seed\":%" PRIu32 ",\"ticks\":%" PRIu32 ",\"hash\":\"%016" PRIx64 "\"",
            keel_study_seed(study, run->job), run->ticks, run->hash);
    print_string(out, ",\"outcome\":", study->outcomes.items[run->outcome], ",\"metrics\":{");
    const char *joint = "";
    for (int32_t i = 0; i < game_metrics(study); i++) {
        if (!isnan(run->metrics[i])) {
            print_string(out, joint, study->metrics.items[i], ":");
            print_float(out, run->metrics[i]);
            joint = ",";
        }
    }
    fputc('}', out);
    print_point(out, run, study);
    print_places(out, run, study);
    fputs(",\"settings\":", out);
    json_dumpf(study->settings, out, JSON_COMPACT);
    fputs("}\n", out);
}

/* A leading apostrophe makes a spreadsheet keep as text what it would otherwise run as a formula. */
static void print_cell(FILE *out, const char *text)
{
    bool formula = text[0] && strchr("=+-@\t\r\n", text[strspn(text, " ")]) && !keel_parse_number(text, &(double){0});
    bool quoted = formula || strpbrk(text, ",;\"\t\r\n");
    fprintf(out, ",%s%s", quoted ? "\"" : "", formula ? "'" : "");
    for (; *text; text++) {
        fputs(*text == '"' ? "\"" : "", out);
        fputc(*text, out);
    }
    fputs(quoted ? "\"" : "", out);
}

void keel_run_print_csv(FILE *out, const keel_run *run, const keel_study *study)
{
    if (run) {
        /* With 0x in front, a hash such as 12e45 is not taken for a number. */
        fprintf(out, "%" PRIu32 ",%" PRIu32 ",0x%016" PRIx64, keel_study_seed(study, run->job), run->ticks, run->hash);
    } else {
        fputs("seed,ticks,hash", out);
    }
    print_cell(out, run ? study->level : "level");
    for (int32_t axis = 0; axis < study->axis_count; axis++) {
        print_cell(out,
                   run ? keel_study_label(study, keel_study_point(study, run->job), axis) : study->axes[axis].name);
    }
    print_cell(out, run ? study->outcomes.items[run->outcome] : "outcome");
    for (int32_t i = 0; i < game_metrics(study); i++) {
        print_cell(out, run ? "" : study->metrics.items[i]);
        if (run && !isnan(run->metrics[i])) {
            print_float(out, run->metrics[i]);
        }
    }
    fputc('\n', out);
}

static int32_t read_point(const keel_study *study, const json_t *point)
{
    int32_t steps[KEEL_LAB_MAX_AXES] = {0};
    for (int32_t i = 0; i < study->axis_count; i++) {
        const json_t *value = json_object_get(point, study->axes[i].name);
        char number[KEEL_TUNABLE_TEXT_SIZE];
        keel_axis_label_number(number, json_number_value(value));
        steps[i] = keel_axis_find(&study->axes[i], json_is_number(value) ? number : json_string_value(value));
        if (steps[i] < 0) {
            return -1;
        }
    }
    return keel_study_find_point(study, steps);
}

static bool read_metrics(keel_run *run, const keel_study *study, const json_t *metrics)
{
    bool valid = json_is_object(metrics);
    for (int32_t i = 0; valid && i < game_metrics(study); i++) {
        const json_t *value = json_object_get(metrics, study->metrics.items[i]);
        /* The largest float's shortest spelling is a hair above it. */
        double number = json_number_value(value);
        valid = !value || (json_is_number(value) && fabs(number) <= FLT_MAX * (1 + 2e-8));
        run->metrics[i] = value && valid ? (float)fmin(fmax(number, -FLT_MAX), FLT_MAX) : NAN;
    }
    return valid;
}

static bool read_places(keel_run *run, const keel_study *study, const json_t *events)
{
    for (int32_t event = 0; event < study->events.count; event++) {
        const json_t *places = json_object_get(events, study->events.items[event]);
        for (size_t i = 0; i < json_array_size(places); i++) {
            int x, y;
            if (run->place_count == KEEL_RUN_MAX_PLACES ||
                json_unpack(json_array_get(places, i), "[ii]", &x, &y) != 0) {
                return false;
            }
            run->places[run->place_count++] = (keel_place){event, {x, y}};
        }
    }
    return true;
}

keel_status keel_run_read_json(keel_run *run, const keel_study *study, json_t *line, keel_error *error)
{
    json_int_t seed = -1, ticks = -1;
    const char *outcome = NULL;
    json_unpack(line, "{sI sI ss}", "seed", &seed, "ticks", &ticks, "outcome", &outcome);
    int64_t offset = (uint32_t)((uint32_t)seed - study->first_seed);
    int32_t point = read_point(study, json_object_get(line, "point"));
    keel_run_begin(run, study, offset * study->point_count + point);
    run->ticks = (uint32_t)ticks;
    run->outcome = keel_names_find(&study->outcomes, outcome);
    const char *flaw = seed < 0 || seed > UINT32_MAX || offset >= study->runs        ? "seed"
                       : ticks < 0 || ticks > UINT32_MAX                             ? "ticks"
                       : point < 0                                                   ? "point"
                       : run->outcome < 0                                            ? "outcome"
                       : !read_metrics(run, study, json_object_get(line, "metrics")) ? "metrics"
                       : !read_places(run, study, json_object_get(line, "events"))   ? "events"
                                                                                     : NULL;
    return flaw ? keel_fail(error, KEEL_MALFORMED, "the run's \"%s\" is missing, or does not fit its settings", flaw)
                : KEEL_OK;
}
