/* Progress on standard error: a bar on a terminal, plain lines elsewhere, nothing for quick work.
 */
#ifndef TOOLS_CLI_PROGRESS_H
#define TOOLS_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

/* Starts as {0}. */
typedef struct {
    double next_report; /* on job_clock; 0 until the work first reports */
    double start;       /* when it first did */
    double stage_start; /* when `stage_first` was done */
    uint64_t stage_first, last_done;
    char stage[96];
    bool terminal, bar_shown;
} progress_meter;

/* For each new question. */
void progress_restart(progress_meter *meter);

/* pc_limits.progress, with a meter for its context. */
void progress_report(void *context, const char *stage, uint64_t done, uint64_t total);

/* Takes the bar off the screen. */
void progress_hide(progress_meter *meter);

#endif
