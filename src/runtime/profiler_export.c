/* The trace: one "complete" event ("ph":"X") for each call, with times in microseconds. */
#include "keel/format.h"
#include "runtime/profiler_state.h"

#include <string.h>

/* Any one byte of a name becomes at most "\ufffd". */
enum { ESCAPED_NAME_SIZE = 6 * KEEL_PROFILER_NAME_SIZE };

static void escape(const char *name, char escaped[ESCAPED_NAME_SIZE])
{
    size_t length = keel_format(escaped, ESCAPED_NAME_SIZE, "%s", "");
    while (*name) {
        const char *start = name;
        uint32_t character = keel_utf8_next(&name);
        if (character < ' ' || character == '"' || character == '\\' || character == 0xFFFD) {
            length += keel_format(escaped + length, ESCAPED_NAME_SIZE - length, "\\u%04x", (unsigned)character);
        } else {
            length += keel_format(escaped + length, ESCAPED_NAME_SIZE - length, "%.*s", (int)(name - start), start);
        }
    }
}

static const keel_profiler_span *span_at(const keel_profiler *profiler, uint64_t number)
{
    return &profiler->spans[number % (uint32_t)profiler->desc.spans];
}

/* The start of the oldest frame that the ring holds all of or, if there is none, the oldest span. */
static uint64_t first_span(const keel_profiler *profiler)
{
    uint64_t count = profiler->record.span_count, capacity = (uint32_t)profiler->desc.spans;
    uint64_t oldest = count > capacity ? count - capacity : 0;
    for (uint64_t i = oldest; i < count; i++) {
        if (span_at(profiler, i)->zone == 0 && span_at(profiler, i)->duration != KEEL_PROFILER_UNFINISHED) {
            return i;
        }
    }
    return oldest;
}

static size_t format_event(const keel_profiler *profiler, const keel_profiler_span *span, char *text, size_t size)
{
    char name[ESCAPED_NAME_SIZE];
    escape(profiler->record.zones[span->zone].name, name);
    unsigned long long start = span->start - profiler->record.origin, duration = span->duration;
    return keel_format(text, size,
                       ",\n{\"name\":\"%s\",\"ph\":\"X\",\"ts\":%llu.%03llu,\"dur\":%llu.%03llu,\"pid\":1,\"tid\":1}",
                       name, start / 1000, start % 1000, duration / 1000, duration % 1000);
}

keel_status keel_profiler_export(const keel_profiler *profiler,
                                 bool (*write)(void *user, const char *text, size_t size), void *user,
                                 keel_error *error)
{
    static const char opening[] =
        "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n"
        "{\"name\":\"thread_name\",\"ph\":\"M\",\"pid\":1,\"tid\":1,\"args\":{\"name\":\"game\"}}";
    static const char closing[] = "\n]}\n";
    if (!profiler || profiler->record.span_count < 2) {
        return keel_fail(error, KEEL_NOT_FOUND, "the profiler has recorded nothing; show it for a few frames first");
    }
    bool written = write(user, opening, strlen(opening));
    for (uint64_t i = first_span(profiler); written && i < profiler->record.span_count; i++) {
        if (span_at(profiler, i)->duration != KEEL_PROFILER_UNFINISHED) {
            char text[ESCAPED_NAME_SIZE + 128];
            written = write(user, text, format_event(profiler, span_at(profiler, i), text, sizeof text));
        }
    }
    written = written && write(user, closing, strlen(closing));
    return written ? KEEL_OK : keel_fail(error, KEEL_IO, "the trace could not be written");
}
