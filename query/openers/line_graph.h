/* Every way through an opener's steps, as positions joined by moves. */
#ifndef QUERY_OPENERS_LINE_GRAPH_H
#define QUERY_OPENERS_LINE_GRAPH_H

#include "game/play/scoring.h"
#include "game/support/key_set.h"
#include "query/openers/book.h"
#include "query/session.h"

enum { AS_DRAWN = 1, MIRRORED = 2, MAX_LINE_POSITIONS = 1 << 22 };

/* A step starts with all but the stack, `mirrored`, `step` and `placed` at 0. */
typedef struct {
    bitboard stack;
    uint32_t tiles; /* of a shape: those placed */
    uint16_t way;   /* of a shape: its number + 1 */
    uint8_t mirrored, step;
    uint8_t placed, placed_in_step;
    uint8_t met;        /* the shape's feat is done */
    uint8_t cleared;    /* rows of the perfect clear */
    uint8_t padding[4]; /* zero: positions are compared as bytes */
} line_position;

typedef struct {
    uint32_t target;
    pc_move move;
    uint8_t rows; /* that it clears */
    bool empties; /* the board */
} line_move;

/* Positions are numbered by pieces placed, the roots first. Moves lead only to positions from which
 * the last step can be finished. */
typedef struct {
    key_set positions;
    uint32_t roots;
    int steps;
    int most_pieces; /* of a finished line; 0 if there is none */
    uint32_t *first; /* piece p at position i: moves[first[7i + p] .. first[7i + p + 1]) */
    line_move *moves;
    size_t first_capacity, move_capacity, move_count;
} line_graph;

static inline const line_position *line_position_at(const line_graph *graph, uint32_t number)
{
    return key_set_key(&graph->positions, number, sizeof(line_position));
}

static inline const uint32_t *line_moves_of(const line_graph *graph, uint32_t number,
                                            pc_piece piece)
{
    return &graph->first[(size_t)number * PC_PIECES + piece];
}

/* Whether the position is on some finished line. */
static inline bool line_is_alive(const line_graph *graph, uint32_t number)
{
    return line_position_at(graph, number)->step == graph->steps ||
           *line_moves_of(graph, number, 0) < *line_moves_of(graph, number + 1, 0);
}

/* The movers that line graphs use, by height, so that threads need no session. */
typedef struct {
    const mover *by_lines[PC_BOOK_ROWS + 1];
} line_movers;

pc_status line_movers_for(pc_session *session, const opener *entry, line_movers *movers,
                          pc_error *error);

/* The entry's first `steps` steps from the stack `start`, for AS_DRAWN, MIRRORED or both. Free the
 * graph whether or not this succeeds. */
typedef struct {
    const opener *entry;
    int steps;
    unsigned sides;
    bitboard start;
    const key_set *clearable; /* settled boards that hold every closing clear; NULL to list them */
    /* If given, moves that this queue cannot play, even with hold, may be left out. */
    const pc_piece *queue;
    size_t queue_length;
} line_request;

pc_status line_graph_make(line_graph *graph, const line_request *request, const line_movers *movers,
                          job *work, pc_error *error);
void line_graph_free(line_graph *graph);

/* Moves from a position that finish its step; 0 if these pieces cannot. */
size_t line_follow(const line_graph *graph, uint32_t from, pc_piece held, const pc_piece *queue,
                   size_t length, pc_move moves[PC_MAX_TO_GO]);

typedef struct {
    pc_chance finished;
    double mean_score; /* of the best line of each queue that finishes */
} line_outcome;

/* Follows every queue of `deal` from the roots, with hold. The last piece may be played from hold.
 * `points` may be NULL; `chain` is the combo and back-to-back state at the roots. */
pc_status line_walk(const line_graph *graph, const pc_pattern *deal, const scoring *points,
                    score_state chain, job *work, line_outcome *outcome, pc_error *error);

/* Names where the first pieces of a queue can lead from the roots, scores included. Queues that
 * begin with equal outsets and go on alike have equal outcomes. */
pc_status line_walk_outset(const line_graph *graph, const pc_piece *pieces, int count,
                           const scoring *points, job *work, uint64_t outset[2], pc_error *error);

#endif
