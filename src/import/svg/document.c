/* XML to a tree of the elements and attributes that matter, and the ways to ask about it. */
#define XML_DTD /* for expat's limit on entities */

#include "import/source.h"
#include "import/svg/svg.h"
#include "import/xml.h"
#include "keel/format.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(SVG_KEY_COUNT < 64, "an element has a bit for each key that it was warned about");

#define KEY_NAME(constant, name) name,
static const char *const key_names[] = {KEEL_SVG_KEYS(KEY_NAME)};

const char *keel_svg_key_name(svg_key key)
{
    return key_names[key];
}

svg_key keel_svg_key(const char *name)
{
    int key = 0;
    while (key < SVG_KEY_COUNT && (*name != *key_names[key] || strcmp(name, key_names[key]) != 0)) {
        key++;
    }
    return (svg_key)key;
}

static svg_tag tag_of(const char *name)
{
    static const struct {
        const char *name;
        svg_tag tag;
    } tags[] = {
        {"path", SVG_TAG_PATH},
        {"g", SVG_TAG_GROUP},
        {"a", SVG_TAG_GROUP},
        {"svg", SVG_TAG_SVG},
        {"switch", SVG_TAG_SWITCH},
        {"use", SVG_TAG_USE},
        {"symbol", SVG_TAG_SYMBOL},
        {"style", SVG_TAG_STYLE},
        {"clipPath", SVG_TAG_CLIP_PATH},
        {"linearGradient", SVG_TAG_LINEAR_GRADIENT},
        {"radialGradient", SVG_TAG_RADIAL_GRADIENT},
        {"stop", SVG_TAG_STOP},
        {"rect", SVG_TAG_RECT},
        {"circle", SVG_TAG_CIRCLE},
        {"ellipse", SVG_TAG_ELLIPSE},
        {"line", SVG_TAG_LINE},
        {"polyline", SVG_TAG_POLYLINE},
        {"polygon", SVG_TAG_POLYGON},
        {"defs"},
        {"title"},
        {"desc"},
        {"metadata"},
        {"filter"},
        {"mask"},
        {"pattern"},
        {"marker"},
        {"script"},
        {"view"},
        {"font"},
        {"font-face"},
        {"color-profile"},
        {"meshgradient"},
        {"hatch"},
    };
    for (int32_t i = 0; i < KEEL_COUNT_OF(tags); i++) {
        if (strcmp(name, tags[i].name) == 0) {
            return tags[i].tag;
        }
    }
    return SVG_TAG_UNSUPPORTED;
}

svg_element *keel_svg_element(const svg_reader *svg, int32_t index)
{
    return SVG_ITEMS(svg->elements, svg_element) + index;
}

svg_element *keel_svg_link(const svg_reader *svg, int32_t index)
{
    return index ? keel_svg_element(svg, index) : NULL;
}

const char *keel_svg_string(const svg_reader *svg, int32_t offset)
{
    return (const char *)svg->strings.bytes + offset;
}

const char *keel_svg_get(svg_reader *svg, const svg_element *element, svg_key key)
{
    svg->work++;
    for (int32_t i = 0; i < element->attribute_count; i++) {
        const svg_attribute *attribute = SVG_ITEMS(svg->attributes, svg_attribute) + element->first_attribute + i;
        if (attribute->key == key) {
            svg->work += attribute->length;
            return attribute->length ? keel_svg_string(svg, attribute->text) : NULL;
        }
    }
    return NULL;
}

bool keel_svg_is(svg_reader *svg, const svg_element *element, svg_key key, const char *value)
{
    const char *text = keel_svg_get(svg, element, key);
    return text && strcmp(text, value) == 0;
}

/* A reference is a URL, so an optimiser may write the "é" of an id as "%C3%A9". Returns the new length. */
static size_t unescape(const char *text, size_t length, char *plain)
{
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        bool escaped =
            text[i] == '%' && i + 2 < length && isxdigit((uint8_t)text[i + 1]) && isxdigit((uint8_t)text[i + 2]);
        plain[count++] = (char)(escaped ? strtol((char[]){text[i + 1], text[i + 2], 0}, NULL, 16) : text[i]);
        i += escaped ? 2 : 0;
    }
    return count;
}

svg_element *keel_svg_find(svg_reader *svg, const char *reference)
{
    bool is_url = keel_svg_scan_word(&reference, "url(");
    reference += strspn(reference, "\"'");
    if (*reference++ != '#') {
        return NULL;
    }
    size_t length = is_url ? strcspn(reference, "\"')") : strlen(reference);
    while (length > 0 && reference[length - 1] == ' ') {
        length--;
    }
    const json_t *index = json_object_getn(svg->ids, reference, length);
    char id[256];
    if (!index && length < sizeof id) {
        index = json_object_getn(svg->ids, id, unescape(reference, length, id));
    }
    return index ? keel_svg_element(svg, (int32_t)json_integer_value(index)) : NULL;
}

svg_element *keel_svg_follow(svg_reader *svg, svg_element *element, svg_key key)
{
    const char *reference = keel_svg_get(svg, element, key);
    if (!reference || strcmp(reference, "none") == 0) {
        return NULL;
    }
    svg_element *target = keel_svg_find(svg, reference);
    if (!target) {
        keel_svg_warn(svg, element, key, "its %s, \"%.60s\", names nothing in this file, and is ignored",
                      key_names[key], reference);
    }
    return target;
}

static keel_error about(svg_reader *svg, const svg_element *element, const char *format, va_list arguments)
{
    keel_error said = {0};
    const char *id = keel_svg_get(svg, element, SVG_ID);
    size_t used =
        keel_format(said.message, sizeof said.message, "<%.40s%s%.60s%s>: ", keel_svg_string(svg, element->name),
                    id ? " id=\"" : "", id ? id : "", id ? "\"" : "");
    keel_format_list(said.message + used, sizeof said.message - used, format, arguments);
    return said;
}

void keel_svg_fail(svg_reader *svg, const svg_element *element, keel_status status, const char *format, ...)
{
    if (svg->error.status != KEEL_OK) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    svg->error = about(svg, element, format, arguments);
    va_end(arguments);
    svg->error.status = status;
    keel_error_locate(&svg->error, svg->path, element->line);
}

void keel_svg_warn(svg_reader *svg, svg_element *element, svg_key key, const char *format, ...)
{
    if (element->warned >> key & 1) {
        return;
    }
    element->warned |= (uint64_t)1 << key;
    if (svg->warnings++ < KEEL_SVG_WARNING_LIMIT) {
        va_list arguments;
        va_start(arguments, format);
        keel_error said = about(svg, element, format, arguments);
        va_end(arguments);
        keel_import_warn(svg->importer, svg->path, element->line, "%s", said.message);
    }
}

bool keel_svg_may_go_on(svg_reader *svg, const svg_element *element)
{
    if (svg->work > KEEL_SVG_WORK_LIMIT) {
        keel_svg_fail(
            svg, element, KEEL_LIMIT,
            "with its copies and styles written out, the file is past the limit of %d characters; simplify it",
            KEEL_SVG_WORK_LIMIT);
    }
    return svg->error.status == KEEL_OK;
}

typedef struct parsing {
    svg_reader *svg;
    XML_Parser parser;
    int32_t open, depth;
} parsing;

static bool has_failed(const svg_reader *svg)
{
    return svg->strings.failed || svg->elements.failed || svg->attributes.failed || svg->css.failed;
}

static svg_attribute add_string(svg_reader *svg, svg_key key, const char *text)
{
    text += strspn(text, KEEL_SVG_BLANKS);
    size_t length = strlen(text);
    while (length > 0 && strchr(KEEL_SVG_BLANKS, text[length - 1])) {
        length--;
    }
    svg_attribute added = {key, (int32_t)svg->strings.size, (int32_t)length};
    keel_buffer_add(&svg->strings, text, length);
    keel_buffer_grow(&svg->strings, 1);
    return added;
}

/* Expat gives a name as "NAMESPACE|NAME". Returns the name alone if its namespace starts as given. */
static const char *name_within(const char *name, const char *space)
{
    const char *bar = strrchr(name, '|');
    return bar && strncmp(name, space, strlen(space)) == 0 ? bar + 1 : name;
}

static void add_attributes(svg_reader *svg, svg_element *element, const char **attributes)
{
    element->first_attribute = SVG_COUNT(svg->attributes, svg_attribute);
    for (; *attributes; attributes += 2) {
        const char *name = name_within(attributes[0], "http://www.w3.org/1999/xlink|");
        const char *inkscape_name = name_within(name, "http://www.inkscape.org/");
        svg_key key = keel_svg_key(strncmp(inkscape_name, "transform-center", 16) == 0 ? inkscape_name : name);
        if (key == SVG_KEY_COUNT) {
            continue;
        }
        svg_attribute attribute = add_string(svg, key, attributes[1]);
        keel_buffer_add(&svg->attributes, &attribute, sizeof attribute);
        element->attribute_count++;
        if (key == SVG_ID && !json_object_get(svg->ids, attributes[1])) {
            svg->attributes.failed |= !keel_json_note(svg->ids, attributes[1], SVG_COUNT(svg->elements, svg_element));
        }
    }
}

static void adopt(svg_reader *svg, int32_t parent_index, int32_t child)
{
    svg_element *parent = keel_svg_element(svg, parent_index);
    *(parent->last_child ? &keel_svg_element(svg, parent->last_child)->next : &parent->first_child) = child;
    parent->last_child = child;
}

static bool admits(parsing *xml, const char *name)
{
    keel_error *error = &xml->svg->error;
    if (xml->depth == KEEL_IMPORT_DEPTH_LIMIT) {
        keel_fail(error, KEEL_LIMIT, "nesting is past the limit of %d levels; ungroup some", KEEL_IMPORT_DEPTH_LIMIT);
    } else if (SVG_COUNT(xml->svg->elements, svg_element) == KEEL_SVG_ELEMENT_LIMIT) {
        keel_fail(error, KEEL_LIMIT, "it is past the limit of %d elements; simplify it", KEEL_SVG_ELEMENT_LIMIT);
    } else if (xml->depth == 0 && strcmp(name, "svg") != 0) {
        keel_fail(error, KEEL_MALFORMED, "the outermost element is <%.80s>, not <svg>; export it as SVG", name);
    }
    return error->status == KEEL_OK;
}

static void XMLCALL open_element(void *user, const char *name, const char **attributes)
{
    parsing *xml = user;
    svg_reader *svg = xml->svg;
    name = name_within(name, "http://www.w3.org/2000/svg|");
    if (admits(xml, name)) {
        svg_element element = {strchr(name, '|') ? SVG_TAG_IGNORED : tag_of(name), .parent = xml->open};
        element.name = add_string(svg, SVG_KEY_COUNT, name_within(name, "")).text;
        element.line = (int32_t)XML_GetCurrentLineNumber(xml->parser);
        add_attributes(svg, &element, attributes);
        keel_buffer_add(&svg->elements, &element, sizeof element);
    }
    if (has_failed(svg) || svg->error.status != KEEL_OK) {
        XML_SetElementHandler(xml->parser, NULL, NULL);
        XML_StopParser(xml->parser, XML_FALSE);
        return;
    }
    int32_t index = SVG_COUNT(svg->elements, svg_element) - 1;
    if (xml->depth++ > 0) {
        adopt(svg, xml->open, index);
    }
    xml->open = index;
}

static void XMLCALL close_element(void *user, const char *name)
{
    (void)name;
    parsing *xml = user;
    xml->open = keel_svg_element(xml->svg, xml->open)->parent;
    xml->depth--;
}

static void XMLCALL add_text(void *user, const char *text, int length)
{
    parsing *xml = user;
    if (xml->depth > 0 && keel_svg_element(xml->svg, xml->open)->tag == SVG_TAG_STYLE) {
        keel_buffer_add(&xml->svg->css, text, (size_t)length);
    }
}

/* Illustrator names its namespaces and styles with entities of plain text. Any other kind could read another file or
 * grow without end. */
static void XMLCALL check_entity(void *user, const char *name, int is_parameter, const char *value, int length,
                                 const char *base, const char *system, const char *public, const char *notation)
{
    (void)base, (void)system, (void)public, (void)notation;
    parsing *xml = user;
    if (!value || is_parameter || memchr(value, '&', (size_t)length)) {
        keel_fail(&xml->svg->error, KEEL_LIMIT,
                  "the entity \"%.60s\" is made of other entities or files, and the limit is plain text; write it out",
                  name);
        XML_StopParser(xml->parser, XML_FALSE);
    }
}

/* Expat copies a namespace into every name that is in it. */
static void XMLCALL check_namespace(void *user, const char *prefix, const char *space)
{
    (void)prefix;
    parsing *xml = user;
    if (space && strlen(space) > KEEL_SVG_NAMESPACE_LIMIT) {
        keel_fail(&xml->svg->error, KEEL_LIMIT, "a namespace is past the limit of %d bytes; shorten it",
                  KEEL_SVG_NAMESPACE_LIMIT);
        XML_StopParser(xml->parser, XML_FALSE);
    }
}

void keel_svg_parse(svg_reader *svg, const char *text, size_t size)
{
    parsing xml = {svg, XML_ParserCreateNS("UTF-8", '|')};
    int32_t line = 0;
    svg->ids = json_object();
    if (xml.parser) {
        XML_SetUserData(xml.parser, &xml);
        XML_SetElementHandler(xml.parser, open_element, close_element);
        XML_SetCharacterDataHandler(xml.parser, add_text);
        XML_SetEntityDeclHandler(xml.parser, check_entity);
        XML_SetStartNamespaceDeclHandler(xml.parser, check_namespace);
        XML_SetBillionLaughsAttackProtectionMaximumAmplification(xml.parser, 4.0f);
        XML_SetBillionLaughsAttackProtectionActivationThreshold(xml.parser, 4 << 20);
        line = keel_xml_parse(xml.parser, text, size, &svg->error);
        XML_ParserFree(xml.parser);
    }
    if (!xml.parser || !svg->ids || has_failed(svg)) {
        keel_fail_memory(&svg->error);
    }
    if (svg->error.status != KEEL_OK) {
        keel_error_locate(&svg->error, svg->path, line);
    }
}
