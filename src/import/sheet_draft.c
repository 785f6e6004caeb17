#include "import/sheet_draft.h"
#include "import/media_options.h"
#include "import/signature.h"
#include "import/source.h"
#include "keel/format.h"

#include <stdlib.h>
#include <string.h>

void keel_sheet_tag_name(const keel_importer *importer, const char *path, keel_sheet_tag *tag, const char *name,
                         size_t length)
{
    char whole[KEEL_SHEET_NAME_SIZE + 8] = {0};
    memcpy(whole, name, length < sizeof whole ? length : sizeof whole - 1);
    if (keel_format(tag->name, sizeof tag->name, "%s", whole) < strlen(whole)) {
        keel_import_warn(importer, path, 0, "a tag's name is past the limit of %d bytes, and is cut to \"%s\"",
                         KEEL_SHEET_NAME_SIZE - 1, tag->name);
    }
}

static keel_status cut_grid(keel_sheet_draft *draft, const keel_media_options *options, keel_error *error)
{
    const keel_picture *picture = &draft->picture;
    int32_t width = options->frame_width > 0 ? options->frame_width : picture->width;
    int32_t height = options->frame_height > 0 ? options->frame_height : picture->height;
    if (picture->width % width != 0 || picture->height % height != 0) {
        return keel_fail(error, KEEL_INVALID,
                         "%d by %d pixels do not divide into frames of %d by %d; mend frame_width or frame_height",
                         (int)picture->width, (int)picture->height, (int)width, (int)height);
    }
    int32_t columns = picture->width / width;
    int32_t count = keel_min_int(columns * (picture->height / height), KEEL_SHEET_MAX_FRAMES + 1);
    for (int32_t i = 0; i < count; i++) {
        keel_sheet_frame frame = {.part = {i % columns * width, i / columns * height, width, height},
                                  .width = width,
                                  .height = height,
                                  .pivot = {(float)width / 2, (float)height / 2},
                                  .milliseconds = options->frame_milliseconds};
        keel_buffer_add(&draft->frames, &frame, sizeof frame);
    }
    return KEEL_OK;
}

static keel_status draft_binary(keel_sheet_draft *draft, const uint8_t *bytes, size_t size,
                                const keel_media_options *options, keel_error *error)
{
    if (keel_signature_of(bytes, size) == KEEL_SIGNATURE_ASEPRITE) {
        return keel_sheet_draft_aseprite(draft, bytes, size, error);
    }
    if (keel_signature_of(bytes, size) == KEEL_SIGNATURE_OTHER) {
        return keel_fail_signature(error, bytes, size, "an Aseprite file, a sheet's JSON or a PNG");
    }
    keel_status status = keel_picture_decode(draft->importer, draft->path, bytes, size, &draft->picture, error);
    return status == KEEL_OK ? cut_grid(draft, options, error) : status;
}

/* Past blanks, byte-order marks and the zeros of UTF-16. */
static bool opens_with_brace(const uint8_t *bytes, size_t size)
{
    size_t at = 0;
    while (at < size && (bytes[at] <= ' ' || bytes[at] >= 0x80)) {
        at++;
    }
    return at < size && bytes[at] == '{';
}

static keel_status draft_file(keel_sheet_draft *draft, const keel_media_options *options, keel_error *error)
{
    size_t size;
    uint8_t *bytes = keel_import_read(draft->importer, draft->path, &size, error);
    if (!bytes) {
        return KEEL_IO;
    }
    bool json = keel_signature_of(bytes, size) == KEEL_SIGNATURE_OTHER && opens_with_brace(bytes, size);
    keel_status status = json ? keel_sheet_draft_json(draft, error) : draft_binary(draft, bytes, size, options, error);
    if (status != KEEL_OK && !json) {
        keel_error_locate(error, draft->path, 0);
    }
    free(bytes);
    return status;
}

/* Aseprite leaves a tag as it was when it exports only some of the frames. Returns how many tags are kept. */
static int32_t fit_tags(const keel_sheet_draft *draft, int32_t frame_count)
{
    keel_sheet_tag *tags = (keel_sheet_tag *)draft->tags.bytes;
    int32_t kept = 0;
    for (size_t i = 0; i < draft->tags.size / sizeof *tags; i++) {
        keel_sheet_tag tag = tags[i];
        int32_t count = keel_min_int(tag.count, frame_count - tag.first);
        if (count < 1 || count < tag.count) {
            keel_import_warn(draft->importer, draft->path, 0, "tag \"%s\" does not lie within the %d frames, and is %s",
                             tag.name, (int)frame_count, count < 1 ? "left out" : "cut short");
        }
        if (tag.direction > KEEL_SHEET_PING_PONG_REVERSE) {
            keel_import_warn(draft->importer, draft->path, 0,
                             "tag \"%s\" plays forward: Keel does not know its direction", tag.name);
            tag.direction = KEEL_SHEET_FORWARD;
        }
        tag.count = count;
        tags[kept] = tag;
        kept += count > 0;
    }
    return kept;
}

static keel_sheet *finish(const keel_sheet_draft *draft, const keel_media_options *options, keel_error *error)
{
    keel_sheet_frame *frames = (keel_sheet_frame *)draft->frames.bytes;
    keel_sheet_desc desc = {.image = keel_picture_describe(&draft->picture, options),
                            .frames = frames,
                            .frame_count = (int32_t)(draft->frames.size / sizeof *frames),
                            .tags = (const keel_sheet_tag *)draft->tags.bytes};
    for (int32_t i = 0; i < desc.frame_count; i++) {
        frames[i].milliseconds = frames[i].milliseconds > 0 ? frames[i].milliseconds : KEEL_DEFAULT_FRAME_MILLISECONDS;
    }
    desc.tag_count = fit_tags(draft, desc.frame_count);

    size_t size = keel_sheet_size(&desc);
    bool lost = draft->frames.failed || draft->tags.failed;
    keel_sheet *sheet = size > 0 && !lost ? malloc(size) : NULL;
    if (sheet) {
        keel_sheet_init(sheet, size, &desc);
        return sheet;
    }
    if (size == 0 && !lost) {
        keel_fail(error, KEEL_LIMIT, "past the limit of %d frames or %d tags; split the sheet", KEEL_SHEET_MAX_FRAMES,
                  KEEL_SHEET_MAX_TAGS);
    } else {
        keel_fail_memory(error);
    }
    keel_error_locate(error, draft->path, 0);
    return NULL;
}

keel_sheet *keel_import_sheet(const keel_importer *importer, const char *path, const keel_media_options *options,
                              keel_error *error)
{
    keel_media_options chosen;
    keel_sheet_draft draft = {.importer = importer, .path = path};
    bool drafted = keel_media_options_choose(importer, path, options, &chosen, error) == KEEL_OK &&
                   draft_file(&draft, &chosen, error) == KEEL_OK;
    keel_sheet *sheet = drafted ? finish(&draft, &chosen, error) : NULL;
    keel_picture_free(&draft.picture);
    keel_buffer_free(&draft.frames);
    keel_buffer_free(&draft.tags);
    return sheet;
}
