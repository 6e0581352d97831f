#include "game/notation/field/fumen.h"
#include "game/play/route.h"
#include "query/solve/paths/glue.h"
#include "tests/query/solve/paths/oracle.h"

/* What one piece of a build did. */
typedef struct {
    pc_piece piece;
    bool hard, empties;
    int spin, rows;
} played_piece;

static bool spins_for(played_piece played, int least_full_rows)
{
    return least_full_rows ? played.spin == PC_SPIN_FULL && played.rows >= least_full_rows
                           : played.spin && played.rows;
}

static bool drop_holds(pc_drop_rule drop, played_piece played)
{
    if (drop == PC_DROP_ANY || (drop == PC_DROP_T_SOFT && played.piece == PC_T))
        return true;
    if (drop == PC_DROP_HARD || played.piece != PC_T)
        return played.hard;
    return drop == PC_DROP_T_SPIN ? played.spin : spins_for(played, (int)drop - PC_DROP_TSM);
}

static bool conditions_hold(const pc_conditions *wanted, const played_piece *build, int count)
{
    int soft = 0, clears = 0, run = 0, quads = 0, spins = 0;
    for (int i = 0; i < count; i++) {
        played_piece played = build[i];
        bool is_free = i >= count - wanted->last_soft_drops;
        if (!is_free && !drop_holds(wanted->drop, played))
            return false;
        if (!is_free && wanted->drop == PC_DROP_HARD)
            played.spin = PC_SPIN_NONE;
        soft += !played.hard;
        if (!played.rows)
            continue;
        run += run == clears++ && (played.rows == 4 || played.spin);
        quads += played.rows == 4;
        spins += wanted->mode >= PC_MODE_TSM && spins_for(played, wanted->mode - PC_MODE_TSM);
        if (played.rows < wanted->least_rows && !(wanted->or_perfect_clear && played.empties))
            return false;
    }
    bool goals[] = {true,  quads,        build[count - 1].rows == 4, spins, spins, spins,
                    spins, run == clears};
    return goals[wanted->mode] && run >= wanted->starting_b2b &&
           !(wanted->limit_soft_drops && soft > wanted->max_soft_drops) &&
           !(wanted->limit_clears && clears > wanted->max_clears);
}

/* Tries the tile with the route finder. */
static bool try_tile(const rule_set *rules, bitboard board, tile placed, played_piece *played)
{
    static route_finder finder;
    pc_field field = playfield_from_board(board);
    route_search_under(&finder, rules, &field, placed.piece, PC_MAX_LINES);
    *played = (played_piece){.piece = placed.piece, .spin = -1};
    for (int i = 0; i < finder.lock_count; i++) {
        pc_move move = finder.locks[i].move;
        tiling one;
        if (tiling_of_moves(board, &move, 1, &one, NULL) != PC_OK ||
            one.tiles[0].cells != placed.cells || move.spin < played->spin)
            continue;
        played->spin = move.spin;
        pc_field after = field;
        played->rows = playfield_lock(&after, move);
        played->empties = playfield_height(&after) == 0;
        for (played->hard = true; move.y < 2 * PC_MAX_LINES; move.y++)
            played->hard &= playfield_fits(&field, move);
    }
    return played->spin >= 0;
}

enum { MOST_BUILDS = 120 };

typedef struct {
    const rule_set *rules;
    const tiling *setup;
    played_piece builds[MOST_BUILDS + 1][ORACLE_PIECES];
    int count;
} build_list;

static void list_builds(build_list *list, bitboard board, int placed)
{
    if (placed == list->setup->count) {
        list->count++;
        memcpy(list->builds[list->count], list->builds[list->count - 1], sizeof list->builds[0]);
    }
    for (int i = 0; i < list->setup->count; i++) {
        tile next = list->setup->tiles[i];
        if (!(next.cells & board) &&
            try_tile(list->rules, board, next, &list->builds[list->count][placed]))
            list_builds(list, board | next.cells, placed + 1);
    }
}

static uint64_t count_plainly(const build_list *list, const pc_cover_question *question)
{
    uint64_t covered = 0;
    for (uint64_t n = 0; n < pc_pattern_count(question->pattern); n++) {
        pc_piece queue[PC_MAX_PATTERN_LENGTH], order[ORACLE_PIECES];
        pc_pattern_queue(question->pattern, n, queue);
        bool builds = false;
        for (int i = 0; i < list->count && !builds; i++) {
            for (int k = 0; k < list->setup->count; k++)
                order[k] = list->builds[i][k].piece;
            builds = queue_plays(queue, pc_pattern_length(question->pattern), !question->avoid_hold,
                                 order, list->setup->count) &&
                     conditions_hold(&question->conditions, list->builds[i], list->setup->count);
        }
        covered += builds;
    }
    return covered;
}

static pc_conditions random_conditions(uint64_t *seed)
{
    int32_t draws[8];
    for (size_t i = 0; i < COUNT_OF(draws); i++)
        draws[i] = random_below(seed, 3) ? 0 : 1 + (int32_t)random_below(seed, 7);
    return (pc_conditions){.drop = draws[0],
                           .last_soft_drops = draws[1] % 3,
                           .mode = draws[2],
                           .starting_b2b = draws[3] / 6,
                           .least_rows = draws[4] % 4,
                           .or_perfect_clear = draws[5] % 2,
                           .limit_soft_drops = draws[6] > 0,
                           .max_soft_drops = draws[6] % 2,
                           .limit_clears = draws[7] > 0,
                           .max_clears = draws[7] % 4};
}

/* Returns how many sets of conditions left some queues and took others away. */
static int compare_modes(pc_session *session, pc_board board, const pc_move *moves, int count,
                         uint64_t *seed)
{
    picture start = picture_of_board(board_cells(board));
    byte_buffer text = {0};
    tiling setup;
    EXPECT_OK(fumen_encode_moves(&start, moves, (size_t)count, NULL, &text, &error));
    EXPECT_OK(tiling_of_moves(board_cells(board), moves, (size_t)count, &setup, &error));
    build_list list = {.rules = session_rules(session), .setup = &setup};
    list_builds(&list, setup.start, 0);
    pc_cover_question question = {.setups = (const char *[]){buffer_text(&text)},
                                  .setup_count = 1,
                                  .pattern = parse_pattern("*p4")};
    uint64_t unconditional = count_plainly(&list, &question);
    int narrowed = 0;
    for (int round = 0; round < 40; round++) {
        pc_cover_count counted;
        EXPECT_OK(pc_cover(session, &question, &counted, &error));
        cr_assert_eq(counted.covered, count_plainly(&list, &question), "%s, round %d",
                     question.setups[0], round);
        narrowed += !question.avoid_hold && counted.covered && counted.covered < unconditional;
        question.conditions = random_conditions(seed);
        question.avoid_hold = round % 5 == 0;
    }
    buffer_free(&text);
    return narrowed;
}

Test(cover, agrees_with_the_route_finder_under_random_conditions)
{
    pc_session *session = open_session("tetrio");
    uint64_t seed = 2;
    int narrowed = 0;
    for (int round = 0; round < 200; round++) {
        int to_go = 3 + round % 2;
        pc_paths_question question = {.board = random_pit(&seed, 3 + round % 4, to_go),
                                      .pattern = parse_pattern("*p4")};
        pc_paths *paths;
        pc_paths_counts counts;
        EXPECT_OK(pc_find_paths(session, &question, &paths, &error));
        pc_paths_count(paths, &counts);
        if (counts.unique) {
            pc_move moves[PC_MAX_TO_GO];
            EXPECT_OK(pc_paths_moves(paths, random_below(&seed, counts.unique), PC_ANY_QUEUE, moves,
                                     &error));
            narrowed +=
                compare_modes(session, question.board, moves, to_go - (round % 3 == 0), &seed);
        }
        pc_paths_free(paths);
    }
    cr_assert_gt(narrowed, 20);
}

static pc_status cover_one(const char *setup, const char *pattern, uint64_t *covered,
                           pc_error *error)
{
    pc_cover_question question = {
        .setups = &setup, .setup_count = 1, .pattern = parse_pattern(pattern)};
    pc_cover_count count = {0};
    pc_status status = pc_cover(open_session("srs"), &question, &count, error);
    *covered = count.covered;
    return status;
}

static uint64_t covered_by(const char *setup, const char *pattern)
{
    uint64_t covered;
    EXPECT_OK(cover_one(setup, pattern, &covered, &error));
    return covered;
}

Test(cover, takes_pictures_and_page_ranges)
{
    cr_assert_eq(covered_by("v115@vhF2OJzkBifB9tB0sBXjB#:3", "*p4"), 48);
    cr_assert_eq(covered_by("LLL_______/LOO_______/JOO_______/JJJ_______", "*p4"), 48);
}

Test(cover, a_long_pattern_is_counted_without_being_listed)
{
    cr_assert_eq(covered_by("v115@vhF2OJzkBifB9tB0sBXjB", "*p7,*p7,*p7"),
                 UINT64_C(1624) * 5040 * 5040);
}

Test(cover, blocks_of_queues_add_up)
{
    /* Five I pieces: six queues of 7^6 for each place of one other piece, and IIIIII. */
    cr_assert_eq(covered_by("IIII______/IIIIIIII__/IIIIIIII__", "*,*,*,*,*,*"), 6 * 6 + 1);
}

Test(cover, bad_setups_are_refused_with_the_cause)
{
    static const char *const cases[][2] = {{"TTT_______", "3 cells of colour T"},
                                           {"TTTT______", "do not form T pieces"},
                                           {"XXXX______", "no piece to build"},
                                           {"v115@vhF2OJzkBifB9tB0sBXjB#2:9", "pages 2 to 9"},
                                           {"v115@vhF2OJzkBifB9tB0sBXjB#x", "takes pages"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint64_t covered;
        pc_error error;
        cr_assert_eq(cover_one(cases[i][0], "*p7", &covered, &error), PC_ERR_INPUT);
        cr_assert(strstr(error.message, cases[i][1]), "%s", error.message);
    }
}

static bool same_tiles(const tiling *a, const tiling *b)
{
    int same = 0;
    for (int i = 0; i < a->count; i++)
        for (int k = 0; k < b->count; k++)
            same += a->tiles[i].cells == b->tiles[k].cells;
    return same == b->count;
}

Test(glue, finds_each_solution_again_in_its_picture)
{
    pc_session *session = open_session("srs");
    pc_board board = board_from("XXXXXX____/XXXXXX____/XXXXXXXXXX/XXXXXX____/XXXXXX____", 5);
    pc_paths_question question = {.board = board, .pattern = parse_pattern("*,*,*,*")};
    pc_paths *paths;
    pc_paths_counts counts;
    EXPECT_OK(pc_find_paths(session, &question, &paths, &error));
    pc_paths_count(paths, &counts);
    cr_assert_gt(counts.unique, 117); /* the tilings of a square with no split piece */
    for (uint64_t n = 0; n < counts.unique; n++) {
        pc_move moves[PC_MAX_TO_GO];
        tiling setup;
        tiling_list ways = {0};
        EXPECT_OK(pc_paths_moves(paths, n, PC_ANY_QUEUE, moves, &error));
        EXPECT_OK(tiling_of_moves(board_cells(board), moves, 4, &setup, &error));
        picture image = tiling_picture(&setup);
        EXPECT_OK(glue_picture(&image, session_job(session), &ways, &error));
        int found = 0;
        for (size_t i = 0; i < ways.count; i++)
            found += same_tiles(&ways.items[i], &setup);
        cr_assert_eq(found, 1);
        tiling_list_free(&ways);
    }
    pc_paths_free(paths);
}
