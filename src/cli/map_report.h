/* What the levels of a map file hold, as the JSON that docs/maps.md describes. */
#ifndef KEEL_CLI_MAP_REPORT_H
#define KEEL_CLI_MAP_REPORT_H

#include "keel/map.h"
#include "keel/pack.h"

#include <jansson.h>

/* `levels` is from keel_import_levels. */
json_t *keel_map_report(const keel_pack *levels);

const char *keel_map_orientation_name(const keel_map *map);

#endif
