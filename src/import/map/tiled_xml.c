#include "import/map/tiled.h"

#include "import/xml.h"

#include <string.h>

typedef enum placing {
    SKIPPED,  /* unknown, with all inside it */
    MEMBER,   /* becomes the parent's `key` */
    ITEM,     /* joins the parent's array `key` */
    LAYER,    /* joins the parent's layers, with `key` for its type */
    WRAPPER,  /* what it holds belongs to its parent */
    DATA,     /* a wrapper whose attributes and text do too */
    DATA_CELL /* becomes a number in the text */
} placing;

typedef struct rule {
    const char *name, *parent; /* a NULL parent is any */
    placing placing;
    const char *key;
    const char *text_key; /* where its text goes */
} rule;

static const rule rules[] = {
    {"tile", "data", DATA_CELL},
    {"tile", "chunk", DATA_CELL},
    {"tile", "tileset", ITEM, "tiles"},
    {"object", "objectgroup", ITEM, "objects"},
    {"object", "template", MEMBER, "object"},
    {"properties", NULL, WRAPPER},
    {"property", "properties", ITEM, "properties", "value"},
    {"item", NULL, ITEM, "items", "value"},
    {"tileset", "map", ITEM, "tilesets"},
    {"tileset", "template", MEMBER, "tileset"},
    {"tileoffset", "tileset", MEMBER, "tileoffset"},
    {"image", NULL, MEMBER, "image"},
    {"animation", "tile", WRAPPER},
    {"frame", "animation", ITEM, "animation"},
    {"objectgroup", "tile", MEMBER, "objectgroup"},
    {"objectgroup", NULL, LAYER, "objectgroup"},
    {"layer", NULL, LAYER, "tilelayer"},
    {"imagelayer", NULL, LAYER, "imagelayer"},
    {"group", NULL, LAYER, "group"},
    {"data", NULL, DATA, NULL, "data"},
    {"chunk", "data", ITEM, "chunks", "data"},
    {"ellipse", "object", MEMBER, "ellipse"},
    {"capsule", "object", MEMBER, "capsule"},
    {"point", "object", MEMBER, "point"},
    {"polygon", "object", MEMBER, "polygon"},
    {"polyline", "object", MEMBER, "polyline"},
    {"text", "object", MEMBER, "text", "text"},
    {"map"},
    {"tileset"},
    {"template"},
};

typedef struct element {
    const rule *rule; /* NULL if it is unknown */
    json_t *node;     /* that takes what is inside it; NULL if that is skipped */
    size_t text_start;
} element;

typedef struct reader {
    XML_Parser parser;
    json_t *root;
    element open[KEEL_IMPORT_DEPTH_LIMIT];
    int32_t depth;
    keel_buffer text; /* of the open elements */
    bool lost;        /* memory ran out for some node */
    keel_error error;
} reader;

static const rule *find_rule(const char *name, const char *parent)
{
    for (const rule *next = rules; next < rules + KEEL_COUNT_OF(rules); next++) {
        if (strcmp(next->name, name) == 0 && (!next->parent || strcmp(next->parent, parent) == 0)) {
            return next;
        }
    }
    return NULL;
}

/* Each of these two takes over `node`, and gives it back if it found its place. */
static json_t *set_member(reader *xml, json_t *parent, const char *key, json_t *node)
{
    bool placed = json_object_set_new_nocheck(parent, key, node) == 0;
    xml->lost |= !placed;
    return placed ? node : NULL;
}

static json_t *add_item(reader *xml, json_t *parent, const char *key, json_t *node)
{
    json_t *array = json_object_get(parent, key);
    if (!json_is_array(array)) {
        array = set_member(xml, parent, key, json_array());
    }
    bool placed = json_array_append_new(array, node) == 0;
    xml->lost |= !placed;
    return placed ? node : NULL;
}

static void set_text(reader *xml, json_t *node, const char *key, const char *text)
{
    set_member(xml, node, key, json_string_nocheck(text));
}

static void set_attributes(reader *xml, json_t *node, const char *line_key, const char **attributes)
{
    set_member(xml, node, line_key, json_integer((json_int_t)XML_GetCurrentLineNumber(xml->parser)));
    for (; *attributes; attributes += 2) {
        set_text(xml, node, attributes[0], attributes[1]);
    }
}

static void add_cell(reader *xml, const char **attributes)
{
    while (*attributes && strcmp(*attributes, "gid") != 0) {
        attributes += 2;
    }
    keel_buffer_add_text(&xml->text, *attributes ? attributes[1] : "0");
    keel_buffer_add_text(&xml->text, ",");
}

static json_t *place(reader *xml, const rule *how, json_t *parent, const char **attributes)
{
    if (how->placing == DATA_CELL) {
        add_cell(xml, attributes);
    }
    if (how->placing == DATA) {
        set_text(xml, parent, "encoding", "csv");
        set_attributes(xml, parent, KEEL_TILED_DATA_LINE, attributes);
    }
    if (how->placing != MEMBER && how->placing != ITEM && how->placing != LAYER) {
        return how->placing == WRAPPER || how->placing == DATA ? parent : NULL;
    }
    json_t *node = json_object();
    set_attributes(xml, node, KEEL_JSON_LINE, attributes);
    if (how->placing == LAYER) {
        set_text(xml, node, "type", how->key);
        set_member(xml, node, KEEL_TILED_XML, json_true());
        return add_item(xml, parent, "layers", node);
    }
    return how->placing == ITEM ? add_item(xml, parent, how->key, node) : set_member(xml, parent, how->key, node);
}

static void XMLCALL open_element(void *user, const char *name, const char **attributes)
{
    reader *xml = user;
    if (xml->depth == KEEL_IMPORT_DEPTH_LIMIT) {
        keel_fail(&xml->error, KEEL_LIMIT, "nesting is past the limit of %d levels", KEEL_IMPORT_DEPTH_LIMIT);
        XML_StopParser(xml->parser, XML_FALSE);
        return;
    }
    element opened = {0};
    const element *parent = xml->depth ? &xml->open[xml->depth - 1] : NULL;
    if (!parent) {
        opened.rule = find_rule(name, "");
        opened.node = xml->root;
        set_attributes(xml, xml->root, KEEL_JSON_LINE, attributes);
        set_text(xml, xml->root, "type", name);
    } else if (parent->rule && parent->node) {
        opened.rule = find_rule(name, parent->rule->name);
        opened.node = opened.rule ? place(xml, opened.rule, parent->node, attributes) : NULL;
    }
    opened.text_start = xml->text.size;
    xml->open[xml->depth++] = opened;
    if (xml->lost || xml->text.failed) {
        XML_StopParser(xml->parser, XML_FALSE);
    }
}

static bool keeps_text(const element *open)
{
    return open->node && open->rule && open->rule->text_key;
}

static void XMLCALL add_text(void *user, const char *text, int length)
{
    reader *xml = user;
    if (xml->depth > 0 && keeps_text(&xml->open[xml->depth - 1])) {
        keel_buffer_add(&xml->text, text, (size_t)length);
    }
}

static void XMLCALL close_element(void *user, const char *name)
{
    (void)name;
    reader *xml = user;
    const element *closed = &xml->open[--xml->depth];
    size_t length = xml->text.size - closed->text_start;
    if (length > 0 && keeps_text(closed) && !json_object_get(closed->node, closed->rule->text_key)) {
        const char *text = (const char *)xml->text.bytes + closed->text_start;
        set_member(xml, closed->node, closed->rule->text_key, json_stringn_nocheck(text, length));
    }
    xml->text.size = closed->text_start;
}

/* An entity can expand without end or name another file, and Tiled never writes one. */
static void XMLCALL refuse_entity(void *user, const char *name, int is_parameter, const char *value, int length,
                                  const char *base, const char *system, const char *public, const char *notation)
{
    (void)is_parameter, (void)value, (void)length, (void)base, (void)system, (void)public, (void)notation;
    reader *xml = user;
    keel_fail(&xml->error, KEEL_LIMIT, "the XML declares the entity \"%.60s\", and the limit is none; write it out",
              name);
    XML_StopParser(xml->parser, XML_FALSE);
}

json_t *keel_tiled_parse_xml(const char *text, size_t size, const char *path, keel_error *error)
{
    reader xml = {.parser = XML_ParserCreate("UTF-8"), .root = json_object()};
    int32_t line = 0;
    if (xml.parser && xml.root) {
        XML_SetUserData(xml.parser, &xml);
        XML_SetElementHandler(xml.parser, open_element, close_element);
        XML_SetCharacterDataHandler(xml.parser, add_text);
        XML_SetEntityDeclHandler(xml.parser, refuse_entity);
        line = keel_xml_parse(xml.parser, text, size, &xml.error);
    }
    if (!xml.parser || !xml.root || xml.lost || xml.text.failed) {
        keel_fail_memory(&xml.error);
    }
    XML_ParserFree(xml.parser);
    keel_buffer_free(&xml.text);
    if (xml.error.status == KEEL_OK) {
        return xml.root;
    }
    json_decref(xml.root);
    keel_fail(error, xml.error.status, "%s", xml.error.message);
    keel_error_locate(error, path, line);
    return NULL;
}
