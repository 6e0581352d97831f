/* The Tetris Bot Protocol: one JSON message a line, on stdin and stdout. */
#include "game/support/text.h"
#include "tools/cli/blitz/blitz_options.h"
#include "tools/cli/blitz/move_json.h"
#include "tools/cli/blitz/tbp_bot.h"

enum { MOST_LINE_BYTES = 1 << 20 };

typedef struct {
    tbp_bot bot;
    bool playing, quit;
} conversation;

static void send_message(json_t *message)
{
    json_dumpf(message, stdout, JSON_COMPACT);
    putchar('\n');
    fflush(stdout);
    json_decref(message);
}

static pc_piece piece_of(const json_t *letter)
{
    return json_string_length(letter) == 1 ? piece_from_letter(*json_string_value(letter))
                                           : PC_NO_PIECE;
}

static pc_status read_board(const json_t *rows, pc_field *field, pc_error *error)
{
    if (!json_is_array(rows) || json_array_size(rows) > PC_FIELD_ROWS)
        return FAIL(error, PC_ERR_INPUT, "\"board\" must be a list of %d rows", PC_FIELD_ROWS);
    int kept = 0;
    for (size_t y = 0; y < json_array_size(rows); y++) {
        const json_t *row = json_array_get(rows, y);
        if (json_array_size(row) != PC_WIDTH)
            return FAIL(error, PC_ERR_INPUT, "row %zu must have %d cells", y, PC_WIDTH);
        unsigned cells = 0;
        for (size_t x = 0; x < PC_WIDTH; x++)
            cells |= (unsigned)!json_is_null(json_array_get(row, x)) << x;
        if (cells != FULL_ROW)
            field->rows[kept++] = (uint16_t)cells;
    }
    return PC_OK;
}

static pc_status start(conversation *talk, const json_t *message, pc_error *error)
{
    tbp_bot *bot = &talk->bot;
    talk->playing = false;
    bot->state = (game_state){
        .scored = {.level = 1,
                   .back_to_back = json_is_true(json_object_get(message, "back_to_back"))}};
    pc_piece held = PC_NO_PIECE;
    TRY(member_piece(message, "hold", &held, error));
    bot->state.held = held;
    TRY(member_integer(message, "combo", 0, UINT16_MAX, &bot->state.scored.combo, error));
    TRY(read_board(json_object_get(message, "board"), &bot->state.field, error));
    bot->count = 0;
    bot->bags[0] = PC_FULL_BAG;
    const json_t *queue = json_object_get(message, "queue");
    if (!json_is_array(queue))
        return FAIL(error, PC_ERR_INPUT, "\"queue\" must be a list of pieces");
    for (size_t i = 0; i < json_array_size(queue); i++)
        TRY(tbp_bot_add_piece(bot, piece_of(json_array_get(queue, i)), error));
    const json_t *left = json_object_get(json_object_get(message, "randomizer"), "bag_state");
    unsigned bag = 0;
    for (size_t i = 0; i < json_array_size(left); i++)
        bag |= 1u << piece_of(json_array_get(left, i));
    if (bag > PC_FULL_BAG)
        return FAIL(error, PC_ERR_INPUT, "\"bag_state\" must be a list of pieces");
    if (bag)
        tbp_bot_set_bag(bot, (pc_bag)bag);
    talk->playing = true;
    return PC_OK;
}

static pc_status play(tbp_bot *bot, const json_t *given, pc_error *error)
{
    const json_t *location = json_object_get(given, "location");
    int32_t facing = -1, x = -1, y = -1, spin = PC_SPIN_NONE;
    TRY(member_word(location, "orientation", facing_names, &facing, error));
    TRY(member_integer(location, "x", 0, PC_WIDTH - 1, &x, error));
    TRY(member_integer(location, "y", 0, PC_FIELD_ROWS - 1, &y, error));
    TRY(member_word(given, "spin", spin_names, &spin, error));
    if (facing < 0 || x < 0 || y < 0)
        return FAIL(error, PC_ERR_INPUT, "a move's location has a type, an orientation, x and y");
    return tbp_bot_play(bot,
                        (pc_move){piece_of(json_object_get(location, "type")), (uint8_t)facing,
                                  (int8_t)x, (int8_t)y, (uint8_t)spin, false},
                        error);
}

/* Always answers, as the frontend waits for it; no move is a forfeit. */
static pc_status suggest(conversation *talk, pc_error *error)
{
    pc_move move = {.piece = PC_NO_PIECE};
    const char *reason = "no game";
    pc_status status = talk->playing ? tbp_bot_suggest(&talk->bot, &move, &reason, error)
                                     : FAIL(error, PC_ERR_INPUT, "no game has started");
    json_t *moves = json_array();
    const char letter[] = {piece_letter(move.piece), '\0'};
    if (move.piece != PC_NO_PIECE)
        json_array_append_new(moves, json_pack("{s{ss ss si si} ss}", "location", "type", letter,
                                               "orientation", facing_names[move.facing], "x",
                                               move.x, "y", move.y, "spin", spin_names[move.spin]));
    send_message(json_pack("{ss so s{ss}}", "type", "suggestion", "moves", moves, "move_info",
                           "extra", reason));
    return status;
}

static pc_status answer(conversation *talk, const json_t *message, pc_error *error)
{
    const char *type = json_string_value(json_object_get(message, "type"));
    if (!type)
        return FAIL(error, PC_ERR_INPUT, "it is not a JSON object with a \"type\"");
    if (strcmp(type, "rules") == 0)
        send_message(json_pack("{ss}", "type", "ready"));
    if (strcmp(type, "start") == 0)
        return start(talk, message, error);
    if (strcmp(type, "suggest") == 0)
        return suggest(talk, error);
    if (strcmp(type, "play") == 0 && talk->playing)
        return play(&talk->bot, json_object_get(message, "move"), error);
    if (strcmp(type, "new_piece") == 0 && talk->playing)
        return tbp_bot_add_piece(&talk->bot, piece_of(json_object_get(message, "piece")), error);
    talk->playing &= strcmp(type, "stop") != 0;
    talk->quit = strcmp(type, "quit") == 0;
    return PC_OK;
}

/* False at the end of the input. Of a line past the limit, one byte more than that is kept. */
static bool read_line(byte_buffer *line)
{
    line->size = 0;
    int next = getchar();
    for (; next != EOF && next != '\n'; next = getchar())
        if (line->size <= MOST_LINE_BYTES)
            buffer_append(line, &(char){(char)next}, 1);
    return next != EOF || (line->size && !ferror(stdin));
}

static pc_status answer_line(conversation *talk, byte_buffer *line, pc_error *error)
{
    const char *text = text_after_mark(buffer_text(line));
    if (line->failed)
        return FAIL_MEMORY(error);
    if (line->size > MOST_LINE_BYTES)
        return FAIL(error, PC_ERR_INPUT, "it is longer than %d bytes", MOST_LINE_BYTES);
    if (text_is_blank(text))
        return PC_OK;
    json_t *message = json_loads(text, 0, NULL);
    pc_status status = answer(talk, message, error);
    json_decref(message);
    return status;
}

static pc_status converse(conversation *talk, pc_error *error)
{
    send_message(json_pack("{ss ss ss ss s[s]}", "type", "info", "name", "pcbase", "version",
                           pc_version(), "author", "the pcbase project", "features", "randomizer"));
    byte_buffer line = {0};
    pc_status status = PC_OK;
    for (size_t number = 1; status == PC_OK && !talk->quit && read_line(&line); number++) {
        status = answer_line(talk, &line, error);
        if (status == PC_ERR_INPUT) {
            fprintf(stderr, "pcbase tbp: line %zu is ignored: %s\n", number, error->message);
            status = PC_OK;
        }
    }
    buffer_free(&line);
    return status;
}

static pc_status run(cli_request *request, pc_error *error)
{
    conversation talk = {.bot.exact_clears = !cli_value(request, "strategy")};
    tbp_bot *bot = &talk.bot;
    bool limited = cli_value(request, "see");
    pc_blitz_options options;
    TRY(blitz_planner_options(request, limited ? NULL : "see=7", &options, error));
    bot->see = limited ? options.see : 0;
    pc_blitz_model model = pc_blitz_profile(PC_PROFILE_BOT);
    model.gravity = PC_GRAVITY_NONE;
    TRY(cli_session(request, &bot->session, error));
    json_object_clear(cli_result(request));
    pc_status status = planner_open(&bot->player, bot->session, session_job(bot->session), &model,
                                    &options, error);
    if (status == PC_OK)
        status = converse(&talk, error);
    planner_close(&bot->player);
    return status;
}

static const cli_option options[] = {PLANNER_OPTIONS("for the best chance of a perfect clear"),
                                     {0}};

const cli_verb tbp_verb = {.name = "tbp",
                           .summary = "Play for an offline frontend, by the Tetris Bot Protocol",
                           .example = "pcbase tbp --rules srs",
                           .shared = CLI_RULES | CLI_LIMITS,
                           .options = options,
                           .run = run};
