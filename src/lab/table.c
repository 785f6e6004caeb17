#include "lab/table.h"

#include "keel/format.h"
#include "keel/math.h"

#include <math.h>
#include <string.h>

void keel_table_add(keel_table *table, const char *format, ...)
{
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char *cell = keel_buffer_grow(&table->cells, size);
    if (cell) {
        vsnprintf(cell, size, format, again);
        table->cell_count++;
    }
    va_end(again);
    va_end(arguments);
}

static int decimals_for(double value)
{
    return value == floor(value) ? 0 : (int)fmax(3 - floor(log10(fabs(value))), 0);
}

static bool needs_exponent(double value)
{
    return value != 0 && (fabs(value) >= 1e9 || fabs(value) < 1e-4);
}

const char *keel_figure(char text[KEEL_FIGURE_SIZE], double value)
{
    bool plain = isfinite(value) && !needs_exponent(value);
    snprintf(text, KEEL_FIGURE_SIZE,
             isnan(value) ? "-"
             : plain      ? "%.*f"
                          : "%.*g",
             plain ? decimals_for(value) : 4, value);
    return text;
}

void keel_table_add_number(keel_table *table, double value)
{
    char text[KEEL_FIGURE_SIZE];
    keel_table_add(table, "%s", keel_figure(text, value));
}

void keel_table_add_rate(keel_table *table, keel_estimate rate, bool is_change)
{
    const char *format = isnan(rate.value) ? "-" : is_change ? "%+.1f (%+.1f to %+.1f)" : "%.1f%% (%.1f to %.1f)";
    keel_table_add(table, format, 100 * rate.value, 100 * rate.low, 100 * rate.high);
}

void keel_table_add_estimate(keel_table *table, keel_estimate estimate)
{
    if (!(estimate.low < estimate.high)) {
        keel_table_add_number(table, estimate.value);
        return;
    }
    /* Enough digits, too, for the ends of a narrow interval to differ. */
    double size = fmax(fabs(estimate.low), fabs(estimate.high));
    int leading = (int)floor(log10(size)), narrowness = leading - (int)floor(log10(estimate.high - estimate.low));
    int digits = keel_clamp_int(narrowness + 1, 4, 9);
    int precision = needs_exponent(size) ? digits : keel_max_int(digits - 1 - leading, 0);
    keel_table_add(table, needs_exponent(size) ? "%.*g (%.*g to %.*g)" : "%.*f (%.*f to %.*f)", precision,
                   estimate.value, precision, estimate.low, precision, estimate.high);
}

static int width_of(const char *text)
{
    int width = 0;
    while (keel_utf8_next(&text)) {
        width++;
    }
    return width;
}

static bool is_left(const keel_table *table, int64_t cell)
{
    return table->left_aligned >> cell % table->columns & 1;
}

static void empty(keel_table *table)
{
    keel_buffer_free(&table->cells);
    table->cell_count = 0;
}

void keel_table_print(keel_table *table, FILE *out)
{
    int widths[KEEL_TABLE_MAX_COLUMNS] = {0};
    const char *cell = (const char *)table->cells.bytes;
    for (int64_t i = 0; i < table->cell_count; i++, cell += strlen(cell) + 1) {
        int *width = &widths[i % table->columns];
        *width = width_of(cell) > *width ? width_of(cell) : *width;
    }
    int64_t shown = table->cell_count > table->columns ? table->cell_count : 0;
    if (shown > 0) {
        fprintf(out, "\n%s\n", table->title);
    }
    cell = (const char *)table->cells.bytes;
    for (int64_t i = 0; i < shown; i++, cell += strlen(cell) + 1) {
        bool last = (i + 1) % table->columns == 0;
        int padding = widths[i % table->columns] - width_of(cell);
        fprintf(out, "  %*s%s%*s%s", is_left(table, i) ? 0 : padding, "", cell,
                is_left(table, i) && !last ? padding : 0, "", last ? "\n" : "");
    }
    empty(table);
}

void keel_html_text(FILE *out, const char *text)
{
    for (; *text; text++) {
        fprintf(out, strchr("<>&\"'", *text) ? "&#%d;" : "%c", *text);
    }
}

void keel_html_base64(FILE *out, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = (uint32_t)bytes[at] << 16 | (at + 1 < size ? (uint32_t)bytes[at + 1] << 8 : 0) |
                         (at + 2 < size ? bytes[at + 2] : 0);
        for (size_t i = 0; i < 4; i++) {
            fputc(at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=', out);
        }
    }
}

void keel_table_print_html(keel_table *table, FILE *out)
{
    if (table->cell_count > table->columns) {
        fprintf(out, "<section class=figures><h3>%s</h3><table>\n", table->title);
        const char *cell = (const char *)table->cells.bytes;
        for (int64_t i = 0; i < table->cell_count; i++, cell += strlen(cell) + 1) {
            fprintf(out, "%s<%s%s>", i % table->columns ? "" : "<tr>", i < table->columns ? "th" : "td",
                    is_left(table, i) ? " class=left" : "");
            keel_html_text(out, cell);
        }
        fputs("</table></section>\n", out);
    }
    empty(table);
}
