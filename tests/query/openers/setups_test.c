#include "pcbase/setups.h"
#include "query/openers/deals.h"
#include "query/solve/paths/tiling.h"
#include "tests/query/openers/fixture.h"

enum { LINES = 2, DEAL_LENGTH = 6, MOST_SETUPS = 4096 };

/* A plain count for each board and set of pieces: every deal, every way to build, one solve each.
 */
typedef struct {
    pc_session *solver;
    const pc_piece *deal;
    int pieces;
    uint64_t deal_number;
    job work;
    key_set names;
    struct {
        uint64_t last_deal, built, solved;
    } counts[MOST_SETUPS];
} plain_ranking;

static void count_build(void *context, bitboard board, pc_piece held)
{
    pc_error error;
    plain_ranking *plain = context;
    uint64_t name[2] = {(uint64_t)board, -one_piece(held)};
    for (int i = 0; i <= plain->pieces; i++)
        name[1] += one_piece(plain->deal[i]);
    uint32_t number = 0;
    MUST(key_set_add(&plain->names, name, sizeof name, &number, &plain->work, &error));
    cr_assert_lt(number, MOST_SETUPS);
    if (plain->counts[number].last_deal == plain->deal_number)
        return;
    plain->counts[number].last_deal = plain->deal_number;
    plain->counts[number].built++;
    plain->counts[number].solved +=
        board_may_clear(board, LINES) &&
        queue_clears(plain->solver, LINES, board, held, plain->deal + plain->pieces + 1,
                     (size_t)(DEAL_LENGTH - plain->pieces - 1));
}

static size_t rank(pc_session *session, const pc_setup_query *query, pc_setup *setups,
                   size_t capacity)
{
    pc_error error;
    pc_setup_ranking ranking;
    MUST(pc_setups_rank(session, query, setups, capacity, &ranking, &error));
    return ranking.count;
}

static void expect_plain_counts(const char *given, const char *whole, int pieces, bool hard_drop)
{
    pc_error error;
    static plain_ranking plain;
    static pc_setup setups[MOST_SETUPS];
    plain = (plain_ranking){session_for("srs", ""), .pieces = pieces};
    job_set_limits(&plain.work, NULL);
    pc_session *builder = session_for(hard_drop ? "hard" : "srs", "");
    for (pattern_walk walk = pattern_walk_start(pattern_of(whole)); pattern_walk_next(&walk);) {
        plain.deal = walk.queue;
        plain.deal_number++;
        every_build(builder, LINES, 0, walk.queue, pieces, count_build, &plain);
    }
    pc_setup_query query = {pattern_of(given), LINES, pieces, .hard_drop = hard_drop};
    size_t count = rank(session_for("srs", scratch_folder()), &query, setups, MOST_SETUPS),
           clearing = 0;
    for (uint32_t i = 0; i < plain.names.count; i++)
        clearing += plain.counts[i].solved > 0;
    cr_assert(count > 0 && count == clearing, "%zu setups, not %zu", count, clearing);
    for (const pc_setup *setup = setups; setup < setups + count; setup++) {
        tiling shape;
        MUST(tiling_of_moves(0, setup->moves, (size_t)pieces, &shape, &error));
        uint64_t name[2] = {(uint64_t)board_settle(tiling_cells(&shape))};
        for (int i = 0; i < pieces; i++)
            name[1] += one_piece(setup->moves[i].piece);
        uint32_t number = key_set_find(&plain.names, name, sizeof name);
        cr_assert(number != NO_KEY && name[0] == setup->board.low);
        cr_assert_eq(setup->clear.total, plain.counts[number].built);
        cr_assert_eq(setup->clear.solved, plain.counts[number].solved);
        cr_assert_eq(setup->deals, plain.deal_number);
        cr_assert(setup == setups || setup[-1].clear.solved >= setup->clear.solved);
    }
    key_set_free(&plain.names);
}

static void expect_best_few_to_head_the_list(int pieces)
{
    static pc_setup all[MOST_SETUPS], few[5];
    pc_session *session = session_for("srs", scratch_folder());
    for (int first = PC_BY_OVERALL; first <= PC_BY_CLEAR; first++) {
        pc_setup_query query = {pattern_of("[IOL]!"), LINES, pieces, .order = {first},
                                .order_count = 1};
        cr_assert_gt(rank(session, &query, all, MOST_SETUPS), COUNT_OF(few));
        cr_assert_eq(rank(session, &query, few, COUNT_OF(few)), COUNT_OF(few));
        for (size_t i = 0; i < COUNT_OF(few); i++)
            cr_expect(few[i].board.low == all[i].board.low &&
                      few[i].clear.solved == all[i].clear.solved);
    }
}

Test(setups, match_a_plain_count_across_bags)
{
    expect_plain_counts("O,[ILJ]!", "O,[ILJ]!,*p2", 2, false);
}

Test(setups, match_a_plain_count_for_other_patterns)
{
    expect_plain_counts("[JJO]!,[OIL]p2,[IS]", "[JJO]!,[OIL]p2,[IS]", 3, false);
    expect_plain_counts("[LLJ]!,[JOI]!", "[LLJ]!,[JOI]!", 3, true);
}

Test(setups, a_table_gives_the_same_counts)
{
    cr_assert_eq(
        PCBASE("build", scratch_text("two.spec", "kind = chance\nlines = 2\n"), "--rules", "srs")
            .status,
        0);
    expect_plain_counts("O,[ILJ]!", "O,[ILJ]!,*p2", 2, false);
    expect_best_few_to_head_the_list(1);
    expect_best_few_to_head_the_list(2);
}

Test(setups, the_best_few_head_the_whole_list)
{
    expect_best_few_to_head_the_list(3);
}

Test(setups, measure_saves_sight_and_score)
{
    /* After OO, the I pieces and an O clear two lines; the last piece is always left over. */
    json_t *answer = PCBASE_JSON("setups", "--lines", "2", "--pattern", "OOIIO[TS]", "--use", "OO",
                                 "--pieces", "2", "--save", "T", "--see", "2", "--score");
    const json_t *best = json_array_get(json_object_get(answer, "setups"), 0);
    cr_expect_eq(json_count(best, "solved"), 2);
    cr_expect_eq(json_real_value(json_object_get(best, "save")), 1);
    cr_expect_eq(json_real_value(json_object_get(best, "see_chance")), 1);
    cr_expect_geq(json_real_value(json_object_get(best, "mean_score")), 3800);
    json_decref(answer);
    answer = PCBASE_JSON("setups", "--lines", "2", "--pattern", "OOIIO[TS]", "--pieces", "2",
                         "--save", "L", "--least", "save=1");
    cr_expect_eq(json_array_size(json_object_get(answer, "setups")), 0);
    json_decref(answer);
}

Test(setups, name_the_pattern_that_follows)
{
    static const char *const leftovers[][2] = {{"-", "IO"}, {"-", "IJLO"}, {"O", "OL"}, {"J", "I"}};
    for (size_t i = 0; i < COUNT_OF(leftovers); i++) {
        json_t *answer = PCBASE_JSON("setups", "--lines", "2", "--pieces", "2", "--held",
                                     leftovers[i][0], "--bag", leftovers[i][1], "--sort", "build");
        const json_t *best = json_array_get(json_object_get(answer, "setups"), 0);
        json_t *next = PCBASE_JSON("percent", "--lines", "2", "--field",
                                   json_string_value(json_object_get(best, "fumen")), "--pattern",
                                   json_string_value(json_object_get(best, "then")));
        cr_expect_eq(json_count(best, "solved") * json_count(next, "total"),
                     json_count(next, "solved") * json_count(best, "total"), "%s", leftovers[i][1]);
        json_decref(next);
        json_decref(answer);
    }
}

Test(setups, fill_an_outline)
{
    json_t *answer = PCBASE_JSON("setups", "--rules", "srs", "--field",
                                 "v115@9gyhGeyhGeyhGeyhQeAgH", "--pattern", "*p4", "--fill", "I");
    cr_expect_eq(json_count(answer, "shapes"), 6);
    json_decref(answer);
}

Test(setups, refuse_bad_questions)
{
    expect_bad_input(PCBASE("setups", "--lines", "6"), "2 or 4 lines");
    expect_bad_input(PCBASE("setups", "--lines", "2", "--pieces", "5"), "1 to 4 pieces");
    expect_bad_input(PCBASE("setups", "--sort", "speed"), "'speed' is not");
    expect_bad_input(PCBASE("setups", "--sort", "save"), "needs --save");
    expect_bad_input(PCBASE("setups", "--least", "pc=120"), "percentages");
    expect_bad_input(PCBASE("setups", "--pattern", "*p7", "--held", "T"), "--held");
    expect_bad_input(PCBASE("setups", "--pieces", "2", "--use", "TIL"), "cannot use 3");
    expect_bad_input(PCBASE("setups", "--fill", "I"), "outline");
    command_result missing = PCBASE("setups");
    cr_expect(missing.status == 1 && strstr(missing.err, "pcbase build chance"));
}
