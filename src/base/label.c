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
