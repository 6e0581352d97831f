/* pc_parse_outline. */
#include <strings.h>

#include "game/notation/field/field_text.h"
#include "game/notation/field/fumen.h"
#include "query/solve/paths/outline.h"

static pc_status read_colours(const char *letters, pc_field *role, pc_field **roles,
                              pc_error *error)
{
    static const char *const names[PC_PIECES] = {"cyan",  "blue",   "orange", "yellow",
                                                 "green", "purple", "red"};
    if (!letters || strcasecmp(letters, "none") == 0)
        return PC_OK;
    char named[2] = "";
    for (int piece = 0; piece < PC_PIECES; piece++)
        if (strcasecmp(letters, names[piece]) == 0)
            named[0] = piece_letter(piece);
    for (const char *at = named[0] ? named : letters; *at; at++) {
        pc_piece piece = piece_from_letter(*at);
        if (piece == PC_NO_PIECE)
            return FAIL(error, PC_ERR_INPUT,
                        "'%.40s' is no colour: give piece letters, such as IO, or a name, such as "
                        "cyan",
                        letters);
        pc_field **known = &roles[piece_colour(piece)];
        if (*known && *known != role)
            return FAIL(error, PC_ERR_INPUT, "colour %c is given two meanings",
                        piece_letter(piece));
        *known = role;
    }
    return PC_OK;
}

static pc_status sort_cells(const picture *image, pc_outline_colours colours, pc_outline *outline,
                            pc_error *error)
{
    pc_outline sorted = {0};
    pc_field *roles[COLOURS] = {[COLOUR_GREY] = &sorted.filled};
    TRY(read_colours(colours.fill, &sorted.fill, roles, error));
    TRY(read_colours(colours.margin, &sorted.margin, roles, error));
    TRY(read_colours(colours.free, &sorted.free, roles, error));
    pc_field *others = colours.fill ? &sorted.filled : &sorted.fill;
    for (int y = 0; y < PC_FIELD_ROWS; y++)
        for (int x = 0; x < PC_WIDTH; x++) {
            uint8_t colour = image->cells[y][x];
            if (colour != COLOUR_EMPTY)
                (roles[colour] ? roles[colour] : others)->rows[y] |= 1 << x;
        }
    *outline = sorted;
    return PC_OK;
}

bool outline_uses_marks(const char *text)
{
    bool in_comment = false;
    for (const char *at = text; *at; at++) {
        in_comment = *at == '#' || (in_comment && *at != '\n');
        if (*at == '*' && !in_comment)
            return !fumen_is_in(text);
    }
    return false;
}

/* The field reader knows colours, so it is given one for each mark. */
static const char marks[] = "*.+", mark_colours[] = "IOS";

static char translate(char symbol, const char *from, const char *to)
{
    const char *place = strchr(from, symbol);
    return *(place ? to + (place - from) : &symbol);
}

static void recolour_marks(const char *text, byte_buffer *coloured)
{
    for (const char *at = text; *at; at++) {
        char cell = translate(*at, marks, mark_colours);
        buffer_append(coloured, piece_from_letter(*at) == PC_NO_PIECE ? &cell : "X", 1);
    }
}

/* So that the row which a message quotes is the user's own. */
static void restore_marks(char *message)
{
    for (char *at = strchr(message, '\''); at && *++at && *at != '\'';)
        *at = translate(*at, mark_colours, marks);
}

pc_status pc_parse_outline(const char *text, int page, const pc_outline_colours *colours,
                           pc_outline *outline, pc_error *error)
{
    parsed_field field;
    if (!text || !outline_uses_marks(text)) {
        TRY(field_parse(text, page, &field, error));
        return sort_cells(&field.image, colours ? *colours : (pc_outline_colours){0}, outline,
                          error);
    }
    byte_buffer coloured = {0};
    recolour_marks(text, &coloured);
    const char *rows = buffer_text(&coloured);
    pc_status status =
        coloured.failed ? FAIL_MEMORY(error) : field_parse(rows, page, &field, error);
    buffer_free(&coloured);
    if (status != PC_OK && error)
        restore_marks(error->message);
    TRY(status);
    return sort_cells(&field.image, (pc_outline_colours){"I", "O", "S"}, outline, error);
}
