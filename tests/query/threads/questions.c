#include "tests/query/threads/questions.h"

#include <inttypes.h>

#include "game/support/error.h"
#include "pcbase/best.h"
#include "pcbase/blitz.h"
#include "pcbase/construct.h"
#include "pcbase/paths.h"
#include "pcbase/setups.h"
#include "pcbase/solve.h"
#include "pcbase/values.h"

static void put_figure(byte_buffer *answer, const char *name, uint64_t figure)
{
    buffer_printf(answer, "%s %" PRIu64 ", ", name, figure);
}

static void put_move(byte_buffer *answer, pc_move move)
{
    buffer_printf(answer, "move %d %d %d %d, ", move.piece, move.facing, move.x, move.y);
}

static pc_status ask_potential(pc_session *session, const question_inputs *given,
                               byte_buffer *answer, pc_error *error)
{
    for (int held = 0; held <= PC_NO_PIECE; held++) {
        pc_state state = {given->board, (pc_bag)(1 << held % PC_PIECES), (pc_piece)held};
        bool reachable;
        pc_chance chance;
        TRY(pc_reachable(session, &state, &reachable, error));
        TRY(pc_potential(session, &state, &chance, error));
        put_figure(answer, reachable ? "reachable" : "unreachable", chance.solved);
    }
    return PC_OK;
}

static pc_status ask_after_preloading(pc_session *session, const question_inputs *given,
                                      byte_buffer *answer, pc_error *error)
{
    pc_status status = pc_preload(session, error);
    bool stored;
    if (status != PC_ERR_NO_TABLE)
        TRY(status);
    TRY(pc_potential_is_stored(session, given->board, &stored, error));
    if (stored != (status == PC_OK))
        return FAIL(error, PC_ERR_NO_TABLE, "preloading and lookups disagree about the tables");
    return ask_potential(session, given, answer, error);
}

static pc_status ask_percent(pc_session *session, const question_inputs *given, byte_buffer *answer,
                             pc_error *error)
{
    pc_percent_question asked = {given->board, given->pattern, .saves = given->saves};
    pc_percent_answer rate;
    TRY(pc_percent(session, &asked, &rate, error));
    put_figure(answer, "percent", rate.solved.queues);
    put_figure(answer, "saved", rate.saved.queues);
    return PC_OK;
}

static pc_status ask_solve(pc_session *session, const question_inputs *given, byte_buffer *answer,
                           pc_error *error)
{
    for (uint64_t number = 0; number < pc_pattern_count(given->pattern); number += 1000) {
        pc_piece queue[PC_MAX_PATTERN_LENGTH];
        pc_pattern_queue(given->pattern, number, queue);
        pc_solve_question asked = {given->board, PC_NO_PIECE, queue,
                                   .queue_length = (size_t)pc_pattern_length(given->pattern)};
        pc_solution solution;
        TRY(pc_solve(session, &asked, &solution, error));
        for (int i = 0; solution.solved && i < solution.move_count; i++)
            put_move(answer, solution.moves[i]);
    }
    return PC_OK;
}

static pc_status ask_paths(pc_session *session, const question_inputs *given, byte_buffer *answer,
                           pc_error *error)
{
    pc_paths *paths;
    pc_paths_counts counts;
    TRY(pc_find_paths(session, &(pc_paths_question){given->board, .pattern = given->pattern},
                      &paths, error));
    pc_paths_count(paths, &counts);
    pc_paths_free(paths);
    put_figure(answer, "paths", counts.unique);
    put_figure(answer, "minimal", counts.minimal);
    return PC_OK;
}

static pc_status ask_best(pc_session *session, const question_inputs *given, byte_buffer *answer,
                          pc_error *error)
{
    /* Enough questions that the searches start to unpack the tables that they share. */
    for (int held = 0; held < PC_PIECES; held++) {
        pc_position position = {given->board,
                                (pc_piece)held,
                                {PC_I, PC_L},
                                .queue_length = 2,
                                .objective = held ? PC_OBJECTIVE_CHANCE : PC_OBJECTIVE_SCORE};
        pc_choice best;
        TRY(pc_best(session, &position, &best, error));
        put_figure(answer, "best", best.value.solved + best.value.points);
        put_move(answer, best.move);
    }
    return PC_OK;
}

static pc_status ask_values(pc_session *session, const question_inputs *given, byte_buffer *answer,
                            pc_error *error)
{
    pc_blind_value value;
    TRY(pc_values(session, &(pc_state){given->board, PC_FULL_BAG, PC_T}, 0, false, &value, error));
    put_figure(answer, "values", value.solved);
    put_figure(answer, "points", value.points);
    return PC_OK;
}

static pc_status ask_setups(pc_session *session, const question_inputs *given, byte_buffer *answer,
                            pc_error *error)
{
    pc_setup setups[4];
    pc_setup_query query = {given->two_line_pattern, .lines = 2, .pieces = 2, .see = 3,
                            .shortlist = COUNT_OF(setups)};
    pc_setup_ranking ranking;
    TRY(pc_setups_rank(session, &query, setups, COUNT_OF(setups), &ranking, error));
    for (size_t i = 0; i < ranking.count; i++) {
        put_figure(answer, "setup", setups[i].board.low);
        put_figure(answer, "clear", setups[i].clear.solved);
    }
    return PC_OK;
}

static pc_status ask_plan(pc_session *session, const question_inputs *given, byte_buffer *answer,
                          pc_error *error)
{
    (void)given;
    pc_blitz_model model = pc_blitz_profile(PC_PROFILE_BOT);
    model.pieces = 6;
    pc_blitz_options options = pc_blitz_strategy(PC_STRATEGY_BEST, 7);
    options.beam = 4;
    options.weights.pc_potential = 0;
    pc_blitz_result games[3];
    TRY(pc_blitz_simulate(session, &model, &options, 1, COUNT_OF(games), games, error));
    for (size_t i = 0; i < COUNT_OF(games); i++)
        put_figure(answer, "plan", (uint64_t)games[i].totals.score);
    return PC_OK;
}

static pc_status ask_construct(pc_session *session, const question_inputs *given,
                               byte_buffer *answer, pc_error *error)
{
    (void)given;
    static const uint64_t rows[] = {0x15, 0x01};
    pc_construction built;
    pc_status status = pc_construct(session, &(pc_configuration){6, COUNT_OF(rows), rows},
                                    PC_CONSTRUCT_PAPER, &built, error);
    put_figure(answer, "construct", (uint64_t)built.pieces);
    pc_construction_free(&built);
    return status;
}

question *const questions[QUESTIONS] = {
    ask_potential, ask_percent, ask_solve,  ask_paths, ask_after_preloading,
    ask_best,      ask_values,  ask_setups, ask_plan,  ask_construct};
