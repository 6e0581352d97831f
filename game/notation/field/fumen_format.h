/* What the fumen reader and writer share. */
#ifndef GAME_NOTATION_FIELD_FUMEN_FORMAT_H
#define GAME_NOTATION_FIELD_FUMEN_FORMAT_H

#include "game/notation/field/fumen.h"

#define FUMEN_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

/* The colour letters in the order of a fumen's cell values. */
#define FUMEN_CELL_LETTERS "_ILOZTJSX"

enum {
    FUMEN_BASE = 64,
    FUMEN_CELLS = (FUMEN_ROWS + 1) * PC_WIDTH,
    FUMEN_UNCHANGED = 8, /* added to a cell's change, to keep it positive */
    FUMEN_COMMENT_BASE = 96,
    FUMEN_MAX_COMMENT = 4095, /* characters, once escaped */
};

enum { FLAG_RISE = 1, FLAG_MIRROR = 2, FLAG_GUIDELINE = 4, FLAG_COMMENT = 8, FLAG_FLOATS = 16 };

/* A fumen counts facings from south, anticlockwise. The map is its own inverse. */
static inline uint8_t fumen_facing(unsigned facing)
{
    return (uint8_t)((PC_SOUTH + FACINGS - facing) % FACINGS);
}

/* From the stored cell to the piece's centre. */
pc_cell fumen_centre_offset(pc_piece piece, uint8_t facing);

/* What the next page's cells start from: the field and the garbage row, and nothing else. */
fumen_page fumen_next_start(const fumen_page *page);

/* Cells count from the top left of `rows` playing rows, and end with the garbage row. */
static inline uint8_t *fumen_cell(fumen_page *page, int rows, int index)
{
    int y = rows - 1 - index / PC_WIDTH;
    return (y < 0 ? page->garbage : page->field.cells[y]) + index % PC_WIDTH;
}

/* Appends the comment of the next page, if that page has none of its own. */
void fumen_inherit_comment(const fumen_page *page, byte_buffer *comment);

/* JavaScript's escape and unescape, from and to UTF-8. Both append to `out`. */
void fumen_escape(const char *text, byte_buffer *out);
void fumen_unescape(const char *escaped, byte_buffer *out);

/* The value of `digits` hexadecimal digits, or -1. */
int hex_number(const char *text, int digits);

#endif
