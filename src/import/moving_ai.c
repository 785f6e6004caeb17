#include "import/moving_ai.h"

#include "import/source.h"
#include "keel/format.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t"

enum { JOURNEY_FIELDS = 7, SHORTEST_JOURNEY = 2 * JOURNEY_FIELDS };

/* Cuts a file's text into lines, in place. */
typedef struct lines {
    char *text, *rest;
    size_t size;
    int32_t number;
} lines;

static bool open_lines(lines *from, const keel_importer *importer, const char *path, keel_error *error)
{
    from->text = from->rest = keel_import_read_text(importer, path, &from->size, error);
    if (from->text && strlen(from->text) != from->size) {
        keel_fail(error, KEEL_MALFORMED, "this is not a text file; give one in Moving AI's format");
        keel_error_locate(error, path, 0);
        free(from->text);
        return false;
    }
    return from->text != NULL;
}

static char *trim(char *text)
{
    text += strspn(text, BLANKS);
    for (size_t length = strlen(text); length > 0 && strchr(BLANKS, text[length - 1]); length--) {
        text[length - 1] = '\0';
    }
    return text;
}

/* The next line that is not blank, trimmed; NULL at the end. */
static char *next_line(lines *from)
{
    while (*from->rest) {
        char *line = from->rest, *end = line + strcspn(line, "\r\n");
        from->rest = end + (end[0] != '\0') + (end[0] == '\r' && end[1] == '\n');
        from->number++;
        *end = '\0';
        line = trim(line);
        if (*line) {
            return line;
        }
    }
    return NULL;
}

/* What follows `keyword` on a line that starts with it; otherwise NULL. */
static const char *after(const char *line, const char *keyword)
{
    size_t length = strlen(keyword);
    bool matches = strncasecmp(line, keyword, length) == 0 && strchr(BLANKS, line[length]);
    return matches ? line + length + strspn(line + length, BLANKS) : NULL;
}

static keel_status read_whole(const char *text, const char *name, int32_t low, int32_t high, int32_t *value,
                              keel_error *error)
{
    double number;
    if (!keel_parse_number(text, &number) || number != floor(number) || number < low || number > high) {
        return keel_fail(error, KEEL_MALFORMED, "the %s is '%.20s'; use a whole number from %d to %d", name, text, low,
                         high);
    }
    *value = (int32_t)number;
    return KEEL_OK;
}

static keel_status read_header_line(const char *line, keel_grid_desc *desc, keel_error *error)
{
    const char *type = after(line, "type"), *width = after(line, "width"), *height = after(line, "height");
    if (width || height) {
        return read_whole(width ? width : height, width ? "width" : "height", 1, KEEL_GRID_MAX_SIDE,
                          width ? &desc->width : &desc->height, error);
    }
    if (type && strcasecmp(type, "octile") != 0) {
        return keel_fail(error, KEEL_UNSUPPORTED, "the type is '%.20s'; only 'octile' maps can be read", type);
    }
    return type ? KEEL_OK
                : keel_fail(error, KEEL_MALFORMED,
                            "'%.20s' is no part of a map's header; write 'type octile', 'height N', 'width N', 'map'",
                            line);
}

static keel_status read_header(lines *from, keel_grid_desc *desc, keel_error *error)
{
    for (const char *line = next_line(from); line; line = next_line(from)) {
        if (strcasecmp(line, "map") == 0) {
            return desc->width && desc->height
                       ? KEEL_OK
                       : keel_fail(error, KEEL_MALFORMED, "the size is missing; put '%s N' before 'map'",
                                   desc->width ? "height" : "width");
        }
        keel_status status = read_header_line(line, desc, error);
        if (status != KEEL_OK) {
            return status;
        }
    }
    return keel_fail(error, KEEL_MALFORMED, "the file ends before any tiles; they follow a line that says 'map'");
}

static keel_status read_row(const char *line, keel_grid *grid, int32_t y, keel_error *error)
{
    int32_t width = keel_grid_describe(grid).width;
    size_t known = strspn(line, ".GSW@OT");
    if (line[known]) {
        return keel_fail(error, KEEL_MALFORMED,
                         "column %zu is no kind of tile; use . G or S for ground, W for water, @ O or T for walls",
                         known + 1);
    }
    if (known != (size_t)width) {
        return keel_fail(error, KEEL_MALFORMED, "this row has %zu tiles but the width is %d; make them agree", known,
                         width);
    }
    for (int32_t x = 0; x < width; x++) {
        int flags =
            (strchr(".GS", line[x]) ? 0 : KEEL_MOVING_AI_NOT_LAND) | (line[x] == 'W' ? 0 : KEEL_MOVING_AI_NOT_WATER);
        keel_grid_set(grid, (keel_cell){x, y}, (uint8_t)flags);
    }
    return KEEL_OK;
}

static keel_status read_rows(lines *from, keel_grid *grid, keel_error *error)
{
    int32_t height = keel_grid_describe(grid).height;
    for (int32_t y = 0; y < height; y++) {
        const char *line = next_line(from);
        keel_status status =
            line ? read_row(line, grid, y, error)
                 : keel_fail(error, KEEL_MALFORMED, "the file ends after %d of %d rows; copy it again", y, height);
        if (status != KEEL_OK) {
            return status;
        }
    }
    return next_line(from)
               ? keel_fail(error, KEEL_MALFORMED, "there are more rows than the height, %d; make them agree", height)
               : KEEL_OK;
}

/* Frees the text, and `block` too if reading failed. */
static void *finish(lines *from, keel_status status, void *block, const char *path, keel_error *error)
{
    free(from->text);
    if (status == KEEL_OK) {
        return block;
    }
    keel_error_locate(error, path, from->number);
    free(block);
    return NULL;
}

keel_grid *keel_moving_ai_read_map(const keel_importer *importer, const char *path, keel_error *error)
{
    lines from = {0};
    if (!open_lines(&from, importer, path, error)) {
        return NULL;
    }
    keel_grid_desc desc = {0};
    keel_grid *grid = NULL;
    keel_status status = read_header(&from, &desc, error);
    if (status == KEEL_OK) {
        grid = malloc(keel_grid_size(&desc));
        status = keel_grid_init(grid, keel_grid_size(&desc), &desc)
                     ? read_rows(&from, grid, error)
                     : keel_fail(error, KEEL_FULL, "there is too little memory for this map");
    }
    return finish(&from, status, grid, path, error);
}

/* A map's name may hold blanks, so the fields are taken from the end of the line. */
static bool take_last_fields(char *line, const char *fields[JOURNEY_FIELDS])
{
    for (int32_t i = JOURNEY_FIELDS - 1; i >= 0; i--) {
        char *field = line + strlen(line);
        while (field > line && !strchr(BLANKS, field[-1])) {
            field--;
        }
        if (field == line) {
            return false;
        }
        fields[i] = field;
        field[-1] = '\0';
        line = trim(line);
    }
    return strpbrk(line, BLANKS) != NULL; /* the bucket and the name are left */
}

static keel_status read_journey(char *line, keel_grid_desc map, keel_moving_ai_journey *journey, keel_error *error)
{
    static const char *const names[] = {"map's width", "map's height", "start's x",
                                        "start's y",   "goal's x",     "goal's y"};
    const char *fields[JOURNEY_FIELDS];
    if (!take_last_fields(line, fields)) {
        return keel_fail(
            error, KEEL_MALFORMED,
            "a field is missing; give bucket, map, width, height, start x and y, goal x and y, and length, "
            "with tabs between");
    }
    int32_t values[KEEL_COUNT_OF(names)] = {0};
    for (int32_t i = 0; i < KEEL_COUNT_OF(names); i++) {
        int32_t most = i < 2 ? KEEL_GRID_MAX_SIDE : (i % 2 ? map.height : map.width) - 1;
        if (read_whole(fields[i], names[i], 0, most, &values[i], error) != KEEL_OK) {
            return KEEL_MALFORMED;
        }
        if (i == 1 && (values[0] != map.width || values[1] != map.height)) {
            return keel_fail(error, KEEL_MISMATCH, "this is for a map of %dx%d, not %dx%d; give the map that it names",
                             values[0], values[1], map.width, map.height);
        }
    }
    journey->start = (keel_cell){values[2], values[3]};
    journey->goal = (keel_cell){values[4], values[5]};
    return KEEL_OK;
}

static keel_status read_journeys(lines *from, keel_grid_desc map, keel_moving_ai_scenario *scenario, keel_error *error)
{
    char *line = next_line(from);
    const char *version = line ? after(line, "version") : NULL;
    double number;
    if (!version) {
        return keel_fail(error, KEEL_MALFORMED, "this is not a list of scenarios; one starts with 'version 1'");
    }
    if (!keel_parse_number(version, &number) || number != 1) {
        return keel_fail(error, KEEL_UNSUPPORTED, "the version is '%.20s'; only version 1 can be read", version);
    }
    for (line = next_line(from); line; line = next_line(from)) {
        keel_moving_ai_journey journey = {.line = from->number};
        keel_status status = read_journey(line, map, &journey, error);
        if (status != KEEL_OK) {
            return status;
        }
        scenario->journeys[scenario->count++] = journey;
    }
    return KEEL_OK;
}

keel_moving_ai_scenario *keel_moving_ai_read_scenario(const keel_importer *importer, const char *path,
                                                      const keel_grid *grid, keel_error *error)
{
    lines from = {0};
    if (!open_lines(&from, importer, path, error)) {
        return NULL;
    }
    keel_moving_ai_scenario *scenario =
        calloc(1, sizeof *scenario + from.size / SHORTEST_JOURNEY * sizeof(keel_moving_ai_journey));
    keel_status status = scenario ? read_journeys(&from, keel_grid_describe(grid), scenario, error)
                                  : keel_fail(error, KEEL_FULL, "there is too little memory for these scenarios");
    return finish(&from, status, scenario, path, error);
}
