/* A camera that trails a body smoothly, stays inside the level and shakes, all in whole pixels.
 *
 *     keel_follow_step(&follow, &tuning, hero.position, dt);          // each tick
 *     keel_camera camera = keel_follow_camera(&follow, fraction);     // each frame
 *     sprite.position = keel_vec2_lerp(hero.previous, hero.position, fraction);
 *
 * A body and a smoothed camera that are rounded apart flicker against each other by a pixel. Here the camera is the
 * body's pixel less a whole lag, so a sprite placed as above holds still on screen at any steady speed. */
#ifndef KEEL_FOLLOW_H
#define KEEL_FOLLOW_H

#include "keel/camera.h"
#include "keel/tunable.h"

KEEL_BEGIN_DECLS

typedef struct keel_follow_tuning {
    float lag;            /* seconds to close all but 1/e of a gap; 0 is rigid */
    float lead;           /* seconds of the body's speed to look ahead by */
    float slack_x;        /* world units that the body may stray sideways before the camera moves */
    float slack_y;        /* and up or down */
    float shake_distance; /* pixels, at full strength */
    float shake_seconds;  /* seconds for a full shake to die away */
} keel_follow_tuning;

keel_follow_tuning keel_follow_defaults(void);
extern const keel_tunable keel_follow_tunables[];

typedef struct keel_follow_desc {
    int32_t width, height; /* of the screen */
    float zoom;            /* as a camera's */
    keel_rect bounds;      /* the view stays inside, or is centred if they are too small; all zero for none */
    keel_vec2 target;      /* where the body starts */
} keel_follow_desc;

/* Private. In pixels, but for `body`. */
typedef struct keel_follow_axis {
    float body[2];     /* in the world, a tick ago and now */
    int32_t scroll[2]; /* the same for the camera */
    float gap;         /* from the smooth camera to the body */
    float speed;       /* of the body, smoothed */
    float shake[2];
} keel_follow_axis;

typedef struct keel_follow {
    keel_rect bounds; /* may be changed at any time */

    /* The rest is private. */
    keel_cell screen;
    float zoom;
    float trauma;
    float shake_phase;
    keel_follow_axis x, y;
} keel_follow;

/* Starts on the target at once, so it also serves for a teleport. */
void keel_follow_init(keel_follow *follow, const keel_follow_desc *desc);

/* A target that is not finite is taken to stand still. */
void keel_follow_step(keel_follow *follow, const keel_follow_tuning *tuning, keel_vec2 target, float dt);

/* Strengths add up, to at most 1. The distance goes with the square, so 0.3 is a bump and 1 an explosion. A shake may
 * show a little of what is outside the bounds. */
void keel_follow_shake(keel_follow *follow, float strength);

/* The view at `fraction` of the way from the tick before the last (0) to the last (1). */
keel_camera keel_follow_camera(const keel_follow *follow, float fraction);

KEEL_END_DECLS

#endif
