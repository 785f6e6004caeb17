#include "keel/sheet.h"

#include "draw/block.h"

#include <math.h>
#include <string.h>

/* 0 if a count is out of range. */
static size_t image_offset(int32_t frame_count, int32_t tag_count)
{
    if (!keel_within(frame_count, 1, KEEL_SHEET_MAX_FRAMES) || !keel_within(tag_count, 0, KEEL_SHEET_MAX_TAGS)) {
        return 0;
    }
    return sizeof(keel_sheet) + (size_t)frame_count * sizeof(keel_sheet_frame) +
           (size_t)tag_count * sizeof(keel_sheet_tag);
}

static bool frames_valid(const keel_sheet_frame *frames, int32_t count, int32_t width, int32_t height)
{
    const int32_t most = KEEL_IMAGE_MAX_SIDE;
    for (const keel_sheet_frame *frame = frames; frame < frames + count; frame++) {
        keel_region part = frame->part;
        if (!(keel_within(part.x, 0, width) && keel_within(part.width, 0, width - part.x) &&
              keel_within(part.y, 0, height) && keel_within(part.height, 0, height - part.y) &&
              keel_within(frame->offset.x, -most, most) && keel_within(frame->offset.y, -most, most) &&
              keel_within(frame->width, 0, most) && keel_within(frame->height, 0, most) &&
              keel_is_finite(frame->pivot.x) && keel_is_finite(frame->pivot.y) &&
              keel_within(frame->milliseconds, 1, UINT16_MAX))) {
            return false;
        }
    }
    return true;
}

static bool tags_valid(const keel_sheet_tag *tags, int32_t count, int32_t frame_count)
{
    for (int32_t i = 0; i < count; i++) {
        const keel_sheet_tag *tag = &tags[i];
        if (!(memchr(tag->name, 0, sizeof tag->name) && keel_within(tag->first, 0, frame_count - 1) &&
              keel_within(tag->count, 1, frame_count - tag->first) &&
              keel_within(tag->direction, KEEL_SHEET_FORWARD, KEEL_SHEET_PING_PONG_REVERSE) &&
              keel_within(tag->repeat, 0, UINT16_MAX))) {
            return false;
        }
    }
    return true;
}

size_t keel_sheet_size(const keel_sheet_desc *desc)
{
    size_t offset = image_offset(desc->frame_count, desc->tag_count);
    size_t image_size = keel_image_size(&desc->image);
    if (offset == 0 || image_size == 0 || !desc->frames || (desc->tag_count > 0 && !desc->tags) ||
        !frames_valid(desc->frames, desc->frame_count, desc->image.width, desc->image.height) ||
        !tags_valid(desc->tags, desc->tag_count, desc->frame_count)) {
        return 0;
    }
    return offset + image_size;
}

const keel_sheet *keel_sheet_init(void *memory, size_t size, const keel_sheet_desc *desc)
{
    size_t needed = keel_sheet_size(desc);
    size_t offset = image_offset(desc->frame_count, desc->tag_count);
    if (!keel_block_fits(memory, size, needed) ||
        !keel_image_init((uint8_t *)memory + offset, needed - offset, &desc->image)) {
        return NULL;
    }
    keel_sheet *sheet = memory;
    *sheet = (keel_sheet){(uint32_t)needed, desc->frame_count, desc->tag_count};
    keel_sheet_frame *frames = memcpy(sheet + 1, desc->frames, (size_t)desc->frame_count * sizeof *frames);
    keel_sheet_tag *tags = (keel_sheet_tag *)(frames + desc->frame_count);
    for (int32_t i = 0; i < desc->tag_count; i++) {
        size_t length = strlen(desc->tags[i].name);
        tags[i] = desc->tags[i];
        memset(tags[i].name + length, 0, sizeof tags[i].name - length); /* equal sheets have equal bytes */
    }
    return sheet;
}

const keel_sheet *keel_sheet_check(const void *bytes, size_t size, keel_error *error)
{
    const keel_sheet *sheet = keel_block_open(bytes, size, sizeof *sheet, "sprite sheet", error);
    if (!sheet) {
        return NULL;
    }
    size_t offset = image_offset(sheet->frame_count, sheet->tag_count);
    if (offset == 0 || offset > sheet->size) {
        return keel_block_refuse(error, "sprite sheet", "it has too many frames or tags, or no frame");
    }
    const keel_image *image = keel_image_check(keel_sheet_image(sheet), sheet->size - offset, error);
    if (image && !(frames_valid(keel_sheet_frames(sheet), sheet->frame_count, image->width, image->height) &&
                   tags_valid(keel_sheet_tags(sheet), sheet->tag_count, sheet->frame_count))) {
        return keel_block_refuse(error, "sprite sheet", "a frame or tag is out of range");
    }
    return image ? sheet : NULL;
}

const keel_sheet_frame *keel_sheet_frames(const keel_sheet *sheet)
{
    return (const keel_sheet_frame *)(sheet + 1);
}

const keel_sheet_tag *keel_sheet_tags(const keel_sheet *sheet)
{
    return (const keel_sheet_tag *)(keel_sheet_frames(sheet) + sheet->frame_count);
}

const keel_image *keel_sheet_image(const keel_sheet *sheet)
{
    return (const keel_image *)(keel_sheet_tags(sheet) + sheet->tag_count);
}

int32_t keel_sheet_find_tag(const keel_sheet *sheet, const char *name)
{
    for (int32_t i = 0; sheet && name && i < sheet->tag_count; i++) {
        if (strcmp(keel_sheet_tags(sheet)[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

/* A tag as a cycle of steps, each of which shows one frame. */
typedef struct cycle {
    const keel_sheet_frame *frames;
    int32_t first, count;
    int32_t steps;
    int32_t last_step; /* counted on through every cycle; -1 if it loops */
    bool reversed;
} cycle;

static cycle cycle_of(const keel_sheet *sheet, int32_t index)
{
    if (!keel_within(index, 0, sheet->tag_count - 1)) {
        return (cycle){keel_sheet_frames(sheet), 0, sheet->frame_count, sheet->frame_count, -1, false};
    }
    const keel_sheet_tag *tag = keel_sheet_tags(sheet) + index;
    bool bounces = tag->direction >= KEEL_SHEET_PING_PONG && tag->count > 1;
    return (cycle){.frames = keel_sheet_frames(sheet),
                   .first = tag->first,
                   .count = tag->count,
                   .steps = bounces ? 2 * tag->count - 2 : tag->count,
                   .last_step = bounces && tag->repeat ? tag->repeat * (tag->count - 1) : tag->repeat * tag->count - 1,
                   .reversed = tag->direction == KEEL_SHEET_REVERSE || tag->direction == KEEL_SHEET_PING_PONG_REVERSE};
}

/* `step` is within the first cycle. */
static int32_t frame_of(const cycle *run, int32_t step)
{
    int32_t along = step < run->count ? step : run->steps - step;
    return run->first + (run->reversed ? run->count - 1 - along : along);
}

static int32_t milliseconds_before(const cycle *run, int32_t step)
{
    int32_t total = 0;
    for (int32_t i = 0; i < step; i++) {
        total += run->frames[frame_of(run, i)].milliseconds;
    }
    return total;
}

int32_t keel_sheet_frame_at(const keel_sheet *sheet, int32_t tag, float seconds)
{
    if (!sheet) {
        return 0;
    }
    cycle run = cycle_of(sheet, tag);
    int32_t period = keel_max_int(milliseconds_before(&run, run.steps), 1);
    int32_t time = keel_max_int(keel_round_to_int(seconds * 1000.0f), 0);
    int32_t step = 0;
    for (int32_t left = time % period; left >= run.frames[frame_of(&run, step)].milliseconds; step++) {
        left -= run.frames[frame_of(&run, step)].milliseconds;
    }
    bool ended = run.last_step >= 0 && time / period * run.steps + step > run.last_step;
    return frame_of(&run, ended ? run.last_step % run.steps : step);
}

float keel_sheet_duration(const keel_sheet *sheet, int32_t tag)
{
    if (!sheet) {
        return 0.0f;
    }
    cycle run = cycle_of(sheet, tag);
    int32_t steps = run.last_step < 0 ? run.steps : run.last_step + 1;
    int32_t cycles = steps / run.steps;
    float whole = (float)cycles * (float)milliseconds_before(&run, run.steps);
    return (whole + (float)milliseconds_before(&run, steps % run.steps)) / 1000.0f;
}

void keel_animation_play(keel_animation *animation, int32_t tag)
{
    if (animation->tag != tag) {
        *animation = (keel_animation){tag, 0.0f};
    }
}

bool keel_animation_step(keel_animation *animation, const keel_sheet *sheet, float dt)
{
    float duration = keel_sheet_duration(sheet, animation->tag);
    float time = animation->time + keel_clamp(dt, 0.0f, 1e6f);
    bool loops = sheet && cycle_of(sheet, animation->tag).last_step < 0;
    animation->time = keel_clamp(loops ? time - floorf(time / duration) * duration : time, 0.0f, duration);
    return time >= duration;
}

int32_t keel_animation_frame(const keel_animation *animation, const keel_sheet *sheet)
{
    return keel_sheet_frame_at(sheet, animation->tag, animation->time);
}
