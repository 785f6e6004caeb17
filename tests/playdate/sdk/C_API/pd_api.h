/* A stand-in for the Playdate's C API, for the tests. It has only the members and constants that Keel uses, with their
 * real types and values, but none of the real layout: a binary built against it runs on stand_in.c and nothing else. */
#ifndef KEEL_TEST_PD_API_H
#define KEEL_TEST_PD_API_H

#include <stddef.h>
#include <stdint.h>

#if !TARGET_EXTENSION
#error "the real header declares next to nothing without TARGET_EXTENSION"
#endif

enum { LCD_COLUMNS = 400, LCD_ROWS = 240, LCD_ROWSIZE = 52 };

typedef struct LCDBitmap LCDBitmap;
typedef struct LuaUDObject LuaUDObject;
typedef struct lua_val lua_val;
typedef struct PDMenuItem PDMenuItem;
typedef struct SoundSource SoundSource;
typedef void SDFile;
typedef void *lua_State;

typedef enum {
    kEventInit,
    kEventInitLua,
    kEventLock,
    kEventUnlock,
    kEventPause,
    kEventResume,
    kEventTerminate,
    kEventLowPower = 9
} PDSystemEvent;
typedef enum {
    kButtonLeft = 1,
    kButtonRight = 2,
    kButtonUp = 4,
    kButtonDown = 8,
    kButtonB = 16,
    kButtonA = 32
} PDButtons;
typedef enum { kFileReadData = 2, kFileWrite = 4 } FileOptions;
enum LuaType { kTypeNil, kTypeBool, kTypeInt, kTypeFloat, kTypeString, kTypeTable, kTypeObject = 8 };

typedef struct {
    unsigned size;
} FileStat;

typedef struct {
    const char *name;
    int (*func)(lua_State *unused);
} lua_reg;

struct playdate_sys {
    void (*setUpdateCallback)(int (*update)(void *user), void *user);
    void *(*realloc)(void *block, size_t size);
    void (*logToConsole)(const char *format, ...);
    void (*error)(const char *format, ...);
    unsigned (*getCurrentTimeMilliseconds)(void);
    unsigned (*getSecondsSinceEpoch)(unsigned *milliseconds);
    void (*getButtonState)(PDButtons *down, PDButtons *went_down, PDButtons *came_up);
    int (*isCrankDocked)(void);
    float (*getCrankAngle)(void);
    PDMenuItem *(*addMenuItem)(const char *title, void (*chosen)(void *user), void *user);
    void (*removeAllMenuItems)(void);
};

struct playdate_display {
    void (*setRefreshRate)(float frames_a_second);
};

struct playdate_graphics {
    uint8_t *(*getFrame)(void);
    void (*markUpdatedRows)(int first, int last);
    void (*getBitmapData)(LCDBitmap *bitmap, int *width, int *height, int *stride, uint8_t **mask, uint8_t **bits);
};

struct playdate_sound {
    SoundSource *(*addSource)(int (*fill)(void *user, int16_t *left, int16_t *right, int frames), void *user,
                              int stereo);
    int (*removeSource)(SoundSource *source);
};

struct playdate_file {
    int (*stat)(const char *name, FileStat *about);
    SDFile *(*open)(const char *name, FileOptions mode);
    int (*read)(SDFile *file, void *bytes, unsigned size);
    int (*write)(SDFile *file, const void *bytes, unsigned size);
    int (*close)(SDFile *file);
    int (*rename)(const char *from, const char *to);
    int (*unlink)(const char *name, int recursive);
    const char *(*geterr)(void);
};

struct playdate_lua {
    int (*registerClass)(const char *name, const lua_reg *functions, const lua_val *constants, int no_objects,
                         const char **cause);
    int (*getArgCount)(void);
    enum LuaType (*getArgType)(int place, const char **class_name);
    int (*argIsNil)(int place);
    int (*getArgInt)(int place);
    float (*getArgFloat)(int place);
    const char *(*getArgString)(int place);
    void *(*getArgObject)(int place, char *class_name, LuaUDObject **handle);
    LCDBitmap *(*getBitmap)(int place);
    void (*pushNil)(void);
    void (*pushBool)(int value);
    void (*pushInt)(int value);
    void (*pushFloat)(float value);
    void (*pushString)(const char *text);
    LuaUDObject *(*pushObject)(void *object, char *class_name, int slots);
};

typedef struct PlaydateAPI {
    const struct playdate_sys *system;
    const struct playdate_display *display;
    const struct playdate_graphics *graphics;
    const struct playdate_sound *sound;
    const struct playdate_file *file;
    const struct playdate_lua *lua;
} PlaydateAPI;

int eventHandler(PlaydateAPI *playdate, PDSystemEvent event, uint32_t argument);

#endif
