/* Reading a field that is drawn as rows, a line at a time. */
#ifndef GAME_NOTATION_FIELD_FIELD_ROWS_H
#define GAME_NOTATION_FIELD_FIELD_ROWS_H

#include "game/notation/field/picture.h"
#include "game/support/text.h"

/* Starts as {0}. */
typedef struct {
    uint8_t cells[PC_FIELD_ROWS * PC_WIDTH]; /* in the order read, top first */
    size_t count;
    int lines; /* the height that the text gives, or 0 */
    bool titled;
} row_reader;

/* `line` is trimmed. The `last` one of a text cannot be its title. */
pc_status rows_read_line(row_reader *rows, text_span line, bool last, pc_error *error);
picture rows_picture(const row_reader *rows);

/* Whether `text` is a height or whole rows, so that a '#' after it is no part of a link. */
bool rows_are_drawn_in(text_span text);

#endif
