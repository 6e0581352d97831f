#include "tools/serve/api.h"

#include <stdlib.h>
#include <strings.h>

#include "game/notation/field/fumen.h"
#include "game/support/whole_number.h"
#include "pcbase/notation.h"
#include "tools/cli/verb.h"

static const char *const parameter_names[ASK_COUNT] = {"field", "page", "lines", "rules",
                                                       "bag",   "held", "next"};

pc_status api_parameter(api_parameters *parameters, const char *name, const char *value,
                        pc_error *error)
{
    for (size_t i = 0; i < ASK_COUNT; i++)
        if (strcmp(name, parameter_names[i]) == 0) {
            if (parameters->values[i])
                return FAIL(error, PC_ERR_INPUT, "%s is given twice", name);
            parameters->values[i] = value && *value ? value : NULL;
            return PC_OK;
        }
    if (!*name && !value) /* a spare '&' */
        return PC_OK;
    return FAIL(error, PC_ERR_INPUT, "there is no parameter '%s'", name);
}

/* 0, as when it is left out, asks for the default. */
static pc_status read_number(const api_parameters *parameters, int which, int most, int *number,
                             pc_error *error)
{
    const char *text = parameters->values[which];
    int64_t value = 0;
    if (text && (!whole_number_parse(text, &value) || value < 0 || value > most))
        return FAIL(error, PC_ERR_INPUT, "%s takes a whole number from 1 to %d, not '%s'",
                    parameter_names[which], most, text);
    *number = (int)value;
    return PC_OK;
}

/* By name among those already open: a request never names a file. */
static pc_status read_rules(const char *name, ticket *seat, pc_error *error)
{
    for (const char *known; (known = desk_rules(seat->office, seat->rules)); seat->rules++)
        if (!name || strcasecmp(name, known) == 0)
            return PC_OK;
    seat->rules = 0;
    return FAIL(error, PC_ERR_INPUT, "this server has no rules named '%s'", name);
}

/* A bare '+' in an address arrives as a space, but in a fumen it is data. */
static pc_status read_field(const char *text, int page, parsed_field *field, pc_error *error)
{
    if (!text || !strchr(text, ' ') || strchr(text, '\n') || !fumen_is_in(text))
        return field_parse(text, page, field, error);
    char *mended = strdup(text);
    if (!mended)
        return FAIL_MEMORY(error);
    for (char *space = mended; (space = strchr(space, ' '));)
        *space = '+';
    pc_status status = field_parse(mended, page, field, error);
    free(mended);
    return status;
}

static pc_status read_pieces(const api_parameters *parameters, api_question *question,
                             pc_error *error)
{
    TRY(pc_parse_bag(parameters->values[ASK_BAG], &question->state.bag, error));
    TRY(pc_parse_piece(parameters->values[ASK_HELD], &question->state.held, error));
    TRY(pc_parse_queue(parameters->values[ASK_NEXT], question->next, COUNT_OF(question->next),
                       &question->next_count, error));
    question->bag_after = question->state.bag;
    for (size_t i = 0; i < question->next_count; i++) {
        if (!bag_has(question->bag_after, question->next[i]))
            return FAIL(error, PC_ERR_INPUT, "the bag cannot deal %c as next piece number %zu",
                        piece_letter(question->next[i]), i + 1);
        question->bag_after = bag_deal(question->bag_after, question->next[i]);
    }
    return PC_OK;
}

json_t *rows_json(const picture *image)
{
    char rows[PICTURE_TEXT_BYTES];
    picture_text(image, rows);
    return json_string(rows);
}

json_t *fumen_json(const picture *image)
{
    byte_buffer text = {0};
    json_t *encoded = fumen_encode_picture(image, NULL, &text, NULL) == PC_OK
                          ? json_string(buffer_text(&text))
                          : json_null();
    buffer_free(&text);
    return encoded;
}

static pc_status api_status(api_question *question, pc_error *error)
{
    (void)error;
    desk *office = question->seat.office;
    json_t *rules = json_array();
    for (size_t i = 0; desk_rules(office, i); i++)
        json_array_append_new(rules, json_text(desk_rules(office, i)));
    json_object_update_new(question->answer,
                           json_pack("{ss so si}", "version", pc_version(), "rule_sets", rules,
                                     "searches", desk_searches_running(office)));
    return PC_OK;
}

/* A half-drawn field is no error here: the page must be able to show it. */
static pc_status api_field(api_question *question, pc_error *error)
{
    const picture *image = &question->field.image;
    json_t *answer = question->answer;
    json_object_set_new(answer, "field", rows_json(image));
    json_object_set_new(answer, "fumen", fumen_json(image));
    pc_board board;
    if (field_board(&question->field, question->lines, &board, error) != PC_OK)
        json_object_set_new(answer, "problem", json_text(error->message));
    else
        json_object_update_new(answer, json_pack("{si si}", "lines", board.lines, "to_go",
                                                 board_to_go(board_cells(board), board.lines)));
    return PC_OK;
}

static pc_status seat_for_counts(api_question *question, pc_error *error)
{
    bool stored;
    TRY(ticket_for_lookup(&question->seat, error));
    TRY(pc_potential_is_stored(question->seat.session, question->state.board, &stored, error));
    return stored ? PC_OK : ticket_for_search(&question->seat, error);
}

static pc_status api_potential(api_question *question, pc_error *error)
{
    pc_chance chance;
    TRY(seat_for_counts(question, error));
    TRY(pc_potential(question->seat.session, &question->state, &chance, error));
    json_object_set_new(question->answer, "reachable", json_boolean(chance.solved > 0));
    json_object_set_new(question->answer, "solved", json_integer((json_int_t)chance.solved));
    json_object_set_new(question->answer, "total", json_integer((json_int_t)chance.total));
    return PC_OK;
}

static pc_status api_spread(api_question *question, pc_error *error)
{
    pc_spread spread;
    TRY(seat_for_counts(question, error));
    TRY(pc_potential_spread(question->seat.session, question->state.board, true, &spread, error));
    json_t *states = json_array();
    for (int held = 0; held <= PC_NO_PIECE; held++)
        for (unsigned bag = 1; bag <= PC_FULL_BAG; bag++) {
            pc_chance chance = spread.chance[held][bag];
            json_array_append_new(
                states, json_pack("{so so sI sI}", "bag", cli_bag_json((pc_bag)bag), "held",
                                  cli_piece_json((pc_piece)held), "solved",
                                  (json_int_t)chance.solved, "total", (json_int_t)chance.total));
        }
    json_object_set_new(question->answer, "states", states);
    return PC_OK;
}

const api_route *api_find(const char *path)
{
    static const api_route routes[] = {
        {"/api/potential", true, api_potential}, {"/api/spread", true, api_spread},
        {"/api/moves", true, api_moves},         {"/api/solutions", true, api_solutions},
        {"/api/field", false, api_field},        {"/api/status", false, api_status},
    };
    for (size_t i = 0; i < COUNT_OF(routes); i++)
        if (strcmp(routes[i].path, path) == 0)
            return &routes[i];
    return NULL;
}

pc_status api_answer(const api_route *route, desk *office, int socket,
                     const api_parameters *parameters, json_t *answer, pc_error *error)
{
    api_question question = {.seat = {.office = office, .socket = socket}, .answer = answer};
    int page;
    TRY(read_rules(parameters->values[ASK_RULES], &question.seat, error));
    TRY(read_number(parameters, ASK_PAGE, FUMEN_MAX_PAGES, &page, error));
    TRY(read_number(parameters, ASK_LINES, PC_MAX_LINES, &question.lines, error));
    TRY(read_field(parameters->values[ASK_FIELD], page, &question.field, error));
    TRY(read_pieces(parameters, &question, error));
    json_object_set_new(answer, "rules", json_text(desk_rules(office, question.seat.rules)));
    if (route->needs_board) {
        TRY(field_board(&question.field, question.lines, &question.state.board, error));
        json_object_set_new(answer, "lines", json_integer(question.state.board.lines));
    }
    pc_status status = route->answer(&question, error);
    ticket_return(&question.seat);
    return status;
}
