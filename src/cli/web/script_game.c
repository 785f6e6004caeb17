/* The `main` of every game in Lua. The page holds the game's name and its pack. */
#include "host/web/lua/setjmp.h"
#include "host/web/web.h"

#include "keel/main.h"
#include "lua/script/script.h"

void keel_web_lua_attempt(keel_web_protected *work, struct lua_State *lua, void *user)
{
    work(lua, user);
}

/* Followed by a zero. */
static void *read_from_page(const char *name, size_t *size)
{
    int32_t found = keel_page_read(KEEL_SHELF_PAGE, name, NULL, 0);
    if (found < 0) {
        keel_page_fail("a part of the page is missing; export the game again");
    }
    *size = (size_t)found;
    void *bytes = keel_web_allocate(*size + 1);
    keel_page_read(KEEL_SHELF_PAGE, name, bytes, *size);
    return bytes;
}

static double read_seconds(void *user)
{
    (void)user;
    return keel_page_milliseconds() / 1000;
}

int main(int argc, char **argv)
{
    keel_error error;
    size_t size = 0;
    keel_script_desc desc = {.name = read_from_page("game.name", &size), .clock = read_seconds};
    const void *bytes = read_from_page("game.pack", &size);
    desc.pack = keel_pack_check(bytes, size, &error);
    keel_script *script =
        desc.pack ? keel_script_init(keel_web_allocate(keel_script_size()), keel_script_size(), &desc, &error) : NULL;
    if (!script) {
        keel_page_fail(error.message);
    }
    return keel_main(argc, argv, keel_script_game(script));
}
