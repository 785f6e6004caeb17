/* The options that `shot` and `replay` share for what they draw. */
#ifndef KEEL_CLI_PICTURE_H
#define KEEL_CLI_PICTURE_H

#include "cli/launch.h"

/* clang-format off */
#define KEEL_OVERLAY_OPTION {"overlay", "NAME", "Draw an overlay; repeatable"}
#define KEEL_PICTURE_OPTIONS \
    {"from", "N", "The tick on which a GIF starts (default 0)"}, \
    {"scale", "N", "Draw each pixel N wide and high (default 1)"}, \
    KEEL_OVERLAY_OPTION
/* clang-format on */

/* Opens the launch, runs it to --ticks, or else to `usual_ticks`, and writes --out. Returns an exit status. */
int keel_cli_write_picture(keel_launch *launch, uint32_t usual_ticks, uint32_t most_ticks);

#endif
