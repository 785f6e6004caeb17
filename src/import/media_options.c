#include "import/media_options.h"

#include "import/picture.h"
#include "import/source.h"
#include "keel/format.h"
#include "keel/tunable.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { PATH_SIZE = 4096, NAME_SIZE = 256 };

static const char *const mono_choices[] = {[KEEL_IMAGE_DITHER] = "dither", [KEEL_IMAGE_THRESHOLD] = "threshold", NULL};

static const keel_tunable fields[] = {
    KEEL_CHOICE(keel_media_options, mono, mono_choices, "How colours become black and white"),
    KEEL_INTEGER(keel_media_options, brighten, -255, 255, "Added to each brightness on the way to black and white"),
    KEEL_FLAG(keel_media_options, mono_only, "Leaves the colours out"),
    KEEL_INTEGER(keel_media_options, frame_width, 0, KEEL_PICTURE_SIDE_LIMIT, "Cuts a picture into frames this wide"),
    KEEL_INTEGER(keel_media_options, frame_height, 0, KEEL_PICTURE_SIDE_LIMIT, "Cuts a picture into frames this high"),
    KEEL_INTEGER(keel_media_options, frame_milliseconds, 0, UINT16_MAX, "How long each such frame shows"),
    KEEL_INTEGER(keel_media_options, font_size, 0, 256, "Pixels to the em"),
    KEEL_FLAG(keel_media_options, smooth, "Antialiases letters"),
    {0}};

static char *trim(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && (text[length - 1] == ' ' || text[length - 1] == '\t')) {
        text[--length] = 0;
    }
    return text + strspn(text, " \t");
}

static char *lower_case(char *text)
{
    for (char *letter = text; *letter; letter++) {
        *letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter);
    }
    return text;
}

/* Text copied from a web page has them. Among a font's characters one is meant, so it stays. */
static void blank_out_no_break_spaces(char *line)
{
    for (char *space = line; (space = strstr(space, "\xC2\xA0"));) {
        space[0] = space[1] = ' ';
    }
}

/* "name value" or "name = value". */
static keel_status read_setting(char *line, keel_media_options *options, keel_error *error)
{
    char *name_end = line + strcspn(line, " \t=");
    char *value = name_end + strspn(name_end, " \t");
    value += *value == '=';
    *name_end = 0;
    if (strcmp(lower_case(line), "characters") == 0) {
        size_t length = keel_format(options->characters, sizeof options->characters, "%s", trim(value));
        return length == strlen(trim(value))
                   ? KEEL_OK
                   : keel_fail(error, KEEL_LIMIT, "characters is past the limit of %zu bytes; write all instead",
                               sizeof options->characters - 1);
    }
    keel_suggestion suggestion = {.typed = line};
    keel_suggestion_offer(&suggestion, "characters");
    for (const keel_tunable *field = fields; field->name; field++) {
        keel_suggestion_offer(&suggestion, field->name);
    }
    if (strcmp(suggestion.nearest, line) != 0) {
        return keel_fail(error, KEEL_NOT_FOUND, "there is no option \"%.60s\"; did you mean %s?", line,
                         suggestion.nearest);
    }
    keel_tunable_entry entries[KEEL_COUNT_OF(fields)];
    keel_tunables registry = {.entries = entries, .capacity = KEEL_COUNT_OF(entries)};
    keel_tunables_add(&registry, NULL, options, fields);
    value += strspn(value, " \t\"'");
    value[strcspn(value, "#;\"'")] = 0;
    return keel_tunables_set(&registry, line, trim(value), error);
}

/* "[pattern]", which begins the settings of the files that it matches. */
static keel_status read_heading(char *line, const char *name, bool *applies, keel_error *error)
{
    char *end = strrchr(line, ']');
    if (!end) {
        return keel_fail(error, KEEL_MALFORMED, "a heading lacks its ]; write one like [*.png]");
    }
    *end = 0;
    char *pattern = lower_case(trim(line + 1));
    if (strpbrk(pattern, "/\\")) {
        return keel_fail(error, KEEL_UNSUPPORTED,
                         "a heading names files in its own folder only; put another " KEEL_MEDIA_OPTIONS_FILE
                         " in that folder");
    }
    *applies = strcmp(pattern, name) == 0 || fnmatch(pattern, name, 0) == 0;
    return KEEL_OK;
}

/* Settings for other files are read too, so that a mistake shows whichever file is imported. */
static keel_status read_options(const char *file, char *text, const char *name, keel_media_options *options,
                                keel_error *error)
{
    keel_media_options others = {0};
    bool applies = true;
    for (int32_t number = 1; *text; number++) {
        char *line = text, *end = text + strcspn(text, "\r\n");
        text = end + (*end != 0) + (strncmp(end, "\r\n", 2) == 0);
        *end = 0;
        if (strncasecmp(line + strspn(line, " \t"), "characters", strlen("characters")) != 0) {
            blank_out_no_break_spaces(line);
        }
        line = trim(line);
        if (*line == 0 || *line == '#' || *line == ';') {
            continue;
        }
        keel_status status = *line == '[' ? read_heading(line, name, &applies, error)
                                          : read_setting(line, applies ? options : &others, error);
        if (status != KEEL_OK) {
            keel_error_locate(error, file, number);
            return status;
        }
    }
    return KEEL_OK;
}

static keel_status check_given(const char *path, keel_media_options *options, keel_error *error)
{
    options->characters[sizeof options->characters - 1] = 0;
    for (const keel_tunable *field = fields; field->name; field++) {
        keel_tunable_entry entry = {.tunable = field, .field = (char *)options + field->offset};
        keel_format(entry.name, sizeof entry.name, "%s", field->name);
        if (keel_tunable_put(&entry, keel_tunable_get(&entry), error) != KEEL_OK) {
            keel_error_locate(error, path, 0);
            return KEEL_RANGE;
        }
    }
    return KEEL_OK;
}

keel_status keel_media_options_choose(const keel_importer *importer, const char *path, const keel_media_options *given,
                                      keel_media_options *chosen, keel_error *error)
{
    if (given) {
        *chosen = *given;
        return check_given(path, chosen, error);
    }
    *chosen = (keel_media_options){0};
    char file[PATH_SIZE], name[NAME_SIZE];
    keel_format(file, sizeof file, "%.*s" KEEL_MEDIA_OPTIONS_FILE, (int)(keel_path_name(path) - path), path);
    keel_format(name, sizeof name, "%s", keel_path_name(path));
    if (access(file, F_OK) != 0) {
        keel_import_depend(importer, file);
        return KEEL_OK;
    }
    size_t size;
    char *text = keel_import_read_text(importer, file, &size, error);
    keel_status status = text ? read_options(file, text, lower_case(name), chosen, error) : KEEL_IO;
    free(text);
    return status;
}
