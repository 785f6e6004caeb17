#include "lab/run.h"

#include "keel/format.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

keel_run keel_run_of(keel_session *session)
{
    keel_run run = {.seed = keel_session_scene(session)->level->seed,
                    .ticks = keel_session_ticks(session),
                    .hash = keel_session_hash(session)};
    run.decided = keel_session_result(session, &run.result);
    return run;
}

bool keel_run_is_over(keel_session *session, const keel_game *game)
{
    keel_result result;
    return keel_session_result(session, &result) ||
           keel_session_ticks(session) >= (uint32_t)(KEEL_RUN_LIMIT_SECONDS * game->tick_rate);
}

const char *keel_run_outcome(const keel_run *run, const keel_game *game)
{
    for (int32_t i = 0; run->decided && game->outcomes[i]; i++) {
        if (i == run->result.outcome) {
            return game->outcomes[i];
        }
    }
    return "timeout";
}

static bool has_metric(const keel_run *run, int32_t index)
{
    return run->decided && keel_is_finite(run->result.metrics[index]);
}

void keel_run_print(FILE *out, const keel_run *run, const keel_game *game)
{
    fprintf(out, "%s, seed %" PRIu32 ": %s after %" PRIu32 " ticks (%.1f s), hash %016" PRIx64 "\n", game->name,
            run->seed, keel_run_outcome(run, game), run->ticks, (double)run->ticks / game->tick_rate, run->hash);
    for (int32_t i = 0; game->metrics && game->metrics[i]; i++) {
        if (has_metric(run, i)) {
            fprintf(out, "  %-22s %10.2f\n", game->metrics[i], run->result.metrics[i]);
        }
    }
}

static void print_json_string(FILE *out, const char *text)
{
    json_t *string = json_string(text);
    if (!string || json_dumpf(string, out, JSON_ENCODE_ANY) != 0) {
        fputs("\"?\"", out);
    }
    json_decref(string);
}

void keel_run_print_json(FILE *out, const keel_run *run, const keel_game *game)
{
    fprintf(out, "{\"seed\":%" PRIu32 ",\"ticks\":%" PRIu32 ",\"hash\":\"%016" PRIx64 "\",\"outcome\":", run->seed,
            run->ticks, run->hash);
    print_json_string(out, keel_run_outcome(run, game));
    fputs(",\"metrics\":{", out);
    const char *joint = "";
    for (int32_t i = 0; game->metrics && game->metrics[i]; i++) {
        if (has_metric(run, i)) {
            char value[32];
            keel_format(value, sizeof value, "%g", run->result.metrics[i]);
            fputs(joint, out);
            print_json_string(out, game->metrics[i]);
            fprintf(out, ":%s", value);
            joint = ",";
        }
    }
    fputs("}}\n", out);
}
