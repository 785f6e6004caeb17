#include "import/picture.h"
#include "support/media.h"
#include "support/scratch.h"
#include "support/test.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <jpeglib.h>

enum { WIDTH = 11, HEIGHT = 9 };

typedef struct png_kind {
    int type, depth, channels;
    bool interlaced, keyed;
} png_kind;

static uint32_t sample_at(png_kind kind, int32_t x, int32_t y, int32_t channel)
{
    return (uint32_t)(x * 4099 + y * 7001 + channel * 21011) % (1u << kind.depth);
}

static keel_color expected_color(png_kind kind, int32_t x, int32_t y)
{
    uint32_t most = (1u << kind.depth) - 1, bytes[4] = {0}, index = sample_at(kind, x, y, 0);
    if (kind.type == PNG_COLOR_TYPE_PALETTE) {
        return (kind.keyed ? 255 - index : 255) << 24 | index << 16 | 0x1234;
    }
    for (int32_t channel = 0; channel < kind.channels; channel++) {
        bytes[channel] = (sample_at(kind, x, y, channel) * 255 + most / 2) / most;
    }
    uint32_t alpha = kind.channels % 2 == 0 ? bytes[kind.channels - 1] : kind.keyed && index == 0 ? 0 : 255;
    return alpha << 24 | (kind.channels < 3 ? bytes[0] * 0x010101 : bytes[0] << 16 | bytes[1] << 8 | bytes[2]);
}

static void describe_png(png_structp png, png_infop info, png_kind kind, uint32_t width)
{
    png_set_IHDR(png, info, width, HEIGHT, kind.depth, kind.type, kind.interlaced, 0, 0);
    png_set_gAMA(png, info, 1.0); /* which must not change any pixel */
    png_color palette[256];
    png_byte alphas[256];
    for (int i = 0; i < 256; i++) {
        palette[i] = (png_color){(png_byte)i, 0x12, 0x34};
        alphas[i] = (png_byte)(255 - i);
    }
    if (kind.type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, palette, 1 << kind.depth);
    }
    png_color_16 key = {.green = (uint16_t)sample_at(kind, 0, 0, 1), .blue = (uint16_t)sample_at(kind, 0, 0, 2)};
    if (kind.keyed) {
        png_set_tRNS(png, info, alphas, kind.type == PNG_COLOR_TYPE_PALETTE ? 1 << kind.depth : 0, &key);
    }
}

static const char *write_png(png_kind kind, uint32_t width)
{
    png_bytep rows[HEIGHT];
    for (int32_t y = 0; y < HEIGHT; y++) {
        png_bytep at = rows[y] = test_memory(width * 8);
        for (int32_t i = 0; i < (int32_t)width * kind.channels; i++) {
            uint32_t sample = sample_at(kind, i / kind.channels, y, i % kind.channels);
            *at = (png_byte)(sample >> 8);
            at += kind.depth == 16;
            *at++ = (png_byte)sample;
        }
    }
    FILE *file = fopen(test_media_path("kind.png"), "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    describe_png(png, info, kind, width);
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_PACKING, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
    return test_media_path("kind.png");
}

TEST(every_kind_of_png_gives_its_pixels)
{
    static const png_kind kinds[] = {{0, 1, 1}, {0, 2, 1},  {0, 4, 1},  {0, 8, 1}, {0, 16, 1},
                                     {2, 8, 3}, {2, 16, 3}, {3, 1, 1},  {3, 2, 1}, {3, 4, 1},
                                     {3, 8, 1}, {4, 8, 2},  {4, 16, 2}, {6, 8, 4}, {6, 16, 4}};
    for (int32_t i = 0; i < 4 * KEEL_COUNT_OF(kinds); i++) {
        png_kind kind = kinds[i / 4];
        kind.interlaced = i & 1;
        kind.keyed = i & 2 && kind.channels % 2 == 1;
        keel_picture picture;
        assert_int_equal(keel_picture_load(NULL, write_png(kind, WIDTH), &picture, NULL), KEEL_OK);
        for (int32_t at = 0; at < WIDTH * HEIGHT; at++) {
            assert_int_equal(picture.colors[at], expected_color(kind, at % WIDTH, at / WIDTH));
        }
        keel_picture_free(&picture);
    }
}

TEST(a_colour_key_clears_only_its_own_opaque_pixels)
{
    keel_color colors[] = {0xFFFF00FF, 0xFFFF00FE, 0x80FF00FF};
    keel_picture_key_out(&(keel_picture){3, 1, colors}, 0xFF00FF);
    assert_memory_equal(colors, ((keel_color[]){0, 0xFFFF00FE, 0x80FF00FF}), sizeof colors);
}

TEST(a_canvas_of_either_format_is_written_at_any_scale)
{
    for (int32_t trial = 0; trial < 4; trial++) {
        int32_t scale = trial < 2 ? 1 : 3;
        keel_canvas canvas;
        keel_canvas_init(&canvas, trial % 2 ? KEEL_CANVAS_MONO : KEEL_CANVAS_COLOR, test_memory(64 * HEIGHT), WIDTH,
                         HEIGHT, 64);
        keel_canvas_clear(&canvas, 0x80102030);
        keel_canvas_fill_circle(&canvas, (keel_vec2){3, 3}, 4, KEEL_RGB(0xF0C040));
        keel_picture picture;
        assert_int_equal(keel_png_write(test_media_path("shot.png"), &canvas, scale, NULL), KEEL_OK);
        assert_int_equal(keel_picture_load(NULL, test_media_path("shot.png"), &picture, NULL), KEEL_OK);
        assert_int_equal(picture.width * 100 + picture.height, (WIDTH * 100 + HEIGHT) * scale);
        for (int32_t at = 0; at < picture.width * picture.height; at++) {
            int32_t x = at % picture.width / scale, y = at / picture.width / scale;
            assert_int_equal(picture.colors[at], keel_canvas_get_pixel(&canvas, x, y));
        }
        keel_picture_free(&picture);

        keel_error error;
        assert_int_equal(keel_png_write(test_media_path("none.png"), &canvas, 0, &error), KEEL_RANGE);
        assert_contains(error.message, "none.png: the scale is 0");
        assert_int_not_equal(access(test_media_path("none.png"), F_OK), 0);
    }
}

typedef struct jpeg_kind {
    J_COLOR_SPACE stored;
    bool progressive, big_endian;
    uint8_t orientation;
} jpeg_kind;

/* 32 by 16, in quarters: red and green above, blue and a mid grey below. */
static const keel_color quarters[] = {0xFF0000, 0x00FF00, 0x0000FF, 0x808080};

static void write_exif(j_compress_ptr jpeg, jpeg_kind kind)
{
    uint8_t big[] = "Exif\0\0MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0?\0\0";
    uint8_t little[] = "Exif\0\0II*\0\10\0\0\0\1\0\22\1\3\0\1\0\0\0?\0\0\0";
    big[25] = little[24] = kind.orientation;
    jpeg_write_marker(jpeg, JPEG_APP0 + 1, (const uint8_t *)"http://ns", 9);
    jpeg_write_marker(jpeg, JPEG_APP0 + 1, kind.big_endian ? big : little, sizeof big);
}

static const char *write_jpeg(jpeg_kind kind)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    FILE *file = fopen(test_media_path("photo.png"), "wb"); /* a name that lies */
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    bool inks = kind.stored == JCS_CMYK || kind.stored == JCS_YCCK;
    jpeg.image_width = 32;
    jpeg.image_height = 16;
    jpeg.input_components = inks ? 4 : 3;
    jpeg.in_color_space = inks ? JCS_CMYK : JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, kind.stored);
    jpeg_set_quality(&jpeg, 100, TRUE);
    if (kind.progressive) {
        jpeg_simple_progression(&jpeg);
    }
    jpeg_start_compress(&jpeg, TRUE);
    write_exif(&jpeg, kind);
    for (int32_t y = 0; y < 16; y++) {
        uint8_t row[32 * 4], *at = row;
        for (int32_t x = 0; x < 32; x++) {
            keel_color color = quarters[y / 8 * 2 + x / 16];
            bool by_black_ink = inks && color == 0x808080;
            for (int32_t channel = 0; channel < jpeg.input_components; channel++) {
                uint8_t plain = channel < 3 ? (uint8_t)(color >> (16 - 8 * channel)) : 255;
                *at++ = !by_black_ink ? plain : channel < 3 ? 255 : 128;
            }
        }
        jpeg_write_scanlines(&jpeg, (JSAMPROW[]){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    fclose(file);
    test_scratch_keep_sample(test_media_path("photo.png"));
    return test_media_path("photo.png");
}

static void assert_corner(const keel_image *image, int32_t corner, keel_color expected)
{
    keel_color color = keel_image_get_pixel(image, KEEL_CANVAS_COLOR, corner % 2 * (image->width - 1),
                                            corner / 2 * (image->height - 1));
    for (int32_t shift = 0; shift < 32; shift += 8) {
        assert_near(color >> shift & 0xFF, KEEL_RGB(expected) >> shift & 0xFF, 3);
    }
}

TEST(grey_cmyk_and_progressive_jpegs_give_their_colours)
{
    static const keel_color greys[] = {0x4C4C4C, 0x969696, 0x1D1D1D, 0x808080};
    static const J_COLOR_SPACE spaces[] = {JCS_GRAYSCALE, JCS_YCbCr, JCS_RGB, JCS_CMYK, JCS_YCCK};
    for (int32_t i = 0; i < 2 * KEEL_COUNT_OF(spaces); i++) {
        const keel_image *image = test_media_image(write_jpeg((jpeg_kind){spaces[i / 2], i % 2}), NULL);
        for (int32_t corner = 0; corner < 4; corner++) {
            assert_corner(image, corner, (i < 2 ? greys : quarters)[corner]);
        }
    }
}

TEST(a_photo_is_turned_as_its_exif_says)
{
    /* Which stored quarter shows at the top left, top right, bottom left and bottom right. */
    static const char *const shown[] = {"0123", "1032", "3210", "2301", "0213", "2031", "3120", "1302"};
    for (uint8_t i = 0; i < 16; i++) {
        jpeg_kind kind = {JCS_YCbCr, .big_endian = i % 2, .orientation = (uint8_t)(i / 2 + 1)};
        const keel_image *image = test_media_image(write_jpeg(kind), NULL);
        assert_int_equal(image->width, kind.orientation > 4 ? 16 : 32);
        for (int32_t corner = 0; corner < 4; corner++) {
            assert_corner(image, corner, quarters[shown[i / 2][corner] - '0']);
        }
    }
}

TEST(what_is_no_picture_is_named_for_what_it_is)
{
    test_media_refused(test_media_image, test_media_write_text("a.png", "RIFF1234WEBPVP8 "), "this is a WebP picture");
    test_media_refused(test_media_image, test_media_write_text("a.png", "version https://git-lfs"), "git lfs pull");
    test_media_refused(test_media_image, test_media_write_text("a.png", ""), "empty");
    test_media_refused(test_media_image, test_media_path("absent.png"), "cannot read");
    test_media_refused(test_media_image, write_png((png_kind){0, 1, 1}, 16385), "past the limit of 16384 a side");
}

TEST(damaged_pictures_are_refused_cleanly)
{
    test_media_damage(test_media_image, write_png((png_kind){3, 4, 1, true, true}, WIDTH), 400);
    test_media_damage(test_media_image, write_jpeg((jpeg_kind){JCS_YCbCr, .orientation = 6}), 400);
    test_media_damage(test_media_image, write_jpeg((jpeg_kind){JCS_YCCK, .progressive = true}), 400);
}

static int32_t count_white(const char *name)
{
    keel_color grey[64];
    for (int32_t i = 0; i < 64; i++) {
        grey[i] = KEEL_RGB(0x606060);
    }
    const keel_image *image = test_media_image(test_media_write_png(name, grey, 8, 8), NULL);
    int32_t count = 0;
    for (int32_t i = 0; i < 64; i++) {
        count += keel_image_get_pixel(image, KEEL_CANVAS_MONO, i % 8, i / 8) == KEEL_WHITE;
    }
    return count;
}

TEST(a_folders_options_choose_how_each_picture_becomes_one_bit)
{
    assert_int_equal(count_white("sky.png"), 64 * 0x60 / 256);
    test_media_write_text("import.cfg",
                          "\xEF\xBB\xBF# Line art\r\nmono =\xC2\xA0threshold\r\n\r\n[sky*]\r\nMono Dither # soft\r\n"
                          "  [ Dark Sign [2].PNG ]\r\n\tbrighten= '32'");
    assert_int_equal(count_white("sky.png"), 64 * 0x60 / 256);
    assert_int_equal(count_white("sign.png"), 0);
    assert_int_equal(count_white("dark sign [2].png"), 64);
    remove(test_media_path("import.cfg"));
}

TEST(a_mistake_in_the_options_is_named_with_its_line)
{
    static const char *const mistakes[][2] = {
        {"\r\n[other.png]\r\nbrigthen = 3", "import.cfg:3: there is no option \"brigthen\"; did you mean brighten?"},
        {"mono = floyd", "dither or threshold"},
        {"\nbrighten = 300", "import.cfg:2: "},
        {"[*.png", "lacks its ]"},
        {"[art/*.png]", "its own folder only"},
    };
    const char *path = write_png((png_kind){0, 1, 1}, WIDTH);
    keel_error error;
    for (int32_t i = 0; i < KEEL_COUNT_OF(mistakes); i++) {
        test_media_write_text("import.cfg", mistakes[i][0]);
        assert_null(test_media_image(path, &error));
        assert_contains(error.message, mistakes[i][1]);
    }
    remove(test_media_path("import.cfg"));
    assert_null(keel_import_image(NULL, path, &(keel_media_options){.brighten = 256}, &error));
    assert_contains(error.message, "-255 to 255");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_png_gives_its_pixels),
        cmocka_unit_test(a_colour_key_clears_only_its_own_opaque_pixels),
        cmocka_unit_test(a_canvas_of_either_format_is_written_at_any_scale),
        cmocka_unit_test(grey_cmyk_and_progressive_jpegs_give_their_colours),
        cmocka_unit_test(a_photo_is_turned_as_its_exif_says),
        cmocka_unit_test(what_is_no_picture_is_named_for_what_it_is),
        cmocka_unit_test(damaged_pictures_are_refused_cleanly),
        cmocka_unit_test(a_folders_options_choose_how_each_picture_becomes_one_bit),
        cmocka_unit_test(a_mistake_in_the_options_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
