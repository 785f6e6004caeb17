/* A check is only as good as what it makes safe, so every accepted asset is drawn, played or walked. */
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>

/* How many frames, tags, parts or cells of one asset are tried: the first few, so that a large one stays quick. */
enum { MOST_TRIED = 6, WIDTH = 40, HEIGHT = 24 };

static const keel_camera turned = {.position = {8, 8}, .anchor = {20, 12}, .angle = 0.6f, .zoom = 1.5f};

void fuzz_use_text(const char *text)
{
    volatile size_t length = strlen(text);
    (void)length;
}

static void walk_properties(const keel_map *map, keel_map_span properties)
{
    static const char *const known[] = {"speed", "solid", NULL};
    const keel_map_property *property;
    for (int32_t i = 0; i < MOST_TRIED && (property = keel_map_property_at(map, properties, i)); i++) {
        const char *name = keel_map_string(map, property->name);
        keel_error error;
        fuzz_use_text(keel_map_get_string(map, properties, name, ""));
        keel_map_get_int(map, properties, name, -9, 9, &(int32_t){0}, &error);
        keel_map_get_float(map, properties, name, -9, 9, &(float){0}, &error);
        keel_map_get_bool(map, properties, name, &(bool){false}, &error);
        keel_map_get_color(map, properties, name, &(keel_color){0}, &error);
        keel_map_get_choice(map, properties, name, known, &(int32_t){0}, &error);
        keel_map_get_object(map, properties, name, &(const keel_map_object *){NULL}, &error);
    }
    keel_map_check_spelling(map, properties, known, NULL);
}

static void walk_object(const keel_map *map, const keel_map_object *object)
{
    fuzz_use_text(keel_map_string(map, object->name));
    fuzz_use_text(keel_map_string(map, object->text));
    keel_map_fail(map, object->source, &(keel_error){0}, "%s", keel_map_string(map, object->class_name));
    keel_map_object_center(object);
    for (int32_t i = 0; i < object->points.count; i++) {
        keel_map_object_point(map, object, i);
    }
    keel_sprite_of_cell(map, object->cell, 0);
    walk_properties(map, object->properties);
}

static void walk_tile(const keel_map *map, const keel_map_tile *tile)
{
    fuzz_use_text(keel_map_string(map, keel_map_tileset_at(map, tile->tileset)->name));
    fuzz_use_text(keel_map_string(map, keel_map_tile_frame(map, tile, 12.345)->class_name));
    keel_map_find_tile(map, tile->tileset, tile->id);
    for (int32_t i = 0; i < tile->shapes.count; i++) {
        walk_object(map, keel_map_shape_at(map, tile, i));
    }
    walk_properties(map, tile->properties);
}

static void walk_navigation(const keel_map *map, const keel_map_layer *layer)
{
    keel_nav_desc desc;
    size_t size = keel_nav_desc_from_map(map, layer, &desc, NULL) == KEEL_OK ? keel_nav_size(&desc) : 0;
    void *memory = size > 0 && size < 1 << 16 ? malloc(size) : NULL;
    if (memory) {
        keel_nav_load(keel_nav_init(memory, size, &desc), map, layer, &(keel_error){0});
    }
    free(memory);
}

static void walk_layer(const keel_map *map, const keel_map_layer *layer)
{
    keel_region bounds = layer->bounds;
    fuzz_use_text(keel_map_string(map, layer->group));
    keel_map_find_layer(map, keel_map_string(map, layer->name));
    for (int32_t i = -1; i < MOST_TRIED; i++) {
        int32_t x = bounds.x + bounds.width * i / 4, y = bounds.y + bounds.height * i / 4, count;
        keel_map_tile_of(map, keel_map_cell_at(map, layer, x, y));
        keel_map_value_at(map, layer, x, y);
        keel_map_row row = keel_map_row_from(map, layer, x, y);
        keel_sprite_of_cell(map, row.count > 0 ? row.cells[row.count - 1] : 0, 0);
        const keel_map_stacked *stacked = keel_map_stacked_in(map, layer, bounds.x, y, bounds.width, &count);
        keel_sprite_of_cell(map, count > 0 ? stacked[count - 1].cell : 0, 0);
    }
    walk_properties(map, layer->properties);
    walk_navigation(map, layer);
}

static void walk_map(const keel_map *map)
{
    static uint8_t memory[1 << 18];
    fuzz_use_text(keel_map_string(map, map->name));
    walk_properties(map, map->properties);
    for (int32_t i = 0; i < map->layers.count; i++) {
        walk_layer(map, keel_map_layer_at(map, i));
    }
    for (int32_t i = 0; i < map->objects.count; i++) {
        walk_object(map, keel_map_object_at(map, i));
    }
    for (int32_t i = 0; i < map->tiles.count && i < 64; i++) {
        walk_tile(map, keel_map_tile_at(map, i));
    }
    keel_arena arena = keel_arena_over(memory, sizeof memory);
    keel_course_from_map(map, &arena, &(keel_error){0});
}

static void draw_sprite(keel_canvas *canvas, keel_sprite sprite)
{
    keel_sprite_draw(canvas, NULL, &sprite);
    sprite.flips = KEEL_FLIP_X | KEEL_FLIP_DIAGONAL;
    sprite.outline = KEEL_WHITE;
    keel_sprite_draw(canvas, &turned, &sprite);
}

static void draw_image(keel_canvas *canvas, const keel_image *image)
{
    keel_image_draw(canvas, image, 5 - image->width, 5 - image->height);
    keel_image_get_pixel(image, canvas->format, image->width - 1, image->height - 1);
    draw_sprite(canvas, keel_sprite_of_image(image));
}

static void draw_sheet(keel_canvas *canvas, const keel_sheet *sheet)
{
    draw_sprite(canvas, keel_sprite_of_frame(sheet, sheet->frame_count - 1));
    for (int32_t tag = -1; tag < sheet->tag_count && tag < MOST_TRIED; tag++) {
        keel_animation animation = {.tag = tag};
        keel_animation_step(&animation, sheet, 0.7f * keel_sheet_duration(sheet, tag));
        draw_sprite(canvas, keel_sprite_of_frame(sheet, keel_animation_frame(&animation, sheet)));
        keel_sprite_of_heading(sheet, tag, 4);
    }
    keel_sheet_find_tag(sheet, "run");
    keel_stack stack = keel_stack_of_tag(sheet, 0);
    stack.count = keel_min_int(stack.count, MOST_TRIED);
    stack.shadow = stack.outline = KEEL_BLACK;
    keel_stack_draw(canvas, &turned, &stack);
}

static void draw_text(keel_canvas *canvas, const keel_font *font)
{
    static const char text[] = "AVg To-é\n?" KEEL_TEXT_STAR "\xFF";
    keel_text_style style = {.font = font, .color = KEEL_WHITE};
    keel_text_draw(canvas, &style, -3, -2, text);
    style = (keel_text_style){.font = font, .color = KEEL_WHITE, .outline = KEEL_BLACK, .scale = 2, .wrap_width = 30};
    keel_text_draw(canvas, &style, 0, 0, text);
}

static void draw_drawing(keel_canvas *canvas, const keel_drawing *drawing)
{
    static _Alignas(32) uint8_t memory[KEEL_PAINTER_MIN_SIZE];
    keel_painter *painter = keel_painter_init(memory, sizeof memory, canvas);
    keel_transform fitted = keel_transform_scale((keel_vec2){WIDTH / drawing->width, HEIGHT / drawing->height});
    keel_drawing_pose pose = {.part = 0, .transform = keel_transform_turn(keel_drawing_part_at(drawing, 0).pivot, 1)};
    keel_drawing_style style = {.tint = 0x80FFFFFF, .poses = &pose, .pose_count = 1};
    if (canvas->format == KEEL_CANVAS_COLOR) {
        keel_drawing_draw(painter, drawing, fitted, canvas->simd ? NULL : &style);
    } else {
        keel_drawing_draw(painter, drawing, keel_transform_from_camera(&turned), NULL);
    }
    int32_t last = drawing->part_count - 1;
    keel_drawing_find(drawing, last >= 0 ? keel_drawing_part_at(drawing, last).name : "");
    keel_drawing_draw_part(painter, drawing, last, fitted, NULL);
}

static void play_sound(const keel_sound *sound)
{
    enum { FRAMES = 256 };
    keel_mixer_desc desc = {.voices = 3};
    size_t size = keel_mixer_size(&desc);
    void *memory = malloc(size);
    keel_mixer *mixer = keel_mixer_init(memory, size, &desc);
    keel_mixer_play(mixer, sound, (keel_playback){.volume = 1});
    keel_mixer_play(mixer, sound, (keel_playback){.volume = 4, .pitch = 16, .loop = true});
    keel_mixer_play(mixer, sound, (keel_playback){.volume = 1, .pitch = 0.07f, .pan = -1, .loop = true});
    keel_mixer_render(mixer, (int16_t[2 * FRAMES]){0}, FRAMES);
    free(memory);
}

static void draw_asset(keel_asset asset, keel_canvas_format format, bool simd)
{
    keel_canvas canvas;
    void *pixels = calloc(keel_canvas_size(format, WIDTH, HEIGHT), 1);
    REQUIRE(keel_canvas_init(&canvas, format, pixels, WIDTH, HEIGHT, 0) == KEEL_OK);
    canvas.simd &= simd;
    if (asset.kind == KEEL_ASSET_MAP) {
        keel_tile_draw_map(&canvas, asset.bytes, &(keel_tile_view){.camera = simd ? NULL : &turned, .seconds = 0.1});
    } else if (asset.kind == KEEL_ASSET_IMAGE) {
        draw_image(&canvas, asset.bytes);
    } else if (asset.kind == KEEL_ASSET_SHEET) {
        draw_sheet(&canvas, asset.bytes);
    } else if (asset.kind == KEEL_ASSET_FONT) {
        draw_text(&canvas, asset.bytes);
    } else if (asset.kind == KEEL_ASSET_DRAWING) {
        draw_drawing(&canvas, asset.bytes);
    }
    free(pixels);
}

void fuzz_use_asset(keel_asset asset)
{
    if (asset.kind == KEEL_ASSET_MAP) {
        walk_map(asset.bytes);
    } else if (asset.kind == KEEL_ASSET_SOUND) {
        play_sound(asset.bytes);
    }
    /* Drawing is the slow part, so the asset's own bytes choose one of the four ways. */
    uint64_t way = keel_hash(asset.bytes, asset.size, 0);
    draw_asset(asset, way & 1 ? KEEL_CANVAS_MONO : KEEL_CANVAS_COLOR, way & 2);
}
