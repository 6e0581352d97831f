#include "query/preview/successors.h"

/* Sets each board's alias to its class. Memory is fetched a pass ahead, since waiting for it is
 * most of the cost. */
static void find_classes(class_map map, successor *boards, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        boards[i].alias = (uint32_t)class_map_bucket(&map, (uint64_t)boards[i].board);
        class_map_prefetch(&map, boards[i].alias);
    }
    struct {
        uint32_t which, bucket;
    } spilt[MAX_PLACEMENTS * EXPAND_BOARDS];
    size_t spilt_count = 0;
    for (size_t i = 0; i < count; i++) {
        spilt[spilt_count].which = (uint32_t)i;
        spilt[spilt_count].bucket = (uint32_t)class_map_next(&map, boards[i].alias);
        boards[i].alias = class_map_probe(&map, boards[i].alias, (uint64_t)boards[i].board);
        spilt_count += boards[i].alias == CLASS_FURTHER_ON;
    }
    for (size_t i = 0; i < spilt_count; i++)
        class_map_prefetch(&map, spilt[i].bucket);
    for (size_t i = 0; i < spilt_count; i++) {
        successor *next = &boards[spilt[i].which];
        next->alias = class_map_find_from(&map, spilt[i].bucket, (uint64_t)next->board);
    }
}

static size_t keep_listed(const engine *game, const class_map *map, successor *boards, size_t count)
{
    find_classes(*map, boards, count);
    /* Winning orders say nothing of a two-line clear. */
    bitboard alone_up_to = game->two_line && game->lines == 4 ? board_full(2) : 0;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        successor next = boards[i];
        bool is_listed = next.alias != NO_CLASS;
        if (!map->same_orders || next.board <= alone_up_to)
            next.alias = 0;
        boards[kept] = next;
        kept += is_listed;
    }
    return kept;
}

size_t successors_of(player *me, const bitboard *boards, int count, int to_go, pc_piece piece,
                     successor *out)
{
    if (piece == PC_NO_PIECE || !player_continues(me, count))
        return 0;
    if (!me->expanded)
        me->expanded = player_scratch(me, sizeof *me->expanded);
    expansion *expanded = me->expanded;
    if (!expanded)
        return 0;
    mover_expand(me->game->moves, boards, count, piece, expanded);
    size_t made = 0;
    for (int i = 0; i < count; i++)
        for (; made < expanded->first[i + 1]; made++)
            out[made] = (successor){.board = expanded->boards[made], .parent = i};
    const class_map *map = classes_map(me->game->classes, to_go - 1);
    return map ? keep_listed(me->game, map, out, made) : made;
}

static bool some_piece_finishes(player *me, bitboard board, int to_go)
{
    successor next[MAX_PLACEMENTS];
    for (int piece = 0; piece < PC_PIECES; piece++) {
        size_t count = successors_of(me, &board, 1, to_go, piece, next);
        for (size_t i = 0; i < count; i++)
            if (board_is_finishable(me, next[i].board, to_go - 1))
                return true;
    }
    return false;
}

bool board_is_finishable(player *me, bitboard board, int to_go)
{
    engine *game = me->game;
    if (to_go == 0)
        return true;
    const class_map *map = classes_map(game->classes, to_go);
    if (map)
        return class_map_find(map, (uint64_t)board) != NO_CLASS;
    cache_key key = cache_key_of(board, 1, 0);
    uint64_t finishable;
    if (!cache_get(&game->finishable, &key, 0, 1, &finishable)) {
        finishable = board_may_clear(board, game->lines) && some_piece_finishes(me, board, to_go);
        player_remember(me, &game->finishable, &key, &finishable);
    }
    return finishable;
}
