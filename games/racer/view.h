/* Everything that only shows a race. No tick reads any of it. */
#ifndef RACER_VIEW_H
#define RACER_VIEW_H

#include "race.h"

#include "keel/backdrop.h"
#include "keel/controls.h"
#include "keel/font.h"
#include "keel/format.h"
#include "keel/front.h"
#include "keel/ghost.h"
#include "keel/image.h"
#include "keel/mixer.h"
#include "keel/particles.h"
#include "keel/view_cover.h"
#include "keel/water_draw.h"

/* The zoom at which a pixel of art is a pixel on screen. */
#define RACER_ART_ZOOM 0.85f
#define RACER_LEAST_ZOOM 0.5f

#define RACER_INK KEEL_RGB(0x181830)
#define RACER_GOLD KEEL_RGB(0xFFD23E)
#define RACER_RED KEEL_RGB(0xF2384A)

/* Each is a picture under assets/color/ and assets/mono/. */
typedef enum racer_prop {
    PROP_NONE,
    PROP_DARK_BUOY,
    PROP_WHITE_BUOY,
    PROP_POST,
    PROP_PALM,
    PROP_SHORT_PALM,
    PROP_BUSH,
    PROP_PARASOL,
    PROP_ROCK,
    PROP_CRAG,
    PROP_BUTTE,
    PROP_CACTUS,
    PROP_PINE,
    PROP_SNOW_PINE,
    PROP_WILLOW,
    PROP_REEDS,
    PROP_LILY_PAD,
    PROP_LILY,
    PROP_ICE_BLOCK,
    PROP_FLOE,
    PROP_PENGUIN,
    PROP_TUFTS,
    PROP_COUNT
} racer_prop;

/* Arrays of two are indexed by keel_canvas_format. */
typedef struct racer_look {
    const char *title;
    keel_water_style water;
    keel_color shallows, beach, ground;
    int32_t scenery;
    bool rain;
    const keel_backdrop *backdrops[2];
    keel_backdrop_motion drift;
    keel_stack craft[2][KEEL_CRAFT_PROFILE_COUNT];
    keel_stack
        pale_craft[KEEL_CRAFT_PROFILE_COUNT]; /* for rivals and the ghost in 1-bit, where only the player's is black */
    const keel_image *props[2][PROP_COUNT];
    const keel_vec2 *landward[KEEL_COURSE_MAX_LANDS]; /* for each point of each land, a unit step inland */
    const keel_image *chart;
    keel_camera chart_camera;
} racer_look;

enum { WAKE_POINTS = 12, WAKE_TICKS = 5 };

typedef struct racer_wake_point {
    keel_vec2 position, right;
    float strength; /* 0 where the craft was slow or in the air */
} racer_wake_point;

typedef struct racer_rider_view {
    racer_wake_point wake[WAKE_POINTS]; /* the newest first */
    float pitch, lean;
    float boost; /* seconds of flame left */
} racer_rider_view;

typedef struct racer_decoration {
    keel_vec2 position;
    racer_prop prop;
    bool afloat;
} racer_decoration;

enum { GHOST_SAMPLES = 120 * KEEL_GHOST_RATE, RACER_STARS = 3 };

/* Stands for a course's name in the save. */
#define RACER_CUP "cup"

typedef struct racer_records {
    float lap, race; /* 0 for none */
    bool new_lap, new_race;
    int32_t stars;
    keel_ghost ghost, recording;
    keel_ghost_sample samples[2][GHOST_SAMPLES];
} racer_records;

/* The latest thing to tell the player. */
typedef struct racer_notice {
    int32_t kind; /* an event */
    float age, figure;
    keel_vec2 position;
} racer_notice;

typedef struct racer_view {
    float angle, previous_angle; /* the way that is up the screen */
    float sway, previous_sway;   /* pixels that the craft sits right of the middle */
    float shake;
    int32_t streak; /* of close passes */
    racer_notice gate, banner;
    racer_rider_view riders[RACER_MAX_RIDERS];
    racer_records records;
    keel_voice engine, rival_engine, wash;
    keel_particles *spray;
    keel_view_cover *cover;
    racer_decoration *decorations; /* by the cover's slot */
} racer_view;

/* All that the drawing code needs for one frame. */
typedef struct racer_painter {
    keel_canvas *canvas;
    bool mono;
    const keel_scene *scene;
    const racer_tuning *tuning;
    const racer_assets *assets;
    const racer_look *look;
    const racer_race *race;
    const racer_view *view;
    keel_camera camera;
    keel_projection projection;
    keel_water water;
    float fraction;
    float seconds; /* wraps */
    const keel_controls *controls;
} racer_painter;

/* look.c */
keel_status racer_load_look(keel_loader *loader, racer_assets *assets, keel_error *error);
/* Its `sheet` is NULL if the pack has none. */
keel_stack racer_find_craft(const keel_pack *pack, int32_t format, int32_t profile, keel_error *error);

/* view.c */
size_t racer_view_size(void);
void racer_animate(const keel_scene *scene, keel_stage *stage);
racer_painter racer_painter_for(const keel_scene *scene, const keel_frame *frame);
/* Where a point `height` above the water's rest level shows. */
keel_vec2 racer_to_screen(const racer_painter *painter, keel_vec2 position, float height);
bool racer_on_screen(keel_vec2 screen, float margin);
/* `color` on the colour canvas, and `mono` on the 1-bit one. */
keel_color racer_tone(const racer_painter *painter, keel_color color, keel_color mono);

/* spray.c */
void racer_throw_spray(const keel_scene *scene, keel_stage *stage);

/* scenery.c */
extern const char *const racer_scenery_names[];
extern const keel_view_cover_desc racer_cover_desc;
void racer_decorate(const keel_scene *scene, racer_view *view, const keel_camera *camera);
void racer_draw_sea(const racer_painter *painter);
void racer_draw_land(const racer_painter *painter);
void racer_draw_rain(const racer_painter *painter);

/* marks.c */
void racer_draw_wakes(const racer_painter *painter);
void racer_draw_marks(const racer_painter *painter);
void racer_draw_arrow(keel_canvas *canvas, keel_vec2 center, keel_vec2 direction, float size, keel_color fill,
                      keel_color edge);

/* draw.c */
void racer_draw(const keel_scene *scene, const keel_frame *frame);
keel_color racer_profile_color(int32_t profile);

/* hud.c and results.c */
void racer_draw_plate(const racer_painter *painter, keel_region region);
void racer_draw_hud(const racer_painter *painter);
void racer_draw_results(const racer_painter *painter);
/* "1:02.35", or dashes for 0. */
keel_label racer_format_time(float seconds);
const char *racer_ordinal_suffix(int32_t number);

/* records.c */
float racer_saved_time(const keel_save *save, const char *course, const char *record);
int32_t racer_cups_won(const keel_save *save);
/* What a win over these rivals is worth, from 1 to RACER_STARS. */
int32_t racer_stars_for(int32_t rivals);
/* Of a course, or of RACER_CUP. */
int32_t racer_saved_stars(const keel_save *save, const char *course);
void racer_keep_records(const keel_scene *scene, keel_stage *stage);
/* False if no ghost is on the water now. */
bool racer_ghost_pose(const racer_painter *painter, keel_craft_pose *pose);

/* sounds.c */
void racer_play_sounds(const keel_scene *scene, keel_stage *stage);
extern const keel_tune racer_title_tune;

/* overlays.c and menu.c */
extern const keel_overlay racer_overlays[];
typedef struct racer_menu_memory {
    bool opened;
    int32_t page;
} racer_menu_memory;
void racer_menu(keel_front *front);

/* menu_art.c */
void racer_draw_logo(const keel_front *front);
/* A card for each profile, with `chosen` picked out. */
void racer_draw_riders(const keel_front *front, int32_t chosen);

/* podium.c */
/* From 1: in the race, or in the whole cup. */
int32_t racer_final_place(const keel_ending *ending);
void racer_draw_podium(const keel_front *front);

#endif
