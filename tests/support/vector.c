#include "support/vector.h"

#include "keel/format.h"
#include "support/look.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

keel_outline test_outline(void)
{
    enum { ROOM = 64 };
    return keel_outline_over(test_memory(ROOM * sizeof(keel_outline_node)), ROOM);
}

keel_painter *test_painter(keel_canvas *canvas, size_t size)
{
    static uint8_t *memory;
    memory = memory ? memory : test_memory(KEEL_PAINTER_SIZE);
    uint8_t *last_part = memory + KEEL_PAINTER_SIZE - size; /* so that ASan sees a step past the end */
    keel_painter *painter = keel_painter_init(memset(last_part, 0xA5, size), size, canvas);
    assert_non_null(painter);
    return painter;
}

const void *test_media_drawing(const char *path, keel_error *error)
{
    keel_drawing *imported = keel_import_drawing(test_media_importer(), path, error);
    if (!imported) {
        return NULL;
    }
    const keel_drawing *drawing = memcpy(test_memory(imported->size), imported, imported->size);
    free(imported);
    keel_error fault;
    if (!keel_drawing_check(drawing, drawing->size, &fault)) {
        fail_msg("%s", fault.message);
    }
    for (int format = KEEL_CANVAS_MONO; format <= KEEL_CANVAS_COLOR; format++) {
        keel_canvas canvas = test_canvas((keel_canvas_format)format, 27, 20, KEEL_WHITE);
        keel_drawing_draw(test_painter(&canvas, KEEL_PAINTER_MIN_SIZE), drawing,
                          keel_transform_scale((keel_vec2){0.15f, 0.15f}), NULL);
    }
    return drawing;
}

const char *test_svg_write(const char *body)
{
    size_t size = strlen(body) + 100;
    char *text = test_memory(size);
    keel_format(text, size, "<svg xmlns='http://www.w3.org/2000/svg' width='40' height='40'>\n%s</svg>", body);
    return test_media_write_text("art.svg", text);
}

const keel_drawing *test_svg(const char *body)
{
    keel_error error;
    const keel_drawing *drawing = test_media_drawing(test_svg_write(body), &error);
    if (!drawing) {
        fail_msg("%s", error.message);
    }
    return drawing;
}

keel_canvas test_picture_of(const keel_drawing *drawing, const keel_drawing_style *style)
{
    keel_canvas canvas = test_canvas(KEEL_CANVAS_COLOR, 40, 40, KEEL_WHITE);
    keel_drawing_draw(test_painter(&canvas, KEEL_PAINTER_MIN_SIZE), drawing, keel_transform_identity(), style);
    return canvas;
}
