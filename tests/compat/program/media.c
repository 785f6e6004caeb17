/* Every kind of asset in the stored pack, and drawing and sound. Only the middles of plain shapes are looked at. */
#include "compat.h"

#include <string.h>

#define RED KEEL_RGB(0xFF0000)
#define GREEN KEEL_RGB(0x00FF00)
#define BLUE KEEL_RGB(0x0000FF)

enum { WIDTH = 64, HEIGHT = 48 };

static keel_canvas new_canvas(keel_canvas_format format)
{
    keel_canvas canvas;
    CHECK(keel_canvas_init(&canvas, format, allocate(keel_canvas_size(format, WIDTH, HEIGHT)), WIDTH, HEIGHT, 0) ==
          KEEL_OK);
    keel_canvas_clear(&canvas, KEEL_BLACK);
    return canvas;
}

static void check_map(const keel_map *map)
{
    CHECK(map && map->tile_width == 8 && map->bounds.width == 8 && map->bounds.height == 4);
    const keel_map_layer *ground = keel_map_find_layer(map, "ground");
    CHECK(keel_map_cell_at(map, ground, 0, 0) == 0 &&
          keel_map_tile_of(map, keel_map_cell_at(map, ground, 7, 0))->id == 1);
    const keel_map_object *start = keel_map_next_object(map, "start", NULL);
    CHECK(start && start->angle == 0 && keel_map_object_center(start).x == 12 && start->source.line == 14);
    CHECK(strcmp(keel_map_get_string(map, map->properties, "goal", ""), "100") == 0);

    keel_canvas canvas = new_canvas(KEEL_CANVAS_COLOR);
    CHECK(keel_tile_draw_map(&canvas, map, &(keel_tile_view){.seconds = 1}) == KEEL_OK);
    CHECK(keel_canvas_get_pixel(&canvas, 4, 28) == RED && keel_canvas_get_pixel(&canvas, 60, 4) == BLUE);
}

static void check_sprites(const keel_image *image, const keel_sheet *sheet)
{
    CHECK(image && image->width == 16 && keel_image_get_pixel(image, KEEL_CANVAS_COLOR, 12, 3) == BLUE);
    CHECK(sheet && sheet->frame_count == 2 && keel_sheet_frame_at(sheet, -1, 0.3f) == 1 &&
          keel_sheet_duration(sheet, -1) == 0.5f);

    keel_canvas canvas = new_canvas(KEEL_CANVAS_COLOR);
    keel_camera camera = keel_camera_centered(WIDTH, HEIGHT);
    keel_sprite red = keel_sprite_of_frame(sheet, 0), blue = keel_sprite_of_frame(sheet, 1);
    BLOCK(keel_draw_list, list, .capacity = 2);
    CHECK(keel_draw_list_add(list, 1, 0, &blue) == KEEL_OK && keel_draw_list_add(list, 0, 0, &red) == KEEL_OK);
    CHECK(keel_draw_list_add(list, 0, 0, &red) == KEEL_FULL);
    keel_draw_list_flush(list, &canvas, &camera);
    keel_image_draw(&canvas, image, 0, 0);
    CHECK(keel_canvas_get_pixel(&canvas, WIDTH / 2, HEIGHT / 2) == BLUE && keel_canvas_get_pixel(&canvas, 2, 2) == RED);

    keel_backdrop_desc desc = {.image = image};
    size_t size = keel_backdrop_size(&desc);
    keel_backdrop_draw(&canvas, NULL, keel_backdrop_init(allocate(size), size, &desc), NULL, 0);
    CHECK(keel_canvas_get_pixel(&canvas, 16 + 12, 20) == BLUE);
}

static void check_vectors(const keel_drawing *kite)
{
    CHECK(kite && kite->width == 20 && keel_drawing_part_at(kite, keel_drawing_find(kite, "sail")).pivot.x == 8);
    keel_canvas canvas = new_canvas(KEEL_CANVAS_COLOR);
    keel_painter *painter = keel_painter_init(allocate(KEEL_PAINTER_SIZE), KEEL_PAINTER_SIZE, &canvas);
    keel_drawing_draw(painter, kite, keel_transform_move((keel_vec2){30, 0}), NULL);
    keel_outline_node nodes[KEEL_OUTLINE_SHAPE_NODES];
    keel_outline disc = keel_outline_over(nodes, KEEL_COUNT_OF(nodes));
    keel_outline_ellipse(&disc, (keel_vec2){20, 30}, (keel_vec2){10, 10});
    keel_painter_fill(painter, &disc, keel_transform_identity(), keel_paint_solid(RED), KEEL_FILL_NONZERO);
    keel_painter_stroke(painter, &disc, keel_transform_identity(), keel_paint_solid(BLUE), (keel_stroke){.width = 4});
    CHECK(keel_canvas_get_pixel(&canvas, 38, 5) == GREEN && keel_canvas_get_pixel(&canvas, 20, 30) == RED);
    CHECK(keel_canvas_get_pixel(&canvas, 30, 30) == BLUE);
}

static void check_text_and_shapes(const keel_font *font, keel_canvas_format format)
{
    keel_canvas canvas = new_canvas(format);
    keel_text_style style = {.font = font, .color = KEEL_WHITE, .scale = 2};
    CHECK(font && keel_text_print(&canvas, &style, 0, 0, "%sA", "A").x == 20);
    keel_canvas_fill_circle(&canvas, (keel_vec2){40, 30}, 6, KEEL_WHITE);
    keel_canvas_fill_rect(&canvas, (keel_region){2, 40, 5, 5}, KEEL_WHITE);
    CHECK(keel_canvas_get_pixel(&canvas, 3, 3) == KEEL_WHITE && keel_canvas_get_pixel(&canvas, 40, 30) == KEEL_WHITE);
    CHECK(keel_canvas_get_pixel(&canvas, 6, 44) == KEEL_WHITE && keel_canvas_get_pixel(&canvas, 7, 44) == KEEL_BLACK);

    BLOCK(keel_lighting, lighting, .width = WIDTH, .height = HEIGHT, .format = format);
    CHECK(keel_lighting_begin(lighting, NULL, KEEL_BLACK) == KEEL_OK);
    keel_lighting_add(lighting, &(keel_light){.position = {40, 30}, .radius = 16, .color = KEEL_WHITE, .strength = 2},
                      NULL);
    CHECK(keel_lighting_apply(lighting, &canvas) == KEEL_OK && keel_canvas_get_pixel(&canvas, 3, 3) == KEEL_BLACK);
    CHECK(keel_color_brightness(keel_canvas_get_pixel(&canvas, 40, 30)) > 200);
}

static void check_effects(void)
{
    BLOCK(keel_particles, particles, .capacity = 8, .seed = 1);
    keel_particles_emit(particles, &(keel_burst){.count = 5, .life = {0.5f, 0.5f}}, (keel_vec2){9, 9},
                        (keel_vec2){0, 0});
    keel_particles_step(particles, 0.4f);
    CHECK(keel_particles_count(particles) == 5);
    keel_particles_step(particles, 0.2f);
    CHECK(keel_particles_count(particles) == 0);

    keel_follow follow;
    keel_follow_init(&follow, &(keel_follow_desc){.width = WIDTH, .height = HEIGHT, .target = {100, 50}});
    keel_camera camera = keel_follow_camera(&follow, 1);
    CHECK(keel_camera_to_screen(&camera, (keel_vec2){100, 50}).x == WIDTH / 2.0f);
}

static void check_menu(void)
{
    static keel_menu menu;
    keel_canvas canvas = new_canvas(KEEL_CANVAS_MONO);
    const keel_control keys[] = {KEEL_KEY_DOWN, KEEL_KEY_ENTER};
    bool played = false, loud = false;
    for (int32_t frame = 0; frame < 4; frame++) {
        keel_menu_begin(&menu, "title", DT);
        played |= keel_menu_button(&menu, "Play");
        keel_menu_toggle(&menu, "Loud", &loud);
        keel_menu_end(&menu);
        keel_menu_draw(&canvas, &menu, NULL);
        if (frame < KEEL_COUNT_OF(keys)) {
            keel_menu_feed(&menu, &(keel_control_event){.kind = KEEL_CONTROL_DOWN, .control = keys[frame]});
            keel_menu_feed(&menu, &(keel_control_event){.kind = KEEL_CONTROL_UP, .control = keys[frame]});
        }
    }
    CHECK(loud && !played);
}

static void check_sound(const keel_sound *blip)
{
    CHECK(blip && blip->rate == 22050 && blip->channels == 1 && blip->frames == 64 &&
          keel_sound_samples(blip)[63] == 6300);
    static const keel_synth horn = {.wave = KEEL_WAVE_SQUARE, .volume = 0.5f, .frequency = 220, .decay = 0.25f};
    static const keel_tune tune = {.tempo = 120, .tracks = {{.instrument = &horn, .notes = "C4 - E4 ."}}};
    CHECK_NEAR(keel_tune_duration(&tune), 1, 1e-3);

    BLOCK(keel_mixer, mixer, .voices = 4);
    keel_voice once = keel_mixer_play(mixer, blip, (keel_playback){.volume = 1});
    keel_voice music = keel_mixer_play_tune(mixer, &tune, (keel_playback){.volume = 1, .bus = KEEL_BUS_MUSIC});
    int16_t samples[2 * 2048];
    keel_mixer_render(mixer, samples, 2048);
    int32_t peak = 0;
    for (int32_t i = 0; i < KEEL_COUNT_OF(samples); i++) {
        peak = keel_max_int(peak, samples[i]);
    }
    CHECK(peak > 1000 && !keel_mixer_is_playing(mixer, once) && keel_mixer_is_playing(mixer, music));
}

void check_media(const keel_pack *pack)
{
    check_map(keel_pack_map(pack, "levels/yard", NULL));
    check_sprites(keel_pack_image(pack, "art/tiles", NULL), keel_pack_sheet(pack, "art/hero", NULL));
    check_vectors(keel_pack_drawing(pack, "art/kite", NULL));
    check_text_and_shapes(keel_pack_font(pack, "fonts/block", NULL), KEEL_CANVAS_MONO);
    check_text_and_shapes(keel_pack_font(pack, "fonts/block", NULL), KEEL_CANVAS_COLOR);
    check_effects();
    check_menu();
    check_sound(keel_pack_sound(pack, "sounds/blip", NULL));
}
