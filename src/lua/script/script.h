/* A game written in Lua, as a keel_game. Its scripts and assets are one pack, in which main.lua is "main".
 *
 *     keel_script_desc desc = {.name = "mygame", .pack = pack};
 *     keel_script *script = keel_script_init(malloc(keel_script_size()), keel_script_size(), &desc, &error);
 *     keel_app_init(memory, size, &(keel_app_desc){.game = keel_script_game(script)}, &error);
 *
 * It needs no files and calls no allocator. docs/lua.md is the manual. */
#ifndef KEEL_LUA_SCRIPT_SCRIPT_H
#define KEEL_LUA_SCRIPT_SCRIPT_H

#include "keel/game.h"

typedef struct keel_script keel_script;

/* `name` and `pack` are required. The strings and the pack must last as long as the game uses them. */
typedef struct keel_script_desc {
    const char *name;
    const keel_pack *pack;
    const char *folder; /* where it came from, for replays to name; NULL for `name` */

    void *user;
    void (*print)(void *user, const char *line); /* what scripts print, besides going to the console */
    /* Seconds of processor time. With it, an endless loop round a slow call is stopped long before its instructions
     * are counted out. */
    double (*clock)(void *user);
} keel_script_desc;

/* About 16 MB, of which only what the menus need is touched. A level takes as much again of its session's memory. */
size_t keel_script_size(void);

/* Runs main.lua to learn what the game is. NULL, with the file, line and traceback, if that fails. The script points
 * into itself, so it cannot be moved, and it serves one app at a time. */
keel_script *keel_script_init(void *memory, size_t size, const keel_script_desc *desc, keel_error *error);

const keel_game *keel_script_game(const keel_script *script);

/* What the session's level has allocated since it began, garbage included. */
uint64_t keel_script_allocated(const keel_scene *scene);

#endif
