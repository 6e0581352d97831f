#include "query/solve/paths/holes.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "game/support/bytes.h"
#include "query/solve/paths/tiling.h"

typedef struct {
    char name[16];
    int count;
    long numbers[2];
} edit_call;

/* NAME(), NAME(A) or NAME(A,B). Returns what follows it, or NULL. */
static const char *read_call(const char *text, edit_call *call)
{
    size_t length = strcspn(text, "(");
    if (!text[length] || length >= sizeof call->name)
        return NULL;
    *call = (edit_call){0};
    memcpy(call->name, text, length);
    const char *at = text + length + 1;
    for (at += strspn(at, " "); isdigit((unsigned char)*at) && call->count < 2;) {
        char *end;
        long number = strtol(at, &end, 10);
        call->numbers[call->count++] = number < PC_FIELD_ROWS ? number : PC_FIELD_ROWS;
        at = end + strspn(end, ", ");
    }
    return *at == ')' ? at + 1 : NULL;
}

/* 0 unless every cell lies on the board. */
static bitboard board_of_cells(const pc_cell *cells, int count)
{
    bitboard board = 0;
    for (int i = 0; i < count; i++) {
        if (cells[i].x < 0 || cells[i].x >= PC_WIDTH || cells[i].y < 0 ||
            cells[i].y >= PC_MAX_LINES)
            return 0;
        board |= board_cell(cells[i].x, cells[i].y);
    }
    return board;
}

static bitboard cells_of_piece_call(const edit_call *call)
{
    static const char *const facings[] = {"spawn", "right", "reverse", "left", "0",     "r",
                                          "2",     "l",     "north",   "east", "south", "west"};
    pc_piece piece = piece_from_letter(call->name[0]);
    if (piece == PC_NO_PIECE || call->name[1] != '-')
        return 0;
    for (size_t i = 0; i < COUNT_OF(facings); i++)
        if (strcasecmp(call->name + 2, facings[i]) == 0) {
            pc_cell cells[4];
            pc_move_cells((pc_move){.piece = piece,
                                    .facing = (uint8_t)(i % FACINGS),
                                    .x = (int8_t)call->numbers[0],
                                    .y = (int8_t)call->numbers[1]},
                          cells);
            return board_of_cells(cells, 4);
        }
    return 0;
}

static bool read_edit(const edit_call *call, bitboard *cells)
{
    *cells = 0;
    if (call->count == 0)
        return strcasecmp(call->name, "clear") == 0;
    if (call->count == 1) {
        if (strcasecmp(call->name, "row") == 0 && call->numbers[0] < PC_MAX_LINES)
            *cells = board_cell(0, (int)call->numbers[0]) * FULL_ROW;
    } else if (strcasecmp(call->name, "block") == 0) {
        *cells =
            board_of_cells(&(pc_cell){(int16_t)call->numbers[0], (int16_t)call->numbers[1]}, 1);
    } else {
        *cells = cells_of_piece_call(call);
    }
    return *cells != 0;
}

pc_status hole_test_read(hole_test *test, int32_t rule, bitboard free, const char *edits,
                         pc_error *error)
{
    static const char between[] = " ,;\t\n";
    if (rule < PC_HOLES_ALLOWED || rule > PC_HOLES_NONE_ENCLOSED)
        return FAIL(error, PC_ERR_INPUT, "the rule for holes is not one of the listed values");
    *test = (hole_test){.rule = (pc_holes)rule, .free = free};
    for (const char *at = edits ? edits + strspn(edits, between) : ""; *at;) {
        if (rule == PC_HOLES_ALLOWED)
            return FAIL(error, PC_ERR_INPUT,
                        "edits only serve to test for holes, which are allowed");
        if (test->edit_count == MAX_EDITS)
            return FAIL(error, PC_ERR_LIMIT, "there are more than %d edits", MAX_EDITS);
        edit_call call;
        const char *rest = read_call(at, &call);
        if (!rest || !read_edit(&call, &test->edits[test->edit_count++]))
            return FAIL(error, PC_ERR_INPUT,
                        "the edit at character %td is not block(x,y), row(y), clear() or a piece "
                        "such as T-Reverse(x,y), within %d rows",
                        at - edits + 1, PC_MAX_LINES);
        at = rest + strspn(rest, between);
    }
    return PC_OK;
}

/* The free cells move down with their rows. */
static void clear_full_rows(bitboard *board, bitboard *free)
{
    bitboard full = board_full_rows(*board);
    int shift = PC_WIDTH * board_count(full);
    *free = cells_settled(*free & ~(full * FULL_ROW), *board) >> shift;
    *board = board_settle(*board) >> shift;
}

static bitboard covered_cells(bitboard board)
{
    bitboard under = board;
    for (int rows = 1; rows < PC_MAX_LINES; rows *= 2)
        under |= under >> PC_WIDTH * rows;
    return under & ~board;
}

static bitboard enclosed_cells(bitboard board)
{
    bitboard empty = board_full(PC_MAX_LINES) & ~board, reached = empty & ~covered_cells(board);
    for (bitboard before = 0; before != reached;) {
        before = reached;
        reached |= empty & (reached >> PC_WIDTH | (reached & ~LEFT_COLUMN) >> 1 |
                            (reached << 1 & ~LEFT_COLUMN));
    }
    return empty & ~reached;
}

bool hole_test_passes(const hole_test *test, bitboard board)
{
    if (test->rule == PC_HOLES_ALLOWED)
        return true;
    bitboard free = test->free;
    for (int i = 0; i < test->edit_count; i++) {
        board |= test->edits[i];
        if (!test->edits[i])
            clear_full_rows(&board, &free);
    }
    clear_full_rows(&board, &free);
    bitboard holes =
        test->rule == PC_HOLES_NONE_COVERED ? covered_cells(board) : enclosed_cells(board);
    return !(holes & ~free);
}
