/* One trial calls one function with sound samples, of which one number is spoiled. */
#ifndef KEEL_TEST_TRIAL_H
#define KEEL_TEST_TRIAL_H

#include "keel/keel.h"

#include <string.h>

enum { TRIAL_ARRAY_LENGTH = 4, TRIAL_BUFFER_SIZE = 1 << 13, TRIAL_BLOCK_SIZE = 1 << 18, TRIAL_APP_SIZE = 1 << 21 };

typedef struct trial_function {
    const char *name;
    void (*call)(void);
} trial_function;

/* Written by generate.lua. It ends with {0}. */
extern const trial_function trial_functions[];

/* Zeroed, and freed after the trial. The call must add no NaN or infinity to the first kind. */
void *trial_memory(size_t size);
void *trial_scratch(size_t size);
void *trial_array(size_t item_size, void (*fill)(void *item));

/* A trial that asks is run on both kinds of canvas. */
keel_canvas_format trial_format(void);

/* Counts the samples made in this trial, so that two of a type can differ. */
int32_t trial_turn(void);

/* These name the numbers that follow. In state that Keel made, only floats are spoiled, and they may stay so. */
void trial_argument(const char *name);
void trial_enter(const char *type, bool is_state);
void trial_leave(void);

typedef enum trial_limit { ANY_VALUE, NO_LARGER, ZERO_ONLY } trial_limit;

void offer_float(float *number, const char *name);
void offer_double(double *number, const char *name);
void offer_integer(void *number, size_t size, trial_limit limit, const char *name);

/* A mixer does little with a number until it renders, so this one will after the call. */
void trial_then_render(keel_mixer *mixer);

/* Ends the trial, because a block to call the function on was refused. */
_Noreturn void trial_refused(void);
void trial_lacks_sample(const char *type);

void trial_begin(void);
void trial_keep(const void *result, size_t size);
void trial_end(bool succeeded);

/* In samples.c. */
void trial_load_assets(void);
keel_draw_call trial_draw_nothing;
keel_height_function trial_height;
bool trial_write(void *user, const char *text, size_t size);
keel_status trial_command(const keel_console_call *call, keel_error *error);

#endif
