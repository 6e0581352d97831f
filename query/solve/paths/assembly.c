/* Building an assembler's graph. */
#include "query/solve/paths/assembly_graph.h"

typedef struct {
    uint32_t placed; /* bit i for tile i */
    build_progress progress;
} assembly_state;

enum { STATES_A_CHECK = 4096 };

pc_status assembler_new(pc_session *session, assembler **maker, pc_error *error)
{
    *maker = job_alloc(session_job(session), 1, sizeof **maker, error);
    if (!*maker)
        return PC_ERR_MEMORY;
    (*maker)->session = session;
    (*maker)->work = session_job(session);
    return PC_OK;
}

void assembler_free(assembler *maker)
{
    if (!maker)
        return;
    key_set_free(&maker->states);
    job_free(maker->nodes);
    job_free(maker->edges);
    job_free(maker->chunks);
    job_free(maker);
}

static pc_status create_kept(pc_session *session, const void *argument, void **state,
                             pc_error *error)
{
    (void)argument;
    assembler *maker;
    TRY(assembler_new(session, &maker, error));
    *state = maker;
    return PC_OK;
}

static void destroy_kept(void *state)
{
    assembler_free(state);
}

pc_status session_assembler(pc_session *session, assembler **maker, pc_error *error)
{
    static const attachment kept = {create_kept, destroy_kept};
    void *state;
    TRY(session_state(session, &kept, NULL, &state, error));
    *maker = state;
    return PC_OK;
}

const placement *assembler_lock(assembler *maker, bitboard board, pc_piece piece, bitboard cells)
{
    lock_memo *memo = &maker->memos[(board_hash(board) ^ board_hash(~cells) >> 7) % LOCK_MEMOS];
    if (memo->board == board && memo->found.cells == cells)
        return &memo->found;
    *memo = (lock_memo){board, {.cells = cells}};
    placement all[MAX_PLACEMENTS];
    int count = mover_placements(maker->moves, board, piece, piece == PC_T, all);
    for (int i = 0; i < count; i++)
        if (all[i].cells == cells) {
            memo->found = all[i];
            memo->found.spins |= 1 << PC_SPIN_NONE;
        }
    return &memo->found;
}

static bool falls_straight(bitboard board, bitboard cells)
{
    cells |= cells << PC_WIDTH;
    cells |= cells << 2 * PC_WIDTH;
    cells |= cells << 4 * PC_WIDTH;
    cells |= cells << 8 * PC_WIDTH;
    return !(cells & board);
}

/* Fills in the step, given its piece and the pieces left. False if the piece cannot lock there. */
static bool describe_step(assembler *maker, bitboard board, bitboard cells, build_step *step)
{
    if (!(cells & (board << PC_WIDTH | FULL_ROW)))
        return false;
    step->hard_drop = falls_straight(board, cells);
    bool wants_spin = step->piece == PC_T && conditions_need_spins(&maker->conditions);
    if (!step->hard_drop || wants_spin) {
        unsigned spins = assembler_lock(maker, board, step->piece, cells)->spins;
        if (!spins)
            return false;
        step->spin = (uint8_t)(31 - __builtin_clz(spins));
    }
    bitboard full = board_full_rows(board | cells);
    step->rows = board_count(full & ~board_full_rows(board));
    step->empties_board = step->rows && (board | cells) == full * FULL_ROW;
    return true;
}

static pc_status reach_state(assembler *maker, assembly_state state, bitboard board,
                             piece_counts played, uint32_t *number, pc_error *error)
{
    uint32_t known = maker->states.count;
    TRY(ARRAY_REACH(maker->nodes, maker->node_capacity, known, maker->work, error));
    TRY(key_set_add(&maker->states, &state, sizeof state, number, maker->work, error));
    if (*number == known)
        maker->nodes[known] =
            (assembly_node){.board = board,
                            .played = played,
                            .finished = counts_total(played) == maker->setup.count};
    return PC_OK;
}

static pc_status expand_node(assembler *maker, uint32_t number, pc_error *error)
{
    assembly_state state;
    memcpy(&state, key_set_key(&maker->states, number, sizeof state), sizeof state);
    bitboard board = maker->nodes[number].board;
    piece_counts played = maker->nodes[number].played;
    bitboard cleared = board_full_rows(board), settled = board_settle(board);
    uint32_t left = ~state.placed & ((1u << maker->setup.count) - 1);
    int pieces_left = __builtin_popcount(left);
    maker->nodes[number].first_edge = (uint32_t)maker->edge_count;
    for (; left; left &= left - 1) {
        assembly_edge edge = {.tile = (uint32_t)__builtin_ctz(left)};
        const tile *next = &maker->setup.tiles[edge.tile];
        if (maker->skipped_rows[edge.tile] & ~cleared)
            continue;
        bitboard cells = cleared ? cells_settled(next->cells, board) : next->cells;
        build_step step = {.piece = next->piece, .pieces_left = pieces_left};
        assembly_state after = {state.placed | 1u << edge.tile, state.progress};
        if (!describe_step(maker, settled, cells, &step) ||
            !conditions_advance(&maker->conditions, &step, &after.progress))
            continue;
        TRY(reach_state(maker, after, board | next->cells, played + one_piece(next->piece),
                        &edge.target, error));
        TRY(ARRAY_REACH(maker->edges, maker->edge_capacity, maker->edge_count, maker->work, error));
        maker->edges[maker->edge_count++] = edge;
    }
    maker->nodes[number].end_edge = (uint32_t)maker->edge_count;
    return PC_OK;
}

static void drop_dead_ends(assembler *maker)
{
    for (uint32_t number = maker->states.count; number-- > 0;) {
        assembly_node *node = &maker->nodes[number];
        uint32_t kept = node->first_edge;
        for (uint32_t i = node->first_edge; i < node->end_edge; i++)
            if (node_is_live(&maker->nodes[maker->edges[i].target]))
                maker->edges[kept++] = maker->edges[i];
        node->end_edge = kept;
    }
}

static pc_status pick_mover(assembler *maker, pc_error *error)
{
    int lines = tiling_height(&maker->setup);
    lines = lines < 4 ? 4 : lines;
    if (!maker->movers[lines])
        TRY(session_mover(maker->session, lines, &maker->movers[lines], error));
    maker->moves = maker->movers[lines];
    return PC_OK;
}

pc_status assembler_load(assembler *maker, const tiling *setup, const pc_conditions *conditions,
                         pc_error *error)
{
    maker->setup.start = setup->start;
    maker->setup.count = setup->count;
    for (int i = 0; i < setup->count; i++) {
        maker->setup.tiles[i] = setup->tiles[i];
        maker->skipped_rows[i] = cells_skipped_rows(setup->tiles[i].cells);
    }
    maker->conditions = conditions ? *conditions : (pc_conditions){0};
    key_set_clear(&maker->states, sizeof(assembly_state));
    maker->edge_count = 0;
    TRY(pick_mover(maker, error));
    uint32_t number;
    TRY(reach_state(maker, (assembly_state){0}, setup->start, 0, &number, error));
    for (; number < maker->states.count; number++) {
        if (number % STATES_A_CHECK == STATES_A_CHECK - 1)
            TRY(job_check(maker->work, error));
        TRY(expand_node(maker, number, error));
    }
    drop_dead_ends(maker);
    return PC_OK;
}

pc_status assembler_reload(pc_session *session, const tiling *setup,
                           const pc_conditions *conditions, assembler **maker, pc_error *error)
{
    TRY(session_assembler(session, maker, error));
    job *work = session_job(session);
    double deadline = work->deadline;
    work->deadline = 0;
    pc_status status = assembler_load(*maker, setup, conditions, error);
    work->deadline = deadline;
    return status;
}

bool assembler_can_build(const assembler *maker)
{
    return maker->states.count && node_is_live(&maker->nodes[0]);
}
