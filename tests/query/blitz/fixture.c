#include "tests/query/blitz/fixture.h"

#include <criterion/criterion.h>

#include "pcbase/notation.h"
#include "query/blitz/replay.h"
#include "tests/support/scratch.h"

pc_session *blitz_session;

void blitz_open(void)
{
    pc_base *base = NULL;
    cr_assert_eq(pc_base_open(NULL, "", &base, NULL), PC_OK);
    cr_assert_eq(pc_session_open(base, &(pc_limits){.threads = 2}, &blitz_session, NULL), PC_OK);
}

void blitz_close(void)
{
    pc_base *base = session_base(blitz_session);
    pc_session_close(blitz_session);
    pc_base_close(base);
}

pc_blitz_start blitz_start(const char *rows, const char *queue)
{
    pc_blitz_start start = pc_blitz_new_game();
    pc_piece *pieces = scratch_keep(malloc(strlen(queue) + 1));
    cr_assert_eq(pc_parse_field(rows, &start.field, NULL), PC_OK);
    cr_assert_eq(pc_parse_queue(queue, pieces, strlen(queue), &start.queue_count, NULL), PC_OK);
    start.queue = pieces;
    return start;
}

pc_blitz_start blitz_dealt(int64_t seed, size_t count)
{
    pc_blitz_start start = pc_blitz_new_game();
    pc_piece *pieces = scratch_keep(malloc(count));
    pc_blitz_deal(seed, false, pieces, count);
    start.queue = pieces;
    start.queue_count = count;
    return start;
}

pc_blitz_options blitz_quick(int strategy, int see)
{
    pc_blitz_options options = pc_blitz_strategy(strategy, see);
    options.weights.pc_potential = 0;
    if (options.beam > 1)
        options.beam = strategy == PC_STRATEGY_BEST ? 100 : 3;
    return options;
}

pc_blitz_game blitz_plan(const pc_blitz_model *model, const pc_blitz_start *start,
                         const pc_blitz_options *options)
{
    pc_blitz_game game, replayed;
    pc_error error;
    cr_assert_eq(pc_blitz_plan(blitz_session, model, start, options, &game, &error), PC_OK, "%s",
                 error.message);
    size_t count = (size_t)game.totals.pieces;
    pc_blitz_input *inputs = scratch_keep(calloc(count + 1, sizeof *inputs));
    pc_blitz_game kept = {game.totals, scratch_keep(calloc(count + 1, sizeof *game.moves))};
    for (size_t i = 0; i < count; i++) {
        kept.moves[i] = game.moves[i];
        inputs[i] = replay_input(&game.moves[i]);
    }
    pc_blitz_game_free(&game);
    cr_assert_eq(pc_blitz_score(blitz_session, model, start, inputs, count, &replayed, &error),
                 PC_OK, "%s", error.message);
    cr_assert_eq(replayed.totals.score, kept.totals.score);
    pc_blitz_game_free(&replayed);
    return kept;
}
