#include "cli/map_marks.h"

#include "keel/hash.h"

#include <string.h>

enum { ELLIPSE_SIDES = 48 };

static keel_color nth_color(uint64_t number)
{
    static const keel_color palette[] = {KEEL_RGB(0xFFD23F), KEEL_RGB(0x4CC9F0), KEEL_RGB(0xFF6B6B), KEEL_RGB(0x7AE582),
                                         KEEL_RGB(0xC77DFF), KEEL_RGB(0xFF9F43), KEEL_RGB(0xF7AEF8)};
    return palette[number % (uint64_t)KEEL_COUNT_OF(palette)];
}

/* The point that lies a fraction of the object's size from its corner. */
static keel_vec2 in_box(const keel_map_object *object, float x, float y)
{
    keel_vec2 arm = {x * object->size.x, y * object->size.y};
    return keel_vec2_add(object->position, keel_vec2_rotate(arm, keel_vec2_from_angle(object->angle)));
}

static keel_vec2 corner_of(const keel_map *map, const keel_map_object *object, int32_t index)
{
    if (object->points.count > 0) {
        return keel_map_object_point(map, object, index % object->points.count);
    }
    if (object->shape == KEEL_OBJECT_ELLIPSE) {
        keel_vec2 rim = keel_vec2_from_angle(2 * KEEL_PI * (float)index / ELLIPSE_SIDES);
        return in_box(object, (1 + rim.x) / 2, (1 + rim.y) / 2);
    }
    return in_box(object, index == 1 || index == 2 ? 1.0f : 0.0f, index == 2 || index == 3 ? 1.0f : 0.0f);
}

static int32_t count_sides(const keel_map_object *object)
{
    if (object->points.count > 0) {
        return object->points.count - (object->shape == KEEL_OBJECT_POLYLINE);
    }
    return object->shape == KEEL_OBJECT_ELLIPSE ? ELLIPSE_SIDES : 4;
}

static void draw_object(const keel_debug_draw *draw, const keel_map *map, const keel_map_object *object)
{
    const char *class_name = keel_map_string(map, object->class_name);
    keel_color color = nth_color(keel_hash(class_name, strlen(class_name), 0));
    if (object->shape == KEEL_OBJECT_TEXT) {
        keel_debug_text(draw, keel_map_object_center(object), KEEL_WHITE, "%s", keel_map_string(map, object->text));
    } else if (object->points.count == 0 && object->size.x == 0 && object->size.y == 0) {
        keel_debug_circle(draw, object->position, 3, color);
    } else {
        for (int32_t i = 0; i < count_sides(object); i++) {
            keel_debug_line(draw, corner_of(map, object, i), corner_of(map, object, i + 1), color);
        }
    }
}

static void draw_values(keel_canvas *canvas, const keel_camera *camera, const keel_map *map,
                        const keel_map_layer *layer)
{
    keel_vec2 origin = keel_camera_to_screen(camera, layer->offset);
    for (int32_t y = 0; y < layer->bounds.height; y++) {
        for (int32_t x = 0; x < layer->bounds.width; x++) {
            uint32_t value = (uint32_t)keel_map_value_at(map, layer, x, y);
            keel_region cell = {keel_round_to_int(origin.x + (float)x * (float)layer->cell_width),
                                keel_round_to_int(origin.y + (float)y * (float)layer->cell_height), layer->cell_width,
                                layer->cell_height};
            if (value) {
                keel_canvas_fill_rect(canvas, cell, keel_color_fade(nth_color(value), layer->opacity / 2));
            }
        }
    }
}

void keel_map_draw_marks(keel_canvas *canvas, const keel_camera *camera, const keel_map *map,
                         const keel_map_layer *layer)
{
    if (layer->value_runs.count > 0 && layer->cell_runs.count == 0) {
        draw_values(canvas, camera, map, layer);
    }
    keel_debug_view view;
    keel_debug_draw draw = keel_debug_draw_on(canvas, camera, &view);
    for (int32_t i = 0; i < layer->objects.count; i++) {
        const keel_map_object *object = keel_map_object_at(map, layer->objects.first + i);
        if (object->visible && !object->cell) {
            draw_object(&draw, map, object);
        }
    }
}
