/* The `see7` table: the best chance and first move of every start on the root. */
#include "builder/preview/kinds.h"
#include "builder/preview/see7_pass.h"
#include "game/support/random.h"
#include "query/preview/ties.h"

_Static_assert(START_COUNT % SEE7_BLOCK_STARTS == 0, "every block is whole");

typedef struct {
    bitboard rank[2]; /* without and with hold */
    uint32_t child;   /* its class */
    uint8_t placed;
} root_move;

typedef struct {
    table_build *build;
    class_graph classes;
    see7_pass pass;
    root_move moves[PC_PIECES][MAX_PLACEMENTS];
    int move_count[PC_PIECES];
    size_t children;
    uint8_t *child_wins; /* [start][class one move from the root] */
} see7_build;

static pc_status list_root_moves(see7_build *state, board_graph *boards, pc_error *error)
{
    const table_spec *spec = build_spec(state->build);
    int top = boards->to_go - 1;
    if (boards->layers[top].count == 0)
        return PC_OK;
    TRY(graph_index(&boards->layers[top], build_job(state->build), error));
    for (int piece = 0; piece < PC_PIECES; piece++) {
        placement placed[MAX_PLACEMENTS];
        int count = mover_placements(boards->moves, spec->root, piece, true, placed);
        for (int i = 0; i < count; i++) {
            bitboard cells = placed[i].cells;
            uint32_t target = graph_find(&boards->layers[top], board_settle(spec->root | cells));
            if (target == NOT_IN_GRAPH)
                continue;
            state->moves[piece][state->move_count[piece]++] =
                (root_move){{tie_rank(spec->root, cells, false, spec->lines),
                             tie_rank(spec->root, cells, true, spec->lines)},
                            state->classes.layers[top].of_board[target],
                            (uint8_t)i};
        }
    }
    return PC_OK;
}

static pc_status compute_unit(void *context, size_t unit, byte_buffer *out, pc_error *error)
{
    see7_build *state = context;
    return see7_pass_unit(&state->pass, unit, out, error);
}

static pc_status collect_unit(void *context, size_t unit, byte_cursor bytes, pc_error *error)
{
    see7_build *state = context;
    while (cursor_left(&bytes) > 0) {
        const uint8_t *record = cursor_take(&bytes, sizeof(uint32_t) + state->children);
        if (!record || load_u32(record) >= START_COUNT)
            return FAIL(error, PC_ERR_CORRUPT, "unit %zu of see7 does not fit this build", unit);
        memcpy(state->child_wins + load_u32(record) * state->children, record + sizeof(uint32_t),
               state->children);
    }
    return PC_OK;
}

typedef struct {
    uint32_t solved;
    bool hold;
    uint8_t placed;
    bitboard rank;
} best_so_far;

static void try_moves(const see7_build *state, const game_start *start, bool hold,
                      best_so_far *best)
{
    pc_piece piece = hold ? start->held : start->queue[0];
    pc_piece kept = hold ? start->queue[0] : start->held;
    const uint8_t *wins[PC_PIECES];
    int deals = 0;
    for (int dealt = 0; dealt < PC_PIECES; dealt++) {
        if (!bag_has(start->bag, dealt))
            continue;
        game_start next = start_after(start, kept, dealt);
        wins[deals++] = state->child_wins + start_number(&next) * state->children;
    }
    for (int i = 0; i < state->move_count[piece]; i++) {
        const root_move *move = &state->moves[piece][i];
        uint32_t solved = 0;
        for (int deal = 0; deal < deals; deal++)
            solved += wins[deal][move->child];
        if (solved > best->solved || (solved == best->solved && move->rank[hold] < best->rank))
            *best = (best_so_far){solved, hold, move->placed, move->rank[hold]};
    }
}

static void write_block(const void *context, uint32_t block, byte_buffer *out)
{
    const see7_build *state = context;
    uint8_t planes[SEE7_START_BYTES][SEE7_BLOCK_STARTS];
    for (uint32_t i = 0; i < SEE7_BLOCK_STARTS; i++) {
        game_start start = start_numbered(block * SEE7_BLOCK_STARTS + i);
        /* No move outranks rank 0, so a hopeless start keeps none. */
        best_so_far best = {0};
        try_moves(state, &start, false, &best);
        if (start.held != start.queue[0])
            try_moves(state, &start, true, &best);
        uint64_t failed =
            bag_deal_count(start.bag, state->classes.to_go - START_QUEUE) - best.solved;
        planes[0][i] = (uint8_t)failed;
        planes[1][i] = (uint8_t)(failed >> 8);
        planes[2][i] = best.hold;
        planes[3][i] = best.placed;
    }
    buffer_append(out, planes, sizeof planes);
}

static pc_status write_moves(table_build *build, table_writer *writer, pc_error *error)
{
    const table_spec *spec = build_spec(build);
    const mover *moves;
    TRY(session_mover(build_session(build), spec->lines, &moves, error));
    uint8_t note[PC_PIECES * (1 + MAX_PLACEMENTS * SEE7_MOVE_BYTES)];
    size_t size = PC_PIECES;
    for (int piece = 0; piece < PC_PIECES; piece++) {
        placement placed[MAX_PLACEMENTS];
        note[piece] = (uint8_t)mover_placements(moves, spec->root, piece, true, placed);
        for (int i = 0; i < note[piece]; i++, size += SEE7_MOVE_BYTES) {
            pc_move move = placement_move(spec->root, piece, &placed[i]);
            const uint8_t bytes[SEE7_MOVE_BYTES] = {move.facing, move.x, move.y, move.spin};
            memcpy(note + size, bytes, sizeof bytes);
        }
    }
    return table_write_note(writer, "moves", note, size, error);
}

static pc_status prepare(see7_build *state, pc_error *error)
{
    board_graph boards = {0};
    pc_status status = build_classes(state->build, false, &boards, &state->classes, error);
    if (status == PC_OK)
        status = list_root_moves(state, &boards, error);
    graph_free(&boards);
    TRY(status);

    job *work = build_job(state->build);
    int top = state->classes.to_go - 1;
    TRY(class_graph_trim(&state->classes, top, work, error));
    state->children = state->classes.layers[top].count;
    state->child_wins = job_alloc(work, START_COUNT, max_size(state->children, 1), error);
    if (!state->child_wins)
        return PC_ERR_MEMORY;
    return see7_pass_open(&state->pass, &state->classes, work, error);
}

static pc_status make_table(see7_build *state, pc_error *error)
{
    TRY(prepare(state, error));
    build_stage(state->build, "slices");
    /* Pruning changes the classes that a unit's bytes are about. */
    build_units units = {build_prunes(state->build) ? "slices" : "unpruned-slices", SEE7_UNITS,
                         compute_unit, collect_unit, state};
    TRY(build_run_units(state->build, &units, error));

    build_stage(state->build, "write");
    table_writer *writer;
    TRY(build_writer(state->build, &writer, error));
    TRY(table_write_fact(writer, "starts", START_COUNT, error));
    TRY(write_pruning_facts(writer, &state->classes, error));
    TRY(write_moves(state->build, writer, error));
    return table_write_section(writer, "starts", START_COUNT / SEE7_BLOCK_STARTS, write_block,
                               state, error);
}

static pc_status run(table_build *build, pc_error *error)
{
    see7_build *state = job_alloc(build_job(build), 1, sizeof *state, error);
    if (!state)
        return PC_ERR_MEMORY;
    state->build = build;
    pc_status status = make_table(state, error);
    see7_pass_free(&state->pass);
    class_graph_free(&state->classes);
    job_free(state->child_wins);
    job_free(state);
    return status;
}

static pc_status check_start(const table *file, pc_session *live, uint32_t number, pc_error *error)
{
    const table_identity *identity = table_identity_of(file);
    game_start start = start_numbered(number);
    pc_choice searched;
    TRY(search_start(live, board_public(identity->root, identity->lines), &start, &searched,
                     error));
    see7_answer stored;
    TRY(see7_read(file, session_reader(live), number, &stored, error));

    if (stored.solved != searched.value.solved ||
        memcmp(&stored.move, &searched.move, sizeof stored.move) != 0)
        return FAIL(error, PC_ERR_CORRUPT, "%s: start %u differs from a fresh search",
                    table_path(file), number);
    return PC_OK;
}

/* Each start is a whole search, so a sample counts for several. */
static pc_status check_sample(const table *file, pc_session *live, size_t samples, pc_error *error)
{
    uint64_t seed = table_content_hash(file);
    for (size_t done = 0; done < samples; done += 8)
        TRY(check_start(file, live, (uint32_t)random_below(&seed, START_COUNT), error));
    return PC_OK;
}

const table_kind see7_kind = {
    .name = "see7",
    .revision = SEE7_REVISION,
    .parents = (const char *const[]){"reach", NULL},
    .full_table_needs = {.least_memory = UINT64_C(4) << 30, .disk = 256 << 20},
    .inputs = see7_check_root,
    .run = run,
    .check_sample = check_sample,
};
