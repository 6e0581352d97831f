/* pcbase values: what a board is worth to a player with no preview. */
#include "pcbase/values.h"
#include "query/preview/position.h"
#include "tools/cli/preview/wording.h"
#include "tools/cli/verb.h"

static pc_status run(cli_request *request, pc_error *error)
{
    pc_session *session;
    pc_state state;
    int64_t combo = 0;
    TRY(cli_session(request, &session, error));
    TRY(cli_board(request, &state.board, error));
    TRY(cli_bag(request, &state.bag, error));
    TRY(cli_held(request, &state.held, error));
    TRY(cli_integer(request, "combo", 0, MAX_COMBO, &combo, error));

    pc_blind_value found;
    TRY(pc_values(session, &state, (int32_t)combo, cli_flag(request, "b2b"), &found, error));
    pc_value value = {.total = found.total, .solved = found.solved, .points = found.points};
    value_to_json(cli_result(request), value, PC_OBJECTIVE_CHANCE);
    value_to_json(cli_result(request), value, PC_OBJECTIVE_SCORE);
    FILE *out = cli_text(request);
    if (out)
        fprintf(out, "chance = %s\nscore = %s\n%s, %d lines, no preview\n",
                value_phrase(value, PC_OBJECTIVE_CHANCE).text,
                value_phrase(value, PC_OBJECTIVE_SCORE).text, session_rules(session)->name,
                state.board.lines);
    return PC_OK;
}

const cli_verb values_verb = {
    .name = "values",
    .summary = "The chance and expected score of a board, with no preview",
    .example = "pcbase values --field XXXX______/XXXX______/XXXX______/XXXX______ --held T",
    .shared = CLI_RULES | CLI_LIMITS | CLI_FIELD | CLI_BAG | CLI_HELD | CLI_BATCH,
    .options =
        (const cli_option[]){
            {.name = "b2b", .help = "the last clear was a quad or a spin"},
            {.name = "combo", .argument = "N", .help = "clears in a row so far (default 0)"},
            {0},
        },
    .columns = (const char *const[]){"solved", "total", "points", "score", NULL},
    .run = run,
};
