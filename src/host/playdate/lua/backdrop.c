#include "host/playdate/lua/binding.h"

#include "keel/backdrop.h"

struct keel_pd_backdrop {
    keel_shared shared;
    keel_backdrop_motion motion;
    const keel_backdrop *tile;
    _Alignas(8) uint8_t memory[];
};

/* The caller frees it. */
static keel_image *image_from(keel_call *call, LCDBitmap *bitmap)
{
    int width = 0, height = 0, stride = 0;
    uint8_t *mask = NULL, *bits = NULL;
    keel_pd_api->graphics->getBitmapData(bitmap, &width, &height, &stride, &mask, &bits);
    if (width < 1 || height < 1 || width > KEEL_BACKDROP_MAX_SIDE || height > KEEL_BACKDROP_MAX_SIDE) {
        keel_call_fail(call, "the image is %dx%d; each side may be 1 to %d", width, height, KEEL_BACKDROP_MAX_SIDE);
        return NULL;
    }
    keel_color *colors = keel_call_allocate(call, NULL, (size_t)width * (size_t)height * sizeof *colors);
    for (int i = 0; colors && i < width * height; i++) {
        int at = i / width * stride + i % width / 8, bit = 0x80 >> i % width % 8;
        colors[i] = mask && !(mask[at] & bit) ? 0 : bits[at] & bit ? KEEL_WHITE : KEEL_BLACK;
    }
    keel_image_desc desc = {.pixels = colors, .width = width, .height = height, .mono_only = true};
    size_t size = keel_image_size(&desc);
    keel_image *image = keel_call_allocate(call, NULL, size);
    if (image) {
        keel_image_init(image, size, &desc);
    }
    keel_shared_free(colors);
    return image;
}

KEEL_METHOD(backdrop, new)
{
    LCDBitmap *bitmap = keel_call_image(call);
    int32_t frames = keel_call_has_more(call) ? keel_call_integer(call, 1, KEEL_BACKDROP_MAX_SIDE) : 1;
    keel_image *image = call->failed ? NULL : image_from(call, bitmap);
    if (!image) {
        return;
    }
    keel_backdrop_desc desc = {.image = image, .frame_count = frames};
    size_t size = keel_backdrop_size(&desc);
    if (size == 0) {
        keel_call_fail(call, "an image %d wide does not divide into %d frames", (int)image->width, (int)frames);
    }
    keel_pd_backdrop *self = keel_call_new(call, KEEL_BACKDROP_CLASS, sizeof *self + size, NULL);
    if (self) {
        self->tile = keel_backdrop_init(self->memory, size, &desc);
    }
    keel_shared_free(image);
}

KEEL_METHOD(backdrop, collect)
{
    keel_shared_release(keel_call_object(call, KEEL_BACKDROP_CLASS));
}

KEEL_METHOD(backdrop, set_motion)
{
    keel_pd_backdrop *self = keel_call_object(call, KEEL_BACKDROP_CLASS);
    keel_vec2 drift = keel_call_point(call);
    float frame_rate = keel_call_has_more(call) ? keel_call_number(call) : 0;
    if (!call->failed) {
        self->motion = (keel_backdrop_motion){.drift = drift, .frame_rate = frame_rate};
    }
}

void keel_pd_draw_backdrop(keel_canvas *canvas, const keel_pd_backdrop *backdrop, double seconds)
{
    keel_backdrop_draw(canvas, &keel_pd_camera, backdrop->tile, &backdrop->motion, seconds);
}

KEEL_METHOD(backdrop, draw)
{
    const keel_pd_backdrop *self = keel_call_object(call, KEEL_BACKDROP_CLASS);
    float seconds = keel_call_number(call);
    if (!call->failed) {
        keel_canvas screen = keel_pd_screen();
        keel_pd_draw_backdrop(&screen, self, seconds);
    }
}

const lua_reg keel_backdrop_methods[] = {{"new", backdrop_new},
                                         {"__gc", backdrop_collect},
                                         {"set_motion", backdrop_set_motion},
                                         {"draw", backdrop_draw},
                                         {0}};
