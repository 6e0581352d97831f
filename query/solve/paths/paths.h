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
} path_entry;

struct pc_paths {
    pc_session *session;
    pc_paths_counts counts;
    queue_set queues;
    queue_flow flow;
    packed_tilings found;
    path_entry *entries; /* one for each solution */
    bool *minimal;
    unplayed_set *unplayed; /* of each queue */
};

static inline void paths_tiling(const pc_paths *paths, size_t solution, tiling *setup)
{
    tiling_unpack(&paths->found, paths->entries[solution].tiling, setup);
}

static inline piece_counts paths_pieces(const pc_paths *paths, size_t solution)
{
    uint32_t counts = paths->found.notes[paths->entries[solution].tiling].counts;
    return load_u64(key_set_key(&paths->queues.played, counts, sizeof(piece_counts)));
}

/* Of the queues that a solution serves, those that leave one piece: some words of the flow's. */
typedef struct {
    uint64_t *bits;
    size_t first_word, words;
} served_part;

static inline served_part paths_part(const pc_paths *paths, size_t solution, int unplayed)
{
    const tiling_note *note = &paths->found.notes[paths->entries[solution].tiling];
    const row_part *part = &paths->flow.shapes[note->counts].parts[unplayed];
    return (served_part){paths->found.rows + note->row + part->at,
                         paths->flow.groups[part->group].first_word, part->words};
}

/* Adds the queues that a solution serves to a bitset in the queues' own order. */
void paths_served(const pc_paths *paths, size_t solution, uint64_t *served);

/* That bitset for each solution. */
pc_status paths_served_matrix(const pc_paths *paths, bit_matrix *served, pc_error *error);

/* The piece that a solution leaves of a queue that it serves; PC_NO_PIECE if it plays them all. */
static inline pc_piece unplayed_piece(piece_counts dealt, piece_counts played)
{
    return dealt == played ? PC_NO_PIECE : (pc_piece)(__builtin_ctzll(dealt - played) / 8);
}

/* Sets `unplayed` from the solutions' rows. Unless `saves` is NULL, takes from both what does not
 * help a queue to its best save. */
pc_status paths_apply_saves(pc_paths *paths, const pc_saves *saves, pc_error *error);

/* Sets `minimal`. The solutions must be sorted. */
pc_status paths_mark_minimal(pc_paths *paths, pc_error *error);

#endif
