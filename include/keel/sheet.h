/* A sprite sheet: one image, the frames cut from it, and tags that name runs of frames as animations.
 *
 *     int32_t run = keel_sheet_find_tag(sheet, "run");
 *     keel_sprite hero = keel_sprite_of_frame(sheet, keel_sheet_frame_at(sheet, run, seconds));   // keel/sprite.h */
#ifndef KEEL_SHEET_H
#define KEEL_SHEET_H

#include "keel/image.h"

KEEL_BEGIN_DECLS

enum { KEEL_SHEET_MAX_FRAMES = 16384, KEEL_SHEET_MAX_TAGS = 4096, KEEL_SHEET_NAME_SIZE = 48 };

/* An asset block: this header, then frames, tags and the image. */
typedef struct keel_sheet {
    uint32_t size;
    int32_t frame_count;
    int32_t tag_count;
} keel_sheet;

/* The artist drew a frame `width` by `height`. Its empty margins may have been trimmed away, leaving `part`. */
typedef struct keel_sheet_frame {
    keel_region part;      /* within the image; may be empty */
    keel_cell offset;      /* of `part` in the untrimmed frame */
    int32_t width, height; /* untrimmed */
    keel_vec2 pivot;       /* in the untrimmed frame: the point that is placed, and that it flips and turns about */
    int32_t milliseconds;  /* from 1 to 65,535 */
} keel_sheet_frame;

typedef enum keel_sheet_direction {
    KEEL_SHEET_FORWARD,
    KEEL_SHEET_REVERSE,
    KEEL_SHEET_PING_PONG, /* there and back, without showing an end frame twice */
    KEEL_SHEET_PING_PONG_REVERSE
} keel_sheet_direction;

typedef struct keel_sheet_tag {
    char name[KEEL_SHEET_NAME_SIZE]; /* ends with a zero */
    int32_t first, count;            /* at least one frame */
    int32_t direction;               /* a keel_sheet_direction */
    int32_t repeat; /* passes before it holds still, up to 65,535; 0 loops for ever. There and back is two. */
} keel_sheet_tag;

typedef struct keel_sheet_desc {
    keel_image_desc image;
    const keel_sheet_frame *frames; /* at least one */
    int32_t frame_count;
    const keel_sheet_tag *tags;
    int32_t tag_count;
} keel_sheet_desc;

/* 0 if `desc` is invalid. */
size_t keel_sheet_size(const keel_sheet_desc *desc);
/* NULL if `desc` is invalid or `size` too small. */
const keel_sheet *keel_sheet_init(void *memory, size_t size, const keel_sheet_desc *desc);
/* Validates untrusted bytes, which are aligned to four. NULL if they are no sheet. */
const keel_sheet *keel_sheet_check(const void *bytes, size_t size, keel_error *error);

const keel_image *keel_sheet_image(const keel_sheet *sheet);
const keel_sheet_frame *keel_sheet_frames(const keel_sheet *sheet);
const keel_sheet_tag *keel_sheet_tags(const keel_sheet *sheet);

/* The tag's index, or -1. In the calls below, an index that names no tag stands for all frames, looping forward. */
int32_t keel_sheet_find_tag(const keel_sheet *sheet, const char *name);

/* The frame that shows `seconds` after the tag began. */
int32_t keel_sheet_frame_at(const keel_sheet *sheet, int32_t tag, float seconds);

/* Seconds until the tag ends, or until it starts over if it loops. */
float keel_sheet_duration(const keel_sheet *sheet, int32_t tag);

/* A tag being played, fit to keep in a game's state. Zeroed, it is at the start of tag 0. */
typedef struct keel_animation {
    int32_t tag;
    float time;
} keel_animation;

/* Starts `tag` from its beginning, unless it is playing already. */
void keel_animation_play(keel_animation *animation, int32_t tag);
/* True if the tag has ended, or started over in this step. */
bool keel_animation_step(keel_animation *animation, const keel_sheet *sheet, float dt);
int32_t keel_animation_frame(const keel_animation *animation, const keel_sheet *sheet);

KEEL_END_DECLS

#endif
