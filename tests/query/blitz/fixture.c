#include "tests/query/blitz/fixture.h"

#include <criterion/criterion.h>

#include "pcbase/notation.h"
#include "query/blitz/replay.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

pc_session *blitz_session;

void blitz_open(void)
{
    blitz_session = open_rules("tetrio", "");
}

void blitz_close(void)
{
    close_rules(blitz_session);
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
    MUST(pc_blitz_plan(blitz_session, model, start, options, &game, &error));
    size_t count = (size_t)game.totals.pieces;
    pc_blitz_input *inputs = scratch_keep(calloc(count + 1, sizeof *inputs));
    pc_blitz_game kept = {game.totals, scratch_keep(calloc(count + 1, sizeof *game.moves))};
    for (size_t i = 0; i < count; i++) {
        kept.moves[i] = game.moves[i];
        inputs[i] = replay_input(&game.moves[i]);
    }
    pc_blitz_game_free(&game);
    MUST(pc_blitz_score(blitz_session, model, start, inputs, count, &replayed, &error));
    cr_assert_eq(replayed.totals.score, kept.totals.score);
    pc_blitz_game_free(&replayed);
    return kept;
}
