#include "base/simd.h"

#include <stdlib.h>
#include <string.h>

bool keel_simd_available(void)
{
#if KEEL_HAS_AVX2
    const char *setting = getenv("KEEL_SIMD");
    return __builtin_cpu_supports("avx2") && !(setting && strcmp(setting, "off") == 0);
#else
    return false;
#endif
}
