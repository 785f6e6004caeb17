/* The JSON that Aseprite's Export Sprite Sheet writes, with its frames as a hash or as an array. */
#include "import/json.h"
#include "import/sheet_draft.h"
#include "import/source.h"
#include "keel/format.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum { FARTHEST = KEEL_PICTURE_SIDE_LIMIT, NAME_SIZE = 512 };

/* Only the first fault is kept, so that a run of reads needs one check. */
typedef struct reader {
    keel_sheet_draft *draft;
    keel_error *error;
    keel_status status;
} reader;

static KEEL_PRINTF(4) void refuse(reader *self, const json_t *object, keel_status status, const char *format, ...)
{
    if (self->status != KEEL_OK) {
        return;
    }
    char message[sizeof self->error->message];
    va_list arguments;
    va_start(arguments, format);
    keel_format_list(message, sizeof message, format, arguments);
    va_end(arguments);
    self->status = keel_fail(self->error, status, "%s", message);
    keel_error_locate(self->error, self->draft->path, keel_json_line(object));
}

/* Aseprite writes some numbers, such as a tag's "repeat", in quotes. */
static int32_t whole(reader *self, const json_t *object, const char *key, int32_t low, int32_t high)
{
    const json_t *member = json_object_get(object, key);
    double value = json_number_value(member);
    bool is_number =
        json_is_string(member) ? keel_parse_number(json_string_value(member), &value) : json_is_number(member);
    if (is_number && value >= low && value <= high && value == (int32_t)value) {
        return (int32_t)value;
    }
    refuse(self, object, KEEL_MALFORMED, "\"%s\" must be a whole number from %d to %d; export the sheet again", key,
           (int)low, (int)high);
    return low;
}

static bool has(const json_t *object, const char *key)
{
    const json_t *member = json_object_get(object, key);
    return member && !json_is_null(member);
}

static const json_t *member_object(reader *self, const json_t *object, const char *key)
{
    const json_t *member = json_object_get(object, key);
    if (!json_is_object(member)) {
        refuse(self, object, KEEL_MALFORMED, "\"%s\" is missing; export the sheet again", key);
    }
    return member;
}

static keel_cell read_point(reader *self, const json_t *object)
{
    int32_t x = whole(self, object, "x", -FARTHEST, FARTHEST);
    return (keel_cell){x, whole(self, object, "y", -FARTHEST, FARTHEST)};
}

static keel_cell read_size(reader *self, const json_t *object)
{
    int32_t width = whole(self, object, "w", 0, FARTHEST);
    return (keel_cell){width, whole(self, object, "h", 0, FARTHEST)};
}

static keel_region read_region(reader *self, const json_t *object)
{
    keel_cell corner = read_point(self, object);
    keel_cell size = read_size(self, object);
    return (keel_region){corner.x, corner.y, size.x, size.y};
}

/* With "Inner padding", a frame's rectangle takes in an empty border. */
static keel_region without_padding(keel_region part, keel_region source)
{
    int32_t padding = (part.width - source.width) / 2;
    bool padded = padding > 0 && part.height - source.height == 2 * padding;
    return padded ? (keel_region){part.x + padding, part.y + padding, source.width, source.height} : part;
}

static void read_frame(reader *self, const json_t *object)
{
    const keel_picture *picture = &self->draft->picture;
    keel_region part = read_region(self, member_object(self, object, "frame"));
    keel_region source = {0, 0, part.width, part.height};
    if (has(object, "spriteSourceSize")) {
        source = read_region(self, member_object(self, object, "spriteSourceSize"));
    }
    keel_cell size = {source.width, source.height};
    if (has(object, "sourceSize")) {
        size = read_size(self, member_object(self, object, "sourceSize"));
    }
    if (json_is_true(json_object_get(object, "rotated"))) {
        refuse(self, object, KEEL_UNSUPPORTED, "a frame is stored rotated; export the sheet with rotation off");
    }
    if (part.x < 0 || part.y < 0 || part.x + part.width > picture->width || part.y + part.height > picture->height) {
        refuse(self, object, KEEL_MALFORMED, "a frame lies outside the picture, which is %d by %d; export both again",
               (int)picture->width, (int)picture->height);
    }
    keel_sheet_frame frame = {.part = without_padding(part, source),
                              .offset = {source.x, source.y},
                              .width = size.x,
                              .height = size.y,
                              .pivot = {(float)size.x / 2, (float)size.y / 2}};
    frame.milliseconds = has(object, "duration") ? whole(self, object, "duration", 0, UINT16_MAX) : 0;
    keel_buffer_add(&self->draft->frames, &frame, sizeof frame);
}

/* Whether two names first differ in a number, and that number falls. */
static bool counts_down(const char *before, const char *after)
{
    size_t at = 0;
    while (before[at] && before[at] == after[at]) {
        at++;
    }
    size_t digits_before = strspn(before + at, DIGITS), digits_after = strspn(after + at, DIGITS);
    if (digits_before == digits_after) {
        return digits_before > 0 && after[at] < before[at];
    }
    return digits_after < digits_before && (digits_after > 0 || (at > 0 && strchr(DIGITS, before[at - 1])));
}

/* jansson keeps a hash in the order of the file, which is the order of the frames unless a tool has sorted it. */
static void read_frame_hash(reader *self, json_t *frames)
{
    const char *previous = "";
    bool warned = false;
    for (void *member = json_object_iter(frames); member; member = json_object_iter_next(frames, member)) {
        const char *name = json_object_iter_key(member);
        if (strcmp(name, KEEL_JSON_LINE) == 0) {
            continue;
        }
        if (!warned && counts_down(previous, name)) {
            keel_import_warn(self->draft->importer, self->draft->path, keel_json_line(json_object_iter_value(member)),
                             "\"%.80s\" plays after \"%.80s\"; if a tool sorted the keys, export the sheet as an array",
                             name, previous);
            warned = true;
        }
        read_frame(self, json_object_iter_value(member));
        previous = name;
    }
}

static void read_frames(reader *self, json_t *frames)
{
    for (size_t i = 0; i < json_array_size(frames); i++) {
        read_frame(self, json_array_get(frames, i));
    }
    read_frame_hash(self, frames);
}

static const char *text_of(const json_t *object, const char *key, const char *otherwise)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : otherwise;
}

static void read_tag(reader *self, const json_t *object)
{
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    keel_sheet_tag tag = {.first = whole(self, object, "from", 0, UINT16_MAX)};
    tag.count = whole(self, object, "to", 0, UINT16_MAX) - tag.first + 1;
    tag.repeat = has(object, "repeat") ? whole(self, object, "repeat", 0, UINT16_MAX) : 0;
    while (tag.direction < KEEL_COUNT_OF(directions) &&
           strcmp(directions[tag.direction], text_of(object, "direction", "forward")) != 0) {
        tag.direction++;
    }
    const char *name = text_of(object, "name", "");
    keel_sheet_tag_name(self->draft->importer, self->draft->path, &tag, name, strlen(name));
    keel_buffer_add(&self->draft->tags, &tag, sizeof tag);
}

/* Each key holds from its frame on. False if the slice has no pivot. */
static bool read_pivots(reader *self, const json_t *slice)
{
    keel_sheet_frame *frames = (keel_sheet_frame *)self->draft->frames.bytes;
    size_t count = self->draft->frames.size / sizeof *frames;
    const json_t *keys = json_object_get(slice, "keys");
    bool found = false;
    for (size_t i = 0; i < json_array_size(keys) && i < count && count <= KEEL_SHEET_MAX_FRAMES; i++) {
        const json_t *key = json_array_get(keys, i);
        if (has(key, "pivot")) {
            keel_cell corner = read_point(self, member_object(self, key, "bounds"));
            keel_cell pivot = read_point(self, member_object(self, key, "pivot"));
            for (size_t frame = (size_t)whole(self, key, "frame", 0, UINT16_MAX); frame < count; frame++) {
                frames[frame].pivot = (keel_vec2){(float)(corner.x + pivot.x), (float)(corner.y + pivot.y)};
            }
            found = true;
        }
    }
    return found;
}

/* Aseprite may write the picture's path from wherever it was run, so it is looked for beside the JSON too. */
static char *find_picture(reader *self, const json_t *meta)
{
    const char *path = self->draft->path, *name = keel_path_name(path);
    char namesake[NAME_SIZE];
    keel_format(namesake, sizeof namesake, "%.*s.png", (int)(keel_path_extension(name) - name), name);
    const char *reference = text_of(meta, "image", namesake);
    const char *last_part = keel_path_name(reference);
    last_part = strrchr(last_part, '\\') ? strrchr(last_part, '\\') + 1 : last_part;

    keel_error missing;
    char *found = keel_import_resolve(self->draft->importer, path, reference, &missing);
    if (!found && missing.status == KEEL_NOT_FOUND) {
        found = keel_import_resolve(self->draft->importer, path, last_part, NULL);
    }
    if (!found) {
        refuse(self, meta, missing.status, "%s", missing.message);
    }
    return found;
}

/* Frames of one name would collapse into one, and every tag after them would be wrong. */
static void refuse_repeated_names(reader *self)
{
    size_t size;
    json_error_t fault;
    char *text = keel_import_read_text(NULL, self->draft->path, &size, NULL);
    json_t *strict = text ? json_loadb(text, size, JSON_REJECT_DUPLICATES, &fault) : NULL;
    if (text && !strict && json_error_code(&fault) == json_error_duplicate_key) {
        self->status = keel_fail(self->error, KEEL_MALFORMED,
                                 "a name is used twice; put {frame} in the export's item name, or export an array");
        keel_error_locate(self->error, self->draft->path, fault.line);
    }
    json_decref(strict);
    free(text);
}

static void read_document(reader *self, const json_t *document)
{
    json_t *frames = json_object_get(document, "frames");
    const json_t *meta = json_object_get(document, "meta");
    if (json_array_size(frames) == 0 && json_object_size(frames) == 0) {
        refuse(self, document, KEEL_MALFORMED, "there are no \"frames\"; use Aseprite's Export Sprite Sheet");
        return;
    }
    char *picture = find_picture(self, meta);
    keel_error cause;
    if (picture && keel_picture_load(self->draft->importer, picture, &self->draft->picture, &cause) != KEEL_OK) {
        refuse(self, meta, cause.status, "%s", cause.message);
    }
    free(picture);
    if (json_is_object(frames) && self->status == KEEL_OK) {
        refuse_repeated_names(self);
    }
    read_frames(self, frames);
    const json_t *tags = json_object_get(meta, "frameTags"), *slices = json_object_get(meta, "slices");
    for (size_t i = 0; i < json_array_size(tags); i++) {
        read_tag(self, json_array_get(tags, i));
    }
    for (size_t i = 0; i < json_array_size(slices) && !read_pivots(self, json_array_get(slices, i));) {
        i++;
    }
}

keel_status keel_sheet_draft_json(keel_sheet_draft *draft, keel_error *error)
{
    json_t *document = keel_json_load_with_lines(draft->importer, draft->path, error);
    if (!document) {
        return KEEL_MALFORMED;
    }
    reader self = {.draft = draft, .error = error};
    read_document(&self, document);
    json_decref(document);
    return self.status;
}
