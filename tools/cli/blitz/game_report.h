/* A played game as JSON and as text. */
#ifndef TOOLS_CLI_BLITZ_GAME_REPORT_H
#define TOOLS_CLI_BLITZ_GAME_REPORT_H

#include "tools/cli/blitz/blitz_options.h"

/* The arguments of "%d thing%s". */
#define COUNTED(count) (count), (count) == 1 ? "" : "s"

json_t *report_move_json(const pc_blitz_move *move);
void report_totals(json_t *object, const pc_blitz_totals *totals);

/* Such as "T-spin double, back-to-back, all clear"; "" for a quiet move. */
enum { EVENT_BYTES = 96 };
void report_event(const pc_blitz_move *move, char text[EVENT_BYTES]);

static inline double report_seconds(const pc_blitz_move *move)
{
    return move->tick / (double)PC_BLITZ_TICKS_PER_SECOND;
}

/* Fills the result with all that `score` needs to replay the game, and prints the totals, after the
 * moves if `with_moves`. */
void report_game(cli_request *request, const pc_blitz_model *model, const pc_blitz_start *start,
                 const pc_blitz_game *game, bool with_moves);

void report_keys(FILE *out, const pc_blitz_move *move);

#endif
