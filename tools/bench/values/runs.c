/* Plays perfect clears one after another with seven pieces seen, and estimates the mean run.
 *
 * Failures are too rare to count well. So each attempt also adds its exact risk, which has the same
 * mean: that of its leftover, from the table, and whatever the objective gives up on its queue.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "game/support/random.h"
#include "pcbase/best.h"
#include "query/preview/tables/see7.h"

/* Attempts in a row depend on each other, so the error is taken over batches of whole bag cycles.
 */
enum { LINES = 4, BATCH = 10 * PC_PIECES };

typedef struct {
    pc_session *session;
    leftover_chances leftovers;
    uint64_t seed;
    pc_position position;
    pc_bag bags_before[START_QUEUE]; /* each queued piece was dealt from */
} simulation;

static pc_piece deal(simulation *game)
{
    pc_piece piece;
    do
        piece = (pc_piece)random_below(&game->seed, PC_PIECES);
    while (!bag_has(game->position.bag, piece));
    game->position.bag = bag_deal(game->position.bag, piece);
    return piece;
}

static void advance_queue(simulation *game)
{
    memmove(game->position.queue, game->position.queue + 1, START_QUEUE - 1);
    memmove(game->bags_before, game->bags_before + 1, START_QUEUE - 1);
    game->bags_before[START_QUEUE - 1] = game->position.bag;
    game->position.queue[START_QUEUE - 1] = deal(game);
}

static void new_game(simulation *game)
{
    game->position.bag = PC_FULL_BAG;
    game->position.held = deal(game);
    for (int i = 0; i < START_QUEUE; i++)
        advance_queue(game);
}

static void play(simulation *game, pc_move move)
{
    bitboard board = board_cells(game->position.board);
    int cleared = board_cleared_rows(board);
    pc_cell cells[4];
    pc_move_cells(move, cells);
    for (int i = 0; i < 4; i++)
        board |= board_cell(cells[i].x, cells[i].y + cleared);
    game->position.board = board_public(board_settle(board), LINES);
    if (move.hold)
        game->position.held = game->position.queue[0];
    advance_queue(game);
}

static pc_status start_risk(simulation *game, pc_value played, double *risk, pc_error *error)
{
    pc_position plain = game->position;
    plain.objective = PC_OBJECTIVE_CHANCE;
    pc_choice safest;
    TRY(pc_best(game->session, &plain, &safest, error));
    pc_bag bag = game->bags_before[0];
    *risk = 1 - (double)game->leftovers.solved[plain.held][bag] / game->leftovers.total[bag] +
            (double)(safest.value.solved - played.solved) / (double)played.total;
    return PC_OK;
}

static pc_status attempt(simulation *game, bool *cleared, double *risk, pc_error *error)
{
    game->position.board = board_public(0, LINES);
    *cleared = false;
    while (board_cells(game->position.board) != board_full(LINES)) {
        pc_choice best;
        TRY(pc_best(game->session, &game->position, &best, error));
        if (!board_cells(game->position.board))
            TRY(start_risk(game, best.value, risk, error));
        if (best.move.piece == PC_NO_PIECE)
            return PC_OK;
        play(game, best.move);
    }
    *cleared = true;
    return PC_OK;
}

static pc_status simulate(simulation *game, long batches, pc_error *error)
{
    TRY(leftovers_load(game->session, 0, LINES, &game->leftovers, error));
    new_game(game);
    long failures = 0;
    double sum = 0, squares = 0, started = job_clock();
    puts("attempts\tfailures\texpected\tmean_run\tstandard_error\tseconds");
    for (long batch = 1; batch <= batches; batch++) {
        double batch_risk = 0;
        for (int i = 0; i < BATCH; i++) {
            bool cleared;
            double risk = 0;
            TRY(attempt(game, &cleared, &risk, error));
            batch_risk += risk / BATCH;
            failures += !cleared;
            if (!cleared)
                new_game(game);
        }
        sum += batch_risk;
        squares += batch_risk * batch_risk;
        double count = (double)batch, mean = sum / count;
        if (batch % 5 != 0 && batch < batches)
            continue;
        double spread = sqrt((squares / count - mean * mean) / (count - 1));
        printf("%ld\t%ld\t%.1f\t%.1f\t%.1f\t%.1f\n", batch * BATCH, failures, sum * BATCH,
               1 / mean - 1, spread / mean / mean, job_clock() - started);
        fflush(stdout);
    }
    return PC_OK;
}

int main(int argc, char **argv)
{
    bool saves = argc == 5 && strcmp(argv[2], "saves") == 0;
    long attempts = argc == 5 ? strtol(argv[3], NULL, 10) : 0;
    if (attempts < 2L * BATCH || (!saves && strcmp(argv[2], "chance") != 0)) {
        fprintf(stderr,
                "usage: bench-runs RULES chance|saves ATTEMPTS SEED (at least %d attempts)\n",
                2 * BATCH);
        return 2;
    }
    simulation game = {.seed = strtoull(argv[4], NULL, 10),
                       .position = {.queue_length = START_QUEUE,
                                    .objective = saves ? PC_OBJECTIVE_SAVES : PC_OBJECTIVE_CHANCE}};
    pc_base *base = NULL;
    pc_error error;
    bool failed = pc_base_open(argv[1], NULL, &base, &error) ||
                  pc_session_open(base, &(pc_limits){.threads = 1}, &game.session, &error) ||
                  simulate(&game, attempts / BATCH, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    pc_session_close(game.session);
    pc_base_close(base);
    return failed;
}
