/* Everything that only shows a hunt: its art, the camera, spray and debris, and sound. No tick reads any of it. */
#ifndef PORPOISE_VIEW_H
#define PORPOISE_VIEW_H

#include "hunt.h"

#include "keel/controls.h"
#include "keel/font.h"
#include "keel/mixer.h"
#include "keel/particles.h"
#include "keel/save.h"

#define PORPOISE_INK KEEL_RGB(0x14233F)
#define PORPOISE_GOLD KEEL_RGB(0xFFD95E)
#define PORPOISE_CORAL KEEL_RGB(0xFF6B57)
#define PORPOISE_FOAM KEEL_RGB(0xBDEEFF)
/* Enough to show the whole fleet. */
#define PORPOISE_LEAST_ZOOM 0.21f

enum { PORPOISE_TRAIL = 22, PORPOISE_MAX_DEBRIS = 56, PORPOISE_MAX_EFFECTS = 40, PORPOISE_HIGH_SCORES = 5 };

enum { PORPOISE_CARD_SLIDE = 20 }; /* ticks */

/* Each of these follows a table in look.c. */
enum {
    ART_PORPOISE,
    ART_BUOY,
    ART_MINE,
    ART_RING,
    ART_SHELL,
    ART_CRACK,
    ART_DEBRIS,
    ART_SPLASH,
    ART_BURST,
    ART_FISH,
    ART_GULL,
    ART_RAYS,
    ART_ICONS,
    ART_COUNT
};

/* Heights on a scene's page. */
#define PAGE_HORIZON 1080.0f
#define PAGE_BED 1700.0f

typedef struct porpoise_look {
    const keel_drawing *art[ART_COUNT];
    const keel_drawing *scene;
    const keel_font *body, *large;
    const char *title, *about;
    keel_color shallow, deep, far;
    float horizon;  /* how far above the front of the sea it lies */
    float rank_gap; /* how much farther off each rank is */
    float rain;
    bool sky_falls_short; /* of covering its page down to the horizon */
} porpoise_look;

typedef struct porpoise_debris {
    keel_floater floater;
    int32_t piece;
    float life; /* seconds left */
} porpoise_debris;

typedef enum porpoise_effect_kind { EFFECT_SPLASH, EFFECT_BURST, EFFECT_WORDS } porpoise_effect_kind;

typedef struct porpoise_effect {
    porpoise_effect_kind kind;
    keel_vec2 position;
    float size, age, life;
    keel_color color;
    char words[24];
} porpoise_effect;

/* The view block. A pool of particles follows it. */
typedef struct porpoise_view {
    keel_spring x, y, zoom;
    keel_camera camera, previous_camera;
    float trauma, flash;

    float lag, previous_lag;         /* radians by which the drawn porpoise trails a sudden change of heading */
    keel_spring roll;                /* 1 when it faces right with its back up, and -1 when left */
    keel_spring bend, pop;           /* of its tail, and of the combo's figure */
    float stroke;                    /* the phase of its tail's beat */
    keel_vec2 trail[PORPOISE_TRAIL]; /* newest first */

    keel_random random;
    porpoise_debris debris[PORPOISE_MAX_DEBRIS];
    porpoise_effect effects[PORPOISE_MAX_EFFECTS];
    int32_t next_debris, next_effect;

    float shown_score;
    int32_t card_gone_ticks; /* since the opening card began to leave */
    int32_t place;           /* in the high scores, from 1; 0 for none */
    int32_t last_second;
    keel_voice music, rush;
} porpoise_view;

/* What all drawing works with. */
typedef struct porpoise_painter {
    const keel_scene *scene;
    const porpoise_assets *assets;
    const porpoise_look *look;
    const porpoise_hunt *hunt;
    const porpoise_view *view;
    keel_canvas *canvas;
    keel_painter *vectors;
    keel_camera camera;
    keel_transform to_screen;
    keel_rect visible;
    float fraction;
    float seconds; /* wraps each hour */
    bool mono;
    const keel_controls *controls;
} porpoise_painter;

typedef struct porpoise_menu_memory {
    _Alignas(KEEL_ARENA_ALIGNMENT) uint8_t vectors[KEEL_PAINTER_MIN_SIZE];
    int32_t page, level;
} porpoise_menu_memory;

typedef struct porpoise_scores {
    int32_t best[PORPOISE_HIGH_SCORES]; /* highest first, and 0 for none */
    int32_t stars;
} porpoise_scores;

extern const keel_overlay porpoise_overlays[];
extern const keel_tune porpoise_title_tune;

/* look.c */
keel_status porpoise_load_look(keel_loader *loader, porpoise_assets *assets, keel_error *error);
keel_drawing_part porpoise_part(const keel_drawing *drawing, const char *name);

/* view.c */
size_t porpoise_view_size(void);
void porpoise_animate(const keel_scene *scene, keel_stage *stage);

/* effects.c */
void porpoise_start_effects(porpoise_view *view, uint32_t seed);
size_t porpoise_effects_size(void);
void porpoise_animate_effects(const keel_scene *scene, keel_stage *stage);
void porpoise_draw_debris(const porpoise_painter *painter);
void porpoise_draw_effects(const porpoise_painter *painter);

/* draw.c */
porpoise_painter porpoise_painter_for(const keel_scene *scene, const keel_frame *frame);
/* Draws a whole drawing, or the named part, with its middle at `pose` in the world. */
void porpoise_stamp(const porpoise_painter *painter, int32_t art, const char *part, keel_pose pose, keel_vec2 scale,
                    keel_color tint);
void porpoise_draw_boat(const porpoise_painter *painter, int32_t index);
void porpoise_draw(const keel_scene *scene, const keel_frame *frame);

/* scenery.c */
void porpoise_draw_sky(const porpoise_painter *painter);
void porpoise_draw_deep(const porpoise_painter *painter);
void porpoise_draw_bed(const porpoise_painter *painter);
void porpoise_draw_rain(const porpoise_painter *painter);

/* sea.c */
/* From the world to the screen, for something that is `rank` places behind the front. */
keel_transform porpoise_perspective(const porpoise_painter *painter, float rank);
void porpoise_draw_far_sea(const porpoise_painter *painter);
void porpoise_draw_water(const porpoise_painter *painter);
void porpoise_draw_surface(const porpoise_painter *painter);

/* hud.c */
void porpoise_draw_hud(const porpoise_painter *painter, const keel_save *save);

/* scores.c */
porpoise_scores porpoise_saved_scores(const keel_save *save, const char *level);
void porpoise_keep_scores(const keel_scene *scene, keel_stage *stage);

/* sounds.c */
void porpoise_play_sounds(const keel_scene *scene, keel_stage *stage);

/* menu.c and finale.c */
void porpoise_draw_finale(const keel_front *front, keel_painter *painter);
void porpoise_menu(keel_front *front);
void porpoise_theme(keel_menu_theme *theme, const keel_pack *pack);

#endif
