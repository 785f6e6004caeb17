/* keel_main in a browser, and the call of the game's own `main` that leads to it. */
#include "keel/main.h"

#include "host/web/web.h"

int main(int argc, char **argv);

/* The desktop's keel_main returns when the game is over. This one must leave before it begins, and does so without
 * unwinding the stack, so that a game which lives in `main`'s own variables stays whole. */
int keel_main(int argc, char **argv, const keel_game *game)
{
    (void)argc, (void)argv;
    keel_web_create_app(game);
    keel_page_leave_main();
}

void keel_web_boot(void)
{
    main(1, (char *[]){"game", NULL});
    keel_page_fail("the game's main returned without calling keel_main");
}
