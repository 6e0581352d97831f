#include "game/notation/field/field_text.h"
#include "game/support/bytes.h"
#include "tests/query/preview/fixture.h"
#include "tests/support/scratch.h"

static void expect_refusal(pc_session *session, pc_position position, pc_status status,
                           const char *words)
{
    pc_choice best;
    pc_error error;
    cr_assert_eq(pc_best(session, &position, &best, &error), status);
    cr_expect(strstr(error.message, words), "%s", error.message);
}

Test(preview_input, impossible_positions_are_refused)
{
    pc_session *session = preview_session("tetrio", "", 1);
    expect_refusal(session, position_of("-", "T", "IJ", "JZ"), PC_ERR_INPUT, "piece 2");
    expect_refusal(session, position_of("-", "T", "III", "Z"), PC_ERR_INPUT, "cannot leave");
    expect_refusal(session, position_of("-", "-", "I", "Z"), PC_ERR_INPUT, "2 to 11");
    expect_refusal(session, position_of("-", "T", "IJLOSTZIJLO", "STZ"), PC_ERR_INPUT, "2 to 11");
    pc_position position = position_of("-", "-", "IJ", "Z");
    position.hold_spent = true;
    expect_refusal(session, position, PC_ERR_INPUT, "nothing is held");
    position.hold_spent = false;
    position.objective = PC_OBJECTIVE_SAVES;
    expect_refusal(session, position, PC_ERR_NO_TABLE, "build leftovers");
    position.objective = PC_OBJECTIVE_CHANCE;
    position.board.lines = 12;
    expect_refusal(session, position, PC_ERR_LIMIT, "2^32");
}

Test(preview_input, a_stopped_search_gives_no_answer)
{
    pc_session *session = preview_session("tetrio", "", 1);
    pc_position hard = position_of("-", "T", "IJL", "OSTZ");
    for (; hard.objective <= PC_OBJECTIVE_SCORE; hard.objective++) {
        pc_session_set_limits(session, &(pc_limits){.seconds = 0.02});
        expect_refusal(session, hard, PC_ERR_STOPPED, "time limit");
        pc_session_set_limits(session, &(pc_limits){.cancel = &(int){1}});
        expect_refusal(session, hard, PC_ERR_STOPPED, "cancelled");
        pc_session_set_limits(session, &(pc_limits){.memory_bytes = 1 << 20});
        expect_refusal(session, hard, PC_ERR_MEMORY, "memory");
    }
    pc_session_set_limits(session, NULL);
    pc_position easy = position_of("XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX", "T", "J", "LOSZ");
    cr_expect_eq(best_of(session, &easy).value.solved, 6);
}

/* Memory runs out at each stage in turn: the listing, the classes and the vectors. */
Test(preview_input, score_under_any_memory_cap_is_right_or_refused)
{
    pc_session *session = preview_session("jstris", "", 2);
    pc_position position =
        position_of("XXXX______/XXXX______/XXXX______/XXXX______", "-", "TIJ", "");
    position.bag = PC_FULL_BAG & ~(1 << PC_T | 1 << PC_I | 1 << PC_J);
    position.objective = PC_OBJECTIVE_SCORE;
    pc_value wanted = best_of(session, &position).value;
    int refused = 0;
    pc_choice best;
    for (uint64_t bytes = 1 << 16;; bytes += bytes / 2, refused++) {
        pc_session_set_limits(session, &(pc_limits){.threads = 2, .memory_bytes = bytes});
        pc_status status = pc_best(session, &position, &best, NULL);
        if (status == PC_OK)
            break;
        cr_assert_eq(status, PC_ERR_MEMORY);
    }
    expect_value(best.value, wanted, 0);
    cr_expect_gt(refused, 3);
}

/* A row for each bag from `first_bag` on, in which a piece costs 10 x bag + piece. */
static const char *weights_text(const char *top, const char *between, const char *end,
                                int first_bag)
{
    byte_buffer text = {0};
    buffer_printf(&text, "%s", top);
    for (int bag = first_bag; bag <= PC_FULL_BAG; bag++) {
        char name[PC_PIECES + 1];
        bag_text((pc_bag)bag, name);
        buffer_printf(&text, "%6s", bag == PC_FULL_BAG ? "null" : name);
        for (int piece = 0; piece < PC_PIECES; piece++)
            buffer_printf(&text, "%s%d", between, 10 * bag + piece);
        buffer_printf(&text, "%s", end);
    }
    const char *path = scratch_text("weights.txt", buffer_text(&text));
    buffer_free(&text);
    return path;
}

static void expect_weights(const char *path, int place_of_i)
{
    pc_weights weights;
    pc_error error;
    cr_assert_eq(pc_weights_read(path, &weights, &error), PC_OK, "%s", error.message);
    for (int bag = 1; bag <= PC_FULL_BAG; bag++) {
        cr_assert_eq(weights.cost[bag][PC_I], (uint64_t)(10 * bag + place_of_i));
        cr_assert_eq(weights.cost[bag][PC_L], (uint64_t)(10 * bag + PC_L));
    }
}

Test(preview_input, weights_files_as_people_save_them)
{
    expect_weights(weights_text("", "     ", "\n", 1), 0);
    expect_weights(weights_text("", ",", ".0\n", 1), 0);
    expect_weights(weights_text("\xef\xbb\xbfMy weights\r\n", ";", "\r\n\r\n", 1), 0);
    expect_weights(weights_text("bag,T,I,L,J,S,Z,O\n", ",", "\n", 1), 1);
}

static void expect_bad_weights(const char *path, const char *words)
{
    pc_weights weights;
    pc_error error;
    cr_assert_eq(pc_weights_read(path, &weights, &error), PC_ERR_INPUT);
    cr_expect(strstr(error.message, words), "%s", error.message);
}

Test(preview_input, faulty_weights_files)
{
    expect_bad_weights(weights_text("", " ", "\n", 3), "2 of the 127 bags");
    expect_bad_weights(weights_text("I 1 2 3 4 5 6 7\n", " ", "\n", 1), "on line 1 too");
    expect_bad_weights(weights_text("I 1 2 3 4 5 6\n", " ", "\n", 2), "6 weights");
    expect_bad_weights(weights_text("I 1 2 3 4 5 6 -7\n", " ", "\n", 2), "line 1: '-7'");
    expect_bad_weights(weights_text("I 1 2 3 4 5 6 4294967297\n", " ", "\n", 2), "2^32");
}
