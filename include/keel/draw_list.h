/* Puts what a frame draws in order: by layer, then by y, then as it was added.
 *
 *     keel_draw_list_desc desc = {.capacity = 10000};
 *     size_t size = keel_draw_list_size(&desc);
 *     keel_draw_list *list = keel_draw_list_init(keel_arena_reserve(scratch, size), size, &desc);
 *     keel_draw_list_add(list, 0, 0, &shadow);
 *     keel_draw_list_add(list, 1, monster.position.y, &monster);
 *     keel_draw_list_flush(list, &canvas, &camera);
 *
 * A list holds pointers, so it belongs in scratch memory and not in a game's state. */
#ifndef KEEL_DRAW_LIST_H
#define KEEL_DRAW_LIST_H

#include "keel/sprite.h"

KEEL_BEGIN_DECLS

enum { KEEL_DRAW_LIST_MAX_CAPACITY = 1 << 22 };

typedef struct keel_draw_list keel_draw_list;

/* Draws anything that is not a sprite: a stack, a shape, a layer of tiles. It must not use the list. */
typedef void keel_draw_call(keel_canvas *canvas, const keel_camera *camera, const void *user, int32_t item);

typedef struct keel_draw_list_desc {
    int32_t capacity; /* from 1 to KEEL_DRAW_LIST_MAX_CAPACITY */
} keel_draw_list_desc;

/* 0 if `desc` is invalid. */
size_t keel_draw_list_size(const keel_draw_list_desc *desc);
/* Takes no time, whatever the capacity. NULL if `desc` is invalid or `size` too small; the calls below allow that, as
 * a full list. */
keel_draw_list *keel_draw_list_init(void *memory, size_t size, const keel_draw_list_desc *desc);

/* `layer` is clamped to -128..127. Lower layers, and then lower y, are drawn first. KEEL_FULL without room. */
keel_status keel_draw_list_add(keel_draw_list *list, int32_t layer, float y, const keel_sprite *sprite);
keel_status keel_draw_list_add_call(keel_draw_list *list, int32_t layer, float y, keel_draw_call *call,
                                    const void *user, int32_t item);

/* Draws all, and empties the list. */
void keel_draw_list_flush(keel_draw_list *list, keel_canvas *canvas, const keel_camera *camera);

KEEL_END_DECLS

#endif
