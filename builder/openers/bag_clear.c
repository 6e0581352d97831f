#include "builder/openers/bag_clear.h"

#include <math.h>

#include "game/notation/scoring/scoring_file.h"
#include "query/openers/figures.h"

enum { CELLS = DPC_CLEAR_LINES * PC_WIDTH, MAX_CUTS = 32 /* of one piece at one cell */ };

/* A piece, whole or split by rows that clear first. */
typedef struct {
    uint64_t columns; /* its cells as bits y + 4x, so that the search fills column by column */
    uint64_t cells;
} cut;

struct bag_clearer {
    job *work;
    assembler *maker;
    cut cuts[CELLS][PC_PIECES][MAX_CUTS]; /* by their lowest bit of `columns` */
    uint8_t cut_counts[CELLS][PC_PIECES];
    pc_pattern *bag;
    queue_set orders;
    uint64_t *served;
    opener clear;
    line_movers movers;
    scoring points;
    tiling shape;
    uint64_t (*solutions)[PC_PIECES];
    size_t solution_count, solution_capacity;
    key_set on_the_way;
};

static uint64_t by_columns(uint64_t cells)
{
    uint64_t columns = 0;
    for (; cells; cells &= cells - 1) {
        int bit = __builtin_ctzll(cells);
        columns |= UINT64_C(1) << (bit / PC_WIDTH + DPC_CLEAR_LINES * (bit % PC_WIDTH));
    }
    return columns;
}

static void add_cuts(bag_clearer *clearer, pc_piece piece, const piece_shape *shape, unsigned rows)
{
    uint64_t spread = 0;
    for (int y = 0; rows; y++, rows &= rows - 1)
        spread |= (uint64_t)board_row(shape->cells, y) << PC_WIDTH * __builtin_ctz(rows);
    for (int x = 0; x + shape->width <= PC_WIDTH; x++) {
        uint64_t columns = by_columns(spread << x);
        int first = __builtin_ctzll(columns);
        clearer->cuts[first][piece][clearer->cut_counts[first][piece]++] =
            (cut){columns, spread << x};
    }
}

static pc_status prepare(bag_clearer *clearer, pc_session *session, pc_error *error)
{
    for (int piece = 0; piece < PC_PIECES; piece++)
        for (int facing = 0; facing < FACINGS; facing++)
            for (unsigned rows = 1; rows < 1u << DPC_CLEAR_LINES; rows++) {
                const piece_shape *shape = &piece_shapes[piece][facing];
                if (shape->first_alike == facing && __builtin_popcount(rows) == shape->height)
                    add_cuts(clearer, piece, shape, rows);
            }
    clearer->clear = (opener){
        .step_count = 1, .steps = {{.kind = STEP_CLEAR, .lines = DPC_CLEAR_LINES, .exact = true}}};
    TRY(line_movers_for(session, &clearer->clear, &clearer->movers, error));
    TRY(scoring_load(NULL, &clearer->points, error));
    TRY(assembler_new(session, &clearer->maker, error));
    TRY(pc_pattern_from_bag(PC_NO_PIECE, PC_FULL_BAG, PC_PIECES, &clearer->bag, error));
    TRY(queue_set_of_pattern(&clearer->orders, clearer->bag, true, clearer->work, error));
    clearer->served = job_alloc(clearer->work, clearer->orders.words, sizeof(uint64_t), error);
    return clearer->served ? PC_OK : PC_ERR_MEMORY;
}

pc_status bag_clearer_new(pc_session *session, bag_clearer **clearer, pc_error *error)
{
    bag_clearer *made = job_alloc(session_job(session), 1, sizeof *made, error);
    if (!made)
        return PC_ERR_MEMORY;
    made->work = session_job(session);
    pc_status status = prepare(made, session, error);
    if (status == PC_OK)
        *clearer = made;
    else
        bag_clearer_free(made);
    return status;
}

void bag_clearer_free(bag_clearer *clearer)
{
    if (!clearer)
        return;
    assembler_free(clearer->maker);
    pc_pattern_free(clearer->bag);
    queue_set_free(&clearer->orders);
    key_set_free(&clearer->on_the_way);
    job_free(clearer->served);
    job_free(clearer->solutions);
    job_free(clearer);
}

static pc_status try_tiling(bag_clearer *clearer, pc_error *error)
{
    TRY(assembler_load(clearer->maker, &clearer->shape, NULL, error));
    if (!assembler_can_build(clearer->maker))
        return PC_OK;
    size_t number = clearer->solution_count++;
    TRY(ARRAY_REACH(clearer->solutions, clearer->solution_capacity, number, clearer->work, error));
    for (int piece = 0; piece < PC_PIECES; piece++)
        clearer->solutions[number][piece] = (uint64_t)clearer->shape.tiles[piece].cells;
    return assembler_serve(clearer->maker, &clearer->orders, clearer->served, error);
}

static pc_status cut_up(bag_clearer *clearer, uint64_t columns, unsigned unused, pc_error *error)
{
    if (!unused)
        return try_tiling(clearer, error);
    int first = __builtin_ctzll(~columns);
    for (unsigned left = unused; left; left &= left - 1) {
        pc_piece piece = (pc_piece)__builtin_ctz(left);
        for (int i = 0; i < clearer->cut_counts[first][piece]; i++) {
            const cut *next = &clearer->cuts[first][piece][i];
            if (next->columns & columns)
                continue;
            clearer->shape.tiles[piece] = (tile){next->cells, piece};
            TRY(cut_up(clearer, columns | next->columns, unused ^ 1u << piece, error));
        }
    }
    return PC_OK;
}

static pc_status list_boards(bag_clearer *clearer, pc_error *error)
{
    key_set_clear(&clearer->on_the_way, sizeof(bitboard));
    uint64_t filled[1 << PC_PIECES] = {(uint64_t)clearer->shape.start};
    for (size_t i = 0; i < clearer->solution_count; i++)
        for (uint32_t part = 1, number = 0; part < COUNT_OF(filled); part++) {
            filled[part] = filled[part & (part - 1)] | clearer->solutions[i][__builtin_ctz(part)];
            bitboard board = board_settle(filled[part]);
            TRY(key_set_add(&clearer->on_the_way, &board, sizeof board, &number, clearer->work,
                            error));
        }
    return PC_OK;
}

pc_status bag_clear(bag_clearer *clearer, uint64_t stack, uint32_t least,
                    bag_clear_figures *figures, pc_error *error)
{
    clearer->shape = (tiling){.start = stack, .count = PC_PIECES};
    clearer->solution_count = 0;
    memset(clearer->served, 0, clearer->orders.words * sizeof *clearer->served);
    TRY(cut_up(clearer, by_columns(stack), PC_FULL_BAG, error));
    *figures =
        (bag_clear_figures){(uint32_t)bitset_count(clearer->served, clearer->orders.words), 0};
    if (figures->solved < least)
        return PC_OK;
    TRY(list_boards(clearer, error));
    line_request request = {&clearer->clear, 1, AS_DRAWN, stack, .clearable = &clearer->on_the_way};
    score_state chain = {0};
    int32_t spin = scoring_base(&clearer->points, &chain, 2, PC_SPIN_FULL, false);
    chain.combo = 0; /* the T need not be the setup's last piece */
    line_outcome outcome;
    TRY(figures_of_line(&request, &clearer->movers, clearer->bag, &clearer->points, chain,
                        clearer->work, &outcome, error));
    figures->points = (uint64_t)llround((outcome.mean_score + spin) * figures->solved);
    return PC_OK;
}
