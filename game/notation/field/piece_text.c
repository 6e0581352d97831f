/* Pieces, bags and queues as letters. */
#include <strings.h>

#include "game/notation/field/field_text.h"
#include "game/support/utf8.h"
#include "pcbase/notation.h"

/* PC_NO_PIECE at the end of the text. */
static pc_status take_piece(const char **text, pc_piece *piece, pc_error *error)
{
    const char *at = *text + strspn(*text, "," WHITESPACE);
    *piece = piece_from_letter(*at);
    *text = at;
    if (*at)
        utf8_take(text);
    if (*at && *piece == PC_NO_PIECE)
        return FAIL(error, PC_ERR_INPUT, "'%.*s' is not a piece; the pieces are I J L O S T Z",
                    (int)(*text - at), at);
    return PC_OK;
}

pc_status pc_parse_queue(const char *text, pc_piece *queue, size_t capacity, size_t *count,
                         pc_error *error)
{
    *count = 0;
    if (text_is_absent(text))
        return PC_OK;
    for (;;) {
        pc_piece piece;
        TRY(take_piece(&text, &piece, error));
        if (piece == PC_NO_PIECE)
            return PC_OK;
        if (*count == capacity)
            return FAIL(error, PC_ERR_LIMIT, "a queue may have at most %zu pieces", capacity);
        queue[(*count)++] = piece;
    }
}

pc_status pc_parse_bag(const char *text, pc_bag *bag, pc_error *error)
{
    pc_bag found = 0;
    for (const char *at = text_is_absent(text) || strcmp(text, "*") == 0 ? "" : text;;) {
        pc_piece piece;
        TRY(take_piece(&at, &piece, error));
        if (piece == PC_NO_PIECE)
            break;
        if (bag_has(found, piece))
            return FAIL(error, PC_ERR_INPUT, "a bag holds each piece once, and %c comes twice",
                        piece_letter(piece));
        found |= 1u << piece;
    }
    *bag = found ? found : PC_FULL_BAG;
    return PC_OK;
}

pc_status pc_parse_piece(const char *text, pc_piece *piece, pc_error *error)
{
    *piece = PC_NO_PIECE;
    if (text_is_absent(text) || strcasecmp(text, "none") == 0)
        return PC_OK;
    const char *rest = text;
    TRY(take_piece(&rest, piece, error));
    if (!text_is_blank(rest))
        return FAIL(error, PC_ERR_INPUT, "'%s' is not one piece; give a letter, or - for none",
                    text);
    return PC_OK;
}

void bag_text(pc_bag bag, char text[PC_PIECES + 1])
{
    for (int piece = 0; piece < PC_PIECES; piece++)
        if (bag_has(bag, piece))
            *text++ = piece_letter(piece);
    *text = '\0';
}
