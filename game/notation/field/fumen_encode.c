#include "game/notation/field/fumen_format.h"

enum { FIRST_BREAK = 42, NEXT_BREAK = 47 };

typedef struct {
    byte_buffer digits;
    size_t counter;      /* where the open count of unchanged pages lies, or 0 */
    byte_buffer implied; /* the comment that the next page would inherit */
    fumen_page start;    /* what the next page's cells start from */
} writer;

static void put_number(writer *out, unsigned value, int length)
{
    for (; length > 0; length--, value /= FUMEN_BASE)
        buffer_append(&out->digits, &(uint8_t){value % FUMEN_BASE}, 1);
}

static int cell_value(uint8_t colour)
{
    return COLOURS - (int)strlen(strchr(FUMEN_CELL_LETTERS, colour_letter(colour)));
}

static void put_field(writer *out, fumen_page page)
{
    uint8_t changes[FUMEN_CELLS];
    bool changed = false;
    for (int i = 0; i < FUMEN_CELLS; i++) {
        uint8_t now = *fumen_cell(&page, FUMEN_ROWS, i);
        uint8_t before = *fumen_cell(&out->start, FUMEN_ROWS, i);
        changes[i] = FUMEN_UNCHANGED + (now == before ? 0 : cell_value(now) - cell_value(before));
        changed |= now != before;
    }
    if (!changed && out->counter && out->digits.data[out->counter] < FUMEN_BASE - 1) {
        out->digits.data[out->counter]++;
        return;
    }
    for (unsigned first = 0, end = 1; end <= FUMEN_CELLS; end++)
        if (end == FUMEN_CELLS || changes[end] != changes[first]) {
            put_number(out, changes[first] * FUMEN_CELLS + end - first - 1, 2);
            first = end;
        }
    if (!changed)
        put_number(out, 0, 1);
    out->counter = changed || out->digits.failed ? 0 : out->digits.size - 1;
}

static unsigned piece_action(pc_move move)
{
    pc_cell offset = fumen_centre_offset(move.piece, move.facing);
    int cell = (FUMEN_ROWS - 1 - (move.y - offset.y)) * PC_WIDTH + move.x - offset.x;
    return (unsigned)(cell_value(piece_colour(move.piece)) + 8 * fumen_facing(move.facing) +
                      32 * cell);
}

static pc_status put_comment(writer *out, const char *comment, pc_error *error)
{
    byte_buffer escaped = {0};
    fumen_escape(comment, &escaped);
    size_t length = escaped.size;
    put_number(out, (unsigned)length, 2);
    for (size_t first = 0; first < length; first += 4) {
        unsigned group = 0;
        for (size_t i = min_size(first + 4, length); i > first; i--)
            group = group * FUMEN_COMMENT_BASE + escaped.data[i - 1] - ' ';
        put_number(out, group, 5);
    }
    out->digits.failed |= escaped.failed;
    buffer_free(&escaped);
    if (length > FUMEN_MAX_COMMENT)
        return FAIL(error, PC_ERR_LIMIT, "a fumen's comment holds at most %d characters",
                    FUMEN_MAX_COMMENT);
    return PC_OK;
}

static pc_status put_page(writer *out, const fumen_page *page, bool first, pc_error *error)
{
    picture drawn = fumen_page_picture(page);
    if (picture_height(&drawn) > FUMEN_ROWS)
        return FAIL(error, PC_ERR_LIMIT, "a fumen holds at most %d rows", FUMEN_ROWS);
    const char *comment = page->comment ? page->comment : "";
    bool new_comment = strcmp(comment, buffer_text(&out->implied)) != 0;
    unsigned flags = page->rise * FLAG_RISE | page->mirror * FLAG_MIRROR |
                     (first && !page->classic_colours) * FLAG_GUIDELINE |
                     new_comment * FLAG_COMMENT | page->floats * FLAG_FLOATS;
    put_field(out, *page);
    put_number(out, (page->has_piece ? piece_action(page->move) : 0) + 32 * FUMEN_CELLS * flags, 3);
    if (new_comment)
        TRY(put_comment(out, comment, error));
    out->start = fumen_next_start(page);
    out->implied.size = 0;
    fumen_inherit_comment(page, &out->implied);
    return PC_OK;
}

/* Writes the text if `status` is PC_OK, and releases the writer either way. */
static pc_status finish(writer *from, pc_status status, byte_buffer *out, pc_error *error)
{
    if (status == PC_OK) {
        buffer_append(out, "v115@", 5);
        for (size_t i = 0; i < from->digits.size; i++) {
            if (i % NEXT_BREAK == FIRST_BREAK)
                buffer_append(out, "?", 1);
            buffer_append(out, &FUMEN_DIGITS[from->digits.data[i]], 1);
        }
        if (out->failed || from->digits.failed || from->implied.failed)
            status = FAIL_MEMORY(error);
    }
    buffer_free(&from->digits);
    buffer_free(&from->implied);
    return status;
}

pc_status fumen_encode(const fumen_page *pages, size_t count, byte_buffer *out, pc_error *error)
{
    writer state = {0};
    pc_status status = count ? PC_OK : put_page(&state, &(fumen_page){0}, true, error);
    for (size_t i = 0; i < count && status == PC_OK; i++)
        status = put_page(&state, &pages[i], i == 0, error);
    return finish(&state, status, out, error);
}

pc_status fumen_encode_picture(const picture *image, const char *comment, byte_buffer *out,
                               pc_error *error)
{
    return fumen_encode(&(fumen_page){.field = *image, .comment = comment}, 1, out, error);
}

pc_status fumen_encode_moves(const picture *start, const pc_move *moves, size_t count,
                             const char *comment, byte_buffer *out, pc_error *error)
{
    fumen_page page = {.field = *start, .has_piece = true, .comment = comment};
    picture_clear_rows(&page.field);
    if (!count)
        return fumen_encode_picture(&page.field, comment, out, error);
    writer state = {0};
    byte_buffer inherited = {0};
    pc_status status = PC_OK;
    for (size_t i = 0; i < count && status == PC_OK; i++) {
        page.move = moves[i];
        status = put_page(&state, &page, i == 0, error);
        page.field = state.start.field;
        inherited.size = 0;
        buffer_append(&inherited, state.implied.data, state.implied.size);
        page.comment = buffer_text(&inherited);
    }
    state.implied.failed |= inherited.failed;
    buffer_free(&inherited);
    return finish(&state, status, out, error);
}
