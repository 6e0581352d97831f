/* The builder on a small root: two walls leave eight pieces to go. */
#include "builder/builder.h"
#include "builder/spec.h"
#include "game/support/random.h"
#include "query/openers/openers_table.h"
#include "tests/query/openers/fixture.h"

#define ROOT "__X____X__/__X____X__/__X____X__/__X____X__"

enum { LINES = 4, HIDDEN = 2, SAMPLES = 12 };

typedef struct {
    pc_session *session;
    game_start start;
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
    plain_search *plain = context;
    uint64_t name[2] = {(uint64_t)board, held};
    uint32_t before = plain->seen.count, number = 0;
    MUST(key_set_add(&plain->seen, name, sizeof name, &number, &plain->work, &last_error));
    if (number != before || !board_may_clear(board, LINES))
        return;
    pc_piece queue[2 + HIDDEN] = {plain->start.queue[4], plain->start.queue[5]};
    plain->best = max_size(plain->best,
                           solved_deals(plain->session, board, held, queue, 2, plain->start.bag));
}

static void expect_best_starts(const table *file, pc_session *session)
{
    uint64_t seed = 5, solvable = 0;
    for (int i = 0; solvable < SAMPLES; i++) {
        cr_assert_lt(i, 100 * SAMPLES);
        uint32_t number = (uint32_t)random_below(&seed, START_COUNT);
        plain_search plain = {session, .start = start_numbered(number)};
        job_set_limits(&plain.work, NULL);
        pc_piece hand[HAND_PIECES] = {plain.start.held};
        memcpy(hand + 1, plain.start.queue, OPENING_PIECES);
        every_build(session, LINES, table_identity_of(file)->root, hand, OPENING_PIECES,
                    weigh_build, &plain);
        key_set_free(&plain.seen);
        best_opening stored;
        MUST(openers_read_start(file, session_reader(session), number, &stored, &last_error));
        cr_assert_eq(stored.solved, plain.best, "start %u", number);
        solvable += plain.best > 0;
    }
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
    memorised_set set;
    MUST(openers_read_set(file, session_reader(session), number, &set, &last_error));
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

Test(openers, a_rooted_table_matches_plain_play)
{
    const char *path = scratch_text("walls.spec", "kind = openers\nroot = " ROOT "\n");
    command_result built = PCBASE("build", path, "--rules", "srs", "--threads", "2");
    cr_assert_eq(built.status, 0, "%s", built.err);
    pc_session *stored = session_for("srs", scratch_folder()), *live = session_for("srs", "");
    table_spec spec;
    table_identity identity;
    const table *file = NULL;
    MUST(spec_load(path, &spec, &last_error));
    MUST(spec_identity(&spec, session_rules(live), &identity, &last_error));
    MUST(base_table(session_base(stored), &identity, &file, &last_error));
    cr_assert_not_null(file);
    expect_best_starts(file, live);
    pc_bag bag = 1 << PC_I | 1 << PC_J | 1 << PC_L | 1 << PC_O;
    expect_exact_set(file, live, leftover_number(bag, PC_O), "O,[IJLO]!,*p4");
    MUST(spec.kind->check_sample(file, live, 50, &last_error));
    spec_free(&spec);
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
