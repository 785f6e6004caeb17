#include "support/events.h"

#include "keel/format.h"
#include "keel/hash.h"
#include "support/test.h"

#include <math.h>

keel_control_event random_event(uint32_t seed, int32_t index, int32_t controls)
{
    static const char *const texts[] = {"a",    " ",  ";",     "=",        "\"",    "é",
                                        "\xFF", "\n", "help ", "bind f1 ", "exec ", "日本"};
    static const float values[] = {0, 0.1f, -0.7f, 1, -1, 9, NAN, -INFINITY};
    uint32_t kind = keel_hash_cell(seed, index, 0) % 64;
    keel_control_event event = {
        .kind = (keel_control_event_kind)(kind < 60 ? kind % 6 : kind - 54),
        .control = (keel_control)(keel_hash_cell(seed, index, 1) % (uint32_t)controls),
        .device = (int32_t)(keel_hash_cell(seed, index, 2) % 10),
        .value = values[keel_hash_cell(seed, index, 3) % KEEL_COUNT_OF(values)],
        .position = {(int32_t)(keel_hash_cell(seed, index, 4) % 500) - 50,
                     (int32_t)(keel_hash_cell(seed, index, 5) % 300) - 30},
    };
    keel_format(event.text, sizeof event.text, "%s", texts[keel_hash_cell(seed, index, 6) % KEEL_COUNT_OF(texts)]);
    return event;
}

keel_canvas blank_canvas(keel_canvas_format format, int32_t width, int32_t height)
{
    keel_canvas canvas;
    void *pixels = test_memory(keel_canvas_size(format, width, height));
    assert_int_equal(keel_canvas_init(&canvas, format, pixels, width, height, 0), KEEL_OK);
    keel_canvas_clear(&canvas, KEEL_BLACK);
    return canvas;
}

uint64_t hash_canvas(const keel_canvas *canvas)
{
    return keel_hash(canvas->pixels, (size_t)canvas->stride * (size_t)canvas->height, 0);
}
