/* Files made to cost far more than their size, each imported in 512 MB as under `ulimit -v`. The processor time of each
 * refusal is printed, for docs/limits.md. */
#include "keel/format.h"
#include "support/aseprite_file.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <zlib.h>

#define MAP "<map width='%d' height='%d' tilewidth='8' tileheight='8'>"
#define JSON_MAP "{\"type\":\"map\",\"width\":1,\"height\":1,\"tilewidth\":8,\"tileheight\":8,"
#define SVG "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>"
#define NO_MEMORY "needs more memory than there is"

enum { MEBIBYTE = 1 << 20, BOMB_MEBIBYTES = 1024, ZLIB = MAX_WBITS, GZIP = MAX_WBITS + 16 };

static keel_buffer file;

static KEEL_PRINTF(1) void add(const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    keel_buffer_add(&file, text, keel_format_list(text, sizeof text, format, arguments));
    va_end(arguments);
}

static void add_copies(const char *text, size_t copies)
{
    size_t length = strlen(text), size = length * copies;
    uint8_t *added = keel_buffer_grow(&file, size);
    memcpy(added, text, length); /* NOLINT(bugprone-not-null-terminated-result) */
    for (size_t filled = length; filled < size; filled *= 2) {
        memcpy(added + filled, added, filled < size - filled ? filled : size - filled);
    }
}

static const char *save(const char *name)
{
    const char *path = test_media_write(name, file.bytes, file.size);
    keel_buffer_free(&file);
    return path;
}

/* Zeros, a thousand to the byte: one mebibyte is compressed, and its bytes are repeated. It has no end. */
static keel_buffer deflate_bomb(int wrapper)
{
    static uint8_t zeros[MEBIBYTE], packed[4096];
    keel_buffer bomb = {0};
    z_stream stream = {0};
    deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, wrapper, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY);
    for (int i = 0; i < BOMB_MEBIBYTES; i++) {
        if (i < 2) {
            stream.next_in = zeros, stream.avail_in = sizeof zeros;
            stream.next_out = packed, stream.avail_out = sizeof packed;
            assert_int_equal(deflate(&stream, Z_FULL_FLUSH), Z_OK);
        }
        keel_buffer_add(&bomb, packed, sizeof packed - stream.avail_out);
    }
    deflateEnd(&stream);
    return bomb;
}

/* A frame of blocks that each repeat one zero 131,072 times. */
static keel_buffer zstd_zeros(int mebibytes)
{
    keel_buffer frame = {0};
    keel_buffer_add(&frame, "\x28\xB5\x2F\xFD\x00\x38", 6);
    for (int left = 8 * mebibytes; left > 0; left--) {
        test_media_put(&frame, "31", 131072 << 3 | 2 | (left == 1), 0);
    }
    return frame;
}

/* These three take over the buffer. */
static void add_bytes(keel_buffer *to, keel_buffer bytes)
{
    keel_buffer_add(to, bytes.bytes, bytes.size);
    keel_buffer_free(&bytes);
}

static const char *save_layer(int side, const char *compression, keel_buffer cells)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    add(MAP "<layer><data encoding='base64' compression='%s'>", side, side, compression);
    size_t bits = 8 * cells.size;
    keel_buffer_grow(&cells, 1);
    for (size_t bit = 0; bit < bits; bit += 6) {
        keel_buffer_add(&file, &digits[(cells.bytes[bit / 8] << 8 | cells.bytes[bit / 8 + 1]) >> (10 - bit % 8) & 63],
                        1);
    }
    add("</data></layer></map>");
    keel_buffer_free(&cells);
    return save("a.tmx");
}

static void add_png_chunk(const char *type, keel_buffer content)
{
    test_media_put(&file, "4", (int)__builtin_bswap32((uint32_t)content.size));
    size_t start = file.size;
    add("%s", type);
    add_bytes(&file, content);
    test_media_put(&file, "4",
                   (int)__builtin_bswap32((uint32_t)crc32(0, file.bytes + start, (uInt)(file.size - start))));
}

/* Of a 1-bit picture. */
static const char *save_png(uint32_t side, keel_buffer pixels)
{
    keel_buffer header = {0};
    test_media_put(&header, "4414", (int)__builtin_bswap32(side), (int)__builtin_bswap32(side), 1, 0);
    add("\x89PNG\r\n\x1A\n");
    add_png_chunk("IHDR", header);
    add_png_chunk("IDAT", pixels);
    add_png_chunk("IEND", (keel_buffer){0});
    return save("a.png");
}

/* The file is the only one in its folder, and is removed. */
static void assert_refused(const char *path, const char *part)
{
    const char *folder = test_media_path("");
    int channel[2], status;
    assert_int_equal(pipe(channel), 0);
    pid_t child = fork();
    keel_error error = {0};
    if (child == 0) {
        setrlimit(RLIMIT_AS, &(struct rlimit){512 << 20, 512 << 20});
        keel_import_folder(NULL, folder, &error);
        dprintf(STDERR_FILENO, "%5.2f s  %s\n", (double)clock() / CLOCKS_PER_SEC, error.message);
        _exit(write(channel[1], &error, sizeof error) != sizeof error);
    }
    close(channel[1]);
    ssize_t size = read(channel[0], &error, sizeof error);
    close(channel[0]);
    remove(path);
    assert_true(waitpid(child, &status, 0) == child && status == 0 && size == sizeof error);
    assert_contains(error.message, part);
    assert_contains(error.message, strrchr(path, '/'));
    assert_int_equal(error.status, KEEL_LIMIT);
}

TEST(a_bomb_in_a_map_stops_at_the_stated_size)
{
    assert_refused(save_layer(2, "gzip", deflate_bomb(GZIP)), "limit of their stated 2x2");
    assert_refused(save_layer(8192, "zlib", deflate_bomb(ZLIB)), "limit of their stated 8192x8192");
    assert_refused(save_layer(8192, "zstd", zstd_zeros(BOMB_MEBIBYTES)), "limit of their stated 8192x8192");
    assert_refused(save_layer(16384, "zstd", zstd_zeros(BOMB_MEBIBYTES)), "limit of 67108864 cells");
}

TEST(a_bomb_in_a_picture_stops_at_the_stated_size)
{
    assert_refused(save_png(1, deflate_bomb(ZLIB)), "limit of its stated size");
    assert_refused(save_png(8192, deflate_bomb(ZLIB)), "limit of its stated size");
    assert_refused(save_png(INT32_MAX, deflate_bomb(ZLIB)), "limit of 16384 a side");
    add_bytes(&file, deflate_bomb(GZIP));
    assert_refused(save("a.svgz"), "limit of 33554432 bytes");

    test_aseprite sprite = test_aseprite_begin(1, 1, 32, 1);
    test_aseprite_add_layer(&sprite, (test_aseprite_layer){.flags = 1});
    test_media_put(test_aseprite_add_cel(&sprite, (test_aseprite_cel){.type = 2}), "22", 4096, 4096);
    add_bytes(&sprite.file, deflate_bomb(ZLIB));
    assert_refused(test_aseprite_save(&sprite, "a.ase"), "limit of their stated 4096x4096");
}

TEST(entities_and_copies_cannot_grow_without_end)
{
    add("<!DOCTYPE svg [<!ENTITY e '");
    add_copies("ha", 50000);
    add("'>]>" SVG);
    add_copies("&e;", 100000);
    assert_refused(save("a.svg"), "entities expand past the limit");
    add("<!DOCTYPE map [<!ENTITY e '&e;'>]><map>&e;</map>");
    assert_refused(save("a.tmx"), "the limit is none");

    add("<!DOCTYPE map [\n<!ATTLIST object");
    for (int i = 0; i < 100000; i++) {
        add(" a%d CDATA '1'", i);
    }
    add(">]>" MAP "<objectgroup>", 1, 1);
    add_copies("<object/>", 100000);
    assert_refused(save("a.tmx"), ":2: its ATTLIST declarations are past the limit of 1024 bytes");
    add("<svg xmlns:a='");
    add_copies("a", MEBIBYTE);
    add("'>");
    add_copies("<a:g/>", 100000);
    assert_refused(save("a.svg"), "namespace is past the limit of 255 bytes");

    add(SVG "<g id='0'/>");
    for (int i = 0; i < 40; i++) {
        add("<g id='%d'><use href='#%d'/><use href='#%d'/></g>", i + 1, i, i);
    }
    add("</svg>");
    assert_refused(save("a.svg"), "limit of 200000 elements");
    add(SVG "<style>");
    add_copies("a g{fill:red}", 90000);
    add("</style>");
    add_copies("<g/>", 100000);
    add("</svg>");
    assert_refused(save("a.svg"), "limit of 100000000 characters");
}

TEST(too_many_parts_are_refused_before_they_are_built)
{
    add(MAP "<properties>", 1, 1);
    add_copies("<property name='a' value='1'/>", MEBIBYTE + 1);
    add("</properties></map>");
    assert_refused(save("a.tmx"), "limit of 1048576 properties");
    add(JSON_MAP "\"properties\":[");
    add_copies("{\"name\":\"a\",\"value\":1},", MEBIBYTE + 1);
    add("{}]}");
    assert_refused(save("a.tmj"), "limit of 1048576 properties");

    test_aseprite sprite = test_aseprite_begin(1, 1, 32, 1);
    test_media_put(test_aseprite_chunk(&sprite, 0x2018), "28", 4097, 0);
    keel_buffer_grow(&sprite.file, (size_t)4097 * 19);
    assert_refused(test_aseprite_save(&sprite, "a.ase"), "limit of 4096 tags");

    /* The markers alone: a start, the header of each scan, and an end. */
    add("\xFF\xD8");
    for (int i = 0; i < 101; i++) {
        keel_buffer_add(&file, "\xFF\xDA\x00\x08\x01\x01\x00\x00\x00\x00\xFF\x00", 12);
    }
    add("\xFF\xD9");
    assert_refused(save("a.jpg"), "limit of 100 scans");
}

TEST(one_file_cannot_be_many_levels)
{
    const char *level = test_media_write_text("b.ldtkl", "{\"layerInstances\":[]}");
    add("{\"defs\":{},\"levels\":[");
    add("{\"identifier\":\"A\",\"pxWid\":8,\"pxHei\":8,\"externalRelPath\":\"b.ldtkl\"},\n");
    add("{\"identifier\":\"B\",\"pxWid\":8,\"pxHei\":8,\"externalRelPath\":\"./b.ldtkl\"}]}");
    assert_refused(save("a.ldtk"), ":2: \"b.ldtkl\" is another level's file too");
    remove(level);
}

TEST(a_file_within_the_limits_that_exhausts_memory_says_so)
{
    assert_refused(save_layer(8192, "zstd", zstd_zeros(256)), NO_MEMORY);
    add(MAP "<objectgroup>", 1, 1);
    add_copies("<object a='' b='' c='' d='' e=''/>", (size_t)2 * MEBIBYTE);
    add("</objectgroup></map>");
    assert_refused(save("a.tmx"), NO_MEMORY);
    add(JSON_MAP "\"layers\":[");
    add_copies("0,", (size_t)16 * MEBIBYTE);
    add("0]}");
    assert_refused(save("a.tmj"), NO_MEMORY);
    add(JSON_MAP "\"class\":\"");
    add_copies("a", (size_t)130 * MEBIBYTE);
    add("\"}");
    assert_refused(save("a.tmj"), NO_MEMORY);

    keel_buffer rows = {0};
    test_aseprite_deflate(&rows, memset(test_memory((size_t)1025 * 8192), 0, (size_t)1025 * 8192), (size_t)1025 * 8192);
    assert_refused(save_png(8192, rows), NO_MEMORY);
}

int main(void)
{
    if (TEST_SANITIZED) {
        puts("skipped: the sanitizer itself needs more address space than the limit");
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bomb_in_a_map_stops_at_the_stated_size),
        cmocka_unit_test(a_bomb_in_a_picture_stops_at_the_stated_size),
        cmocka_unit_test(entities_and_copies_cannot_grow_without_end),
        cmocka_unit_test(too_many_parts_are_refused_before_they_are_built),
        cmocka_unit_test(one_file_cannot_be_many_levels),
        cmocka_unit_test(a_file_within_the_limits_that_exhausts_memory_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
