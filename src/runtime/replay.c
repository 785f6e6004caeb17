#include "keel/replay.h"

#include "keel/format.h"
#include "keel/hash.h"
#include "keel/pack.h"
#include "runtime/reload.h"
#include "runtime/replay_format.h"
#include "runtime/session_private.h"

#include <string.h>

static const keel_replay_cursor first_record = {.offset = KEEL_REPLAY_HEADER_SIZE};

static keel_status check_header(const uint8_t *bytes, size_t size, keel_error *error)
{
    size_t magic_size = sizeof KEEL_REPLAY_MAGIC - 1;
    if (size == 0 || memcmp(bytes, KEEL_REPLAY_MAGIC, size < magic_size ? size : magic_size) != 0) {
        return keel_fail(error, KEEL_MALFORMED, "this is not a Keel replay; make one with --record");
    }
    if (size < KEEL_REPLAY_HEADER_SIZE) {
        return keel_fail(error, KEEL_MALFORMED, "the replay is cut short, inside its header; copy it again");
    }
    unsigned version = keel_load_u32(bytes + KEEL_REPLAY_VERSION_AT);
    size_t stated = keel_load_u32(bytes + KEEL_REPLAY_SIZE_AT);
    if (version > KEEL_REPLAY_VERSION) {
        return keel_fail(error, KEEL_UNSUPPORTED, "the replay is of format %u, newer than this Keel's %d; update Keel",
                         version, KEEL_REPLAY_VERSION);
    }
    if (version == 0 || stated < size) {
        return keel_fail(error, KEEL_MALFORMED,
                         "the replay is corrupt: its header does not describe it; copy it again");
    }
    if (stated > size) {
        return keel_fail(error, KEEL_MALFORMED, "the replay is cut short, at %zu of %zu bytes; copy it again", size,
                         stated);
    }
    return KEEL_OK;
}

/* What has been read so far, for telling whether the next record may follow. */
typedef struct outline {
    bool named, started, ended;
    uint32_t unchecked_ticks;
} outline;

static bool take_in(keel_replay *replay, outline *seen, const keel_record *record)
{
    if (seen->ended || seen->named == (record->kind == KEEL_RECORD_GAME)) {
        return false;
    }
    switch (record->kind) {
    case KEEL_RECORD_GAME:
        keel_format(replay->game, sizeof replay->game, "%s", record->name);
        replay->rules = record->number;
        return seen->named = true;
    case KEEL_RECORD_START:
        keel_format(replay->level, sizeof replay->level, "%s", record->name);
        replay->seed = record->number;
        return seen->started ? false : (seen->started = true);
    case KEEL_RECORD_FOLDER:
        replay->folder = record->block;
        return record->number > 0 && replay->folder[record->number - 1] == '\0';
    case KEEL_RECORD_TUNABLE:
        return true;
    case KEEL_RECORD_LEVEL:
        return keel_pack_check_map(record->block, record->number, NULL) != NULL;
    case KEEL_RECORD_TICKS:
        replay->ticks += record->number;
        seen->unchecked_ticks += record->number;
        return seen->started && record->number > 0;
    case KEEL_RECORD_HASH:
        seen->unchecked_ticks = 0;
        return seen->started;
    case KEEL_RECORD_END:
        keel_format(replay->outcome, sizeof replay->outcome, "%s", record->name);
        seen->ended = true;
        /* A changed count of ticks is for verifying to find, at the tick where it was changed. */
        return seen->started && seen->unchecked_ticks == 0 && (record->number == replay->ticks || !replay->intact);
    default:
        return seen->started;
    }
}

keel_status keel_replay_open(keel_replay *replay, const void *bytes, size_t size, keel_error *error)
{
    *replay = (keel_replay){.bytes = bytes, .size = size, .ended = true};
    keel_status status = check_header(bytes, size, error);
    if (status != KEEL_OK) {
        return status;
    }
    uint64_t checksum = keel_hash(replay->bytes + KEEL_REPLAY_HEADER_SIZE, size - KEEL_REPLAY_HEADER_SIZE, 0);
    replay->intact = checksum == keel_load_u64(replay->bytes + KEEL_REPLAY_CHECKSUM_AT);
    outline seen = {0};
    for (keel_replay_cursor cursor = first_record; !seen.ended || cursor.offset < size;) {
        keel_record record;
        size_t offset = cursor.offset;
        if (!keel_record_read(bytes, size, &cursor, &record) || !take_in(replay, &seen, &record)) {
            return keel_fail(error, KEEL_MALFORMED, "the replay is corrupt at byte %zu, after tick %u; copy it again",
                             offset, (unsigned)replay->ticks);
        }
    }
    return KEEL_OK;
}

static const keel_map *find_level(void *user, const char *name)
{
    const keel_replay *replay = user;
    keel_record record;
    for (keel_replay_cursor cursor = first_record; keel_record_read(replay->bytes, replay->size, &cursor, &record);) {
        if (record.kind == KEEL_RECORD_LEVEL && strcmp(record.name, name) == 0) {
            return record.block;
        }
    }
    return NULL;
}

const char *keel_replay_outcome(keel_session *session, keel_result *result)
{
    bool decided = keel_session_result(session, result);
    for (int32_t i = 0; decided && session->game->outcomes[i]; i++) {
        if (i == result->outcome) {
            return session->game->outcomes[i];
        }
    }
    return "";
}

static void note_check(keel_replay *replay, const keel_session *session, bool agrees)
{
    if (!replay->differs) {
        replay->differs = !agrees;
        *(agrees ? &replay->agrees_till : &replay->differs_at) = keel_session_ticks(session);
    }
}

static keel_status obey(keel_replay *replay, keel_session *session, const keel_record *record, keel_error *error)
{
    keel_result result;
    float argument;
    keel_status status = KEEL_OK;
    switch (record->kind) {
    case KEEL_RECORD_TUNABLE:
        /* One that the game no longer has, or no longer allows, is passed over; the hashes tell if that mattered. */
        keel_tunables_set(&session->tunables, record->name, record->text, NULL);
        break;
    case KEEL_RECORD_START:
        status = keel_session_start(session, &(keel_start){.level = record->name, .seed = record->number}, error);
        break;
    case KEEL_RECORD_TICKS:
        replay->cursor.repeats = record->number;
        break;
    case KEEL_RECORD_COMMAND:
        memcpy(&argument, &record->number, sizeof argument);
        status = keel_session_command(session, record->name, argument, error);
        status = session->running ? KEEL_OK : status;
        break;
    case KEEL_RECORD_HASH:
        note_check(replay, session, record->hash == keel_session_hash(session));
        break;
    case KEEL_RECORD_END:
        note_check(replay, session, strcmp(record->name, keel_replay_outcome(session, &result)) == 0);
        replay->ended = true;
        break;
    default:
        break;
    }
    return status;
}

static keel_status obey_next(keel_replay *replay, keel_session *session, keel_error *error)
{
    keel_record record;
    replay->ended = !keel_record_read(replay->bytes, replay->size, &replay->cursor, &record);
    keel_status status = replay->ended ? KEEL_OK : obey(replay, session, &record, error);
    replay->ended |= status != KEEL_OK;
    return status;
}

keel_status keel_replay_start(keel_replay *replay, keel_session *session, keel_error *error)
{
    if (strcmp(replay->game, session->game->name) != 0) {
        return keel_fail(error, KEEL_MISMATCH, "the replay is of '%s', not '%s'", replay->game, session->game->name);
    }
    for (int32_t i = 0; i < session->tunables.count; i++) {
        keel_tunable_put(&session->tunables.entries[i], session->tunables.entries[i].initial, NULL);
    }
    keel_session_set_assets(session, session->pack, (keel_level_source){replay, find_level});
    session->running = replay->ended = replay->differs = false;
    replay->agrees_till = 0;
    replay->cursor = first_record;
    keel_status status = KEEL_OK;
    while (!session->running && !replay->ended) {
        status = obey_next(replay, session, error);
    }
    return status;
}

keel_status keel_replay_tick(keel_replay *replay, keel_session *session, keel_error *error)
{
    keel_status status = KEEL_OK;
    while (replay->cursor.repeats == 0 && !replay->ended) {
        status = obey_next(replay, session, error);
    }
    if (replay->ended) {
        return status;
    }
    replay->cursor.repeats--;
    status = keel_session_tick(session, &replay->cursor.input, error);
    replay->ended = status != KEEL_OK;
    return status;
}

keel_status keel_replay_verify(keel_replay *replay, keel_session *session, keel_error *error)
{
    keel_status status = keel_replay_start(replay, session, error);
    if (status == KEEL_OK && replay->intact && replay->rules != session->game->rules) {
        return keel_fail(error, KEEL_MISMATCH,
                         "the rules differ: it was recorded under rules %u of %s, and these are rules %u; it still "
                         "plays, but cannot be verified",
                         (unsigned)replay->rules, replay->game, (unsigned)session->game->rules);
    }
    while (status == KEEL_OK && !replay->ended && !replay->differs) {
        status = keel_replay_tick(replay, session, error);
    }
    if (session->fault.status != KEEL_OK) {
        status = keel_session_check(session, error);
    } else if (replay->differs) {
        status = keel_fail(error, KEEL_MISMATCH, "the replay differs at tick %u", (unsigned)replay->differs_at);
        if (replay->agrees_till < replay->differs_at) {
            keel_error_append(error, " (it agrees up to tick %u)", (unsigned)replay->agrees_till);
        }
        if (session->game->guest && replay->intact) {
            keel_error_append(error, "; either the scripts have changed since, or one changes `state` outside `tick`, "
                                     "such as in `draw`, `animate` or `autopilot`");
        }
    } else if (status == KEEL_OK && !replay->intact) {
        status = keel_fail(error, KEEL_MISMATCH, "every checked tick agrees");
    }
    if (!replay->intact) {
        keel_error_append(error, "; its checksum is wrong, so the file is corrupt or was edited");
    }
    return status;
}

void keel_replay_summarize(const keel_replay *replay, const keel_session *session, char *text, size_t size)
{
    keel_format(text, size, "verifies: %s%s%s, seed %u, %u ticks, %s, hash %016llx", replay->game,
                replay->level[0] ? " on " : "", replay->level, (unsigned)replay->seed, (unsigned)replay->ticks,
                replay->outcome[0] ? replay->outcome : "undecided", (unsigned long long)keel_session_hash(session));
}
