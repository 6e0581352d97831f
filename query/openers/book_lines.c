/* A book's positions, found by their boards. */
#include <stdlib.h>

#include "game/play/playfield.h"
#include "query/openers/line_graph.h"

#define NO_PLACE UINT32_MAX

typedef struct {
    pc_book_place place;
    uint32_t next; /* with the same board, or NO_PLACE */
} listed_place;

struct pc_book_lines {
    job work; /* owns the rest, so that the session may close */
    line_graph *graphs;
    size_t count;
    key_set stacks;
    uint32_t *first_place; /* of each stack */
    listed_place *places;
    size_t first_capacity, place_capacity, place_count;
};

static pc_status list_place(pc_book_lines *lines, bitboard stack, pc_book_place place,
                            pc_error *error)
{
    uint32_t before = lines->stacks.count, number = 0;
    TRY(key_set_add(&lines->stacks, &stack, sizeof stack, &number, &lines->work, error));
    TRY(ARRAY_REACH(lines->first_place, lines->first_capacity, number, &lines->work, error));
    TRY(ARRAY_REACH(lines->places, lines->place_capacity, lines->place_count, &lines->work, error));
    lines->places[lines->place_count] =
        (listed_place){place, number == before ? NO_PLACE : lines->first_place[number]};
    lines->first_place[number] = (uint32_t)lines->place_count++;
    return PC_OK;
}

static pc_status add_entry(pc_book_lines *lines, pc_session *session, const opener *entry,
                           uint32_t number, pc_error *error)
{
    line_movers movers;
    TRY(line_movers_for(session, entry, &movers, error));
    int steps = entry->step_count - opener_ends_in_clear(entry);
    line_request request = {entry, steps, .sides = AS_DRAWN | MIRRORED};
    line_graph *graph = &lines->graphs[number];
    TRY(line_graph_make(graph, &request, &movers, &lines->work, error));
    for (uint32_t node = graph->positions.count; node-- > 0;) {
        const line_position *at = line_position_at(graph, node);
        int clear_lines = at->step == steps ? entry->steps[entry->step_count - 1].lines : 0;
        pc_book_place place = {number,     at->mirrored,         at->step,
                               at->placed, (uint8_t)clear_lines, node};
        if (line_is_alive(graph, node))
            TRY(list_place(lines, at->stack, place, error));
    }
    return PC_OK;
}

pc_status pc_book_lines_open(pc_session *session, const pc_book *book, pc_book_lines **lines,
                             pc_error *error)
{
    pc_book_lines *made = calloc(1, sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    job_set_limits(&made->work, &session_job(session)->limits);
    job_begin(&made->work);
    made->graphs = job_alloc(&made->work, book->count, sizeof *made->graphs, error);
    pc_status status = made->graphs ? PC_OK : PC_ERR_MEMORY;
    made->count = made->graphs ? book->count : 0;
    /* Last first, so that each board lists its places in the book's order. */
    for (size_t i = made->count; status == PC_OK && i-- > 0;)
        status = add_entry(made, session, &book->entries[i], (uint32_t)i, error);
    if (status == PC_OK)
        *lines = made;
    else
        pc_book_lines_close(made);
    return status;
}

void pc_book_lines_close(pc_book_lines *lines)
{
    if (!lines)
        return;
    for (size_t i = 0; i < lines->count; i++)
        line_graph_free(&lines->graphs[i]);
    job_free(lines->graphs);
    key_set_free(&lines->stacks);
    job_free(lines->first_place);
    job_free(lines->places);
    free(lines);
}

size_t pc_book_locate(const pc_book_lines *lines, const pc_field *field, pc_book_place *places,
                      size_t capacity)
{
    if (playfield_height(field) > PC_BOOK_ROWS)
        return 0;
    bitboard stack = playfield_board(field);
    uint32_t number = key_set_find(&lines->stacks, &stack, sizeof stack);
    if (number == NO_KEY)
        return 0;
    size_t count = 0;
    for (uint32_t at = lines->first_place[number]; at != NO_PLACE; at = lines->places[at].next)
        if (count++ < capacity)
            places[count - 1] = lines->places[at].place;
    return count;
}

static const line_graph *graph_of(const pc_book_lines *lines, pc_book_place place)
{
    bool valid =
        place.entry < lines->count && place.node < lines->graphs[place.entry].positions.count;
    return valid ? &lines->graphs[place.entry] : NULL;
}

size_t pc_book_next(const pc_book_lines *lines, pc_book_place place, pc_piece piece, pc_move *moves,
                    size_t capacity)
{
    const line_graph *graph = graph_of(lines, place);
    if (!graph || piece >= PC_PIECES)
        return 0;
    const uint32_t *range = line_moves_of(graph, place.node, piece);
    size_t count = range[1] - range[0];
    for (size_t i = 0; i < min_size(count, capacity); i++)
        moves[i] = graph->moves[range[0] + i].move;
    return count;
}

size_t pc_book_follow(const pc_book_lines *lines, pc_book_place place, pc_piece held,
                      const pc_piece *queue, size_t length, pc_move moves[PC_MAX_TO_GO])
{
    const line_graph *graph = graph_of(lines, place);
    for (size_t i = 0; i < length; i++)
        if (queue[i] >= PC_PIECES)
            return 0;
    if (!graph || held > PC_NO_PIECE)
        return 0;
    return line_follow(graph, place.node, held, queue, length, moves);
}
