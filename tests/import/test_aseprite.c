#include "support/aseprite_file.h"
#include "support/test.h"

#include <string.h>

#define RED "\xFF\0\0\xFF"
#define GREEN "\0\xFF\0\xFF"
#define BLUE "\0\0\xFF\xFF"
#define CLEAR "\0\0\0\0"

enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64, GROUP = 1, TILEMAP = 2 };

static const test_aseprite_layer plain = {VISIBLE, .opacity = 255};

static test_aseprite_cel cel_at(int layer, int x, int y)
{
    return (test_aseprite_cel){layer, x, y, .opacity = 255, .type = 2};
}

static const keel_sheet *import(test_aseprite *sprite)
{
    keel_error error = {0};
    const keel_sheet *sheet = test_media_sheet(test_aseprite_save(sprite, "a.aseprite"), &error);
    assert_string_equal(error.message, "");
    return sheet;
}

static keel_color pixel_of(const keel_sheet *sheet, int32_t index, keel_canvas_format format, int32_t x, int32_t y)
{
    const keel_sheet_frame *frame = &keel_sheet_frames(sheet)[index];
    keel_region pixel = {frame->part.x + x - frame->offset.x, frame->part.y + y - frame->offset.y, 1, 1};
    bool inside = keel_region_intersect(pixel, frame->part).width > 0;
    return inside ? keel_image_get_pixel(keel_sheet_image(sheet), format, pixel.x, pixel.y) : 0;
}

/* `expected` has r, g, b or a dot for each pixel. */
static void assert_frame(const keel_sheet *sheet, int32_t index, const char *expected)
{
    const keel_sheet_frame *frame = &keel_sheet_frames(sheet)[index];
    char shown[64] = "";
    for (int32_t i = 0; i < frame->width * frame->height; i++) {
        keel_color color = pixel_of(sheet, index, KEEL_CANVAS_COLOR, i % frame->width, i / frame->width);
        shown[i] = color == 0xFFFF0000   ? 'r'
                   : color == 0xFF00FF00 ? 'g'
                   : color == 0xFF0000FF ? 'b'
                   : color               ? '?'
                                         : '.';
    }
    assert_string_equal(shown, expected);
}

static test_aseprite animation(void)
{
    test_aseprite sprite = test_aseprite_begin(4, 2, 32, 1);
    test_aseprite_add_layer(&sprite, plain);
    test_aseprite_add_layer(&sprite, plain);
    keel_buffer *chunk = test_aseprite_chunk(&sprite, 0x2018);
    test_media_put(chunk, "28", 2, 0);
    test_media_put(chunk, "22126421", 0, 2, 3, 5, 0, 0, 1, 'a');
    test_media_put(chunk, "22126421", 3, 9, 1, 0, 0, 0, 1, 'b');
    test_media_put(test_aseprite_chunk(&sprite, 0x2022), "444244444", 1, 0, 0, 0, 0, 0, 0, 1, 1);
    test_media_put(test_aseprite_chunk(&sprite, 0x2022), "4442444448844", 1, 3, 0, 0, 2, -1, 1, 2, 2, 0, 0, 4, 1);
    test_aseprite_add_pixels(&sprite, cel_at(0, -1, 1), 3, 2, BLUE RED GREEN BLUE BLUE BLUE);
    test_aseprite_frame(&sprite, 250);
    test_media_put(test_aseprite_add_cel(&sprite, (test_aseprite_cel){0, -1, 1, 255, 1}), "2", 0);
    test_aseprite_add_pixels(&sprite, (test_aseprite_cel){1, 1, 0, 255, 0}, 1, 2, BLUE CLEAR);
    test_aseprite_frame(&sprite, 0);
    test_media_put(test_aseprite_add_cel(&sprite, (test_aseprite_cel){0, -1, 1, 255, 1}), "2", 1);
    test_aseprite_frame(&sprite, 1);
    return sprite;
}

TEST(frames_show_their_own_and_linked_cels_and_equal_ones_share_pixels)
{
    test_aseprite sprite = animation();
    const keel_sheet *sheet = import(&sprite);
    static const char *const pictures[] = {"....rg..", ".b..rg..", "....rg..", "........"};
    const keel_sheet_frame *frames = keel_sheet_frames(sheet);
    for (int32_t i = 0; i < 4; i++) {
        assert_frame(sheet, i, pictures[i]);
        assert_int_equal(frames[i].milliseconds, ((int[]){100, 250, 70, 1})[i]);
    }
    assert_memory_equal(&frames[0].part, &frames[2].part, sizeof(keel_region));
    const keel_image *first = test_media_image(test_media_path("a.aseprite"), NULL);
    assert_int_equal(first->width, 4);
    assert_int_equal(keel_image_get_pixel(first, KEEL_CANVAS_COLOR, 1, 1), 0xFF00FF00);
}

TEST(tags_and_the_first_pivot_carry_over)
{
    test_aseprite sprite = animation();
    const keel_sheet *sheet = import(&sprite);
    const keel_sheet_tag tags[] = {{"a", 0, 3, KEEL_SHEET_PING_PONG_REVERSE, 5}, {"b", 3, 1, KEEL_SHEET_REVERSE, 0}};
    assert_memory_equal(keel_sheet_tags(sheet), tags, sizeof tags);
    assert_contains(test_media_warnings(), "tag \"b\" does not lie within the 4 frames, and is cut short");
    for (int32_t i = 0; i < 4; i++) {
        assert_near(keel_sheet_frames(sheet)[i].pivot.x, i < 2 ? 2 : 3, 0);
        assert_near(keel_sheet_frames(sheet)[i].pivot.y, i < 2 ? 1 : 2, 0);
    }
}

TEST(hidden_and_reference_layers_and_all_inside_hidden_groups_are_left_out)
{
    static const test_aseprite_layer layers[] = {
        {VISIBLE},      {0}, {VISIBLE | REFERENCE}, {0, GROUP}, {VISIBLE, GROUP, 1}, {VISIBLE, 0, 2}, {VISIBLE, GROUP},
        {VISIBLE, 0, 1}};
    test_aseprite sprite = test_aseprite_begin(8, 1, 32, 0); /* so that the opacities of 0 do not count */
    for (int i = 0; i < KEEL_COUNT_OF(layers); i++) {
        test_aseprite_add_layer(&sprite, layers[i]);
        if (layers[i].type != GROUP) {
            test_aseprite_add_pixels(&sprite, cel_at(i, i, 0), 1, 1, RED);
        }
    }
    assert_frame(import(&sprite), 0, "r......r");
    assert_string_equal(test_media_warnings(), "");
}

TEST(a_z_index_moves_a_cel_among_the_layers)
{
    test_aseprite sprite = test_aseprite_begin(3, 1, 32, 1);
    for (int i = 0; i < 3; i++) {
        test_aseprite_add_layer(&sprite, plain);
    }
    test_aseprite_add_pixels(&sprite, (test_aseprite_cel){0, 0, 0, 255, 2, .z_index = 1}, 2, 1, RED RED);
    test_aseprite_add_pixels(&sprite, cel_at(1, 0, 0), 3, 1, GREEN GREEN GREEN);
    test_aseprite_add_pixels(&sprite, cel_at(2, 0, 0), 1, 1, BLUE);
    assert_frame(import(&sprite), 0, "brg");
}

static test_aseprite translucent_group(int flags)
{
    test_aseprite sprite = test_aseprite_begin(1, 1, 32, flags);
    test_aseprite_add_layer(&sprite, (test_aseprite_layer){VISIBLE, GROUP, .opacity = 51});
    test_aseprite_add_layer(&sprite, (test_aseprite_layer){VISIBLE, 0, 1, .opacity = 255});
    test_aseprite_add_layer(&sprite, (test_aseprite_layer){VISIBLE, 0, 1, .opacity = 153});
    test_aseprite_add_pixels(&sprite, cel_at(1, 0, 0), 1, 1, RED);
    test_aseprite_add_pixels(&sprite, (test_aseprite_cel){2, 0, 0, 85, 2}, 1, 1, BLUE);
    return sprite;
}

TEST(opacities_multiply_and_a_groups_counts_only_if_the_file_says_so)
{
    test_aseprite sprite = translucent_group(1);
    assert_int_equal(pixel_of(import(&sprite), 0, KEEL_CANVAS_COLOR, 0, 0), 0xFFCC0033);
    sprite = translucent_group(3);
    assert_int_equal(pixel_of(import(&sprite), 0, KEEL_CANVAS_COLOR, 0, 0), 0x33CC0033);
}

TEST(blend_modes_follow_the_standards_formulas)
{
    /* (0.8, 0.4, 0.2) under (0.2, 0.6, 1), worked by hand. The last is a mode that Keel does not know. */
    static const keel_color results[] = {0x3399FF, 0x293D33, 0xD6C2FF, 0xAD7A66, 0x336633, 0xCC99FF, 0xFFFFFF,
                                         0x000033, 0x5285FF, 0xB47272, 0x9933CC, 0xAD85CC, 0x418EDA, 0xE65E1A,
                                         0x2C92F8, 0xD36D3A, 0xFFFFFF, 0x990000, 0xFFAA33, 0x3399FF};
    for (int blend = 0; blend < KEEL_COUNT_OF(results); blend++) {
        test_aseprite sprite = test_aseprite_begin(1, 1, 32, 1);
        test_aseprite_add_layer(&sprite, plain);
        test_aseprite_add_layer(&sprite, (test_aseprite_layer){VISIBLE, .blend = blend, .opacity = 255});
        test_aseprite_add_pixels(&sprite, cel_at(0, 0, 0), 1, 1, "\xCC\x66\x33\xFF");
        test_aseprite_add_pixels(&sprite, cel_at(1, 0, 0), 1, 1, "\x33\x99\xFF\xFF");
        keel_color color = pixel_of(import(&sprite), 0, KEEL_CANVAS_COLOR, 0, 0);
        for (int shift = 0; shift < 24; shift += 8) {
            assert_near(color >> shift & 0xFF, results[blend] >> shift & 0xFF, 1);
        }
    }
    assert_contains(test_media_warnings(), "layer \"L\" is drawn as normal");
}

TEST(grey_and_indexed_sprites_give_their_colours)
{
    test_aseprite sprite = test_aseprite_begin(1, 1, 16, 1);
    test_aseprite_add_layer(&sprite, plain);
    test_aseprite_add_pixels(&sprite, cel_at(0, 0, 0), 1, 1, "\x40\x80");
    assert_int_equal(pixel_of(import(&sprite), 0, KEEL_CANVAS_COLOR, 0, 0), 0x80404040);

    sprite = test_aseprite_begin(4, 1, 8, 1);
    test_media_put(test_aseprite_chunk(&sprite, 0x0011), "21133", 1, 0, 2, 0x00003F, 0x003F00);
    test_aseprite_add_layer(&sprite, (test_aseprite_layer){VISIBLE | BACKGROUND, .opacity = 255});
    test_aseprite_add_layer(&sprite, plain);
    for (int frame = 0; frame < 2; frame++) {
        test_aseprite_add_pixels(&sprite, cel_at(0, 0, 0), 2, 1, "\0\1");
        test_aseprite_add_pixels(&sprite, cel_at(1, 2, 0), 2, 1, "\0\1");
        test_aseprite_frame(&sprite, 100);
        test_media_put(test_aseprite_chunk(&sprite, 0x2019), "444823121", 2, 0, 0, 0, 1, 0xFF0000, 255, 1, 'n');
        test_media_put(test_aseprite_chunk(&sprite, 0x0004), "2113", 1, 0, 1, 0x123456);
    }
    const keel_sheet *sheet = import(&sprite);
    assert_frame(sheet, 0, "rgr.");
    assert_frame(sheet, 1, "bgb.");
}

static test_aseprite tilemap(int tileset_flags)
{
    static const uint32_t tiles[] = {1, 0x20000001, 0x40000001, 0xA0000001, 0, 7};
    test_aseprite sprite = test_aseprite_begin(8, 4, 32, 1);
    keel_buffer packed = {0};
    test_aseprite_deflate(&packed, CLEAR CLEAR CLEAR CLEAR RED GREEN BLUE CLEAR, 32);
    keel_buffer *chunk = test_aseprite_chunk(&sprite, 0x2023);
    test_media_put(chunk, "444228824", 5, tileset_flags, 2, 2, 2, 1, 0, 0, (int)packed.size);
    keel_buffer_add(chunk, packed.bytes, packed.size);
    keel_buffer_free(&packed);
    test_media_put(test_aseprite_add_layer(&sprite, (test_aseprite_layer){VISIBLE, TILEMAP, .opacity = 255}), "4", 5);
    test_media_put(test_aseprite_add_cel(&sprite, (test_aseprite_cel){0, 1, 0, 255, 3}), "222444482", 3, 2, 32,
                   0x1FFFFFFF, 0x20000000, 0x40000000, INT32_MIN, 0, 0);
    test_aseprite_deflate(&sprite.file, tiles, sizeof tiles);
    return sprite;
}

TEST(tilemaps_are_drawn_with_their_flips_or_else_warned_of)
{
    test_aseprite sprite = tilemap(6);
    assert_frame(import(&sprite), 0,
                 ".rggrb.."
                 ".b..brg."
                 ".br....."
                 "..g.....");
    sprite = tilemap(5);
    assert_int_equal(keel_sheet_frames(import(&sprite))->part.width, 0);
    assert_contains(test_media_warnings(), "layer \"L\" is not drawn: its tiles are not in this file");
}

TEST(a_still_grey_keeps_its_dither_from_frame_to_frame)
{
    char grey[5 * 5 * 2];
    for (int32_t i = 0; i < KEEL_COUNT_OF(grey); i++) {
        grey[i] = i % 2 ? '\xFF' : '\x50';
    }
    test_aseprite sprite = test_aseprite_begin(16, 16, 16, 1);
    test_aseprite_add_layer(&sprite, plain);
    for (int frame = 0; frame < 3; frame++) {
        test_aseprite_add_pixels(&sprite, cel_at(0, 5 - frame, 3 + frame), 5, 5, grey);
        test_aseprite_frame(&sprite, 100);
    }
    const keel_sheet *sheet = import(&sprite);
    for (int32_t i = 0; i < 18; i++) {
        int32_t x = 5 + i % 3, y = 5 + i / 3 % 3;
        assert_int_equal(pixel_of(sheet, 1 + i / 9, KEEL_CANVAS_MONO, x, y),
                         pixel_of(sheet, 0, KEEL_CANVAS_MONO, x, y));
    }
}

TEST(a_sprite_past_a_limit_is_refused_before_it_is_drawn)
{
    test_aseprite sprite = test_aseprite_begin(1, 1, 32, 1);
    test_aseprite_add_layer(&sprite, plain);
    test_media_put(test_aseprite_add_cel(&sprite, cel_at(0, 0, 0)), "22", 65535, 65535);
    test_media_refused(test_media_sheet, test_aseprite_save(&sprite, "big.ase"), "limit of 268435456 pixels");
    sprite = test_aseprite_begin(1, 1, 32, 3);
    for (int level = 0; level < 18; level++) {
        test_aseprite_add_layer(&sprite, (test_aseprite_layer){VISIBLE, GROUP, level});
    }
    test_media_refused(test_media_sheet, test_aseprite_save(&sprite, "deep.ase"), "limit of 16 groups");
}

TEST(damaged_sprites_are_refused_cleanly)
{
    test_aseprite sprites[] = {animation(), tilemap(6), translucent_group(3)};
    for (int32_t i = 0; i < KEEL_COUNT_OF(sprites); i++) {
        test_media_damage(test_media_sheet, test_aseprite_save(&sprites[i], "good.ase"), 1000);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_show_their_own_and_linked_cels_and_equal_ones_share_pixels),
        cmocka_unit_test(tags_and_the_first_pivot_carry_over),
        cmocka_unit_test(hidden_and_reference_layers_and_all_inside_hidden_groups_are_left_out),
        cmocka_unit_test(a_z_index_moves_a_cel_among_the_layers),
        cmocka_unit_test(opacities_multiply_and_a_groups_counts_only_if_the_file_says_so),
        cmocka_unit_test(blend_modes_follow_the_standards_formulas),
        cmocka_unit_test(grey_and_indexed_sprites_give_their_colours),
        cmocka_unit_test(tilemaps_are_drawn_with_their_flips_or_else_warned_of),
        cmocka_unit_test(a_still_grey_keeps_its_dither_from_frame_to_frame),
        cmocka_unit_test(a_sprite_past_a_limit_is_refused_before_it_is_drawn),
        cmocka_unit_test(damaged_sprites_are_refused_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
