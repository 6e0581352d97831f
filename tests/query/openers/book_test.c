#include <math.h>
#include <stdlib.h>

#include "game/play/playfield.h"
#include "pcbase/notation.h"
#include "query/openers/book.h"
#include "tests/query/openers/fixture.h"

#define TKI "L__ZZ_S___/LTTTZZSSOO/LLTIIIISOO"

static pc_book_figures figures_for(pc_session *session, const pc_book *book, const char *name,
                                   const char *leftover)
{
    pc_error error;
    pc_piece held = PC_NO_PIECE;
    size_t entry = 0;
    bool mirrored = false;
    pc_book_figures figures;
    MUST(pc_parse_piece(leftover, &held, &error));
    MUST(pc_book_find(book, name, held, &entry, &mirrored, &error));
    MUST(pc_book_figures_of(session, book, entry, mirrored, &figures, &error));
    return figures;
}

static void expect_column(const case_table *cases, size_t row, const char *column, const char *got)
{
    const char *wanted = case_text(cases, row, column);
    cr_expect(strcmp(wanted, "-") == 0 || strcmp(wanted, got) == 0, "%s, %s: %s, not %s",
              case_text(cases, row, "name"), column, got, wanted);
}

static const char *fraction(pc_chance chance)
{
    return scratch_printf("%lu/%lu", chance.solved, chance.total);
}

Test(book, gives_the_published_figures)
{
    case_table cases = published_openers();
    pc_session *srs = session_for("srs", ""), *tetrio = session_for("tetrio", "");
    pc_book *book = book_of(NULL);
    cr_assert_eq(cases.rows, pc_book_count(book));
    for (size_t row = 0; row < cases.rows; row++) {
        const char *name = case_text(&cases, row, "name"),
                   *held = case_text(&cases, row, "leftover");
        pc_book_figures figures = figures_for(srs, book, name, held);
        expect_column(&cases, row, "build", scratch_printf("%lu", figures.build.solved));
        expect_column(&cases, row, "build_mirror",
                      scratch_printf("%lu", figures.build_mirror.solved));
        expect_column(&cases, row, "pc_srs", fraction(figures.clear));
        if (*case_text(&cases, row, "pc_tetrio") != '-')
            expect_column(&cases, row, "pc_tetrio",
                          fraction(figures_for(tetrio, book, name, held).clear));
    }
}

Test(book, a_verb_gives_one_entry)
{
    json_t *answer = PCBASE_JSON("opener", "--name", "pco, i held", "--rules", "jstris");
    cr_expect_eq(json_count(answer, "solved"), 717);
    cr_expect_eq(json_count(answer, "total"), 840);
    json_decref(answer);
    answer = PCBASE_JSON("opener", "--name", "DPC S-008", "--held", "Z");
    cr_expect(json_is_true(json_object_get(answer, "mirrored")));
    json_decref(answer);
    answer = PCBASE_JSON("opener", "--name", "DPC S-008", "--rules", "srs");
    /* swng/bruteforce_dpc scores its clear 4979.21. */
    cr_expect(fabs(json_real_value(json_object_get(answer, "mean_score")) - 1200 - 4979.21) < 0.01);
    json_decref(answer);
    expect_bad_input(PCBASE("opener", "--name", "hachi"), "it has 'Hachispin'");
    expect_bad_input(PCBASE("opener", "--name", "TSD DPC", "--held", "T"), "T in hold");
    expect_bad_input(PCBASE("opener"), "give one of");
}

Test(book, a_table_gives_the_searched_figures)
{
    const char *book =
        scratch_text("two.book", "[a]\nshape = " TKI "\nwith = tsd\n[b]\ngoal = pc 2\n");
    const char *searched = PCBASE("opener", "--sheet", "--format", "csv", "--book", book).out;
    command_result built =
        PCBASE("build", scratch_text("two.spec", "kind = book\nbook = two.book\n"));
    cr_assert_eq(built.status, 0, "%s", built.err);
    cr_expect_str_eq(PCBASE("opener", "--sheet", "--format", "csv", "--book", book).out, searched);
    json_t *again = PCBASE_JSON("build", scratch_path("two.spec"));
    cr_expect_eq(
        PCBASE("verify", json_string_value(json_object_get(again, "path")), "--deep").status, 0);
    json_decref(again);
    cr_expect_str_empty(PCBASE("opener", "--name", "BT Cannon").err,
                        "another book's table is not stale");
}

Test(book, a_goal_counts_like_the_shape_that_meets_it)
{
    pc_book *book = book_of("[drawn]\nshape = " TKI "\nwith = tsd\n"
                            "[free]\nshape = L__ZZ_S___/L___ZZSSOO/LL_IIIISOO\ngoal = tsd\n"
                            "pattern = [^T]!,T\n"
                            "[wrong]\nshape = " TKI "\nwith = tst\n"
                            "[quad]\npattern = OOOOOOOOII\ngoal = quad\n");
    pc_session *session = session_for("srs", "");
    pc_book_figures loose = figures_for(session, book, "free", NULL);
    cr_expect_gt(loose.through[1].solved, 0);
    cr_expect_eq(loose.through[1].solved * loose.build.total,
                 loose.build.solved * loose.through[1].total);
    cr_expect_eq(loose.mean_score, 1200);
    cr_expect_eq(figures_for(session, book, "drawn", NULL).build.solved, 960);
    cr_expect_eq(figures_for(session, book, "wrong", NULL).build.solved, 0);
    cr_expect_eq(figures_for(session, book, "quad", NULL).build.solved, 0);
}

/* Queue by queue: follow the line, replay it, and solve what it leaves. */
Test(book, the_whole_chain_follows_each_deal)
{
    pc_error error;
    const char *text = "[ILJO]!,[TSZ]!,[TIJO]p2,[SL]!";
    pc_book *book = book_of(scratch_printf(
        "[a]\npattern = %s\nshape = ZZ____JJLL/TZZ___JOOL/TTSS__JOOL/TSS___IIII\ngoal = pc 4\n",
        text));
    pc_session *session = session_for("srs", "");
    pc_book_lines *lines = NULL;
    pc_book_place start[2];
    MUST(pc_book_lines_open(session, book, &lines, &error));
    cr_assert_eq(pc_book_locate(lines, &(pc_field){0}, start, 2), 2);
    cr_assert(!start[0].mirrored && start[1].mirrored);
    uint64_t cleared = 0;
    for (pattern_walk walk = pattern_walk_start(pattern_of(text)); pattern_walk_next(&walk);) {
        pc_move moves[PC_MAX_TO_GO];
        pc_piece held = PC_NO_PIECE;
        if (pc_book_follow(lines, start[0], PC_NO_PIECE, walk.queue, 8, moves) != PC_PIECES)
            continue;
        bitboard board = replay(session, 4, PC_NO_PIECE, walk.queue, moves, PC_PIECES, &held);
        size_t used = PC_PIECES + (held != PC_NO_PIECE);
        cleared += queue_clears(session, 4, board, held, walk.queue + used, 11 - used);
    }
    cr_expect_gt(cleared, 0);
    cr_expect_eq(figures_for(session, book, "a", NULL).through[1].solved, cleared);
    pc_book_lines_close(lines);
}

Test(book, lines_lead_to_the_closing_clear)
{
    pc_error error;
    pc_book *book = book_of(NULL);
    pc_book_lines *lines = NULL;
    MUST(pc_book_lines_open(session_for("tetrio", ""), book, &lines, &error));
    pc_field field;
    pc_book_place places[8];
    MUST(pc_parse_field("XX.....X../X....XXXXX/XX...XXXXX", &field, &error));
    cr_assert_eq(pc_book_locate(lines, &field, places, COUNT_OF(places)), 1);
    cr_expect_str_eq(pc_book_entry_at(book, places->entry).name, "Hachispin");
    cr_expect_eq(places->placed, 14);
    cr_expect_eq(places->clear_lines, 4);
    MUST(pc_parse_field("X.X.X.X...", &field, &error));
    cr_expect_eq(pc_book_locate(lines, &field, places, COUNT_OF(places)), 0);

    pc_move move;
    field = (pc_field){0};
    cr_assert_gt(pc_book_locate(lines, &field, places, 1), 1);
    cr_assert_eq(pc_book_next(lines, places[0], PC_J, &move, 1), 1);
    playfield_lock(&field, move);
    cr_assert_gt(pc_book_locate(lines, &field, places, 1), 0);
    cr_expect(places->entry == 0 && places->placed == 1);
    pc_book_lines_close(lines);
}
