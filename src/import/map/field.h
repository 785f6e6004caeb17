/* The members of a map file's nodes, checked. XML has only strings, so a string will do for any type. An absent or
 * null member gives the fallback; a bad one fails the builder, and gives something in range. */
#ifndef KEEL_IMPORT_MAP_FIELD_H
#define KEEL_IMPORT_MAP_FIELD_H

#include "import/map/builder.h"

enum { KEEL_FIELD_TEXT_SIZE = 48 };

/* NULL if it is absent or null. */
const json_t *keel_field(const json_t *node, const char *key);
/* "" unless it is a string. */
const char *keel_field_text(const json_t *node, const char *key);
bool keel_field_is(const json_t *node, const char *key, const char *text);
/* The member, which must be an array of objects. */
const json_t *keel_field_nodes(keel_map_builder *builder, const json_t *node, const char *key);
/* Fails unless the member is there. */
void keel_field_require(keel_map_builder *builder, const json_t *node, const char *key);

keel_map_text keel_field_stored_text(keel_map_builder *builder, const json_t *node, const char *key);
int32_t keel_field_int(keel_map_builder *builder, const json_t *node, const char *key, int32_t fallback, int32_t low,
                       int32_t high);
/* Within KEEL_MAP_MAX_POSITION of zero. */
float keel_field_float(keel_map_builder *builder, const json_t *node, const char *key, float fallback);
keel_vec2 keel_field_vec2(keel_map_builder *builder, const json_t *node, const char *x, const char *y,
                          keel_vec2 fallback);
/* Clamped to 0 to 1, and 1 if absent. */
float keel_field_opacity(keel_map_builder *builder, const json_t *node, const char *key);
bool keel_field_flag(keel_map_builder *builder, const json_t *node, const char *key, bool fallback);
keel_color keel_field_color(keel_map_builder *builder, const json_t *node, const char *key, keel_color fallback);
/* The index among `choices`, which end with NULL; 0 if absent. */
uint32_t keel_field_choice(keel_map_builder *builder, const json_t *node, const char *key, const char *const *choices);

/* The same for a value in hand. `node` and `name` are for the error. */
double keel_value_number(keel_map_builder *builder, const json_t *node, const char *name, const json_t *value,
                         double low, double high);
int64_t keel_value_whole(keel_map_builder *builder, const json_t *node, const char *name, const json_t *value,
                         int64_t low, int64_t high);
int32_t keel_value_int(keel_map_builder *builder, const json_t *node, const char *name, const json_t *value,
                       int32_t low, int32_t high);
bool keel_value_flag(keel_map_builder *builder, const json_t *node, const char *name, const json_t *value);
keel_color keel_value_color(keel_map_builder *builder, const json_t *node, const char *name, const json_t *value,
                            keel_color fallback);
/* Any value in writing, which may be put in `written`. */
const char *keel_value_text(const json_t *value, char written[KEEL_FIELD_TEXT_SIZE]);

#endif
