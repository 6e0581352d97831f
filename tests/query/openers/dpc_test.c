/* The search around one T slot: pointing down at (6, 1), as in Kuruma DPC. */
#include <math.h>

#include "builder/builder.h"
#include "builder/openers/bag_clear.h"
#include "builder/openers/dpc.h"
#include "builder/openers/dpc_shapes.h"
#include "game/notation/field/picture.h"
#include "pcbase/notation.h"
#include "pcbase/solve.h"
#include "query/openers/book.h"
#include "tests/query/openers/fixture.h"

enum { MOST_SETUPS = 512 };

static pc_status run_one_slot(table_build *build, pc_error *error)
{
    spin_slot slots[MAX_SPIN_SLOTS];
    size_t count = spin_slots(slots), slot = 0;
    uint64_t kuruma = piece_shapes[PC_T][PC_SOUTH].cells << (5 + PC_WIDTH);
    while (slot < count && slots[slot].cells != kuruma)
        slot++;
    return dpc_build_within(build, &(dpc_scope){0, 3300, 5000, slot, slot + 1}, error);
}

static pc_status ignore_report(void *context, const build_report *report, pc_error *error)
{
    (void)context, (void)report, (void)error;
    return PC_OK;
}

static pc_session *session_with_small_table(void)
{
    pc_error error;
    table_kind kind = dpc_kind;
    kind.run = run_one_slot;
    build_options options = {session_rules(session_for("srs", "")), scratch_folder(),
                             .limits = {.threads = 2}, .finished = ignore_report};
    MUST(build_table(&(table_spec){DPC_KIND, &kind, .lines = 4}, &options, &error));
    return session_for("srs", scratch_folder());
}

static void expect_kuruma(pc_session *session)
{
    pc_error error;
    static pc_opening setups[MOST_SETUPS];
    size_t count = 0;
    MUST(pc_dpc_setups(session, PC_O, setups, MOST_SETUPS, &count, &error));
    const pc_opening *found =
        find_opening(setups, min_size(count, MOST_SETUPS),
                     ".......S../.......SSI/LLLJJTTTSI/LOOJZZTooI/.OOJ.ZZooI");
    cr_assert_not_null(found);
    cr_expect(found->build.solved == 3780 && found->clear.solved == BAG_ORDERS);
    cr_expect(fabs(found->mean_score - 5798.41) < 0.01);
}

static void expect_playable_advice(pc_session *session)
{
    pc_error error;
    pc_opening_set set;
    MUST(pc_dpc_set(session, PC_O, &set, &error));
    uint64_t advised = 0, solved = 0;
    for (uint32_t order = 0; order < BAG_ORDERS; order++) {
        /* With the leftover in hold, or at the head of the queue. */
        bool held = order % 2;
        pc_opener_query query = {
            held ? PC_O : PC_NO_PIECE, {PC_O}, DPC_PIECES - held, .goal = PC_GOAL_DPC};
        bag_order_numbered(order, query.queue + !held);
        pc_opener_advice advice;
        MUST(pc_opener(session, &query, &advice, &error));
        advised += advice.setup.move_count > 0;
        solved += advice.setup.clear.solved;
        if (!advice.setup.move_count || order % 15)
            continue;
        pc_piece rest = PC_NO_PIECE;
        bitboard board = replay(session, DPC_ROWS, query.held, query.queue, advice.setup.moves,
                                DPC_PIECES, &rest);
        cr_assert_eq(board_cleared_rows(board), 2);
    }
    cr_expect(advised >= 3780 && advised == set.build.solved);
    cr_expect_eq(solved, set.overall.solved);
}

static void expect_sound_but_not_the_full_table(void)
{
    pc_error error;
    table *file = NULL;
    pc_session *live = session_for("srs", "");
    MUST(table_open(scratch_path("srs.dpc.pcdb"), &file, &error));
    MUST(table_verify(file, session_job(live), &error));
    MUST(dpc_kind.check_sample(file, live, 3, &error));
    table_close(file);
    command_result checked = PCBASE("verify", "dpc", "--rules", "srs");
    cr_expect(checked.status == 1 && strstr(checked.err, "content hash"), "%s", checked.err);
}

Test(dpc, one_slot_is_searched_stored_and_played)
{
    pc_session *session = session_with_small_table();
    expect_kuruma(session);
    expect_playable_advice(session);
    json_t *answer = PCBASE_JSON("opener", "--rules", "srs", "--goal", "dpc", "--held", "O",
                                 "--queue", "ILJZSO");
    cr_expect_eq(json_array_size(json_object_get(answer, "moves")), DPC_PIECES);
    json_decref(answer);
    command_result sheet =
        PCBASE("opener", "--rules", "srs", "--goal", "dpc", "--sheet", "--format", "csv");
    cr_expect(strstr(sheet.out, "\n\"DPC, O\",1,"), "%s", sheet.err);
    expect_sound_but_not_the_full_table();
}

Test(dpc, a_bag_clear_agrees_with_percent)
{
    pc_error error;
    static const char *const fields[] = {"XX......../X.......XX/XX.XX..XXX",
                                         "X.X.X.X.../XXXXXXX..X",
                                         "XXX......./..X......./XXX....X../XXX....X..",
                                         "....XX..../....XX..../....XX..../XX..XX..XX"};
    pc_session *session = session_for("tetrio", "");
    bag_clearer *clearer = NULL;
    MUST(bag_clearer_new(session, &clearer, &error));
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        pc_percent_question question = {.pattern = pattern_of("*p7")};
        pc_percent_answer answer;
        bag_clear_figures figures;
        MUST(pc_parse_board(fields[i], DPC_CLEAR_LINES, &question.board, &error));
        MUST(pc_percent(session, &question, &answer, &error));
        MUST(bag_clear(clearer, question.board.low, BAG_ORDERS + 1, &figures, &error));
        cr_expect_eq(figures.solved, answer.solved.queues, "%s", fields[i]);
    }
    bag_clearer_free(clearer);
}
