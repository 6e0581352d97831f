#include "builder/lookup/slice.h"

enum { GRAIN_BOARDS = 4096 };

typedef struct {
    const board_graph *graph;
    int to_go;
    job *work;
    atomic_bool *reached; /* for each board of the layer below */
} descent;

static pc_status mark_targets(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    (void)worker;
    const descent *step = context;
    edge_list edges = {0};
    pc_status status = graph_edges(step->graph, step->to_go, first, end, step->work, &edges, error);
    for (size_t i = 0; status == PC_OK && i < edges.first[(end - first) * PC_PIECES]; i++)
        atomic_store_explicit(&step->reached[edges.targets[i]], true, memory_order_relaxed);
    edge_list_free(&edges);
    return status;
}

/* Drops the boards of the layer below `to_go` that no placement leads to. */
static pc_status keep_reached(board_graph *graph, int to_go, job *work, pc_error *error)
{
    graph_layer *below = &graph->layers[to_go - 1];
    TRY(graph_index(below, work, error));
    descent step = {graph, to_go, work, job_alloc(work, below->count, sizeof(atomic_bool), error)};
    if (!step.reached)
        return PC_ERR_MEMORY;
    pc_status status = job_for(work, "slicing", graph->layers[to_go].count, GRAIN_BOARDS,
                               mark_targets, &step, error);
    graph_drop_index(below);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < below->count; i++)
        if (step.reached[i])
            below->boards[kept++] = below->boards[i];
    below->count = kept;
    job_free(step.reached);
    return status;
}

pc_status slice_boards(table_build *build, const mover *moves, board_graph *graph, pc_error *error)
{
    const table_spec *spec = build_spec(build);
    job *work = build_job(build);
    *graph = (board_graph){.moves = moves, .to_go = board_to_go(spec->root, spec->lines)};
    graph_layer *top = &graph->layers[graph->to_go];
    top->boards = job_alloc(work, 1, sizeof(bitboard), error);
    if (!top->boards)
        return PC_ERR_MEMORY;
    top->boards[top->count++] = spec->root;
    for (int to_go = graph->to_go; to_go > 0; to_go--) {
        TRY(layered_load_boards(build_source(build), to_go - 1, work, &graph->layers[to_go - 1],
                                error));
        TRY(keep_reached(graph, to_go, work, error));
    }
    return PC_OK;
}

pc_status slice_records(table_build *build, const bitboard *boards, size_t count,
                        byte_buffer *records, pc_error *error)
{
    const layered_table *source = build_source(build);
    table_reader *reader = session_reader(build_session(build));
    for (size_t i = 0; i < count; i++) {
        uint32_t number;
        byte_cursor bytes;
        TRY(layered_find(source, reader, boards[i], &number, error));
        TRY(records_read(&source->records[board_to_go(boards[i], source->lines)], reader, number,
                         &bytes, error));
        records[i].size = 0;
        buffer_append(&records[i], bytes.at, cursor_left(&bytes));
    }
    return PC_OK;
}
