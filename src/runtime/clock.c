#include "keel/clock.h"

#include "keel/math.h"

keel_clock keel_clock_at(int32_t tick_rate)
{
    return (keel_clock){.tick_rate = tick_rate, .catch_up = keel_max_int(tick_rate / 4, 1)};
}

int32_t keel_clock_advance(keel_clock *clock, uint64_t nanoseconds)
{
    const uint64_t longest_frame = 8ull * KEEL_NANOSECONDS_PER_SECOND; /* keeps the product below within 64 bits */
    uint64_t rate = (uint64_t)keel_max_int(clock->tick_rate, 0), most = (uint64_t)keel_max_int(clock->catch_up, 0);
    uint64_t billionths = clock->remainder + (nanoseconds < longest_frame ? nanoseconds : longest_frame) * rate;
    uint64_t due = billionths / KEEL_NANOSECONDS_PER_SECOND;
    clock->remainder = (uint32_t)(billionths % KEEL_NANOSECONDS_PER_SECOND);
    return (int32_t)(due < most ? due : most);
}

float keel_clock_fraction(const keel_clock *clock)
{
    return (float)clock->remainder / (float)KEEL_NANOSECONDS_PER_SECOND;
}
