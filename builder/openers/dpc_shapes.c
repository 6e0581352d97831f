/* An exact cover of the two rows, from the left, and then the pieces that miss both rows.
 *
 * What stays after the clear has twelve cells, so its columns' heights add up to little more. That
 * sum only grows as pieces are added, and it cuts the search short.
 */
#include "builder/openers/dpc_shapes.h"

#include <stdlib.h>

enum {
    LEFT_CELLS = 4 * DPC_PIECES - 2 * PC_WIDTH,
    MAX_CHOICES = 401 /* placements in four rows */
};

typedef struct {
    uint64_t cells;
    uint64_t shadow; /* after the clear: its cells and all below them */
    pc_piece piece;
} choice;

typedef struct {
    int count;
    choice items[MAX_CHOICES];
} choice_list;

typedef struct {
    const spin_slot *slot;
    int most_shadow;
    choice_list covering[2 * PC_WIDTH]; /* by their first cell in the two rows */
    choice_list loose;
    uint64_t targets[2 * PC_WIDTH];
    tiling shape;
    shape_visitor *visit;
    void *context;
    pc_error *error;
} shape_search;

typedef struct {
    uint64_t filled, shadow;
    unsigned used; /* bit p for piece p */
    pc_piece twice;
    int count;
} partial_shape;

static uint64_t corners_around(int x, int y)
{
    uint64_t corners = 0;
    for (int dy = -1; dy <= 1; dy += 2)
        for (int dx = -1; dx <= 1; dx += 2)
            if (x + dx >= 0 && x + dx < PC_WIDTH && y + dy >= 0 && y + dy < DPC_ROWS)
                corners |= UINT64_C(1) << (x + dx + PC_WIDTH * (y + dy));
    return corners;
}

size_t spin_slots(spin_slot slots[MAX_SPIN_SLOTS])
{
    static const uint64_t row_pairs[] = {(uint64_t)FULL_ROW << PC_WIDTH | FULL_ROW,
                                         ((uint64_t)FULL_ROW << PC_WIDTH | FULL_ROW) << PC_WIDTH,
                                         (uint64_t)FULL_ROW << 2 * PC_WIDTH | FULL_ROW};
    size_t count = 0;
    for (int facing = 0; facing < FACINGS; facing++) {
        const piece_shape *shape = &piece_shapes[PC_T][facing];
        for (int y = 0; y + shape->height <= DPC_ROWS; y++)
            for (int x = 0; x + shape->width <= PC_WIDTH; x++)
                for (int pair = 0; pair < (shape->height == 2 ? 1 : 3); pair++)
                    slots[count++] = (spin_slot){
                        shape->cells << (x + PC_WIDTH * y), row_pairs[pair] << PC_WIDTH * y,
                        corners_around(x + shape->centre_x, y + shape->centre_y)};
    }
    return count;
}

static uint64_t after_clear(const spin_slot *slot, uint64_t cells)
{
    return (uint64_t)(cells_settled(cells & ~slot->rows, slot->rows) >> 2 * PC_WIDTH);
}

static choice choice_of(const spin_slot *slot, pc_piece piece, uint64_t cells)
{
    uint64_t shadow = after_clear(slot, cells);
    shadow |= shadow >> PC_WIDTH;
    return (choice){cells, shadow | shadow >> 2 * PC_WIDTH, piece};
}

static void add_choice(shape_search *search, choice_list *list, pc_piece piece, uint64_t cells)
{
    if (!(cells & search->slot->cells))
        list->items[list->count++] = choice_of(search->slot, piece, cells);
}

static void add_placement(shape_search *search, pc_piece piece, uint64_t cells)
{
    const spin_slot *slot = search->slot;
    if (cells <= board_full(DPC_CLEAR_LINES))
        add_choice(search, &search->loose, piece,
                   (uint64_t)cells_unsettled((bitboard)cells << 2 * PC_WIDTH, slot->rows));
    for (int target = 0; target < 2 * PC_WIDTH; target++)
        if (cells & search->targets[target]) {
            add_choice(search, &search->covering[target], piece, cells);
            return;
        }
}

static void list_choices(shape_search *search)
{
    uint64_t rows = search->slot->rows;
    for (int x = 0; x < PC_WIDTH; x++) {
        uint64_t column = rows & (uint64_t)LEFT_COLUMN << x;
        search->targets[2 * (size_t)x] = column & -column;
        search->targets[2 * (size_t)x + 1] = column & (column - 1);
    }
    for (int piece = 0; piece < PC_PIECES; piece++)
        for (int facing = 0; facing < FACINGS; facing++) {
            const piece_shape *shape = &piece_shapes[piece][facing];
            for (int y = 0; shape->first_alike == facing && y + shape->height <= DPC_ROWS; y++)
                for (int x = 0; x + shape->width <= PC_WIDTH; x++)
                    add_placement(search, piece, shape->cells << (x + PC_WIDTH * y));
        }
}

static bool is_plausible(const shape_search *search, uint64_t filled)
{
    const spin_slot *slot = search->slot;
    uint64_t left = after_clear(slot, filled);
    if (__builtin_popcountll(slot->corners & ~filled) > 1 || board_full_rows(left))
        return false;
    for (int i = 0; i < DPC_PIECES; i++) {
        uint64_t cells = search->shape.tiles[i].cells, others = filled & ~cells;
        if (cells & (others << PC_WIDTH | FULL_ROW))
            continue;
        uint64_t later = after_clear(slot, cells);
        if (cells & slot->rows || !(later & ((left & ~later) << PC_WIDTH | FULL_ROW)))
            return false;
    }
    return true;
}

static inline bool try_choice(shape_search *search, const choice *added, partial_shape *shape)
{
    bool again = shape->used >> added->piece & 1;
    if (added->cells & shape->filled || (again && shape->twice != PC_NO_PIECE) ||
        __builtin_popcountll(shape->shadow | added->shadow) > search->most_shadow)
        return false;
    search->shape.tiles[shape->count] = (tile){added->cells, added->piece};
    *shape = (partial_shape){shape->filled | added->cells, shape->shadow | added->shadow,
                             shape->used | 1u << added->piece, again ? added->piece : shape->twice,
                             shape->count + 1};
    return true;
}

static pc_status add_loose(shape_search *search, const partial_shape *shape, int first)
{
    if (shape->count == DPC_PIECES)
        return is_plausible(search, shape->filled)
                   ? search->visit(search->context, &search->shape, shape->twice, search->error)
                   : PC_OK;
    for (int i = first; i < search->loose.count; i++) {
        partial_shape next = *shape;
        if (try_choice(search, &search->loose.items[i], &next))
            TRY(add_loose(search, &next, i + 1));
    }
    return PC_OK;
}

static pc_status cover_rows(shape_search *search, const partial_shape *shape, int target)
{
    while (target < 2 * PC_WIDTH && shape->filled & search->targets[target])
        target++;
    if (target == 2 * PC_WIDTH)
        return add_loose(search, shape, 0);
    const choice_list *list = &search->covering[target];
    for (int i = 0; shape->count < DPC_PIECES && i < list->count; i++) {
        partial_shape next = *shape;
        if (try_choice(search, &list->items[i], &next))
            TRY(cover_rows(search, &next, target + 1));
    }
    return PC_OK;
}

pc_status dpc_shapes(const spin_slot *slot, int covered, shape_visitor *visit, void *context,
                     pc_error *error)
{
    shape_search *search = calloc(1, sizeof *search);
    if (!search)
        return FAIL_MEMORY(error);
    search->slot = slot;
    search->most_shadow = LEFT_CELLS + covered;
    search->shape = (tiling){.count = DPC_PIECES, .tiles = {{slot->cells, PC_T}}};
    search->visit = visit;
    search->context = context;
    search->error = error;
    list_choices(search);
    partial_shape start = {slot->cells, choice_of(slot, PC_T, slot->cells).shadow, 1u << PC_T,
                           PC_NO_PIECE, 1};
    pc_status status = cover_rows(search, &start, 0);
    free(search);
    return status;
}
