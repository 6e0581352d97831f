/* Line charts of scores, as SVG. */
#ifndef TOOLS_CLI_BLITZ_CHART_H
#define TOOLS_CLI_BLITZ_CHART_H

#include "game/support/bytes.h"

enum { CHART_WIDTH = 680, CHART_LEFT = 84, CHART_RIGHT = 660, CHART_TOP = 16, CHART_BOTTOM = 280 };

/* Both axes start at 0. */
typedef struct {
    byte_buffer *out;
    double most_x, most_y;
    int series;
} chart;

/* Leaves room for the names of `series` lines. */
chart chart_begin(byte_buffer *out, double most_x, double most_y, const char *x_name, int series);
void chart_line_begin(chart *plot, const char *name);
void chart_point(const chart *plot, double x, double y);
void chart_line_end(const chart *plot);
void chart_end(const chart *plot);

#endif
