/* What libFuzzer calls: `keel_fuzz --target=NAME [libFuzzer's options]`. */
#include "fuzz.h"

#include "base/bytes.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

static const struct named_target {
    const char *option;
    fuzz_target *run;
    bool is_text;
} targets[] = {
    {"--target=map", fuzz_map, true},
    {"--target=level", fuzz_level, true},
    {"--target=moving_ai", fuzz_moving_ai, true},
    {"--target=svg", fuzz_svg, true},
    {"--target=aseprite", fuzz_sheet, false},
    {"--target=aseprite_json", fuzz_sheet, true},
    {"--target=picture", fuzz_sheet, false},
    {"--target=font", fuzz_font, false},
    {"--target=sound", fuzz_sound, false},
    {"--target=pack", fuzz_pack, false},
    {"--target=replay", fuzz_replay, false},
    {"--target=save", fuzz_save, false},
    {"--target=config", fuzz_config, true},
    {"--target=console", fuzz_console, true},
    {"--target=results", fuzz_results, true},
    {"--target=expression", fuzz_expression, true},
};

static const struct named_target *target;
static unsigned long accepted;

/* A target whose every input is refused finds nothing, so scripts/fuzz looks at this. */
static void print_accepted(void)
{
    fprintf(stderr, "%lu ACCEPTED\n", accepted);
}

int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    for (int32_t i = 0; i < KEEL_COUNT_OF(targets) && *count > 1; i++) {
        target = strcmp((*arguments)[1], targets[i].option) == 0 ? &targets[i] : target;
    }
    if (!target) {
        fputs("keel_fuzz: the first argument must be --target=NAME; scripts/fuzz --help lists the names\n", stderr);
        exit(2);
    }
    atexit(print_accepted);
    json_object_seed(1); /* or two runs from one seed would differ */
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    accepted += target->run((fuzz_input){bytes, size});
    return 0;
}

static bool in_number(uint8_t byte)
{
    return (byte >= '0' && byte <= '9') || byte == '.' || byte == '-';
}

/* Replaces the next number in a text. */
static size_t put_edge_number(uint8_t *bytes, size_t size, size_t capacity, keel_random *random)
{
    /* clang-format off */
    static const char *const edges[] = {
        "0", "1", "-1", "2", "3", "0.5", "17", "255", "256", "1000", "-1000", "4096", "16384", "65535", "65536", "99999",
        "16777216", "-16777216", "1073741824", "-1073741824", "2147483647", "-2147483648", "2147483648", "4294967295",
        "9223372036854775807", "0.001", "1e-9", "1e-20", "1e-44", "1e9", "-1e9", "1e19", "3e38", "-3e38", "1e308"};
    /* clang-format on */
    const char *edge = edges[keel_random_bits(random) % KEEL_COUNT_OF(edges)];
    size_t start = keel_random_bits(random) % size, length = strlen(edge);
    while (start < size && !in_number(bytes[start])) {
        start++;
    }
    size_t end = start;
    while (end < size && in_number(bytes[end])) {
        end++;
    }
    if (size - (end - start) + length > capacity) {
        return size;
    }
    memmove(bytes + start + length, bytes + end, size - end);
    memcpy(bytes + start, edge, length); /* NOLINT(bugprone-not-null-terminated-result) */
    return size - (end - start) + length;
}

/* Replaces four bytes with an integer or a float. */
static void put_edge_word(uint8_t *bytes, size_t size, keel_random *random)
{
    /* clang-format off */
    static const uint32_t edges[] = {
        0, 1, 2, 0xFF, 0x400, 0x4000, 0x7FFF, 0x8000, 0xFFFF, 0x1000000, 0x40000000, 0x7FFFFFFF, 0x80000000, 0xC0000000,
        0xFF000000, 0xFFFFFFFF,
        0x00800000, 0x3089705F, 0x3F800000, 0x47C35000, 0x4E6E6B28, 0xCE6E6B28, 0x7F7FFFFF, 0x7F800000, 0x7FC00000};
    /* clang-format on */
    size_t at = keel_random_bits(random) % (size - 3);
    at -= keel_random_bits(random) % 2 ? at % 4 : 0;
    keel_store_u32(bytes + at, edges[keel_random_bits(random) % KEEL_COUNT_OF(edges)]);
}

/* Changing a byte at a time seldom reaches the numbers at which arithmetic overflows, so some changes go right there.
 */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    keel_random random = keel_random_stream(seed, 0);
    if (size < 4 || keel_random_bits(&random) % 3 != 0) {
        return LLVMFuzzerMutate(bytes, size, capacity);
    }
    if (target->is_text) {
        return put_edge_number(bytes, size, capacity, &random);
    }
    put_edge_word(bytes, size, &random);
    return size;
}
