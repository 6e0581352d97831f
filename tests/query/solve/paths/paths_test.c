#include "game/play/route.h"
#include "query/solve/paths/paths.h"
#include "tests/query/solve/paths/oracle.h"

static const char *const pco = "XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX";

static pc_paths *find_paths(pc_session *session, pc_paths_question question,
                            pc_paths_counts *counts)
{
    pc_paths *paths;
    EXPECT_OK(pc_find_paths(session, &question, &paths, &error));
    pc_paths_count(paths, counts);
    return paths;
}

static pc_paths_counts count_paths(const char *rows, int lines, const char *pattern)
{
    pc_paths_counts counts;
    pc_paths_question question = {.board = board_from(rows, lines),
                                  .pattern = parse_pattern(pattern)};
    pc_paths_free(find_paths(open_session("srs"), question, &counts));
    return counts;
}

static size_t count_minimal(const oracle_answer *answer, size_t queues)
{
    size_t count = 0;
    for (size_t a = 0; a < answer->count; a++) {
        const oracle_set *inner = &answer->sets[a];
        bool needed = inner->served_count > 0;
        for (size_t b = 0; b < answer->count && needed; b++) {
            const oracle_set *outer = &answer->sets[b];
            bool holds = outer->served_count > inner->served_count || b < a;
            for (size_t i = 0; i < queues && holds; i++)
                holds = outer->served[i] || !inner->served[i];
            needed = !holds;
        }
        count += needed;
    }
    return count;
}

/* Plays the moves with the route finder, pressing hold where they say. */
static void expect_playable(pc_session *session, const pc_paths_question *question,
                            const pc_piece *queue, int length, const pc_move *moves, int count)
{
    static route_finder finder;
    picture image = picture_of_board(board_cells(question->board));
    int ceiling = question->board.lines - picture_clear_rows(&image), next = 0;
    pc_piece held = PC_NO_PIECE;
    for (int i = 0; i < count; i++) {
        pc_piece current = next < length ? queue[next++] : PC_NO_PIECE;
        if (moves[i].hold) {
            cr_assert(!question->avoid_hold);
            pc_piece incoming = held == PC_NO_PIECE ? queue[next++] : held;
            held = current;
            current = incoming;
        }
        cr_assert_eq(moves[i].piece, current);
        pc_field field = picture_field(&image);
        route_search_under(&finder, session_rules(session), &field, current, ceiling);
        cr_assert_not_null(route_find(&finder, moves[i]));
        picture_place(&image, moves[i]);
        ceiling -= picture_clear_rows(&image);
    }
    cr_assert_eq(ceiling, 0);
}

static size_t compare_with_oracle(pc_session *session, pc_paths_question question)
{
    pc_paths_counts counts;
    pc_paths *paths = find_paths(session, question, &counts);
    bitboard start = board_cells(question.board), empty = board_full(question.board.lines) & ~start;
    oracle_answer plain =
        oracle_fill(&(oracle_question){session, question.board.lines, counts.to_go, start, empty,
                                       empty, question.pattern, !question.avoid_hold});
    size_t unique = 0;
    for (size_t i = 0; i < plain.count; i++)
        unique += plain.sets[i].served_count > 0;
    cr_assert_eq(counts.unique, unique);
    cr_assert_eq(counts.minimal, count_minimal(&plain, counts.total));
    for (uint64_t n = 0; n < counts.unique; n++) {
        pc_path path;
        pc_paths_solution(paths, n, &path);
        const oracle_set *set = oracle_find_public(&plain, path.tiles, counts.to_go);
        cr_assert(set && path.served == set->served_count);
        uint64_t last = 0, wrong = 0;
        for (uint64_t i = 0; i < counts.total; i++) {
            wrong += pc_paths_serves(paths, n, i) != set->served[i];
            last = set->served[i] ? i : last;
        }
        cr_assert_eq(wrong, 0);
        if (n % 8)
            continue;
        pc_piece queue[PC_MAX_PATTERN_LENGTH];
        pc_move moves[PC_MAX_TO_GO];
        pc_paths_queue(paths, last, queue);
        EXPECT_OK(pc_paths_moves(paths, n, last, moves, &error));
        expect_playable(session, &question, queue, counts.queue_length, moves, counts.to_go);
    }
    free(plain.sets);
    pc_paths_free(paths);
    return unique;
}

Test(paths, agree_with_playing_every_order_on_random_boards)
{
    /* By pieces to go: exactly so many, and one more. */
    static const char *const patterns[6][4] = {{NULL},
                                               {"*", "[TIO]", "*p2", "*,*"},
                                               {"*p2", "*,*", "*p3", "*,*,*"},
                                               {"*p3", "*,*,*", "*p4", "[TI],*,*p2"},
                                               {"*p4", "[LJ],*p3", "T,*p4", "[SZO]p2,*p3"},
                                               {"I,*p4", "[TLJ]!,*p2", "TL,*p4", "[TIJ]!,*p3"}};
    pc_session *sessions[] = {open_session("srs"), open_session("tetrio"), open_session("jstris"),
                              open_session("hard")};
    uint64_t seed = 1;
    size_t solutions = 0;
    for (int round = 0; round < 1500; round++) {
        int to_go = round % 20 == 0 ? 5 : 1 + (int)random_below(&seed, 4);
        int lines = 2 + (int)random_below(&seed, round % 5 ? 5 : 11);
        pc_paths_question question = {.board = random_pit(&seed, lines, to_go),
                                      .avoid_hold = random_below(&seed, 4) == 0};
        question.pattern =
            parse_pattern(patterns[to_go][random_below(&seed, question.avoid_hold ? 2 : 4)]);
        solutions += compare_with_oracle(sessions[random_below(&seed, 4)], question);
    }
    cr_assert_gt(solutions, 2000);
}

Test(paths, agree_with_playing_every_order_where_pieces_are_split)
{
    pc_paths_question question = {.board = board_from("XXXXXXX___/XXXXXXX___/XXXXXXXXXX/XXXXXXX___/"
                                                      "XXXXXXX___/XXXXXXXX__/XXXXXXXX__",
                                                      7),
                                  .pattern = parse_pattern("*p5")};
    cr_assert_eq(compare_with_oracle(open_session("srs"), question), 135);
}

/* Each solution by itself, with a bit for every queue. */
static void compare_with_assembler(pc_session *session, pc_paths_question question)
{
    pc_paths_counts counts;
    pc_paths *paths = find_paths(session, question, &counts);
    cr_assert_gt(counts.unique, counts.minimal);
    job *work = session_job(session);
    bit_matrix found, plain, turned = {0};
    EXPECT_OK(paths_served_matrix(paths, &found, &error));
    EXPECT_OK(matrix_new(&plain, counts.unique, counts.total, work, &error));
    for (size_t n = 0; n < counts.unique; n++) {
        tiling setup;
        assembler *maker;
        paths_tiling(paths, n, &setup);
        EXPECT_OK(assembler_reload(session, &setup, NULL, &maker, &error));
        EXPECT_OK(assembler_serve(maker, &paths->queues, matrix_row(&plain, n), &error));
        pc_move any[PC_MAX_TO_GO], first[PC_MAX_TO_GO];
        size_t queue = bitset_next(matrix_row(&plain, n), plain.words, 0);
        EXPECT_OK(pc_paths_moves(paths, n, PC_ANY_QUEUE, any, &error));
        EXPECT_OK(pc_paths_moves(paths, n, queue, first, &error));
        cr_assert_arr_eq(any, first, (size_t)counts.to_go * sizeof *any);
    }
    cr_assert(memcmp(found.bits, plain.bits, 8 * plain.rows * plain.words) == 0);
    bool *minimal = calloc(counts.unique, sizeof *minimal);
    EXPECT_OK(matrix_transpose(&plain, &turned, work, &error));
    EXPECT_OK(matrix_mark_largest(&plain, &turned, minimal, work, &error));
    cr_assert_arr_eq(paths->minimal, minimal, counts.unique);
    free(minimal);
    matrix_free(&found);
    matrix_free(&plain);
    matrix_free(&turned);
    pc_paths_free(paths);
}

Test(paths, long_rows_of_queues_agree_with_an_assembler_on_each_instruction_set)
{
    static const char *const patterns[] = {"*p3,*p3", "[TILS]p2,*p5", "*p7", "*p4,T,*,*"};
    pc_session *session = open_session("tetrio");
    pc_paths_question question = {.board =
                                      board_from("XXXX______/XXXX______/XXXX______/XXXX______", 4)};
    for (size_t round = 0; round < 6; round++) {
        setenv("PCBASE_SIMD", simd_name((simd_set)(round % 3)), 1);
        question.pattern = parse_pattern(patterns[round % COUNT_OF(patterns)]);
        question.avoid_hold = round == 4;
        compare_with_assembler(session, question);
    }
}

Test(paths, minimal_weighs_only_the_queues_of_the_pattern)
{
    pc_paths_counts counts =
        count_paths("_________X/________XX/XX____XXXX/XX___XXXXX", 4, "[JI]!,[SZTOL]!");
    cr_assert(counts.solved == 240 && counts.total == 240);
    cr_assert(counts.unique == 12 && counts.minimal == 1);
}

Test(paths, a_long_pattern_is_cut)
{
    pc_paths_counts counts = count_paths(pco, 4, "*!");
    cr_assert(counts.solved == 514 && counts.total == 840 && counts.unique == 18);
    cr_assert(counts.solved_weight == 3084 && counts.total_weight == 5040);
}

Test(paths, one_queue_has_none_or_one)
{
    cr_assert_eq(count_paths(pco, 4, "OIZS").unique, 0);
    cr_assert_eq(count_paths(pco, 4, "OJZS").unique, 1);
}

Test(paths, a_tall_narrow_board_is_answered)
{
    pc_paths_counts counts =
        count_paths("XXXX___XXX/XXXX___XXX/XXX_____XX/XXXX___XXX/XXXX___XXX/XXXX___XXX/XXXX___XXX/"
                    "XXXX___XXX/XXXXXX_XXX/XXXXXX_XXX",
                    10, "*!");
    cr_assert(counts.solved == 5040 && counts.total == 5040);
}

Test(paths, saves_keep_the_solutions_that_leave_the_best_piece)
{
    pc_session *session = open_session("srs");
    pc_paths_question question = {.board = board_from(pco, 4), .pattern = parse_pattern("[TILJ]!")};
    pc_paths_counts all, saving;
    pc_paths_free(find_paths(session, question, &all));
    pc_saves *saves;
    EXPECT_OK(pc_saves_parse("I,L", &saves, &error));
    question.saves = saves;
    pc_paths *paths = find_paths(session, question, &saving);
    cr_assert_gt(saving.leaving[PC_L], 0);
    cr_assert_eq(saving.leaving[PC_I], all.leaving[PC_I]);
    cr_assert_lt(saving.leaving[PC_L], all.leaving[PC_L]);
    cr_assert_eq(saving.solved, saving.leaving[PC_I] + saving.leaving[PC_L]);
    for (uint64_t n = 0; n < saving.unique; n++) {
        pc_path path;
        pc_paths_solution(paths, n, &path);
        unsigned played = 0;
        for (int i = 0; i < saving.to_go; i++)
            played |= 1u << path.tiles[i].piece;
        cr_assert(played >> PC_T & played >> PC_J & 1);
    }
    pc_paths_free(paths);
    pc_saves_free(saves);
}

Test(paths, limits_stop_the_search_without_an_answer)
{
    pc_session *session = open_session("srs");
    pc_paths_question question = {.board =
                                      board_from("XXX_______/XXX_______/XXX_______/XXX_______", 4),
                                  .pattern = parse_pattern("*p7,*")};
    pc_paths *paths = NULL;
    const int cancelled = 1;
    pc_session_set_limits(session, &(pc_limits){.cancel = &cancelled});
    cr_assert_eq(pc_find_paths(session, &question, &paths, NULL), PC_ERR_STOPPED);
    for (uint64_t bytes = 1 << 12; bytes < 1 << 23; bytes += bytes / 2) {
        pc_session_set_limits(session, &(pc_limits){.memory_bytes = bytes});
        cr_assert_eq(pc_find_paths(session, &question, &paths, NULL), PC_ERR_MEMORY);
        cr_assert_eq(session_job(session)->memory_used, 0);
    }
    pc_session_set_limits(session, NULL);
    question.pattern = parse_pattern("*,*,*,*,*,*,*,*");
    cr_assert_eq(pc_find_paths(session, &question, &paths, NULL), PC_ERR_LIMIT);
    question.pattern = parse_pattern("*p6");
    cr_assert_eq(pc_find_paths(session, &question, &paths, NULL), PC_ERR_INPUT);
    cr_assert_null(paths);
}
