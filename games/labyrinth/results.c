/* The card at the end of a run, with a map of the way that the orb came. */
#include "view.h"

#include "keel/ease.h"
#include "keel/format.h"

enum { LEFT = 40, WIDTH = LABYRINTH_WIDTH - 2 * LEFT, HEIGHT = 184, CHART_WIDTH = 160, CHART_HEIGHT = 112 };
enum { WAIT_TICKS = 40, SLIDE_TICKS = 20, ROW_HEIGHT = 16 };

/* As large as fits all the beacons; if none does, the last stretch. */
static void draw_journey(const labyrinth_painter *painter, keel_region region)
{
    const labyrinth_run *run = painter->run;
    keel_rect bounds = {painter->orb, painter->orb};
    int32_t pitch = 8;
    for (int32_t i = keel_min_int(run->lit + 1, painter->assets->beacons); i >= 0; i--) {
        keel_vec2 beacon = labyrinth_middle_of(run->beacons[i]);
        keel_rect wider = {{keel_min(bounds.min.x, beacon.x), keel_min(bounds.min.y, beacon.y)},
                           {keel_max(bounds.max.x, beacon.x), keel_max(bounds.max.y, beacon.y)}};
        float fits = keel_min((float)region.width / ((wider.max.x - wider.min.x) / CELL + 5),
                              (float)region.height / ((wider.max.y - wider.min.y) / CELL + 5));
        if (fits < 2) {
            break;
        }
        bounds = wider;
        pitch = keel_min_int(pitch, keel_floor_to_int(fits));
    }
    labyrinth_draw_chart(painter, region, keel_vec2_lerp(bounds.min, bounds.max, 0.5f), pitch);
}

static void draw_row(const labyrinth_painter *painter, int32_t y, const char *label, const char *value)
{
    keel_text_style style = labyrinth_text(painter, LABYRINTH_ASH, KEEL_ALIGN_LEFT);
    keel_text_draw(painter->canvas, &style, LEFT + CHART_WIDTH + 26, y, label);
    style = labyrinth_text(painter, LABYRINTH_CREAM, KEEL_ALIGN_RIGHT);
    keel_text_draw(painter->canvas, &style, LEFT + WIDTH - 14, y, value);
}

static void draw_figures(const labyrinth_painter *painter, int32_t y)
{
    const labyrinth_run *run = painter->run;
    const labyrinth_records *records = &painter->view->records;
    int32_t beacons = painter->assets->beacons;
    draw_row(painter, y, "Seed", keel_seed_to_text(painter->assets->seed).text);
    draw_row(painter, y + ROW_HEIGHT, run->phase == PHASE_WON ? "Time" : "Beacons",
             run->lit > 0 ? labyrinth_describe_record((labyrinth_record){run->lit, run->ticks}, beacons).text : "none");
    draw_row(painter, y + 2 * ROW_HEIGHT, records->beaten ? "Old best" : "Best",
             records->best.lit > 0 ? labyrinth_describe_record(records->best, beacons).text : "-");
    const struct {
        const char *label;
        int32_t count;
    } counts[] = {{"Sparks", run->sparks}, {"Halls seen", run->cells}, {"Falls", run->falls}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(counts); i++) {
        char text[16];
        keel_format(text, sizeof text, "%d", (int)counts[i].count);
        draw_row(painter, y + (3 + i) * ROW_HEIGHT + 8, counts[i].label, text);
    }
}

static const char *headline_for(const labyrinth_painter *painter)
{
    const labyrinth_records *records = &painter->view->records;
    if (painter->run->phase == PHASE_WON) {
        return records->beaten && records->best.lit > 0 ? "NEW RECORD" : "ALL ALIGHT";
    }
    int32_t steps = labyrinth_steps_left(&painter->cache->route, labyrinth_cell_at(painter->orb));
    return steps >= 0 && steps <= 3 ? "SO CLOSE" : "BURNT OUT";
}

void labyrinth_draw_results(const labyrinth_painter *painter)
{
    const labyrinth_run *run = painter->run;
    if (run->ended_ticks < WAIT_TICKS) {
        return;
    }
    float arrived = keel_ease_out(KEEL_EASE_CUBIC, (float)(run->ended_ticks - WAIT_TICKS) / SLIDE_TICKS);
    int32_t top = keel_round_to_int(keel_lerp(LABYRINTH_HEIGHT, (LABYRINTH_HEIGHT - HEIGHT) / 2.0f, arrived));
    labyrinth_draw_plate(painter, (keel_region){LEFT, top, WIDTH, HEIGHT});

    keel_text_style style =
        labyrinth_text(painter, run->phase == PHASE_WON ? LABYRINTH_GOLD : LABYRINTH_EMBER, KEEL_ALIGN_CENTER);
    style.font = keel_font_bold();
    style.scale = 2;
    keel_text_draw(painter->canvas, &style, LABYRINTH_WIDTH / 2, top + 12, headline_for(painter));
    draw_journey(painter, (keel_region){LEFT + 12, top + 44, CHART_WIDTH, CHART_HEIGHT});
    draw_figures(painter, top + 52);
    style = labyrinth_text(painter, LABYRINTH_CREAM, KEEL_ALIGN_CENTER);
    bool haunted = painter->view->records.beaten || painter->view->records.ghost.path.count > 0;
    keel_text_print(painter->canvas, &style, LABYRINTH_WIDTH / 2, top + HEIGHT - 18, "%s%s",
                    keel_controls_hint(painter->controls, run->phase == PHASE_WON ? "{accept}: go on      {restart}: "
                                                                                  : "{accept}: menu      {restart}: ")
                        .text,
                    haunted ? "race your ghost" : "again");
}
