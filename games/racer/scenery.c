/* The sea, the land, what grows on both, and the weather. */
#include "view.h"

#include "keel/hash.h"

#include <math.h>

#define TILE_SIZE 42.0f
/* Pixels beyond the screen's edge from which a tree can still lean into view. */
#define COVER_MARGIN 44.0f
#define BEACH_WIDTH 15.0f
#define SHALLOWS_WIDTH 40.0f

const char *const racer_scenery_names[] = {"tropical", "canyon", "skerries", "marsh", "arctic", NULL};

const keel_view_cover_desc racer_cover_desc = {
    TILE_SIZE,
    {(RACER_WIDTH + 2 * COVER_MARGIN) / RACER_LEAST_ZOOM, (RACER_HEIGHT + 2 * COVER_MARGIN) / RACER_LEAST_ZOOM}};

enum { INLAND, BEACH, SHALLOWS, OPEN_WATER, HABITATS };
enum { LOTS = 8 };

/* A tile draws one lot from its habitat's row. */
static const uint8_t lots[][HABITATS][LOTS] = {
    {{PROP_PALM, PROP_PALM, PROP_SHORT_PALM, PROP_BUSH, PROP_BUSH, PROP_ROCK, PROP_TUFTS, PROP_TUFTS},
     {PROP_SHORT_PALM, PROP_PARASOL, PROP_PALM}},
    {{PROP_BUTTE, PROP_BUTTE, PROP_CACTUS, PROP_CACTUS, PROP_TUFTS, PROP_TUFTS}, {PROP_CACTUS, PROP_ROCK}},
    {{PROP_PINE, PROP_PINE, PROP_PINE, PROP_CRAG, PROP_ROCK, PROP_TUFTS, PROP_TUFTS},
     {PROP_CRAG, PROP_ROCK, PROP_ROCK, PROP_CRAG}},
    {{PROP_WILLOW, PROP_WILLOW, PROP_WILLOW, PROP_BUSH, PROP_REEDS, PROP_TUFTS, PROP_TUFTS},
     {PROP_REEDS, PROP_REEDS, PROP_REEDS, PROP_REEDS, PROP_REEDS, PROP_ROCK},
     {PROP_REEDS, PROP_REEDS, PROP_REEDS, PROP_LILY, PROP_LILY, PROP_LILY_PAD, PROP_LILY_PAD},
     {PROP_LILY_PAD}},
    {{PROP_SNOW_PINE, PROP_SNOW_PINE, PROP_SNOW_PINE, PROP_ICE_BLOCK},
     {PROP_PENGUIN, PROP_PENGUIN, PROP_ICE_BLOCK},
     {PROP_FLOE, PROP_FLOE, PROP_FLOE}},
};

static bool meets_land(const keel_course *course, keel_vec2 from, keel_vec2 to, float radius)
{
    keel_course_contact contact;
    return keel_course_collide(course, from, to, radius, 2 * KEEL_BUOY_HEIGHT, &contact);
}

static int32_t habitat_at(const keel_course *course, keel_vec2 point)
{
    if (!keel_course_is_land(course, point)) {
        return meets_land(course, point, point, SHALLOWS_WIDTH) ? SHALLOWS : OPEN_WATER;
    }
    keel_vec2 reach = {BEACH_WIDTH + 6, 0};
    for (int32_t side = 0; side < 4; side++, reach = keel_vec2_right(reach)) {
        if (meets_land(course, keel_vec2_add(point, reach), point, 1)) {
            return BEACH;
        }
    }
    return INLAND;
}

/* It depends on nothing but the seed and the tile, so it is the same each time that the tile comes into view. */
static racer_decoration grow(const keel_scene *scene, keel_cell cell)
{
    const racer_assets *assets = scene->assets;
    uint32_t bits = keel_hash_cell(scene->level->seed, cell.x, cell.y);
    keel_vec2 position = {((float)cell.x + (float)(bits & 255) / 320) * TILE_SIZE,
                          ((float)cell.y + (float)(bits >> 8 & 255) / 320) * TILE_SIZE};
    int32_t habitat = habitat_at(assets->course, position);
    return (racer_decoration){position, lots[assets->look->scenery][habitat][(bits >> 16) % LOTS], habitat >= SHALLOWS};
}

void racer_decorate(const keel_scene *scene, racer_view *view, const keel_camera *camera)
{
    keel_vec2 center = keel_camera_to_world(camera, (keel_vec2){RACER_WIDTH / 2.0f, (RACER_HEIGHT + COVER_MARGIN) / 2});
    keel_vec2 size = {(RACER_WIDTH + COVER_MARGIN) / camera->zoom, (RACER_HEIGHT + 1.5f * COVER_MARGIN) / camera->zoom};
    keel_view_cover_update(view->cover, center, size, camera->angle);
    keel_cover_tiles entered = keel_view_cover_entered(view->cover);
    for (int32_t i = 0; i < entered.count; i++) {
        view->decorations[entered.tiles[i].slot] = grow(scene, entered.tiles[i].cell);
    }
}

void racer_draw_sea(const racer_painter *painter)
{
    if (painter->tuning->cells) {
        keel_water_draw_cells(painter->canvas, &painter->camera, &painter->water, &painter->look->water);
    } else {
        keel_water_draw(painter->canvas, &painter->camera, &painter->water, &painter->look->water);
    }
    double seconds = ((double)painter->scene->tick + painter->fraction) / RACER_TICK_RATE;
    keel_backdrop_draw(painter->canvas, &painter->camera, painter->look->backdrops[painter->canvas->format],
                       &painter->look->drift, seconds);
}

/* A coast on screen, less the points that cannot change what shows. */
typedef struct coast {
    keel_vec2 points[KEEL_COURSE_MAX_LAND_POINTS], landward[KEEL_COURSE_MAX_LAND_POINTS];
    keel_vec2 outline[KEEL_COURSE_MAX_LAND_POINTS + 7]; /* a shore adds a frame, and the cut that leads to it */
    int32_t count;
    bool shore;
} coast;

/* A bit for each edge of the screen that the point is well beyond. */
static uint32_t beyond(keel_vec2 screen, float margin)
{
    return (uint32_t)((screen.x < -margin) | (screen.x > RACER_WIDTH + margin) << 1 | (screen.y < -margin) << 2 |
                      (screen.y > RACER_HEIGHT + margin) << 3);
}

static void project_coast(const racer_painter *painter, int32_t index, coast *seen)
{
    keel_land land = keel_course_land(painter->assets->course, index);
    float margin = (painter->mono ? BEACH_WIDTH + 5 : SHALLOWS_WIDTH) * painter->camera.zoom;
    seen->shore = land.shore;
    seen->count = 0;
    keel_vec2 next = keel_project(&painter->projection, land.points[0]);
    uint32_t kept_beyond = 0, next_beyond = beyond(next, margin);
    for (int32_t i = 0; i < land.count; i++) {
        keel_vec2 point = next;
        uint32_t point_beyond = next_beyond;
        next = keel_project(&painter->projection, land.points[i + 1 < land.count ? i + 1 : 0]);
        next_beyond = beyond(next, margin);
        if ((kept_beyond & point_beyond & next_beyond) == 0) {
            kept_beyond = point_beyond;
            seen->points[seen->count] = point;
            seen->landward[seen->count++] =
                keel_vec2_rotate(painter->look->landward[index][i], painter->projection.turn);
        }
    }
}

/* Fills all that is more than `inland` units from the water's edge. A shore is a hole in a frame round the screen. */
static void fill_coast(keel_canvas *canvas, coast *seen, float inland, keel_color color)
{
    static const keel_vec2 frame[] = {
        {-1, -1}, {RACER_WIDTH + 1, -1}, {RACER_WIDTH + 1, RACER_HEIGHT + 1}, {-1, RACER_HEIGHT + 1}};
    int32_t count = 0;
    for (; count < seen->count; count++) {
        seen->outline[count] = keel_vec2_add_scaled(seen->points[count], seen->landward[count], inland);
    }
    if (seen->shore) {
        keel_vec2 join = {-1, seen->outline[0].y}; /* level with the first point, so that no row crosses the cut */
        seen->outline[count++] = seen->outline[0];
        seen->outline[count++] = join;
        for (int32_t i = 0; i < KEEL_COUNT_OF(frame); i++) {
            seen->outline[count++] = frame[i];
        }
        seen->outline[count++] = join;
    }
    keel_canvas_fill_polygon(canvas, seen->outline, count, color);
}

/* Two pixels wide. Lines cost far less than another fill would. */
static void outline_coast(keel_canvas *canvas, const coast *seen)
{
    for (int32_t i = 0, before = seen->count - 1; i < seen->count; before = i++) {
        keel_vec2 from = seen->points[before], to = seen->points[i];
        if ((beyond(from, 1) & beyond(to, 1)) == 0) {
            keel_vec2 beside = fabsf(to.x - from.x) > fabsf(to.y - from.y) ? (keel_vec2){0, 1} : (keel_vec2){1, 0};
            keel_canvas_line(canvas, from, to, KEEL_BLACK);
            keel_canvas_line(canvas, keel_vec2_sub(from, beside), keel_vec2_sub(to, beside), KEEL_BLACK);
        }
    }
}

void racer_draw_land(const racer_painter *painter)
{
    const racer_look *look = painter->look;
    float tide = keel_sin(painter->seconds * KEEL_TAU / 3);
    bool snow = keel_color_brightness(look->ground) > 220;
    const struct band {
        float inland;
        keel_color color, mono; /* 0 leaves it out */
    } bands[] = {{-24, keel_color_fade(look->shallows, 0.25f), 0},
                 {-12 + tide, keel_color_fade(look->shallows, 0.45f), 0},
                 {-3.5f + 1.5f * tide, keel_color_lerp(look->shallows, KEEL_WHITE, 0.8f), 0},
                 {0, keel_color_lerp(look->beach, look->water.palette[0], 0.22f), KEEL_WHITE},
                 {3.5f, look->beach, 0},
                 {BEACH_WIDTH - 2.5f, keel_color_lerp(look->ground, RACER_INK, 0.25f), 0},
                 {BEACH_WIDTH, look->ground, snow ? 0 : KEEL_RGB(0x202020)}};

    int32_t margin = keel_round_to_int(SHALLOWS_WIDTH * painter->camera.zoom);
    keel_rect visible = keel_camera_visible(
        &painter->camera, (keel_region){-margin, -margin, RACER_WIDTH + 2 * margin, RACER_HEIGHT + 2 * margin});
    size_t mark = painter->scene->scratch->used;
    coast *seen = keel_arena_reserve(painter->scene->scratch, sizeof *seen);
    for (int32_t index = 0; seen && index < keel_course_land_count(painter->assets->course); index++) {
        keel_land land = keel_course_land(painter->assets->course, index);
        if (!land.shore && !keel_rect_overlaps(land.bounds, visible)) {
            continue;
        }
        project_coast(painter, index, seen);
        for (int32_t i = 0; i < KEEL_COUNT_OF(bands); i++) {
            keel_color color = racer_tone(painter, bands[i].color, bands[i].mono);
            if (color != 0) {
                fill_coast(painter->canvas, seen, bands[i].inland, color);
            }
        }
        if (painter->mono) {
            outline_coast(painter->canvas, seen);
        }
    }
    keel_arena_release(painter->scene->scratch, mark);
}

void racer_draw_rain(const racer_painter *painter)
{
    keel_color color = racer_tone(painter, keel_color_fade(KEEL_WHITE, 0.4f), KEEL_BLACK);
    for (int32_t drop = 0; painter->look->rain && drop < 26; drop++) {
        float life = painter->seconds * 4 + (float)drop * 0.37f;
        int32_t generation = keel_floor_to_int(life);
        uint32_t bits = keel_hash_cell(0, drop, generation);
        float fallen = (life - (float)generation) * 90;
        keel_vec2 head = {(float)(bits % (RACER_WIDTH + 20)) - fallen / 4,
                          (float)((bits >> 16) % (RACER_HEIGHT + 60)) - 75 + fallen};
        keel_canvas_line(painter->canvas, head, (keel_vec2){head.x + 2, head.y - 8}, color);
    }
}
