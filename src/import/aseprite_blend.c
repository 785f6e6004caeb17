/* The blend modes of the W3C's Compositing and Blending standard, and Aseprite's three others. */
#include "import/aseprite.h"

#include <math.h>

typedef struct shade {
    float channels[3]; /* red, green and blue, from 0 to 1 */
} shade;

static shade shade_of(keel_color color)
{
    return (shade){{(float)(color >> 16 & 0xFF) / 255, (float)(color >> 8 & 0xFF) / 255, (float)(color & 0xFF) / 255}};
}

static float screen(float under, float over)
{
    return under + over - under * over;
}

static float hard_light(float under, float over)
{
    return over <= 0.5f ? under * 2 * over : screen(under, 2 * over - 1);
}

static float soft_light(float under, float over)
{
    float lit = under <= 0.25f ? ((16 * under - 12) * under + 4) * under : sqrtf(under);
    return under + (2 * over - 1) * (over <= 0.5f ? under * (1 - under) : lit - under);
}

static float divide(float dividend, float divisor)
{
    return dividend == 0 ? 0 : dividend >= divisor ? 1 : dividend / divisor;
}

static float mix_channel(float under, float over, keel_aseprite_blend blend)
{
    switch (blend) {
    case KEEL_ASEPRITE_MULTIPLY:
        return under * over;
    case KEEL_ASEPRITE_SCREEN:
        return screen(under, over);
    case KEEL_ASEPRITE_OVERLAY:
        return hard_light(over, under); /* the two change places */
    case KEEL_ASEPRITE_DARKEN:
        return keel_min(under, over);
    case KEEL_ASEPRITE_LIGHTEN:
        return keel_max(under, over);
    case KEEL_ASEPRITE_DODGE:
        return divide(under, 1 - over);
    case KEEL_ASEPRITE_BURN:
        return 1 - divide(1 - under, over);
    case KEEL_ASEPRITE_HARD_LIGHT:
        return hard_light(under, over);
    case KEEL_ASEPRITE_SOFT_LIGHT:
        return soft_light(under, over);
    case KEEL_ASEPRITE_DIFFERENCE:
        return fabsf(under - over);
    case KEEL_ASEPRITE_EXCLUSION:
        return under + over - 2 * under * over;
    case KEEL_ASEPRITE_ADD:
        return keel_min(under + over, 1);
    case KEEL_ASEPRITE_SUBTRACT:
        return keel_max(under - over, 0);
    case KEEL_ASEPRITE_DIVIDE:
        return divide(under, over);
    default:
        return over;
    }
}

static float lowest(shade color)
{
    return keel_min(color.channels[0], keel_min(color.channels[1], color.channels[2]));
}

static float saturation(shade color)
{
    return keel_max(color.channels[0], keel_max(color.channels[1], color.channels[2])) - lowest(color);
}

static float luminosity(shade color)
{
    return 0.3f * color.channels[0] + 0.59f * color.channels[1] + 0.11f * color.channels[2];
}

/* The hue of one colour with the saturation and luminosity of others, made paler if it would leave the range. */
static shade combine(shade hue, shade for_saturation, shade for_luminosity)
{
    float light = luminosity(for_luminosity);
    float below = luminosity(hue) - lowest(hue), above = saturation(hue) - below;
    float scale = 0;
    if (saturation(hue) > 0) {
        scale = keel_min(saturation(for_saturation) / saturation(hue), keel_min(light / below, (1 - light) / above));
    }
    shade result;
    for (int32_t i = 0; i < 3; i++) {
        result.channels[i] = light + (hue.channels[i] - luminosity(hue)) * scale;
    }
    return result;
}

static shade mix(shade under, shade over, keel_aseprite_blend blend)
{
    switch (blend) {
    case KEEL_ASEPRITE_HUE:
        return combine(over, under, under);
    case KEEL_ASEPRITE_SATURATION:
        return combine(under, over, under);
    case KEEL_ASEPRITE_COLOR:
        return combine(over, over, under);
    case KEEL_ASEPRITE_LUMINOSITY:
        return combine(under, under, over);
    default:
        break;
    }
    for (int32_t i = 0; i < 3; i++) {
        over.channels[i] = mix_channel(under.channels[i], over.channels[i], blend);
    }
    return over;
}

static keel_color to_byte(float share)
{
    return (keel_color)keel_round_to_int(keel_clamp(share, 0, 1) * 255);
}

keel_color keel_aseprite_blend_over(keel_color under, keel_color over, keel_aseprite_blend blend, float opacity)
{
    float under_alpha = (float)(under >> 24) / 255, over_alpha = (float)(over >> 24) / 255 * opacity;
    if (to_byte(over_alpha) == 0) {
        return under;
    }
    if (over_alpha == 1 && blend == KEEL_ASEPRITE_NORMAL) {
        return over;
    }
    shade below = shade_of(under), above = shade_of(over), mixed = mix(below, above, blend);
    /* Over a translucent pixel the standard blends by `under_alpha`; Aseprite blends by somewhat more. */
    float strength = screen(under_alpha, under_alpha * over_alpha);
    float alpha = screen(under_alpha, over_alpha);
    keel_color result = to_byte(alpha);
    for (int32_t i = 0; i < 3; i++) {
        float paint = keel_lerp(above.channels[i], mixed.channels[i], strength);
        result = result << 8 | to_byte(keel_lerp(below.channels[i], paint, over_alpha / alpha));
    }
    return result;
}
