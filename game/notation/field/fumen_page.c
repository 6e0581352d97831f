/* How one page of a fumen leads to the next. */
#include "game/notation/field/fumen_format.h"

pc_cell fumen_centre_offset(pc_piece piece, uint8_t facing)
{
    static const pc_cell offsets[PC_PIECES][FACINGS] = {
        [PC_O] = {[PC_NORTH] = {0, -1}, [PC_SOUTH] = {1, 0}, [PC_WEST] = {1, -1}},
        [PC_I] = {[PC_SOUTH] = {1, 0}, [PC_WEST] = {0, -1}},
        [PC_S] = {[PC_NORTH] = {0, -1}, [PC_EAST] = {-1, 0}},
        [PC_Z] = {[PC_NORTH] = {0, -1}, [PC_WEST] = {1, 0}},
    };
    return offsets[piece][facing];
}

picture fumen_page_picture(const fumen_page *page)
{
    picture image = page->field;
    if (page->has_piece)
        picture_place(&image, page->move);
    return image;
}

fumen_page fumen_next_start(const fumen_page *page)
{
    fumen_page next = {.field = page->field};
    memcpy(next.garbage, page->garbage, PC_WIDTH);
    if (page->floats)
        return next;
    next.field = fumen_page_picture(page);
    picture_clear_rows(&next.field);
    if (page->rise) {
        memmove(next.field.cells + 1, next.field.cells, (FUMEN_ROWS - 1) * sizeof next.garbage);
        memcpy(next.field.cells[0], next.garbage, PC_WIDTH);
        memset(next.garbage, 0, PC_WIDTH);
    }
    for (int y = 0; page->mirror && y < FUMEN_ROWS; y++) {
        uint8_t row[PC_WIDTH];
        memcpy(row, next.field.cells[y], PC_WIDTH);
        for (int x = 0; x < PC_WIDTH; x++)
            next.field.cells[y][x] = row[PC_WIDTH - 1 - x];
    }
    return next;
}

picture fumen_page_after(const fumen_page *page)
{
    return fumen_next_start(page).field;
}

/* "#Q=[hold](current)rest"; an empty place is 0. */
typedef struct {
    char hold, current;
    const char *rest;
} quiz;

static bool take_place(const char **text, const char *brackets, char *piece)
{
    const char *at = *text;
    if (*at++ != brackets[0])
        return false;
    if (piece_from_letter(*at) != PC_NO_PIECE)
        *piece = piece_letter(piece_from_letter(*at++));
    *text = at + 1;
    return *at == brackets[1];
}

static bool quiz_parse(const char *comment, quiz *state)
{
    if (strncmp(comment, "#Q=", 3) != 0)
        return false;
    *state = (quiz){.rest = comment + 3};
    return take_place(&state->rest, "[]", &state->hold) &&
           take_place(&state->rest, "()", &state->current);
}

static void quiz_deal(quiz *state)
{
    pc_piece next = piece_from_letter(*state->rest);
    state->current = 0;
    if (next != PC_NO_PIECE) {
        state->current = piece_letter(next);
        state->rest++;
    }
}

static bool quiz_play(quiz *state, char piece)
{
    if (piece != state->current) {
        char swapped = state->current;
        if (!state->hold)
            quiz_deal(state);
        if (piece != (state->hold ? state->hold : state->current))
            return false;
        state->hold = swapped;
    }
    quiz_deal(state);
    if (!state->current) {
        state->current = state->hold;
        state->hold = 0;
    }
    return true;
}

void fumen_inherit_comment(const fumen_page *page, byte_buffer *comment)
{
    const char *text = page->comment ? page->comment : "";
    quiz state;
    if (!page->has_piece || page->floats || !quiz_parse(text, &state) ||
        !quiz_play(&state, piece_letter(page->move.piece)))
        buffer_append(comment, text, strlen(text));
    else if (state.current)
        buffer_printf(comment, "#Q=[%.1s](%c)%s", &state.hold, state.current, state.rest);
    else
        buffer_printf(comment, "%s", state.rest + (*state.rest == ';'));
}
