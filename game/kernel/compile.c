#include <stdlib.h>

#include "game/kernel/compiled.h"

/* No kick reaches under the ceiling from higher up: turning moves a corner by at most two. */
enum { ENTRY_ROWS = MAX_KICK_OFFSET + 2 };
_Static_assert((int)ENTRY_ROWS <= (int)NARROW_LINES, "the entry rows must fit a narrow word");

static int clamp(int value, int least, int most)
{
    return value < least ? least : value > most ? most : value;
}

/* The cells with left <= x < right and bottom <= y < top. */
static bitboard rectangle(int left, int right, int bottom, int top)
{
    unsigned columns = (1u << clamp(right, 0, PC_WIDTH)) - 1;
    columns &= ~((1u << clamp(left, 0, PC_WIDTH)) - 1);
    return LEFT_COLUMN * columns & board_full(clamp(top, 0, PC_MAX_LINES)) &
           ~board_full(clamp(bottom, 0, PC_MAX_LINES));
}

typedef struct {
    int dx, dy;
} offset;

static offset corner_offset(const piece_shape *from, const piece_shape *to, kick step)
{
    return (offset){step.dx + from->centre_x - to->centre_x,
                    step.dy + from->centre_y - to->centre_y};
}

/* Sources lie in `rows` rows from `first_row` up. Those that a kick takes above the ceiling always
 * fit there, so they are struck off the later kicks here rather than at run time. */
static compiled_turn compile_turn(mover *moves, const rule_set *rules, pc_piece piece, int from,
                                  int to, int first_row, int rows)
{
    const piece_shape *source = &piece_shapes[piece][from], *target = &piece_shapes[piece][to];
    const kick_list *list = &rules->turns[piece][from][to];
    compiled_turn turn = {.kicks = moves->kicks + moves->kick_count, .to = to};
    bitboard untried = rectangle(0, PC_WIDTH - source->width + 1, 0, rows);
    for (int k = 0; k < list->count; k++) {
        offset step = corner_offset(source, target, list->kicks[k]);
        int rise = step.dy + first_row;
        int left = -step.dx, right = PC_WIDTH - target->width + 1 - step.dx;
        bitboard sources = untried & rectangle(left, right, -rise, moves->lines - rise);
        if (sources)
            moves->kicks[moves->kick_count++] =
                (compiled_kick){sources, step.dx + PC_WIDTH * rise, list->kicks[k].full_spin};
        untried &= ~rectangle(left, right, moves->lines - rise, rows);
        if (source->cells == target->cells && !step.dx && !step.dy)
            break;
    }
    turn.end = moves->kicks + moves->kick_count;
    return turn;
}

static bool turns_move_cells(const rule_set *rules, pc_piece piece)
{
    for (int from = 0; from < FACINGS; from++)
        for (int to = 0; to < FACINGS; to++) {
            const piece_shape *source = &piece_shapes[piece][from];
            const piece_shape *target = &piece_shapes[piece][to];
            const kick_list *list = &rules->turns[piece][from][to];
            offset step = corner_offset(source, target, list->kicks[0]);
            if (source->cells != target->cells || (list->count && (step.dx || step.dy)))
                return true;
        }
    return false;
}

static compiled_seam compile_seam(const piece_shape *shape, int x)
{
    uint64_t touching = shape->cells & (uint64_t)rectangle(x - 1, x + 1, 0, shape->height);
    return (compiled_seam){.lowest = x + __builtin_ctzll(touching) / PC_WIDTH * PC_WIDTH,
                           .highest = x + (63 - __builtin_clzll(touching)) / PC_WIDTH * PC_WIDTH,
                           .cells_left =
                               board_count(shape->cells & rectangle(0, x, 0, shape->height)) % 4};
}

static void compile_facing(mover *moves, const rule_set *rules, pc_piece piece, int from)
{
    const piece_shape *shape = &piece_shapes[piece][from];
    compiled_facing *facing = &moves->pieces[piece].facings[from];
    int columns = PC_WIDTH - shape->width + 1;
    facing->between_walls = rectangle(0, columns, 0, moves->lines);
    facing->under_ceiling = rectangle(0, columns, 0, moves->lines - shape->height + 1);
    facing->first_alike = shape->first_alike;
    uint64_t cells = shape->cells;
    for (int i = 0; i < 4; i++, cells &= cells - 1)
        facing->cell_shifts[i] = __builtin_ctzll(cells);
    for (int x = 0; x <= shape->width; x++)
        facing->seams[facing->seam_count++] = compile_seam(shape, x);
    for (int to = 0; to < moves->pieces[piece].facing_count; to++) {
        if (to == from)
            continue;
        compiled_turn turn = compile_turn(moves, rules, piece, from, to, 0, moves->lines);
        if (turn.kicks != turn.end)
            facing->turns[facing->turn_count++] = turn;
        turn = compile_turn(moves, rules, piece, from, to, moves->lines, ENTRY_ROWS);
        if (turn.kicks != turn.end)
            facing->entries[facing->entry_count++] = turn;
    }
}

static void compile_corners(mover *moves)
{
    static const offset clockwise[4] = {{-1, 1}, {1, 1}, {1, -1}, {-1, -1}};
    for (int facing = 0; facing < FACINGS; facing++)
        for (int i = 0; i < 4; i++) {
            int dx = piece_shapes[PC_T][facing].centre_x + clockwise[(facing + i) % 4].dx;
            int dy = piece_shapes[PC_T][facing].centre_y + clockwise[(facing + i) % 4].dy;
            moves->corners[facing][i] = (compiled_corner){
                ~rectangle(-dx, PC_WIDTH - dx, -dy, PC_MAX_LINES), dx + PC_WIDTH * dy};
        }
}

mover *mover_new(const rule_set *rules, int lines)
{
    enum { MOST_KICKS = 2 * PC_PIECES * FACINGS * (FACINGS - 1) * MAX_KICKS };
    mover *moves = malloc(sizeof *moves + MOST_KICKS * sizeof(compiled_kick));
    if (!moves)
        return NULL;
    simd_set set = simd_choose();
    bool narrow = lines <= NARROW_LINES;
    *moves = (mover){
        .lines = lines,
        .hard_drop_only = rules->hard_drop_only,
        .instruction_set = set,
        .for_one = narrow ? SIMD_PICK(narrow_kernel, set) : SIMD_PICK(wide_kernel, set),
        .for_many = narrow ? SIMD_PICK(vector_kernel, set) : NULL,
    };
    for (int piece = 0; piece < PC_PIECES; piece++) {
        moves->pieces[piece].facing_count = turns_move_cells(rules, piece) ? FACINGS : 1;
        for (int facing = 0; facing < moves->pieces[piece].facing_count; facing++)
            compile_facing(moves, rules, piece, facing);
    }
    compile_corners(moves);
    return moves;
}

void mover_free(mover *moves)
{
    free(moves);
}
