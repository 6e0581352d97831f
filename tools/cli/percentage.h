/* Percentages to print with two decimals: only none shows as 0.00, and only all as 100.00. */
#ifndef TOOLS_CLI_PERCENTAGE_H
#define TOOLS_CLI_PERCENTAGE_H

#include <math.h>
#include <stdint.h>

static inline double shown_share(double share)
{
    return share > 0 && share < 1 ? fmin(fmax(100 * share, 0.01), 99.99) : 100 * share;
}

static inline double shown_percent(uint64_t part, uint64_t whole)
{
    return shown_share((double)part / (double)whole);
}

#endif
