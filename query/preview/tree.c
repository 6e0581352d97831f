#include "game/support/array.h"
#include "query/preview/position.h"

enum { MAX_TREE_STEPS = 1 << 21 };

typedef struct {
    open_position opened;
    pc_step *steps;
    size_t count, capacity;
} tree;

static pc_status add_step(tree *grown, const situation *at, const choice *chosen, pc_error *error)
{
    const engine *game = &grown->opened.game;
    if (grown->count == MAX_TREE_STEPS)
        return FAIL(error, PC_ERR_LIMIT, "the decision tree has more than %d positions",
                    MAX_TREE_STEPS);
    TRY(ARRAY_REACH(grown->steps, grown->capacity, grown->count, game->work, error));
    pc_step *step = &grown->steps[grown->count++];
    *step = (pc_step){.board = board_public(at->board, game->lines),
                      .held = at->held,
                      .move = chosen->move,
                      .value = engine_value(game, at->far, chosen->value)};
    for (situation rest = *at; rest.near != rest.far;)
        step->queue[step->queue_length++] = situation_take(game, &rest);
    return PC_OK;
}

static pc_status grow_from(tree *grown, const situation *at, const choice *chosen, pc_error *error)
{
    engine *game = &grown->opened.game;
    size_t number = grown->count;
    TRY(add_step(grown, at, chosen, error));
    bool moves = chosen->move.piece != PC_NO_PIECE || chosen->move.hold;
    if (!moves || outcome_is_won(game, &chosen->made))
        return PC_OK;
    const situation *after = &chosen->made.after;
    for (unsigned rest = situation_reveals(game, after); rest; rest &= rest - 1) {
        pc_piece piece = (pc_piece)__builtin_ctz(rest);
        situation next = situation_reveal(game, *after, piece);
        choice reply;
        TRY(choices_best(game, &next, grown->opened.scratch, &reply, error));
        TRY(job_check(game->work, error));
        grown->steps[number].next[piece] = (uint32_t)grown->count;
        TRY(grow_from(grown, &next, &reply, error));
    }
    return PC_OK;
}

static pc_status grow(tree *grown, pc_error *error)
{
    open_position *opened = &grown->opened;
    const choice *chosen;
    TRY(choices_weigh(&opened->game, &opened->root, opened->moves, false, &chosen, error));
    return grow_from(grown, &opened->root, chosen ? chosen : &(choice){.move = NO_MOVE}, error);
}

pc_status pc_best_tree(pc_session *session, const pc_position *position, pc_step **steps,
                       size_t *count, pc_error *error)
{
    job_begin(session_job(session));
    bitboard board;
    TRY(position_check(position, &board, error));
    tree grown = {0};
    pc_status status = position_open(&grown.opened, session, position, board, error);
    if (status == PC_OK)
        status = grow(&grown, error);
    position_close(&grown.opened);
    if (status != PC_OK) {
        job_free(grown.steps);
        return status;
    }
    *steps = grown.steps;
    *count = grown.count;
    return PC_OK;
}

void pc_best_tree_free(pc_step *steps)
{
    job_free(steps);
}
