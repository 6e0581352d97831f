/* The inside of pc_paths. */
#ifndef QUERY_SOLVE_PATHS_PATHS_H
#define QUERY_SOLVE_PATHS_PATHS_H

#include "game/notation/pattern/saves.h"
#include "pcbase/paths.h"
#include "query/solve/paths/assembly.h"
#include "query/solve/paths/tiling_search.h"

typedef struct {
    uint32_t tiling; /* its number in `found` */
    uint32_t served;
    piece_counts pieces;
} path_entry;

struct pc_paths {
    pc_session *session;
    pc_paths_counts counts;
    queue_set queues;
    packed_tilings found;
    path_entry *entries; /* one for each solution */
    bool *minimal;
    unplayed_set *unplayed; /* of each queue */
    bit_matrix served;      /* a row for each solution, a column for each queue */
    bit_matrix solutions;   /* the transpose */
};

static inline void paths_tiling(const pc_paths *paths, size_t solution, tiling *setup)
{
    tiling_unpack(&paths->found, paths->entries[solution].tiling, setup);
}

/* The piece that a solution leaves of a queue that it serves; PC_NO_PIECE if it plays them all. */
static inline pc_piece unplayed_piece(piece_counts dealt, piece_counts played)
{
    return dealt == played ? PC_NO_PIECE : (pc_piece)(__builtin_ctzll(dealt - played) / 8);
}

/* Sets `unplayed` from `served`. Unless `saves` is NULL, takes from both what does not help a queue
 * to its best save. */
pc_status paths_apply_saves(pc_paths *paths, const pc_saves *saves, pc_error *error);

#endif
