/* The inside of an assembler: a graph whose nodes are the part-built setups. */
#ifndef QUERY_SOLVE_PATHS_ASSEMBLY_GRAPH_H
#define QUERY_SOLVE_PATHS_ASSEMBLY_GRAPH_H

#include "query/solve/paths/assembly.h"

typedef struct {
    bitboard board; /* not settled */
    piece_counts played;
    uint32_t first_edge, end_edge; /* only those from which the build can be finished */
    bool finished;
    /* Scratch space for the question in hand. */
    const uint64_t *allowing;
    uint64_t tally;
} assembly_node;

typedef struct {
    uint32_t target; /* a later node */
    uint32_t tile;
} assembly_edge;

/* Whether, and how, a piece can lock on some cells of a settled board. */
typedef struct {
    bitboard board;
    placement found; /* `spins` is 0 if it cannot */
} lock_memo;

enum { LOCK_MEMOS = 2048 };

struct assembler {
    pc_session *session;
    job *work;
    const mover *movers[PC_MAX_LINES + 1];
    const mover *moves; /* for the setup's height */
    tiling setup;
    bitboard skipped_rows[PC_MAX_TO_GO];
    pc_conditions conditions;
    key_set states;
    assembly_node *nodes; /* one for each state; 0 is the start */
    assembly_edge *edges;
    bit_chunk *chunks; /* scratch space: one for each node */
    size_t node_capacity, edge_capacity, edge_count, chunk_capacity;
    lock_memo memos[LOCK_MEMOS];
};

static inline bool node_is_live(const assembly_node *node)
{
    return node->finished || node->first_edge < node->end_edge;
}

/* `cells` lie on the settled `board`. The result lasts until the next call. */
const placement *assembler_lock(assembler *maker, bitboard board, pc_piece piece, bitboard cells);

#endif
