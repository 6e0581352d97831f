#include "query/solve/stored.h"

#include "query/lookup/lookup.h"
#include "query/lookup/orders.h"

static bool is_evenly_weighted(const pc_pattern *pattern)
{
    const pattern_node *nodes = pattern->nodes;
    uint64_t weight = nodes[pattern->root].weight / nodes[pattern->root].queues;
    for (uint32_t node = NO_QUEUES + 1; node <= pattern->root; node++)
        if (nodes[node].weight != weight * nodes[node].queues)
            return false;
    return true;
}

static pc_status look_up_orders(pc_session *session, bitboard root, int lines,
                                stored_answer *stored, pc_error *error)
{
    const chance_table *chance;
    TRY(chance_table_holding(session, root, lines, &chance, error));
    if (!chance)
        return PC_OK;
    stored->orders = job_alloc(session_job(session), orders_words(board_to_go(root, lines)),
                               sizeof *stored->orders, error);
    if (!stored->orders)
        return PC_ERR_MEMORY;
    bool present;
    return chance_table_orders(chance, session_reader(session), root, &present, stored->orders,
                               error);
}

static pc_status look_up_count(pc_session *session, bitboard root, int lines, const pc_pattern *cut,
                               stored_answer *stored, pc_error *error)
{
    pc_bag first = pattern_next_pieces(cut, cut->root);
    pc_piece held = bag_size(first) == 1 ? (pc_piece)__builtin_ctz(first) : PC_NO_PIECE;
    uint32_t start = pattern_follow(cut, &held, held != PC_NO_PIECE), number;
    const chance_table *chance = NULL;
    pc_bag bag = 0;
    TRY(pattern_as_bag(cut, start, &bag, error));
    if (bag && is_evenly_weighted(cut))
        TRY(chance_table_holding(session, root, lines, &chance, error));
    if (!chance)
        return PC_OK;
    table_reader *reader = session_reader(session);
    TRY(layered_find(&chance->layers, reader, root, &number, error));
    stored->counted = true;
    return chance_table_solved(chance, reader, board_to_go(root, lines), number, bag, held,
                               &stored->solved, error);
}

pc_status stored_look_up(pc_session *session, bitboard root, int lines, const pc_pattern *cut,
                         stored_answer *stored, pc_error *error)
{
    *stored = (stored_answer){0};
    int to_go = board_to_go(root, lines);
    /* Above the stored orders, uniting those of the next boards is slower than a search. */
    if (to_go <= STORED_ORDERS_TO_GO)
        return look_up_orders(session, root, lines, stored, error);
    /* The counts are for play with hold, and a piece to spare. */
    return cut->length > to_go ? look_up_count(session, root, lines, cut, stored, error) : PC_OK;
}
