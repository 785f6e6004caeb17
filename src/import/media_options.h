/* import.cfg, which says how the files in its folder are imported. docs/assets.md has the format. */
#ifndef KEEL_IMPORT_MEDIA_OPTIONS_H
#define KEEL_IMPORT_MEDIA_OPTIONS_H

#include "keel/import_media.h"

#define KEEL_MEDIA_OPTIONS_FILE "import.cfg"

/* Fills `chosen` from `given` or, if that is NULL, from the import.cfg beside `path`. All in it is then in range. */
keel_status keel_media_options_choose(const keel_importer *importer, const char *path, const keel_media_options *given,
                                      keel_media_options *chosen, keel_error *error);

#endif
