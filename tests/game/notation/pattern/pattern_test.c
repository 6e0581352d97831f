#include <criterion/criterion.h>
#include <regex.h>

#include "game/notation/pattern/pattern.h"
#include "game/support/bytes.h"
#include "game/support/random.h"
#include "tests/support/scratch.h"

static pc_pattern *parsed(const char *text)
{
    pc_pattern *pattern;
    pc_error error;
    cr_assert_eq(pc_pattern_parse(text, scratch_folder(), &pattern, &error), PC_OK, "%s: %s", text,
                 error.message);
    return pattern;
}

static void expect_queues(const char *text, uint64_t count)
{
    pc_pattern *pattern = parsed(text);
    cr_expect_eq(pc_pattern_count(pattern), count, "%s has %lu", text, pc_pattern_count(pattern));
    pc_pattern_free(pattern);
}

static void expect_refusal(const char *text, pc_status status, const char *words)
{
    pc_pattern *pattern;
    pc_error error;
    cr_assert_eq(pc_pattern_parse(text, scratch_folder(), &pattern, &error), status, "%s", text);
    cr_expect_null(pattern);
    cr_expect_not_null(strstr(error.message, words), "%s: %s", text, error.message);
}

typedef struct {
    const char *text;
    uint64_t queues;
} counted;

Test(pattern, counts_as_solution_finder_does)
{
    static const counted cases[] = {
        {"*,*", 49},
        {"*p2,*p2", 1764},
        {"*P4", 840},
        {"*p 4", 840},
        {"[^]p4", 840},
        {"[T I]p2", 2},
        {",,T,,*p3,", 210},
        {"T*p3;", 210},
        {"*p4 # c", 840},
        {"'*p4'", 840},
        {"\"T,*p3\"", 210},
        {"T,*p3;*p4", 930},
        {"i[tsz]![^tsz]", 24},
        {"#Q=[T](I)O*", 7},
        {"*p7,*p4", 4233600},
        {"'T*';'I*'", 14},
        {"'T*;I*'", 14},
        {"T* # c;I*", 14},
        {"T*\r\n\r\nI*\n", 14},
        {"*!*!*!*", 896168448000},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_queues(cases[i].text, cases[i].queues);
}

/* The first twelve counts are those of Marfung37/ExtendedSfinderPieces. */
Test(pattern, reads_the_community_extensions)
{
    static const counted cases[] = {
        {"[SSZ]!", 3},
        {"[TI[LJ][SZ]]!", 96},
        {"*p3{T=1}", 90},
        {"*p4{LJ=1}", 240},
        {"*p4{[LJ]=1}", 720},
        {"*p2{S<Z}", 11},
        {"*p4{/^[^L]{3}/}", 480},
        {"*p4{2:T=1}", 240},
        {"[TILJ]!{1-2:T=1}", 6},
        {"*p4{T=1&&!/^T/}", 360},
        {"(T,*p2){T=2}", 12},
        {"T,*p5{ILZO=1}", 360},
        {"*p3{T=1||I=1&&O=1}", 54},
        {"*p3{T=1||(I=1&&O=1)}", 114},
        {"*!{LJ<S}", 1680},
        {"*!{[LJ]<S}", 3360},
        {"**{T>=1}", 13},
        {"**{T!=1}", 37},
        {"***{*<2}", 210},
        {"(T;I)(S;Z)", 4},
        {"T*:I*", 14},
        {"(*p7,*p4){/^TI/}", 100800},
        {"*p3{/^(?!T)(?=.*O)/}", 80},
        {"*p4{1-3:/^T.$/}", 120},
        {"[TI][TI][TI][TI][TI][TI][TI][TI][TI][TI][TI][TI][TI][TI][TI][TI][TI][TI][TI][TI][TI][TI]"
         "{/.*T.{19}I$/}",
         1 << 20},
        {"(*!,*!){T<I}", 12700800},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_queues(cases[i].text, cases[i].queues);
}

Test(pattern, names_the_position_and_the_cause)
{
    static const char *const cases[][2] = {
        {"* p4", "position 3"},
        {"*p0", "draw 1 to 7"},
        {"*p8", "draw 1 to 7"},
        {"*p10", "cannot draw 10"},
        {"*4", "found '4'"},
        {"T!", "position 2"},
        {"[TI]p3", "set of 2"},
        {"[T,I]p2", "found ','"},
        {"[]", "empty"},
        {"[^TILJSZO]", "empty"},
        {"[*]", "found '*'"},
        {"T\tI", "a tab"},
        {"T*p3;I*p4", "has 5 pieces"},
        {"[TI", "the end"},
        {"(T", "')'"},
        {"T)", "closes nothing"},
        {"T,{T=1}", "a filter needs"},
        {"*{T=2}", "no queues"},
        {"", "no queues"},
        {"*{T>I}", "a number"},
        {"*{/T}", "closing '/'"},
        {"*{/(T/}", "expected ')'"},
        {"*{/T{3,2}/}", "a repeat is written"},
        {"*{/(.)\\1/}", "position 7"},
        {"T\nX", "line 2: position 1"},
        {"[TTTTTTTTTTTTTTT]![TTTTTTTTTTTTTTT]![TTTTTTTTTTTTTTT]!", "at most 44"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(cases[i][0], PC_ERR_INPUT, cases[i][1]);
}

Test(pattern, refuses_a_count_that_json_would_round)
{
    expect_queues("******************", 1628413597910449);
    expect_refusal("*******************", PC_ERR_LIMIT, "2^53");
    expect_refusal("*!*!*!*!*!*!", PC_ERR_LIMIT, "2^53");
}

Test(pattern, splices_files_but_not_into_themselves)
{
    scratch_text("first.txt", "\xef\xbb\xbf# openers\r\n\r\nt,i\t\r\n[sz]!\r\nTI\r\n");
    expect_queues("<first.txt>,*", 21);
    scratch_text("a.txt", "T,<b.txt>");
    scratch_text("b.txt", "<./a.txt>");
    expect_refusal("<a.txt>", PC_ERR_INPUT, "includes itself");
    expect_refusal("<absent.txt>", PC_ERR_INPUT, "cannot read");
    pc_pattern *pattern;
    cr_expect_eq(pc_pattern_parse("<first.txt>", NULL, &pattern, NULL), PC_ERR_INPUT);
}

Test(pattern, a_walk_gives_the_numbered_queues_and_their_weights)
{
    pc_pattern *whole = parsed("T,*p4;*p5"), *pattern;
    cr_assert_eq(pattern_for_clear(whole, 3, true, &pattern, NULL), PC_OK);
    uint64_t number = 0, weight = 0;
    pc_piece before[4] = {0};
    for (pattern_walk walk = pattern_walk_start(pattern); pattern_walk_next(&walk); number++) {
        cr_assert_eq(memcmp(before, walk.queue, (size_t)walk.unchanged), 0);
        cr_assert(!number || before[walk.unchanged] != walk.queue[walk.unchanged]);
        pc_pattern_queue(pattern, number, before);
        cr_assert_eq(memcmp(before, walk.queue, sizeof before), 0);
        weight += walk.end->weight;
    }
    cr_expect_eq(number, 930);
    cr_expect_eq(weight, 840 + 2520);
    pc_pattern_free(pattern);
    cr_expect_eq(pattern_for_clear(whole, 6, true, &pattern, NULL), PC_ERR_INPUT);
    pc_pattern_free(whole);
}

Test(pattern, a_bag_deals_what_the_notation_does)
{
    pc_pattern *dealt, *written = parsed("O,[TI]!,*p2");
    cr_assert_eq(pc_pattern_from_bag(PC_O, 1 << PC_T | 1 << PC_I, 5, &dealt, NULL), PC_OK);
    cr_assert_eq(pc_pattern_count(dealt), 84);
    for (pattern_walk walk = pattern_walk_start(written); pattern_walk_next(&walk);) {
        uint32_t end = pattern_follow(dealt, walk.queue, 5);
        cr_assert_neq(end, NO_QUEUES);
        cr_expect_eq(dealt->nodes[end].undealt, walk.end->undealt);
        cr_expect_eq(walk.end->undealt, PC_FULL_BAG & ~(1 << walk.queue[3] | 1 << walk.queue[4]));
    }
    pc_pattern_free(dealt);
    pc_pattern_free(written);
}

static void write_random_regex(uint64_t *seed, int depth, byte_buffer *text)
{
    static const char *const atoms[] = {"T", "I", "O", ".", "[TI]", "[^T]"};
    static const char *const repeats[] = {"", "", "", "*", "+", "?", "{2}", "{1,2}", "{2,}"};
    for (uint64_t left = 1 + random_below(seed, 3); left > 0; left--) {
        if (depth && random_below(seed, 3) == 0) {
            buffer_printf(text, "(");
            write_random_regex(seed, depth - 1, text);
            buffer_printf(text, "|");
            write_random_regex(seed, depth - 1, text);
            buffer_printf(text, ")");
        } else {
            buffer_printf(text, "%s", atoms[random_below(seed, COUNT_OF(atoms))]);
        }
        buffer_printf(text, "%s", repeats[random_below(seed, COUNT_OF(repeats))]);
    }
}

Test(pattern, regular_expressions_match_what_the_c_library_matches)
{
    static const char all[] = "[TIO][TIO][TIO][TIO][TIO]";
    pc_pattern *every = parsed(all);
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        byte_buffer text = {0};
        buffer_printf(&text, "%s", round % 2 ? "^" : "");
        write_random_regex(&seed, 1, &text);
        buffer_printf(&text, "%s", round % 3 ? "$" : "");
        regex_t regex;
        cr_assert_eq(regcomp(&regex, buffer_text(&text), REG_EXTENDED | REG_NOSUB), 0);
        pc_pattern *kept = parsed(scratch_printf("%s{/%s/};ZZZZZ", all, buffer_text(&text)));
        for (pattern_walk walk = pattern_walk_start(every); pattern_walk_next(&walk);) {
            char letters[6] = "";
            for (int i = 0; i < every->length; i++)
                letters[i] = piece_letter(walk.queue[i]);
            bool is_kept = pattern_follow(kept, walk.queue, every->length) != NO_QUEUES;
            if (is_kept != (regexec(&regex, letters, 0, NULL, 0) == 0))
                cr_assert_fail("/%s/ on %s", buffer_text(&text), letters);
        }
        pc_pattern_free(kept);
        regfree(&regex);
        buffer_free(&text);
    }
    pc_pattern_free(every);
}

Test(pattern, a_long_list_of_single_queues_keeps_its_repeats)
{
    enum { LINES = 100000, LENGTH = 6 };
    static uint8_t repeats[117649];
    byte_buffer text = {0};
    uint64_t seed = 2;
    for (int line = 0; line < LINES; line++) {
        size_t number = 0;
        for (int i = 0; i < LENGTH; i++) {
            pc_piece piece = (pc_piece)random_below(&seed, PC_PIECES);
            number = number * PC_PIECES + piece;
            buffer_printf(&text, "%c%s", piece_letter(piece), line % 2 ? "," : "");
        }
        buffer_printf(&text, "%s\n", line % 100 ? "" : " # not plain");
        repeats[number]++;
    }
    pc_pattern *pattern = parsed(buffer_text(&text));
    cr_expect_eq(pattern->nodes[pattern->root].weight, LINES);
    for (pattern_walk walk = pattern_walk_start(pattern); pattern_walk_next(&walk);) {
        size_t number = 0;
        for (int i = 0; i < LENGTH; i++)
            number = number * PC_PIECES + walk.queue[i];
        if (walk.end->weight != repeats[number])
            cr_assert_fail("queue %zu", number);
    }
    pc_pattern_free(pattern);
    buffer_free(&text);
    expect_refusal("TI\nTO\nTIO", PC_ERR_INPUT, "line 3");
}
