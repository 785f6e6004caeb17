/* Rays against tiles. Lengths here are in cells, so that every tile is a unit square. */
#include "world/nav_private.h"

#include <math.h>

typedef struct cell_ray {
    keel_vec2 start, step;
    float enter, leave; /* the fractions between which it is in the present cell */
    keel_vec2 normal;   /* of the side through which it came in */
} cell_ray;

/* Cuts the ray to where one coordinate lies from 0 to `size`. */
static void clip(cell_ray *ray, float start, float step, float size, keel_vec2 axis)
{
    if (step == 0) {
        ray->leave = start < 0 || start > size ? -1 : ray->leave;
        return;
    }
    float enter = ((step > 0 ? 0 : size) - start) / step;
    if (enter > ray->enter) {
        ray->enter = enter;
        ray->normal = keel_vec2_scale(axis, step > 0 ? -1.0f : 1.0f);
    }
    ray->leave = keel_min(ray->leave, ((step > 0 ? size : 0) - start) / step);
}

/* The cell that the ray is in just after `position`. */
static int32_t first_cell(float position, float step, int32_t count)
{
    int32_t cell = step < 0 ? -keel_floor_to_int(-position) - 1 : keel_floor_to_int(position);
    return keel_clamp_int(cell, 0, count - 1);
}

static float next_crossing(float start, float step, int32_t cell)
{
    return step == 0 ? INFINITY : ((float)(cell + (step > 0)) - start) / step;
}

/* Moves `enter` and `normal` to where the ray meets what is in this cell, if it does. */
static bool strike(const keel_nav *nav, cell_ray *ray, keel_cell at, bool one_way)
{
    nav_cell cell = nav_cell_at(nav, at.x, at.y);
    if (cell.kind == KEEL_NAV_SOLID) {
        return true;
    }
    if (!nav_is_solid(cell) && !(one_way && (cell.sides & KEEL_SIDE_TOP))) {
        return false;
    }
    float inwards = cell.kind == KEEL_NAV_CEILING ? -1.0f : 1.0f;
    float left = (float)cell.edges[NAV_LEFT] / (float)nav->tile_height;
    float fall = (float)cell.edges[NAV_RIGHT] / (float)nav->tile_height - left;
    /* The ray's depth beyond the surface is `depth + sinking * fraction`. */
    float depth = inwards * (ray->start.y - (float)at.y - left - fall * (ray->start.x - (float)at.x));
    float sinking = inwards * (ray->step.y - fall * ray->step.x);
    float crossing = sinking != 0 ? -depth / sinking : 0;
    if (sinking > 0 && crossing >= ray->enter) {
        /* If it only reaches the surface as it leaves, what lies beyond decides. */
        if (crossing >= ray->leave && crossing > ray->enter) {
            return false;
        }
        ray->enter = crossing;
        keel_vec2 normal = {fall * (float)nav->tile_height, -(float)nav->tile_width};
        ray->normal = keel_vec2_scale(keel_vec2_normalize(normal), inwards);
        return true;
    }
    return nav_is_solid(cell) && (sinking == 0 ? depth > 0 : sinking > 0 || crossing > ray->enter);
}

/* For a ray that leaves its cell through a corner: whether what is in the cell beside it, one `step` away, comes up to
 * that corner. */
static bool meets_corner(const keel_nav *nav, cell_ray ray, keel_cell at, keel_cell step, bool one_way)
{
    at = (keel_cell){at.x + step.x, at.y + step.y};
    nav_cell cell = nav_cell_at(nav, at.x, at.y);
    int32_t side = (ray.step.x > 0) == (step.x != 0) ? NAV_LEFT : NAV_RIGHT;
    int32_t corner = (ray.step.y > 0) == (step.y != 0) ? 0 : nav->tile_height;
    ray.enter = ray.leave;
    return (nav_is_solid(cell) && cell.edges[side] == corner) || strike(nav, &ray, at, one_way);
}

/* Takes the ray to its next cell. At a corner it goes by the clear side, so that it is the same both ways. False if
 * neither is clear. */
static bool advance(const keel_nav *nav, cell_ray *ray, keel_cell *at, bool one_way)
{
    keel_cell aside = {ray->step.x > 0 ? 1 : -1, 0}, over = {0, ray->step.y > 0 ? 1 : -1};
    float across = next_crossing(ray->start.x, ray->step.x, at->x);
    float down = next_crossing(ray->start.y, ray->step.y, at->y);
    bool grazes = across == down && meets_corner(nav, *ray, *at, aside, one_way);
    bool pinched = grazes && meets_corner(nav, *ray, *at, over, one_way);
    keel_cell next = across > down || (grazes && !pinched) ? over : aside;
    *at = (keel_cell){at->x + next.x, at->y + next.y};
    ray->normal = (keel_vec2){(float)-next.x, (float)-next.y};
    ray->enter = ray->leave;
    return !pinched;
}

bool keel_nav_ray(const keel_nav *nav, keel_vec2 from, keel_vec2 to, bool one_way, keel_nav_hit *hit)
{
    keel_vec2 size = {nav_pixels(nav->tile_width), nav_pixels(nav->tile_height)};
    cell_ray ray = {
        .start = {(from.x - nav_pixels(nav->origin.x)) / size.x, (from.y - nav_pixels(nav->origin.y)) / size.y},
        .step = {(to.x - from.x) / size.x, (to.y - from.y) / size.y},
        .leave = 1};
    if (!keel_is_finite(ray.step.x) || !keel_is_finite(ray.step.y)) {
        return false;
    }
    clip(&ray, ray.start.x, ray.step.x, (float)nav->bounds.width, (keel_vec2){1, 0});
    clip(&ray, ray.start.y, ray.step.y, (float)nav->bounds.height, (keel_vec2){0, 1});
    float end = ray.leave;
    keel_vec2 first = keel_vec2_add_scaled(ray.start, ray.step, ray.enter);
    keel_cell at = {first_cell(first.x, ray.step.x, nav->bounds.width),
                    first_cell(first.y, ray.step.y, nav->bounds.height)};
    bool pinched = false;
    for (int32_t left = nav->bounds.width + nav->bounds.height; left > 0 && ray.enter < end; left--) {
        float across = next_crossing(ray.start.x, ray.step.x, at.x),
              down = next_crossing(ray.start.y, ray.step.y, at.y);
        ray.leave = keel_clamp(keel_min(across, down), ray.enter, end);
        if (strike(nav, &ray, at, one_way) || pinched) {
            if (hit) {
                keel_cell cell = {nav->bounds.x + at.x, nav->bounds.y + at.y};
                *hit = (keel_nav_hit){ray.enter, keel_vec2_lerp(from, to, ray.enter), ray.normal, cell};
            }
            return true;
        }
        pinched = !advance(nav, &ray, &at, one_way);
    }
    return false;
}
