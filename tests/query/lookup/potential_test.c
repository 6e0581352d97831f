/* The library's answers, live and from tables, against playing out every deal. */
#include "pcbase/potential.h"

#include "game/support/random.h"
#include "query/lookup/lookup.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

#define SEVEN_TO_GO "XX________/XXX_______/XXX_______/XXX______X"

static pc_error error;

static bool can_clear(const mover *moves, bitboard board, pc_piece held, const pc_piece *queue)
{
    if (board == board_full(mover_lines(moves)))
        return true;
    if (held == PC_NO_PIECE)
        return can_clear(moves, board, queue[0], queue + 1);
    for (int swap = 0; swap < 2; swap++) {
        placement placed[MAX_PLACEMENTS];
        int count = mover_placements(moves, board, swap ? held : queue[0], false, placed);
        for (int i = 0; i < count; i++)
            if (can_clear(moves, board_settle(board | placed[i].cells), swap ? queue[0] : held,
                          queue + 1))
                return true;
    }
    return false;
}

static void play_deals(const mover *moves, const pc_state *state, pc_bag bag, pc_piece *queue,
                       int dealt, pc_chance *chance)
{
    bitboard board = board_cells(state->board);
    if (dealt == board_to_go(board, state->board.lines) + (state->held == PC_NO_PIECE)) {
        chance->solved += can_clear(moves, board, state->held, queue);
        chance->total++;
        return;
    }
    for (queue[dealt] = 0; queue[dealt] < PC_PIECES; queue[dealt]++)
        if (bag_has(bag, queue[dealt]))
            play_deals(moves, state, bag_deal(bag, queue[dealt]), queue, dealt + 1, chance);
}

static pc_state random_state(uint64_t *seed, bitboard board, int lines)
{
    pc_bag bag = (pc_bag)(1 + random_below(seed, PC_FULL_BAG));
    return (pc_state){board_public(board, lines), bag, (pc_piece)random_below(seed, PC_PIECES + 1)};
}

static void expect_answers(pc_session *session, const pc_state *state, pc_chance expected)
{
    static pc_spread with_counts, without;
    pc_chance chance = {0};
    bool reachable = false;
    MUST(pc_reachable(session, state, &reachable, &error));
    MUST(pc_potential(session, state, &chance, &error));
    MUST(pc_potential_spread(session, state->board, true, &with_counts, &error));
    MUST(pc_potential_spread(session, state->board, false, &without, &error));
    cr_assert(
        chance.solved == expected.solved && chance.total == expected.total &&
            reachable == (expected.solved > 0) &&
            !memcmp(&with_counts.chance[state->held][state->bag], &expected, sizeof expected) &&
            !memcmp(with_counts.reachable, without.reachable, sizeof without.reachable),
        "board %lx, bag %d, held %d: %lu, not %lu", state->board.low, state->bag, state->held,
        chance.solved, expected.solved);
}

Test(potential, live_answers_equal_playing_every_deal)
{
    static const char *const rules[] = {"tetrio", "jstris", "srs", "hard"};
    uint64_t seed = 1;
    int solvable = 0;
    for (int round = 0; round < 300; round++) {
        pc_session *session = open_rules(rules[round % 4], "");
        int lines = 2 + (int)random_below(&seed, 7), to_go = 1 + round / 4 % 5;
        pc_state state = random_state(&seed, random_board(&seed, lines, to_go), lines);
        const mover *moves = NULL;
        MUST(session_mover(session, lines, &moves, &error));
        pc_piece queue[PC_MAX_TO_GO] = {0};
        pc_chance expected = {0};
        play_deals(moves, &state, state.bag, queue, 0, &expected);
        expect_answers(session, &state, expected);
        solvable += expected.solved > 0;
        close_rules(session);
    }
    cr_expect_gt(solvable, 40);
}

/* Some boards of each layer of the table, and as many that are mostly outside it. */
static void expect_like_live(pc_session *session, pc_board root)
{
    pc_session *live = open_rules("tetrio", "");
    const mover *moves = NULL;
    board_graph graph;
    MUST(session_mover(live, root.lines, &moves, &error));
    MUST(graph_list(&graph, moves, board_cells(root), session_job(live), &error));
    enum { STATES = 42 };
    pc_state states[STATES];
    pc_chance expected[STATES], chances[STATES];
    bool reachable[STATES];
    uint64_t seed = 2;
    for (int i = 0; i < STATES; i++) {
        int to_go = 1 + i / 2 % graph.to_go;
        const graph_layer *layer = &graph.layers[to_go];
        cr_assert_gt(layer->count, 0);
        bitboard board = i % 2 ? layer->boards[random_below(&seed, layer->count)]
                               : random_board(&seed, root.lines, to_go > 5 ? 5 : to_go);
        states[i] = random_state(&seed, board, root.lines);
        MUST(pc_potential(live, &states[i], &expected[i], &error));
        expect_answers(session, &states[i], expected[i]);
    }
    MUST(pc_reachable_many(session, states, STATES, reachable, &error));
    MUST(pc_potential_many(session, states, STATES, chances, &error));
    cr_expect_arr_eq(chances, expected, sizeof expected);
    for (int i = 0; i < STATES; i++)
        cr_expect_eq(reachable[i], expected[i].solved > 0);
    graph_free(&graph);
    close_rules(live);
}

static void expect_tables_like_live(const char *root, int lines, const char *option)
{
    cr_assert_eq(PCBASE("build", rooted_spec("chance", root, lines), option).status, 0);
    pc_session *session = open_rules("tetrio", scratch_folder());
    bool stored = false;
    MUST(pc_potential_is_stored(session, board_from(root, lines), &stored, &error));
    cr_assert(stored);
    expect_like_live(session, board_from(root, lines));
    MUST(pc_preload(session, &error));
    expect_like_live(session, board_from(root, lines));
    close_rules(session);
}

Test(potential, tables_change_no_answer)
{
    expect_tables_like_live(SEVEN_TO_GO, 4, "--json");
}

Test(potential, tall_tables_change_no_answer)
{
    expect_tables_like_live("XXXXXXX___/XXXXXXX___/XXXXXXX___/XXXXXXX___/XXXXXXX___/XXXXXXX___/"
                            "XXXXXXX___/XXXXXXX___",
                            8, "--json");
}

static void expect_equal_layers(pc_session *const sessions[2], bitboard root, int to_go)
{
    static deal_counts counts[2];
    reach_record records[2];
    bitboard boards[2][INDEX_BLOCK_BOARDS];
    const chance_table *chance[2];
    const reach_table *reach[2];
    for (int side = 0; side < 2; side++) {
        MUST(chance_table_holding(sessions[side], root, 4, &chance[side], &error));
        MUST(reach_table_holding(sessions[side], root, 4, &reach[side], &error));
    }
    uint32_t total = chance[0]->layers.indexes[to_go].count, numbers[2][INDEX_BLOCK_BOARDS], count;
    cr_assert_eq(total, chance[1]->layers.indexes[to_go].count);
    for (uint32_t rank = 0; rank < total; rank++) {
        uint32_t place = rank % INDEX_BLOCK_BOARDS;
        for (int side = 0; side < 2; side++) {
            table_reader *reader = session_reader(sessions[side]);
            bool present;
            if (!place)
                MUST(board_index_block(&chance[side]->layers.indexes[to_go], reader,
                                       rank / INDEX_BLOCK_BOARDS, boards[side], numbers[side],
                                       &count, &error));
            MUST(chance_table_counts(chance[side], reader, to_go, numbers[side][place],
                                     session_job(sessions[side]), &counts[side], &error));
            MUST(reach_table_find(reach[side], reader, boards[side][place], &present,
                                  &records[side], &error));
        }
        if (boards[0][place] != boards[1][place] ||
            memcmp(records, records + 1, sizeof *records) != 0 ||
            memcmp(counts[0].solved[1], counts[1].solved[1],
                   sizeof *counts - sizeof counts->solved[0]) != 0)
            cr_assert_fail("board %u with %d to go", rank, to_go);
    }
}

Test(potential, pruning_changes_no_state_of_a_table)
{
    const char *spec = rooted_spec("chance", SEVEN_TO_GO, 4);
    json_t *pruned = PCBASE_JSON("build", spec);
    json_t *whole = PCBASE_JSON("build", spec, "--no-pruning", "--tables", scratch_path("whole"));
    static const char *const savings[] = {"equal_branches", "dominated_branches"};
    for (size_t i = 0; i < COUNT_OF(savings); i++) {
        cr_expect_gt(json_integer_value(json_object_get(pruned, savings[i])), 0);
        cr_expect_eq(json_integer_value(json_object_get(whole, savings[i])), 0);
    }
    cr_expect(json_equal(json_object_get(whole, "records"), json_object_get(pruned, "boards")));
    cr_expect_not(
        json_equal(json_object_get(whole, "records"), json_object_get(pruned, "records")));
    pc_session *sessions[] = {open_rules("tetrio", scratch_folder()),
                              open_rules("tetrio", scratch_path("whole"))};
    for (int to_go = 1; to_go <= 7; to_go++)
        expect_equal_layers(sessions, board_cells(board_from(SEVEN_TO_GO, 4)), to_go);
    close_rules(sessions[0]);
    close_rules(sessions[1]);
    json_decref(pruned);
    json_decref(whole);
}

Test(potential, a_stopped_search_is_not_a_no)
{
    pc_session *session = open_rules("tetrio", "");
    pc_state empty = {.board.lines = 4, .held = PC_NO_PIECE};
    pc_chance chance;
    pc_session_set_limits(session, &(pc_limits){.cancel = &(int){1}});
    cr_expect_eq(pc_potential(session, &empty, &chance, &error), PC_ERR_STOPPED);
    pc_session_set_limits(session, &(pc_limits){.memory_bytes = 1 << 20});
    cr_expect_eq(pc_potential(session, &empty, &chance, &error), PC_ERR_MEMORY);
    close_rules(session);
}

Test(potential, bad_states_are_refused)
{
    static const pc_state states[] = {{.board.lines = 0},
                                      {.board.lines = 13},
                                      {.board = {.low = 1, .lines = 4}},
                                      {.board = {.low = 0xf00000, .lines = 2}},
                                      {.board.lines = 2, .bag = 128},
                                      {.board.lines = 2, .held = 8}};
    pc_session *session = open_rules("tetrio", "");
    bool reachable;
    for (size_t i = 0; i < COUNT_OF(states); i++)
        cr_expect_neq(pc_reachable(session, &states[i], &reachable, &error), PC_OK, "%zu", i);
    pc_chance chance;
    cr_expect_eq(pc_potential(session, &(pc_state){.board.lines = 6}, &chance, &error),
                 PC_ERR_LIMIT);
    cr_expect_eq(pc_preload(session, &error), PC_ERR_NO_TABLE);
    close_rules(session);
}

Test(potential, a_witness_answers_for_boards_too_large_to_list)
{
    pc_session *session = open_rules("tetrio", "");
    for (int lines = 4; lines <= PC_MAX_LINES; lines += 2) {
        bool reachable = false;
        MUST(pc_reachable(session, &(pc_state){.board.lines = lines, .held = PC_S}, &reachable,
                          &error));
        cr_expect(reachable);
    }
    close_rules(session);
}
