#include "query/lookup/board_set.h"
#include "tests/support/tables.h"

enum { BOARDS = 1 << 13, AT_ONCE = 64, ITEMS = 1536, ROUNDS = 1500 };

/* Every worker adds the same boards in the same order, so that they race for each slot. */
static bool add_every_board(void *context, int worker, size_t first, size_t end, board_set *set)
{
    (void)worker, (void)first, (void)end;
    const bitboard *boards = context;
    bool fits = true;
    for (size_t i = 0; fits && i < BOARDS; i += AT_ONCE)
        fits = board_set_add(set, boards + i, AT_ONCE);
    return fits;
}

Test(board_set, holds_a_board_once_however_threads_race)
{
    static bitboard boards[BOARDS];
    for (size_t i = 0; i < BOARDS; i++)
        boards[i] = i + 1;
    job work = {0};
    job_set_limits(&work, &(pc_limits){.threads = 3});
    for (int round = 0; round < ROUNDS; round++) {
        bitboard *distinct = NULL;
        size_t count = 0;
        pc_error error;
        MUST(board_set_collect(&work, NULL, 4, ITEMS, BOARDS, add_every_board, boards, &distinct,
                               &count, &error));
        job_free(distinct);
        if (count != BOARDS)
            cr_assert_fail("round %d has %zu boards", round, count);
    }
}
