#include "lab/interrupt.h"

#include <signal.h>
#include <time.h>

/* One key press can arrive twice, from the terminal and from a wrapper such as `timeout` that passes it on. */
enum { ECHO_SECONDS = 2 };

static volatile sig_atomic_t seen;
static time_t first_seen; /* the handler's alone */
static bool catching;
static struct sigaction on_interrupt, on_termination;

static void note(int signal_number)
{
    if (!seen) {
        first_seen = time(NULL);
        seen = 1;
    } else if (time(NULL) - first_seen > ECHO_SECONDS) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
    }
}

void keel_interrupt_catch(void)
{
    struct sigaction action = {.sa_handler = note, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    seen = 0;
    catching = true;
    sigaction(SIGINT, &action, &on_interrupt);
    sigaction(SIGTERM, &action, &on_termination);
}

bool keel_interrupt_seen(void)
{
    return seen != 0;
}

void keel_interrupt_release(void)
{
    if (catching) {
        sigaction(SIGINT, &on_interrupt, NULL);
        sigaction(SIGTERM, &on_termination, NULL);
    }
    catching = false;
}
