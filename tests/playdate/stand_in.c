#include "stand_in.h"

#include "board/board.h"
#include "keel/format.h"
#include "keel/hash.h"
#include "keel/math.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

enum { STACK_SIZE = 64 << 10, PAINT = 0xA5, AUDIO_FRAMES = 256, MOST_ITEMS = 3 };

device_state device;

static struct hidden {
    device_handler *handler;
    int (*update)(void *user);
    uint32_t down, went_down, came_up;
    bool marked[LCD_ROWS];
    uint32_t audio_due; /* thousandths of a frame */
    int32_t item_count;
    struct {
        const char *title;
        void (*chosen)(void *user);
        void *user;
    } items[MOST_ITEMS];
    _Alignas(8) uint8_t stack[STACK_SIZE];
} hidden;

void device_require(bool holds, const char *format, ...)
{
    if (!holds) {
        va_list arguments;
        va_start(arguments, format);
        vfprintf(stderr, format, arguments);
        va_end(arguments);
        fputc('\n', stderr);
        exit(EXIT_FAILURE);
    }
}

/* Returns the mode as it was. Other processors are left in their usual one. */
static uint32_t swap_float_mode(uint32_t mode)
{
    uint32_t before = mode;
#if defined(__arm__)
    __asm__ volatile("vmrs %0, fpscr\n vmsr fpscr, %1" : "=&r"(before) : "r"(mode) : "memory");
    before &= 0x0FFFFF00; /* less its flags */
#elif defined(__SSE__)
    before = _mm_getcsr() & ~0x3Fu;
    _mm_setcsr(mode);
#endif
    return before;
}

void device_enter(void (*function)(void *argument), void *argument)
{
    /* Flushing to zero, and rounding that way too, which no game's hashes would survive. */
#ifdef __arm__
    const uint32_t awkward = 1 << 24 | 3 << 22;
#else
    const uint32_t awkward = 0x1F80 | 0x8040 | 0x6000;
#endif
    uint32_t usual = swap_float_mode(awkward), given = swap_float_mode(awkward); /* valgrind keeps only part of it */
#ifdef KEEL_ON_BOARD
    uint32_t start = board_timer();
    board_call_on_stack(argument, function, hidden.stack + STACK_SIZE);
    device.instructions = board_instructions_since(start);
#else
    function(argument);
#endif
    device_require(swap_float_mode(usual) == given, "the game left the FPU in another mode");
}

size_t device_stack_used(void)
{
    size_t untouched = 0;
    while (untouched < STACK_SIZE && hidden.stack[untouched] == PAINT) {
        untouched++;
    }
    return STACK_SIZE - untouched;
}

/* Each block follows its size, eight bytes past where malloc put it. */
static void *reallocate(void *block, size_t size)
{
    uint64_t *old = block ? (uint64_t *)block - 1 : NULL, *fresh = NULL;
    size_t old_size = old ? (size_t)*old : 0;
    if (size > 0) {
        fresh = device.heap - old_size + size <= device.heap_limit ? malloc(size + sizeof *fresh) : NULL;
        if (!fresh) {
            return NULL;
        }
        *fresh++ = size;
        memset(fresh, PAINT, size);
    }
    if (old && fresh) {
        memcpy(fresh, block, old_size < size ? old_size : size);
    }
    free(old);
    device.heap += size - old_size;
    device.most_heap = device.heap > device.most_heap ? device.heap : device.most_heap;
    return fresh;
}

static void log_to_console(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    keel_format_list(device.logged, sizeof device.logged, format, arguments);
    va_end(arguments);
}

static void report_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    keel_format_list(device.error, sizeof device.error, format, arguments);
    va_end(arguments);
}

static void set_update(int (*update)(void *user), void *user)
{
    hidden.update = update;
    device.host = user;
}

static unsigned get_milliseconds(void)
{
    return device.milliseconds;
}

static unsigned get_seconds(unsigned *milliseconds)
{
    (void)milliseconds;
    return 7;
}

static void get_buttons(PDButtons *down, PDButtons *went_down, PDButtons *came_up)
{
    *down = (PDButtons)hidden.down;
    *went_down = (PDButtons)hidden.went_down;
    *came_up = (PDButtons)hidden.came_up;
}

static int is_docked(void)
{
    return device.crank == DEVICE_DOCKED;
}

static float get_crank(void)
{
    return is_docked() ? 180 : device.crank;
}

static PDMenuItem *add_item(const char *title, void (*chosen)(void *user), void *user)
{
    device_require(hidden.item_count < MOST_ITEMS, "the system menu has no room for '%s'", title);
    hidden.items[hidden.item_count].title = title;
    hidden.items[hidden.item_count].chosen = chosen;
    hidden.items[hidden.item_count].user = user;
    return (PDMenuItem *)&hidden.items[hidden.item_count++];
}

static void remove_items(void)
{
    hidden.item_count = 0;
}

static void set_refresh_rate(float rate)
{
    device.refresh_rate = rate;
}

static uint8_t *get_frame(void)
{
    return (uint8_t *)device.frame;
}

static void mark_rows(int first, int last)
{
    device_require(0 <= first && first <= last && last < LCD_ROWS, "there are no rows %d to %d", first, last);
    memset(hidden.marked + first, true, (size_t)(last - first) + 1);
}

static void get_bitmap(LCDBitmap *bitmap, int *width, int *height, int *stride, uint8_t **mask, uint8_t **bits)
{
    *width = bitmap->width;
    *height = bitmap->height;
    *stride = sizeof bitmap->bits[0];
    *mask = (uint8_t *)bitmap->mask;
    *bits = (uint8_t *)bitmap->bits;
}

static SoundSource *add_source(int (*fill)(void *user, int16_t *left, int16_t *right, int frames), void *user,
                               int stereo)
{
    device_require(stereo, "the stand-in plays stereo only");
    device.fill_audio = fill;
    device.audio_user = user;
    return (SoundSource *)&device.fill_audio;
}

static int remove_source(SoundSource *source)
{
    device_require(source == (SoundSource *)&device.fill_audio, "there is no such source of sound");
    device.fill_audio = NULL;
    return 1;
}

static void handle(void *event)
{
    static const struct playdate_sys system = {set_update,       reallocate,  log_to_console, report_error,
                                               get_milliseconds, get_seconds, get_buttons,    is_docked,
                                               get_crank,        add_item,    remove_items};
    static const struct playdate_display display = {set_refresh_rate};
    static const struct playdate_graphics graphics = {get_frame, mark_rows, get_bitmap};
    static const struct playdate_sound sound = {add_source, remove_source};
    static PlaydateAPI api = {&system, &display, &graphics, &sound, &device_file_api, &device_lua_api};
    hidden.handler(&api, *(PDSystemEvent *)event, 0);
}

void device_send(PDSystemEvent event)
{
    device_enter(handle, &event);
    if (event == kEventPause || event == kEventLock) {
        memset(device.display, PAINT, sizeof device.display); /* the system's own screens */
    }
}

void device_reset(void)
{
    memset(&device, 0, sizeof device);
    memset(&hidden, 0, sizeof hidden);
    memset(hidden.stack, PAINT, STACK_SIZE);
    memset(device.frame, 0xFF, sizeof device.frame);
    device.milliseconds = UINT32_MAX - 1000; /* so that it soon wraps */
    device.crank = DEVICE_DOCKED;
    device.heap_limit = 8 << 20;
    device_reset_lua();
}

void device_launch(device_handler *handler)
{
    hidden.handler = handler;
    device_send(kEventInit);
    if (!hidden.update && !device.error[0]) {
        device_send(kEventInitLua);
    }
}

void device_set_buttons(uint32_t buttons)
{
    hidden.went_down |= buttons & ~hidden.down;
    hidden.came_up |= hidden.down & ~buttons;
    hidden.down = buttons;
}

static void play_audio(uint32_t milliseconds)
{
    device.loudest = 0;
    for (hidden.audio_due += milliseconds * 44100; hidden.audio_due >= AUDIO_FRAMES * 1000;
         hidden.audio_due -= AUDIO_FRAMES * 1000) {
        int16_t samples[2][AUDIO_FRAMES] = {{0}};
        if (device.fill_audio) {
            device.fill_audio(device.audio_user, samples[0], samples[1], AUDIO_FRAMES);
        }
        device.sound = keel_hash(samples, sizeof samples, device.sound);
        for (int32_t i = 0; i < AUDIO_FRAMES; i++) {
            device.loudest = keel_max_int(device.loudest, abs(samples[0][i]));
        }
    }
}

static void update(void *wants_showing)
{
    *(int *)wants_showing = hidden.update(device.host);
}

void device_frame(uint32_t milliseconds)
{
    int wants_showing = 1;
    device.milliseconds += milliseconds;
    play_audio(milliseconds);
    if (hidden.update) {
        device_enter(update, &wants_showing);
    }
    hidden.went_down = hidden.came_up = 0;
    device.rows_sent = 0;
    for (int32_t y = 0; wants_showing && y < LCD_ROWS; y++) {
        if (hidden.marked[y]) {
            memcpy(device.display[y], device.frame[y], LCD_COLUMNS / 8);
            memset(device.display[y] + LCD_COLUMNS / 8, 0, LCD_ROWSIZE - LCD_COLUMNS / 8);
            hidden.marked[y] = false;
            device.rows_sent++;
        }
    }
    device.pictures = keel_hash(device.display, sizeof device.display, device.pictures);
}

void device_choose(const char *title)
{
    device_send(kEventPause);
    device.milliseconds += 5000;
    int32_t item = 0;
    while (title && item < hidden.item_count && strcmp(hidden.items[item].title, title) != 0) {
        item++;
    }
    if (title) {
        device_require(item < hidden.item_count, "the system menu has no '%s'", title);
        device_enter(hidden.items[item].chosen, hidden.items[item].user);
    }
    hidden.went_down = hidden.came_up = 0;
    device_send(kEventResume);
}
