/* Checks on the full tables. */
#include <stdlib.h>
#include <unistd.h>

#include "builder/openers/dpc.h"
#include "game/support/random.h"
#include "pcbase/notation.h"
#include "pcbase/setups.h"
#include "query/openers/advice_table.h"
#include "query/openers/deals.h"
#include "tests/query/openers/fixture.h"

static pc_session *full_session(const char *rules)
{
    return session_for(rules, full_tables_folder());
}

static size_t pieces_of(const char *text, size_t length, pc_piece *pieces)
{
    pc_error error;
    size_t count = 0;
    MUST(pc_parse_queue(scratch_printf("%.*s", (int)length, text), pieces, PC_PIECES, &count,
                        &error));
    return count;
}

/* A row "pcN-LEFTOVER-build-PIECES-k" against the best setup of the same pieces. */
static void expect_as_good(const case_table *cases, size_t row)
{
    pc_error error;
    const char *id = case_text(cases, row, "id"), *leftover = id + strlen("pcN-");
    const char *built = strstr(id, "build-") + strlen("build-");
    pc_piece pieces[PC_PIECES];
    size_t count = pieces_of(leftover, strcspn(leftover, "-"), pieces);
    pc_piece twice = PC_NO_PIECE;
    pc_bag bag = 0;
    for (size_t i = 0; i < count; i++) {
        twice = bag_has(bag, pieces[i]) ? pieces[i] : twice;
        bag |= (pc_bag)(1u << pieces[i]);
    }
    pc_pattern *deal = NULL;
    MUST(pc_pattern_from_bag(twice, bag, (int)count, &deal, &error));
    pc_setup_query query = {deal, 4, (int32_t)pieces_of(built, strcspn(built, "-"), pieces),
                            .order = {PC_BY_CLEAR}, .order_count = 1};
    for (int i = 0; i < query.pieces; i++)
        query.use[pieces[i]]++;
    pc_setup best;
    pc_setup_ranking ranking;
    MUST(pc_setups_rank(full_session(case_text(cases, row, "rules")), &query, &best, 1, &ranking,
                        &error));
    pc_pattern_free(deal);
    cr_expect(ranking.count && best.clear.solved * case_number(cases, row, "total") >=
                                   case_number(cases, row, "solved") * best.clear.total,
              "%s: %lu/%lu", id, best.clear.solved, best.clear.total);
}

Test(full_openers, found_setups_match_the_community_s)
{
    case_table cases = cases_parse(scratch_read(shared_path("cases/percent.tsv"), NULL));
    for (size_t row = 0; row < cases.rows; row++) {
        const char *id = case_text(&cases, row, "id");
        if (strncmp(id, "pc", 2) == 0 && strstr(id, "-build-"))
            expect_as_good(&cases, row);
    }
}

/* Only a full list rules setups out, so the longest one is the oracle of the shortest. */
static void expect_best_few(const char *pattern, pc_setup_measure first)
{
    pc_error error;
    pc_setup few[5], *all = scratch_keep(calloc(PC_MAX_RANKED_SETUPS, sizeof *all));
    pc_session *session = full_session("jstris");
    pc_setup_query query = {pattern_of(pattern),
                            4,
                            4,
                            .use = {[PC_S] = 1, [PC_Z] = 1, [PC_J] = 1, [PC_O] = 1},
                            .order = {first},
                            .order_count = 1};
    pc_setup_ranking ranking;
    MUST(pc_setups_rank(session, &query, few, COUNT_OF(few), &ranking, &error));
    MUST(pc_setups_rank(session, &query, all, PC_MAX_RANKED_SETUPS, &ranking, &error));
    cr_assert(ranking.count > COUNT_OF(few) && ranking.count < PC_MAX_RANKED_SETUPS);
    for (size_t i = 0; i < COUNT_OF(few); i++)
        cr_expect(few[i].board.low == all[i].board.low &&
                      few[i].clear.solved == all[i].clear.solved,
                  "%s", pattern);
}

Test(full_openers, the_best_few_head_the_whole_list)
{
    expect_best_few("[SZJO]!", PC_BY_OVERALL);
    expect_best_few("*p7", PC_BY_CLEAR);
    expect_best_few("S,*p7", PC_BY_OVERALL);
    expect_best_few("[JS]!", PC_BY_BUILD);
}

Test(full_openers, a_ranking_has_the_counts_of_potential)
{
    pc_error error;
    pc_setup few[5];
    pc_session *session = full_session("jstris");
    pc_setup_query query = {pattern_of("[SZJO]!"), 4, 4,
                            .use = {[PC_S] = 1, [PC_Z] = 1, [PC_J] = 1, [PC_O] = 1}};
    pc_setup_ranking ranking;
    MUST(pc_setups_rank(session, &query, few, COUNT_OF(few), &ranking, &error));
    for (size_t i = 0; i < COUNT_OF(few); i++) {
        pc_chance chance;
        MUST(pc_potential(session, &(pc_state){few[i].board, PC_FULL_BAG, PC_NO_PIECE}, &chance,
                          &error));
        cr_expect_eq(few[i].clear.solved * chance.total, chance.solved * few[i].clear.total);
    }
}

Test(full_openers, advice_is_playable_and_counted_right)
{
    pc_error error;
    pc_session *session = full_session("jstris");
    uint64_t seed = 9;
    for (int i = 0; i < 200; i++) {
        game_start start = start_numbered((uint32_t)random_below(&seed, START_COUNT));
        pc_opener_query query = {start.held, .queue_length = START_QUEUE, .bag = start.bag};
        memcpy(query.queue, start.queue, START_QUEUE);
        pc_opener_advice advice;
        MUST(pc_opener(session, &query, &advice, &error));
        cr_assert_eq(advice.setup.move_count, OPENING_PIECES);
        pc_piece known[3] = {0, start.queue[4], start.queue[5]};
        bitboard board =
            replay(session, 4, start.held, start.queue, advice.setup.moves, OPENING_PIECES, known);
        pc_pattern *rest = NULL;
        MUST(deal_of_known(known, 3, start.bag, PC_PIECES, &rest, &error));
        uint64_t solved = 0;
        for (pattern_walk walk = pattern_walk_start(rest); pattern_walk_next(&walk);)
            solved += queue_clears(session, 4, board, PC_NO_PIECE, walk.queue, PC_PIECES);
        pc_pattern_free(rest);
        cr_assert_eq(advice.setup.clear.solved, solved);
    }
}

static pc_session *session_without_advice(void)
{
    static const char *const kinds[] = {"reach", "chance", "openers", "dpc"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const char *name = scratch_printf("tetrio.%s.pcdb", kinds[i]);
        cr_assert_eq(
            symlink(scratch_printf("%s/%s", full_tables_folder(), name), scratch_path(name)), 0);
    }
    return session_for("tetrio", scratch_folder());
}

Test(full_openers, stored_advice_is_the_advice_that_is_searched_for)
{
    pc_error error;
    pc_session *stored = full_session("tetrio"), *live = session_without_advice();
    const table *file = NULL;
    MUST(advice_table_find(stored, &file, &error));
    cr_assert_not_null(file);
    uint64_t seed = 4;
    for (int i = 0; i < 300; i++) {
        game_start start = start_numbered((uint32_t)random_below(&seed, START_COUNT));
        pc_opener_query query = {start.held, .queue_length = START_QUEUE, .bag = start.bag,
                                 .goal = PC_GOAL_SCORE};
        memcpy(query.queue, start.queue, START_QUEUE);
        while (i % 5 == 0 && query.queue_length > OPENING_PIECES)
            query.bag = bag_before(query.bag, query.queue[--query.queue_length]);
        pc_opener_advice one, other;
        MUST(pc_opener(stored, &query, &one, &error));
        MUST(pc_opener(live, &query, &other, &error));
        cr_assert(one.setup.mean_score > 0 && one.setup.mean_score == other.setup.mean_score);
        cr_assert_eq(one.setup.clear.solved, other.setup.clear.solved);
        cr_assert_arr_eq(one.setup.moves, other.setup.moves, OPENING_PIECES * sizeof(pc_move));
    }
}

Test(full_openers, the_dpc_search_finds_the_listed_setups)
{
    pc_error error;
    pc_session *session = full_session("tetrio");
    case_table cases = published_openers();
    for (size_t row = 0; row < cases.rows; row++) {
        if (strncmp(case_text(&cases, row, "kind"), "DPC: TSD", strlen("DPC: TSD")) != 0)
            continue;
        pc_piece leftover = piece_from_letter(*case_text(&cases, row, "leftover"));
        size_t count = 0;
        MUST(pc_dpc_setups(session, leftover, NULL, 0, &count, &error));
        pc_opening *setups = scratch_keep(calloc(count + 1, sizeof *setups));
        MUST(pc_dpc_setups(session, leftover, setups, count, &count, &error));
        const pc_opening *found = find_opening(setups, count, case_text(&cases, row, "rows"));
        cr_expect(found && found->build.solved >= case_number(&cases, row, "build") &&
                      found->clear.solved == BAG_ORDERS,
                  "%s", case_text(&cases, row, "name"));
    }
    for (int leftover = 0; leftover < PC_PIECES; leftover++) {
        pc_opening_set set;
        MUST(pc_dpc_set(session, leftover, &set, &error));
        cr_expect_eq(set.build.solved, BAG_ORDERS, "leftover %c", piece_letter(leftover));
    }
}
