#include <criterion/criterion.h>

#include "game/play/playfield.h"
#include "game/support/bytes.h"
#include "pcbase/notation.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"

#define BOT(input, ...)                                                                            \
    PCBASE_WITH_INPUT((input), "tbp", "--weights", "pc_potential=0", __VA_ARGS__)

static const char suggest[] = "{\"type\":\"suggest\"}\n";

static void add_start(byte_buffer *script, const pc_field *field, const char *members)
{
    buffer_printf(script, "{\"type\":\"start\",%s,\"combo\":0,\"back_to_back\":false,\"board\":[",
                  members);
    for (int cell = 0; cell < PC_FIELD_ROWS * PC_WIDTH; cell++)
        buffer_printf(script, "%s%s",
                      cell % PC_WIDTH ? ","
                      : cell          ? "],["
                                      : "[",
                      playfield_filled(field, cell % PC_WIDTH, cell / PC_WIDTH) ? "\"G\"" : "null");
    buffer_printf(script, "]]}\n");
}

/* Plays the last suggestion on the field, and adds its `play` to the script. */
static void follow(const char *out, const char *reason, pc_field *field, byte_buffer *script)
{
    const char *last = memrchr(out, '\n', strlen(out) - 1);
    json_t *answer = json_loads(last, 0, NULL), *move = NULL;
    const char *type = NULL, *facing = NULL, *given = NULL;
    int x = 0, y = 0;
    cr_assert_eq(json_unpack(answer, "{s[o] s{ss}}", "moves", &move, "move_info", "extra", &given),
                 0);
    cr_assert_eq(json_unpack(move, "{s{ss ss si si}}", "location", "type", &type, "orientation",
                             &facing, "x", &x, "y", &y),
                 0);
    cr_assert(strstr(given, reason), "%s", given);
    static const char initials[] = "nesw";
    pc_move pose = {piece_from_letter(*type), (uint8_t)(strchr(initials, *facing) - initials),
                    .x = (int8_t)x, .y = (int8_t)y};
    cr_assert(playfield_fits(field, pose));
    playfield_lock(field, pose);
    buffer_printf(script, "{\"type\":\"play\",\"move\":%s}\n",
                  (char *)scratch_keep(json_dumps(move, 0)));
    json_decref(answer);
}

static int height_after(const char *rows, const char *members, const char *later,
                        const char *reason)
{
    pc_field field;
    cr_assert_eq(pc_parse_field(rows, &field, NULL), PC_OK);
    byte_buffer script = {0};
    add_start(&script, &field, members);
    for (; *later; later++) {
        command_result result =
            BOT(scratch_printf("%s%s", buffer_text(&script), suggest), "--beam", "30");
        cr_assert(result.status == 0 && !*result.err, "%s", result.err);
        follow(result.out, reason, &field, &script);
        buffer_printf(&script, "{\"type\":\"new_piece\",\"piece\":\"%c\"}\n", *later);
    }
    buffer_free(&script);
    return playfield_height(&field);
}

Test(tbp, it_finishes_a_perfect_clear_with_and_without_a_held_piece)
{
    const char *rows = "XXXXX_____/XXXXXX____/XXXXXXX___/XXXXXX____";
    cr_assert_eq(height_after(rows,
                              "\"hold\":\"I\",\"queue\":[\"S\",\"T\",\"L\",\"J\"],\"randomizer\":"
                              "{\"type\":\"seven_bag\",\"bag_state\":[\"I\",\"O\",\"Z\"]}",
                              "OZIT", "perfect clear"),
                 0);
    cr_assert_eq(height_after(rows, "\"hold\":null,\"queue\":[\"S\",\"I\",\"T\",\"L\",\"J\"]",
                              "OZIT", "perfect clear"),
                 0);
}

Test(tbp, the_planner_plays_where_there_is_no_perfect_clear)
{
    const char *rows =
        "XXXXXXXXX_/XXXXXXXXX_/XXXXXXXXX_/XXXXXXXXX_/XXXXXXXXX_/XXXXXXXXX_/XXXXXXXXX_";
    cr_assert_eq(height_after(rows, "\"hold\":null,\"queue\":[\"I\",\"O\"]", "T", "planner"), 3);
}

Test(tbp, it_keeps_talking_past_what_it_cannot_use)
{
    byte_buffer script = {0};
    buffer_printf(&script, "{\"type\":\"rules\",\"new\":1}\r\n\nnonsense\n{\"type\":\"later\"}\n");
    add_start(&script, &(pc_field){{0}}, "\"hold\":null,\"queue\":[\"T\"]");
    buffer_printf(&script,
                  "{\"type\":\"play\",\"move\":{\"location\":{\"type\":\"O\",\"orientation\":"
                  "\"north\",\"x\":4,\"y\":0}}}\n%s{\"type\":\"stop\"}\n%s{\"type\":\"quit\"}\n%s",
                  suggest, suggest, suggest);
    command_result result = BOT(buffer_text(&script), "--strategy", "quad");
    buffer_free(&script);
    cr_assert_eq(result.status, 0);
    cr_assert(strstr(result.err, "line 3 is ignored") && strstr(result.err, "line 6 is ignored"));
    static const char *const expected[] = {"\"info\"", "\"ready\"", "\"type\":\"T\"",
                                           "\"moves\":[]"};
    const char *at = result.out;
    for (size_t i = 0; i < COUNT_OF(expected); i++, at = strchr(at, '\n') + 1)
        cr_assert(memmem(at, strcspn(at, "\n"), expected[i], strlen(expected[i])), "%s", at);
    cr_assert_str_empty(at);
}

Test(tbp, it_reads_past_a_byte_order_mark_and_names_a_bad_queue_or_an_endless_line)
{
    byte_buffer script = {0};
    buffer_printf(&script, "\xef\xbb\xbf{\"type\":\"rules\"}\n{%*s\"type\":\"quit\"}\n", 1 << 20,
                  "");
    add_start(&script, &(pc_field){{0}}, "\"hold\":null,\"queue\":\"IJL\"");
    command_result result = BOT(buffer_text(&script), "--strategy", "quad");
    buffer_free(&script);
    cr_expect(result.status == 0 && strstr(result.out, "\"ready\""));
    cr_expect(strstr(result.err, "line 2 is ignored: it is longer than"), "%s", result.err);
    cr_expect(strstr(result.err, "line 3 is ignored: \"queue\" must be a list"), "%s", result.err);
}

Test(tbp, the_planner_answers_when_the_exact_search_is_out_of_time_or_memory)
{
    static const char *const limits[][2] = {{"--time-limit", "0.001"}, {"--memory", "20M"}};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        pc_field field = {{0}};
        byte_buffer script = {0};
        add_start(&script, &field, "\"hold\":\"S\",\"queue\":[\"Z\",\"O\"]");
        buffer_printf(&script, "%s", suggest);
        follow(BOT(buffer_text(&script), limits[i][0], limits[i][1]).out, "planner", &field,
               &script);
        buffer_free(&script);
    }
}
