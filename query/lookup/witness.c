/* Depth first, tidiest board first. A step carries every (bag, held) state that the pieces placed
 * so far can have left, so the order of the deal is never guessed. */
#include "query/lookup/witness.h"

#include <stdlib.h>

#include "query/lookup/reach_record.h"

enum { TRIED_BITS = 14, BOARDS_PER_PIECE_TO_GO = 200, TALL_FROM = 11, TALL_FACTOR = 200 };

typedef struct {
    bitboard board;
    int untidiness;
    pc_piece piece;
} option;

typedef struct {
    const mover *moves;
    int lines;
    long boards_left;
    job *work;
    expansion next;
    uint32_t tried[1 << TRIED_BITS]; /* a false match only loses a witness */
    option options[][PC_PIECES * MAX_PLACEMENTS];
} witness_search;

/* Covered cells, then edges between filled and empty cells. */
static int untidiness(bitboard board, int lines)
{
    bitboard walled = board | ~board_full(lines);
    return 4 * board_count(board >> PC_WIDTH & ~board) +
           board_count((walled ^ walled >> 1) & ~(LEFT_COLUMN << (PC_WIDTH - 1)));
}

static int tidiest_first(const void *a, const void *b)
{
    return ((const option *)a)->untidiness - ((const option *)b)->untidiness;
}

static bool search_from(witness_search *search, bitboard board, const reach_record *states)
{
    int to_go = board_to_go(board, search->lines);
    if (!to_go)
        return true;
    uint64_t hash = board_hash(board ^ board_hash(states->bags[0] ^ states->bags[PC_T]));
    uint32_t *tried = &search->tried[hash >> (64 - TRIED_BITS)];
    if (*tried == (uint32_t)hash || search->boards_left <= 0)
        return false;
    *tried = (uint32_t)hash;
    if (--search->boards_left % 1024 == 0 && job_check(search->work, NULL) != PC_OK)
        search->boards_left = 0;
    reach_record after[PC_PIECES];
    option *options = search->options[to_go - 1];
    size_t count = 0;
    for (pc_piece piece = 0; piece < PC_PIECES; piece++) {
        if (!reach_record_place(states, piece, &after[piece]))
            continue;
        mover_expand(search->moves, &board, 1, piece, &search->next);
        for (const bitboard *next = search->next.boards;
             next < search->next.boards + search->next.first[1]; next++)
            options[count++] = (option){*next, untidiness(*next, search->lines), piece};
    }
    qsort(options, count, sizeof *options, tidiest_first);
    for (size_t i = 0; i < count; i++)
        if (search_from(search, options[i].board, &after[options[i].piece]))
            return true;
    return false;
}

pc_status witness_find(const mover *moves, bitboard board, pc_bag bag, pc_piece held, job *work,
                       bool *found, pc_error *error)
{
    int lines = mover_lines(moves), to_go = board_to_go(board, lines);
    witness_search *search = malloc(sizeof *search + (size_t)to_go * sizeof search->options[0]);
    if (!search)
        return FAIL_MEMORY(error);
    memset(search->tried, 0, sizeof search->tried);
    search->moves = moves;
    search->lines = lines;
    search->work = work;
    /* A tall board's graph may not fit at all, so a witness is worth a longer look. */
    search->boards_left =
        (long)to_go * BOARDS_PER_PIECE_TO_GO * (to_go >= TALL_FROM ? TALL_FACTOR : 1);
    reach_record states = {0};
    for (pc_piece first = 0; first < PC_PIECES; first++)
        if (held == PC_NO_PIECE ? bag_has(bag, first) : held == first)
            states.bags[first] = (bag_set)1 << (held == PC_NO_PIECE ? bag_deal(bag, first) : bag);
    *found = search_from(search, board, &states);
    free(search);
    return *found ? PC_OK : job_check(work, error);
}
