/* From the options that commands share to an app that is ready to open: level, seed, tunables and source files. */
#ifndef KEEL_CLI_LAUNCH_H
#define KEEL_CLI_LAUNCH_H

#include "cli/cli.h"
#include "host/headless/desktop.h"
#include "host/headless/watch.h"
#include "keel/app.h"

/* What was imported from --assets and a --level file. Either may be NULL. */
typedef struct keel_sources {
    keel_pack *pack;
    keel_map *map;
    char level[KEEL_LEVEL_NAME_SIZE];
} keel_sources;

typedef struct keel_configured {
    double unconfigured, configured, present;
} keel_configured;

typedef enum keel_launch_kind {
    KEEL_LAUNCH_HEADLESS, /* under the autopilot, without the player's settings */
    KEEL_LAUNCH_WINDOW
} keel_launch_kind;

/* It points into itself, so it stays where it was made. */
typedef struct keel_launch {
    const keel_cli *cli;
    void *memory;
    keel_app *app;
    keel_app_opening opening; /* with the level and seed that were asked for */
    keel_sources *sources;

    keel_watch watched_sources, watched_configs;
    keel_configured *configured; /* for each tunable */
    keel_error source_problem, config_problem;
    uint64_t last_poll;
    keel_launch_kind kind;
    char data_folder[KEEL_PATH_SIZE];
} keel_launch;

/* Returns an exit status, having said what went wrong. Call keel_launch_end either way. */
int keel_launch_begin(keel_launch *launch, const keel_cli *cli, keel_launch_kind kind);

/* Fails if the option names a file that cannot be written, or that the run reads. Ask before the run, which would be
 * lost if the fault came to light only at its end. */
keel_status keel_launch_check_output(const keel_launch *launch, const char *option, keel_error *error);

/* Opens the app as `launch->opening` says. Returns an exit status. */
int keel_launch_open(keel_launch *launch);

/* Closes the app and frees all. Returns `status`, or a failure if something could not be written. */
int keel_launch_end(keel_launch *launch, int status);

/* Reloads whatever source or config file has been saved since it was read. Suits keel_window_hooks, with the launch as
 * `user`. */
void keel_launch_reload(void *user);

/* Both note what they read in the launch's watches. */
keel_sources *keel_launch_import(keel_launch *launch, keel_error *error);
keel_status keel_launch_configure(keel_launch *launch, keel_error *error);

/* `assets` and `level` are as typed after those options, or NULL. */
keel_sources *keel_sources_import(const keel_importer *importer, const keel_game *game, const char *assets,
                                  const char *level, keel_error *error);
keel_level_source keel_sources_levels(keel_sources *sources);
void keel_sources_free(keel_sources *sources);

#endif
