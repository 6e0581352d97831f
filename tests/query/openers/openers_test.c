/* The builder on a small root: two walls leave eight pieces to go. */
#include "builder/builder.h"
#include "builder/spec.h"
#include "game/support/random.h"
#include "query/openers/advice_table.h"
#include "query/openers/opening_score.h"
#include "tests/query/openers/fixture.h"

#define ROOT "__X____X__/__X____X__/__X____X__/__X____X__"

enum { LINES = 4, HIDDEN = 2, SAMPLES = 12 };

typedef struct {
    pc_session *session;
    opening_view view;
    job work;
    key_set seen;
    uint64_t best;
} plain_search;

static uint64_t solved_deals(pc_session *session, bitboard board, pc_piece held, pc_piece *queue,
                             int known, pc_bag bag)
{
    if (known == 2 + HIDDEN)
        return queue_clears(session, LINES, board, held, queue, 2 + HIDDEN);
    uint64_t solved = 0;
    for (int piece = 0; piece < PC_PIECES; piece++) {
        queue[known] = piece;
        if (bag_has(bag, piece))
            solved += solved_deals(session, board, held, queue, known + 1, bag_deal(bag, piece));
    }
    return solved;
}

static void weigh_build(void *context, bitboard board, pc_piece held)
{
    pc_error error;
    plain_search *plain = context;
    uint64_t name[2] = {(uint64_t)board, held};
    uint32_t before = plain->seen.count, number = 0;
    MUST(key_set_add(&plain->seen, name, sizeof name, &number, &plain->work, &error));
    if (number != before || !board_may_clear(board, LINES))
        return;
    pc_piece queue[2 + HIDDEN] = {plain->view.pieces[5], plain->view.pieces[6]};
    plain->best =
        max_size(plain->best, solved_deals(plain->session, board, held, queue,
                                           plain->view.count - HAND_PIECES, plain->view.bag));
}

static uint64_t most_solved(const table *file, pc_session *session, opening_view view)
{
    plain_search plain = {session, .view = view};
    job_set_limits(&plain.work, NULL);
    every_build(session, LINES, table_identity_of(file)->root, view.pieces, OPENING_PIECES,
                weigh_build, &plain);
    key_set_free(&plain.seen);
    return plain.best;
}

static void expect_best_starts(const table *file, pc_session *session)
{
    pc_error error;
    uint64_t seed = 5, solvable = 0;
    for (int i = 0; solvable < SAMPLES; i++) {
        cr_assert_lt(i, 100 * SAMPLES);
        uint32_t number = (uint32_t)random_below(&seed, START_COUNT);
        game_start start = start_numbered(number);
        best_opening stored;
        MUST(openers_read_start(file, session_reader(session), number, &stored, &error));
        cr_assert_eq(stored.solved, most_solved(file, session, view_of_start(&start)), "start %u",
                     number);
        solvable += stored.solved > 0;
    }
}

static void expect_best_hands(const table *file, pc_session *session)
{
    pc_error error;
    uint64_t seed = 6, solvable = 0;
    for (int i = 0; solvable < SAMPLES / 3; i++) {
        cr_assert_lt(i, 100 * SAMPLES);
        game_start start = start_numbered((uint32_t)random_below(&seed, START_COUNT));
        opening_view view = view_of_start(&start);
        while (view.count > HAND_PIECES)
            view.bag = bag_before(view.bag, view.pieces[--view.count]);
        hand_advice stored;
        MUST(advice_read_hand(file, session_reader(session), hand_number(view.pieces, view.bag),
                              &stored, &error));
        cr_assert_eq(stored.best.solved, most_solved(file, session, view));
        solvable += stored.best.solved > 0;
    }
}

/* The builder shares graphs and walks between starts; here each has its own. */
static void expect_scores_of_starts(const table *advice, const table *openers, pc_session *session)
{
    pc_error error;
    opening_scorer scorer;
    MUST(opening_scorer_start(&scorer, session, table_identity_of(advice)->root, LINES, &error));
    uint64_t seed = 7, scored = 0;
    for (int i = 0; i < 100 * SAMPLES; i++) {
        uint32_t number = (uint32_t)random_below(&seed, START_COUNT);
        game_start start = start_numbered(number);
        opening_view view = view_of_start(&start);
        best_opening best;
        double stored = -1, searched = 0;
        MUST(openers_read_start(openers, session_reader(session), number, &best, &error));
        MUST(advice_read_score(advice, session_reader(session), number, &stored, &error));
        if (best.solved)
            MUST(opening_score(&scorer, &view, best, &searched, &error));
        cr_assert(stored == searched && (stored > 3500) == (best.solved > 0), "start %u", number);
        scored += best.solved > 0;
    }
    cr_expect_gt(scored, SAMPLES);
}

typedef struct {
    const memorised_set *set;
    piece_counts hand;
    size_t first; /* setup that the hand builds */
    pc_piece held;
} set_player;

static void match_setup(void *context, bitboard board, pc_piece held)
{
    set_player *player = context;
    for (size_t i = 0; i < player->first; i++)
        if (player->set->setups[i].board == board &&
            player->set->setups[i].pieces + one_piece(held) == player->hand)
            *player = (set_player){player->set, player->hand, i, held};
}

static void expect_exact_set(const table *file, pc_session *session, uint32_t number,
                             const char *deals)
{
    pc_error error;
    memorised_set set;
    MUST(openers_read_set(file, session_reader(session), number, &set, &error));
    pc_pattern *pattern = pattern_of(deals);
    set_player player = {0};
    uint64_t solved = 0, built = 0;
    for (pattern_walk walk = pattern_walk_start(pattern); pattern_walk_next(&walk);) {
        if (walk.unchanged < HAND_PIECES) {
            player = (set_player){&set, .first = set.count};
            for (int i = 0; i < HAND_PIECES; i++)
                player.hand += one_piece(walk.queue[i]);
            every_build(session, LINES, table_identity_of(file)->root, walk.queue, OPENING_PIECES,
                        match_setup, &player);
            built += player.first < set.count;
        }
        solved += player.first < set.count &&
                  queue_clears(session, LINES, set.setups[player.first].board, player.held,
                               walk.queue + HAND_PIECES, 2 + HIDDEN);
    }
    cr_expect_gt(solved, 0);
    cr_expect_eq(set.solved, solved);
    cr_expect_eq(set.build, built);
    cr_expect_eq(set.queues * set.deals, pc_pattern_count(pattern));
}

/* Finds the kind's table for the root, and runs its own check. */
static const table *checked_table(const char *kind, pc_session *stored, pc_session *live)
{
    pc_error error;
    table_spec spec;
    table_identity identity;
    const table *file = NULL;
    MUST(spec_load(rooted_spec(kind, ROOT, LINES), &spec, &error));
    MUST(spec_identity(&spec, session_rules(live), &identity, &error));
    MUST(base_table(session_base(stored), &identity, &file, &error));
    cr_assert_not_null(file);
    MUST(spec.kind->check_sample(file, live, 50, &error));
    spec_free(&spec);
    return file;
}

Test(openers, rooted_tables_match_plain_play)
{
    command_result built =
        PCBASE("build", rooted_spec("advice", ROOT, LINES), "--rules", "srs", "--threads", "2");
    cr_assert_eq(built.status, 0, "%s", built.err);
    pc_session *stored = session_for("srs", scratch_folder()), *live = session_for("srs", "");
    const table *openers = checked_table("openers", stored, live);
    const table *advice = checked_table("advice", stored, live);
    expect_best_starts(openers, live);
    pc_bag bag = 1 << PC_I | 1 << PC_J | 1 << PC_L | 1 << PC_O;
    expect_exact_set(openers, live, leftover_number(bag, PC_O), "O,[IJLO]!,*p4");
    expect_best_hands(advice, live);
    expect_scores_of_starts(advice, openers, live);
}

Test(openers, advice_refuses_what_it_cannot_answer)
{
    expect_bad_input(PCBASE("opener", "--queue", "TIL"), "5 known pieces");
    expect_bad_input(PCBASE("opener", "--queue", "TTTILJS"), "no run of bags");
    expect_bad_input(PCBASE("opener", "--queue", "TILJS", "--goal", "dpc"), "fresh bag");
    expect_bad_input(PCBASE("opener", "--leftover", "TTII"), "at most one");
    command_result missing = PCBASE("opener", "--queue", "TILJSZO");
    cr_expect(missing.status == 1 && strstr(missing.err, "pcbase build openers"), "%s",
              missing.err);
}
