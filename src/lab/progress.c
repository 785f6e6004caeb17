#include "lab/progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define SECONDS_BETWEEN_UPDATES 0.2

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

keel_progress keel_progress_begin(const char *activity, int64_t total)
{
    double now = seconds_now();
    return (keel_progress){isatty(STDERR_FILENO) ? activity : NULL, total, now, now};
}

void keel_progress_show(keel_progress *progress, int64_t done)
{
    static const char filled[] = "########################";
    const int width = sizeof filled - 1;
    double now = progress->activity ? seconds_now() : 0;
    if (now < progress->last_shown + SECONDS_BETWEEN_UPDATES || done == 0) {
        return;
    }
    long long left = (long long)((now - progress->began) * (double)(progress->total - done) / (double)done + 0.5);
    fprintf(stderr, "\r%s [%-*.*s] %lld of %lld, %lld:%02lld left\033[K", progress->activity, width,
            (int)(width * done / progress->total), filled, (long long)done, (long long)progress->total, left / 60,
            left % 60);
    progress->last_shown = now;
}

void keel_progress_end(const keel_progress *progress)
{
    if (progress->last_shown > progress->began) {
        fputs("\r\033[K", stderr);
    }
}
