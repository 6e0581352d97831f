#include "tools/cli/progress.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "game/support/bytes.h"
#include "game/support/job.h"

#define ERASE_LINE "\033[K"

enum { BAR_WIDTH = 24 };

/* In seconds. */
static const double bar_delay = 0.5, bar_interval = 0.1;
static const double line_delay = 2, least_line_gap = 5, most_line_gap = 60;

void progress_restart(progress_meter *meter)
{
    meter->next_report = 0;
    meter->stage[0] = '\0';
}

void progress_hide(progress_meter *meter)
{
    if (meter->bar_shown)
        fputs(ERASE_LINE, stderr);
    meter->bar_shown = false;
}

static void put_time_left(byte_buffer *line, double seconds)
{
    if (seconds < 90)
        buffer_printf(line, ", %.0f s left", seconds + 0.5);
    else if (seconds < 90 * 60)
        buffer_printf(line, ", %.0f min left", seconds / 60);
    else
        buffer_printf(line, ", %.1f h left", seconds / 3600);
}

static void describe(const progress_meter *meter, double now, uint64_t total, byte_buffer *line)
{
    uint64_t done = meter->last_done;
    buffer_printf(line, "%s", meter->stage);
    if (!total) {
        buffer_printf(line, ": %" PRIu64 " so far, %.0f s", done, now - meter->start);
        return;
    }
    double share = done < total ? (double)done / (double)total : 1;
    int filled = (int)(share * BAR_WIDTH);
    if (meter->terminal)
        buffer_printf(line, " [%.*s%*s]", filled, "########################", BAR_WIDTH - filled,
                      "");
    buffer_printf(line, "%s %d%%", meter->terminal ? "" : ":", (int)(share * 100));
    if (done > meter->stage_first && done < total)
        put_time_left(line, (now - meter->stage_start) * (double)(total - done) /
                                (double)(done - meter->stage_first));
}

static void draw_bar(progress_meter *meter, const char *line)
{
    struct winsize window = {0};
    int columns =
        ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col ? window.ws_col : 80;
    fprintf(stderr, "%.*s" ERASE_LINE "\r", columns - 1, line);
    meter->bar_shown = true;
    /* This waits in the buffer, and wipes the bar just before the next line of the answer. */
    if (!__fpending(stdout) && isatty(STDOUT_FILENO))
        fputs(ERASE_LINE, stdout);
}

static bool stderr_is_terminal(void)
{
    const char *kind = getenv("TERM");
    return isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0);
}

void progress_report(void *context, const char *stage, uint64_t done, uint64_t total)
{
    progress_meter *meter = context;
    double now = job_clock();
    if (done < meter->last_done || strncmp(stage, meter->stage, sizeof meter->stage - 1) != 0) {
        snprintf(meter->stage, sizeof meter->stage, "%s", stage);
        meter->stage_start = now;
        meter->stage_first = done;
    }
    meter->last_done = done;
    if (meter->next_report == 0) {
        meter->terminal = stderr_is_terminal();
        meter->start = now;
        meter->next_report = now + (meter->terminal ? bar_delay : line_delay);
    }
    if (now < meter->next_report)
        return;
    /* Lines thin out, so that the log of a long build stays short. */
    double line_gap = fmin(fmax(now - meter->start, least_line_gap), most_line_gap);
    meter->next_report = now + (meter->terminal ? bar_interval : line_gap);
    byte_buffer line = {0};
    describe(meter, now, total, &line);
    if (meter->terminal)
        draw_bar(meter, buffer_text(&line));
    else
        fprintf(stderr, "%s\n", buffer_text(&line));
    buffer_free(&line);
}
