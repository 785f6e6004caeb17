/* Games in Lua for tests, in a folder of their own. There is one at a time. */
#ifndef KEEL_TEST_SCRIPTED_H
#define KEEL_TEST_SCRIPTED_H

#include "keel/app.h"

/* `source` is main.lua, or "@FOLDER" to copy in a folder of the project. The starter's level and art are there too. */
const keel_game *test_script(const char *source);
/* Its game in an app that has gone straight into `level`, or to the title if that is NULL. */
keel_app *test_script_app(const char *source, const char *level, keel_app_desc desc);

/* Writes a file of the folder, as an editor would. */
void test_script_write(const char *name, const char *text);
/* Imports the folder again, hands it to the app, and frees the old pack. */
keel_status test_script_reload(keel_app *app, keel_error *error);

/* How far the scripts' clock moves each time that it is read; 0 at first. */
extern double test_script_clock_step;

/* The lines printed since the last call. */
const char *test_script_printed(void);

#endif
