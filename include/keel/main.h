/* Gives a game of your own the commands that the built-in ones have. It is in the desktop library, not the core.
 *
 *     int main(int argc, char **argv)
 *     {
 *         return keel_main(argc, argv, &pong_game);
 *     }
 *
 * `pong` then plays, and `pong sim --runs 100`, `pong shot --out pong.png` and the rest need no GAME. */
#ifndef KEEL_MAIN_H
#define KEEL_MAIN_H

#include "keel/game.h"

KEEL_BEGIN_DECLS

/* Returns the exit status: 0, 1 for bad input or a failed check, or 2 for wrong usage. */
int keel_main(int argc, char **argv, const keel_game *game);

KEEL_END_DECLS

#endif
