/* The browser host's half in C. page/machine.js is the other: it supplies the imports and calls the exports. */
#ifndef KEEL_HOST_WEB_H
#define KEEL_HOST_WEB_H

#include "host/web/linkage.h"
#include "keel/app.h"

/* Neither returns: each throws through the C frames to the JavaScript that called them. */
KEEL_WEB_IMPORT(fail) _Noreturn void keel_page_fail(const char *message);
KEEL_WEB_IMPORT(leave_main) _Noreturn void keel_page_leave_main(void);

KEEL_WEB_IMPORT(milliseconds) double keel_page_milliseconds(void);
KEEL_WEB_IMPORT(log) void keel_page_log(bool is_problem, const char *text);

/* A shelf is a set of named files. The page's own holds what the export put there. */
typedef enum keel_shelf { KEEL_SHELF_SAVES, KEEL_SHELF_FILES, KEEL_SHELF_PAGE } keel_shelf;

/* Returns the file's size, or -1 if there is none. It is copied only if it fits. */
KEEL_WEB_IMPORT(read) int32_t keel_page_read(keel_shelf shelf, const char *name, void *buffer, size_t capacity);
KEEL_WEB_IMPORT(write) bool keel_page_write_file(keel_shelf shelf, const char *name, const void *bytes, size_t size);
KEEL_WEB_IMPORT(rename) bool keel_page_rename(keel_shelf shelf, const char *from, const char *to);

/* Each instance of the module runs one app, and is thrown away afterwards. */
extern keel_app *keel_web_app;

void keel_web_create_app(const keel_game *game);

keel_files keel_web_files(keel_shelf shelf);

/* Zeroed, and never freed. Fails the page if memory has run out. */
KEEL_WEB_EXPORT(allocate) void *keel_web_allocate(size_t size);

/* Runs the game's `main`, as far as its call of keel_main. */
KEEL_WEB_EXPORT(boot) void keel_web_boot(void);

/* `level` and `seed` are as on the command line, or empty. */
KEEL_WEB_EXPORT(play) void keel_web_play(const char *level, const char *seed, uint32_t any_seed, bool autopilot);

/* Verifies a replay, then opens it to be watched. Returns the verdict. */
KEEL_WEB_EXPORT(watch) const char *keel_web_watch(const void *bytes, size_t size);

KEEL_WEB_EXPORT(mode) const char *keel_web_mode(void);
KEEL_WEB_EXPORT(command) void keel_web_command(const char *line);
KEEL_WEB_EXPORT(store) void keel_web_store(void);

/* Hands the page the run that is under way, if there is one, as it does each run that ends. */
KEEL_WEB_EXPORT(record) void keel_web_record(void);

/* Returns the picture as red, green, blue and alpha bytes. */
KEEL_WEB_EXPORT(frame) const uint32_t *keel_web_frame(double milliseconds);

/* Returns `frames` pairs of samples, of KEEL_WEB_MAX_FRAMES at most. */
enum { KEEL_WEB_MAX_FRAMES = 16384 };
KEEL_WEB_EXPORT(sound) const int16_t *keel_web_sound(int32_t frames);

KEEL_WEB_EXPORT(fullscreen) bool keel_web_fullscreen(void);
KEEL_WEB_EXPORT(rumble) float keel_web_rumble(int32_t device);

/* The page names controls and kinds of event in words, so that it holds no copy of their numbers. */
KEEL_WEB_EXPORT(control) keel_control keel_web_control(const char *name);
enum { KEEL_WEB_TOUCH_DEVICE = 1000 }; /* the sticks and buttons on a touch screen */
KEEL_WEB_EXPORT(feed)
void keel_web_feed(const char *kind, keel_control control, int32_t device, float value, int32_t x, int32_t y);
KEEL_WEB_EXPORT(type) void keel_web_type(const char *text);
KEEL_WEB_EXPORT(pause) void keel_web_pause(void);

/* "action" or "axis", its name and its controls, with tabs between. Empty past the last. */
KEEL_WEB_EXPORT(binding) const char *keel_web_binding(int32_t index);

#endif
