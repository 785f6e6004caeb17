/* All that is only seen and heard. No tick reads any of it. */
#ifndef PLATFORMER_VIEW_H
#define PLATFORMER_VIEW_H

#include "world.h"

#include "keel/controls.h"
#include "keel/mixer.h"
#include "keel/particles.h"

#define PLATFORMER_INK KEEL_RGB(0x1C1226)
#define PLATFORMER_CREAM KEEL_RGB(0xFFF6DE)
#define PLATFORMER_GOLD KEEL_RGB(0xFFCF4A)
#define PLATFORMER_FIRE KEEL_RGB(0xFF7B2E)

/* The tags in sprites.aseprite, in the order of their names in view.c. */
enum {
    ART_IDLE,
    ART_RUN,
    ART_JUMP,
    ART_FALL,
    ART_CLIMB,
    ART_DASH,
    ART_CHEER,
    ART_SNUFFED,
    ART_FLAME,
    ART_SPENT_FLAME,
    ART_SNAIL,
    ART_BURR,
    ART_MOTH,
    ART_MARBLE,
    ART_SHINE,
    ART_SHELL,
    ART_CHUTE,
    ART_EMBER,
    ART_STAR,
    ART_LANTERN,
    ART_LIT_LANTERN,
    ART_SIGN,
    ART_BEACON,
    ART_BLAZE,
    ART_PLANK,
    ART_BLOCK,
    ART_MATCH,
    ART_COUNT
};

enum { BACKDROP_LAYERS = 3, SKY_BANDS = 3 };

typedef struct platformer_backdrop {
    const char *image;
    keel_color tint;
    int32_t top; /* on screen, with the camera at the foot of the level */
} platformer_backdrop;

typedef struct platformer_look {
    keel_color sky[SKY_BANDS];
    keel_color sun, cloud; /* 0 for none */
    keel_vec2 sun_position;
    int32_t stars;
    platformer_backdrop layers[BACKDROP_LAYERS];
    keel_color mote; /* what drifts in the air */
    keel_vec2 wind;
    keel_color dust;
    float glow;   /* how much flames show */
    int32_t tune; /* in the table in sounds.c */
} platformer_look;

struct platformer_art {
    const platformer_look *look;
    const keel_sheet *sprites;
    int32_t tags[ART_COUNT];
    const keel_image *layers[BACKDROP_LAYERS], *clouds;
};

typedef struct platformer_record {
    float seconds; /* 0 until the level is won */
    int32_t embers;
    uint32_t stars;
} platformer_record;

/* The particles follow this in the same block. */
typedef struct platformer_view {
    keel_follow follow;
    float ground;         /* the height that the camera keeps to, so that a jump does not bob it */
    float squash, spring; /* of the hero: positive is wide and flat; and its rate */
    float stride;         /* seconds into the run or the climb, which pass with distance */
    float lean;           /* of the flame */
    float ember_flash, match_flash;
    int32_t streak; /* embers in quick succession */
    keel_voice music;
    platformer_record best; /* before this run */
} platformer_view;

/* What every drawing function needs. */
typedef struct platformer_painter {
    keel_canvas *canvas;
    keel_camera camera;
    const keel_scene *scene;
    const platformer_level *level;
    const platformer_state *state;
    const platformer_view *view;
    float fraction;
    float seconds; /* for animation; wraps each hour */
    bool mono;
    const keel_controls *controls;
} platformer_painter;

typedef struct platformer_menu_memory {
    int32_t page;
} platformer_menu_memory;

/* view.c */
keel_status platformer_find_art(platformer_art *art, const keel_pack *pack, const platformer_look *look,
                                keel_error *error);
keel_status platformer_load_art(platformer_level *level, const keel_loader *loader, keel_error *error);
size_t platformer_view_size(void);
keel_particles *platformer_particles(const platformer_view *view);
void platformer_animate(const keel_scene *scene, keel_stage *stage);

/* effects.c */
void platformer_show_event(platformer_view *view, const keel_scene *scene, keel_event event);
void platformer_trail_hero(platformer_view *view, const keel_scene *scene);

/* backdrop.c */
extern const platformer_look platformer_look_table[];
/* `scroll` is how far the view lies right of the level's start in pixels, and up from its foot as a share of it. */
void platformer_draw_horizon(keel_canvas *canvas, const platformer_art *art, keel_vec2 scroll, float seconds);
void platformer_draw_backdrop(const platformer_painter *painter);
void platformer_draw_depths(const platformer_painter *painter);
void platformer_draw_motes(const platformer_painter *painter);

/* draw.c */
platformer_painter platformer_painter_for(const keel_scene *scene, const keel_frame *frame);
keel_sprite platformer_sprite(const platformer_art *art, int32_t name, float seconds, keel_vec2 position);
void platformer_draw(const keel_scene *scene, const keel_frame *frame);

/* hud.c */
void platformer_draw_hud(const platformer_painter *painter);

/* sounds.c */
extern const keel_tune platformer_title_tune;
void platformer_play_sounds(const keel_scene *scene, keel_stage *stage);

/* menu.c */
platformer_record platformer_saved_record(const keel_save *save, const char *level);
void platformer_save_win(keel_save *save, const keel_scene *scene, bool fair);
void platformer_theme(keel_menu_theme *theme, const keel_pack *pack);
void platformer_menu(keel_front *front);

/* finale.c */
void platformer_draw_finale(const keel_front *front);

/* overlays.c */
extern const keel_overlay platformer_overlays[];

#endif
