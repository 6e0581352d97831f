#include "query/solve/stored.h"

#include "query/lookup/lookup.h"
#include "query/lookup/orders.h"

/* One piece above the stored boards takes a look-up for each placement. */
enum { QUEUES_WORTH_A_STEP = 1000 };

/* The root is in the table, so a next board that is absent has no winning orders. */
static pc_status unite_next_boards(const chance_table *chance, table_reader *reader,
                                   const mover *moves, bitboard root, uint64_t *orders,
                                   pc_error *error)
{
    for (int piece = 0; piece < PC_PIECES; piece++) {
        placement places[MAX_PLACEMENTS];
        bool present;
        for (int i = mover_placements(moves, root, piece, false, places); i-- > 0;)
            TRY(chance_table_orders(chance, reader, board_settle(root | places[i].cells), &present,
                                    orders + piece * orders_words(STORED_ORDERS_TO_GO), error));
    }
    return PC_OK;
}

pc_status stored_orders(pc_session *session, const mover *moves, bitboard root, uint64_t queues,
                        uint64_t **orders, pc_error *error)
{
    *orders = NULL;
    int to_go = board_to_go(root, mover_lines(moves));
    if (to_go > STORED_ORDERS_TO_GO + (queues >= QUEUES_WORTH_A_STEP))
        return PC_OK;
    const chance_table *chance;
    TRY(chance_table_holding(session, root, mover_lines(moves), &chance, error));
    if (!chance)
        return PC_OK;
    *orders = job_alloc(session_job(session), orders_words(to_go), sizeof **orders, error);
    if (!*orders)
        return PC_ERR_MEMORY;
    table_reader *reader = session_reader(session);
    bool present;
    return to_go > STORED_ORDERS_TO_GO
               ? unite_next_boards(chance, reader, moves, root, *orders, error)
               : chance_table_orders(chance, reader, root, &present, *orders, error);
}
