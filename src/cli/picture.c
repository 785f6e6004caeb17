#include "cli/picture.h"

#include "host/headless/film.h"
#include "import/source.h"

int keel_cli_write_picture(keel_launch *launch, uint32_t usual_ticks, uint32_t most_ticks)
{
    const keel_cli *cli = launch->cli;
    const char *path = keel_cli_value(cli, "out");
    int64_t last = usual_ticks, first = 0, scale = 1;
    if (!keel_cli_integer(cli, "ticks", 0, most_ticks, &last) || !keel_cli_integer(cli, "from", 0, last, &first) ||
        !keel_cli_integer(cli, "scale", 1, 16, &scale)) {
        return KEEL_EXIT_USAGE;
    }
    if (keel_path_extension(path)[0] && !keel_path_has_extension(path, ".png") &&
        !keel_path_has_extension(path, ".gif")) {
        return keel_cli_misuse(cli, "--out cannot be '%s'; it takes a name that ends in .png or .gif", path);
    }
    int status = keel_launch_open(launch);
    keel_error error;
    keel_film film = {path, (uint32_t)first, (uint32_t)last, (int32_t)scale};
    return status == KEEL_EXIT_OK && keel_film_write(launch->app, &film, &error) != KEEL_OK ? keel_cli_fail(cli, &error)
                                                                                            : status;
}
