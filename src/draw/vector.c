/* Builds paths and paints. */
#include "keel/vector.h"

#include "draw/affine.h"

keel_outline keel_outline_over(keel_outline_node *nodes, int32_t capacity)
{
    return (keel_outline){.nodes = nodes, .capacity = nodes ? keel_max_int(capacity, 0) : 0};
}

static void add(keel_outline *path, keel_outline_verb verb, keel_vec2 point)
{
    if (path->count >= path->capacity) {
        path->overflowed = true;
        return;
    }
    path->nodes[path->count++] = (keel_outline_node){point, (uint32_t)verb};
}

static bool is_open(const keel_outline *path)
{
    return path->count > 0 && path->nodes[path->count - 1].verb != KEEL_OUTLINE_CLOSE;
}

/* Where the next segment starts, which in an empty path is `otherwise`. */
static keel_vec2 take_up(keel_outline *path, keel_vec2 otherwise)
{
    if (path->count > 0) {
        return path->nodes[path->count - 1].point;
    }
    add(path, KEEL_OUTLINE_MOVE, otherwise);
    return otherwise;
}

void keel_outline_move(keel_outline *path, keel_vec2 to)
{
    add(path, KEEL_OUTLINE_MOVE, to);
}

void keel_outline_line(keel_outline *path, keel_vec2 to)
{
    add(path, path->count > 0 ? KEEL_OUTLINE_LINE : KEEL_OUTLINE_MOVE, to);
}

void keel_outline_cubic(keel_outline *path, keel_vec2 first_control, keel_vec2 second_control, keel_vec2 to)
{
    take_up(path, first_control);
    add(path, KEEL_OUTLINE_CUBIC, first_control);
    add(path, KEEL_OUTLINE_CUBIC, second_control);
    add(path, KEEL_OUTLINE_CUBIC, to);
}

void keel_outline_quadratic(keel_outline *path, keel_vec2 control, keel_vec2 to)
{
    keel_vec2 from = take_up(path, control);
    keel_outline_cubic(path, keel_vec2_lerp(from, control, 2.0f / 3), keel_vec2_lerp(to, control, 2.0f / 3), to);
}

void keel_outline_close(keel_outline *path)
{
    if (!is_open(path) || path->overflowed) {
        return;
    }
    int32_t start = path->count - 1;
    while (start > 0 && path->nodes[start].verb != KEEL_OUTLINE_MOVE && path->nodes[start].verb != KEEL_OUTLINE_CLOSE) {
        start--;
    }
    add(path, KEEL_OUTLINE_CLOSE, path->nodes[start].point);
}

/* Follows the unit circle under `ellipse`, an eighth of a turn to a cubic, which strays by 4 millionths of the radius.
 * The caller gives the `end`, so that it is exact. */
static void add_sweep(keel_outline *path, keel_transform ellipse, float start, float sweep, keel_vec2 end)
{
    int32_t count = keel_clamp_int(keel_floor_to_int(fabsf(sweep) * (8 / KEEL_TAU) + 0.999f), 1, 8);
    float step = sweep / (float)count;
    keel_vec2 quarter = keel_vec2_from_angle(step / 4);
    float handle = 4.0f / 3 * quarter.y / quarter.x;
    keel_vec2 from = keel_vec2_from_angle(start);
    for (int32_t i = 1; i <= count; i++) {
        keel_vec2 to = keel_vec2_from_angle(start + step * (float)i);
        keel_outline_cubic(path, keel_affine_point(&ellipse, keel_vec2_add_scaled(from, keel_vec2_right(from), handle)),
                           keel_affine_point(&ellipse, keel_vec2_add_scaled(to, keel_vec2_right(to), -handle)),
                           i < count ? keel_affine_point(&ellipse, to) : end);
        from = to;
    }
}

static keel_transform upright_ellipse(keel_vec2 center, keel_vec2 radii)
{
    return (keel_transform){{radii.x, 0.0f}, {0.0f, radii.y}, center};
}

void keel_outline_arc(keel_outline *path, keel_vec2 center, keel_vec2 radii, float start, float sweep)
{
    center.x += start * 0.0f + sweep * 0.0f; /* so that a NaN in either spoils the path, as any other does */
    keel_transform ellipse = upright_ellipse(center, radii);
    sweep = keel_clamp(sweep, -KEEL_TAU, KEEL_TAU);
    keel_vec2 first = keel_affine_point(&ellipse, keel_vec2_from_angle(start));
    keel_vec2 last = fabsf(sweep) < KEEL_TAU ? keel_affine_point(&ellipse, keel_vec2_from_angle(start + sweep)) : first;
    add(path, is_open(path) ? KEEL_OUTLINE_LINE : KEEL_OUTLINE_MOVE, first);
    add_sweep(path, ellipse, start, sweep, last);
}

void keel_outline_arc_to(keel_outline *path, keel_vec2 radii, float angle, bool long_way, bool clockwise, keel_vec2 to)
{
    keel_vec2 from = take_up(path, to);
    if (from.x == to.x && from.y == to.y) {
        return;
    }
    /* Squash the plane until the ellipse is a unit circle. There the arc is known by half its chord. */
    radii = (keel_vec2){fabsf(radii.x), fabsf(radii.y)};
    keel_vec2 chord = keel_vec2_unrotate(keel_vec2_sub(to, from), keel_vec2_from_angle(angle));
    keel_vec2 half = {0.5f * chord.x / radii.x, 0.5f * chord.y / radii.y};
    float sine = keel_vec2_length(half);
    if (sine == 0.0f || !keel_is_finite(sine)) {
        keel_outline_line(path, to);
        return;
    }
    keel_vec2 along = keel_vec2_scale(half, 1.0f / sine);
    radii = keel_vec2_scale(radii, keel_max(sine, 1.0f));
    sine = keel_min(sine, 1.0f);
    float cosine = sqrtf(1.0f - sine * sine) * (long_way ? -1.0f : 1.0f);
    float way = clockwise ? 1.0f : -1.0f;
    keel_vec2 start = keel_vec2_add_scaled(keel_vec2_scale(along, -sine), keel_vec2_right(along), -way * cosine);
    add_sweep(path, keel_transform_place(start, from, angle, radii), keel_atan2(start.y, start.x),
              2.0f * way * keel_atan2(sine, cosine), to);
}

void keel_outline_ellipse(keel_outline *path, keel_vec2 center, keel_vec2 radii)
{
    keel_vec2 start = {center.x + radii.x, center.y};
    keel_outline_move(path, start);
    add_sweep(path, upright_ellipse(center, radii), 0.0f, KEEL_TAU, start);
    keel_outline_close(path);
}

void keel_outline_rect(keel_outline *path, keel_rect rect, keel_vec2 corner_radii)
{
    keel_vec2 radii = {keel_clamp(corner_radii.x, 0.0f, (rect.max.x - rect.min.x) / 2),
                       keel_clamp(corner_radii.y, 0.0f, (rect.max.y - rect.min.y) / 2)};
    bool rounded = radii.x > 0.0f && radii.y > 0.0f;
    const keel_vec2 corners[] = {rect.min, {rect.max.x, rect.min.y}, rect.max, {rect.min.x, rect.max.y}};
    keel_vec2 heading = {0.0f, -1.0f};
    for (int32_t i = 0; i < 4; i++) {
        keel_vec2 next = keel_vec2_right(heading);
        keel_vec2 before = {-heading.x * radii.x, -heading.y * radii.y};
        keel_vec2 after = {next.x * radii.x, next.y * radii.y};
        keel_vec2 entry = rounded ? keel_vec2_add(corners[i], before) : corners[i];
        add(path, i ? KEEL_OUTLINE_LINE : KEEL_OUTLINE_MOVE, entry);
        if (rounded) {
            add_sweep(path, upright_ellipse(keel_vec2_add(entry, after), radii), (float)(i - 2) * (KEEL_PI / 2),
                      KEEL_PI / 2, keel_vec2_add(corners[i], after));
        }
        heading = next;
    }
    keel_outline_close(path);
}

keel_paint keel_paint_solid(keel_color color)
{
    return (keel_paint){.kind = KEEL_PAINT_SOLID, .color = color};
}

keel_paint keel_paint_linear(keel_vec2 from, keel_vec2 to, const keel_gradient_stop *stops, int32_t stop_count)
{
    keel_vec2 along = keel_vec2_sub(to, from);
    return (keel_paint){KEEL_PAINT_LINEAR, KEEL_WHITE, stops, stop_count,
                        .placement = {along, keel_vec2_right(along), from}};
}

keel_paint keel_paint_radial(keel_vec2 center, float radius, const keel_gradient_stop *stops, int32_t stop_count)
{
    return (keel_paint){KEEL_PAINT_RADIAL, KEEL_WHITE, stops, stop_count,
                        .placement = upright_ellipse(center, (keel_vec2){radius, radius})};
}
