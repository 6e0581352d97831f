#include <inttypes.h>

#include "game/notation/field/field_text.h"
#include "query/lookup/lookup.h"
#include "tools/cli/percentage.h"
#include "tools/cli/tables/named_table.h"
#include "tools/cli/tables/spread.h"
#include "tools/render/terminal.h"

/* From here on a live count can take more than a moment. */
enum { SLOW_TO_GO = 8 };

static int pieces_to_go(pc_board board)
{
    return board_to_go(board_cells(board), board.lines);
}

static pc_status name_the_build(cli_request *request, pc_session *session, pc_board board,
                                pc_error *error)
{
    const reach_table *full, *holder;
    TRY(reach_table_rooted_at(session, 0, 4, &full, error));
    TRY(reach_table_holding(session, board_settle(board_cells(board)), board.lines, &holder,
                            error));
    if (board.lines == 4 && (!full || holder == full))
        fprintf(stderr,
                "pcbase: counting live; 'pcbase build chance --rules %s' makes this instant for "
                "every board that play can reach\n",
                cli_rules_argument(request));
    else
        fprintf(stderr,
                "pcbase: counting live; to make this instant, write a spec with 'kind = chance', "
                "'lines = %d' and this field as 'root', and run 'pcbase build SPEC --rules %s'\n",
                board.lines, cli_rules_argument(request));
    return PC_OK;
}

static pc_status count_is_slow(pc_session *session, const potential_question *asked, bool *slow,
                               pc_error *error)
{
    bool stored = true;
    if (asked->with_counts && pieces_to_go(asked->state.board) >= SLOW_TO_GO)
        TRY(pc_potential_is_stored(session, asked->state.board, &stored, error));
    *slow = !stored;
    return PC_OK;
}

static pc_status answer_state(cli_request *request, pc_session *session,
                              const potential_question *asked, bool slow, pc_error *error)
{
    const pc_state *state = &asked->state;
    FILE *out = cli_text(request);
    bool reachable = true, indicator_first = slow || !asked->with_counts;
    pc_chance chance = {
        0, bag_deal_count(state->bag, pieces_to_go(state->board) + (state->held == PC_NO_PIECE))};
    if (indicator_first) {
        TRY(pc_reachable(session, state, &reachable, error));
    } else {
        TRY(pc_potential(session, state, &chance, error));
        reachable = chance.solved > 0;
    }
    bool counts_now = slow && reachable, tells = counts_now && !cli_in_batch(request);
    if (out || tells)
        fprintf(out ? out : stderr, "reachable: %s\n", reachable ? "yes" : "no");
    if (tells) {
        fflush(stdout);
        TRY(name_the_build(request, session, state->board, error));
    }
    if (counts_now)
        TRY(pc_potential(session, state, &chance, error));
    if (cli_wants_detail(request))
        put_state(cli_result(request), state->bag, state->held);
    put_potential(cli_result(request), reachable, asked->with_counts ? &chance : NULL);
    if (out && asked->with_counts)
        fprintf(out, "solved: %" PRIu64 " of %" PRIu64 " deals (%.2f%%)\n", chance.solved,
                chance.total, shown_percent(chance.solved, chance.total));
    return PC_OK;
}

static void print_question(FILE *out, pc_session *session, const potential_question *asked)
{
    const pc_state *state = &asked->state;
    render_terminal_board(out, state->board);
    fprintf(out, "%s, %d lines, %d to go", session_rules(session)->name, state->board.lines,
            pieces_to_go(state->board));
    char letters[PC_PIECES + 1];
    bag_text(state->bag, letters);
    if (!asked->every_bag)
        fprintf(out, ", bag %s", letters);
    if (!asked->every_held && state->held == PC_NO_PIECE)
        fputs(", nothing held", out);
    else if (!asked->every_held)
        fprintf(out, ", %c held", piece_letter(state->held));
    fputc('\n', out);
}

static pc_status run(cli_request *request, pc_error *error)
{
    pc_session *session;
    potential_question asked = {.every_bag = !cli_value(request, "bag"),
                                .every_held = !cli_value(request, "held"),
                                .with_counts = !cli_flag(request, "reachable-only")};
    TRY(cli_session(request, &session, error));
    TRY(cli_board(request, &asked.state.board, error));
    TRY(cli_bag(request, &asked.state.bag, error));
    TRY(cli_held(request, &asked.state.held, error));
    int to_go = pieces_to_go(asked.state.board);
    if (asked.with_counts && to_go > PC_MAX_COUNTED_TO_GO)
        return FAIL(error, PC_ERR_LIMIT,
                    "deals are counted with at most %d pieces to go, and this board has %d: use "
                    "--reachable-only, or 'pcbase percent' with a pattern",
                    PC_MAX_COUNTED_TO_GO, to_go);
    if (cli_text(request))
        print_question(cli_text(request), session, &asked);
    bool slow;
    TRY(count_is_slow(session, &asked, &slow, error));
    if (!asked.every_bag && !asked.every_held)
        return answer_state(request, session, &asked, slow, error);
    if (slow && !cli_in_batch(request)) {
        const reach_table *holder;
        pc_board board = asked.state.board;
        TRY(reach_table_holding(session, board_settle(board_cells(board)), board.lines, &holder,
                                error));
        if (holder)
            TRY(tell_reachable_states(request, session, &asked, error));
        TRY(name_the_build(request, session, board, error));
    }
    return answer_spread(request, session, &asked, error);
}

const cli_verb potential_verb = {
    .name = "potential",
    .summary = "Say whether a perfect clear is possible, and on how many deals",
    .example =
        "pcbase potential --field XXXX______/XXXX______/XXXX______/XXXX______ --bag IJL --held T",
    .shared = CLI_RULES | CLI_LIMITS | CLI_FIELD | CLI_BAG | CLI_HELD | CLI_BATCH,
    .options =
        (const cli_option[]){{.name = "reachable-only", .help = "leave out the counts"}, {0}},
    .columns = (const char *const[]){"reachable", "solved", "total", NULL},
    .run = run,
};
