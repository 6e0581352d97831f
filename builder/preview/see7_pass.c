#include "builder/preview/see7_pass.h"

/* Rows with this many to go fix no piece, so every slice shares them. */
enum { SHARED_TO_GO = 3, GRAIN_ROWS = 1 << 14 };

/* How deep in the lanes a layer's values lie before they are folded. */
static int lane_depth(int to_go)
{
    return SEE7_MOST_TO_GO - 1 - to_go;
}

static size_t row_bytes(const see7_pass *pass, int to_go)
{
    const int *lanes = pass->lanes.count;
    if (to_go < SEEN_TO_GO)
        return WINS_ROW_BYTES;
    if (to_go == SEEN_TO_GO)
        return (size_t)(lane_vectors(lanes[LANE_DEPTHS - 1]) + 1) / 2 * VECTOR_LANES;
    return (size_t)lane_vectors(lanes[lane_depth(to_go) - (to_go < pass->top)]) * VECTOR_LANES;
}

/* Joins in the wins of one edge: a row is [current piece][`span` bytes for what follows]. */
static void join_shared_edge(uint8_t *rows, pc_piece placed, const uint8_t *child_rows, size_t span)
{
    for (size_t kept = 0; kept < PC_PIECES; kept++) {
        for (size_t i = 0; i < span; i++) {
            uint8_t wins = child_rows[kept * WINS_ROW_BYTES + i];
            rows[kept * WINS_ROW_BYTES + placed * span + i] |= wins;
            rows[(size_t)placed * WINS_ROW_BYTES + kept * span + i] |= wins;
        }
    }
}

/* The last piece wins if it fits, or whatever it is if the held one does. */
static void join_last_edge(uint8_t *rows, pc_piece placed)
{
    for (size_t held = 0; held < PC_PIECES; held++)
        rows[held * WINS_ROW_BYTES] |= held == placed ? PC_FULL_BAG : 1u << placed;
}

static void solve_shared_layer(see7_pass *pass, int to_go)
{
    const size_t class_bytes = (size_t)PC_PIECES * WINS_ROW_BYTES;
    const class_layer *classes = &pass->classes->layers[to_go];
    for (uint32_t number = 0; number < classes->count; number++) {
        uint8_t *rows = pass->layers[to_go].rows + number * class_bytes;
        for (uint32_t i = classes->first[number]; i < classes->first[number + 1]; i++) {
            class_edge edge = classes->edges[i];
            if (to_go == 1)
                join_last_edge(rows, edge_piece(edge));
            else
                join_shared_edge(rows, edge_piece(edge),
                                 pass->layers[to_go - 1].rows + edge_child(edge) * class_bytes,
                                 to_go == 2 ? 1 : PC_PIECES);
        }
        pass->layers[to_go].useful[number] = PC_FULL_BAG;
    }
}

pc_status see7_pass_open(see7_pass *pass, const class_graph *classes, job *work, pc_error *error)
{
    *pass = (see7_pass){.classes = classes, .top = classes->to_go - 1, .work = work};
    /* Three different pieces make the widest slice. */
    slice_lanes_make(&pass->lanes, (pc_piece[]){PC_I, PC_J, PC_L});
    pass->scratch = job_alloc(work, (size_t)work->limits.threads, SWEEP_SCRATCH_BYTES, error);
    if (!pass->scratch)
        return PC_ERR_MEMORY;
    for (int to_go = 1; to_go <= pass->top; to_go++) {
        layer_rows *layer = &pass->layers[to_go];
        size_t count = (size_t)classes->layers[to_go].count + 1;
        layer->row_bytes = row_bytes(pass, to_go);
        layer->rows = job_alloc(work, count * rows_of_a_class(to_go), layer->row_bytes, error);
        layer->useful = job_alloc(work, count, 1, error);
        if (!layer->rows || !layer->useful)
            return PC_ERR_MEMORY;
        if (to_go <= SHARED_TO_GO)
            solve_shared_layer(pass, to_go);
    }
    return PC_OK;
}

void see7_pass_free(see7_pass *pass)
{
    for (int to_go = 0; to_go < SEE7_MOST_TO_GO; to_go++) {
        job_free(pass->layers[to_go].rows);
        job_free(pass->layers[to_go].useful);
    }
    job_free(pass->scratch);
    memset(pass, 0, sizeof *pass);
}

static pc_status sweep_layer(see7_pass *pass, int to_go, pc_piece current, pc_error *error)
{
    pass->layers[to_go].row_bytes = row_bytes(pass, to_go);
    sweep step = {.to_go = to_go,
                  .classes = &pass->classes->layers[to_go],
                  .below = &pass->layers[to_go - 1],
                  .out = &pass->layers[to_go],
                  .lanes = &pass->lanes,
                  .current = current,
                  .folds = to_go < pass->top,
                  .scratch = pass->scratch};
    return job_for(pass->work, NULL, step.classes->count, GRAIN_ROWS / rows_of_a_class(to_go),
                   SIMD_PICK(sweep_kernel, simd_choose())->classes, &step, error);
}

/* Emits the starts that share a queue and a lane, one for each held piece. */
static void emit_queue(const see7_pass *pass, game_start start, uint32_t filling, int lane_number,
                       byte_buffer *out)
{
    const layer_rows *layer = &pass->layers[pass->top];
    size_t class_bytes = rows_of_a_class(pass->top) * layer->row_bytes;
    uint32_t classes = pass->classes->layers[pass->top].count;
    for (start.held = 0; start.held < PC_PIECES; start.held++) {
        uint32_t number = start_number(&start);
        uint8_t *record = number == NO_START ? NULL : buffer_extend(out, sizeof number + classes);
        if (!record)
            return;
        memcpy(record, &number, sizeof number);
        size_t row = pair_number(start.held, start.queue[0]) * fillings(pass->top) + filling;
        const uint8_t *values = layer->rows + row * layer->row_bytes + lane_number;
        for (size_t i = 0; i < classes; i++)
            record[sizeof number + i] = values[i * class_bytes];
    }
}

/* A queue is the pieces in front of the slice, the slice, and what its lane has dealt. */
static void emit_slice(const see7_pass *pass, const pc_piece pieces[SLICE_PIECES], byte_buffer *out)
{
    int depth = lane_depth(pass->top);
    int in_front = START_QUEUE - SLICE_PIECES - depth;
    uint32_t rest = fillings(pass->top);
    game_start start = {0};
    memcpy(start.queue + in_front, pieces, SLICE_PIECES);
    for (uint32_t front = 0; front < PC_PIECES * rest; front++) {
        uint32_t digits = front;
        for (int i = in_front - 1; i >= 0; i--, digits /= PC_PIECES)
            start.queue[i] = digits % PC_PIECES;
        for (int i = 0; i < pass->lanes.count[depth]; i++) {
            const lane *ending = &pass->lanes.lanes[depth][i];
            memcpy(start.queue + in_front + SLICE_PIECES, ending->dealt, (size_t)depth);
            start.bag = ending->bag;
            emit_queue(pass, start, front % rest, i, out);
        }
    }
}

pc_status see7_pass_unit(see7_pass *pass, size_t unit, byte_buffer *out, pc_error *error)
{
    pc_piece pieces[SLICE_PIECES] = {0, unit % PC_PIECES, unit / PC_PIECES};
    TRY(sweep_layer(pass, SEEN_TO_GO - 2, pieces[2], error));
    TRY(sweep_layer(pass, SEEN_TO_GO - 1, pieces[1], error));
    for (; pieces[0] < PC_PIECES; pieces[0]++) {
        slice_lanes_make(&pass->lanes, pieces);
        if (pass->lanes.count[0] == 0)
            continue;
        for (int to_go = SEEN_TO_GO; to_go <= pass->top; to_go++)
            TRY(sweep_layer(pass, to_go, pieces[0], error));
        emit_slice(pass, pieces, out);
    }
    return out->failed ? FAIL_MEMORY(error) : PC_OK;
}
