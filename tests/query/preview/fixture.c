#include "tests/query/preview/fixture.h"

#include <inttypes.h>

#include "game/support/bytes.h"
#include "game/support/random.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

static pc_session *opened[8];
static size_t opened_count;

static void close_sessions(void)
{
    for (size_t i = 0; i < opened_count; i++)
        close_rules(opened[i]);
}

pc_session *preview_session(const char *rules, const char *tables, int threads)
{
    cr_assert_lt(opened_count, COUNT_OF(opened));
    if (!opened_count)
        cr_assert_eq(atexit(close_sessions), 0);
    pc_session *session = opened[opened_count++] = open_rules(rules, tables);
    pc_session_set_limits(session, &(pc_limits){.threads = threads});
    return session;
}

pc_position position_of(const char *field, const char *held, const char *queue, const char *bag)
{
    pc_position position = {.board = board_from(field, 4), .held = piece_from_letter(*held)};
    for (; *queue; queue++)
        position.queue[position.queue_length++] = piece_from_letter(*queue);
    for (; *bag; bag++)
        position.bag |= (pc_bag)(1 << piece_from_letter(*bag));
    return position;
}

pc_board carved_board(uint64_t *seed, int lines, int to_go)
{
    bitboard full = board_full(lines), board = full;
    for (int tries = 1; board_to_go(board, lines) < to_go; tries++) {
        if (tries % 2000 == 0)
            board = full;
        const piece_shape *shape =
            &piece_shapes[random_below(seed, PC_PIECES)][random_below(seed, FACINGS)];
        int x = (int)random_below(seed, PC_WIDTH + 1 - shape->width);
        int y = (int)random_below(seed, lines);
        bitboard cells = (bitboard)shape->cells << (x + PC_WIDTH * y);
        bitboard roof = cells << PC_WIDTH & ~cells & board;
        bool joins = board == full || (cells << 1 | cells >> 1 | cells << PC_WIDTH) & full & ~board;
        if (y + shape->height <= lines && !(cells & ~board) && joins &&
            board_count(roof) <= (random_below(seed, 4) == 0))
            board &= ~cells;
    }
    return board_public(board, lines);
}

pc_position random_position(uint64_t *seed, pc_board board, int see)
{
    pc_position position = {.board = board, .held = PC_NO_PIECE};
    if (random_below(seed, 3))
        position.held = (pc_piece)random_below(seed, PC_PIECES);
    position.bag = (pc_bag)(1 + random_below(seed, PC_FULL_BAG));
    while (position.queue_length + (position.held != PC_NO_PIECE) < see) {
        pc_piece piece = (pc_piece)random_below(seed, PC_PIECES);
        if (bag_has(position.bag, piece)) {
            position.queue[position.queue_length++] = piece;
            position.bag = bag_deal(position.bag, piece);
        }
    }
    return position;
}

const pc_weights *random_weights(uint64_t seed)
{
    pc_weights *weights = scratch_keep(calloc(1, sizeof *weights));
    for (int bag = 1; bag <= PC_FULL_BAG; bag++)
        for (int piece = 0; piece < PC_PIECES; piece++)
            weights->cost[bag][piece] = PC_FAILURE_COST * random_below(&seed, 8) / 7;
    return weights;
}

pc_choice best_of(pc_session *session, const pc_position *position)
{
    pc_choice best;
    pc_error error;
    if (pc_best(session, position, &best, &error) != PC_OK)
        cr_assert_fail("%s", error.message);
    return best;
}

static const char *value_text(pc_value value)
{
    return scratch_printf("%" PRIu64 "/%" PRIu64 ", %" PRIu64 " points, cost %" PRIu64,
                          value.solved, value.total, value.points, value.cost);
}

void expect_value(pc_value got, pc_value wanted, int round)
{
    if (memcmp(&got, &wanted, sizeof got) != 0)
        cr_assert_fail("question %d: %s, not %s", round, value_text(got), value_text(wanted));
}
