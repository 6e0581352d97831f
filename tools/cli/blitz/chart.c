#include "tools/cli/blitz/chart.h"

#include <math.h>

#include "tools/render/html.h"

enum { LEGEND_TOP = CHART_BOTTOM + 56, LEGEND_ROW = 18 };

/* 1, 2 or 5 times a power of ten, giving at most eight steps. */
static double axis_step(double most)
{
    double power = pow(10, floor(log10(fmax(most / 8, 1))));
    return power * (most <= 8 * power ? 1 : most <= 16 * power ? 2 : most <= 40 * power ? 5 : 10);
}

static double across(const chart *plot, double x)
{
    return CHART_LEFT + x / plot->most_x * (CHART_RIGHT - CHART_LEFT);
}

static double down(const chart *plot, double y)
{
    return CHART_BOTTOM - y / plot->most_y * (CHART_BOTTOM - CHART_TOP);
}

chart chart_begin(byte_buffer *out, double most_x, double most_y, const char *x_name, int series)
{
    double x_step = axis_step(most_x), y_step = axis_step(most_y);
    int rows = (int)fmax(ceil(most_y / y_step), 1);
    chart plot = {out, most_x > 0 ? most_x : 1, rows * y_step, 0};
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                  "font-family=\"sans-serif\" font-size=\"12\" fill=\"currentColor\">\n",
                  CHART_WIDTH, LEGEND_TOP + series * LEGEND_ROW);
    for (int row = 0; row <= rows; row++)
        buffer_printf(out,
                      "<path d=\"M%d %.1fH%d\" stroke=\"#8886\"/>"
                      "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%.0f</text>\n",
                      CHART_LEFT, down(&plot, row * y_step), CHART_RIGHT, CHART_LEFT - 8,
                      down(&plot, row * y_step) + 4, row * y_step);
    for (int column = 0; column * x_step <= plot.most_x; column++)
        buffer_printf(out, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%.0f</text>\n",
                      across(&plot, column * x_step), CHART_BOTTOM + 18, column * x_step);
    buffer_printf(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">",
                  (CHART_LEFT + CHART_RIGHT) / 2, CHART_BOTTOM + 36);
    html_text(out, x_name);
    buffer_printf(out, "</text>\n");
    return plot;
}

void chart_line_begin(chart *plot, const char *name)
{
    static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73",
                                          "#cc79a7", "#e69f00", "#56b4e9"};
    const char *colour = colours[(size_t)plot->series % COUNT_OF(colours)];
    buffer_printf(plot->out, "<text x=\"%d\" y=\"%d\" fill=\"%s\">", CHART_LEFT,
                  LEGEND_TOP + plot->series++ * LEGEND_ROW, colour);
    html_text(plot->out, name);
    buffer_printf(plot->out,
                  "</text>\n<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"2\" points=\"",
                  colour);
}

void chart_point(const chart *plot, double x, double y)
{
    buffer_printf(plot->out, "%.1f,%.1f ", across(plot, x), down(plot, y));
}

void chart_line_end(const chart *plot)
{
    buffer_printf(plot->out, "\"/>\n");
}

void chart_end(const chart *plot)
{
    buffer_printf(plot->out, "</svg>\n");
}
