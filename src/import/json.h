/* JSON as people save it. Release a document with json_decref. */
#ifndef KEEL_IMPORT_JSON_H
#define KEEL_IMPORT_JSON_H

#include "keel/import.h"

#include <jansson.h>

/* How deep objects and arrays, or XML elements, may lie inside each other. */
enum { KEEL_IMPORT_DEPTH_LIMIT = 256 };

json_t *keel_json_load(const keel_importer *importer, const char *path, keel_error *error);

/* jansson keeps no line numbers, so these give every object one more member, which holds the line that it opens on.
 * Code that walks an object's members skips that one. */
json_t *keel_json_load_with_lines(const keel_importer *importer, const char *path, keel_error *error);
json_t *keel_json_parse_with_lines(const char *text, size_t size, const char *path, keel_error *error);

#define KEEL_JSON_LINE "@line"

/* 0 if it is not known. */
int32_t keel_json_line(const json_t *object);

/* For an object that serves as a hash table. False if memory ran out, now or when `table` was to be made. */
bool keel_json_note(json_t *table, const char *key, json_int_t number);

#endif
