#include "tests/query/preview/oracle.h"

#include <criterion/criterion.h>

#include "game/notation/scoring/scoring_file.h"
#include "query/session.h"
#include "tests/support/scratch.h"

static void write_deals(oracle_game *game, oracle_deal deal, int place, int length)
{
    if (place == length) {
        game->deals[game->count++] = deal;
        return;
    }
    for (int piece = 0; piece < PC_PIECES; piece++) {
        oracle_deal longer = deal;
        longer.pieces[place] = (pc_piece)piece;
        longer.bag = bag_deal(deal.bag, piece);
        if (bag_has(deal.bag, piece))
            write_deals(game, longer, place + 1, length);
    }
}

oracle_game oracle_game_of(pc_session *session, const pc_position *position, oracle_state *start)
{
    oracle_game game = {.objective = position->objective,
                        .two_line = position->two_line,
                        .weights = position->weights};
    cr_assert_eq(session_mover(session, position->board.lines, &game.moves, NULL), PC_OK);
    cr_assert_eq(scoring_load(NULL, &game.points, NULL), PC_OK);
    bitboard board = board_settle(board_cells(position->board));
    int length = board_to_go(board, position->board.lines) + (position->held == PC_NO_PIECE);
    int known = position->queue_length;
    oracle_deal deal = {.bag = position->bag ? position->bag : PC_FULL_BAG};
    for (; known > length; known--)
        deal.bag = (deal.bag == PC_FULL_BAG ? 0 : deal.bag) | 1 << position->queue[known - 1];
    memset(deal.pieces, PC_NO_PIECE, sizeof deal.pieces);
    memcpy(deal.pieces, position->queue, known);
    game.deals = scratch_keep(calloc(bag_deal_count(deal.bag, length - known), sizeof deal));
    write_deals(&game, deal, known, length);
    *start =
        (oracle_state){.board = board,
                       .held = position->held,
                       .seen = known,
                       .end = game.count,
                       .hold_spent = position->hold_spent,
                       .chain = {.combo = position->combo, .back_to_back = position->back_to_back}};
    return game;
}

pc_value value_sum(pc_value a, pc_value b)
{
    return (pc_value){a.total + b.total, a.solved + b.solved, a.points + b.points, a.cost + b.cost};
}

static pc_value better(pc_value a, pc_value b)
{
    if (a.cost != b.cost)
        return a.cost < b.cost ? a : b;
    return a.solved + a.points > b.solved + b.points ? a : b;
}

static bool is_full(const oracle_game *game, bitboard board)
{
    return board == board_full(mover_lines(game->moves));
}

bool oracle_is_won(const oracle_game *game, const oracle_state *at)
{
    bool has_placed = at->taken > 0 && !at->hold_spent;
    return is_full(game, at->board) || (has_placed && game->two_line && at->board == board_full(2));
}

static uint64_t cost_of(const oracle_game *game, const oracle_state *at, const oracle_deal *deal)
{
    const uint64_t *row = game->weights->cost[deal->bag];
    uint64_t least = row[0];
    for (int piece = 1; piece < PC_PIECES; piece++)
        least = row[piece] < least ? row[piece] : least;
    if (is_full(game, at->board))
        return row[at->held == PC_NO_PIECE ? deal->pieces[at->taken] : at->held] - least;
    return oracle_is_won(game, at) ? 0 : PC_FAILURE_COST - least;
}

pc_value oracle_end(const oracle_game *game, const oracle_state *at)
{
    pc_value value = {.total = at->end - at->first};
    if (game->objective != PC_OBJECTIVE_SCORE && oracle_is_won(game, at))
        value.solved = value.total;
    for (size_t i = at->first; game->objective == PC_OBJECTIVE_SAVES && i < at->end; i++)
        value.cost += cost_of(game, at, &game->deals[i]);
    return value;
}

static bool can_be_finished(const oracle_game *game, bitboard board)
{
    if (is_full(game, board))
        return true;
    if (!board_may_clear(board, mover_lines(game->moves)))
        return false;
    placement placed[MAX_PLACEMENTS];
    for (int piece = 0; piece < PC_PIECES; piece++)
        for (int i = mover_placements(game->moves, board, piece, false, placed); i-- > 0;)
            if (can_be_finished(game, board_settle(board | placed[i].cells)))
                return true;
    return false;
}

static pc_piece take(const oracle_game *game, oracle_state *at)
{
    return game->deals[at->first].pieces[at->taken++];
}

static int32_t lock(const oracle_game *game, oracle_state *at, const placement *placed)
{
    int before = board_cleared_rows(at->board);
    at->board = board_settle(at->board | placed->cells);
    at->hold_spent = false;
    int after = board_cleared_rows(at->board);
    int spin = PC_SPIN_FULL;
    while (spin > PC_SPIN_NONE && !(placed->spins >> spin & 1))
        spin--;
    int32_t points = scoring_base(&game->points, &at->chain, after - before, spin,
                                  at->board == board_full(after));
    return game->objective == PC_OBJECTIVE_SCORE ? points : 0;
}

pc_value oracle_reveal(const oracle_game *game, oracle_state at)
{
    pc_value sum = {0};
    oracle_state next = at;
    next.seen++;
    for (; next.first < at.end; next.first = next.end) {
        const oracle_deal *deals = game->deals;
        next.end = next.first + 1;
        while (next.end < at.end &&
               deals[next.end].pieces[at.seen] == deals[next.first].pieces[at.seen])
            next.end++;
        sum = value_sum(sum, oracle_value(game, next));
    }
    return sum;
}

static pc_value value_after(const oracle_game *game, oracle_state at, int32_t points)
{
    pc_value value = oracle_is_won(game, &at) ? oracle_end(game, &at) : oracle_reveal(game, at);
    value.points += value.total * (uint64_t)points;
    return value;
}

static pc_value best_placement(const oracle_game *game, oracle_state at, pc_piece piece,
                               pc_value best)
{
    placement placed[MAX_PLACEMENTS];
    int count =
        piece == PC_NO_PIECE ? 0 : mover_placements(game->moves, at.board, piece, true, placed);
    for (int i = 0; i < count; i++) {
        oracle_state next = at;
        int32_t points = lock(game, &next, &placed[i]);
        bool worth_trying = game->objective == PC_OBJECTIVE_SCORE
                                ? oracle_is_won(game, &next) || can_be_finished(game, next.board)
                                : board_may_clear(next.board, mover_lines(game->moves));
        if (worth_trying)
            best = better(best, value_after(game, next, points));
    }
    return best;
}

pc_value oracle_value(const oracle_game *game, oracle_state at)
{
    pc_value best = oracle_end(game, &at);
    pc_piece held = at.held, current = take(game, &at);
    best = best_placement(game, at, current, best);
    if (game->avoid_hold || at.hold_spent)
        return best;
    at.held = current;
    if (held != PC_NO_PIECE)
        return best_placement(game, at, held, best);
    at.hold_spent = true;
    return better(best, oracle_reveal(game, at));
}

static bitboard cells_of(pc_move move, bitboard board)
{
    pc_cell cells[4];
    pc_move_cells(move, cells);
    bitboard covered = 0;
    for (int i = 0; i < 4; i++)
        covered |= board_cell(cells[i].x, cells[i].y + board_cleared_rows(board));
    return covered;
}

int32_t oracle_play(const oracle_game *game, oracle_state *at, pc_move move)
{
    pc_piece piece = take(game, at);
    if (move.hold) {
        cr_assert(!at->hold_spent, "hold is pressed twice");
        pc_piece held = at->held;
        at->held = piece;
        piece = held;
        at->hold_spent = true;
    }
    if (piece == PC_NO_PIECE && move.piece == PC_NO_PIECE)
        return 0;
    if (piece == PC_NO_PIECE)
        piece = take(game, at);
    placement placed[MAX_PLACEMENTS];
    int count = mover_placements(game->moves, at->board, piece, true, placed), i = 0;
    while (i < count && placed[i].cells != cells_of(move, at->board))
        i++;
    if (move.piece != piece || i == count)
        cr_assert_fail("the move is not legal");
    return lock(game, at, &placed[i]);
}

pc_value oracle_move_value(const oracle_game *game, oracle_state at, pc_move move)
{
    int32_t points = oracle_play(game, &at, move);
    return value_after(game, at, points);
}
