/* Rows of named cells, streamed as CSV or JSON Lines. */
#ifndef TOOLS_CLI_EXPORT_ROWS_H
#define TOOLS_CLI_EXPORT_ROWS_H

#include <stdio.h>

#include "game/notation/field/picture.h"
#include "game/support/bytes.h"
#include "game/support/job.h"

/* Starts as {out, work, as_json}. Every row must have the same names in the same order. */
typedef struct {
    FILE *out;
    job *work;
    bool as_json;
    uint64_t count;
    byte_buffer names;   /* the CSV's header, made during the first row */
    byte_buffer pending; /* whole rows, then the one under way */
    size_t row_start;
} row_stream;

/* `text` may be anything; `word` must need no quoting in either format. */
void row_text(row_stream *rows, const char *name, const char *text);
void row_word(row_stream *rows, const char *name, const char *word);
void row_number(row_stream *rows, const char *name, uint64_t number);
void row_real(row_stream *rows, const char *name, double number);
void row_flag(row_stream *rows, const char *name, bool flag);
void row_pieces(row_stream *rows, const char *name, const pc_piece *pieces, size_t count);
void row_bag(row_stream *rows, const char *name, pc_bag bag);

/* As --field takes them. */
void row_picture(row_stream *rows, const char *name, const picture *image);
void row_board(row_stream *rows, const char *name, bitboard board);

/* In JSON as `best` gives it, and in CSV in its words. */
void row_move(row_stream *rows, const char *name, pc_move move);

/* "solved" and "total". */
void row_chance(row_stream *rows, uint64_t solved, uint64_t total);

/* Fails once the job is stopped or the stream cannot be written. */
pc_status row_end(row_stream *rows, pc_error *error);
pc_status rows_flush(row_stream *rows, pc_error *error);
void rows_free(row_stream *rows);

#endif
