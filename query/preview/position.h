/* A caller's pc_position, checked and set up for the search. */
#ifndef QUERY_PREVIEW_POSITION_H
#define QUERY_PREVIEW_POSITION_H

#include "query/preview/choices.h"

enum { MAX_COMBO = 1000000 };

typedef struct {
    engine game;
    situation root;
    choice_list *moves, *scratch;
    pc_weights *table_weights;
} open_position;

/* Checks the position, and gives its board settled. */
pc_status position_check(const pc_position *position, bitboard *board, pc_error *error);
pc_status position_check_combo(int32_t combo, pc_error *error);

/* For a checked position. Lists the root's moves. Close it whether or not this succeeds. */
pc_status position_open(open_position *opened, pc_session *session, const pc_position *position,
                        bitboard board, pc_error *error);
void position_close(open_position *opened);

#endif
