#include "game/play/playfield.h"
#include "pcbase/outline.h"
#include "tests/query/solve/paths/oracle.h"

static pc_outline_question ask(const char *text, const char *pattern)
{
    pc_outline_question question = {.pattern = parse_pattern(pattern)};
    EXPECT_OK(pc_parse_outline(text, 0, NULL, &question.outline, &error));
    return question;
}

static pc_filling_counts count_fillings(pc_outline_question question)
{
    pc_fillings *fillings;
    pc_filling_counts counts;
    EXPECT_OK(pc_fill_outline(open_session("srs"), &question, &fillings, &error));
    pc_fillings_count(fillings, &counts);
    pc_fillings_free(fillings);
    return counts;
}

/* Whether the tiles that cover the fill can be built without the rest. */
static bool core_stands(oracle_question question, const oracle_set *set)
{
    tile core[ORACLE_PIECES];
    int count = 0;
    question.allowed = 0;
    for (int i = 0; i < question.count; i++)
        if (set->tiles[i].cells & question.fill) {
            core[count++] = set->tiles[i];
            question.allowed |= set->tiles[i].cells;
        }
    if (count == question.count)
        return true;
    question.count = count;
    oracle_answer plain = oracle_fill(&question);
    bool stands = oracle_find(&plain, core, count) != NULL;
    free(plain.sets);
    return stands;
}

static size_t compare_with_oracle(const char *text, const char *pattern, int pieces)
{
    pc_session *session = open_session("jstris");
    pc_outline_question question = ask(text, pattern);
    question.pieces = pieces;
    bitboard fill = playfield_board(&question.outline.fill);
    oracle_question plainly = {session,
                               6,
                               pieces,
                               playfield_board(&question.outline.filled),
                               fill,
                               fill | playfield_board(&question.outline.margin),
                               question.pattern,
                               true};
    oracle_answer plain = oracle_fill(&plainly);
    size_t builds = 0;
    for (size_t i = 0; i < plain.count; i++)
        builds += plain.sets[i].served_count && core_stands(plainly, &plain.sets[i]);
    pc_fillings *fillings;
    pc_filling_counts counts;
    EXPECT_OK(pc_fill_outline(session, &question, &fillings, &error));
    pc_fillings_count(fillings, &counts);
    cr_assert(counts.builds == builds, "%s: %zu", text, builds);
    for (uint64_t n = 0; n < counts.builds; n++) {
        pc_filling filling;
        EXPECT_OK(pc_fillings_get(fillings, n, &filling, &error));
        const oracle_set *set = oracle_find_public(&plain, filling.tiles, pieces);
        cr_assert(set && set->served_count == filling.served && set->orders == filling.orders);
    }
    free(plain.sets);
    pc_fillings_free(fillings);
    return builds;
}

Test(outline, agrees_with_playing_every_order)
{
    cr_assert(compare_with_oracle("....______/****..____/****..____", "*p4", 3));
    cr_assert(compare_with_oracle("....______/*..*______/....______", "*p3", 3));
    cr_assert(compare_with_oracle("....._____/****._____/XXXXXX****/**.XXXXXX_", "*,*p3", 3));
    cr_assert(compare_with_oracle("...._____X/***XXXXXXX/***XXXXXXX/**.XXXXXXX", "*p4", 3));
}

Test(outline, agrees_with_playing_every_order_on_random_outlines)
{
    uint64_t seed = 3;
    size_t builds = 0;
    for (int round = 0; round < 300; round++) {
        bitboard filled = board_cells(random_pit(&seed, 4, 4));
        int open_row = (int)random_below(&seed, 8);
        char text[4 * (PC_WIDTH + 1)], *at = text;
        int fill = 0;
        for (int y = 3; y >= 0; y--) {
            for (int x = 0; x < PC_WIDTH; x++, at++) {
                *at = filled & board_cell(x, y) ? "X_"[y == open_row && x == 0] : '.';
                if (*at == '.' && fill < 11 && random_below(&seed, 2)) {
                    *at = '*';
                    fill++;
                }
            }
            *at++ = y ? '/' : '\0';
        }
        builds += compare_with_oracle(text, "*,*p2", 3);
    }
    cr_assert_gt(builds, 100);
}

Test(outline, any_order_ignores_the_queue_and_adds_no_spare_piece)
{
    pc_outline_question question = ask("***_______/***_______/***_______/***_______", "OLJ");
    question.avoid_hold = true;
    uint64_t in_order = count_fillings(question).builds;
    question.any_order = true;
    cr_assert_gt(count_fillings(question).builds, in_order);
    question = ask("....______/****______", "II");
    question.any_order = true;
    cr_assert_eq(count_fillings(question).builds, 1);
    question = ask("****______", "*p7,*p7,*p7");
    question.any_order = true;
    cr_assert_eq(count_fillings(question).builds, 1);
}

Test(outline, holes_are_judged_after_the_edits)
{
    pc_outline_question question = ask("***_______/_*________", "T");
    cr_assert_eq(count_fillings(question).builds, 1);
    question.holes = PC_HOLES_NONE_ENCLOSED;
    cr_assert_eq(count_fillings(question).builds, 0);
    question.edits = "block(0,0)";
    cr_assert_eq(count_fillings(question).builds, 1);
    question.holes = PC_HOLES_NONE_COVERED;
    cr_assert_eq(count_fillings(question).builds, 0);
    question.edits = "block(0,0) I-Spawn(3,0)";
    cr_assert_eq(count_fillings(question).builds, 1);
    question.edits = "row(1)";
    cr_assert_eq(count_fillings(question).builds, 1);
    question = ask("***_______/+*+_______", "T");
    question.holes = PC_HOLES_NONE_COVERED;
    cr_assert_eq(count_fillings(question).builds, 1);
}

Test(outline, a_free_cell_moves_down_with_its_row)
{
    pc_outline_question question = ask("***_______/+*+_______/XXXXXX****", "TI");
    question.holes = PC_HOLES_NONE_COVERED;
    cr_assert_eq(count_fillings(question).builds, 1);
    question.edits = "clear() block(9,0)";
    cr_assert_eq(count_fillings(question).builds, 1);
}

Test(outline, an_answer_can_be_read_after_its_time_limit)
{
    pc_session *session = open_session("srs");
    pc_outline_question question = ask(
        "****______/****______/****______/****______/**********/**********/**********/**********",
        "IIIIIIIIIIIIII");
    pc_fillings *fillings;
    pc_filling_counts counts;
    EXPECT_OK(pc_fill_outline(session, &question, &fillings, &error));
    pc_fillings_count(fillings, &counts);
    cr_assert_gt(counts.builds, 0);
    session_job(session)->deadline = job_clock() - 1;
    for (uint64_t n = 0; n < counts.builds; n++) {
        pc_filling filling;
        EXPECT_OK(pc_fillings_get(fillings, n, &filling, &error));
    }
    pc_fillings_free(fillings);
}

static void expect_refused(pc_outline_question question, const char *words)
{
    pc_fillings *fillings;
    pc_error error;
    cr_assert_eq(pc_fill_outline(open_session("srs"), &question, &fillings, &error), PC_ERR_INPUT);
    cr_assert(strstr(error.message, words), "%s", error.message);
}

Test(outline, bad_questions_are_refused_with_the_cause)
{
    expect_refused(ask("XXXX______", "*"), "no cell to fill");
    expect_refused(ask("*****_____", "*p2"), "too small a margin");
    expect_refused(ask("********__", "*"), "the queues have 1 pieces");
    pc_outline_question question = ask("****______", "*");
    question.holes = PC_HOLES_NONE_COVERED;
    question.edits = "row(1) T-Upward(2,2)";
    expect_refused(question, "character 8");
}
