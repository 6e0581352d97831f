/* Checks on the full tables. */
#include <stdlib.h>

#include "builder/openers/dpc.h"
#include "game/support/random.h"
#include "pcbase/notation.h"
#include "pcbase/setups.h"
#include "query/openers/deals.h"
#include "query/openers/openers_table.h"
#include "tests/query/openers/fixture.h"

static pc_session *full_session(const char *rules)
{
    const char *tables = getenv("PCBASE_FULL_TABLES");
    if (!tables)
        cr_skip_test("PCBASE_FULL_TABLES is not set");
    return session_for(rules, tables);
}

static size_t pieces_of(const char *text, size_t length, pc_piece *pieces)
{
    size_t count = 0;
    MUST(pc_parse_queue(scratch_printf("%.*s", (int)length, text), pieces, PC_PIECES, &count,
                        &last_error));
    return count;
}

/* A row "pcN-LEFTOVER-build-PIECES-k" against the best setup of the same pieces. */
static void expect_as_good(const case_table *cases, size_t row)
{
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
    MUST(pc_pattern_from_bag(twice, bag, (int)count, &deal, &last_error));
    pc_setup_query query = {deal, 4, (int32_t)pieces_of(built, strcspn(built, "-"), pieces),
                            .order = {PC_BY_CLEAR}, .order_count = 1};
    for (int i = 0; i < query.pieces; i++)
        query.use[pieces[i]]++;
    pc_setup best;
    pc_setup_ranking ranking;
    MUST(pc_setups_rank(full_session(case_text(cases, row, "rules")), &query, &best, 1, &ranking,
                        &last_error));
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

Test(full_openers, the_best_few_head_a_longer_list_with_the_right_counts)
{
    static pc_setup few[5], many[500];
    pc_session *session = full_session("jstris");
    pc_setup_query query = {pattern_of("[SZJO]!"), 4, 4,
                            .use = {[PC_S] = 1, [PC_Z] = 1, [PC_J] = 1, [PC_O] = 1}};
    pc_setup_ranking ranking;
    MUST(pc_setups_rank(session, &query, few, COUNT_OF(few), &ranking, &last_error));
    MUST(pc_setups_rank(session, &query, many, COUNT_OF(many), &ranking, &last_error));
    for (size_t i = 0; i < COUNT_OF(few); i++) {
        pc_chance chance;
        cr_expect_eq(few[i].board.low, many[i].board.low);
        MUST(pc_potential(session, &(pc_state){few[i].board, PC_FULL_BAG, PC_NO_PIECE}, &chance,
                          &last_error));
        cr_expect_eq(few[i].clear.solved * chance.total, chance.solved * few[i].clear.total);
    }
}

Test(full_openers, advice_is_playable_and_counted_right)
{
    pc_session *session = full_session("jstris");
    uint64_t seed = 9;
    for (int i = 0; i < 200; i++) {
        game_start start = start_numbered((uint32_t)random_below(&seed, START_COUNT));
        pc_opener_query query = {start.held, .queue_length = START_QUEUE, .bag = start.bag};
        memcpy(query.queue, start.queue, START_QUEUE);
        pc_opener_advice advice;
        MUST(pc_opener(session, &query, &advice, &last_error));
        cr_assert_eq(advice.setup.move_count, OPENING_PIECES);
        pc_piece known[3] = {0, start.queue[4], start.queue[5]};
        bitboard board =
            replay(session, 4, start.held, start.queue, advice.setup.moves, OPENING_PIECES, known);
        pc_pattern *rest = NULL;
        MUST(deal_of_known(known, 3, start.bag, PC_PIECES, &rest, &last_error));
        uint64_t solved = 0;
        for (pattern_walk walk = pattern_walk_start(rest); pattern_walk_next(&walk);)
            solved += queue_clears(session, 4, board, PC_NO_PIECE, walk.queue, PC_PIECES);
        pc_pattern_free(rest);
        cr_assert_eq(advice.setup.clear.solved, solved);
    }
}

Test(full_openers, the_dpc_search_finds_the_listed_setups)
{
    pc_session *session = full_session("tetrio");
    case_table cases = published_openers();
    for (size_t row = 0; row < cases.rows; row++) {
        if (strncmp(case_text(&cases, row, "kind"), "DPC: TSD", strlen("DPC: TSD")) != 0)
            continue;
        pc_piece leftover = piece_from_letter(*case_text(&cases, row, "leftover"));
        size_t count = 0;
        MUST(pc_dpc_setups(session, leftover, NULL, 0, &count, &last_error));
        pc_opening *setups = scratch_keep(calloc(count + 1, sizeof *setups));
        MUST(pc_dpc_setups(session, leftover, setups, count, &count, &last_error));
        const pc_opening *found = find_opening(setups, count, case_text(&cases, row, "rows"));
        cr_expect(found && found->build.solved >= case_number(&cases, row, "build") &&
                      found->clear.solved == BAG_ORDERS,
                  "%s", case_text(&cases, row, "name"));
    }
    for (int leftover = 0; leftover < PC_PIECES; leftover++) {
        pc_opening_set set;
        MUST(pc_dpc_set(session, leftover, &set, &last_error));
        cr_expect_eq(set.build.solved, BAG_ORDERS, "leftover %c", piece_letter(leftover));
    }
}
