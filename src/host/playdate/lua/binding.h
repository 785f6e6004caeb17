/* What the classes of the binding share. The device's Lua is reached only through playdate->lua, which knows numbers,
 * strings and objects but no tables, and where each argument has a cost. So objects hold the state, and calls are
 * short. */
#ifndef KEEL_HOST_PLAYDATE_LUA_BINDING_H
#define KEEL_HOST_PLAYDATE_LUA_BINDING_H

#include "host/playdate/float_mode.h"
#include "keel/camera.h"
#include "keel/course.h"
#include "keel/craft.h"
#include "keel/playdate.h"
#include "keel/water.h"

/* One call from Lua. Each getter takes the next argument; after a bad one they give 0 or NULL, and `failed` is set. */
typedef struct keel_call {
    int taken, pushed;
    bool failed;
    keel_error error;
} keel_call;

void keel_call_fail(keel_call *call, const char *format, ...) KEEL_PRINTF(2);
bool keel_call_has_more(const keel_call *call);

float keel_call_number(keel_call *call); /* finite */
keel_vec2 keel_call_point(keel_call *call);
int32_t keel_call_integer(keel_call *call, int32_t least, int32_t most);
const char *keel_call_string(keel_call *call);
int32_t keel_call_choice(keel_call *call, const char *const *names);
void *keel_call_object(keel_call *call, const char *class_name);
LCDBitmap *keel_call_image(keel_call *call);

void keel_call_push_number(keel_call *call, float value);
void keel_call_push_point(keel_call *call, keel_vec2 point);
void keel_call_push_integer(keel_call *call, int32_t value);
void keel_call_push_bool(keel_call *call, bool value);
void keel_call_push_string(keel_call *call, const char *text); /* NULL is nil */

/* A struct of tunables. A list of these ends with {0}. */
typedef struct keel_call_fields {
    void *object;
    const keel_tunable *table;
} keel_call_fields;

/* Takes a name and a number, and sets that field. Returns the struct that it is in, or NULL. */
void *keel_call_set(keel_call *call, const keel_call_fields *fields);

/* Each object begins with this. It lasts while Lua or another object holds it. */
typedef struct keel_shared {
    int32_t holders;
    void (*let_go)(void *object); /* of what it holds in turn; may be NULL */
} keel_shared;

/* As realloc, but that it fails the call when the heap is full. */
void *keel_call_allocate(keel_call *call, void *memory, size_t size);
void keel_shared_free(void *memory);

/* A zeroed object, which is also the call's result. NULL if the call has failed. */
void *keel_call_new(keel_call *call, const char *class_name, size_t size, void (*let_go)(void *object));
/* Both take NULL. */
void *keel_shared_hold(void *object);
void keel_shared_release(void *object);

int keel_call_run(const char *name, void (*body)(keel_call *call));

/* Defines the lua_CFunction CLASS_NAME, whose body follows and has `call`. */
#define KEEL_METHOD(class, name)                                                                                       \
    static void class##_##name##_body(keel_call *call);                                                                \
    static int class##_##name(lua_State *lua)                                                                          \
    {                                                                                                                  \
        (void)lua;                                                                                                     \
        return keel_call_run("keel." #class "." #name, class##_##name##_body);                                         \
    }                                                                                                                  \
    static void class##_##name##_body(keel_call *call)

extern PlaydateAPI *keel_pd_api;

/* camera.c */
extern const lua_reg keel_camera_functions[];
extern keel_camera keel_pd_camera;
void keel_pd_reset_camera(void);
/* The whole frame buffer, with every row marked as changed. */
keel_canvas keel_pd_screen(void);

/* backdrop.c */
#define KEEL_BACKDROP_CLASS "keel.backdrop"
extern const lua_reg keel_backdrop_methods[];
typedef struct keel_pd_backdrop keel_pd_backdrop;
void keel_pd_draw_backdrop(keel_canvas *canvas, const keel_pd_backdrop *backdrop, double seconds);

/* water.c */
#define KEEL_WATER_CLASS "keel.water"
extern const lua_reg keel_water_methods[];
typedef struct keel_pd_water keel_pd_water;
const keel_water *keel_pd_waves(const keel_pd_water *water);

/* course.c */
#define KEEL_COURSE_CLASS "keel.course"
extern const lua_reg keel_course_methods[];
typedef struct keel_pd_course keel_pd_course;
/* Builds it, the first time. NULL, and the call fails, if it is not sound. */
const keel_course *keel_pd_built_course(keel_call *call, keel_pd_course *course);
const keel_course_rules *keel_pd_rules(const keel_pd_course *course);

/* craft.c, rival.c */
#define KEEL_CRAFT_CLASS "keel.craft"
#define KEEL_RIVAL_CLASS "keel.rival"
extern const lua_reg keel_craft_methods[], keel_rival_methods[];
typedef struct keel_pd_craft {
    keel_shared shared;
    keel_craft_profile profile;
    keel_craft_tuning tuning;
    keel_craft craft;
    keel_pd_water *water; /* either may be NULL */
    keel_pd_course *course;
    keel_course_progress progress;
    keel_vec2 judged_at; /* where `progress` last saw it: a bump since may have carried it over a line */
} keel_pd_craft;
/* The next argument, which must be a craft that has joined a course. */
keel_pd_craft *keel_call_racer(keel_call *call);

#endif
