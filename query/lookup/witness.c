/* Ever wider beams of the tidiest boards. A board carries every (bag, held) state that the pieces
 * placed so far can have left, so the order of the deal is never guessed, and a beam that drops no
 * board is a whole search. */
#include "query/lookup/witness.h"

#include <stdlib.h>

#include "game/support/array.h"
#include "query/lookup/reach_record.h"

/* A tall board's graph may not fit at all, so a witness is worth a longer look there. */
enum { NARROWEST = 8, WIDENING = 8, WIDEST = 512, WIDEST_IF_TALL = 32768, TALL_FROM = 11 };

typedef struct {
    bitboard board;
    uint32_t untidiness, parent;
    pc_piece piece;
} option;

typedef struct {
    const mover *moves;
    job *work;
    size_t width, count;
    bitboard *boards;
    reach_record *states, *next_states;
    expansion *next;
    option *options;
    size_t option_count, option_capacity;
    bool dropped;
} beam;

/* Covered cells, then edges between filled and empty cells. */
static uint32_t untidiness(bitboard board, int lines)
{
    bitboard walled = board | ~board_full(lines);
    return (uint32_t)(4 * board_count(board >> PC_WIDTH & ~board) +
                      board_count((walled ^ walled >> 1) & ~(LEFT_COLUMN << (PC_WIDTH - 1))));
}

static int tidiest_first(const void *first, const void *second)
{
    const option *a = first, *b = second;
    if (a->untidiness != b->untidiness)
        return a->untidiness < b->untidiness ? -1 : 1;
    return (a->board > b->board) - (a->board < b->board);
}

static pc_status add_options(beam *search, uint32_t parent, pc_error *error)
{
    TRY(ARRAY_REACH(search->options, search->option_capacity,
                    search->option_count + (size_t)PC_PIECES * MAX_PLACEMENTS, search->work,
                    error));
    for (int piece = 0; piece < PC_PIECES; piece++) {
        reach_record after;
        if (!reach_record_place(&search->states[parent], piece, &after))
            continue;
        mover_expand(search->moves, &search->boards[parent], 1, piece, search->next);
        for (int i = 0; i < search->next->first[1]; i++) {
            bitboard board = search->next->boards[i];
            search->options[search->option_count++] =
                (option){board, untidiness(board, mover_lines(search->moves)), parent, piece};
        }
    }
    return PC_OK;
}

static pc_status place_one_piece(beam *search, pc_error *error)
{
    TRY(job_check(search->work, error));
    search->option_count = 0;
    for (uint32_t parent = 0; parent < search->count; parent++)
        TRY(add_options(search, parent, error));
    qsort(search->options, search->option_count, sizeof(option), tidiest_first);
    size_t count = 0;
    for (const option *way = search->options; way < search->options + search->option_count; way++) {
        if (!count || search->boards[count - 1] != way->board) {
            search->dropped |= count == search->width;
            if (count == search->width)
                break;
            search->boards[count] = way->board;
            search->next_states[count++] = (reach_record){0};
        }
        reach_record after;
        reach_record_place(&search->states[way->parent], way->piece, &after);
        for (int held = 0; held < PC_PIECES; held++)
            search->next_states[count - 1].bags[held] |= after.bags[held];
    }
    memcpy(search->states, search->next_states, count * sizeof(reach_record));
    search->count = count;
    return PC_OK;
}

static pc_status run_beam(beam *search, bitboard board, const reach_record *start, pc_error *error)
{
    search->boards = job_alloc(search->work, search->width, sizeof(bitboard), error);
    search->states = job_alloc(search->work, 2 * search->width, sizeof(reach_record), error);
    pc_status status = search->boards && search->states ? PC_OK : PC_ERR_MEMORY;
    if (status == PC_OK) {
        search->next_states = search->states + search->width;
        search->boards[0] = board;
        search->states[0] = *start;
        search->count = 1;
        search->dropped = false;
    }
    for (int to_go = board_to_go(board, mover_lines(search->moves));
         status == PC_OK && to_go && search->count; to_go--)
        status = place_one_piece(search, error);
    job_free(search->boards);
    job_free(search->states);
    return status;
}

pc_status witness_find(const mover *moves, bitboard board, pc_bag bag, pc_piece held, job *work,
                       witness_verdict *verdict, pc_error *error)
{
    reach_record start = {0};
    for (int first = 0; first < PC_PIECES; first++)
        if (held == PC_NO_PIECE ? bag_has(bag, first) : held == first)
            start.bags[first] = (bag_set)1 << (held == PC_NO_PIECE ? bag_deal(bag, first) : bag);
    beam search = {.moves = moves, .work = work, .next = malloc(sizeof(expansion))};
    pc_status status = search.next ? PC_OK : FAIL_MEMORY(error);
    size_t widest = board_to_go(board, mover_lines(moves)) >= TALL_FROM ? WIDEST_IF_TALL : WIDEST;
    *verdict = WITNESS_UNKNOWN;
    for (search.width = NARROWEST;
         status == PC_OK && *verdict == WITNESS_UNKNOWN && search.width <= widest;
         search.width *= WIDENING) {
        status = run_beam(&search, board, &start, error);
        if (status == PC_OK && (search.count || !search.dropped))
            *verdict = search.count ? WITNESS_FOUND : WITNESS_IMPOSSIBLE;
    }
    job_free(search.options);
    free(search.next);
    return status;
}
