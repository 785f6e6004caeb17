/* Arguments, results and lifetimes, and the one call that registers every class. */
#include "host/playdate/lua/binding.h"

#include "keel/format.h"

#include <math.h>
#include <string.h>

PlaydateAPI *keel_pd_api;

void keel_call_fail(keel_call *call, const char *format, ...)
{
    if (!call->failed) {
        va_list arguments;
        va_start(arguments, format);
        keel_format_list(call->error.message, sizeof call->error.message, format, arguments);
        va_end(arguments);
    }
    call->failed = true;
}

bool keel_call_has_more(const keel_call *call)
{
    return call->taken < keel_pd_api->lua->getArgCount() && !keel_pd_api->lua->argIsNil(call->taken + 1);
}

/* Moves on to the next argument, and checks its type. */
static bool take(keel_call *call, enum LuaType type, enum LuaType or_type, const char *wanted)
{
    const char *class_name = NULL;
    const struct playdate_lua *lua = keel_pd_api->lua;
    enum LuaType given = ++call->taken <= lua->getArgCount() ? lua->getArgType(call->taken, &class_name) : kTypeNil;
    if (given != type && given != or_type) {
        keel_call_fail(call, "argument %d should be %s", call->taken, wanted);
    }
    return !call->failed;
}

float keel_call_number(keel_call *call)
{
    float value = take(call, kTypeFloat, kTypeInt, "a number") ? keel_pd_api->lua->getArgFloat(call->taken) : 0;
    if (!isfinite(value)) {
        keel_call_fail(call, "argument %d should be a finite number", call->taken);
        return 0;
    }
    return value;
}

keel_vec2 keel_call_point(keel_call *call)
{
    float x = keel_call_number(call);
    return (keel_vec2){x, keel_call_number(call)};
}

int32_t keel_call_integer(keel_call *call, int32_t least, int32_t most)
{
    int32_t value = take(call, kTypeInt, kTypeInt, "an integer") ? keel_pd_api->lua->getArgInt(call->taken) : 0;
    if (value < least || value > most) {
        keel_call_fail(call, "argument %d should be from %d to %d", call->taken, (int)least, (int)most);
    }
    return value;
}

const char *keel_call_string(keel_call *call)
{
    return take(call, kTypeString, kTypeString, "a string") ? keel_pd_api->lua->getArgString(call->taken) : NULL;
}

static void fail_to_find(keel_call *call, const keel_suggestion *suggestion)
{
    keel_call_fail(call, "there is no '%.40s'; did you mean '%s'?", suggestion->typed, suggestion->nearest);
}

int32_t keel_call_choice(keel_call *call, const char *const *names)
{
    keel_suggestion suggestion = {.typed = keel_call_string(call)};
    if (call->failed) {
        return 0;
    }
    for (int32_t i = 0; names[i]; i++) {
        if (strcmp(names[i], suggestion.typed) == 0) {
            return i;
        }
        keel_suggestion_offer(&suggestion, names[i]);
    }
    fail_to_find(call, &suggestion);
    return 0;
}

static bool take_object(keel_call *call)
{
    const char *class_name = NULL;
    bool given = keel_call_has_more(call);
    call->taken++;
    return given && !call->failed && keel_pd_api->lua->getArgType(call->taken, &class_name) == kTypeObject;
}

void *keel_call_object(keel_call *call, const char *class_name)
{
    void *object = take_object(call) ? keel_pd_api->lua->getArgObject(call->taken, (char *)class_name, NULL) : NULL;
    if (!object) {
        keel_call_fail(call, "argument %d should be a %s", call->taken, class_name);
    }
    return object;
}

LCDBitmap *keel_call_image(keel_call *call)
{
    LCDBitmap *image = take_object(call) ? keel_pd_api->lua->getBitmap(call->taken) : NULL;
    if (!image) {
        keel_call_fail(call, "argument %d should be a playdate.graphics.image", call->taken);
    }
    return image;
}

void keel_call_push_number(keel_call *call, float value)
{
    keel_pd_api->lua->pushFloat(value);
    call->pushed++;
}

void keel_call_push_point(keel_call *call, keel_vec2 point)
{
    keel_call_push_number(call, point.x);
    keel_call_push_number(call, point.y);
}

void keel_call_push_integer(keel_call *call, int32_t value)
{
    keel_pd_api->lua->pushInt((int)value);
    call->pushed++;
}

void keel_call_push_bool(keel_call *call, bool value)
{
    keel_pd_api->lua->pushBool(value);
    call->pushed++;
}

void keel_call_push_string(keel_call *call, const char *text)
{
    if (text) {
        keel_pd_api->lua->pushString(text);
    } else {
        keel_pd_api->lua->pushNil();
    }
    call->pushed++;
}

void *keel_call_set(keel_call *call, const keel_call_fields *fields)
{
    keel_suggestion suggestion = {.typed = keel_call_string(call)};
    float value = keel_call_number(call);
    if (call->failed) {
        return NULL;
    }
    for (; fields->table; fields++) {
        for (const keel_tunable *tunable = fields->table; tunable->name; tunable++) {
            keel_suggestion_offer(&suggestion, tunable->name);
            if (strcmp(tunable->name, suggestion.typed) == 0) {
                keel_tunable_entry entry = {.tunable = tunable, .field = (uint8_t *)fields->object + tunable->offset};
                keel_format(entry.name, sizeof entry.name, "%s", tunable->name);
                call->failed = keel_tunable_put(&entry, value, &call->error) != KEEL_OK;
                return call->failed ? NULL : fields->object;
            }
        }
    }
    fail_to_find(call, &suggestion);
    return NULL;
}

void *keel_call_allocate(keel_call *call, void *memory, size_t size)
{
    void *block = call->failed ? NULL : keel_pd_api->system->realloc(memory, size);
    if (!block) {
        keel_call_fail(call, "the heap has no room for %zu bytes", size);
    }
    return block;
}

void keel_shared_free(void *memory)
{
    if (memory) {
        keel_pd_api->system->realloc(memory, 0);
    }
}

void *keel_call_new(keel_call *call, const char *class_name, size_t size, void (*let_go)(void *object))
{
    keel_shared *object = keel_call_allocate(call, NULL, size);
    if (object) {
        memset(object, 0, size);
        *object = (keel_shared){.holders = 1, .let_go = let_go};
        keel_pd_api->lua->pushObject(object, (char *)class_name, 0);
        call->pushed++;
    }
    return object;
}

void *keel_shared_hold(void *object)
{
    if (object) {
        ((keel_shared *)object)->holders++;
    }
    return object;
}

void keel_shared_release(void *object)
{
    keel_shared *shared = object;
    if (shared && --shared->holders == 0) {
        if (shared->let_go) {
            shared->let_go(object);
        }
        keel_shared_free(object);
    }
}

int keel_call_run(const char *name, void (*body)(keel_call *call))
{
    keel_call call; /* not zeroed whole, as its message is long and seldom used */
    call.taken = call.pushed = 0;
    call.failed = false;
    keel_float_mode systems;
    keel_float_mode_standardize(&systems);
    body(&call);
    keel_float_mode_restore(&systems);
    if (call.failed) {
        keel_pd_api->system->error("%s: %s", name, call.error.message);
    }
    return call.failed ? 0 : call.pushed;
}

bool keel_playdate_register_lua(PlaydateAPI *playdate)
{
    static const struct {
        const char *name;
        const lua_reg *functions;
    } classes[] = {{"keel.camera", keel_camera_functions}, {KEEL_BACKDROP_CLASS, keel_backdrop_methods},
                   {KEEL_WATER_CLASS, keel_water_methods}, {KEEL_COURSE_CLASS, keel_course_methods},
                   {KEEL_CRAFT_CLASS, keel_craft_methods}, {KEEL_RIVAL_CLASS, keel_rival_methods}};
    keel_pd_api = playdate;
    keel_pd_reset_camera();
    for (int32_t i = 0; i < KEEL_COUNT_OF(classes); i++) {
        const char *cause = "";
        bool has_no_objects = classes[i].functions == keel_camera_functions;
        if (!playdate->lua->registerClass(classes[i].name, classes[i].functions, NULL, has_no_objects, &cause)) {
            playdate->system->error("cannot register %s: %s", classes[i].name, cause);
            return false;
        }
    }
    return true;
}
