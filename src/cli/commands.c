#include "cli/cli.h"

extern const keel_cli_command keel_list_command;
extern const keel_cli_command keel_play_command;
extern const keel_cli_command keel_shot_command;
extern const keel_cli_command keel_sim_command;
extern const keel_cli_command keel_report_command;
extern const keel_cli_command keel_tune_command;
extern const keel_cli_command keel_replay_command;
extern const keel_cli_command keel_map_info_command;
extern const keel_cli_command keel_map_render_command;
extern const keel_cli_command keel_map_path_command;
extern const keel_cli_command keel_new_command;
extern const keel_cli_command keel_pack_command;
extern const keel_cli_command keel_export_desktop_command;
extern const keel_cli_command keel_export_web_command;
extern const keel_cli_command keel_export_playdate_command;

/* clang-format off */
const keel_cli_command *const keel_cli_commands[] = {
    &keel_list_command,
    &keel_play_command,
    &keel_shot_command,
    &keel_sim_command,
    &keel_report_command,
    &keel_tune_command,
    &keel_replay_command,
    &keel_map_info_command,
    &keel_map_render_command,
    &keel_map_path_command,
    &keel_new_command,
    &keel_pack_command,
    &keel_export_desktop_command,
    &keel_export_web_command,
    &keel_export_playdate_command,
    NULL,
};
/* clang-format on */
