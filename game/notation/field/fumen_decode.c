#include <stdlib.h>

#include "game/notation/field/fumen_format.h"

typedef struct {
    byte_cursor digits;
    int rows;           /* playing rows, which depend on the version */
    unsigned unchanged; /* pages still to come that store no field */
} reader;

/* Links turn up with their '@' and '?' percent-encoded. */
static int take_character(const char **text)
{
    int encoded = **text == '%' ? hex_number(*text + 1, 2) : -1;
    int character = encoded < 0 ? (uint8_t) * *text : encoded;
    *text += encoded < 0 ? 1 : 3;
    return character;
}

static bool starts_with_mark(const char *text, size_t length)
{
    return length >= 5 && text[1] == '1' && strchr("vmdVMD", *text) &&
           span_count((text_span){text + 2, 2}, "0123456789") == 2 &&
           (text[4] == '@' || (length >= 7 && memcmp(text + 4, "%40", 3) == 0));
}

/* The start of a mark such as "v115@", or NULL. */
static const char *find_mark(text_span text)
{
    for (size_t i = 0; i < text.length; i++)
        if (starts_with_mark(text.start + i, text.length - i))
            return text.start + i;
    return NULL;
}

bool fumen_is_in_span(text_span text)
{
    return find_mark(text) != NULL;
}

bool fumen_is_in(const char *text)
{
    return fumen_is_in_span(span_of(text));
}

static pc_status collect_digits(const char *text, byte_buffer *digits, pc_error *error)
{
    while (*text) {
        int character = take_character(&text);
        /* Spreadsheets quote a fumen, and chats put a link in brackets. */
        bool closes = character && strchr("\"'>)`", character) && text_is_blank(text);
        if (character == '&' || character == '#' || closes)
            break;
        if (character && strchr("? \t\r\n", character))
            continue;
        const char *digit = character ? strchr(FUMEN_DIGITS, character) : NULL;
        if (!digit && character > ' ' && character < 127)
            return FAIL(error, PC_ERR_INPUT, "'%c' cannot be part of a fumen", character);
        if (!digit)
            return FAIL(error, PC_ERR_INPUT, "byte 0x%02x cannot be part of a fumen", character);
        uint8_t value = (uint8_t)(FUMEN_BASE - strlen(digit));
        buffer_append(digits, &value, 1);
    }
    return digits->failed ? FAIL_MEMORY(error) : PC_OK;
}

static pc_status take_number(reader *in, size_t length, unsigned *value, pc_error *error)
{
    const uint8_t *digits = cursor_take(&in->digits, length);
    if (!digits)
        return FAIL(error, PC_ERR_INPUT, "the data is cut short");
    for (*value = 0; length > 0; length--)
        *value = *value * FUMEN_BASE + digits[length - 1];
    return PC_OK;
}

static pc_status change_cell(uint8_t *cell, int change, pc_error *error)
{
    static const char letters[] = FUMEN_CELL_LETTERS;
    int value = (int)(strchr(letters, colour_letter(*cell)) - letters) + change;
    if (value < 0 || value >= COLOURS)
        return FAIL(error, PC_ERR_INPUT, "a cell has no valid colour");
    /* 'X' is no piece, whose colour is grey. */
    *cell = value ? piece_colour(piece_from_letter(letters[value])) : COLOUR_EMPTY;
    return PC_OK;
}

static pc_status read_field(reader *in, fumen_page *page, pc_error *error)
{
    if (in->unchanged) {
        in->unchanged--;
        return PC_OK;
    }
    int cells = (in->rows + 1) * PC_WIDTH;
    for (int done = 0; done < cells;) {
        unsigned run;
        TRY(take_number(in, 2, &run, error));
        int change = (int)run / cells - FUMEN_UNCHANGED, length = (int)run % cells + 1;
        if (length == cells && !change)
            return take_number(in, 1, &in->unchanged, error);
        if (done + length > cells)
            return FAIL(error, PC_ERR_INPUT, "the field has too many cells");
        for (int i = 0; change && i < length; i++)
            TRY(change_cell(fumen_cell(page, in->rows, done + i), change, error));
        done += length;
    }
    return PC_OK;
}

static pc_status locate_piece(int rows, int cell, pc_move *move, pc_error *error)
{
    pc_cell offset = fumen_centre_offset(move->piece, move->facing), cells[4];
    move->x = (int8_t)(cell % PC_WIDTH + offset.x);
    move->y = (int8_t)(rows - 1 - cell / PC_WIDTH + offset.y);
    pc_move_cells(*move, cells);
    for (int i = 0; i < 4; i++)
        if (cells[i].x < 0 || cells[i].x >= PC_WIDTH || cells[i].y < 0 || cells[i].y >= rows)
            return FAIL(error, PC_ERR_INPUT, "the %c lies outside the field",
                        piece_letter(move->piece));
    return PC_OK;
}

static pc_status read_action(reader *in, fumen_page *page, pc_error *error)
{
    unsigned action, cells = (unsigned)(in->rows + 1) * PC_WIDTH;
    TRY(take_number(in, 3, &action, error));
    unsigned flags = action / 32 / cells;
    page->rise = flags & FLAG_RISE;
    page->mirror = flags & FLAG_MIRROR;
    page->classic_colours = !(flags & FLAG_GUIDELINE);
    page->own_comment = flags & FLAG_COMMENT;
    page->floats = flags & FLAG_FLOATS;
    page->has_piece = action % 8;
    if (!page->has_piece)
        return PC_OK;
    page->move.piece = piece_from_letter(FUMEN_CELL_LETTERS[action % 8]);
    page->move.facing = fumen_facing(action / 8 % FACINGS);
    return locate_piece(in->rows, (int)(action / 32 % cells), &page->move, error);
}

static pc_status read_comment(reader *in, byte_buffer *comment, pc_error *error)
{
    char escaped[FUMEN_MAX_COMMENT + 1];
    unsigned length, group = 0;
    TRY(take_number(in, 2, &length, error));
    for (unsigned i = 0; i < length; i++, group /= FUMEN_COMMENT_BASE) {
        if (i % 4 == 0)
            TRY(take_number(in, 5, &group, error));
        escaped[i] = (char)(' ' + group % FUMEN_COMMENT_BASE);
    }
    escaped[length] = '\0';
    fumen_unescape(escaped, comment);
    return PC_OK;
}

/* `before` is NULL for the first page. */
static pc_status read_page(reader *in, const fumen_page *before, fumen_page *page, pc_error *error)
{
    *page = before ? fumen_next_start(before) : (fumen_page){0};
    TRY(read_field(in, page, error));
    TRY(read_action(in, page, error));
    byte_buffer comment = {0};
    if (page->own_comment)
        TRY(read_comment(in, &comment, error));
    else if (before)
        fumen_inherit_comment(before, &comment);
    page->comment = strdup(buffer_text(&comment));
    bool failed = comment.failed || !page->comment;
    buffer_free(&comment);
    return failed ? FAIL_MEMORY(error) : PC_OK;
}

static pc_status read_pages(reader *in, fumen *decoded, pc_error *error)
{
    byte_buffer pages = {0};
    do {
        if (decoded->count == FUMEN_MAX_PAGES)
            return FAIL(error, PC_ERR_LIMIT, "a fumen may have at most %d pages", FUMEN_MAX_PAGES);
        fumen_page *page = buffer_extend(&pages, sizeof *page);
        if (!page)
            return FAIL_MEMORY(error);
        decoded->pages = (fumen_page *)pages.data;
        pc_status status = read_page(in, decoded->count++ ? page - 1 : NULL, page, error);
        if (status != PC_OK) {
            error_prefix(error, "page %zu of the fumen", decoded->count);
            return status;
        }
    } while (cursor_left(&in->digits));
    return PC_OK;
}

pc_status fumen_decode(const char *text, fumen *decoded, pc_error *error)
{
    *decoded = (fumen){0};
    const char *mark = find_mark(span_of(text));
    if (!mark)
        return FAIL(error, PC_ERR_INPUT, "no fumen found: one starts with v115@");
    bool current = strncmp(mark + 1, "115", 3) == 0;
    if (!current && strncmp(mark + 1, "110", 3) != 0)
        return FAIL(error, PC_ERR_INPUT, "fumen version %.4s is not read; v115 and v110 are", mark);
    const char *data = mark + 4;
    take_character(&data);
    byte_buffer digits = {0};
    pc_status status = collect_digits(data, &digits, error);
    reader in = {cursor_over(digits.data, digits.size), current ? FUMEN_ROWS : FUMEN_ROWS - 2, 0};
    if (status == PC_OK)
        status = read_pages(&in, decoded, error);
    buffer_free(&digits);
    if (status == PC_OK)
        return PC_OK;
    fumen_free(decoded);
    if (status == PC_ERR_INPUT && !text_is_blank(data + strcspn(data, WHITESPACE)))
        error_prefix(error, "words after a fumen are read as part of it, unless # comes first");
    return status;
}

void fumen_free(fumen *decoded)
{
    for (size_t i = 0; i < decoded->count; i++)
        free((void *)decoded->pages[i].comment);
    free(decoded->pages);
    *decoded = (fumen){0};
}
