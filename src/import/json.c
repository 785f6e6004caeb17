#include "import/json.h"

#include "import/buffer.h"
#include "import/source.h"
#include "keel/format.h"

#include <stdlib.h>
#include <string.h>

/* Steps from an opening quote to the closing one, or to the last character. */
static const char *skip_string(const char *text)
{
    while (text[1] && *++text != '"') {
        text += *text == '\\' && text[1];
    }
    return text;
}

/* Checks the depth and, if there is a `marked`, copies the text there with a line number in each object. */
static keel_status scan(const char *text, keel_buffer *marked, const char *path, keel_error *error)
{
    const char *copied = text;
    int line = 1, depth = 0;
    for (; *text; text++) {
        if (*text == '"') {
            text = skip_string(text);
            continue;
        }
        line += *text == '\n' || (*text == '\r' && text[1] != '\n');
        depth += (*text == '{' || *text == '[') - (*text == '}' || *text == ']');
        if (depth > KEEL_IMPORT_DEPTH_LIMIT) {
            keel_fail(error, KEEL_LIMIT, "nesting is past the limit of %d levels", KEEL_IMPORT_DEPTH_LIMIT);
            keel_error_locate(error, path, line);
            return KEEL_LIMIT;
        }
        if (*text == '{' && marked && text[1 + strspn(text + 1, " \t\r\n")] == '"') {
            char member[32];
            keel_buffer_add(marked, copied, (size_t)(text + 1 - copied));
            keel_buffer_add(marked, member, keel_format(member, sizeof member, "\"" KEEL_JSON_LINE "\":%d,", line));
            copied = text + 1;
        }
    }
    if (marked) {
        keel_buffer_add_text(marked, copied);
    }
    return KEEL_OK;
}

/* About the most that jansson allocates for a text, on a 64-bit machine. */
static uint64_t memory_needed(const char *text, size_t size)
{
    enum { OBJECT = 224, ARRAY = 144, MEMBER = 96, VALUE = 56, STRING = 32, COPIES_OF_A_TOKEN = 4 };
    uint64_t bytes = 0;
    size_t longest = 0;
    for (const char *end = text + size, *token = text; text < end; text++) {
        if (*text == '"') {
            text = skip_string(text);
            bytes += STRING;
        } else if (*text == '{' || *text == '[' || *text == ':' || *text == ',') {
            bytes += *text == '{' ? OBJECT : *text == '[' ? ARRAY : *text == ':' ? MEMBER : VALUE;
            token = text;
        }
        longest = (size_t)(text - token) > longest ? (size_t)(text - token) : longest;
    }
    return bytes + size + (uint64_t)longest * COPIES_OF_A_TOKEN;
}

/* jansson does not stop when it cannot lengthen a token: it drops the rest, one failed allocation at a time. So the
 * memory is asked for first. */
static bool has_memory_for(const char *text, size_t size)
{
    uint64_t needed = memory_needed(text, size);
    void *volatile trial = needed < SIZE_MAX ? malloc((size_t)needed + 1) : NULL; /* or the compiler drops the call */
    bool has = trial != NULL;
    free(trial);
    return has;
}

/* `text` is followed by a zero. */
static json_t *parse(const char *text, size_t size, const char *path, keel_error *error)
{
    json_error_t fault = {0};
    json_t *document = has_memory_for(text, size) ? json_loadb(text, size, 0, &fault) : NULL;
    if (!document && !fault.text[0]) {
        keel_fail_memory(error);
        keel_error_locate(error, path, 0);
    } else if (!document) {
        bool cut = json_error_code(&fault) == json_error_premature_end_of_input || size == 0;
        keel_fail(error, KEEL_MALFORMED, "broken JSON: %s; %s", size ? fault.text : "the file is empty",
                  cut ? "it ends early, so save it again" : "mend that line, or save it again");
        keel_error_locate(error, path, fault.line);
    }
    return document;
}

json_t *keel_json_load(const keel_importer *importer, const char *path, keel_error *error)
{
    size_t size;
    char *text = keel_import_read_text(importer, path, &size, error);
    json_t *document = text && scan(text, NULL, path, error) == KEEL_OK ? parse(text, size, path, error) : NULL;
    free(text);
    return document;
}

json_t *keel_json_parse_with_lines(const char *text, size_t size, const char *path, keel_error *error)
{
    keel_buffer marked = {0};
    if (scan(text, &marked, path, error) != KEEL_OK) {
        keel_buffer_free(&marked);
        return NULL;
    }
    size_t marked_size = marked.size;
    char *marked_text = keel_buffer_take(&marked, error);
    if (!marked_text) {
        keel_error_locate(error, path, 0);
        return NULL;
    }
    json_t *document = marked_size > 0 ? parse(marked_text, marked_size, path, error) : parse(text, size, path, error);
    free(marked_text);
    return document;
}

json_t *keel_json_load_with_lines(const keel_importer *importer, const char *path, keel_error *error)
{
    size_t size;
    char *text = keel_import_read_text(importer, path, &size, error);
    json_t *document = text ? keel_json_parse_with_lines(text, size, path, error) : NULL;
    free(text);
    return document;
}

bool keel_json_note(json_t *table, const char *key, json_int_t number)
{
    return json_object_set_new_nocheck(table, key, json_integer(number)) == 0;
}

int32_t keel_json_line(const json_t *object)
{
    json_int_t line = json_integer_value(json_object_get(object, KEEL_JSON_LINE));
    return line > 0 && line <= INT32_MAX ? (int32_t)line : 0;
}
