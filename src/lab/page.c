#include "lab/page.h"

#include "keel/import.h"
#include "lab/chart.h"
#include "lab/summary.h"

#include <stdlib.h>

static const char head[] =
    "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
    "<meta name=viewport content=\"width=device-width,initial-scale=1\">\n"
    "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'; img-src "
    "data:\">\n"
    "<style>\n"
    "body{font:15px/1.45 "
    "system-ui,sans-serif;color:#1c2533;background:#f1f4f8;max-width:1280px;margin:auto;padding:28px}\n"
    "h1{font-size:26px;margin:0;overflow-wrap:anywhere}h1+p{color:#5a6779;margin:2px 0 0}\n"
    "h2{font-size:13px;letter-spacing:.08em;text-transform:uppercase;color:#5a6779;margin:28px 0 10px}\n"
    "h3{font-size:15px;margin:0 0 8px}h3 small{font-weight:400;color:#5a6779}\n"
    ".cards{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(var(--card,290px),100%),1fr));gap:14px}\n"
    ".large{--card:480px}.medium{--card:380px}.wide{--card:100%}.figures{overflow-x:auto}\n"
    "section{background:#fff;border-radius:10px;padding:14px 16px;box-shadow:0 1px 3px #1c253322}\n"
    "section>svg{display:block;width:100%;overflow:visible}section>svg:not(.heat){max-width:640px}"
    "text{font-size:13px;fill:#465366}\n"
    ".medium text{font-size:14px}.small text{font-size:17px}.deep text{fill:#fff}.pale text{fill:#0d1522}\n"
    ".grid{stroke:#e1e6ee}.interval{stroke:#1c2533;stroke-width:1.5;fill:none}.bar{opacity:.85}.bin{fill:#3f8fc4}\n"
    ".band{opacity:.16}.curve{stroke-width:2}section>.heat{overflow:hidden;background:#151c29;border-radius:6px;max-"
    "height:620px}\n"
    ".key{font-size:12px;color:#5a6779;margin:6px 0 0}.key b{display:inline-block;width:10px;height:10px;margin:0 4px "
    "0 12px}\n"
    ".key i{display:inline-block;width:90px;height:8px;background:linear-gradient(90deg,#8c2981,#f1605d,#fde37a)}\n"
    ".key .depth{background:linear-gradient(90deg,#eaf3fa,#08427a)}\n"
    "table{border-collapse:collapse;font-size:13px;font-variant-numeric:tabular-nums;white-space:nowrap}\n"
    "th,td{padding:4px 12px;text-align:right;border-bottom:1px solid #e1e6ee}th{color:#5a6779}.left{text-align:left}\n"
    "@media(max-width:520px){body{padding:12px}section{padding:12px}th,td{padding:4px 6px}text{font-size:15px}}\n"
    "</style>\n";

static void open_card(FILE *out, const char *title, const char *note)
{
    fputs("<section><h3>", out);
    keel_html_text(out, title);
    fputs(" <small>", out);
    keel_html_text(out, note);
    fputs("</small></h3>", out);
}

static void close_card(FILE *out)
{
    fputs("</section>\n", out);
}

static void open_part(FILE *out, const char *title, const char *size)
{
    fprintf(out, "</div><h2>%s</h2><div class=\"cards %s\">\n", title, size);
}

static int32_t shown_outcomes(const keel_results *results, keel_series *series)
{
    int32_t count = 0;
    for (int32_t i = 0; i < results->study->outcomes.count; i++) {
        if (keel_summary_shows_outcome(results, i)) {
            series[count++] = (keel_series){true, i};
        }
    }
    return count;
}

static bool varies(const keel_results *results, int32_t metric)
{
    int64_t count;
    const float *sample = keel_results_sample(results, KEEL_ALL_POINTS, metric, &count);
    return count > 0 && sample[0] < sample[count - 1];
}

static void print_sweep_card(FILE *out, const keel_results *results, keel_series series)
{
    const keel_study *study = results->study;
    open_card(out, (series.is_rate ? &study->outcomes : &study->metrics)->items[series.index],
              series.is_rate ? "rate" : "mean");
    if (study->axis_count == 1) {
        keel_chart_curves(out, results, &series, 1);
    } else if (study->axis_count == 2) {
        keel_chart_grid(out, results, series);
    } else {
        keel_chart_points(out, results, series);
        for (int32_t axis = 0; axis < study->axis_count; axis++) {
            fputs(axis ? ", " : "<p class=key>", out);
            keel_html_text(out, study->axes[axis].name);
        }
    }
    close_card(out);
}

static void print_outcomes(FILE *out, const keel_results *results)
{
    const keel_study *study = results->study;
    keel_series outcomes[KEEL_COUNT_OF(study->outcomes.items)];
    int32_t count = shown_outcomes(results, outcomes);
    open_part(out, "Outcomes", study->axis_count < 2 ? "large" : "medium");
    if (study->axis_count == 0) {
        open_card(out, "Rates", "with 95% intervals");
        keel_chart_outcomes(out, results);
        close_card(out);
    } else if (study->axis_count == 1 && count > 0) {
        open_card(out, "Rates", "with 95% intervals");
        keel_chart_curves(out, results, outcomes, count);
        fputs("<p class=key>", out);
        for (int32_t i = 0; i < count; i++) {
            fprintf(out, "<b style=\"background:%s\"></b>", keel_chart_color(outcomes[i].index));
            keel_html_text(out, study->outcomes.items[outcomes[i].index]);
        }
        close_card(out);
    }
    for (int32_t i = 0; study->axis_count > 1 && i < count; i++) {
        print_sweep_card(out, results, outcomes[i]);
    }
    if (study->axis_count > 1) {
        open_part(out, "Outcomes in figures", "wide");
    }
    keel_summary_outcomes(results, keel_table_print_html, out);
}

static void print_metrics(FILE *out, const keel_results *results)
{
    const keel_study *study = results->study;
    bool any = false;
    for (int32_t i = 0; !any && i < study->metrics.count; i++) {
        any = varies(results, i);
    }
    if (!any) {
        return;
    }
    if (study->axis_count > 0) {
        open_part(out, "Metrics along the sweep", "medium");
        for (int32_t i = 0; i < study->metrics.count; i++) {
            if (varies(results, i)) {
                print_sweep_card(out, results, (keel_series){false, i});
            }
        }
    }
    open_part(out, study->axis_count > 0 ? "Spread of each metric, over all points" : "Spread of each metric", "small");
    for (int32_t i = 0; i < study->metrics.count; i++) {
        int64_t count;
        const float *sample = keel_results_sample(results, KEEL_ALL_POINTS, i, &count);
        if (count > 0 && sample[0] < sample[count - 1]) {
            open_card(out, study->metrics.items[i], "runs at each value");
            keel_chart_histogram(out, sample, count);
            close_card(out);
        }
    }
}

static void print_heat_maps(FILE *out, const keel_results *results, const keel_map *level)
{
    bool first = true;
    for (int32_t i = 0; i < results->study->events.count; i++) {
        if (results->heat[i].total == 0) {
            continue;
        }
        if (first) {
            bool long_level = level && level->bounds.width > 2.5 * level->bounds.height;
            open_part(out, "Where things happened", long_level ? "wide" : "medium");
            keel_chart_define_level(out, level);
            first = false;
        }
        char note[64];
        snprintf(note, sizeof note, "%lld in all, %.2f a run", (long long)results->heat[i].total,
                 (double)results->heat[i].total / (double)results->count);
        open_card(out, results->study->events.items[i], note);
        keel_chart_heat(out, &results->heat[i], level);
        close_card(out);
    }
}

static void print_page(FILE *out, const keel_results *results, const keel_map *level)
{
    char *title = keel_summary_title(results);
    fprintf(out, "%s<title>", head);
    keel_html_text(out, title ? title : "");
    fputs("</title>\n<h1>Balance report</h1><p>", out);
    keel_html_text(out, title ? title : "");
    fputs("</p><div>\n", out);
    free(title);
    print_outcomes(out, results);
    print_heat_maps(out, results, level);
    print_metrics(out, results);
    open_part(out, "Figures", "wide");
    keel_summary_details(results, keel_table_print_html, out);
    fputs("</div>\n</html>\n", out);
}

keel_status keel_page_write(const char *path, const keel_results *results, const keel_map *level, keel_error *error)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) {
        return keel_fail_memory(error);
    }
    print_page(out, results, level);
    keel_status status = fclose(out) == 0 ? keel_file_write(path, text, size, error) : keel_fail_memory(error);
    free(text);
    return status;
}
