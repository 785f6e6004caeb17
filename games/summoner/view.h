/* Everything that is only for show. No tick reads any of it. */
#ifndef SUMMONER_VIEW_H
#define SUMMONER_VIEW_H

#include "siege.h"

#include "keel/autotile.h"
#include "keel/controls.h"
#include "keel/follow.h"
#include "keel/font.h"
#include "keel/menu.h"
#include "keel/mixer.h"
#include "keel/particles.h"

enum { SUMMONER_WIDTH = 400, SUMMONER_HEIGHT = 240, SUMMONER_MAX_DEPTH = 99, MAX_REMAINS = 256, MAX_FLARES = 8 };

#define SUMMONER_INK KEEL_RGB(0x120E1F)
#define SUMMONER_GOLD KEEL_RGB(0xFFCF5C)
#define SUMMONER_CREAM KEEL_RGB(0xF6ECD5)
#define SUMMONER_DUSK KEEL_RGB(0x8C84AD)
#define SUMMONER_BLOOD KEEL_RGB(0xE8434F)

/* Frames of sprites.png, which has a row of eight for each figure. */
enum {
    FRAME_ROW = 8,
    FRAME_HERO = 0,
    FRAME_HERO_WALKS = 2,
    FRAME_HERO_CASTS = 6,
    FRAME_HERO_LIES = 7,
    FRAME_ALLIES = 1 * FRAME_ROW,   /* two at rest, two striking */
    FRAME_MONSTERS = 4 * FRAME_ROW, /* four walking, one winding up, one lying dead */
    FRAME_NEST = 7 * FRAME_ROW,
    FRAME_NEST_AWAKE,
    FRAME_NEST_SEALED = FRAME_NEST + 3,
    FRAME_STAIRS_SHUT,
    FRAME_STAIRS,
    FRAME_POTION,
    FRAME_PILLAR,
    FRAME_TORCH,
    FRAME_WISP = FRAME_TORCH + 3,
    FRAME_EMBER = FRAME_WISP + 3,
    FRAME_HEART = 9 * FRAME_ROW,
    FRAME_NO_HEART,
    FRAME_BOMB
};

/* Art comes in colour and in 1-bit; index these by the canvas's format. */
typedef struct summoner_look {
    const char *title, *tip;
    const keel_sheet *sprites[2];
    const keel_image *tiles[2];
    const keel_autotile *walls, *trenches;
    const uint8_t *glow; /* for each tile, the light of torches and trenches */
} summoner_look;

typedef struct summoner_remains {
    keel_vec2 position;
    int32_t frame; /* 0 in a free slot */
} summoner_remains;

typedef struct summoner_flare {
    keel_vec2 position;
    float strength;
} summoner_flare;

/* The particles and each tile's light follow. */
typedef struct summoner_view {
    keel_follow follow;
    keel_vec2 lean; /* of the camera, from the summoner towards the allies */
    keel_particles *particles;
    uint8_t *light;
    summoner_remains remains[MAX_REMAINS];
    summoner_flare flares[MAX_FLARES];
    uint32_t remains_count, flare_count;
    float stride; /* pixels walked, wrapped */
    bool faces_left;
    int32_t cast_ticks, hurt_ticks, refusal_ticks;
    const char *banner;
    int32_t banner_ticks;
    int32_t streak, streak_ticks; /* kills in quick succession */
    keel_voice calm, battle;
    float tension;
} summoner_view;

typedef struct summoner_menu_memory {
    int32_t page;
} summoner_menu_memory;

/* What every part of a frame is drawn with. */
typedef struct summoner_painter {
    summoner_siege siege;
    const summoner_view *view;
    keel_canvas *canvas;
    keel_camera camera;
    keel_region tiles; /* those on screen, and a margin */
    const keel_sheet *sprites;
    float fraction, seconds;
    bool mono;
    const keel_controls *controls;
} summoner_painter;

/* look.c */
keel_status summoner_load_look(keel_loader *loader, summoner_floor *floor, keel_error *error);
bool summoner_has_torch(const summoner_floor *floor, keel_cell tile);
keel_color summoner_ally_color(int32_t kind);
keel_sprite summoner_sprite(const keel_sheet *sprites, int32_t frame, keel_vec2 position);

/* view.c */
size_t summoner_view_size(const summoner_floor *floor);
void summoner_animate(const keel_scene *scene, keel_stage *stage);
keel_region summoner_tiles_in_view(const keel_camera *camera);

/* draw.c, terrain.c, light.c, hud.c */
size_t summoner_draw_scratch_size(const summoner_floor *floor);
summoner_painter summoner_painter_for(const keel_scene *scene, const keel_frame *frame);
keel_vec2 summoner_on_screen(const summoner_painter *painter, keel_vec2 world);
keel_color summoner_tone(const summoner_painter *painter, keel_color color, keel_color in_mono);
void summoner_draw(const keel_scene *scene, const keel_frame *frame);
void summoner_draw_terrain(const summoner_painter *painter);
void summoner_step_light(const summoner_siege *siege, summoner_view *view, bool at_once);
void summoner_draw_light(const summoner_painter *painter);
void summoner_draw_hud(const summoner_painter *painter, const keel_scene *scene);

/* menu.c and finale.c */
void summoner_draw_figure(const keel_front *front, int32_t frame, keel_vec2 position, float scale);
void summoner_draw_finale(const keel_front *front);
void summoner_menu(keel_front *front);
void summoner_theme(keel_menu_theme *theme, const keel_pack *pack);
void summoner_save_progress(const keel_scene *scene, const keel_stage *stage);

/* sounds.c */
extern const keel_tune summoner_title_tune;
void summoner_play_sounds(const summoner_siege *siege, keel_stage *stage);

/* overlays.c */
extern const keel_overlay summoner_overlays[];

#endif
