#include <criterion/criterion.h>

#include "game/notation/pattern/saves.h"
#include "game/support/bytes.h"

static uint8_t bits_of(const char *letters)
{
    unsigned bits = 0;
    for (; *letters; letters++)
        bits |= 1u << piece_from_letter(*letters);
    return (uint8_t)bits;
}

Test(saves, test_the_leftovers_of_a_queue)
{
    static const struct {
        const char *text, *unplayed, *undealt;
        uint32_t met;
    } cases[] = {
        {"T,O,S", "TS", "", 5},      {"LS", "LS", "", 0},       {"LS", "L", "S", 1},
        {"L&&S", "LS", "", 1},       {"^S", "SZ", "", 1},       {"^S", "Z", "S", 0},
        {"!S", "SZ", "", 0},         {"!S", "Z", "O", 1},       {"!S", "", "O", 0},
        {"TT", "T", "T", 1},         {"TT", "I", "T", 0},       {"O", "-", "O", 1},
        {"^(S||Z)", "SZ", "", 0},    {"^(S||Z)", "SZT", "", 1}, {"/^TIO$/", "I", "OT", 1},
        {"/T[^LJ]*$/", "L", "T", 0}, {"T||I&&O", "T", "", 0},   {"t || (i && o)", "T", "", 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pc_saves *saves;
        cr_assert_eq(pc_saves_parse(cases[i].text, &saves, NULL), PC_OK, "%s", cases[i].text);
        cr_expect_eq(saves_met(saves, bits_of(cases[i].unplayed), bits_of(cases[i].undealt)),
                     cases[i].met, "case %zu: %s", i, cases[i].text);
        pc_saves_free(saves);
    }
}

Test(saves, are_labelled)
{
    pc_saves *saves;
    cr_assert_eq(pc_saves_parse(" T#best save , L || J ,O#", &saves, NULL), PC_OK);
    cr_assert_eq(pc_saves_count(saves), 3);
    cr_expect_str_eq(pc_saves_label(saves, 0), "best save");
    cr_expect_str_eq(pc_saves_label(saves, 1), "L || J");
    cr_expect_str_eq(pc_saves_label(saves, 2), "O");
    pc_saves_free(saves);
}

Test(saves, malformed_ones_get_a_position)
{
    static const char *const cases[] = {"", "T,", "X", "T|O", "(T", "T&&", "/T", "T O"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pc_saves *saves;
        pc_error error;
        cr_assert_eq(pc_saves_parse(cases[i], &saves, &error), PC_ERR_INPUT, "%s", cases[i]);
        cr_expect_not_null(strstr(error.message, "position"));
    }
}
