/* What a desktop gives an app, window or no window: files, a clock and heap figures. */
#ifndef KEEL_HOST_DESKTOP_H
#define KEEL_HOST_DESKTOP_H

#include "keel/files.h"

enum { KEEL_PATH_SIZE = 4096 };

/* Files within `folder`, which is made on the first write and must outlast the result. NULL takes names as paths. */
keel_files keel_desktop_files(char *folder);

/* Where a game's saves go: $XDG_DATA_HOME/keel/GAME, or under ~/.local/share. False if there is no home. */
bool keel_desktop_data_folder(const char *game, char folder[KEEL_PATH_SIZE]);

/* Both ignore `user`, and suit keel_app_desc. The heap figure is 0 where the C library gives none. */
uint64_t keel_desktop_clock(void *user);
size_t keel_desktop_heap(void *user);

#endif
