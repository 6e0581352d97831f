/* pcbase: boards, bags and queues from text. Any thread may call these; none opens a file. */
#ifndef PCBASE_NOTATION_H
#define PCBASE_NOTATION_H

#include "pcbase/core.h"

/* `text` is a fumen, a link to one, the contents of a solution-finder field file, or rows, top
 * first and joined by '/', with '_' or '.' for an empty cell. NULL, "" and "-" are the empty board.
 * With `lines` 0, the height is the one that the text gives; else 4, or 3 where the cell count
 * needs it; else the lowest that fits. */
PC_API pc_status pc_parse_board(const char *text, int lines, pc_board *board, pc_error *error);

/* The same text as a whole playfield. */
PC_API pc_status pc_parse_field(const char *text, pc_field *field, pc_error *error);

/* Piece letters in either case, each at most once. NULL, "", "-" and "*" are a fresh bag. */
PC_API pc_status pc_parse_bag(const char *text, pc_bag *bag, pc_error *error);

/* One piece letter. NULL, "", "-" and "none" are PC_NO_PIECE. */
PC_API pc_status pc_parse_piece(const char *text, pc_piece *piece, pc_error *error);

/* Piece letters in either case; commas and spaces are skipped. More than `capacity` pieces is
 * PC_ERR_LIMIT. */
PC_API pc_status pc_parse_queue(const char *text, pc_piece *queue, size_t capacity, size_t *count,
                                pc_error *error);

#endif
