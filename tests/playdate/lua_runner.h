/* The desktop's Lua 5.4 in the place of the device's: the classes that C registered, and enough of `playdate` to run
 * the example. The device's numbers have 32 bits and these have 64, so sums done in Lua may differ in their last
 * digits. */
#ifndef KEEL_TEST_LUA_RUNNER_H
#define KEEL_TEST_LUA_RUNNER_H

#include "stand_in.h"

/* Call after device_launch. `observe`, which may be NULL, sees each call into C before it is made. */
void lua_runner_open(void (*observe)(const char *name, const device_values *arguments));
/* Returns the error, or NULL. */
const char *lua_runner_do(const char *code);
void lua_runner_close(void);

/* What Lua's own drawing calls paint on, while no image is pushed. */
extern uint8_t lua_runner_screen[LCD_ROWS][LCD_ROWSIZE];

#endif
