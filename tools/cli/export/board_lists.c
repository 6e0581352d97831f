#include "tools/cli/export/board_lists.h"

#include "game/support/bytes.h"
#include "query/lookup/board_set.h"

enum { HASH_BYTES = 5, NUMBER_BYTES = 3, BOARDS_AT_ONCE = 1 << 14 };

/* Every board of a graph, ascending. Hydra's hash of a board is its mirror image. */
typedef struct {
    board_graph *graph;
    job *work;
    bitboard *keys;
    size_t count;
    uint32_t *places;                    /* by key: the board's place in its layer */
    uint32_t *numbers[PC_MAX_TO_GO + 1]; /* by layer and place: the key's number */
} board_list;

size_t graph_board_count(const board_graph *graph)
{
    size_t count = 0;
    for (int to_go = 0; to_go <= graph->to_go; to_go++)
        count += graph->layers[to_go].count;
    return count;
}

static pc_status list_boards(board_list *list, bool mirrored, pc_error *error)
{
    const board_graph *graph = list->graph;
    list->keys = job_alloc(list->work, graph_board_count(graph), sizeof *list->keys, error);
    if (!list->keys)
        return PC_ERR_MEMORY;
    for (const graph_layer *layer = graph->layers; layer <= &graph->layers[graph->to_go]; layer++)
        for (uint32_t i = 0; i < layer->count; i++)
            list->keys[list->count++] =
                mirrored ? board_mirror(layer->boards[i]) : layer->boards[i];
    return boards_sort(list->keys, list->count, BOARD_LIST_LINES, list->work, error);
}

static void free_list(board_list *list)
{
    for (int to_go = 0; to_go <= list->graph->to_go; to_go++)
        job_free(list->numbers[to_go]);
    job_free(list->places);
    job_free(list->keys);
}

typedef void record_encoder(const board_list *list, size_t number, byte_buffer *out);

static pc_status write_records(const board_list *list, record_encoder *encode, FILE *out,
                               pc_error *error)
{
    byte_buffer bytes = {0};
    pc_status status = PC_OK;
    for (size_t first = 0; first < list->count && status == PC_OK; first += BOARDS_AT_ONCE) {
        job_report(list->work, "writing", first, list->count);
        bytes.size = 0;
        for (size_t i = first; i < min_size(first + BOARDS_AT_ONCE, list->count); i++)
            encode(list, i, &bytes);
        status = bytes.failed ? FAIL_MEMORY(error) : job_check(list->work, error);
        if (status == PC_OK && fwrite(bytes.data, 1, bytes.size, out) != bytes.size)
            break;
    }
    buffer_free(&bytes);
    return status;
}

static void encode_gap(const board_list *list, size_t number, byte_buffer *out)
{
    if (number == 0)
        buffer_put_varint(out, list->count);
    buffer_put_varint(out, list->keys[number] - (number ? list->keys[number - 1] : 0));
}

pc_status write_tetra_tools_list(board_graph *graph, job *work, FILE *out, pc_error *error)
{
    board_list list = {.graph = graph, .work = work};
    pc_status status = list_boards(&list, false, error);
    if (status == PC_OK)
        status = write_records(&list, encode_gap, out, error);
    free_list(&list);
    return status;
}

static pc_status number_boards(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    (void)worker;
    (void)error;
    board_list *list = context;
    for (size_t number = first; number < end; number++) {
        bitboard board = board_mirror(list->keys[number]);
        int to_go = board_to_go(board, BOARD_LIST_LINES);
        list->places[number] = graph_find(&list->graph->layers[to_go], board);
        list->numbers[to_go][list->places[number]] = (uint32_t)number;
    }
    return PC_OK;
}

static pc_status link_boards(board_list *list, pc_error *error)
{
    board_graph *graph = list->graph;
    for (int to_go = 0; to_go <= graph->to_go; to_go++) {
        graph_layer *layer = &graph->layers[to_go];
        TRY(graph_index(layer, list->work, error));
        if (to_go > 0)
            TRY(graph_link(graph, to_go, list->work, error));
        list->numbers[to_go] = job_alloc(list->work, layer->count, sizeof(uint32_t), error);
        if (!list->numbers[to_go])
            return PC_ERR_MEMORY;
    }
    list->places = job_alloc(list->work, list->count, sizeof *list->places, error);
    if (!list->places)
        return PC_ERR_MEMORY;
    return job_for(list->work, "numbering", list->count, BOARDS_AT_ONCE, number_boards, list,
                   error);
}

static uint8_t *encode_targets(const uint32_t *numbers, const uint32_t *targets, size_t count,
                               uint8_t *at)
{
    uint32_t sorted[MAX_PLACEMENTS];
    for (size_t i = 0; i < count; i++) {
        uint32_t number = numbers[targets[i]];
        size_t place = i;
        for (; place > 0 && sorted[place - 1] > number; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = number;
    }
    *at++ = (uint8_t)count;
    for (size_t i = 0; i < count; i++, at += NUMBER_BYTES)
        memcpy(at, &sorted[i], NUMBER_BYTES);
    return at;
}

static void encode_node(const board_list *list, size_t number, byte_buffer *out)
{
    uint8_t record[HASH_BYTES + PC_PIECES * (1 + NUMBER_BYTES * MAX_PLACEMENTS)], *at = record;
    for (int byte = HASH_BYTES - 1; byte >= 0; byte--)
        *at++ = (uint8_t)(list->keys[number] >> 8 * byte);
    int to_go = board_to_go(list->keys[number], BOARD_LIST_LINES);
    const edge_list *edges = &list->graph->layers[to_go].edges;
    for (size_t piece = 0; piece < PC_PIECES; piece++) {
        if (to_go == 0) {
            *at++ = 0;
            continue;
        }
        const uint32_t *first = &edges->first[(size_t)list->places[number] * PC_PIECES + piece];
        at = encode_targets(list->numbers[to_go - 1], edges->targets + first[0],
                            first[1] - first[0], at);
    }
    buffer_append(out, record, (size_t)(at - record));
}

pc_status write_hydra_graph(board_graph *graph, job *work, FILE *out, pc_error *error)
{
    if (graph_board_count(graph) > (size_t)1 << 8 * NUMBER_BYTES)
        return FAIL(error, PC_ERR_LIMIT, "Hydra's file has room for 2^24 boards, and there are %zu",
                    graph_board_count(graph));
    board_list list = {.graph = graph, .work = work};
    pc_status status = list_boards(&list, true, error);
    if (status == PC_OK)
        status = link_boards(&list, error);
    if (status == PC_OK)
        status = write_records(&list, encode_node, out, error);
    free_list(&list);
    return status;
}
