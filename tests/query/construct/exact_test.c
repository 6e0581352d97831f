/* The exact searches against plain ones, which try every drop and prune nothing. */
#include <string.h>

#include "game/support/random.h"
#include "query/construct/simulator.h"
#include "tests/query/construct/fixture.h"

TestSuite(exact, .init = open_session, .fini = close_session);

enum { SMALL_ROWS = 2, MAX_SMALL_WIDTH = 6, PLAIN_ROWS = 24, UNSEEN = 99 };

typedef struct {
    int width, height;
    uint64_t rows[PLAIN_ROWS];
} small_board;

static bool drop_on(const small_board *board, int shape, int x, small_board *after)
{
    static simulator plain;
    plain.width = board->width;
    plain.ceiling = PLAIN_ROWS;
    plain.height = board->height;
    memcpy(plain.rows, board->rows, sizeof board->rows);
    pc_drop landed;
    if (!shape_is_distinct(shape) ||
        !simulator_drop(&plain, (drop){(uint8_t)shape, (uint8_t)x}, &landed))
        return false;
    *after = (small_board){board->width, plain.height, {0}};
    memcpy(after->rows, plain.rows, sizeof after->rows);
    return true;
}

/* For each configuration of up to two rows, the fewest pieces that were seen to build it. */
typedef uint8_t census[1 << (SMALL_ROWS * MAX_SMALL_WIDTH)];

static void note(const small_board *board, int pieces, census fewest)
{
    if (board->height > SMALL_ROWS)
        return;
    uint8_t *entry = &fewest[board->rows[0] | board->rows[1] << board->width];
    if (pieces < *entry)
        *entry = (uint8_t)pieces;
}

static void play_anything(const small_board *board, int played, int most, census fewest)
{
    note(board, played, fewest);
    small_board after;
    for (int shape = 0; played < most && shape < SHAPE_CODES; shape++)
        for (int x = 0; x < board->width; x++)
            if (drop_on(board, shape, x, &after))
                play_anything(&after, played + 1, most, fewest);
}

static pc_configuration small_target(int width, unsigned cells, uint64_t rows[SMALL_ROWS])
{
    rows[0] = cells & row_span(0, width);
    rows[1] = cells >> width;
    return (pc_configuration){width, SMALL_ROWS, rows};
}

static void check_shortest(int width, int most)
{
    census fewest;
    memset(fewest, UNSEEN, sizeof fewest);
    play_anything(&(small_board){.width = width}, 0, most, fewest);
    for (unsigned cells = 0; cells >> (SMALL_ROWS * width) == 0; cells++) {
        uint64_t rows[SMALL_ROWS];
        pc_configuration target = small_target(width, cells, rows);
        pc_construction built = checked_construction(&target, PC_CONSTRUCT_SHORTEST);
        if (built.verdict != PC_CONSTRUCTED) {
            cr_assert_eq(fewest[cells], UNSEEN);
            continue;
        }
        cr_assert_eq(built.least_pieces, built.pieces);
        cr_assert_eq(built.pieces > most ? UNSEEN : built.pieces, fewest[cells], "%u", cells);
    }
}

Test(exact, shortest_agrees_with_trying_everything)
{
    check_shortest(4, 4);
    check_shortest(5, 3);
}

typedef struct {
    const pc_piece *queue;
    int count;
    bool use_hold;
    uint8_t *reached;
} queue_game;

static void play_queue(const queue_game *game, const small_board *board, int next, pc_piece held);

static void play_piece(const queue_game *game, const small_board *board, pc_piece piece, int next,
                       pc_piece held)
{
    small_board after;
    for (int facing = 0; facing < FACINGS; facing++)
        for (int x = 0; x < board->width; x++)
            if (drop_on(board, FACINGS * piece + facing, x, &after))
                play_queue(game, &after, next, held);
}

static void play_queue(const queue_game *game, const small_board *board, int next, pc_piece held)
{
    if (next == game->count) {
        note(board, 0, game->reached);
        if (held != PC_NO_PIECE)
            play_piece(game, board, held, next, PC_NO_PIECE);
        return;
    }
    play_piece(game, board, game->queue[next], next + 1, held);
    if (held != PC_NO_PIECE)
        play_piece(game, board, held, next + 1, game->queue[next]);
    else if (game->use_hold)
        play_queue(game, board, next + 1, game->queue[next]);
}

static int check_queue(int width, queue_game game)
{
    census reached;
    memset(reached, UNSEEN, sizeof reached);
    game.reached = reached;
    play_queue(&game, &(small_board){.width = width}, 0, PC_NO_PIECE);
    int built_count = 0;
    for (unsigned cells = 0; cells >> (SMALL_ROWS * width) == 0; cells++) {
        uint64_t rows[SMALL_ROWS];
        pc_configuration target = small_target(width, cells, rows);
        pc_construction built;
        pc_status status = pc_construct_with_queue(session, &target, game.queue, (size_t)game.count,
                                                   game.use_hold, &built, NULL);
        bool done = built.verdict == PC_CONSTRUCTED;
        if (status != PC_OK || done != (reached[cells] != UNSEEN) ||
            (done && referee_objection(&target, &built)))
            cr_assert_fail("width %d, cells %u", width, cells);
        built_count += done;
        pc_construction_free(&built);
    }
    return built_count;
}

Test(exact, queues_agree_with_trying_everything)
{
    uint64_t seed = 7;
    int built = 0;
    for (int i = 0; i < 18; i++) {
        pc_piece queue[5];
        for (int n = 0; n < 5; n++)
            queue[n] = (pc_piece)random_below(&seed, PC_PIECES);
        bool use_hold = i % 2;
        built += check_queue(4 + i % 3, (queue_game){queue, use_hold ? 4 : 5, use_hold, NULL});
    }
    cr_expect_gt(built, 200);
}

Test(exact, hold_is_marked)
{
    pc_construction built;
    pc_configuration i_under_o = {10, 3, (uint64_t[]){15, 3, 3}};
    const pc_piece queue[] = {PC_O, PC_I};
    cr_assert_eq(pc_construct_with_queue(session, &i_under_o, queue, 2, false, &built, NULL),
                 PC_OK);
    cr_expect_eq(built.verdict, PC_REFUSED_QUEUE);
    cr_assert_eq(pc_construct_with_queue(session, &i_under_o, queue, 2, true, &built, NULL), PC_OK);
    cr_assert_eq(built.pieces, 2);
    cr_expect(built.moves[0].piece == PC_I && built.moves[0].hold && built.moves[1].hold);
    pc_construction_free(&built);
}

Test(exact, running_out_of_time_is_never_a_proof)
{
    uint64_t seed = 8, rows[10];
    pc_configuration target = random_target(&seed, 20, 10, 50, rows);
    pc_construction thin = checked_construction(&target, PC_CONSTRUCT_THIN);
    pc_session_set_limits(session, &(pc_limits){.seconds = 0.01});
    pc_construction best = checked_construction(&target, PC_CONSTRUCT_SHORTEST);
    cr_expect_eq(best.pieces, thin.pieces);
    cr_expect_lt(best.least_pieces, best.pieces);

    pc_piece queue[PC_CONSTRUCT_EXACT_PIECES];
    for (int i = 0; i < thin.pieces; i++)
        queue[i] = (pc_piece)(i % PC_PIECES);
    cr_expect_eq(
        pc_construct_with_queue(session, &target, queue, (size_t)thin.pieces, true, &best, NULL),
        PC_ERR_STOPPED);
}
