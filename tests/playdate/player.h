/* keel_playdate_player runs a game on the stand-in, by a script. A script's lines are:
 *
 *     frame MILLISECONDS BUTTONS CRANK   a frame, with these bits held and the crank at these tenths of a degree, or
 * -10 menu ITEM                          chooses from the system menu lock                               locks the
 * device, and wakes it console LINE                       queues a line of Keel's console mark NAME prints the hashes,
 * and writes the display to NAME.pbm replay FILE                        writes the run so far as a replay image WIDTH
 * HEIGHT, pixel X Y WHITE   make the image that Lua passes as object 0 call FUNCTION VALUE...             from Lua. A
 * value is its type's letter, then its text, or its bits in hex.
 */
#ifndef KEEL_TEST_PLAYER_H
#define KEEL_TEST_PLAYER_H

#include "stand_in.h"

#include "keel/app.h"

#define PLAYER_TYPE_LETTERS "nbifst--o" /* in the order of enum LuaType */

/* player.c. Does a line, and adds it to the script that is being written, if one is. */
void player_do(const char *format, ...) KEEL_PRINTF(1);
void player_note(const char *line);
void player_write_display(const char *name, const uint8_t (*rows)[LCD_ROWSIZE]);
keel_app *player_app(void);

/* loader.c. Loads pdex.elf on the Cortex-M7, and pdex.so on the desktop. `size` is of its code and data. */
device_handler *player_load(const char *path, size_t *size);

/* hands.c, on the desktop: takes a game from its title to an ending, and through each level, with the device's
 * controls. */
void player_play_by_hand(void);

/* lua_player.c, on the desktop: runs the example until its race is over. */
void player_play_lua(const char *path);

#endif
