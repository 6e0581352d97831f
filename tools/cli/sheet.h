/* TSV and CSV, a record at a time, so that a pipe can be answered as it is written. */
#ifndef TOOLS_CLI_SHEET_H
#define TOOLS_CLI_SHEET_H

#include <stdio.h>

#include "game/support/bytes.h"
#include "game/support/error.h"

enum { SHEET_MAX_COLUMNS = 1024, SHEET_MAX_RECORD = 1 << 20 };

/* Starts as {.file = a descriptor}. */
typedef struct {
    int file;
    byte_buffer input;
    size_t start, end; /* the current record, within `input` */
    bool ended;

    size_t line;  /* where the record starts, from 1 */
    size_t count; /* of its cells; may be above SHEET_MAX_COLUMNS, and the rest are dropped */
    size_t offsets[SHEET_MAX_COLUMNS];
    byte_buffer cells;
} sheet;

/* Moves to the next line that is not blank. `*found` is false at the end of the input. */
pc_status sheet_next(sheet *in, bool *found, pc_error *error);

/* Splits the record into cells, reading on where a quoted cell holds line breaks. */
pc_status sheet_split(sheet *in, char separator, pc_error *error);

/* Splits its first line alone, to try a separator. */
pc_status sheet_split_line(sheet *in, char separator, pc_error *error);

/* Trimmed; "" past the last cell. Valid until the next split. */
const char *sheet_cell(const sheet *in, size_t column);

void sheet_free(sheet *in);

/* Quotes the cell if need be, and keeps a spreadsheet from taking it for a formula. */
void sheet_write_cell(FILE *out, const char *text, char separator);

/* The text as it was before sheet_write_cell guarded it. */
const char *sheet_unguarded(const char *text);

#endif
