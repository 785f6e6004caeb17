#include "runtime/replay_format.h"

#include "base/bytes.h"

#include <string.h>

enum { INPUT_WORDS = 28, BLOCK_ALIGNMENT = 4 };
_Static_assert(sizeof(keel_input) == INPUT_WORDS * sizeof(uint16_t),
               "a new layout of input needs a new format version");

/* The parts that a record can have, in the order in which they are stored. */
enum { NAME = 1, TEXT = 2, NUMBER = 4, BLOCK = 8, HASH = 16, COUNT = 32, INPUT = 64 };

static int parts_of(int kind)
{
    switch (kind) {
    case KEEL_RECORD_GAME:
    case KEEL_RECORD_START:
    case KEEL_RECORD_COMMAND:
    case KEEL_RECORD_END:
        return NAME | NUMBER;
    case KEEL_RECORD_TUNABLE:
    case KEEL_RECORD_METRIC:
        return NAME | TEXT;
    case KEEL_RECORD_LEVEL:
        return NAME | NUMBER | BLOCK;
    case KEEL_RECORD_FOLDER:
        return NUMBER | BLOCK;
    case KEEL_RECORD_HASH:
        return HASH;
    case KEEL_RECORD_TICKS:
        return COUNT;
    case KEEL_RECORD_INPUT:
        return INPUT;
    default:
        return 0;
    }
}

static void put_bytes(keel_record_writer *writer, const void *bytes, size_t size)
{
    writer->overflowed |= size > writer->capacity - writer->size;
    if (!writer->overflowed) {
        memcpy(writer->bytes + writer->size, bytes, size);
        writer->size += size;
    }
}

static void put_word(keel_record_writer *writer, uint64_t value, size_t size)
{
    uint8_t bytes[8];
    keel_store_u64(bytes, value);
    put_bytes(writer, bytes, size);
}

static void put_string(keel_record_writer *writer, const char *text)
{
    size_t length = strlen(text);
    put_bytes(writer, text, length < KEEL_REPLAY_NAME_SIZE ? length : KEEL_REPLAY_NAME_SIZE - 1);
    put_word(writer, 0, 1);
}

/* A count, then the place and value of each 16-bit word that changed. */
static void put_input(keel_record_writer *writer, const keel_input *input)
{
    uint16_t before[INPUT_WORDS], after[INPUT_WORDS];
    memcpy(before, &writer->input, sizeof before);
    memcpy(after, input, sizeof after);
    uint32_t changes = 0;
    for (uint32_t i = 0; i < INPUT_WORDS; i++) {
        changes += before[i] != after[i];
    }
    put_word(writer, changes, 1);
    for (uint32_t i = 0; i < INPUT_WORDS; i++) {
        if (before[i] != after[i]) {
            put_word(writer, i | (uint32_t)after[i] << 8, 3);
        }
    }
    writer->input = *input;
}

void keel_record_write(keel_record_writer *writer, keel_record record)
{
    int parts = parts_of((int)record.kind);
    put_word(writer, (uint64_t)record.kind, 1);
    if (parts & NAME) {
        put_string(writer, record.name);
    }
    if (parts & TEXT) {
        put_string(writer, record.text);
    }
    if (parts & (NUMBER | COUNT)) {
        put_word(writer, record.number, parts & COUNT ? 1 : 4);
    }
    if (parts & BLOCK) {
        put_word(writer, 0, (0 - writer->size) % BLOCK_ALIGNMENT);
        put_bytes(writer, record.block, record.number);
    }
    if (parts & HASH) {
        put_word(writer, record.hash, 8);
    }
    if (parts & INPUT) {
        put_input(writer, record.input);
    }
}

typedef struct reader {
    const uint8_t *bytes;
    size_t size, offset;
    bool failed;
} reader;

static const uint8_t *take_bytes(reader *in, size_t size)
{
    in->failed |= size > in->size - in->offset;
    if (in->failed) {
        return NULL;
    }
    in->offset += size;
    return in->bytes + in->offset - size;
}

static uint64_t take_word(reader *in, size_t size)
{
    const uint8_t *bytes = take_bytes(in, size);
    uint64_t value = 0;
    for (size_t i = 0; bytes && i < size; i++) {
        value |= (uint64_t)bytes[i] << 8 * i;
    }
    return value;
}

static const char *take_string(reader *in)
{
    size_t left = in->size - in->offset;
    const uint8_t *start = in->bytes + in->offset;
    const uint8_t *end = memchr(start, 0, left < KEEL_REPLAY_NAME_SIZE ? left : KEEL_REPLAY_NAME_SIZE);
    return (const char *)take_bytes(in, end ? (size_t)(end - start) + 1 : SIZE_MAX);
}

static void take_input(reader *in, keel_input *input)
{
    uint16_t words[INPUT_WORDS];
    memcpy(words, input, sizeof words);
    for (uint64_t changes = take_word(in, 1); changes > 0; changes--) {
        uint64_t change = take_word(in, 3);
        in->failed |= (change & 0xFF) >= INPUT_WORDS;
        words[(change & 0xFF) % INPUT_WORDS] = (uint16_t)(change >> 8);
    }
    memcpy(input, words, sizeof words);
}

bool keel_record_read(const uint8_t *bytes, size_t size, keel_replay_cursor *cursor, keel_record *record)
{
    reader in = {.bytes = bytes, .size = size, .offset = cursor->offset};
    int kind = (int)take_word(&in, 1), parts = parts_of(kind);
    *record = (keel_record){.kind = (keel_record_kind)kind, .input = &cursor->input};
    record->name = parts & NAME ? take_string(&in) : "";
    record->text = parts & TEXT ? take_string(&in) : "";
    record->number = (uint32_t)take_word(&in, parts & COUNT ? 1 : parts & NUMBER ? 4 : 0);
    if (parts & BLOCK) {
        take_bytes(&in, (0 - in.offset) % BLOCK_ALIGNMENT);
        record->block = take_bytes(&in, record->number);
    }
    record->hash = take_word(&in, parts & HASH ? 8 : 0);
    if (parts & INPUT) {
        take_input(&in, &cursor->input);
    }
    if (in.failed || parts == 0) {
        return false;
    }
    cursor->offset = in.offset;
    return true;
}
