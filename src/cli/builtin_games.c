/* The keel command. This is the only file outside games/ that knows any game. */
#include "cli/cli.h"

#include "racer/racer.h"

int main(int argc, char **argv)
{
    /* clang-format off */
    static const keel_game *const games[] = {
        &racer_game,
        NULL,
    };
    /* clang-format on */
    return keel_cli_main(argc, argv, games, false);
}
