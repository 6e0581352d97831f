/* The checkpoint is the number of steps done, then each layer's count and boards, as varints. */
#include "builder/lookup/saved_listing.h"

#include "builder/lookup/slice.h"
#include "query/lookup/listing.h"

#define CHECKPOINT "boards"

static pc_status save(table_build *build, const listing *list, pc_error *error)
{
    byte_buffer bytes = {0};
    buffer_put_varint(&bytes, (unsigned)list->steps_done);
    for (int to_go = 0; to_go <= list->graph->to_go; to_go++) {
        const graph_layer *layer = &list->graph->layers[to_go];
        buffer_put_varint(&bytes, layer->count);
        for (uint32_t i = 0; i < layer->count; i++)
            buffer_put_varint(&bytes, layer->boards[i]);
    }
    pc_status status = bytes.failed ? FAIL_MEMORY(error)
                                    : build_save(build, CHECKPOINT, bytes.data, bytes.size, error);
    buffer_free(&bytes);
    return status;
}

static pc_status read_layers(byte_cursor bytes, listing *list, job *work, pc_error *error)
{
    list->steps_done = (int)cursor_varint(&bytes);
    for (int to_go = 0; to_go <= list->graph->to_go; to_go++) {
        graph_layer *layer = &list->graph->layers[to_go];
        job_free(layer->boards);
        layer->count = (uint32_t)cursor_varint(&bytes);
        layer->boards = job_alloc(work, layer->count, sizeof(bitboard), error);
        if (!layer->boards)
            return PC_ERR_MEMORY;
        for (uint32_t i = 0; i < layer->count; i++)
            layer->boards[i] = cursor_wide_varint(&bytes);
    }
    return PC_OK;
}

static pc_status restore(table_build *build, listing *list, pc_error *error)
{
    byte_buffer bytes = {0};
    bool found;
    pc_status status = build_restore(build, CHECKPOINT, &bytes, &found, error);
    if (status == PC_OK && found)
        status = read_layers(cursor_over(bytes.data, bytes.size), list, build_job(build), error);
    buffer_free(&bytes);
    return status;
}

pc_status build_list_boards(table_build *build, board_graph *graph, pc_error *error)
{
    *graph = (board_graph){0};
    const table_spec *spec = build_spec(build);
    const mover *moves;
    TRY(session_mover(build_session(build), spec->lines, &moves, error));
    if (build_source(build))
        return slice_boards(build, moves, graph, error);
    job *work = build_job(build);
    listing list;
    pc_status status = listing_start(&list, graph, moves, spec->root, work, error);
    if (status == PC_OK)
        status = restore(build, &list, error);
    while (status == PC_OK && !listing_is_done(&list)) {
        status = listing_step(&list, work, error);
        if (status == PC_OK && build_checkpoint_is_due(build))
            status = save(build, &list, error);
    }
    listing_end(&list);
    return status;
}
