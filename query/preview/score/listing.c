/* Threads make the locks of a round of boards; one thread then numbers the boards that they give.
 */
#include "query/preview/score/listing.h"

#include "query/preview/successors.h"

enum { GRAIN_BOARDS = OFFSPRING_PARENTS, ROUND_GRAINS = 64, LOOKAHEAD = 16 };

typedef struct {
    bitboard board;
    class_edge edge; /* with child 0 */
    uint8_t parent;  /* in its grain */
    uint8_t helds;
} lock;

typedef struct {
    _Alignas(64) lock *locks;
    size_t count, capacity;
} grain_locks;

typedef struct {
    engine *game;
    listed_layer *root, *layer, *below;
    unsigned dealt;
    int to_go;
    size_t round_first;
    const alias_map *map; /* of the layer below, for this round */
    grain_locks grains[ROUND_GRAINS];
} layer_pass;

static lock lock_of(const layer_pass *pass, size_t grain_first, const successor *next,
                    pc_piece piece, int spin)
{
    uint32_t parent = (uint32_t)(grain_first + next->parent);
    unsigned helds = pass->layer->helds[parent];
    /* A dealt piece leaves the hold as it was, and a held one leaves a dealt one there. */
    unsigned kept = (pass->dealt >> piece & 1 ? helds : 0) | (helds >> piece & 1 ? pass->dealt : 0);
    unsigned event = event_between(listed_board(pass->layer, parent), next->board, spin);
    return (lock){next->board, edge_make(piece, 0, event), (uint8_t)next->parent, (uint8_t)kept};
}

/* Three corners of a T's centre are filled, walls and floor counting, and the T fits. */
static bool may_have_spin(bitboard board, int lines)
{
    bitboard left_wall = LEFT_COLUMN, right_wall = LEFT_COLUMN << (PC_WIDTH - 1);
    bitboard left = board << 1 | left_wall, right = board >> 1 | right_wall;
    bitboard low_left = left << PC_WIDTH | FULL_ROW, low_right = right << PC_WIDTH | FULL_ROW;
    bitboard high_left = left >> PC_WIDTH | left_wall, high_right = right >> PC_WIDTH | right_wall;
    bitboard corners = (low_left & low_right & (high_left | high_right)) |
                       (high_left & high_right & (low_left | low_right));
    bitboard under = board << PC_WIDTH | FULL_ROW, over = (board | ~board_full(lines)) >> PC_WIDTH;
    bitboard hemmed_in = (left & right) | (under & over) | ((left | right) & (under | over));
    return corners & ~hemmed_in & ~board & board_full(lines);
}

/* The fast kernel has no spins, so the T is placed again. Each board that is `kept` stands there
 * once for each placement that makes it, so the locks are no more than those boards. */
static size_t add_spun_locks(const layer_pass *pass, size_t grain_first, const successor *kept,
                             size_t count, lock *out)
{
    bitboard board = listed_board(pass->layer, (uint32_t)(grain_first + kept->parent));
    placement placed[MAX_PLACEMENTS];
    int placements = mover_placements(pass->game->moves, board, PC_T, true, placed);
    size_t made = 0;
    for (int i = 0; i < placements; i++) {
        bitboard after = board_settle(board | placed[i].cells);
        const successor *next = kept;
        while (next < kept + count && next->board != after)
            next++;
        if (next < kept + count)
            out[made++] = lock_of(pass, grain_first, next, PC_T,
                                  placement_move(board, PC_T, &placed[i]).spin);
    }
    return made;
}

static size_t add_t_locks(const layer_pass *pass, size_t grain_first, const successor *next,
                          size_t count, successor *sorted, lock *out)
{
    successors_group(next, count, sorted);
    size_t made = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && sorted[end].parent == sorted[first].parent)
            end++;
        bitboard board = listed_board(pass->layer, (uint32_t)(grain_first + sorted[first].parent));
        if (may_have_spin(board, pass->game->lines))
            made += add_spun_locks(pass, grain_first, sorted + first, end - first, out + made);
        else
            for (size_t i = first; i < end; i++)
                out[made++] = lock_of(pass, grain_first, &sorted[i], PC_T, PC_SPIN_NONE);
    }
    return made;
}

static size_t place_piece(const layer_pass *pass, player *me, size_t first, size_t end,
                          pc_piece piece)
{
    bitboard boards[GRAIN_BOARDS];
    uint16_t parents[GRAIN_BOARDS];
    static const pc_piece unused[GRAIN_BOARDS];
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        boards[count] = listed_board(pass->layer, (uint32_t)i);
        parents[count] = (uint16_t)(i - first);
        count +=
            (pass->dealt | pass->layer->helds[i]) >> piece & 1 &&
            (pass->layer == pass->root || !engine_is_won(pass->game, boards[count], pass->to_go));
    }
    count = successors_make(me, (parent_list){count, boards, parents, unused}, piece, me->listed);
    return successors_sift(pass->game, pass->map, me->listed, count);
}

static pc_status make_locks(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    enum { MOST_SUCCESSORS = GRAIN_BOARDS * MAX_PLACEMENTS };
    layer_pass *pass = context;
    player *me = &pass->game->players[worker];
    grain_locks *grain = &pass->grains[first / GRAIN_BOARDS];
    first += pass->round_first;
    end += pass->round_first;
    if (!me->listed)
        me->listed = player_scratch(me, (size_t)2 * MOST_SUCCESSORS * sizeof(successor));
    grain->count = 0;
    for (pc_piece piece = 0; me->listed && piece < PC_PIECES; piece++) {
        size_t count = place_piece(pass, me, first, end, piece);
        TRY(ARRAY_REACH(grain->locks, grain->capacity, grain->count + count, pass->game->work,
                        error));
        if (piece == PC_T)
            grain->count += add_t_locks(pass, first, me->listed, count, me->listed + count,
                                        grain->locks + grain->count);
        else
            for (size_t i = 0; i < count; i++)
                grain->locks[grain->count++] =
                    lock_of(pass, first, &me->listed[i], piece, PC_SPIN_NONE);
    }
    return player_outcome(me, error);
}

static pc_status add_board(listed_layer *layer, bitboard board, unsigned helds, uint32_t *number,
                           job *work, pc_error *error)
{
    uint32_t known = layer->boards.count;
    TRY(key_set_add(&layer->boards, &board, sizeof board, number, work, error));
    if (*number == known) {
        if (known == 1u << CLASS_BITS)
            return FAIL(error, PC_ERR_LIMIT,
                        "more than %u boards can be reached with as many pieces; show more of the "
                        "queue or clear fewer lines",
                        known);
        TRY(ARRAY_REACH(layer->helds, layer->helds_capacity, known, work, error));
        layer->helds[known] = 0;
    }
    layer->helds[*number] |= (uint8_t)helds;
    return PC_OK;
}

/* `first` is where the edges of the grain's boards start; only first[0] is set so far. */
static pc_status add_edges(const layer_pass *pass, const grain_locks *grain, uint32_t *first,
                           size_t boards, pc_error *error)
{
    job *work = pass->game->work;
    listed_layer *layer = pass->layer;
    if (first[0] + grain->count > UINT32_MAX)
        return FAIL(error, PC_ERR_LIMIT, "a layer of boards has more than 2^32 edges");
    TRY(ARRAY_REACH(layer->edges, layer->edge_capacity, first[0] + grain->count, work, error));
    for (size_t i = 0; i < grain->count; i++)
        first[grain->locks[i].parent + 1]++;
    uint32_t places[GRAIN_BOARDS];
    for (size_t i = 0; i < boards; i++) {
        places[i] = first[i];
        first[i + 1] += first[i];
    }
    for (size_t i = 0; i < grain->count; i++) {
        const lock *at = &grain->locks[i], *soon = at + min_size(LOOKAHEAD, grain->count - 1 - i);
        key_set_prefetch(&pass->below->boards, &soon->board, sizeof soon->board);
        uint32_t child;
        TRY(add_board(pass->below, at->board, at->helds, &child, work, error));
        layer->edges[places[at->parent]++] = at->edge | edge_make(0, child, 0);
    }
    return PC_OK;
}

static pc_status list_layer(layer_pass *pass, pc_error *error)
{
    const size_t round = (size_t)GRAIN_BOARDS * ROUND_GRAINS, count = pass->layer->boards.count;
    job *work = pass->game->work;
    uint32_t *first = pass->layer->first = job_alloc(work, count + 1, sizeof *first, error);
    if (!first)
        return PC_ERR_MEMORY;
    pass->below->all_finishable = true;
    for (pass->round_first = 0; pass->round_first < count; pass->round_first += round) {
        size_t boards = min_size(round, count - pass->round_first);
        if (count > round)
            job_report(work, "listing boards", pass->round_first, count);
        pass->map = unpacked_map(pass->game->unpacked, pass->to_go - 1);
        pass->below->all_finishable &= pass->map != NULL;
        TRY(job_for(work, NULL, boards, GRAIN_BOARDS, make_locks, pass, error));
        for (size_t done = 0; done < boards; done += GRAIN_BOARDS)
            TRY(add_edges(pass, &pass->grains[done / GRAIN_BOARDS],
                          first + pass->round_first + done, min_size(GRAIN_BOARDS, boards - done),
                          error));
    }
    return PC_OK;
}

pc_status list_play(engine *game, const play_outline *outline, listed_layer *layers,
                    pc_error *error)
{
    uint32_t root;
    TRY(add_board(&layers[outline->to_go], outline->root, outline->helds, &root, game->work,
                  error));
    layer_pass pass = {.game = game, .root = &layers[outline->to_go]};
    pc_status status = PC_OK;
    for (pass.to_go = outline->to_go; status == PC_OK && pass.to_go > 0; pass.to_go--) {
        pass.layer = &layers[pass.to_go];
        pass.below = pass.layer - 1;
        pass.dealt = outline->dealt[pass.to_go];
        status = list_layer(&pass, error);
    }
    for (size_t i = 0; i < ROUND_GRAINS; i++)
        job_free(pass.grains[i].locks);
    return status;
}

void listed_layer_free(listed_layer *layer)
{
    key_set_free(&layer->boards);
    job_free(layer->helds);
    job_free(layer->first);
    job_free(layer->edges);
    *layer = (listed_layer){0};
}
