#include "query/preview/score/finishable.h"

#include "query/preview/successors.h"

static bool some_piece_finishes(player *me, bitboard board, int to_go)
{
    successor next[MAX_PLACEMENTS];
    for (int piece = 0; piece < PC_PIECES; piece++) {
        size_t count = successors_of_board(me, board, piece, PC_NO_PIECE, next);
        count = successors_sift(me->game, unpacked_map(me->game->unpacked, to_go - 1), next, count);
        for (size_t i = 0; i < count; i++)
            if (board_is_finishable(me, next[i].board, to_go - 1))
                return true;
    }
    return false;
}

bool board_is_finishable(player *me, bitboard board, int to_go)
{
    engine *game = me->game;
    if (engine_is_won(game, board, to_go))
        return true;
    const alias_map *map = unpacked_map(game->unpacked, to_go);
    if (map)
        return alias_map_find(map, (uint64_t)board) != NO_ALIAS;
    cache_key key = cache_key_of(board, 1, 0);
    uint64_t finishable;
    if (!cache_get(&game->finishable, &key, 0, 1, &finishable)) {
        finishable = board_may_clear(board, game->lines) && some_piece_finishes(me, board, to_go);
        player_remember(me, &game->finishable, &key, &finishable);
    }
    return finishable;
}
