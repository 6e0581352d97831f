#include "query/openers/line_graph.h"

#include "query/lookup/graph.h"

_Static_assert(sizeof(line_position) == 32, "a position has no unset bytes");

enum { MAX_CLEAR_STARTS = 2000 };

typedef struct {
    line_graph *graph;
    const line_request *request;
    const opener *entry;
    const line_movers *movers;
    job *work;
    const key_set *clearable; /* settled boards on the way to the closing clear */
    key_set listed;           /* the same, unless the request gives them */
    int clear_starts;
} line_maker;

/* One piece's placements at one position. */
typedef struct {
    line_position from;
    const book_step *step;
    pc_piece piece;
    bitboard board; /* the stack, on the rows that the closing clear has taken so far */
    int count;
    placement placements[MAX_PLACEMENTS];
} turn;

pc_status line_movers_for(pc_session *session, const opener *entry, line_movers *movers,
                          pc_error *error)
{
    *movers = (line_movers){0};
    int lines = entry->steps[entry->step_count - 1].lines;
    if (lines)
        TRY(session_mover(session, lines, &movers->by_lines[lines], error));
    return session_mover(session, PC_BOOK_ROWS, &movers->by_lines[PC_BOOK_ROWS], error);
}

static pc_status add_position(line_maker *maker, const line_position *position, uint32_t *number,
                              pc_error *error)
{
    if (maker->graph->positions.count >= MAX_LINE_POSITIONS)
        return FAIL(error, PC_ERR_LIMIT, "'%s' passes through more than %d positions",
                    maker->entry->name, MAX_LINE_POSITIONS);
    return key_set_add(&maker->graph->positions, position, sizeof *position, number, maker->work,
                       error);
}

/* `next` holds the step's own progress. A move is dropped if it ends a step that it fails. */
static pc_status add_move(line_maker *maker, const turn *now, const placement *placed, int spin,
                          line_position next, pc_error *error)
{
    line_move made = {.move = placement_move(now->board, now->piece, placed)};
    made.move.spin = (uint8_t)spin;
    bitboard after = board_settle(now->board | placed->cells);
    made.rows = (uint8_t)(board_cleared_rows(after) - now->from.cleared);
    next.stack = stack_of(after);
    made.empties = !next.stack;
    next.placed++;
    next.placed_in_step++;
    next.met |= feat_is_met(now->step->wanted, spin, made.rows);
    bool last = next.placed_in_step == now->step->pieces;
    bool done = next.met && (last || now->step->kind == STEP_FEAT);
    if (now->step->kind == STEP_CLEAR) {
        next.cleared += made.rows;
        done = next.cleared == now->step->lines;
    }
    if (last && !done)
        return PC_OK;
    if (done)
        next = (line_position){next.stack, .mirrored = next.mirrored, .step = next.step + 1,
                               .placed = next.placed};
    line_graph *graph = maker->graph;
    TRY(add_position(maker, &next, &made.target, error));
    TRY(ARRAY_REACH(graph->moves, graph->move_capacity, graph->move_count, maker->work, error));
    graph->moves[graph->move_count++] = made;
    return PC_OK;
}

/* A better spin never scores less, nor misses a feat that a lesser one meets. */
static pc_status add_best_spin(line_maker *maker, const turn *now, const placement *placed,
                               line_position next, pc_error *error)
{
    int spin = placed->spins > 1 ? 31 - __builtin_clz(placed->spins) : PC_SPIN_NONE;
    return add_move(maker, now, placed, spin, next, error);
}

static pc_status add_way_moves(line_maker *maker, const turn *now, size_t number, pc_error *error)
{
    const tiling *drawn = &now->step->ways.items[number];
    tiling way = now->from.mirrored ? tiling_mirror(drawn) : *drawn;
    bitboard filled = way.start;
    for (int i = 0; i < way.count; i++)
        if (now->from.tiles >> i & 1)
            filled |= way.tiles[i].cells;
    if (stack_of(filled) != now->from.stack)
        return PC_OK;
    int gone = board_cleared_rows(board_settle(filled));
    for (int i = 0; i < way.count; i++) {
        if (now->from.tiles >> i & 1 || way.tiles[i].piece != now->piece)
            continue;
        bitboard cells = cells_settled(way.tiles[i].cells, filled) >> PC_WIDTH * gone;
        line_position next = now->from;
        next.tiles |= 1u << i;
        next.way = (uint16_t)(number + 1);
        for (int k = 0; k < now->count; k++)
            if (now->placements[k].cells == cells)
                TRY(add_best_spin(maker, now, &now->placements[k], next, error));
    }
    return PC_OK;
}

static pc_status add_turn(line_maker *maker, const turn *now, pc_error *error)
{
    if (now->step->kind == STEP_SHAPE) {
        size_t way = now->from.way;
        for (size_t i = way ? way - 1 : 0; i < (way ? way : now->step->ways.count); i++)
            TRY(add_way_moves(maker, now, i, error));
        return PC_OK;
    }
    for (int i = 0; i < now->count; i++) {
        bitboard after = board_settle(now->board | now->placements[i].cells);
        if (now->step->kind == STEP_FEAT ||
            key_set_find(maker->clearable, &after, sizeof after) != NO_KEY)
            TRY(add_best_spin(maker, now, &now->placements[i], now->from, error));
    }
    return PC_OK;
}

/* Skips the placements of a piece that the step has no use for. */
static bool piece_can_help(const turn *now)
{
    const book_step *step = now->step;
    if (step->kind == STEP_FEAT && now->from.placed_in_step + 1 == step->pieces)
        return now->piece == (step->wanted == FEAT_QUAD ? PC_I : PC_T);
    if (step->kind != STEP_SHAPE)
        return true;
    const tiling *way = &step->ways.items[now->from.way ? now->from.way - 1 : 0];
    pc_piece drawn = now->from.mirrored ? mirrored_piece(now->piece) : now->piece;
    for (int i = 0; i < way->count; i++)
        if (!(now->from.tiles >> i & 1) && way->tiles[i].piece == drawn)
            return true;
    return false;
}

static bool piece_can_come(const line_request *request, const turn *now)
{
    size_t in_reach = min_size(request->queue_length, (size_t)now->from.placed + 2);
    return !request->queue || memchr(request->queue, now->piece, in_reach);
}

static pc_status list_clearable(line_maker *maker, bitboard stack, int lines, pc_error *error)
{
    bitboard settled = 0;
    if (maker->clearable != &maker->listed ||
        board_accept(board_public(stack, lines), &settled, NULL) != PC_OK)
        return PC_OK;
    if (board_to_go(settled, lines) > MAX_CLEAR_PIECES || ++maker->clear_starts > MAX_CLEAR_STARTS)
        return FAIL(error, PC_ERR_LIMIT,
                    "the clear of '%s' may take at most %d pieces and start from at most %d boards",
                    maker->entry->name, MAX_CLEAR_PIECES, MAX_CLEAR_STARTS);
    board_graph boards = {0};
    pc_status status =
        graph_list(&boards, maker->movers->by_lines[lines], settled, maker->work, error);
    for (int to_go = 0; to_go <= boards.to_go; to_go++)
        for (uint32_t i = 0, number; status == PC_OK && i < boards.layers[to_go].count; i++)
            status = key_set_add(&maker->listed, &boards.layers[to_go].boards[i], sizeof(bitboard),
                                 &number, maker->work, error);
    graph_free(&boards);
    return status;
}

static pc_status expand(line_maker *maker, uint32_t number, pc_error *error)
{
    line_graph *graph = maker->graph;
    turn now;
    now.from = *line_position_at(graph, number);
    bool open = now.from.step < graph->steps;
    now.step = &maker->entry->steps[open ? now.from.step : 0];
    int lines = now.step->kind == STEP_CLEAR ? now.step->lines : PC_BOOK_ROWS;
    if (open && now.step->kind == STEP_CLEAR && !now.from.placed_in_step) {
        open = !(now.from.stack & ~board_full(lines));
        TRY(list_clearable(maker, now.from.stack, lines, error));
    }
    now.board = now.from.stack << PC_WIDTH * now.from.cleared | board_full(now.from.cleared);
    size_t at = (size_t)number * PC_PIECES;
    TRY(ARRAY_REACH(graph->first, graph->first_capacity, at + PC_PIECES, maker->work, error));
    for (now.piece = 0; now.piece < PC_PIECES; now.piece++) {
        graph->first[at + now.piece] = (uint32_t)graph->move_count;
        if (!open || !piece_can_come(maker->request, &now) || !piece_can_help(&now))
            continue;
        now.count = mover_placements(maker->movers->by_lines[lines], now.board, now.piece,
                                     now.piece == PC_T, now.placements);
        TRY(add_turn(maker, &now, error));
    }
    graph->first[at + PC_PIECES] = (uint32_t)graph->move_count;
    return number % 256 ? PC_OK : job_check(maker->work, error);
}

/* From the last position back, moving the moves that stay to the end of their array. */
static void drop_dead_ends(line_graph *graph)
{
    uint32_t kept = (uint32_t)graph->move_count, end = kept;
    for (size_t at = (size_t)graph->positions.count * PC_PIECES; at-- > 0;) {
        for (; end > graph->first[at]; end--) {
            line_move move = graph->moves[end - 1];
            if (!line_is_alive(graph, move.target))
                continue;
            graph->moves[--kept] = move;
            int placed = line_position_at(graph, move.target)->placed;
            if (placed > graph->most_pieces)
                graph->most_pieces = placed;
        }
        graph->first[at] = kept;
    }
}

static pc_status explore(line_maker *maker, pc_error *error)
{
    const line_request *request = maker->request;
    line_graph *graph = maker->graph;
    for (uint8_t side = 0; side < 2; side++) {
        line_position root = {side ? board_mirror(request->start) : request->start,
                              .mirrored = side};
        uint32_t number = 0;
        if (request->sides >> side & 1)
            TRY(add_position(maker, &root, &number, error));
    }
    graph->roots = graph->positions.count;
    for (uint32_t number = 0; number < graph->positions.count; number++)
        TRY(expand(maker, number, error));
    drop_dead_ends(graph);
    return PC_OK;
}

pc_status line_graph_make(line_graph *graph, const line_request *request, const line_movers *movers,
                          job *work, pc_error *error)
{
    *graph = (line_graph){.steps = request->steps};
    line_maker maker = {graph, request, request->entry, movers, .work = work};
    maker.clearable = request->clearable ? request->clearable : &maker.listed;
    pc_status status = explore(&maker, error);
    key_set_free(&maker.listed);
    return status;
}

void line_graph_free(line_graph *graph)
{
    key_set_free(&graph->positions);
    job_free(graph->first);
    job_free(graph->moves);
    *graph = (line_graph){0};
}

typedef struct {
    const line_graph *graph;
    const pc_piece *end;
    int step;
} follower;

static size_t follow(const follower *way, uint32_t from, pc_piece held, const pc_piece *queue,
                     pc_move *moves);

static size_t follow_piece(const follower *way, uint32_t from, pc_piece piece, pc_piece held,
                           const pc_piece *queue, pc_move *moves)
{
    const uint32_t *range = line_moves_of(way->graph, from, piece);
    for (uint32_t i = range[0]; i < range[1]; i++) {
        const line_move *next = &way->graph->moves[i];
        *moves = next->move;
        if (line_position_at(way->graph, next->target)->step > way->step)
            return 1;
        size_t more = follow(way, next->target, held, queue, moves + 1);
        if (more)
            return more + 1;
    }
    return 0;
}

/* Past the end of the queue, the held piece is swapped for whatever comes. */
static size_t follow(const follower *way, uint32_t from, pc_piece held, const pc_piece *queue,
                     pc_move *moves)
{
    bool more = queue < way->end;
    pc_piece current = more ? *queue++ : PC_NO_PIECE;
    size_t count = more ? follow_piece(way, from, current, held, queue, moves) : 0;
    if (count)
        return count;
    if (held == PC_NO_PIECE && queue < way->end)
        held = *queue++;
    if (held == PC_NO_PIECE || held == current)
        return 0;
    count = follow_piece(way, from, held, current, queue, moves);
    moves->hold = true;
    return count;
}

size_t line_follow(const line_graph *graph, uint32_t from, pc_piece held, const pc_piece *queue,
                   size_t length, pc_move moves[PC_MAX_TO_GO])
{
    follower way = {graph, queue + length, line_position_at(graph, from)->step};
    return follow(&way, from, held, queue, moves);
}
