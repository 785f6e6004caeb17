#include "lab/merge.h"

#include "import/buffer.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 1 << 20 };

typedef struct line_reader {
    FILE *file;
    int unit;       /* bytes to a character: 2 in what Windows PowerShell redirects to a file */
    int pending;    /* a byte read while looking for a byte-order mark, or EOF */
    int32_t number; /* of the line */
    bool ended;     /* the file did, before the line */
    bool after_return;
    keel_buffer text;
} line_reader;

static void read_mark(line_reader *in)
{
    int first = getc(in->file);
    in->unit = first == 0xFF ? 2 : 1;
    in->pending = first == 0xFF || first == 0xEF ? EOF : first;
    for (int rest = first == 0xFF ? 1 : first == 0xEF ? 2 : 0; rest > 0; rest--) {
        getc(in->file);
    }
}

/* CR LF comes out as CR alone. */
static int read_character(line_reader *in)
{
    int low = in->pending != EOF ? in->pending : getc(in->file);
    int high = in->unit == 2 && low != EOF ? getc(in->file) : 0;
    int character = low == EOF || high == EOF ? EOF : high << 8 | low;
    bool ends_pair = in->after_return && character == '\n';
    in->pending = EOF;
    in->after_return = character == '\r';
    return ends_pair ? read_character(in) : character;
}

/* False at the end of the file. A line past the limit is cut just after it. */
static bool read_line(line_reader *in)
{
    in->text.size = 0;
    int character;
    while ((character = read_character(in)) != EOF && character != '\n' && character != '\r' &&
           in->text.size <= LONGEST_LINE && !in->text.failed) {
        /* Wide characters are only ever inside strings, where JSON's own escape can stand for them. */
        char bytes[12] = {(char)character};
        int length = in->unit == 2 && character > 127 ? snprintf(bytes, sizeof bytes, "\\u%04x", character) : 1;
        keel_buffer_add(&in->text, bytes,
                        in->text.size == 0 && character && strchr(" \t", character) ? 0 : (size_t)length);
    }
    in->ended = character == EOF;
    return !in->ended || in->text.size > 0;
}

/* The name of a setting in `ours` that `theirs` lacks or has otherwise. Where files lay on each machine is no matter.
 */
static const char *first_difference(json_t *ours, const json_t *theirs)
{
    const char *found = NULL;
    for (void *member = json_object_iter(ours); member; member = json_object_iter_next(ours, member)) {
        const char *name = json_object_iter_key(member);
        bool is_place = strcmp(name, "level") == 0 || strcmp(name, "assets") == 0 || strcmp(name, "program") == 0;
        if (!found && !is_place && !json_equal(json_object_iter_value(member), json_object_get(theirs, name))) {
            found = name;
        }
    }
    return found;
}

static keel_status check_settings(keel_merge *merge, json_t *settings, keel_error *error)
{
    const char *name = first_difference(settings, merge->study.settings);
    name = name ? name : first_difference(merge->study.settings, settings);
    if (!name) {
        return KEEL_OK;
    }
    char *here = json_dumps(json_object_get(settings, name), JSON_COMPACT | JSON_ENCODE_ANY);
    char *there = json_dumps(json_object_get(merge->study.settings, name), JSON_COMPACT | JSON_ENCODE_ANY);
    keel_fail(error, KEEL_MISMATCH,
              "the settings differ: \"%s\" is %.90s here, but %.90s in %s; report on each set by itself", name,
              here ? here : "not given", there ? there : "not given", merge->first_file);
    free(here);
    free(there);
    return KEEL_MISMATCH;
}

static keel_status adopt_settings(keel_merge *merge, json_t *settings, const char *path, keel_error *error)
{
    merge->first_file = path;
    keel_status status = keel_study_open(&merge->study, settings, error);
    status = status == KEEL_OK ? keel_results_init(&merge->results, &merge->study, error) : status;
    merge->repeated = status == KEEL_OK ? calloc((size_t)keel_study_jobs(&merge->study), 1) : NULL;
    return status == KEEL_OK && !merge->repeated ? keel_fail_memory(error) : status;
}

static keel_status merge_line(keel_merge *merge, const line_reader *in, const char *path, keel_error *error)
{
    if (in->text.size > LONGEST_LINE) {
        return keel_fail(error, KEEL_LIMIT, "the line is past the limit of %d bytes; give what `sim --json` wrote",
                         LONGEST_LINE);
    }
    json_error_t flaw;
    json_t *line = json_loadb((const char *)in->text.bytes, in->text.size, 0, &flaw);
    if (!line && in->ended && in->text.size > 0 && in->text.bytes[0] == '{' &&
        (size_t)flaw.position + 4 >= in->text.size) {
        fprintf(stderr, "warning: %s:%d: the last line is cut short, and is left out\n", path, (int)in->number);
        return KEEL_OK;
    }
    json_t *settings = json_object_get(line, "settings");
    keel_status status;
    if (!json_is_object(settings)) {
        status = keel_fail(error, KEEL_MALFORMED, "this is not a whole line of `sim --json`: %s",
                           line ? "it has no \"settings\"" : flaw.text);
    } else {
        status =
            merge->first_file ? check_settings(merge, settings, error) : adopt_settings(merge, settings, path, error);
    }
    keel_run run;
    status = status == KEEL_OK ? keel_run_read_json(&run, &merge->study, line, error) : status;
    if (status == KEEL_OK && !keel_results_add(&merge->results, &run)) {
        merge->repeated[run.job] = 1;
    }
    json_decref(line);
    return status;
}

keel_status keel_merge_file(keel_merge *merge, const char *path, keel_error *error)
{
    line_reader in = {.file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb")};
    if (!in.file) {
        return keel_fail(error, KEEL_IO, "%s: %s", path, strerror(errno));
    }
    read_mark(&in);
    keel_status status = KEEL_OK;
    while (status == KEEL_OK && read_line(&in)) {
        in.number += in.number < INT32_MAX;
        status = in.text.failed     ? keel_fail_memory(error)
                 : in.text.size > 0 ? merge_line(merge, &in, path, error)
                                    : KEEL_OK;
    }
    if (status == KEEL_OK && ferror(in.file)) {
        status = keel_fail(error, KEEL_IO, "%s", strerror(errno));
    }
    if (status != KEEL_OK) {
        keel_error_locate(error, path, in.number);
    }
    keel_buffer_free(&in.text);
    if (in.file != stdin) {
        fclose(in.file);
    }
    return status;
}

/* True if any point of the study's nth seed is missing, or else repeated. */
static bool is_faulty(const keel_merge *merge, int64_t nth, bool missing)
{
    bool faulty = false;
    for (int32_t point = 0; nth < merge->study.runs && point < merge->study.point_count; point++) {
        int64_t job = nth * merge->study.point_count + point;
        faulty |= missing ? keel_results_outcome(&merge->results, job) < 0 : merge->repeated[job];
    }
    return faulty;
}

static bool print_seeds(const keel_merge *merge, bool missing, const char *program, FILE *out)
{
    enum { MOST_RANGES = 40 };
    int64_t ranges = 0;
    for (int64_t first = 0, end = 0; first < merge->study.runs; first = end + 1) {
        for (end = first; is_faulty(merge, end, missing);) {
            end++;
        }
        if (end == first || ranges++ >= MOST_RANGES) {
            continue;
        }
        fprintf(out,
                ranges > 1 ? ","
                : missing  ? "%s: missing seeds:"
                           : "%s: repeated seeds, each counted once:",
                program);
        uint32_t seed = merge->study.first_seed;
        fprintf(out, end - first > 1 ? " %" PRIu32 "-%" PRIu32 : " %" PRIu32, seed + (uint32_t)first,
                seed + (uint32_t)(end - 1));
    }
    fputs(ranges > MOST_RANGES ? " and more\n" : ranges > 0 ? "\n" : "", out);
    return ranges > 0;
}

bool keel_merge_print_faults(const keel_merge *merge, const char *program, FILE *out)
{
    bool missing = print_seeds(merge, true, program, out);
    return print_seeds(merge, false, program, out) || missing;
}

void keel_merge_free(keel_merge *merge)
{
    free(merge->repeated);
    keel_results_free(&merge->results);
    keel_study_close(&merge->study);
}
