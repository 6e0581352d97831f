#include "builder/preview/value_pass.h"
#include "game/notation/scoring/scoring_file.h"
#include "game/support/random.h"
#include "query/preview/tables/values.h"
#include "tests/query/preview/oracle.h"
#include "tests/query/preview/tables/rooted.h"

static values_question random_question(uint64_t *seed, pc_board board)
{
    values_question question = {.board = board_settle(board_cells(board)), .lines = board.lines};
    question.bag = (pc_bag)(1 + random_below(seed, PC_FULL_BAG));
    question.held = random_below(seed, 3) ? (pc_piece)random_below(seed, PC_PIECES) : PC_NO_PIECE;
    question.combo = random_below(seed, 2) ? (int32_t)random_below(seed, 20) : 0;
    question.back_to_back = random_below(seed, 2);
    return question;
}

static pc_value value_of(pc_session *session, const values_question *question)
{
    pc_state state = {board_public(question->board, question->lines), question->bag,
                      question->held};
    pc_blind_value value;
    cr_assert_eq(pc_values(session, &state, question->combo, question->back_to_back, &value, NULL),
                 PC_OK);
    return (pc_value){.total = value.total, .solved = value.solved, .points = value.points};
}

typedef pc_value player_value(pc_session *session, const pc_position *position);

static pc_value by_oracle(pc_session *session, const pc_position *position)
{
    oracle_state start;
    oracle_game game = oracle_game_of(session, position, &start);
    return oracle_value(&game, start);
}

static pc_value by_search(pc_session *session, const pc_position *position)
{
    return best_of(session, position).value;
}

/* The definition: the sum, over the piece that is dealt, of play with that piece alone in view. */
static pc_value sum_over_pieces(pc_session *session, const values_question *question,
                                player_value *play)
{
    pc_value sum = {0};
    for (int piece = 0; piece < PC_PIECES; piece++) {
        if (!bag_has(question->bag, piece))
            continue;
        pc_position position = {.board = board_public(question->board, question->lines),
                                .held = question->held,
                                .queue = {(pc_piece)piece},
                                .queue_length = 1,
                                .bag = bag_deal(question->bag, piece)};
        sum = value_sum(sum, play(session, &position));
        position.objective = PC_OBJECTIVE_SCORE;
        position.combo = question->combo;
        position.back_to_back = question->back_to_back;
        sum.points += play(session, &position).points;
    }
    return sum;
}

Test(values, a_search_equals_the_oracle)
{
    pc_session *session = session_on(NULL);
    uint64_t seed = 11, solved = 0;
    for (int round = 0; round < 120; round++) {
        pc_board board = carved_board(&seed, 2 + round % 4, 1 + round % 3 + (round % 20 == 2));
        values_question question = random_question(&seed, board);
        pc_value value = value_of(session, &question);
        expect_value(value, sum_over_pieces(session, &question, by_oracle), round);
        solved += value.solved > 0;
    }
    cr_assert_gt(solved, 40);
}

static pc_value stored_value(pc_session *session, const values_question *question)
{
    bool found;
    pc_blind_value value;
    cr_assert_eq(values_find(session, question, &found, &value, NULL), PC_OK);
    cr_assert(found);
    return value_of(session, question);
}

static board_graph graph_from(pc_session *session, pc_board root)
{
    const mover *moves;
    cr_assert_eq(session_mover(session, root.lines, &moves, NULL), PC_OK);
    board_graph graph = {0};
    cr_assert_eq(graph_list(&graph, moves, board_cells(root), session_job(session), NULL), PC_OK);
    return graph;
}

/* Random boards of every layer, against a search by each of the two engines. */
static void expect_table_agrees(const char *folder, pc_board root, int rounds)
{
    pc_session *stored = session_on(folder), *live = session_on(NULL);
    board_graph graph = graph_from(live, root);
    uint64_t seed = 5;
    for (int round = 0; round < rounds; round++) {
        const graph_layer *layer = &graph.layers[1 + round % graph.to_go];
        bitboard board = layer->boards[random_below(&seed, layer->count)];
        values_question question = random_question(&seed, board_public(board, root.lines));
        pc_value value = stored_value(stored, &question);
        expect_value(value, value_of(live, &question), round);
        if (question.held != PC_NO_PIECE && board_to_go(board, root.lines) <= 5)
            expect_value(value, sum_over_pieces(live, &question, by_search), round);
    }
    graph_free(&graph);
}

Test(values, a_table_equals_a_search)
{
    built_table built = build_in("tables", "values", shaft("7777"));
    cr_assert_gt(built.stored_classes, 1);
    expect_table_agrees("tables", shaft("7777"), 28);
}

Test(values, a_tall_table_equals_a_search)
{
    build_in("tables", "values", shaft("64422222"));
    expect_table_agrees("tables", shaft("64422222"), 60);
}

/* The root is stored, but for no combo. It can clear at once, or wait for a better clear. */
Test(values, a_combo_is_added_to_a_stored_value)
{
    pc_board root = shaft("6433");
    build_in("tables", "values", root);
    pc_session *stored = session_on("tables"), *live = session_on(NULL);
    uint64_t seed = 7;
    for (int round = 0; round < 100; round++) {
        values_question question = random_question(&seed, root);
        question.combo = 1 + round % 25;
        expect_value(stored_value(stored, &question), value_of(live, &question), round);
    }
}

Test(values, pruning_changes_no_value)
{
    pc_board root = shaft("5555");
    built_table pruned = build_in("pruned", "values", root);
    built_table whole =
        try_build("values", root, (build_options){.folder = "whole", .no_pruning = true});
    cr_assert_eq(whole.status, PC_OK);
    cr_assert(whole.classes == whole.boards && whole.dominated_edges == 0);
    cr_assert(pruned.classes < pruned.boards && pruned.dominated_edges > 0);

    pc_session *with = session_on("pruned"), *without = session_on("whole");
    uint64_t seed = 3;
    for (int round = 0; round < 500; round++) {
        values_question question = random_question(&seed, root);
        question.combo = 0;
        expect_value(stored_value(with, &question), stored_value(without, &question), round);
    }
}

Test(values, a_stopped_build_resumes_to_the_same_table)
{
    pc_board root = shaft("5555");
    built_table resumed = build_with_a_stop("values", root, "phases", 9);
    cr_assert_eq(resumed.resumed, 9);
    built_table straight =
        try_build("values", root, (build_options){.folder = "straight", .limits.threads = 2});
    cr_assert_eq(resumed.content_hash, straight.content_hash);
}

Test(values, a_board_with_no_perfect_clear_is_worth_nothing)
{
    pc_board root = position_of("X_XX______/XXXXXX____/XXXXXXXXX_/XXXXXX____", "-", "", "").board;
    values_question question = {board_cells(root), 4, PC_FULL_BAG, PC_T, 0, false};
    build_in("tables", "values", root);
    expect_value(value_of(session_on("tables"), &question), (pc_value){.total = 840}, 0);
}

static pc_status solve_within(const value_plan *plan, size_t memory, byte_buffer *out)
{
    job work = {0};
    job_set_limits(&work, &(pc_limits){.threads = 1, .memory_bytes = memory});
    out->size = 0;
    return value_pass(plan, VALUE_SCORE, 0, &work, out, NULL);
}

Test(values, less_memory_gives_the_same_rows)
{
    pc_session *session = session_on(NULL);
    job *work = session_job(session);
    board_graph boards = graph_from(session, shaft("6666"));
    class_graph classes;
    scoring constants;
    value_plan plan;
    cr_assert_eq(class_graph_make(&classes, &boards, (class_options){true, true}, work, NULL),
                 PC_OK);
    cr_assert_eq(scoring_load(NULL, &constants, NULL), PC_OK);
    cr_assert_eq(value_plan_make(&plan, &classes, &constants, work, NULL), PC_OK);

    /* Keeping every layer takes more than the two largest neighbours. */
    size_t two_layers = 0;
    for (size_t below = 0, to_go = 1; to_go <= (size_t)classes.to_go; to_go++) {
        size_t bytes = sizeof(uint32_t) * plan.layers[to_go].rows[VALUE_SCORE] *
                       (size_t)row_length(phase_bag_size(0, (int)to_go));
        two_layers = max_size(two_layers, below + bytes);
        below = bytes;
    }
    byte_buffer roomy = {0}, tight = {0};
    cr_assert_eq(solve_within(&plan, 4 * two_layers, &roomy), PC_OK);
    cr_assert_eq(solve_within(&plan, two_layers, &tight), PC_OK);
    cr_assert_eq(tight.size, roomy.size);
    cr_assert_arr_eq(tight.data, roomy.data, roomy.size);
    cr_assert_eq(solve_within(&plan, 1000, &tight), PC_ERR_MEMORY);
    buffer_free(&roomy);
    buffer_free(&tight);
    value_plan_free(&plan);
    class_graph_free(&classes);
    graph_free(&boards);
}
