#include <stdlib.h>

#include "query/preview/position.h"
#include "query/preview/stored.h"

static pc_choice choice_without_replies(pc_value value, pc_move move)
{
    pc_choice described = {.value = value, .move = move};
    for (int piece = 0; piece < PC_PIECES; piece++)
        described.replies[piece] = NO_MOVE;
    return described;
}

/* `chosen` is NULL for no move. */
static pc_status describe(open_position *opened, const choice *chosen, pc_choice *out,
                          pc_error *error)
{
    engine *game = &opened->game;
    pc_choice described =
        choice_without_replies(engine_value(game, opened->root.far, chosen ? chosen->value : 0),
                               chosen ? chosen->move : NO_MOVE);
    bool reveals_first = chosen && chosen->made.after.hold_spent;
    for (int piece = 0; reveals_first && piece < PC_PIECES; piece++) {
        if (!engine_deal(game, opened->root.far)->next[piece])
            continue;
        situation next = situation_reveal(game, chosen->made.after, piece);
        choice reply;
        TRY(choices_best(game, &next, opened->scratch, &reply, error));
        described.replies[piece] = reply.move;
    }
    *out = described;
    return PC_OK;
}

static pc_status search_best(open_position *opened, pc_choice *best, pc_error *error)
{
    const choice *chosen;
    TRY(choices_weigh(&opened->game, &opened->root, opened->moves, false, &chosen, error));
    return describe(opened, chosen, best, error);
}

pc_status pc_best(pc_session *session, const pc_position *position, pc_choice *best,
                  pc_error *error)
{
    job_begin(session_job(session));
    bitboard board;
    TRY(position_check(position, &board, error));
    bool found;
    pc_value value;
    pc_move move;
    TRY(stored_start(session, position, board, &found, &value, &move, error));
    if (found) {
        *best = choice_without_replies(value, move);
        return PC_OK;
    }
    open_position opened;
    pc_status status = position_open(&opened, session, position, board, error);
    if (status == PC_OK)
        status = search_best(&opened, best, error);
    position_close(&opened);
    return status;
}

static int best_first(const void *left, const void *right)
{
    const choice *a = left, *b = right;
    if (a->value != b->value)
        return a->value > b->value ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

static pc_status search_choices(open_position *opened, pc_choice *choices, size_t *count,
                                pc_error *error)
{
    choice_list *moves = opened->moves;
    const choice *chosen;
    TRY(choices_weigh(&opened->game, &opened->root, moves, true, &chosen, error));
    qsort(moves->items, moves->count, sizeof moves->items[0], best_first);
    pc_choice described[PC_MAX_CHOICES];
    for (size_t i = 0; i < moves->count; i++)
        TRY(describe(opened, &moves->items[i], &described[i], error));
    memcpy(choices, described, moves->count * sizeof *choices);
    *count = moves->count;
    return PC_OK;
}

pc_status pc_best_choices(pc_session *session, const pc_position *position,
                          pc_choice choices[PC_MAX_CHOICES], size_t *count, pc_error *error)
{
    job_begin(session_job(session));
    bitboard board;
    TRY(position_check(position, &board, error));
    open_position opened;
    pc_status status = position_open(&opened, session, position, board, error);
    if (status == PC_OK)
        status = search_choices(&opened, choices, count, error);
    position_close(&opened);
    return status;
}
