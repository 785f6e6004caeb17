#include "lab/pool.h"

#include "import/buffer.h"
#include "lab/interrupt.h"
#include "lab/progress.h"
#include "runtime/session_private.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    QUEUE = 2,            /* jobs in a worker's hands, so that it never waits for the next */
    WINDOW_A_WORKER = 32, /* runs held back until the ones before them end */
    HANG_SECONDS = 60,    /* of work, for this many ticks: */
    TICKS_TO_A_CHECK = 256
};

typedef struct message {
    keel_error failure;
    keel_run run;
} message;

typedef struct worker {
    pid_t process;
    int channel;
    int32_t queued;
    int64_t jobs[QUEUE];
} worker;

typedef struct pool {
    const keel_batch *batch;
    int32_t count;
    worker workers[KEEL_POOL_MAX_WORKERS];
    int64_t next_to_start, next_to_hand_over, window;
    struct waiting {
        bool done;
        keel_run run;
    } * waiting;
    bool unwanted; /* whoever takes the runs wants no more */
    int64_t handed_over;
    message inbox;
} pool;

/* False if the other end has gone. */
static bool transfer(int channel, void *bytes, size_t size, bool sending)
{
    for (size_t done = 0; done < size;) {
        char *at = (char *)bytes + done;
        ssize_t moved = sending ? send(channel, at, size - done, MSG_NOSIGNAL) : recv(channel, at, size - done, 0);
        if (moved == 0 || (moved < 0 && errno != EINTR)) {
            return false;
        }
        done += moved > 0 ? (size_t)moved : 0;
    }
    return true;
}

static bool transfer_message(int channel, message *note, bool sending)
{
    return transfer(channel, note, offsetof(message, run.places), sending) &&
           (uint32_t)note->run.place_count <= KEEL_RUN_MAX_PLACES &&
           transfer(channel, note->run.places, (size_t)note->run.place_count * sizeof(keel_place), sending);
}

/* The process's own time, which stands still under Ctrl-Z and on a crowded machine. */
static void allow_seconds(int seconds)
{
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
}

static keel_status play(const keel_batch *batch, int64_t job, keel_run *run, keel_error *error)
{
    const double *values = batch->values + (size_t)keel_study_point(batch->study, job) * (size_t)batch->tunable_count;
    for (int32_t i = 0; i < batch->tunable_count; i++) {
        keel_tunable_put(batch->tunables[i], values[i], NULL);
    }
    keel_run_begin(run, batch->study, job);
    allow_seconds(HANG_SECONDS);
    keel_status status =
        keel_session_start(batch->session, &(keel_start){batch->level, keel_study_seed(batch->study, job)}, error);
    while (status == KEEL_OK && !keel_run_follow(run, batch->study, batch->session)) {
        if (run->ticks % TICKS_TO_A_CHECK == TICKS_TO_A_CHECK - 1) {
            allow_seconds(HANG_SECONDS);
        }
        status = keel_session_tick(batch->session, keel_session_autopilot(batch->session), error);
    }
    return status == KEEL_OK ? keel_session_check(batch->session, error) : status;
}

static _Noreturn void work(pool *crew, int channel)
{
    /* These go to the whole group, and dying of one would look like a crash. */
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    dup2(STDERR_FILENO, STDOUT_FILENO); /* whatever a game prints must not land among the results */
    keel_session_set_unseen(crew->batch->session, true);
    message *note = &crew->inbox;
    for (int64_t job; transfer(channel, &job, sizeof job, false);) {
        note->failure.status = play(crew->batch, job, &note->run, &note->failure);
        fflush(stdout);
        transfer_message(channel, note, true);
    }
    _exit(0);
}

static keel_status hire(pool *crew, worker *hand, keel_error *error)
{
    int ends[2];
    fflush(NULL); /* or the child would inherit, and might repeat, what is still buffered */
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return keel_fail(error, KEEL_IO, "cannot start a worker: %s; try fewer --jobs", strerror(errno));
    }
    hand->channel = ends[0];
    hand->process = fork();
    if (hand->process == 0) {
        for (int32_t i = 0; i < crew->count; i++) {
            close(crew->workers[i].channel);
        }
        work(crew, ends[1]);
    }
    int cause = errno;
    close(ends[1]);
    transfer(hand->channel, hand->jobs, (size_t)hand->queued * sizeof *hand->jobs, true);
    return hand->process > 0
               ? KEEL_OK
               : keel_fail(error, KEEL_IO, "cannot start a worker: %s; try fewer --jobs", strerror(cause));
}

/* Returns the signal that had ended it, if any. */
static int dismiss(worker *hand)
{
    int status = 0;
    close(hand->channel);
    if (hand->process > 0) {
        kill(hand->process, SIGKILL);
        while (waitpid(hand->process, &status, 0) < 0 && errno == EINTR) {
        }
    }
    hand->process = hand->channel = -1;
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

static void deal_jobs(pool *crew)
{
    for (int32_t depth = 0; depth < QUEUE; depth++) {
        for (worker *hand = crew->workers; hand < crew->workers + crew->count; hand++) {
            bool any = crew->next_to_start < crew->batch->end_job &&
                       crew->next_to_start < crew->next_to_hand_over + crew->window;
            if (any && hand->queued == depth) {
                hand->jobs[hand->queued++] = crew->next_to_start++;
                transfer(hand->channel, &hand->jobs[depth], sizeof *hand->jobs, true);
            }
        }
    }
}

static keel_status collect(pool *crew, worker *hand, keel_error *error)
{
    const keel_run *run = &crew->inbox.run;
    int64_t job = hand->jobs[0];
    bool alive = transfer_message(hand->channel, &crew->inbox, false);
    if (alive && crew->inbox.failure.status != KEEL_OK) {
        return keel_fail(error, crew->inbox.failure.status, "%s", crew->inbox.failure.message);
    }
    if (!alive) {
        keel_run_begin(&crew->inbox.run, crew->batch->study, job);
        crew->inbox.run.signal = dismiss(hand);
    }
    struct waiting *slot = &crew->waiting[job % crew->window];
    slot->done = true;
    memcpy(&slot->run, run, offsetof(keel_run, places) + (size_t)run->place_count * sizeof(keel_place));
    memmove(hand->jobs, hand->jobs + 1, (size_t)--hand->queued * sizeof *hand->jobs);
    return alive ? KEEL_OK : hire(crew, hand, error);
}

static keel_status collect_ready(pool *crew, keel_error *error)
{
    enum { MILLISECONDS = 100 };
    struct pollfd channels[KEEL_POOL_MAX_WORKERS];
    for (int32_t i = 0; i < crew->count; i++) {
        channels[i] =
            (struct pollfd){.fd = crew->workers[i].queued > 0 ? crew->workers[i].channel : -1, .events = POLLIN};
    }
    keel_status status = KEEL_OK;
    bool ready = poll(channels, (nfds_t)crew->count, MILLISECONDS) > 0;
    for (int32_t i = 0; ready && status == KEEL_OK && i < crew->count; i++) {
        status = channels[i].revents ? collect(crew, &crew->workers[i], error) : KEEL_OK;
    }
    return status;
}

static void hand_over(pool *crew, bool past_gaps)
{
    for (; crew->next_to_hand_over < crew->next_to_start; crew->next_to_hand_over++) {
        struct waiting *slot = &crew->waiting[crew->next_to_hand_over % crew->window];
        if (slot->done) {
            slot->done = false;
            crew->handed_over++;
            crew->unwanted |= !crew->batch->finished(crew->batch->user, &slot->run);
        } else if (!past_gaps) {
            return;
        }
    }
}

static keel_status supervise(pool *crew, int32_t workers, keel_error *error)
{
    const keel_batch *batch = crew->batch;
    keel_status status = KEEL_OK;
    while (status == KEEL_OK && crew->count < workers) {
        crew->workers[crew->count++] = (worker){.channel = -1};
        status = hire(crew, &crew->workers[crew->count - 1], error);
    }
    keel_progress progress = keel_progress_begin(batch->activity, batch->end_job - batch->first_job);
    while (status == KEEL_OK && !keel_interrupt_seen() && !crew->unwanted && crew->next_to_hand_over < batch->end_job) {
        deal_jobs(crew);
        status = collect_ready(crew, error);
        hand_over(crew, false);
        keel_progress_show(&progress, crew->next_to_hand_over - batch->first_job);
    }
    keel_progress_end(&progress);
    for (int32_t i = 0; i < crew->count; i++) {
        dismiss(&crew->workers[i]);
    }
    hand_over(crew, status == KEEL_OK);
    return status;
}

keel_status keel_pool_run(const keel_batch *batch, bool *interrupted, keel_error *error)
{
    int64_t jobs = batch->end_job - batch->first_job;
    int32_t workers = keel_clamp_int(jobs < batch->workers ? (int32_t)jobs : batch->workers, 1, KEEL_POOL_MAX_WORKERS);
    pool *crew = calloc(1, sizeof *crew);
    struct waiting *waiting = calloc((size_t)workers * WINDOW_A_WORKER, sizeof *waiting);
    keel_status status;
    if (crew && waiting) {
        crew->batch = batch;
        crew->waiting = waiting;
        crew->window = workers * WINDOW_A_WORKER;
        crew->next_to_start = crew->next_to_hand_over = batch->first_job;
        status = supervise(crew, workers, error);
    } else {
        status = keel_fail_memory(error);
    }
    *interrupted = keel_interrupt_seen() && crew && crew->handed_over < jobs;
    free(waiting);
    free(crew);
    return status;
}

int32_t keel_pool_cores(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : cores < KEEL_POOL_MAX_WORKERS ? (int32_t)cores : KEEL_POOL_MAX_WORKERS;
}
