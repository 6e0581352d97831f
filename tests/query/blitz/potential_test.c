#include "pcbase/potential.h"

#include <criterion/criterion.h>

#include "game/support/random.h"
#include "query/blitz/potential_batch.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

enum { QUESTIONS = 3000 };

static const char *const root = "XXXXX_____/XXXXX_____/XXXXX_____/XXXXX_____";

/* After up to three random pieces. A few are too tall for the table. */
static low_stack random_stack(const mover *moves, uint64_t *seed)
{
    bitboard board = board_cells(board_from(root, TABLE_ROWS));
    for (uint64_t pieces = random_below(seed, 4); pieces > 0; pieces--) {
        placement all[MAX_PLACEMENTS];
        int count = mover_placements(moves, board, (pc_piece)random_below(seed, 7), false, all);
        if (count)
            board = board_settle(board | all[random_below(seed, (uint64_t)count)].cells);
    }
    int cleared = board_cleared_rows(board), added = random_below(seed, 20) ? 0 : 2;
    return (low_stack){(uint64_t)(board >> PC_WIDTH * cleared), TABLE_ROWS - cleared + added};
}

static void compare_with_single_reads(pc_session *session, const potential_source *source,
                                      uint64_t seed, bool one_thread)
{
    pc_error error;
    const mover *moves;
    potential_batch batch = {0};
    job *work = session_job(session);
    MUST(session_mover(session, TABLE_ROWS, &moves, &error));
    MUST(potential_batch_reserve(&batch, QUESTIONS, work, &error));
    for (size_t i = 0; i < QUESTIONS; i++)
        batch.questions[i] = (potential_question){random_stack(moves, &seed),
                                                  (pc_piece)random_below(&seed, 7), i % 2};
    pc_bag bag = (pc_bag)(1 + random_below(&seed, PC_FULL_BAG));
    MUST(potential_batch_answer(&batch, QUESTIONS, source, bag, work, one_thread, &error));
    size_t possible = 0, wrong = 0;
    for (const potential_question *asked = batch.questions; asked < batch.questions + QUESTIONS;
         asked++) {
        bool expected;
        MUST(potential_of_stack(source, asked->stack, bag, asked->held, &expected, &error));
        possible += expected;
        wrong += asked->possible != expected;
    }
    cr_assert(wrong == 0 && possible > QUESTIONS / 10 && possible < QUESTIONS * 9 / 10);
    potential_batch_free(&batch);
}

Test(potential_batch, equals_single_reads_from_the_file_and_from_memory)
{
    cr_assert_eq(PCBASE("build", rooted_spec("reach", root, TABLE_ROWS)).status, 0);
    pc_error error;
    pc_session *session = open_rules("tetrio", scratch_folder());
    pc_session_set_limits(session, &(pc_limits){.threads = 3});
    potential_source source = {.reader = session_reader(session)};
    MUST(reach_table_holding(session, board_cells(board_from(root, TABLE_ROWS)), TABLE_ROWS,
                             &source.reach, &error));
    cr_assert_not_null(source.reach);
    compare_with_single_reads(session, &source, 1, true);
    compare_with_single_reads(session, &source, 2, false);
    MUST(pc_preload(session, &error));
    compare_with_single_reads(session, &source, 3, false);
    close_rules(session);
}
