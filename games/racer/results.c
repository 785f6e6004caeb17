/* The table at the end of a race. It fills in as the rivals come home. */
#include "view.h"

#include "keel/format.h"

enum { LEFT = 52, WIDTH = RACER_WIDTH - 2 * LEFT, ROW_HEIGHT = 14, MOST_ROWS = 8 };
enum { TIME_COLUMN = LEFT + 178, LAP_COLUMN = LEFT + 234, LAST_COLUMN = LEFT + WIDTH - 14 };

static void write_headline(const racer_painter *painter, int32_t place, char *text, size_t size)
{
    const racer_carry *carry = painter->scene->carry;
    const keel_course_progress *player = &painter->race->riders[RACER_PLAYER].progress;
    int32_t limit = racer_rules(painter->tuning, painter->scene->carry).miss_limit;
    if (carry->mode == MODE_CUP && !racer_cup_goes_on(carry)) {
        keel_format(text, size, place == 1 ? "CHAMPION!" : "%d%s IN THE CUP", (int)place, racer_ordinal_suffix(place));
    } else if (player->status == KEEL_COURSE_OUT) {
        keel_format(text, size, limit > 0 && player->misses >= limit ? "TOO MANY MISSES" : "OUT OF TIME");
    } else if (painter->race->rider_count == 1) {
        keel_format(text, size, painter->view->records.new_lap ? "NEW RECORD!" : "FINISHED");
    } else {
        keel_format(text, size, place == 1 ? "YOU WIN!" : "%d%s PLACE", (int)place, racer_ordinal_suffix(place));
    }
}

static keel_label describe_race(const racer_painter *painter)
{
    const racer_carry *carry = painter->scene->carry;
    const char *title = painter->look->title;
    int32_t stars = painter->view->records.stars;
    if (carry->mode == MODE_CUP) {
        return keel_label_of("%.22s, race %d of %d", title, (int)(carry->races_run + !painter->race->over),
                             RACER_COURSES);
    }
    return keel_label_of(stars > 0 ? "%.30s  %s" : "%.40s", title, keel_label_of_stars(stars, RACER_STARS).text);
}

static void draw_row(const racer_painter *painter, int32_t place, int32_t index, int32_t y)
{
    keel_canvas *canvas = painter->canvas;
    const racer_carry *carry = painter->scene->carry;
    const racer_rider *rider = &painter->race->riders[index];
    const keel_course_progress *progress = &rider->progress;
    keel_text_style style = {.color = KEEL_WHITE};
    if (index == RACER_PLAYER) {
        keel_canvas_fill_panel(canvas, (keel_region){LEFT + 7, y - 3, WIDTH - 14, ROW_HEIGHT - 1}, 3,
                               racer_tone(painter, RACER_GOLD, KEEL_WHITE));
        style.color = racer_tone(painter, RACER_INK, KEEL_BLACK);
    }
    if (!painter->mono) {
        keel_canvas_fill_circle(canvas, (keel_vec2){LEFT + 34.5f, (float)y + 3.5f}, 4.5f, RACER_INK);
        keel_canvas_fill_circle(canvas, (keel_vec2){LEFT + 34.5f, (float)y + 3.5f}, 3.5f,
                                racer_profile_color(rider->profile));
    }
    keel_text_print(canvas, &style, LEFT + 14, y, "%d", (int)place + 1);
    keel_text_print(canvas, &style, LEFT + 43, y, "%s%s", keel_craft_profile_names[rider->profile],
                    index == RACER_PLAYER ? " (you)" : "");

    style.align = KEEL_ALIGN_RIGHT;
    const char *unfinished = progress->status == KEEL_COURSE_OUT ? "out" : "racing";
    keel_text_draw(canvas, &style, TIME_COLUMN, y,
                   progress->status == KEEL_COURSE_FINISHED ? racer_format_time(progress->total).text : unfinished);
    keel_text_draw(canvas, &style, LAP_COLUMN, y, racer_format_time(progress->best_lap).text);
    if (carry->mode != MODE_CUP) {
        keel_text_print(canvas, &style, LAST_COLUMN, y, "%d", (int)progress->misses);
    } else if (painter->race->over) {
        int32_t won = racer_points_for(painter->race, racer_place_of(painter->race->order, index));
        keel_text_print(canvas, &style, LAST_COLUMN, y, "+%d  %2d", (int)won, (int)carry->points[index]);
    }
}

static void draw_footer(const racer_painter *painter, int32_t y)
{
    const racer_records *records = &painter->view->records;
    keel_text_style style = {.color = racer_tone(painter, KEEL_RGB(0xB4C0E0), KEEL_WHITE), .align = KEEL_ALIGN_CENTER};
    if (records->lap > 0) {
        keel_text_print(painter->canvas, &style, RACER_WIDTH / 2, y, "Record lap %s%s    race %s%s",
                        racer_format_time(records->lap).text, records->new_lap ? " " KEEL_TEXT_STAR : "",
                        racer_format_time(records->race).text, records->new_race ? " " KEEL_TEXT_STAR : "");
    }
    const racer_carry *carry = painter->scene->carry;
    const char *next = !painter->race->over       ? "{continue}: skip"
                       : racer_cup_goes_on(carry) ? "{continue}: next race"
                       : carry->mode == MODE_CUP  ? "{accept}: the podium"
                                                  : "{accept}: menu      {restart}: restart";
    style.color = KEEL_WHITE;
    keel_text_draw(painter->canvas, &style, RACER_WIDTH / 2, y + 13, keel_controls_hint(painter->controls, next).text);
}

void racer_draw_results(const racer_painter *painter)
{
    keel_canvas *canvas = painter->canvas;
    const racer_race *race = painter->race;
    const racer_carry *carry = painter->scene->carry;
    bool cup = carry->mode == MODE_CUP;
    int32_t order[RACER_MAX_RIDERS] = {0};
    if (cup && !racer_cup_goes_on(carry)) {
        racer_cup_standings(race, carry, order);
    } else {
        racer_standings(race, order);
    }
    int32_t place = racer_place_of(order, RACER_PLAYER), rows = keel_min_int(race->rider_count, MOST_ROWS);
    int32_t height = 102 + rows * ROW_HEIGHT, top = keel_min_int((RACER_HEIGHT - height) / 2, 14);

    racer_draw_plate(painter, (keel_region){LEFT, top, WIDTH, height});

    char headline[32];
    write_headline(painter, place + 1, headline, sizeof headline);
    keel_text_style style = {.font = keel_font_bold(),
                             .color = racer_tone(painter, RACER_GOLD, KEEL_WHITE),
                             .scale = 2,
                             .align = KEEL_ALIGN_CENTER};
    keel_text_draw(canvas, &style, RACER_WIDTH / 2, top + 10, headline);
    style = (keel_text_style){.color = racer_tone(painter, KEEL_RGB(0xB4C0E0), KEEL_WHITE), .align = KEEL_ALIGN_CENTER};
    keel_text_draw(canvas, &style, RACER_WIDTH / 2, top + 35, describe_race(painter).text);

    style.align = KEEL_ALIGN_RIGHT;
    keel_text_draw(canvas, &style, TIME_COLUMN, top + 52, "time");
    keel_text_draw(canvas, &style, LAP_COLUMN, top + 52, "best lap");
    keel_text_draw(canvas, &style, LAST_COLUMN, top + 52, cup ? "points" : "misses");
    for (int32_t row = 0; row < rows; row++) {
        int32_t shown = row == rows - 1 ? keel_max_int(row, place) : row; /* the player always has a row */
        draw_row(painter, shown, order[shown], top + 67 + row * ROW_HEIGHT);
    }
    draw_footer(painter, top + height - 30);
}
