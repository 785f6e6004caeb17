/* A make-believe Playdate behind sdk/C_API/pd_api.h, on the desktop or the emulated Cortex-M7. It is as awkward as the
 * real one may be: its heap is aligned to 8 and holds junk, reads come short, the FPU is left flushing to zero, and the
 * display shows only rows that were marked. A broken rule ends the program. */
#ifndef KEEL_TEST_STAND_IN_H
#define KEEL_TEST_STAND_IN_H

#include "keel/common.h"

#include <pd_api.h>

#define DEVICE_DOCKED (-1.0f)

enum { DEVICE_MOST_FILES = 8, DEVICE_MOST_VALUES = 300, DEVICE_IMAGE_SIDE = 256 };

typedef int device_handler(PlaydateAPI *playdate, PDSystemEvent event, uint32_t argument);

typedef struct device_file {
    char name[64]; /* empty if the slot is free */
    uint8_t *bytes;
    unsigned size, read;
} device_file;

typedef struct device_state {
    /* The tester's to set. */
    uint32_t milliseconds;
    float crank; /* degrees, or DEVICE_DOCKED */
    size_t heap_limit;
    bool disk_full;

    uint8_t frame[LCD_ROWS][LCD_ROWSIZE], display[LCD_ROWS][LCD_ROWSIZE];
    int32_t rows_sent; /* by the last frame */
    float refresh_rate;
    uint64_t pictures, sound; /* hashes of all so far */
    int32_t loudest;          /* in the last frame */
    size_t heap, most_heap;
    char error[600], logged[600]; /* the last of each */
    void *host;                   /* what the update callback is given */
    int (*fill_audio)(void *user, int16_t *left, int16_t *right, int frames);
    void *audio_user;

    /* Counted on the Cortex-M7 only, where the game runs on a stack of its own. */
    uint32_t instructions; /* of the last call */
} device_state;

extern device_state device;
extern device_file device_files[DEVICE_MOST_FILES]; /* these outlast a restart */

void device_require(bool holds, const char *format, ...) KEEL_PRINTF(2);

/* Forgets all but the files. device_launch then starts a game, in C or for Lua. */
void device_reset(void);
void device_launch(device_handler *handler);
void device_send(PDSystemEvent event);
void device_set_buttons(uint32_t buttons);
/* Lets that much time pass, with the sound that goes with it, then updates the game and the display. */
void device_frame(uint32_t milliseconds);
/* Opens the system menu for a while, and leaves it by this item, or by none if NULL. */
void device_choose(const char *title);
void device_enter(void (*function)(void *argument), void *argument);
size_t device_stack_used(void);

/* stand_in_files.c */
extern const struct playdate_file device_file_api;
device_file *device_find_file(const char *name);
void device_erase_files(void);

/* stand_in_lua.c: the API's half of a call from Lua. Objects are known by number, in order of creation. */
typedef struct device_value {
    enum LuaType type;
    int32_t integer; /* also a boolean, and an object's number, which is 0 for the one image */
    float number;
    const char *text; /* also an object's class */
} device_value;

typedef struct device_values {
    device_value items[DEVICE_MOST_VALUES];
    int32_t count;
} device_values;

struct LCDBitmap {
    int width, height;
    uint8_t bits[DEVICE_IMAGE_SIDE][DEVICE_IMAGE_SIDE / 8], mask[DEVICE_IMAGE_SIDE][DEVICE_IMAGE_SIDE / 8];
};

typedef struct device_class {
    const char *name;
    const lua_reg *functions;
} device_class;

extern const struct playdate_lua device_lua_api;
extern LCDBitmap device_image;
extern device_class device_classes[8]; /* ends with {0} */
extern uint64_t device_results_hash;

/* `name` is such as "keel.water.step". After a failure `device.error` is set. */
const device_values *device_call(const char *name, const device_values *arguments);
void device_reset_lua(void);

#endif
