#include "keel/format.h"
#include "keel/math.h"

#define LONGEST_TIME 59999.0f

keel_label keel_label_of(const char *format, ...)
{
    keel_label label;
    va_list arguments;
    va_start(arguments, format);
    keel_format_list(label.text, sizeof label.text, format, arguments);
    va_end(arguments);
    return label;
}

keel_label keel_label_of_time(float seconds, int32_t decimals)
{
    static const int32_t units[] = {1, 10, 100, 1000};
    decimals = keel_clamp_int(decimals, 0, KEEL_COUNT_OF(units) - 1);
    int unit = (int)units[decimals];
    int count = (int)((double)keel_clamp(seconds, 0, LONGEST_TIME) * unit + 0.5), whole = count / unit;
    /* With the unit added, the part has its leading zeros after a first digit to leave out. */
    return keel_label_of("%d:%02d%s%s", whole / 60, whole % 60, decimals > 0 ? "." : "",
                         keel_label_of("%d", unit + count % unit).text + 1);
}

keel_label keel_label_of_stars(int32_t earned, int32_t most)
{
    enum { MOST_STARS = 10 };
    keel_label label = {{0}};
    size_t length = 0;
    for (int32_t i = 0; i < most && i < MOST_STARS; i++) {
        const char *mark = i < earned ? "\xE2\x98\x85" : "\xE2\x80\xA2";
        length += keel_format(label.text + length, sizeof label.text - length, "%s", mark);
    }
    return label;
}
