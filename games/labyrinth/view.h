/* Everything that only shows a run. No tick reads any of it. */
#ifndef LABYRINTH_VIEW_H
#define LABYRINTH_VIEW_H

#include "run.h"

#include "keel/controls.h"
#include "keel/follow.h"
#include "keel/font.h"
#include "keel/format.h"
#include "keel/ghost.h"
#include "keel/lighting.h"
#include "keel/mixer.h"
#include "keel/particles.h"
#include "keel/seed.h"

#define LABYRINTH_INK KEEL_RGB(0x0A0A16)
#define LABYRINTH_CREAM KEEL_RGB(0xFFF4DC)
#define LABYRINTH_GOLD KEEL_RGB(0xFFC857)
#define LABYRINTH_EMBER KEEL_RGB(0xFF6A2B)
#define LABYRINTH_BLUE KEEL_RGB(0x6FE3FF)
#define LABYRINTH_ASH KEEL_RGB(0x8F93B8)
#define LABYRINTH_RED KEEL_RGB(0xFF4D5E)

/* Frames of props.png. Sparks and flames have four each. */
enum { PROP_SPARK = 0, PROP_FLAME = 4, PROP_BRAZIER = 8, PROP_LAMP, PROP_HALO, PROP_ORB };

/* Arrays of two are indexed by keel_canvas_format. */
typedef struct labyrinth_look {
    const char *title;
    const keel_image *tiles[2];
    const keel_sheet *props[2];
    keel_color ambient, lamp;
    float glow; /* how far the orb's light reaches */
    int32_t music;
} labyrinth_look;

enum { GHOST_SAMPLES = 600 * KEEL_GHOST_RATE, TRAIL_POINTS = 16, MOST_LIGHTS = 32 };

/* A run as the save keeps it. More beacons are better, and then fewer ticks. */
typedef struct labyrinth_record {
    int32_t lit;
    int32_t ticks; /* to the last of them */
} labyrinth_record;

typedef struct labyrinth_ghost {
    int32_t splits[MOST_BEACONS]; /* the tick at which each beacon was lit, or 0 */
    keel_ghost path;
    keel_ghost_sample samples[GHOST_SAMPLES];
} labyrinth_ghost;

typedef struct labyrinth_records {
    labyrinth_record best; /* on this seed, before this run */
    bool beaten;
    labyrinth_ghost ghost, recording;
} labyrinth_records;

typedef struct labyrinth_view {
    keel_follow follow;
    keel_vec2 trail[TRAIL_POINTS]; /* the newest first */
    float spin;                    /* of the orb's markings */
    float glow, flare;             /* its light: steady, and in passing */
    float thread;                  /* how clearly the way shows, from 0 to 1 */
    float since_beacon, gained;    /* seconds */
    float since_spark, since_warning;
    int32_t streak; /* of sparks */
    labyrinth_records records;
    keel_voice music, rumble, hiss;
    keel_particles *particles;
} labyrinth_view;

/* All that the drawing code needs for one frame. */
typedef struct labyrinth_painter {
    keel_canvas *canvas;
    bool mono;
    const keel_scene *scene;
    const labyrinth_assets *assets;
    const labyrinth_look *look;
    const labyrinth_run *run;
    const labyrinth_cache *cache;
    const labyrinth_view *view;
    const keel_lighting *lighting; /* once it has been cast */
    keel_camera camera;
    keel_vec2 origin; /* where the world's shows */
    keel_vec2 orb;    /* between ticks */
    float fraction;
    float seconds; /* wraps */
    const keel_controls *controls;
} labyrinth_painter;

/* look.c */
keel_status labyrinth_load_look(keel_loader *loader, labyrinth_assets *assets, keel_error *error);

/* view.c */
size_t labyrinth_view_size(void);
void labyrinth_animate(const keel_scene *scene, keel_stage *stage);
labyrinth_painter labyrinth_painter_for(const keel_scene *scene, const keel_frame *frame);
/* The cells that show, with `margin` pixels to spare. */
keel_region labyrinth_cells_shown(const labyrinth_painter *painter, float margin);
/* `color`, or white on the 1-bit canvas. */
keel_color labyrinth_bright(const labyrinth_painter *painter, keel_color color);

/* lights.c */
size_t labyrinth_lighting_size(void);
int32_t labyrinth_gather_lights(const labyrinth_painter *painter, keel_light lights[MOST_LIGHTS]);
/* In scratch memory. */
const keel_lighting *labyrinth_cast_lights(const labyrinth_painter *painter);

/* draw.c and glow.c */
void labyrinth_draw(const keel_scene *scene, const keel_frame *frame);
void labyrinth_draw_prop(const labyrinth_painter *painter, int32_t frame, keel_vec2 position, float scale,
                         keel_color tint);
/* What shines by itself, and so is drawn over the darkness. */
void labyrinth_draw_glowing(const labyrinth_painter *painter);

/* hud.c, chart.c and results.c */
void labyrinth_draw_hud(const labyrinth_painter *painter);
void labyrinth_draw_plate(const labyrinth_painter *painter, keel_region region);
keel_text_style labyrinth_text(const labyrinth_painter *painter, keel_color color, keel_align align);
/* The explored cells round `middle`, each `pitch` pixels. */
void labyrinth_draw_chart(const labyrinth_painter *painter, keel_region region, keel_vec2 middle, int32_t pitch);
void labyrinth_draw_results(const labyrinth_painter *painter);

/* records.c */
/* A time such as "1:02.35" if all were lit, or else "3 of 8"; nothing for no record. */
keel_label labyrinth_describe_record(labyrinth_record record, int32_t beacons);
/* On one seed, or on any if `seed` is NULL. */
labyrinth_record labyrinth_saved_record(const keel_save *save, const char *level, const uint32_t *seed);
void labyrinth_keep_records(const keel_scene *scene, keel_stage *stage);
/* False if no ghost is rolling now. */
bool labyrinth_ghost_position(const labyrinth_painter *painter, keel_vec2 *position);

/* sounds.c */
extern const char *const labyrinth_music_names[];
extern const keel_tune labyrinth_title_tune;
void labyrinth_play_sounds(const keel_scene *scene, keel_stage *stage);

/* overlays.c, menu.c and finale.c */
extern const keel_overlay labyrinth_overlays[];
typedef struct labyrinth_menu_memory {
    int32_t page, level;
    bool has_seed, won;
    uint32_t seed;
} labyrinth_menu_memory;
void labyrinth_draw_finale(const keel_front *front);
void labyrinth_menu(keel_front *front);
void labyrinth_theme(keel_menu_theme *theme, const keel_pack *pack);

#endif
