/* What Keel's Lua binding is made of: objects, and checked arguments. It builds against Lua 5.4 and LuaJIT.
 *
 * All its memory is Lua's, and nothing has a finalizer, so a copy of Lua's heap is a whole snapshot. A function that
 * reads an argument raises a Lua error if that is wrong. Stack indices are positive. */
#ifndef KEEL_LUA_BIND_H
#define KEEL_LUA_BIND_H

#include "keel/keel.h"

#include <lauxlib.h>
#include <lua.h>

#if LUA_VERSION_NUM < 502
#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#endif

/* No number from Lua is larger, so two can be added as int32_t, and four multiplied as floats. */
#define KEEL_LUA_LIMIT 1e9

enum { KEEL_LUA_MAX_BYTES = 1 << 28, KEEL_LUA_MAX_ITEMS = 1 << 22 };

typedef enum keel_lua_field_kind {
    KEEL_LUA_NUMBER,
    KEEL_LUA_INT,
    KEEL_LUA_UNSIGNED,
    KEEL_LUA_INDEX,
    KEEL_LUA_SUBPIXELS,
    KEEL_LUA_BOOLEAN,
    KEEL_LUA_CHOICE,
    KEEL_LUA_COLOR
} keel_lua_field_kind;

typedef struct keel_lua_field {
    const char *name;
    keel_lua_field_kind kind;
    bool constant;
    size_t offset, size;
    uint32_t mask; /* the bits of a boolean that shares its member; otherwise 0 */
    double min, max;
    const char *const *choices;
    void (*push)(lua_State *lua, const void *data); /* for a field that is worked out, and has no member */
} keel_lua_field;

/* Each list ends with {0}. */
typedef struct keel_lua_type {
    const char *name;
    const struct keel_lua_type *base; /* the type that its struct begins with */
    size_t size;                      /* 0 for a block */
    bool hashed;                      /* its bytes are the same on every target */
    const keel_lua_field *fields;
    const luaL_Reg *methods;
    const keel_tunable *tunables; /* if not NULL, the ranges of its fields */
    void (*reset)(void *data);    /* if not NULL, a table of fields may stand for an object */
} keel_lua_type;

typedef struct keel_lua_module {
    const char *name;
    const luaL_Reg *functions;
} keel_lua_module;

/* How every userdata of Keel's begins. One that owns its data has that behind it. */
typedef struct keel_lua_object {
    const keel_lua_type *type;
    const struct keel_lua_object *self; /* tells it from any other userdata */
    void *data;                         /* NULL while it is stale */
    size_t size;
    const struct keel_lua_object *owner; /* whose data this is a part of, or NULL */
    uint32_t generation;                 /* counts loans; a part is stale once its owner's differs */
    bool has_anchors;
} keel_lua_object;

/* ---- For a host ---- */

/* Pushes the `keel` table, with the modules that touch no file. */
void keel_lua_open(lua_State *lua);
/* Adds modules to the table on top of the stack. */
void keel_lua_add_modules(lua_State *lua, const keel_lua_module *modules);

/* Pushes an object whose data is the host's, and may be NULL for now. */
keel_lua_object *keel_lua_borrow(lua_State *lua, const keel_lua_type *type, const void *data);
/* Points it at other data, or at none. Parts that were taken from it, such as a map's images, go stale. */
void keel_lua_lend(keel_lua_object *object, const void *data);
/* The same for a Pack. Each asset taken from it becomes the new pack's of that name, or stale if that has none. */
void keel_lua_lend_pack(lua_State *lua, int index, const keel_pack *pack);

/* NULL if the value is not one of Keel's objects. It may be stale. */
keel_lua_object *keel_lua_object_at(lua_State *lua, int index);
/* NULL if it is stale. */
void *keel_lua_data(const keel_lua_object *object);
/* The same on every target. Of a type that is not `hashed`, only the name counts. */
uint64_t keel_lua_hash(const keel_lua_object *object, uint64_t seed);

/* ---- Objects ---- */

/* Pushes an object with `size` zeroed bytes, and returns those. A size of 0 is refused as a bad description. */
void *keel_lua_new(lua_State *lua, const keel_lua_type *type, size_t size);
/* Pushes a new object with a copy of `value`, or else copies it to the one at `into`, unless that is 0 or nil. */
void keel_lua_push(lua_State *lua, const keel_lua_type *type, const void *value, int into);
/* Pushes an object for `data`, which lies within the object at `owner`; or nil for NULL. Returns 1. */
int keel_lua_push_part(lua_State *lua, const keel_lua_type *type, const void *data, int owner);
/* Pushes the table in which the object at `index` holds on to other values. */
void keel_lua_push_anchors(lua_State *lua, int index);
/* Keeps the value at `index` alive for as long as the object on top of the stack is. */
void keel_lua_anchor(lua_State *lua, int index);

/* The data of a live object of this type, or of one based on it. The first gives NULL for anything else. */
void *keel_lua_test(lua_State *lua, int index, const keel_lua_type *type);
void *keel_lua_check(lua_State *lua, int index, const keel_lua_type *type);
/* The same for a method's first argument. */
void *keel_lua_self(lua_State *lua, const keel_lua_type *type);

/* Makes the block of a module that has NAME_size and NAME_init, and is worth 1: the number of values pushed. */
#define KEEL_LUA_BLOCK(type, name, desc)                                                                               \
    (name##_init(keel_lua_new(lua, &keel_lua_##type, name##_size(desc)), name##_size(desc), desc), 1)

/* Gives a description the size of a grid. */
#define KEEL_LUA_FIT(desc, grid)                                                                                       \
    ((desc)->width = keel_grid_describe(grid).width, (desc)->height = keel_grid_describe(grid).height)

/* ---- Fields ---- */

/* Pushes the metatable of a type, which is made when it is first needed. */
void keel_lua_push_metatable(lua_State *lua, const keel_lua_type *type);
/* An object's data; or `spare`, filled with the defaults and then with the fields of a table, if there is one. */
void *keel_lua_fields(lua_State *lua, int index, const keel_lua_type *type, void *spare);
/* Pushes a field of the table or object at `index`; nil if it has none. */
void keel_lua_get(lua_State *lua, int index, const char *name);

/* ---- Arguments and results ---- */

/* Raise an error about the argument at `index`, or about none if that is not positive. */
_Noreturn void keel_lua_refuse(lua_State *lua, int index, const char *format, ...) KEEL_PRINTF(3);
_Noreturn void keel_lua_refuse_type(lua_State *lua, int index, const char *expected);
/* Raises `error` unless `status` is KEEL_OK. */
void keel_lua_raise(lua_State *lua, keel_status status, const keel_error *error);
/* Raises `message` unless `holds`. */
void keel_lua_require(lua_State *lua, bool holds, const char *message);

/* Returns `index` if the value there has this Lua type. */
int keel_lua_expect(lua_State *lua, int index, int type);
/* Refuses only nil, saying that `expected` was. */
void keel_lua_expect_any(lua_State *lua, int index, const char *expected);
double keel_lua_between(lua_State *lua, int index, double min, double max);
double keel_lua_number(lua_State *lua, int index);
/* Both round down. */
int64_t keel_lua_whole(lua_State *lua, int index, double min, double max);
int32_t keel_lua_integer(lua_State *lua, int index);
/* Nil is false. */
bool keel_lua_boolean(lua_State *lua, int index);
const char *keel_lua_string(lua_State *lua, int index);
int32_t keel_lua_choice(lua_State *lua, int index, const char *const *names);
keel_color keel_lua_color(lua_State *lua, int index);
keel_vec2 keel_lua_vec2(lua_State *lua, int index);
keel_cell keel_lua_cell(lua_State *lua, int index);
keel_pose keel_lua_pose(lua_State *lua, int index);
keel_rect keel_lua_rect(lua_State *lua, int index);
keel_region keel_lua_region(lua_State *lua, int index);

void keel_lua_push_whole(lua_State *lua, int64_t value);
/* Counting from 1; nil if it is negative. */
void keel_lua_push_index(lua_State *lua, int32_t index);
void keel_lua_push_color(lua_State *lua, keel_color color);
void keel_lua_push_vec2(lua_State *lua, keel_vec2 value);
void keel_lua_push_cell(lua_State *lua, keel_cell value);
void keel_lua_push_pose(lua_State *lua, keel_pose value);
void keel_lua_push_rect(lua_State *lua, keel_rect value);
void keel_lua_push_region(lua_State *lua, keel_region value);
/* Pushes nil and returns 1. */
int keel_lua_none(lua_State *lua);

/* ---- Lists ---- */

typedef enum keel_lua_scratch_use { KEEL_LUA_FOR_LIST, KEEL_LUA_FOR_TERRAIN, KEEL_LUA_FOR_WORK } keel_lua_scratch_use;

/* Memory that lasts until the call returns. It is kept for the next one, and left on the stack. */
void *keel_lua_scratch(lua_State *lua, keel_lua_scratch_use use, size_t size);

/* The scratch memory for lists, with room for `count` items or more: `*room` says how many. */
void *keel_lua_scratch_items(lua_State *lua, int32_t count, size_t item_size, int32_t *room);

/* The length of the table at `index`, and half of one that must be even. */
int32_t keel_lua_length(lua_State *lua, int index);
int32_t keel_lua_count_pairs(lua_State *lua, int index);
/* Pushes item `i`, counted from 0, and returns its stack index. */
int keel_lua_item(lua_State *lua, int list, int32_t i);
/* The same for an item that must be a table or an object. */
int keel_lua_thing(lua_State *lua, int list, int32_t i);
/* An item that must be a number in this range, or an object. */
double keel_lua_item_number(lua_State *lua, int list, int32_t i, double min, double max);
void *keel_lua_item_data(lua_State *lua, int list, int32_t i, const keel_lua_type *type);
/* A number in a table or object, or `fallback` if there is none. A fallback of NAN means that there must be. */
double keel_lua_get_number(lua_State *lua, int index, const char *name, double fallback);
uint32_t keel_lua_get_bits(lua_State *lua, int index, const char *name, uint32_t fallback);
bool keel_lua_get_boolean(lua_State *lua, int index, const char *name);
/* Its `x` and `y`. */
keel_vec2 keel_lua_get_point(lua_State *lua, int index);

typedef struct keel_lua_points {
    keel_vec2 *points;
    int32_t count;
} keel_lua_points;

typedef struct keel_lua_cells {
    keel_cell *cells;
    int32_t count;
} keel_lua_cells;

typedef struct keel_lua_items {
    void **items;
    int32_t count;
} keel_lua_items;

/* Each copies a list to the scratch memory for lists. Points and cells are {x, y, x, y, ...}. */
keel_lua_points keel_lua_read_points(lua_State *lua, int index);
keel_lua_cells keel_lua_read_cells(lua_State *lua, int index);
keel_lua_items keel_lua_read_items(lua_State *lua, int index, const keel_lua_type *type);

/* A list that is being filled for the caller. */
typedef struct keel_lua_list {
    lua_State *lua;
    int index;
    int count;
} keel_lua_list;

/* Pushes the table at `into`, or a new one if that is 0. */
keel_lua_list keel_lua_list_begin(lua_State *lua, int into);
/* Pops a value, and adds it. */
void keel_lua_list_add(keel_lua_list *list);
void keel_lua_list_add_whole(keel_lua_list *list, int64_t value);
void keel_lua_list_add_point(keel_lua_list *list, keel_vec2 point);
void keel_lua_list_add_cell(keel_lua_list *list, keel_cell cell);
/* Removes what is left of the old contents, leaves the list on top, and returns 1. */
int keel_lua_list_end(keel_lua_list *list);

/* Each sets a field of the table on top of the stack. */
void keel_lua_set_number(lua_State *lua, const char *name, double value);
void keel_lua_set_whole(lua_State *lua, const char *name, int64_t value);
void keel_lua_set_boolean(lua_State *lua, const char *name, bool value);
void keel_lua_set_string(lua_State *lua, const char *name, const char *value);
/* Sets x, y, width and height. */
void keel_lua_set_region(lua_State *lua, keel_region region);

/* ---- Arguments that point to others. Each fills and returns memory of the caller's. ---- */

/* A Nav, or a list of a Nav and Platforms. */
keel_terrain *keel_lua_terrain(lua_State *lua, int index, keel_terrain *terrain);

typedef struct keel_lua_wall_source {
    keel_walls walls;
    const keel_grid *grid;
    uint8_t mask;
    lua_State *lua;
    int function;
} keel_lua_wall_source;

/* A Grid and a mask, or a function and a tile size. NULL for nil. */
keel_walls *keel_lua_walls(lua_State *lua, int index, keel_lua_wall_source *source);

typedef struct keel_lua_pen_source {
    keel_debug_draw draw;
    keel_debug_view view;
    lua_State *lua;
    int table;
} keel_lua_pen_source;

/* A Canvas and a Camera or nil; or a table of functions. */
keel_debug_draw *keel_lua_pen(lua_State *lua, int index, keel_lua_pen_source *source);

#endif
