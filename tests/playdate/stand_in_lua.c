#include "stand_in.h"

#include "keel/hash.h"

#include <string.h>

enum { MOST_OBJECTS = 4096 };

LCDBitmap device_image;
device_class device_classes[8];
uint64_t device_results_hash;

static const device_values *given;
static device_values results;
static int32_t object_count;
static struct {
    void *pointer;
    const char *class_name;
} objects[MOST_OBJECTS];

void device_reset_lua(void)
{
    memset(device_classes, 0, sizeof device_classes);
    device_results_hash = 0;
    object_count = 1;
    objects[0].class_name = "playdate.graphics.image";
}

static int register_class(const char *name, const lua_reg *functions, const lua_val *constants, int no_objects,
                          const char **cause)
{
    (void)constants, (void)no_objects;
    for (int32_t i = 0; i < KEEL_COUNT_OF(device_classes) - 1; i++) {
        if (!device_classes[i].name) {
            device_classes[i] = (device_class){name, functions};
            return 1;
        }
    }
    *cause = "there are too many classes";
    return 0;
}

static const device_value *at(int place)
{
    device_require(place >= 1 && place <= given->count, "there is no argument %d", place);
    return &given->items[place - 1];
}

/* What the device makes of an argument of another type is not written down, so the binding must not find out. */
static const device_value *typed(int place, enum LuaType type)
{
    device_require(at(place)->type == type, "argument %d was taken for another type", place);
    return at(place);
}

static int get_count(void)
{
    return (int)given->count;
}

static enum LuaType get_type(int place, const char **class_name)
{
    *class_name = at(place)->type == kTypeObject ? objects[at(place)->integer].class_name : NULL;
    return at(place)->type;
}

static int is_nil(int place)
{
    return at(place)->type == kTypeNil;
}

static int get_int(int place)
{
    return (int)typed(place, kTypeInt)->integer;
}

static float get_float(int place)
{
    return at(place)->type == kTypeInt ? (float)at(place)->integer : typed(place, kTypeFloat)->number;
}

static const char *get_string(int place)
{
    return typed(place, kTypeString)->text;
}

static void *get_object(int place, char *class_name, LuaUDObject **handle)
{
    (void)handle;
    int32_t number = typed(place, kTypeObject)->integer;
    return strcmp(objects[number].class_name, class_name) == 0 ? objects[number].pointer : NULL;
}

static LCDBitmap *get_bitmap(int place)
{
    return typed(place, kTypeObject)->integer == 0 ? &device_image : NULL;
}

static void push(device_value value)
{
    device_require(results.count < DEVICE_MOST_VALUES, "there are too many results");
    results.items[results.count++] = value;
}

static void push_nil(void)
{
    push((device_value){kTypeNil});
}

static void push_bool(int value)
{
    push((device_value){kTypeBool, .integer = value});
}

static void push_int(int value)
{
    push((device_value){kTypeInt, .integer = value});
}

static void push_float(float value)
{
    push((device_value){kTypeFloat, .number = value});
}

static void push_string(const char *text)
{
    push((device_value){kTypeString, .text = text});
}

static LuaUDObject *push_object(void *object, char *class_name, int slots)
{
    device_require(object_count < MOST_OBJECTS && slots == 0, "there are too many objects");
    objects[object_count].pointer = object;
    objects[object_count].class_name = class_name;
    push((device_value){kTypeObject, .integer = object_count++, .text = class_name});
    return NULL;
}

const struct playdate_lua device_lua_api = {register_class, get_count,  get_type,   is_nil,      get_int,
                                            get_float,      get_string, get_object, get_bitmap,  push_nil,
                                            push_bool,      push_int,   push_float, push_string, push_object};

static void run(void *function)
{
    int count = ((const lua_reg *)function)->func(NULL);
    device_require(device.error[0] || count == results.count, "%d results were pushed, not %d", (int)results.count,
                   count);
    results.count = count;
}

static const lua_reg *find(const char *name)
{
    for (const device_class *class = device_classes; class->name; class ++) {
        size_t length = strlen(class->name);
        for (const lua_reg *function = class->functions; strncmp(name, class->name, length) == 0 && function->name;
             function++) {
            if (strcmp(name + length + 1, function->name) == 0) {
                return function;
            }
        }
    }
    device_require(false, "%s was not registered", name);
    return NULL;
}

const device_values *device_call(const char *name, const device_values *arguments)
{
    given = arguments;
    results.count = 0;
    device.error[0] = '\0';
    device_enter(run, (void *)find(name));
    for (const device_value *value = results.items; value < results.items + results.count; value++) {
        device_results_hash = keel_hash(&value->integer, sizeof value->integer, device_results_hash);
        device_results_hash = keel_hash(&value->number, sizeof value->number, device_results_hash);
        device_results_hash =
            value->text ? keel_hash(value->text, strlen(value->text), device_results_hash) : device_results_hash;
    }
    return &results;
}
