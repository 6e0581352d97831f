/* What the `see7` and `leftovers` tables hold. Boards are settled. */
#ifndef QUERY_PREVIEW_TABLES_SEE7_H
#define QUERY_PREVIEW_TABLES_SEE7_H

#include "query/preview/tables/starts.h"
#include "query/session.h"

enum { SEE7_REVISION = 1, LEFTOVERS_REVISION = 1 };

/* A root has this many pieces to go, so that two to four are hidden. */
enum { SEE7_LEAST_TO_GO = 8, SEE7_MOST_TO_GO = 10 };

/* docs/format/see7.md has the layout. */
enum { SEE7_BLOCK_STARTS = 252, SEE7_START_BYTES = 4, SEE7_MOVE_BYTES = 4 };

typedef struct {
    uint32_t solved, total;
    pc_move move; /* the best; its piece is PC_NO_PIECE if nothing is solved */
} see7_answer;

/* `*found` is false if no table has this root, or the bag cannot have dealt the queue. */
pc_status see7_find(pc_session *session, bitboard board, int lines, const game_start *start,
                    bool *found, see7_answer *answer, pc_error *error);

/* The table with this root, owned by the base; NULL if there is none. */
pc_status see7_table(pc_session *session, bitboard board, int lines, const table **file,
                     pc_error *error);

/* An answer from an open table, by the start's number. */
pc_status see7_read(const table *file, table_reader *reader, uint32_t number, see7_answer *answer,
                    pc_error *error);

/* A player who holds h with residue g before the next PC's queue is dealt, and then sees seven
 * pieces, clears on solved[h][g] of total[g] deals. Column 0 repeats the fresh bag. */
typedef struct {
    uint32_t solved[PC_PIECES][PC_FULL_BAG + 1];
    uint32_t total[PC_FULL_BAG + 1];
} leftover_chances;

/* For PCs that start from `board`: pass 0 and 4 lines for the full table. Without that table this
 * is PC_ERR_NO_TABLE, and names the build. */
pc_status leftovers_load(pc_session *session, bitboard board, int lines, leftover_chances *chances,
                         pc_error *error);
pc_status leftovers_read(const table *file, leftover_chances *chances, pc_error *error);

#endif
