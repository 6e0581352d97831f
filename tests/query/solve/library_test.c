#include "game/support/bytes.h"
#include "pcbase/solve.h"
#include "tests/support/tables.h"

static pc_status percent_of(pc_session *session, const char *field, const char *text,
                            pc_percent_answer *answer, pc_error *error)
{
    pc_percent_question question = {.board = board_from(field, 4)};
    pc_pattern *pattern;
    cr_assert_eq(pc_pattern_parse(text, NULL, &pattern, NULL), PC_OK);
    question.pattern = pattern;
    pc_status status = pc_percent(session, &question, answer, error);
    pc_pattern_free(pattern);
    return status;
}

/* Published by TemariVirus/perfect-tetris. */
Test(library, two_lines_from_empty_have_5148_solvable_queues)
{
    pc_session *session = open_rules("srs", "");
    uint64_t solved = 0;
    for (int bag = 1; bag <= PC_FULL_BAG; bag++) {
        pc_pattern *pattern;
        cr_assert_eq(pc_pattern_from_bag(PC_NO_PIECE, (pc_bag)bag, 6, &pattern, NULL), PC_OK);
        pc_percent_question question = {.board.lines = 2, .pattern = pattern};
        pc_percent_answer answer;
        cr_assert_eq(pc_percent(session, &question, &answer, NULL), PC_OK);
        solved += answer.solved.queues;
        pc_pattern_free(pattern);
    }
    cr_expect_eq(solved, 5148);
    close_rules(session);
}

Test(library, a_pattern_of_several_chunks_is_the_sum_of_its_parts)
{
    static const char field[] = "XXXX______/XXX_______/XXXXX_____/XXXXXX__XX";
    static const char *const parts[] = {"T*****", "I*****", "[LJ]*****", "[SZ]*****", "O*****"};
    pc_percent_answer answer;
    uint64_t solved = 0;
    pc_session *session = open_rules("srs", "");
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        cr_assert_eq(percent_of(session, field, parts[i], &answer, NULL), PC_OK);
        solved += answer.solved.queues;
    }
    for (int threads = 1; threads <= 2; threads++) {
        pc_session_set_limits(session, &(pc_limits){.threads = threads});
        cr_assert_eq(percent_of(session, field, "******", &answer, NULL), PC_OK);
        cr_expect_eq(answer.total.queues, 117649);
        cr_expect_eq(answer.solved.queues, solved);
    }
    close_rules(session);
}

Test(library, a_small_memory_cap_gives_the_same_answer_or_none)
{
    static const char field[] = "________XX/_________X/XX_____XXX/XX______XX";
    pc_session *session = open_rules("srs", "");
    pc_percent_answer answer = {0};
    pc_error error;
    pc_session_set_limits(session, &(pc_limits){.threads = 1, .memory_bytes = 200000});
    cr_expect_eq(percent_of(session, field, "[TI]!,*p5", &answer, &error), PC_ERR_MEMORY);
    cr_expect_not_null(strstr(error.message, "stopped"));
    cr_expect_eq(answer.total.queues, 0);
    pc_session_set_limits(session, &(pc_limits){.threads = 1, .memory_bytes = 1500000});
    cr_assert_eq(percent_of(session, field, "[TI]!,*p5", &answer, &error), PC_OK);
    cr_expect_eq(answer.solved.queues, 4974);
    close_rules(session);
}

Test(library, a_cancelled_search_has_no_answer_and_spoils_no_other)
{
    static const pc_piece queue[] = {PC_I, PC_J, PC_L, PC_O, PC_S, PC_T,
                                     PC_Z, PC_I, PC_J, PC_L, PC_O};
    pc_session *session = open_rules("srs", "");
    int cancel = 1;
    pc_session_set_limits(session, &(pc_limits){.cancel = &cancel});
    pc_solve_question question = {{.lines = 4}, PC_NO_PIECE, queue, COUNT_OF(queue), false};
    pc_solution solution = {.move_count = -1};
    pc_percent_answer answer;
    cr_expect_eq(pc_solve(session, &question, &solution, NULL), PC_ERR_STOPPED);
    cr_expect_eq(solution.move_count, -1);
    cr_expect_eq(percent_of(session, "-", "*p7,*p4", &answer, NULL), PC_ERR_STOPPED);
    cancel = 0;
    cr_assert_eq(pc_solve(session, &question, &solution, NULL), PC_OK);
    cr_expect(solution.solved);
    close_rules(session);
}

Test(library, values_out_of_range_are_refused)
{
    pc_session *session = open_rules("srs", "");
    pc_piece queue[] = {PC_O, PC_O, PC_O, PC_O, PC_NO_PIECE};
    pc_solve_question question = {{.lines = 2}, PC_NO_PIECE, queue, COUNT_OF(queue), false};
    pc_solution solution = {.solved = true, .move_count = 1, .moves = {{.piece = PC_I, .x = 9}}};
    pc_keys keys[PC_MAX_TO_GO];
    pc_percent_answer answer;
    cr_expect_eq(pc_solution_keys(session, question.board, &solution, keys, NULL), PC_ERR_INPUT);
    cr_expect_eq(pc_solve(session, &question, &solution, NULL), PC_ERR_INPUT);
    queue[4] = PC_O;
    question.held = PC_NO_PIECE + 1;
    cr_expect_eq(pc_solve(session, &question, &solution, NULL), PC_ERR_INPUT);
    question.held = PC_O;
    question.avoid_hold = true;
    cr_expect_eq(pc_solve(session, &question, &solution, NULL), PC_ERR_INPUT);
    cr_expect_eq(pc_percent(session, &(pc_percent_question){.board.lines = 2}, &answer, NULL),
                 PC_ERR_INPUT);
    close_rules(session);
}
