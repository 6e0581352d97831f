/* pcPotential of a playfield, from the `reach` table and the opener books. */
#ifndef QUERY_BLITZ_POTENTIAL_H
#define QUERY_BLITZ_POTENTIAL_H

#include "pcbase/book.h"
#include "query/blitz/low_stack.h"
#include "query/lookup/lookup.h"

enum { TABLE_ROWS = 4 };

typedef struct {
    const reach_table *reach; /* NULL when the term is off */
    table_reader *reader;
    pc_book_lines *book; /* NULL unless potential_add_book was called */
} potential_source;

/* PC_ERR_NO_TABLE without the full `reach` table. */
pc_status potential_open(pc_session *session, potential_source *source, pc_error *error);

pc_status potential_add_book(pc_session *session, potential_source *source, pc_error *error);
void potential_close(potential_source *source);

/* Unpacks the table if planning this many pieces will repay the time, and the memory cap has room.
 */
pc_status potential_prepare(pc_session *session, const pc_blitz_options *options, double pieces,
                            pc_error *error);

/* Whether the table has these cells at some height, and so every useful stack after them. */
pc_status potential_lists(const potential_source *source, uint64_t cells, bool *listed,
                          pc_error *error);

/* Whether the table has the stack, and some deal from the bag clears it. */
pc_status potential_of_stack(const potential_source *source, low_stack stack, pc_bag bag,
                             pc_piece held, bool *possible, pc_error *error);

/* The table keeps cleared rows at the floor. The stack has at most TABLE_ROWS rows. */
static inline uint64_t table_board(low_stack stack)
{
    int cleared = TABLE_ROWS - stack.rows;
    return stack.cells << (PC_WIDTH * cleared) | low_rows(cleared);
}

/* Whether some deal from the bag gives a perfect clear of up to four rows, or the field lies on a
 * line of the book. */
pc_status potential_of(const potential_source *source, const pc_field *field, pc_bag bag,
                       pc_piece held, bool *possible, pc_error *error);

#endif
