/* Drives an app as a host would. */
#ifndef KEEL_TEST_APP_DRIVER_H
#define KEEL_TEST_APP_DRIVER_H

#include "keel/app.h"

/* With room to rewind, in 48 MB that every call uses again. */
keel_app *test_app(keel_app_desc desc);

/* The same at its title, with its saves in `saves` if that is not NULL. */
keel_app *test_app_at_title(const keel_game *game, const keel_files *saves);

/* Frames of exactly one tick at 60 a second. Returns the last. */
const keel_canvas *test_app_frames(keel_app *app, int count);

void test_app_key(keel_app *app, keel_control key, bool down);

/* Presses and releases a key, then runs a frame. */
void test_app_tap(keel_app *app, keel_control key);

/* The label of a row of the menu that is showing. */
const char *test_app_row(const keel_app *app, int32_t row);
/* What stands at the right of the row with this label. */
const char *test_app_detail(const keel_app *app, const char *label);
/* -1 if there is none. */
int32_t test_app_find_row(const keel_app *app, const char *label);
/* Presses Down until that row is selected, and then Enter. Returns a frame of what follows. */
const keel_canvas *test_app_choose(keel_app *app, const char *label);

/* Waits until a decided run has shown its ending, and presses Enter. */
void test_app_leave_ending(keel_app *app);
/* The level being played; "" at the title. */
const char *test_app_level(const keel_app *app);

/* Runs a console line, which must succeed. */
void test_app_type(keel_app *app, const char *line);

#endif
