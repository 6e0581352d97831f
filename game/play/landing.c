#include "game/play/landing.h"

#include <string.h>

enum { COLUMN_BITS = 12, TOP_ROW = 10 };

static int offset(int dx, int dy)
{
    return dx * COLUMN_BITS - dy;
}

static inline column_set moved(column_set places, int shift)
{
    return shift >= 0 ? places << shift : places >> -shift;
}

/* The places from which (dx, dy) lies in the columns and in rows 0 to `top`. */
static column_set staying_inside(int dx, int dy, int top)
{
    column_set places = 0;
    for (int x = 0; x < PC_WIDTH; x++)
        for (int y = 0; y <= TOP_ROW; y++)
            if (x + dx >= 0 && x + dx < PC_WIDTH && y + dy >= 0 && y + dy <= top)
                places |= (column_set)1 << (TOP_ROW + offset(x, y));
    return places;
}

static void spread_in_air(const handling *controls, pc_piece piece, const uint16_t from[FACINGS],
                          uint16_t to[FACINGS])
{
    const pc_field empty = {{0}};
    memcpy(to, from, FACINGS * sizeof *to);
    for (int facing = 0; facing < FACINGS; facing++)
        for (unsigned left = from[facing]; left; left &= left - 1)
            for (int pressed = KEY_LEFT; pressed <= KEY_HALF_TURN; pressed++) {
                falling_piece after = falling_at(
                    (pc_move){piece, (uint8_t)facing, (int8_t)__builtin_ctz(left), SPAWN_Y, 0, 0});
                if (falling_press(controls, &empty, &after, (game_key)pressed))
                    to[after.pose.facing] |= (uint16_t)(1u << after.pose.x);
            }
}

static void find_starts(lander *air, const rule_set *rules, pc_piece piece)
{
    handling controls = handling_untimed(rules);
    uint16_t centres[MOST_AIR_INPUTS + 1][FACINGS] = {{1u << SPAWN_X}};
    for (int inputs = 0; inputs <= MOST_AIR_INPUTS; inputs++) {
        if (inputs)
            spread_in_air(&controls, piece, centres[inputs - 1], centres[inputs]);
        for (int facing = 0; facing < FACINGS; facing++) {
            int lefts = centres[inputs][facing] >> piece_shapes[piece][facing].centre_x;
            air->facings[piece][facing].starts[inputs] = air->floor_row[lefts] >> TOP_ROW;
        }
    }
}

static void compile_facing(column_facing *made, const rule_set *rules, pc_piece piece, int facing)
{
    const piece_shape *shape = &piece_shapes[piece][facing];
    made->inside = staying_inside(shape->width - 1, 0, TOP_ROW);
    uint64_t cells = shape->cells;
    for (int i = 0; i < 4; i++, cells &= cells - 1)
        made->cell_shifts[i] =
            offset(__builtin_ctzll(cells) % PC_WIDTH, __builtin_ctzll(cells) / PC_WIDTH);
    for (int to = 0; to < FACINGS; to++) {
        const kick_list *list = &rules->turns[piece][facing][to];
        made->kick_counts[to] = list->count;
        for (int i = 0; i < list->count; i++) {
            int dx = list->kicks[i].dx + shape->centre_x - piece_shapes[piece][to].centre_x;
            int dy = list->kicks[i].dy + shape->centre_y - piece_shapes[piece][to].centre_y;
            made->kicks[to][i] = (column_kick){staying_inside(dx, dy, TOP_ROW), offset(dx, dy),
                                               list->kicks[i].full_spin};
        }
    }
}

void lander_init(lander *air, const rule_set *rules)
{
    memset(air, 0, sizeof *air);
    air->hard_drop_only = rules->hard_drop_only;
    for (unsigned row = 1; row <= FULL_ROW; row++)
        air->floor_row[row] = air->floor_row[row & (row - 1)] |
                              (column_set)1 << (TOP_ROW + offset(__builtin_ctz(row), 0));
    for (int rows = 0; rows <= NARROW_LINES; rows++)
        air->under[rows] = staying_inside(0, 0, rows - 1);
    for (int piece = 0; piece < PC_PIECES; piece++) {
        find_starts(air, rules, (pc_piece)piece);
        for (int facing = 0; facing < FACINGS; facing++)
            compile_facing(&air->facings[piece][facing], rules, (pc_piece)piece, facing);
    }
    for (int facing = 0; facing < FACINGS; facing++)
        for (int i = 0; i < 4; i++) {
            int dx = piece_shapes[PC_T][facing].centre_x + t_corners[(facing + i) % FACINGS][0];
            int dy = piece_shapes[PC_T][facing].centre_y + t_corners[(facing + i) % FACINGS][1];
            air->corners[facing][i] =
                (struct t_corner){~staying_inside(dx, dy, 2 * TOP_ROW), offset(dx, dy)};
        }
}

int lander_air_inputs(const handling *controls, int rows)
{
    const pc_field empty = {{0}};
    int32_t shift = controls->ticks[KEY_LEFT], turn = controls->ticks[KEY_CW];
    falling_piece piece = falling_at((pc_move){PC_T, PC_NORTH, SPAWN_X, SPAWN_Y, 0, 0});
    int inputs = 0;
    for (; inputs < MOST_AIR_INPUTS; inputs++) {
        falling_wait(controls, &empty, &piece, shift > turn ? shift : turn);
        if (piece.pose.y - 2 < rows) /* an upright I reaches two rows lower */
            break;
    }
    return inputs;
}

typedef struct {
    column_set free[FACINGS], reached[FACINGS];
    column_set wanted[FACINGS]; /* resting under the ceiling */
    column_set turned[FACINGS], turned_full[FACINGS];
} ground;

static inline column_set fallen(column_set places, column_set free)
{
    return ((free + places) & ~free) >> 1;
}

static inline void turn_all(const column_facing *from, int to, column_set sources, ground *at)
{
    column_set arrived = 0;
    for (int i = 0; i < from->kick_counts[to] && sources; i++) {
        const column_kick *test = &from->kicks[to][i];
        column_set targets = moved(sources & test->sources, test->shift) & at->free[to];
        sources ^= moved(targets, -test->shift);
        arrived |= targets;
        at->turned_full[to] |= test->full_spin ? targets : 0;
    }
    at->turned[to] |= arrived;
    at->reached[to] |= fallen(arrived, at->free[to]);
}

/* Facings with the same cells lie two apart; an O keeps its first. */
static inline bool all_found(const ground *at, pc_piece piece, const column_set spinnable[FACINGS])
{
    column_set missing = 0;
    for (int facing = 0; facing < FACINGS; facing++) {
        column_set twin = piece_shapes[piece][2].first_alike ? 0 : at->reached[facing ^ 2];
        missing |= at->wanted[facing] & ~(at->reached[facing] | twin);
        missing |= spinnable[facing];
    }
    return !missing;
}

static void walk_ground(const column_facing *facings, pc_piece piece,
                        const column_set spinnable[FACINGS], ground *at)
{
    column_set tried[FACINGS] = {0};
    for (bool grew = true; grew && !all_found(at, piece, spinnable);) {
        grew = false;
        for (int facing = 0; facing < FACINGS; facing++) {
            column_set free = at->free[facing];
            for (column_set edge = at->reached[facing] & ~tried[facing]; edge;) {
                edge = fallen((edge << COLUMN_BITS | edge >> COLUMN_BITS) & free, free) &
                       ~at->reached[facing];
                at->reached[facing] |= edge;
            }
            column_set fresh = at->reached[facing] & ~tried[facing];
            tried[facing] |= fresh;
            grew |= fresh != 0;
            for (int to = 0; to < FACINGS && fresh && piece != PC_O; to++)
                turn_all(&facings[facing], to, fresh, at);
        }
    }
}

/* Where a T has three corners filled, and where both of those in front. */
static void find_corners(const lander *air, column_set cells, int facing, column_set *three,
                         column_set *front)
{
    column_set filled[4];
    for (int i = 0; i < 4; i++)
        filled[i] = moved(cells, -air->corners[facing][i].shift) | air->corners[facing][i].outside;
    *front = filled[0] & filled[1];
    *three = (*front & (filled[2] | filled[3])) | ((filled[0] | filled[1]) & filled[2] & filled[3]);
}

static int add_moves(column_set places, pc_move move, pc_move *out)
{
    const piece_shape *shape = &piece_shapes[move.piece][move.facing];
    int count = 0;
    for (; places; places &= places - 1) {
        unsigned bit = (unsigned)board_lowest_bit(places);
        move.x = (int8_t)((int)(bit / COLUMN_BITS) + shape->centre_x);
        move.y = (int8_t)(TOP_ROW - (int)(bit % COLUMN_BITS) + shape->centre_y);
        out[count++] = move;
    }
    return count;
}

int lander_list(const lander *air, uint64_t board, int rows, pc_piece piece, int air_inputs,
                pc_move out[MAX_LANDINGS])
{
    column_set cells = 0, spinnable[FACINGS] = {0}, front[FACINGS] = {0};
    for (int y = 0; board; y++, board >>= PC_WIDTH)
        cells |= air->floor_row[board & FULL_ROW] >> y;
    const column_facing *facings = air->facings[piece];
    ground at = {0};
    for (int facing = 0; facing < (piece == PC_O ? 1 : FACINGS); facing++) {
        column_set blocked = 0;
        for (int i = 0; i < 4; i++)
            blocked |= moved(cells, -facings[facing].cell_shifts[i]);
        column_set free = at.free[facing] =
            facings[facing].inside & ~(blocked & air->under[NARROW_LINES]);
        int bottoms = rows - piece_shapes[piece][facing].height + 1;
        at.wanted[facing] = free & ~(free >> 1) & air->under[bottoms > 0 ? bottoms : 0];
        at.reached[facing] = fallen(facings[facing].starts[air_inputs], free);
        if (piece == PC_T)
            find_corners(air, cells, facing, &spinnable[facing], &front[facing]);
        spinnable[facing] &= at.wanted[facing];
    }
    if (!air->hard_drop_only)
        walk_ground(facings, piece, spinnable, &at);
    int count = 0;
    for (int facing = 0; facing < FACINGS && piece_shapes[piece][facing].first_alike == facing;
         facing++) {
        column_set twin = piece_shapes[piece][2].first_alike ? 0 : at.reached[facing ^ 2];
        column_set spun = spinnable[facing] & at.turned[facing];
        column_set full = spun & (front[facing] | at.turned_full[facing]);
        const column_set by_spin[] = {(at.reached[facing] | twin) & at.wanted[facing] & ~spun,
                                      spun & ~full, full};
        for (int spin = PC_SPIN_NONE; spin <= (spun ? PC_SPIN_FULL : PC_SPIN_NONE); spin++)
            count +=
                add_moves(by_spin[spin], (pc_move){piece, (uint8_t)facing, .spin = (uint8_t)spin},
                          out + count);
    }
    return count;
}
