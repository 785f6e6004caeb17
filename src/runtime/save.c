/* The save's memory is its file, so storing needs no second buffer and names that this build never asks for survive.
 * docs/formats.md has the layout. */
#include "keel/save.h"

#include "base/bytes.h"
#include "keel/hash.h"
#include "keel/math.h"
#include "runtime/files_aside.h"

#include <string.h>

#define MAGIC "KEELSAVE"

enum { FORMAT_VERSION = 1, VERSION_AT = 8, SIZE_AT = 12, CHECKSUM_AT = 16 };

/* A record is its type, its name's size (the zero included), its value's size, then the name and the value. */
enum { RECORD_HEADER_SIZE = 6 };

typedef enum value_type { TYPE_INT = 1, TYPE_FLOAT, TYPE_TEXT, TYPE_BYTES } value_type;

typedef struct record {
    uint8_t *start; /* NULL for none */
    const char *name;
    uint8_t *value;
    uint32_t value_size, size;
    uint8_t type;
} record;

static record record_at(const keel_save *save, uint32_t offset)
{
    if (!save || offset >= save->size) {
        return (record){0};
    }
    uint8_t *start = save->memory + offset;
    uint32_t value_size = keel_load_u32(start + 2);
    return (record){.start = start,
                    .name = (const char *)start + RECORD_HEADER_SIZE,
                    .value = start + RECORD_HEADER_SIZE + start[1],
                    .value_size = value_size,
                    .size = (uint32_t)RECORD_HEADER_SIZE + start[1] + value_size,
                    .type = start[0]};
}

static record find(const keel_save *save, const char *name)
{
    uint32_t offset = KEEL_SAVE_HEADER_SIZE;
    record found = record_at(name ? save : NULL, offset);
    while (found.start && strcmp(found.name, name) != 0) {
        offset += found.size;
        found = record_at(save, offset);
    }
    return found;
}

keel_status keel_save_init(keel_save *save, void *memory, size_t size)
{
    if (!memory || size < KEEL_SAVE_HEADER_SIZE) {
        *save = (keel_save){0};
        return KEEL_FULL;
    }
    uint32_t capacity = size < INT32_MAX ? (uint32_t)size : INT32_MAX;
    *save = (keel_save){.memory = memory, .capacity = capacity, .size = KEEL_SAVE_HEADER_SIZE};
    return KEEL_OK;
}

int32_t keel_save_get_int(const keel_save *save, const char *name, int32_t fallback)
{
    record found = find(save, name);
    return found.type == TYPE_INT ? (int32_t)keel_load_u32(found.value) : fallback;
}

static float load_float(const uint8_t *bytes)
{
    uint32_t bits = keel_load_u32(bytes);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

float keel_save_get_float(const keel_save *save, const char *name, float fallback)
{
    record found = find(save, name);
    return found.type == TYPE_FLOAT ? load_float(found.value) : fallback;
}

const char *keel_save_get_text(const keel_save *save, const char *name, const char *fallback)
{
    record found = find(save, name);
    return found.type == TYPE_TEXT ? (const char *)found.value : fallback;
}

const void *keel_save_get_bytes(const keel_save *save, const char *name, size_t *size)
{
    record found = find(save, name);
    if (size) {
        *size = found.type == TYPE_BYTES ? found.value_size : 0;
    }
    return found.type == TYPE_BYTES ? found.value : NULL;
}

static void cut(keel_save *save, record old)
{
    if (old.start) {
        memmove(old.start, old.start + old.size, (size_t)(save->memory + save->size - old.start) - old.size);
        save->size -= old.size;
        save->changed = true;
    }
}

/* Where bytes that a getter pointed to will be once `old` is cut. */
static const uint8_t *after_cut(const keel_save *save, record old, const uint8_t *bytes)
{
    uintptr_t tail = (uintptr_t)old.start + old.size;
    bool moves = old.start && (uintptr_t)bytes >= tail && (uintptr_t)bytes < (uintptr_t)save->memory + save->size;
    return moves ? bytes - old.size : bytes;
}

static void append(keel_save *save, const char *name, value_type type, const uint8_t *value, uint32_t size)
{
    uint8_t *start = save->memory + save->size;
    size_t name_size = strlen(name) + 1;
    start[0] = (uint8_t)type;
    start[1] = (uint8_t)name_size;
    keel_store_u32(start + 2, size);
    memcpy(start + RECORD_HEADER_SIZE, name, name_size);
    if (size > 0) {
        memcpy(start + RECORD_HEADER_SIZE + name_size, value, size);
    }
    save->size += RECORD_HEADER_SIZE + (uint32_t)name_size + size;
    save->changed = true;
}

static keel_status set(keel_save *save, const char *name, value_type type, const void *value, size_t size)
{
    if (!save) {
        return KEEL_OK;
    }
    size_t name_size = name ? strlen(name) + 1 : 0;
    if (name_size < 2 || name_size > KEEL_SAVE_NAME_SIZE || (!value && size > 0)) {
        return KEEL_INVALID;
    }
    record old = find(save, name);
    if (old.start && old.type == type && old.value_size == size && (size == 0 || memcmp(old.value, value, size) == 0)) {
        return KEEL_OK;
    }
    size_t room = save->capacity - save->size + old.size;
    if (size > room || RECORD_HEADER_SIZE + name_size > room - size) {
        return KEEL_FULL;
    }
    /* The name and the value may have come from a getter, and so lie in the memory that is about to move. */
    char own_name[KEEL_SAVE_NAME_SIZE];
    memcpy(own_name, name, name_size);
    if (old.start && size > 0 && size <= old.value_size) {
        memmove(old.value, value, size);
        old.start[0] = (uint8_t)type;
        keel_store_u32(old.start + 2, (uint32_t)size);
        cut(save, (record){.start = old.value + size, .size = old.value_size - (uint32_t)size});
    } else {
        value = after_cut(save, old, value);
        cut(save, old);
        append(save, own_name, type, value, (uint32_t)size);
    }
    return KEEL_OK;
}

static keel_status set_word(keel_save *save, const char *name, value_type type, uint32_t word)
{
    uint8_t bytes[4];
    keel_store_u32(bytes, word);
    return set(save, name, type, bytes, sizeof bytes);
}

keel_status keel_save_set_int(keel_save *save, const char *name, int32_t value)
{
    return set_word(save, name, TYPE_INT, (uint32_t)value);
}

keel_status keel_save_raise_int(keel_save *save, const char *name, int32_t value)
{
    int32_t old = keel_save_get_int(save, name, value);
    return keel_save_set_int(save, name, old > value ? old : value);
}

keel_status keel_save_set_float(keel_save *save, const char *name, float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return keel_is_finite(value) ? set_word(save, name, TYPE_FLOAT, bits) : KEEL_INVALID;
}

keel_status keel_save_set_text(keel_save *save, const char *name, const char *text)
{
    return text ? set(save, name, TYPE_TEXT, text, strlen(text) + 1) : KEEL_INVALID;
}

keel_status keel_save_set_bytes(keel_save *save, const char *name, const void *bytes, size_t size)
{
    return set(save, name, TYPE_BYTES, bytes, size);
}

void keel_save_remove(keel_save *save, const char *name)
{
    cut(save, find(save, name));
}

const char *keel_save_name(const keel_save *save, int32_t index)
{
    uint32_t offset = KEEL_SAVE_HEADER_SIZE;
    record found = record_at(index >= 0 ? save : NULL, offset);
    for (; found.start && index > 0; index--) {
        offset += found.size;
        found = record_at(save, offset);
    }
    return found.name;
}

bool keel_save_has_changed(const keel_save *save)
{
    return save && save->changed;
}

static uint64_t checksum(const uint8_t *file, uint32_t size)
{
    return keel_hash(file + KEEL_SAVE_HEADER_SIZE, size - KEEL_SAVE_HEADER_SIZE, keel_hash(file, CHECKSUM_AT, 0));
}

/* A type that this build does not know is carried along as it is. */
static bool is_sound(record item, uint32_t room)
{
    uint32_t name_size = item.start[1];
    if (name_size < 2 || name_size > KEEL_SAVE_NAME_SIZE || item.value_size > room || item.size > room ||
        item.name[name_size - 1] != '\0') {
        return false;
    }
    if (item.type == TYPE_INT || item.type == TYPE_FLOAT) {
        return item.value_size == 4 && (item.type == TYPE_INT || keel_is_finite(load_float(item.value)));
    }
    return item.type != TYPE_TEXT || (item.value_size > 0 && item.value[item.value_size - 1] == '\0');
}

/* What is wrong with the file in `save`, or NULL. */
static const char *find_damage(const keel_save *save)
{
    const uint8_t *file = save->memory;
    if (memcmp(file, MAGIC, save->size < VERSION_AT ? save->size : VERSION_AT) != 0) {
        return "it does not begin as a Keel save does";
    }
    if (save->size < KEEL_SAVE_HEADER_SIZE || save->size < keel_load_u32(file + SIZE_AT)) {
        return "it is cut short";
    }
    if (keel_load_u32(file + VERSION_AT) != FORMAT_VERSION || keel_load_u32(file + SIZE_AT) != save->size ||
        keel_load_u64(file + CHECKSUM_AT) != checksum(file, save->size)) {
        return "its checksum does not match";
    }
    for (uint32_t offset = KEEL_SAVE_HEADER_SIZE; offset < save->size; offset += record_at(save, offset).size) {
        uint32_t room = save->size - offset;
        if (room < RECORD_HEADER_SIZE || room - RECORD_HEADER_SIZE < file[offset + 1] ||
            !is_sound(record_at(save, offset), room)) {
            return "one of its values is ill-formed";
        }
    }
    return NULL;
}

/* Checks the file that was just read into `save`, and unlocks the name if nothing of worth is left under it. */
static keel_status accept_file(keel_save *save, const keel_files *files, const char *name, keel_error *error)
{
    /* The version comes first, since a later format may lay out or check the rest in another way. */
    if (save->size >= SIZE_AT && memcmp(save->memory, MAGIC, VERSION_AT) == 0 &&
        keel_load_u32(save->memory + VERSION_AT) > FORMAT_VERSION) {
        return keel_fail(error, KEEL_UNSUPPORTED,
                         "the save is of format %u, newer than the %d that this game reads; it is left as it is and "
                         "nothing will be saved, so update the game or move the file away",
                         (unsigned)keel_load_u32(save->memory + VERSION_AT), FORMAT_VERSION);
    }
    const char *damage = find_damage(save);
    if (!damage) {
        save->locked = false;
        return KEEL_OK;
    }
    char suffix[KEEL_FILES_SUFFIX_SIZE];
    if (!keel_files_set_aside(files, name, suffix)) {
        return keel_fail(error, KEEL_IO,
                         "the save is damaged (%s) and cannot be set aside; it is left as it is and nothing will be "
                         "saved, so move the file away",
                         damage);
    }
    save->locked = false;
    return keel_fail(error, KEEL_MALFORMED,
                     "the save is damaged (%s); it is kept with '%s' added to its name, and a new one begins", damage,
                     suffix);
}

keel_status keel_save_load(keel_save *save, const keel_files *files, const char *name, keel_error *error)
{
    save->changed = false;
    save->locked = true;
    if (!save->memory || !files || !files->read) {
        save->size = save->memory ? KEEL_SAVE_HEADER_SIZE : 0;
        return keel_fail(error, KEEL_INVALID, "%.200s: there is no memory for the save, or no way to read files", name);
    }
    size_t size = 0;
    keel_status status = files->read(files->user, name, save->memory, save->capacity, &size, error);
    save->size = KEEL_SAVE_HEADER_SIZE;
    if (status == KEEL_NOT_FOUND) {
        save->locked = false;
        return KEEL_OK;
    }
    if (status == KEEL_FULL) {
        keel_fail(error, status,
                  "the save is larger than the %u bytes that this game allows; it is left as it is and nothing will be "
                  "saved, so update the game or move the file away",
                  (unsigned)save->capacity);
    } else if (status != KEEL_OK) {
        keel_error_append(error, "; the save is left as it is and nothing will be saved");
        return status;
    } else {
        save->size = (uint32_t)size;
        status = accept_file(save, files, name, error);
    }
    if (status != KEEL_OK) {
        save->size = KEEL_SAVE_HEADER_SIZE;
        keel_error_locate(error, name, 0);
    }
    return status;
}

keel_status keel_save_store(keel_save *save, const keel_files *files, const char *name, keel_error *error)
{
    if (!keel_save_has_changed(save)) {
        return KEEL_OK;
    }
    if (save->locked || !files || !files->write) {
        keel_fail(error, KEEL_IO, "not saved, since %s",
                  save->locked ? "that would replace a file which could not be loaded; move it away and start again"
                               : "there is no way to write files");
        keel_error_locate(error, name, 0);
        return KEEL_IO;
    }
    memcpy(save->memory, MAGIC, VERSION_AT);
    keel_store_u32(save->memory + VERSION_AT, FORMAT_VERSION);
    keel_store_u32(save->memory + SIZE_AT, save->size);
    keel_store_u64(save->memory + CHECKSUM_AT, checksum(save->memory, save->size));
    keel_status status = files->write(files->user, name, save->memory, save->size, error);
    save->changed = status != KEEL_OK;
    return status;
}
