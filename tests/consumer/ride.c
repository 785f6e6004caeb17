/* Someone else's program, in what C and C++ share: it rides a craft over waves, and prints the hash of where it ends.
 */
#ifdef SINGLE_FILE
#include "keel.h"
#else
#include "keel/keel.h"
#endif

#include <inttypes.h>
#include <stdio.h>

int main(void)
{
    const float dt = 1.0f / 60;
    keel_sea sea = keel_sea_defaults();
    keel_water water = keel_water_from_sea(&sea, 7);
    keel_craft_tuning tuning = keel_craft_defaults(KEEL_CRAFT_NIMBLE);
    keel_vec2 start = {0, 0};
    keel_craft craft = keel_craft_at(start, 0);
    for (int tick = 0; tick < 3000; tick++) {
        keel_water_step(&water, dt);
        keel_craft_surface surface = {keel_water_height(&water, craft.pose.position),
                                      keel_water_slope(&water, craft.pose.position)};
        keel_craft_controls controls = {keel_sin(craft.pose.position.x), 1};
        keel_craft_step(&craft, &tuning, controls, &surface, dt);
    }
    printf("%016" PRIx64 "\n", keel_hash(&craft.pose.position, sizeof craft.pose.position, 0));
    return keel_vec2_distance(start, craft.pose.position) > 100 ? 0 : 1;
}
