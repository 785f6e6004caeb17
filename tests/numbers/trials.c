/* Gives every public function NaN, infinity, zero, negative and huge numbers, one at a time: in its arguments, in the
 * structs that they point to, and in the descriptors of the blocks that it works on. A function fails if it crashes,
 * hangs, trips a sanitizer, or leaves a NaN or infinity in its result or in memory that it was handed.
 *
 * usage: numbers [PART OF A FUNCTION'S NAME] */
#include "numbers/trial.h"

#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static const double bad_floats[] = {NAN, INFINITY, -INFINITY, 0, -1, -1e9, 1e9};
static const int64_t bad_integers[] = {0, -1, INT32_MIN, INT32_MAX};

enum { UNSPOILED = -1, MAX_BLOCKS = 64, MAX_DEPTH = 8, HANG_SECONDS = 10 };

/* Trials run in a child process. It shares this with its parent, which after a crash goes on from the next number. */
static struct progress {
    int32_t function, number, value, format;
    int32_t trials, failures;
    char spoiled[200];
} * at;

static struct {
    int32_t offered, turn, value_count;
    bool asked_for_format, spoiled_state;
    const char *argument;
    struct {
        const char *type;
        bool is_state;
    } path[MAX_DEPTH];
    int32_t depth;
    struct {
        void *memory;
        size_t watched_size;
    } blocks[MAX_BLOCKS];
    int32_t block_count;
    size_t bad_before;
    keel_mixer *mixer;
    bool failed;
} trial;

static jmp_buf refusal;

static void fail(const char *what)
{
    printf("%s, given %s: %s\n", trial_functions[at->function].name, at->spoiled, what);
    fflush(stdout);
    at->failures++;
    trial.failed = true;
}

void *trial_scratch(size_t size)
{
    if (trial.block_count == MAX_BLOCKS) {
        abort();
    }
    return trial.blocks[trial.block_count++].memory = calloc(1, size);
}

void *trial_memory(size_t size)
{
    void *memory = trial_scratch(size);
    trial.blocks[trial.block_count - 1].watched_size = size < TRIAL_BLOCK_SIZE ? size : TRIAL_BLOCK_SIZE;
    return memory;
}

void *trial_array(size_t item_size, void (*fill)(void *item))
{
    uint8_t *items = trial_memory(TRIAL_ARRAY_LENGTH * item_size);
    for (size_t i = 0; i < TRIAL_ARRAY_LENGTH; i++) {
        fill(items + i * item_size);
    }
    return items;
}

keel_canvas_format trial_format(void)
{
    trial.asked_for_format = true;
    return (keel_canvas_format)at->format;
}

int32_t trial_turn(void)
{
    return trial.turn++;
}

void trial_argument(const char *name)
{
    trial.argument = name;
}

static bool in_state(void)
{
    return trial.depth > 0 && trial.path[trial.depth - 1].is_state;
}

void trial_enter(const char *type, bool is_state)
{
    trial.path[trial.depth].type = type;
    trial.path[trial.depth].is_state = is_state || in_state();
    trial.depth++;
}

void trial_leave(void)
{
    trial.depth--;
}

/* True if this is the trial's number, of which `value_count` bad values are then tried. */
static bool take(const char *name, int32_t value_count, double value)
{
    if (trial.offered++ != at->number) {
        return false;
    }
    int length = snprintf(at->spoiled, sizeof at->spoiled, "%g for %s", value, trial.argument);
    for (int32_t i = 0; i < trial.depth; i++) {
        length += snprintf(at->spoiled + length, sizeof at->spoiled - (size_t)length, " > %s", trial.path[i].type);
    }
    snprintf(at->spoiled + length, sizeof at->spoiled - (size_t)length, "%s%s", name[0] ? "." : "", name);
    trial.value_count = value_count;
    trial.spoiled_state = in_state();
    return true;
}

void offer_double(double *number, const char *name)
{
    if (take(name, KEEL_COUNT_OF(bad_floats), bad_floats[at->value])) {
        *number = bad_floats[at->value];
    }
}

void offer_float(float *number, const char *name)
{
    if (take(name, KEEL_COUNT_OF(bad_floats), bad_floats[at->value])) {
        *number = (float)bad_floats[at->value];
    }
}

void offer_integer(void *number, size_t size, trial_limit limit, const char *name)
{
    static const int32_t counts[] = {[ANY_VALUE] = KEEL_COUNT_OF(bad_integers), [NO_LARGER] = 3, [ZERO_ONLY] = 1};
    int64_t value = bad_integers[at->value % KEEL_COUNT_OF(bad_integers)];
    if (!in_state() && take(name, counts[limit], (double)value)) {
        memcpy(number, &value, size); /* the low bytes */
    }
}

void trial_then_render(keel_mixer *mixer)
{
    trial.mixer = mixer;
}

void trial_refused(void)
{
    longjmp(refusal, 1);
}

void trial_lacks_sample(const char *type)
{
    char message[200];
    snprintf(message, sizeof message, "add a sample of %s to samples.c or rules.lua", type);
    fail(message);
}

/* Blocks are opaque, so this looks for the bits of infinity, and of the only NaNs that arithmetic makes. */
static size_t count_bad_floats(void)
{
    size_t count = 0;
    for (int32_t i = 0; i < trial.block_count; i++) {
        const uint32_t *words = trial.blocks[i].memory;
        for (size_t word = 0; word < trial.blocks[i].watched_size / sizeof *words; word++) {
            count += (words[word] & 0x7FBFFFFF) == 0x7F800000;
        }
    }
    return count;
}

void trial_begin(void)
{
    trial.bad_before = count_bad_floats();
}

void trial_keep(const void *result, size_t size)
{
    memcpy(trial_memory(size), result, size);
}

void trial_end(bool succeeded)
{
    if (trial.mixer) {
        enum { FRAMES = 600 };
        keel_mixer_render(trial.mixer, trial_scratch(2 * FRAMES * sizeof(int16_t)), FRAMES);
    }
    if (at->number == UNSPOILED && !succeeded) {
        fail("it refuses them, so bad numbers would not be reached; mend samples.c or rules.lua");
    } else if (!trial.spoiled_state && count_bad_floats() > trial.bad_before) {
        fail("it leaves a NaN or an infinity");
    }
}

static void run_trial(void)
{
    memset(&trial, 0, sizeof trial);
    trial.argument = "a block";
    snprintf(at->spoiled, sizeof at->spoiled, "sound arguments");
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = HANG_SECONDS}, NULL);
    if (setjmp(refusal) == 0) {
        trial_functions[at->function].call();
    } else if (at->number == UNSPOILED) {
        trial_end(false);
    }
    for (int32_t i = 0; i < trial.block_count; i++) {
        free(trial.blocks[i].memory);
    }
    at->trials++;
}

static void go_to_next_number(void)
{
    at->number++;
    at->value = at->format = 0;
}

static void try_function(void)
{
    do {
        run_trial();
        if (!trial.failed && trial.asked_for_format && at->format == KEEL_CANVAS_MONO) {
            at->format = KEEL_CANVAS_COLOR;
        } else if (!trial.failed && at->value + 1 < trial.value_count) {
            at->format = KEEL_CANVAS_MONO;
            at->value++;
        } else if (at->number + 1 < trial.offered || trial.value_count > 0) {
            go_to_next_number();
        } else {
            return;
        }
    } while (true);
}

static void try_functions(const char *filter)
{
    for (; trial_functions[at->function].name; at->function++) {
        if (strstr(trial_functions[at->function].name, filter)) {
            try_function();
        }
        at->number = UNSPOILED;
        at->value = at->format = 0;
    }
}

static struct progress *shared_progress(void)
{
    FILE *file = tmpfile();
    void *memory = file && ftruncate(fileno(file), sizeof *at) == 0
                       ? mmap(NULL, sizeof *at, PROT_READ | PROT_WRITE, MAP_SHARED, fileno(file), 0)
                       : MAP_FAILED;
    if (memory == MAP_FAILED) {
        perror("cannot share memory");
        exit(1);
    }
    fclose(file);
    return memory;
}

int main(int argc, char **argv)
{
    trial_load_assets();
    at = shared_progress();
    at->number = UNSPOILED;
    while (trial_functions[at->function].name) {
        pid_t child = fork();
        if (child == 0) {
            try_functions(argc > 1 ? argv[1] : "");
            _exit(0);
        }
        int status;
        if (child < 0 || waitpid(child, &status, 0) != child) {
            perror("cannot run the trials");
            return 1;
        }
        if (status != 0) {
            fail(WIFSIGNALED(status) && WTERMSIG(status) == SIGVTALRM ? "it hangs" : "it crashes");
            if (strcmp(at->spoiled, "sound arguments") == 0) {
                at->function++;
                at->number = UNSPOILED - 1;
            }
            go_to_next_number();
        }
    }
    printf("%d trials of %d functions, %d failures\n", at->trials, at->function, at->failures);
    return at->failures > 0 || at->trials == 0;
}
