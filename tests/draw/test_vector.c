#include "draw/tracer.h"
#include "support/art.h"
#include "support/look.h"
#include "support/test.h"
#include "support/vector.h"

enum { SIDE = 48 };

typedef struct point {
    double x, y;
} point;

/* White on black, so that any channel is the cover. Odd rounds take the portable kernels. */
static keel_canvas cover_of(const keel_outline *outline, keel_transform transform, const keel_stroke *stroke,
                            keel_fill_rule rule, int round)
{
    keel_canvas canvas = test_canvas(KEEL_CANVAS_COLOR, SIDE, SIDE, KEEL_BLACK);
    canvas.simd &= round % 2 == 0;
    keel_painter *painter = test_painter(&canvas, KEEL_PAINTER_MIN_SIZE);
    if (stroke) {
        keel_painter_stroke(painter, outline, transform, keel_paint_solid(KEEL_WHITE), *stroke);
    } else {
        keel_painter_fill(painter, outline, transform, keel_paint_solid(KEEL_WHITE), rule);
    }
    return canvas;
}

static int level_at(const keel_canvas *canvas, int32_t index)
{
    return (int)(keel_canvas_get_pixel(canvas, index % SIDE, index / SIDE) & 0xFF);
}

static point center_of(int32_t index)
{
    int32_t row = index / SIDE;
    return (point){index % SIDE + 0.5, row + 0.5};
}

static double area_covered(const keel_outline *outline, const keel_stroke *stroke)
{
    keel_canvas canvas = cover_of(outline, keel_transform_identity(), stroke, KEEL_FILL_NONZERO, 0);
    double area = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        area += level_at(&canvas, i) / 255.0;
    }
    return area;
}

/* Cuts the polygon to each side of the pixel in turn, a quarter turn apart. */
static double area_in_pixel(const keel_outline *polygon, point center)
{
    point corners[2][256];
    int32_t count = polygon->count;
    for (int32_t i = 0; i < count; i++) {
        corners[0][i] = (point){polygon->nodes[i].point.x - center.x, polygon->nodes[i].point.y - center.y};
    }
    for (int side = 0; side < 4; side++) {
        const point *in = corners[side % 2];
        point *out = corners[1 - side % 2];
        int32_t kept = 0;
        for (int32_t i = 0; i < count; i++) {
            point a = in[i], b = in[(i + 1) % count];
            if (a.x <= 0.5) {
                out[kept++] = (point){-a.y, a.x};
            }
            if ((a.x <= 0.5) != (b.x <= 0.5)) {
                out[kept++] = (point){-(a.y + (b.y - a.y) * (0.5 - a.x) / (b.x - a.x)), 0.5};
            }
        }
        count = kept;
    }
    double area = 0;
    for (int32_t i = 0; i < count; i++) {
        area += corners[0][i].x * corners[0][(i + 1) % count].y - corners[0][i].y * corners[0][(i + 1) % count].x;
    }
    return fabs(area) / 2;
}

static double distance_to_line(point p, keel_vec2 a, keel_vec2 b)
{
    double x = b.x - a.x, y = b.y - a.y;
    double t = fmin(fmax(((p.x - a.x) * x + (p.y - a.y) * y) / (x * x + y * y + 1e-30), 0), 1);
    point off = {a.x + x * t - p.x, a.y + y * t - p.y};
    return sqrt(off.x * off.x + off.y * off.y);
}

TEST(each_pixel_of_a_simple_polygon_gets_the_area_that_it_covers)
{
    keel_random random = keel_random_stream(1, 0);
    for (int round = 0; round < 120; round++) {
        keel_outline star = test_outline();
        keel_vec2 middle = test_random_point(&random, -10, SIDE + 10);
        float reach = (const float[]){1.5f, 20, 70, 3000}[round / 2 % 4], way = round % 3 ? 1.0f : -1.0f;
        for (int corner = 0; corner < 7; corner++) {
            keel_vec2 toward = keel_vec2_from_angle(way * ((float)corner + keel_random_unit(&random)) * KEEL_TAU / 7);
            float far = keel_random_unit(&random);
            keel_vec2 to = keel_vec2_add_scaled(middle, toward, reach * far * far * far);
            keel_outline_line(&star, to);
        }
        keel_canvas canvas =
            cover_of(&star, keel_transform_identity(), NULL, round % 5 ? KEEL_FILL_NONZERO : KEEL_FILL_EVEN_ODD, round);
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            assert_near(level_at(&canvas, i), 255 * area_in_pixel(&star, center_of(i)), 1.0);
        }
    }
}

TEST(a_tangled_polygon_is_filled_by_its_winding_under_either_rule)
{
    keel_random random = keel_random_stream(2, 0);
    for (int round = 0; round < 40; round++) {
        keel_outline tangle = test_outline();
        for (int corner = 0; corner < 9; corner++) {
            keel_vec2 to = test_random_point(&random, -16, SIDE + 16);
            keel_outline_line(&tangle, round % 8 < 4 ? to : (keel_vec2){8 * floorf(to.x / 8), 8 * floorf(to.y / 8)});
        }
        bool even_odd = round / 2 % 2;
        keel_canvas canvas = cover_of(&tangle, keel_transform_identity(), NULL, (keel_fill_rule)even_odd, round);
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            point p = center_of(i);
            double nearest = SIDE;
            int winding = 0;
            for (int32_t edge = 0; edge < tangle.count; edge++) {
                keel_vec2 a = tangle.nodes[edge].point, b = tangle.nodes[(edge + 1) % tangle.count].point;
                nearest = fmin(nearest, distance_to_line(p, a, b));
                if ((a.y < p.y) != (b.y < p.y) && a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y) < p.x) {
                    winding += a.y < b.y ? 1 : -1;
                }
            }
            assert_true(nearest < 0.71 || level_at(&canvas, i) == ((even_odd ? winding % 2 : winding) ? 255 : 0));
        }
    }
}

/* Near the circle's rightmost point, where its edge is all but upright, cover falls evenly with distance. */
TEST(a_circle_stays_round_and_sharp_at_any_zoom)
{
    keel_outline circle = test_outline();
    keel_outline_ellipse(&circle, (keel_vec2){0, 0}, (keel_vec2){1, 1});
    for (int round = 0; round < 8; round++) {
        float radius = (const float[]){100, 1000, 3000, 8000}[round / 2];
        keel_transform zoom = keel_transform_place((keel_vec2){0, 0}, (keel_vec2){24.25f - radius, 24}, 0.3f,
                                                   (keel_vec2){radius, radius});
        keel_canvas canvas = cover_of(&circle, zoom, NULL, KEEL_FILL_NONZERO, round);
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            double inside = radius - hypot(center_of(i).x - 24.25 + radius, center_of(i).y - 24);
            assert_near(level_at(&canvas, i), 255 * fmin(fmax(inside + 0.5, 0), 1), 18);
        }
    }
}

TEST(a_curve_far_larger_than_the_view_takes_few_steps)
{
    const keel_vec2 points[] = {
        {-1e6f, 7.5e5f}, {-1e6f, -2.5e5f}, {1e6f, -2.5e5f}, {1e6f, 7.5e5f}}; /* through the origin */
    keel_cubic_walk walk = keel_cubic_walk_begin(points, (keel_rect){{-480, -270}, {480, 270}}, 0.0625f, 0);
    int32_t steps = 0;
    for (keel_cubic_piece piece; keel_cubic_walk_next(&walk, &piece);) {
        steps += piece.steps;
    }
    assert_true(walk.steps > 4000);
    assert_in_range(steps, 2, 60);
}

TEST(shapes_and_arcs_cover_the_areas_that_geometry_gives)
{
    keel_outline shape = test_outline();
    keel_outline_rect(&shape, (keel_rect){{4, 4}, {44, 30}}, (keel_vec2){8, 5});
    assert_near(area_covered(&shape, NULL), 40 * 26 - (4 - M_PI) * 8 * 5, 1.5);
    shape.count = 0;
    keel_outline_move(&shape, (keel_vec2){24, 24});
    keel_outline_arc(&shape, (keel_vec2){24, 24}, (keel_vec2){20, 10}, 1, -4);
    assert_near(area_covered(&shape, NULL), 4 * 20 * 10 / 2.0, 2);
    shape.count = 0;
    keel_outline_move(&shape, (keel_vec2){4, 40});
    keel_outline_quadratic(&shape, (keel_vec2){20, -20}, (keel_vec2){40, 40});
    assert_near(area_covered(&shape, NULL), 2 / 3.0 * 36 * 30, 2.5);
    for (int flags = 0; flags < 4; flags++) {
        shape.count = 0;
        keel_outline_move(&shape, (keel_vec2){19, 24});
        keel_outline_arc_to(&shape, (keel_vec2){10, 10}, 0, flags & 1, flags & 2, (keel_vec2){29, 24});
        double sliver = 50 * (M_PI / 3 - sin(M_PI / 3)), height = 10 + (flags & 1 ? 1 : -1) * sqrt(75);
        assert_near(area_covered(&shape, NULL), flags & 1 ? 100 * M_PI - sliver : sliver, 2.5);
        keel_rect bounds = keel_outline_bounds(&shape, keel_transform_identity(), NULL);
        assert_near(flags & 2 ? 24 - bounds.min.y : bounds.max.y - 24, height, 0.02);
    }
}

TEST(joins_and_caps_add_the_areas_that_geometry_gives)
{
    keel_outline corner = test_outline(), square = test_outline();
    keel_outline_line(&corner, (keel_vec2){10, 10});
    keel_outline_line(&corner, (keel_vec2){34, 10});
    keel_outline_line(&corner, (keel_vec2){34, 34});
    keel_outline_rect(&square, (keel_rect){{10, 10}, {34, 34}}, (keel_vec2){0, 0});
    const double joins[] = {16, 4 * M_PI, 8}, caps[] = {0, 8 * M_PI, 32};
    for (int i = 0; i < 9; i++) {
        keel_stroke stroke = {8, (keel_stroke_join)(i % 3), (keel_stroke_cap)(i / 3)};
        assert_near(area_covered(&corner, &stroke), 2 * 24 * 8 - 16 + joins[i % 3] + 2 * caps[i / 3], 1.2);
        assert_near(area_covered(&square, &stroke), 4 * (24 * 8 - 16 + joins[i % 3]), 1.2);
    }
    assert_near(area_covered(&corner, &(keel_stroke){8, .miter_limit = 1.41f}), 2 * 24 * 8 - 8, 0.1);
    assert_near(area_covered(&corner, &(keel_stroke){8, .miter_limit = 1.42f}), 2 * 24 * 8, 0.1);
}

TEST(a_round_stroke_covers_all_within_half_its_width_of_the_curve)
{
    enum { SAMPLES = 100 };
    keel_random random = keel_random_stream(3, 0);
    for (int round = 0; round < 60; round++) {
        keel_vec2 points[5], along[SAMPLES + 2];
        for (int i = 0; i < 5; i++) {
            points[i] = round % 4 ? test_random_point(&random, -8, SIDE + 8) : test_random_point(&random, 20, 28);
        }
        points[1] = round % 5 ? points[1] : points[0];
        points[2] = round % 7 ? points[2] : points[3];
        keel_outline curve = test_outline();
        keel_outline_move(&curve, points[0]);
        keel_outline_cubic(&curve, points[1], points[2], points[3]);
        keel_outline_line(&curve, along[SAMPLES + 1] = points[4]);
        for (int i = 0; i <= SAMPLES; i++) {
            keel_vec2 p[4] = {points[0], points[1], points[2], points[3]};
            for (int level = 3; level > 0; level--) {
                for (int k = 0; k < level; k++) {
                    p[k] = keel_vec2_lerp(p[k], p[k + 1], (float)i / SAMPLES);
                }
            }
            along[i] = p[0];
        }
        keel_stroke stroke = {keel_random_between(&random, 1, 26), KEEL_JOIN_ROUND, KEEL_CAP_ROUND};
        keel_canvas canvas = cover_of(&curve, keel_transform_identity(), &stroke, KEEL_FILL_NONZERO, round);
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            double nearest = INFINITY;
            for (int k = 0; k <= SAMPLES; k++) {
                nearest = fmin(nearest, distance_to_line(center_of(i), along[k], along[k + 1]));
            }
            if (fabs(nearest - stroke.width / 2) > 0.85) {
                assert_near(level_at(&canvas, i), nearest < stroke.width / 2 ? 255 : 0, 1);
            }
        }
    }
}

/* Where the ray from the focus through `p` meets the circle, found by halving. */
static double radial_offset(point p, point focus)
{
    double low = 0, high = 1000;
    for (int i = 0; i < 40; i++) {
        double t = (low + high) / 2;
        *(hypot(focus.x + (p.x - focus.x) / t, focus.y + (p.y - focus.y) / t) > 1 ? &low : &high) = t;
    }
    return low;
}

TEST(gradients_follow_their_stops_and_spread)
{
    const keel_gradient_stop stops[] = {
        {0, KEEL_BLACK}, {0.25f, KEEL_RGB(0x0000F0)}, {0.5f, KEEL_RGB(0x0000F0)}, {1, 0x000000F0}};
    keel_outline all = test_outline();
    keel_outline_rect(&all, (keel_rect){{0, 0}, {SIDE, SIDE}}, (keel_vec2){0, 0});
    for (int round = 0; round < 12; round++) {
        bool radial = round / 2 % 2;
        keel_paint paint = radial ? keel_paint_radial((keel_vec2){10, 12}, 8, stops, 4)
                                  : keel_paint_linear((keel_vec2){10, 12}, (keel_vec2){18, 12}, stops, 4);
        paint.focus = (keel_vec2){0.25f, -0.5f};
        paint.spread = (keel_paint_spread)(round / 4);
        keel_canvas canvas = test_canvas(KEEL_CANVAS_COLOR, SIDE, SIDE, KEEL_BLACK);
        canvas.simd &= round % 2 == 0;
        keel_painter_fill(test_painter(&canvas, KEEL_PAINTER_MIN_SIZE), &all, keel_transform_scale((keel_vec2){2, 3}),
                          paint, KEEL_FILL_NONZERO);
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            point p = {(center_of(i).x / 2 - 10) / 8, (center_of(i).y / 3 - 12) / 8};
            double t = radial ? radial_offset(p, (point){0.25, -0.5}) : p.x;
            t = (const double[]){fmin(fmax(t, 0), 1), t - floor(t), fabs(remainder(t, 2))}[paint.spread];
            assert_near(level_at(&canvas, i), 240 * fmin(fmin(4 * t, 1), 2 - 2 * t), 1.5);
        }
    }
}

TEST(what_is_not_finite_or_did_not_fit_draws_nothing)
{
    keel_outline shape = test_outline();
    keel_outline_rect(&shape, (keel_rect){{4, 4}, {14, 14}}, (keel_vec2){0, 0});
    assert_near(area_covered(&shape, NULL), 100, 0);
    assert_near(area_covered(&shape, &(keel_stroke){-1}), 0, 0);
    assert_near(area_covered(&shape, &(keel_stroke){NAN}), 0, 0);
    keel_outline_line(&shape, (keel_vec2){NAN, 3});
    assert_near(area_covered(&shape, NULL), 0, 0);
    shape = keel_outline_over(shape.nodes, 10);
    keel_outline_ellipse(&shape, (keel_vec2){20, 20}, (keel_vec2){9, 9});
    assert_true(shape.overflowed);
    assert_near(area_covered(&shape, NULL), 0, 0);
    keel_canvas canvas = test_canvas(KEEL_CANVAS_MONO, 8, 8, KEEL_BLACK);
    assert_null(keel_painter_init(test_memory(1000), 1000, &canvas));
    keel_painter_fill(NULL, &shape, keel_transform_identity(), keel_paint_solid(KEEL_WHITE), KEEL_FILL_NONZERO);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pixel_of_a_simple_polygon_gets_the_area_that_it_covers),
        cmocka_unit_test(a_tangled_polygon_is_filled_by_its_winding_under_either_rule),
        cmocka_unit_test(a_circle_stays_round_and_sharp_at_any_zoom),
        cmocka_unit_test(a_curve_far_larger_than_the_view_takes_few_steps),
        cmocka_unit_test(shapes_and_arcs_cover_the_areas_that_geometry_gives),
        cmocka_unit_test(joins_and_caps_add_the_areas_that_geometry_gives),
        cmocka_unit_test(a_round_stroke_covers_all_within_half_its_width_of_the_curve),
        cmocka_unit_test(gradients_follow_their_stops_and_spread),
        cmocka_unit_test(what_is_not_finite_or_did_not_fit_draws_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
