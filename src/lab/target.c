#include "lab/target.h"

#include "keel/format.h"

#include <math.h>
#include <string.h>

#define RATE_TOLERANCE 0.05
#define RELATIVE_TOLERANCE 0.02
#define TOLERANCE_AT_ZERO 0.05

static keel_status read_statistic(keel_target *target, const char *word, keel_error *error)
{
    double percent = 50;
    if (strcmp(word, "rate") == 0 || strcmp(word, "mean") == 0) {
        target->statistic = word[0] == 'r' ? KEEL_STATISTIC_RATE : KEEL_STATISTIC_MEAN;
    } else if (strcmp(word, "median") == 0 ||
               (word[0] == 'p' && keel_parse_number(word + 1, &percent) && percent >= 0 && percent <= 100)) {
        target->statistic = KEEL_STATISTIC_PERCENTILE;
        target->fraction = percent / 100;
    } else {
        return keel_fail(error, KEEL_NOT_FOUND,
                         "there is no statistic '%s'; use rate, mean, median, or a percentile such as p90", word);
    }
    return KEEL_OK;
}

static bool read_value(const keel_target *target, const char *text, size_t length, double *value)
{
    char word[64];
    bool is_rate = target->statistic == KEEL_STATISTIC_RATE, percent = is_rate && length > 0 && text[length - 1] == '%';
    keel_format(word, sizeof word, "%.*s", (int)length - percent, text);
    bool valid = keel_parse_number(word, value);
    *value /= percent ? 100 : 1;
    return valid && (!is_rate || (*value >= 0 && *value <= 1));
}

static bool read_bounds(keel_target *target, const char *text)
{
    char relation = text[0];
    const char *first = text + strspn(text, "<>="), *colon = strchr(first, ':');
    double value = 0, upper = 0;
    if (first == text || first - text > 2 || (first - text == 2 && text[1] != '=') ||
        !read_value(target, first, strcspn(first, ":"), &value)) {
        return false;
    }
    double usual = target->statistic == KEEL_STATISTIC_RATE ? RATE_TOLERANCE
                   : value != 0                             ? RELATIVE_TOLERANCE * fabs(value)
                                                            : TOLERANCE_AT_ZERO;
    target->tolerance = usual;
    target->low = relation == '<' ? -INFINITY : relation == '>' ? value : value - usual;
    target->high = relation == '>' ? INFINITY : relation == '<' ? value : value + usual;
    if (relation != '=' && target->statistic == KEEL_STATISTIC_RATE) {
        /* A rate cannot pass 0 or 1, so near them there is less room to be comfortable in. */
        double room = relation == '<' ? value : 1 - value;
        target->tolerance = room > 0 ? fmin(usual, room) : usual;
    }
    if (colon) {
        bool valid = relation == '=' && read_value(target, colon + 1, strlen(colon + 1), &upper) && upper > value;
        target->low = value;
        target->high = upper;
        target->tolerance = (upper - value) / 2;
        return valid;
    }
    return true;
}

static keel_status parse(keel_target *target, const keel_study *study, keel_error *error)
{
    char text[256];
    size_t length = 0;
    for (const char *at = target->text; *at && length + 1 < sizeof text; at++) {
        text[length] = *at;
        length += *at != ' ';
    }
    text[length] = '\0';
    char *open = strchr(text, '('), *close = open ? strchr(open, ')') : NULL;
    if (!close) {
        return keel_fail(error, KEEL_MALFORMED, "write it like rate(OUTCOME)=0.33 or mean(METRIC)=30");
    }
    *open = *close = '\0';
    keel_status status = read_statistic(target, text, error);
    if (status != KEEL_OK) {
        return status;
    }
    bool is_rate = target->statistic == KEEL_STATISTIC_RATE;
    target->subject = keel_names_require(is_rate ? &study->outcomes : &study->metrics, is_rate ? "outcome" : "metric",
                                         open + 1, error);
    if (target->subject < 0) {
        return KEEL_NOT_FOUND;
    }
    return read_bounds(target, close + 1) ? KEEL_OK
                                          : keel_fail(error, KEEL_MALFORMED, "end it with =N, =LOW:HIGH, <=N or >=N%s",
                                                      is_rate ? ", where a rate is from 0 to 1, or has a % sign" : "");
}

keel_status keel_target_parse(keel_target *target, const char *text, const keel_study *study, keel_error *error)
{
    keel_error cause;
    *target = (keel_target){.text = text};
    keel_status status = parse(target, study, &cause);
    return status == KEEL_OK ? KEEL_OK : keel_fail(error, status, "--target '%.100s': %s", text, cause.message);
}

keel_estimate keel_target_measure(const keel_target *target, const keel_results *results, int32_t point)
{
    if (target->statistic != KEEL_STATISTIC_PERCENTILE) {
        return (target->statistic == KEEL_STATISTIC_RATE ? keel_results_rate : keel_results_mean)(results, point,
                                                                                                  target->subject);
    }
    int64_t count;
    const float *sample = keel_results_sample(results, point, target->subject, &count);
    return keel_estimate_percentile(sample, count, target->fraction);
}

double keel_target_miss(const keel_target *target, double value)
{
    double past_edge = fmax(target->low - value, value - target->high);
    return isnan(value) ? 1e6 : fmax(1 + (past_edge - 1e-12) / target->tolerance, 0);
}

bool keel_target_is_settled(const keel_target *target, keel_estimate estimate)
{
    bool unanimous = target->statistic == KEEL_STATISTIC_RATE && (estimate.value == 0 || estimate.value == 1);
    return keel_target_miss(target, estimate.value) <= 1 && (unanimous || estimate.low == estimate.high);
}
