#include "game/play/scoring.h"

#include <xxhash.h>

/* Far past the height of the field in one tick; keeps the power finite at any level. */
static const double FASTEST_FALL = 1e6;

double scoring_gravity(const scoring *constants, int32_t level)
{
    double base = (constants->fall_base - (double)constants->fall_step * (level - 1)) / 1000;
    if (level > 1 && base <= 0)
        return FASTEST_FALL;
    /* Multiplied out, because pow() differs between C libraries in the last bit. */
    double frames = 60;
    for (int32_t i = 1; i < level && frames * FASTEST_FALL > 1; i++)
        frames *= base;
    return frames * FASTEST_FALL > 1 ? 1 / frames : FASTEST_FALL;
}

uint64_t scoring_hash(const scoring *constants)
{
    return XXH3_64bits(constants, sizeof *constants);
}
