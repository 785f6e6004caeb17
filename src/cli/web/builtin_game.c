/* The `main` of a built-in game, which the build names. */
#include "keel/main.h"

extern const keel_game KEEL_WEB_GAME;

int main(int argc, char **argv)
{
    return keel_main(argc, argv, &KEEL_WEB_GAME);
}
