#include "keel/status.h"

#include "keel/format.h"

#include <string.h>

const char *keel_status_name(keel_status status)
{
    static const char *const names[] = {
        [KEEL_OK] = "ok",
        [KEEL_INVALID] = "invalid argument",
        [KEEL_RANGE] = "out of range",
        [KEEL_FULL] = "no room",
        [KEEL_NOT_FOUND] = "not found",
        [KEEL_MALFORMED] = "malformed data",
        [KEEL_UNSUPPORTED] = "unsupported",
        [KEEL_LIMIT] = "past a limit",
        [KEEL_IO] = "cannot read or write",
        [KEEL_MISMATCH] = "check failed",
    };
    return (uint32_t)status < (uint32_t)KEEL_COUNT_OF(names) ? names[status] : "unknown status";
}

keel_status keel_fail(keel_error *error, keel_status status, const char *format, ...)
{
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        error->status = status;
        keel_format_list(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return status;
}

void keel_error_append(keel_error *error, const char *format, ...)
{
    if (error) {
        size_t length = strlen(error->message);
        va_list arguments;
        va_start(arguments, format);
        keel_format_list(error->message + length, sizeof error->message - length, format, arguments);
        va_end(arguments);
    }
}

void keel_error_locate(keel_error *error, const char *file, int32_t line)
{
    if (!error) {
        return;
    }
    /* A long path loses its start, so that it cannot crowd out the cause. */
    enum { LONGEST_PATH = 200 };
    size_t length = strlen(file);
    const char *cut = length > LONGEST_PATH ? "..." : "";
    const char *shown = length > LONGEST_PATH ? file + length - LONGEST_PATH : file;
    keel_error cause = *error;
    if (line > 0) {
        keel_fail(error, cause.status, "%s%s:%d: %s", cut, shown, (int)line, cause.message);
    } else {
        keel_fail(error, cause.status, "%s%s: %s", cut, shown, cause.message);
    }
}
