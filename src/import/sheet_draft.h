/* A sheet on its way from a file to an asset block. */
#ifndef KEEL_IMPORT_SHEET_DRAFT_H
#define KEEL_IMPORT_SHEET_DRAFT_H

#include "import/buffer.h"
#include "import/picture.h"

enum { KEEL_DEFAULT_FRAME_MILLISECONDS = 100 };

typedef struct keel_sheet_draft {
    const keel_importer *importer;
    const char *path;
    keel_picture picture;
    keel_buffer frames; /* keel_sheet_frame */
    keel_buffer tags;   /* keel_sheet_tag, which may reach past the last frame */
} keel_sheet_draft;

/* This error does not name the file. */
keel_status keel_sheet_draft_aseprite(keel_sheet_draft *draft, const uint8_t *bytes, size_t size, keel_error *error);
/* This one does. */
keel_status keel_sheet_draft_json(keel_sheet_draft *draft, keel_error *error);

/* Copies `length` bytes of name into a tag, with a warning if it has to be cut. */
void keel_sheet_tag_name(const keel_importer *importer, const char *path, keel_sheet_tag *tag, const char *name,
                         size_t length);

#endif
