#include "query/solve/paths/glue.h"

#include <ctype.h>
#include <stdlib.h>

#include "game/notation/field/field_text.h"
#include "game/notation/field/fumen.h"

enum { MAX_GLUE_STEPS = 2000000 };

typedef struct {
    bitboard left[PC_PIECES]; /* each colour's cells that no tile has yet */
    bitboard full_rows;
    tiling setup;
    size_t steps, found;
    pc_piece furthest; /* the last colour that the search came to */
    tiling_list *ways;
    job *work;
} gluing;

/* Bit b of after[a]: row b can clear only after row a. */
typedef struct {
    uint16_t after[PC_MAX_LINES];
} row_order;

/* A tile's rows clear after those that split it. False if that closes a circle. */
static bool order_rows(row_order *order, bitboard cells)
{
    unsigned later = 0, earlier = 0;
    for (bitboard rows = cells_skipped_rows(cells); rows; rows &= rows - 1)
        earlier |= 1u << board_lowest_bit(rows) / PC_WIDTH;
    for (int y = 0; y < PC_MAX_LINES; y++)
        if (board_row(cells, y))
            later |= 1u << y | order->after[y];
    for (int y = 0; y < PC_MAX_LINES; y++)
        if (earlier >> y & 1 || order->after[y] & earlier)
            order->after[y] |= later;
    return !(later & earlier);
}

static pc_status glue_rest(gluing *glue, const row_order *order, pc_error *error);

static pc_status try_tile(gluing *glue, tile placed, row_order order, pc_error *error)
{
    if (!order_rows(&order, placed.cells))
        return PC_OK;
    glue->left[placed.piece] ^= placed.cells;
    glue->setup.tiles[glue->setup.count++] = placed;
    pc_status status = glue_rest(glue, &order, error);
    glue->setup.count--;
    glue->left[placed.piece] ^= placed.cells;
    return status;
}

/* Lays the rows still in `shape` at or above row `y`, skipping only full rows. */
static pc_status stretch(gluing *glue, tile placed, uint64_t shape, int y, const row_order *order,
                         pc_error *error)
{
    if (!shape)
        return try_tile(glue, placed, *order, error);
    for (; y < PC_MAX_LINES; y++) {
        bitboard row = (bitboard)(shape & FULL_ROW) << PC_WIDTH * y;
        if (!(row & ~glue->left[placed.piece]))
            TRY(stretch(glue, (tile){placed.cells | row, placed.piece}, shape >> PC_WIDTH, y + 1,
                        order, error));
        if (!placed.cells || !(glue->full_rows & board_cell(0, y)))
            break;
    }
    return PC_OK;
}

static pc_status glue_rest(gluing *glue, const row_order *order, pc_error *error)
{
    if (++glue->steps > MAX_GLUE_STEPS || glue->found > MAX_GLUED_WAYS)
        return FAIL(error, PC_ERR_LIMIT,
                    "the picture can be cut into pieces in too many ways; give a fumen with one "
                    "piece a page");
    pc_piece piece = 0;
    while (piece < PC_PIECES && !glue->left[piece])
        piece++;
    if (piece == PC_PIECES) {
        glue->found++;
        return tiling_list_add(glue->ways, &glue->setup, glue->work, error);
    }
    if (piece > glue->furthest)
        glue->furthest = piece;
    int lowest = board_lowest_bit(glue->left[piece]);
    for (int facing = 0; facing < FACINGS; facing++) {
        const piece_shape *shape = &piece_shapes[piece][facing];
        int x = lowest % PC_WIDTH - __builtin_ctzll(shape->cells);
        if (shape->first_alike == facing && x >= 0 && x + shape->width <= PC_WIDTH)
            TRY(stretch(glue, (tile){0, piece}, shape->cells << x, lowest / PC_WIDTH, order,
                        error));
    }
    return PC_OK;
}

static pc_status check_height(const picture *image, pc_error *error)
{
    if (picture_height(image) > PC_MAX_LINES)
        return FAIL(error, PC_ERR_LIMIT, "a setup has at most %d rows, not %d", PC_MAX_LINES,
                    picture_height(image));
    return PC_OK;
}

pc_status glue_picture(const picture *image, job *work, tiling_list *ways, pc_error *error)
{
    TRY(check_height(image, error));
    gluing glue = {.full_rows = board_full_rows(picture_filled_cells(image)),
                   .setup.start = picture_colour_cells(image, COLOUR_GREY),
                   .ways = ways,
                   .work = work};
    if (glue.setup.start == picture_filled_cells(image))
        return FAIL(error, PC_ERR_INPUT,
                    "there is no piece to build: draw the pieces in colour, or lock one a page");
    for (int piece = 0; piece < PC_PIECES; piece++) {
        glue.left[piece] = picture_colour_cells(image, piece_colour(piece));
        if (board_count(glue.left[piece]) % 4)
            return FAIL(error, PC_ERR_INPUT,
                        "the picture has %d cells of colour %c, which is no multiple of four",
                        board_count(glue.left[piece]), piece_letter(piece));
    }
    TRY(glue_rest(&glue, &(row_order){{0}}, error));
    if (!glue.found)
        return FAIL(error, PC_ERR_INPUT, "the picture's cells of colour %c do not form %c pieces",
                    piece_letter(glue.furthest), piece_letter(glue.furthest));
    return PC_OK;
}

typedef struct {
    size_t first, last; /* from 1 */
} page_range;

static const char *read_page(const char *text, size_t *page)
{
    char *end;
    if (!isdigit((unsigned char)*text))
        return text;
    *page = strtoul(text, &end, 10);
    return end;
}

static pc_status read_pages(const char *text, size_t count, page_range *pages, pc_error *error)
{
    *pages = (page_range){1, count};
    const char *suffix = strrchr(text, '#');
    if (!suffix || fumen_is_in(suffix))
        return PC_OK;
    const char *at = read_page(suffix + 1, &pages->first);
    if (*at == ':')
        at = read_page(at + 1, &pages->last);
    else if (at > suffix + 1)
        pages->last = pages->first;
    if (at[strspn(at, " \t\r\n")])
        return FAIL(error, PC_ERR_INPUT, "after the fumen, '#' takes pages, such as #2:5 or #3");
    if (pages->first < 1 || pages->first > pages->last || pages->last > count)
        return FAIL(error, PC_ERR_INPUT, "pages %zu to %zu are asked for, of a fumen with %zu",
                    pages->first, pages->last, count);
    return PC_OK;
}

static pc_status glue_pages(const fumen *decoded, page_range pages, job *work, tiling_list *ways,
                            pc_error *error)
{
    const fumen_page *first = &decoded->pages[pages.first - 1];
    pc_move moves[PC_MAX_TO_GO];
    size_t count = 0;
    for (size_t i = pages.first - 1; i < pages.last; i++)
        if (decoded->pages[i].has_piece && !decoded->pages[i].floats && count++ < PC_MAX_TO_GO)
            moves[count - 1] = decoded->pages[i].move;
    if (count == 0) {
        if (pages.last > pages.first)
            return FAIL(error, PC_ERR_INPUT,
                        "the fumen has %zu pages and no locked piece; pick one picture, as in #1",
                        decoded->count);
        picture image = fumen_page_picture(first);
        return glue_picture(&image, work, ways, error);
    }
    TRY(check_height(&first->field, error));
    /* A page shows its full rows, and its own piece is placed before they clear. */
    bitboard start = picture_filled_cells(&first->field);
    if (first->has_piece && !first->floats) {
        pc_cell cells[4];
        pc_move_cells(moves[0], cells);
        int below = cells[0].y < 0 ? 0 : cells[0].y < PC_MAX_LINES ? cells[0].y : PC_MAX_LINES;
        moves[0].y = (int8_t)(moves[0].y - board_count(board_full_rows(start & board_full(below))));
    }
    tiling setup;
    TRY(tiling_of_moves(start, moves, count, &setup, error));
    return tiling_list_add(ways, &setup, work, error);
}

pc_status glue_text(const char *text, job *work, tiling_list *ways, pc_error *error)
{
    if (!fumen_is_in(text)) {
        parsed_field field;
        TRY(field_parse(text, 0, &field, error));
        return glue_picture(&field.image, work, ways, error);
    }
    fumen decoded;
    TRY(fumen_decode(text, &decoded, error));
    page_range pages;
    pc_status status = read_pages(text, decoded.count, &pages, error);
    if (status == PC_OK)
        status = glue_pages(&decoded, pages, work, ways, error);
    fumen_free(&decoded);
    return status;
}
