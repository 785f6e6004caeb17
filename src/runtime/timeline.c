#include "keel/timeline.h"

#include "keel/format.h"
#include "keel/hash.h"
#include "runtime/history.h"
#include "runtime/replay_format.h"
#include "runtime/session_private.h"
#include "runtime/timeline_private.h"

#include <string.h>

enum { TICKS_BETWEEN_HASHES = 30, SECONDS_TO_REACH = 30, CLOSEST_SNAPSHOTS = 8, MOST_LEVELS = 256 };

/* Stands in front of each snapshot: where the recording was when it was taken. */
typedef struct moment {
    keel_replay_cursor cursor;
    uint32_t tick;
    size_t snapshot_size;
} moment;

struct keel_timeline {
    keel_session *session;
    keel_record_writer writer;
    bool whole;      /* the recording reaches back to the start */
    size_t open_run; /* the end of the last record, if that is a count of ticks that may still grow */
    uint32_t recorded_values[KEEL_MAX_TUNABLES];
    uint32_t present_values[KEEL_MAX_TUNABLES]; /* kept here during a rewind, to spare the stack */
    uint32_t recorded_loads;
    int32_t level_count;
    size_t level_records[MOST_LEVELS];
    keel_history history;
};

size_t keel_timeline_size(const keel_timeline_desc *desc)
{
    bool valid = desc->recording_size >= KEEL_REPLAY_HEADER_SIZE && desc->recording_size <= UINT32_MAX / 4 &&
                 desc->history_size <= SIZE_MAX / 2;
    return valid ? keel_arena_footprint(sizeof(keel_timeline)) + keel_arena_footprint(desc->recording_size) +
                       desc->history_size
                 : 0;
}

keel_timeline *keel_timeline_init(void *memory, size_t size, const keel_timeline_desc *desc)
{
    size_t needed = keel_timeline_size(desc);
    if (!memory || !desc->session || needed == 0 || size < needed) {
        return NULL;
    }
    keel_arena arena = keel_arena_over(memory, size);
    keel_timeline *timeline = KEEL_ARENA_NEW(&arena, keel_timeline, 1);
    timeline->session = desc->session;
    timeline->writer.bytes = keel_arena_reserve(&arena, desc->recording_size);
    timeline->writer.capacity = desc->recording_size;
    timeline->writer.size = KEEL_REPLAY_HEADER_SIZE;
    timeline->history.memory = keel_arena_reserve(&arena, desc->history_size);
    timeline->history.capacity = desc->history_size;
    return timeline;
}

static void copy_values(const keel_tunables *tunables, uint32_t *values)
{
    for (int32_t i = 0; i < tunables->count; i++) {
        memcpy(&values[i], tunables->entries[i].field, sizeof values[i]);
    }
}

static void record_tunables(keel_timeline *timeline, bool all)
{
    const keel_tunables *tunables = &timeline->session->tunables;
    for (int32_t i = 0; i < tunables->count; i++) {
        const keel_tunable_entry *entry = &tunables->entries[i];
        if (all || memcmp(&timeline->recorded_values[i], entry->field, sizeof(uint32_t)) != 0) {
            char value[KEEL_TUNABLE_TEXT_SIZE];
            keel_tunable_format(entry, keel_tunable_get(entry), value, sizeof value);
            keel_record_write(&timeline->writer, (keel_record){KEEL_RECORD_TUNABLE, entry->name, value});
            memcpy(&timeline->recorded_values[i], entry->field, sizeof(uint32_t));
        }
    }
}

/* Stores the level's map, the first time that it is visited. */
static void record_level(keel_timeline *timeline)
{
    const keel_session *session = timeline->session;
    keel_record_writer *writer = &timeline->writer;
    if (timeline->recorded_loads == session->loads || !timeline->whole || writer->overflowed || !session->running ||
        !session->level.map) {
        return;
    }
    timeline->recorded_loads = session->loads;
    for (int32_t i = 0; i < timeline->level_count; i++) {
        const char *stored_name = (const char *)writer->bytes + timeline->level_records[i] + 1;
        if (strcmp(stored_name, session->level.name) == 0) {
            return;
        }
    }
    writer->overflowed = timeline->level_count == MOST_LEVELS;
    if (!writer->overflowed) {
        timeline->level_records[timeline->level_count++] = writer->size;
        keel_record_write(writer,
                          (keel_record){KEEL_RECORD_LEVEL, session->level.name,
                                        .number = keel_level_size(session->level.map), .block = session->level.map});
    }
}

/* Brings the recording level with whatever happened since the last tick. */
static void catch_up(keel_timeline *timeline)
{
    record_level(timeline);
    record_tunables(timeline, false);
}

static void record_hash(keel_record_writer *writer, const keel_session *session)
{
    keel_record_write(writer, (keel_record){KEEL_RECORD_HASH, .hash = keel_session_hash(session)});
}

static size_t stored_size(size_t snapshot_size)
{
    return keel_arena_footprint(sizeof(moment)) + keel_arena_footprint(snapshot_size);
}

static uint32_t ticks_between_snapshots(const keel_timeline *timeline)
{
    size_t fitting = timeline->history.capacity / stored_size(keel_session_snapshot_size(timeline->session));
    /* One is spent on the newest, part-filled gap, and one on the space that wrapping wastes. */
    int32_t gaps = keel_max_int((int32_t)(fitting < KEEL_HISTORY_SLOTS ? fitting : KEEL_HISTORY_SLOTS) - 2, 1);
    int32_t rate = timeline->session->game->tick_rate;
    return (uint32_t)keel_clamp_int((SECONDS_TO_REACH * rate + gaps - 1) / gaps, CLOSEST_SNAPSHOTS, rate);
}

static moment *newest_moment(const keel_timeline *timeline)
{
    return keel_history_at(&timeline->history, timeline->history.count - 1);
}

static void snapshot_if_due(keel_timeline *timeline)
{
    uint32_t tick = keel_session_ticks(timeline->session);
    if (timeline->history.count > 0 && tick - newest_moment(timeline)->tick < ticks_between_snapshots(timeline)) {
        return;
    }
    size_t size = keel_session_snapshot_size(timeline->session);
    moment *now = keel_history_push(&timeline->history, stored_size(size));
    if (now) {
        *now = (moment){{.offset = timeline->writer.size, .input = timeline->writer.input}, tick, size};
        keel_session_snapshot(timeline->session, (uint8_t *)now + stored_size(0));
        timeline->open_run = 0;
    }
}

void keel_timeline_cut(keel_timeline *timeline)
{
    timeline->writer.size = KEEL_REPLAY_HEADER_SIZE;
    timeline->writer.input = (keel_input){0};
    timeline->writer.overflowed = timeline->whole = false;
    timeline->open_run = 0;
    timeline->level_count = timeline->history.count = 0;
    copy_values(&timeline->session->tunables, timeline->recorded_values);
}

keel_status keel_timeline_start(keel_timeline *timeline, const keel_start *start, keel_error *error)
{
    keel_session *session = timeline->session;
    keel_status status = keel_session_start(session, start, error);
    keel_timeline_cut(timeline);
    if (status == KEEL_OK) {
        timeline->whole = true;
        keel_record_write(&timeline->writer,
                          (keel_record){KEEL_RECORD_GAME, session->game->name, .number = session->game->rules});
        const keel_guest *guest = session->game->guest;
        if (guest) {
            keel_record_write(&timeline->writer,
                              (keel_record){KEEL_RECORD_FOLDER, .number = (uint32_t)strlen(guest->folder) + 1,
                                            .block = guest->folder});
        }
        record_tunables(timeline, true);
        record_level(timeline);
        keel_record_write(&timeline->writer,
                          (keel_record){KEEL_RECORD_START, session->level.name, .number = session->level.seed});
    }
    return status;
}

static void record_tick(keel_timeline *timeline, const keel_input *input)
{
    keel_record_writer *writer = &timeline->writer;
    if (timeline->whole && keel_session_ticks(timeline->session) % TICKS_BETWEEN_HASHES == 0) {
        record_hash(writer, timeline->session);
    }
    if (memcmp(input, &writer->input, sizeof *input) != 0) {
        keel_record_write(writer, (keel_record){KEEL_RECORD_INPUT, .input = input});
    }
    if (timeline->open_run == writer->size && writer->bytes[writer->size - 1] < KEEL_REPLAY_LONGEST_RUN) {
        writer->bytes[writer->size - 1]++;
    } else {
        keel_record_write(writer, (keel_record){KEEL_RECORD_TICKS, .number = 1});
        timeline->open_run = writer->size;
    }
}

keel_status keel_timeline_tick(keel_timeline *timeline, const keel_input *input, keel_error *error)
{
    if (timeline->session->running && timeline->session->fault.status == KEEL_OK) {
        catch_up(timeline);
        snapshot_if_due(timeline);
        record_tick(timeline, input);
    }
    return keel_session_tick(timeline->session, input, error);
}

keel_status keel_timeline_command(keel_timeline *timeline, const char *name, float argument, keel_error *error)
{
    catch_up(timeline);
    keel_status status = keel_session_command(timeline->session, name, argument, error);
    if (status == KEEL_OK) {
        keel_record record = {KEEL_RECORD_COMMAND, name};
        memcpy(&record.number, &argument, sizeof argument);
        keel_record_write(&timeline->writer, record);
    }
    return status;
}

uint32_t keel_timeline_reach(const keel_timeline *timeline)
{
    if (timeline->history.count == 0 || timeline->writer.overflowed) {
        return 0;
    }
    return keel_session_ticks(timeline->session) - ((const moment *)keel_history_at(&timeline->history, 0))->tick;
}

/* Ends the recording where `cursor` stands, which may be partway through a count of ticks. */
static void truncate_at(keel_timeline *timeline, const keel_replay_cursor *cursor)
{
    keel_record_writer *writer = &timeline->writer;
    writer->size = cursor->offset;
    writer->input = cursor->input;
    writer->bytes[writer->size - 1] -= (uint8_t)cursor->repeats;
    timeline->open_run = 0;
    timeline->recorded_loads = 0;
    while (timeline->level_count > 0 && timeline->level_records[timeline->level_count - 1] >= writer->size) {
        timeline->level_count--;
    }
}

keel_status keel_timeline_rewind(keel_timeline *timeline, uint32_t ticks, keel_error *error)
{
    keel_session *session = timeline->session;
    uint32_t reach = keel_timeline_reach(timeline);
    if (reach == 0 || ticks == 0) {
        return KEEL_OK;
    }
    uint32_t target = keel_session_ticks(session) - (ticks < reach ? ticks : reach);
    while (newest_moment(timeline)->tick > target) {
        timeline->history.count--;
    }
    copy_values(&session->tunables, timeline->present_values);

    const moment *from = newest_moment(timeline);
    keel_replay since = {.bytes = timeline->writer.bytes, .size = timeline->writer.size, .cursor = from->cursor};
    keel_status status =
        keel_session_restore(session, (const uint8_t *)from + stored_size(0), from->snapshot_size, error);
    while (status == KEEL_OK && !since.ended && keel_session_ticks(session) < target) {
        status = keel_replay_tick(&since, session, error);
    }
    session->event_count = 0; /* they were heard the first time */
    truncate_at(timeline, &since.cursor);

    copy_values(&session->tunables, timeline->recorded_values);
    for (int32_t i = 0; i < session->tunables.count; i++) {
        memcpy(session->tunables.entries[i].field, &timeline->present_values[i], sizeof(uint32_t));
    }
    return status;
}

static void record_ending(keel_record_writer *writer, keel_session *session)
{
    keel_result result;
    const char *outcome = keel_replay_outcome(session, &result);
    const char *const *metrics = session->game->metrics;
    record_hash(writer, session);
    for (int32_t i = 0; outcome[0] && metrics && metrics[i]; i++) {
        char value[KEEL_TUNABLE_TEXT_SIZE];
        keel_format(value, sizeof value, "%g", (double)result.metrics[i]);
        keel_record_write(writer, (keel_record){KEEL_RECORD_METRIC, metrics[i], value});
    }
    keel_record_write(writer, (keel_record){KEEL_RECORD_END, outcome, .number = keel_session_ticks(session)});
}

const void *keel_timeline_replay(keel_timeline *timeline, size_t *size, keel_error *error)
{
    if (!timeline->whole) {
        keel_fail(error, KEEL_INVALID,
                  "the recording does not reach back to the start of a run; begin a new run first");
        return NULL;
    }
    catch_up(timeline);
    keel_record_writer file = timeline->writer; /* a copy, so that recording can go on over the ending */
    record_ending(&file, timeline->session);
    if (file.overflowed) {
        keel_fail(error, KEEL_FULL, "the run is too long for the %zu KB kept for recording it", file.capacity / 1024);
        return NULL;
    }
    memcpy(file.bytes, KEEL_REPLAY_MAGIC,
           KEEL_REPLAY_VERSION_AT); /* NOLINT(bugprone-not-null-terminated-result): not text */
    keel_store_u32(file.bytes + KEEL_REPLAY_VERSION_AT, KEEL_REPLAY_VERSION);
    keel_store_u32(file.bytes + KEEL_REPLAY_SIZE_AT, (uint32_t)file.size);
    keel_store_u64(file.bytes + KEEL_REPLAY_CHECKSUM_AT,
                   keel_hash(file.bytes + KEEL_REPLAY_HEADER_SIZE, file.size - KEEL_REPLAY_HEADER_SIZE, 0));
    *size = file.size;
    return file.bytes;
}

bool keel_timeline_nearly_full(const keel_timeline *timeline)
{
    return timeline->writer.overflowed || timeline->writer.size > timeline->writer.capacity / 8 * 7;
}
