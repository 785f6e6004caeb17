/* What the folder importer needs of map files. */
#ifndef KEEL_IMPORT_IMPORT_MAP_H
#define KEEL_IMPORT_IMPORT_MAP_H

#include "import/json.h"
#include "import/pack_writer.h"

/* Whether a JSON document means to be a Tiled map or an LDtk project. */
bool keel_json_is_map(const json_t *root);

/* Adds the file's only level as `name`, or each of its several as "NAME/LEVEL". */
keel_status keel_pack_add_maps(keel_pack_writer *writer, const keel_importer *importer, const char *path,
                               const char *name, keel_error *error);

#endif
