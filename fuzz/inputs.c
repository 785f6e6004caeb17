/* From an input's bytes to what a reader takes. */
#include "fuzz.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void fuzz_fail(const char *what, const char *file, int line)
{
    fprintf(stderr, "%s:%d: ERROR: this does not hold: %s\n", file, line, what);
    abort();
}

void fuzz_require_reason(const keel_error *error, const char *file)
{
    bool explained = error->status != KEEL_OK && error->message[0] && (!file || strstr(error->message, file));
    if (!explained) {
        fprintf(stderr, "refused with status %d and the message '%s'\n", (int)error->status, error->message);
    }
    REQUIRE(explained);
}

fuzz_input fuzz_take_part(fuzz_input *input)
{
    const uint8_t *end = memchr(input->bytes, '\f', input->size);
    fuzz_input part = {input->bytes, end ? (size_t)(end - input->bytes) : input->size};
    size_t taken = part.size + (end != NULL);
    *input = (fuzz_input){input->bytes + taken, input->size - taken};
    return part;
}

uint8_t fuzz_take_byte(fuzz_input *input)
{
    if (input->size == 0) {
        return 0;
    }
    input->size--;
    return *input->bytes++;
}

void *fuzz_copy(fuzz_input input, size_t before, size_t after)
{
    uint8_t *copy = calloc(before + input.size + after, 1);
    REQUIRE(copy);
    memcpy(copy + before, input.bytes, input.size);
    return copy;
}

const char *fuzz_write(const char *name, fuzz_input input)
{
    int file = open(name, O_WRONLY | O_CREAT, 0666); /* some file systems flush a file that is emptied first */
    REQUIRE(file >= 0 && write(file, input.bytes, input.size) == (ssize_t)input.size);
    REQUIRE(ftruncate(file, (off_t)input.size) == 0 && close(file) == 0);
    return name;
}

static keel_status read_content(void *user, const char *name, void *buffer, size_t capacity, size_t *size,
                                keel_error *error)
{
    const fuzz_input *content = user;
    if (strstr(name, ".damaged")) {
        return keel_fail(error, KEEL_NOT_FOUND, "%s: no such file", name);
    }
    if (content->size > capacity) {
        return keel_fail(error, KEEL_FULL, "%s: too long", name);
    }
    if (content->size > 0) {
        memcpy(buffer, content->bytes, content->size);
    }
    *size = content->size;
    return KEEL_OK;
}

static keel_status drop_write(void *user, const char *name, const void *bytes, size_t size, keel_error *error)
{
    (void)user, (void)error;
    fuzz_use_text(name);
    free(fuzz_copy((fuzz_input){bytes, size}, 0, 0));
    return KEEL_OK;
}

static keel_status drop_rename(void *user, const char *from, const char *to, keel_error *error)
{
    (void)user, (void)from, (void)to, (void)error;
    return KEEL_OK;
}

keel_files fuzz_files(fuzz_input *content)
{
    return (keel_files){.user = content, .read = read_content, .write = drop_write, .rename = drop_rename};
}

static void read_message(void *user, const char *message)
{
    (void)user;
    fuzz_use_text(message);
}

const keel_importer fuzz_importer = {.warn = read_message, .depend = read_message, .images_optional = true};
