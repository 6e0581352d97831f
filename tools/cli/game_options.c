/* The shared options that describe a position. */
#include "game/notation/field/field_text.h"
#include "game/notation/field/fumen.h"
#include "pcbase/notation.h"
#include "tools/cli/verb.h"

static pc_status blame(const char *option, pc_status status, pc_error *error)
{
    if (status != PC_OK)
        error_prefix(error, "--%s", option);
    return status;
}

static pc_status load_field(const cli_request *request, parsed_field *field, pc_error *error)
{
    int64_t page = 0;
    TRY(cli_integer(request, "page", 1, FUMEN_MAX_PAGES, &page, error));
    return field_load(cli_value(request, "field"), (int)page, field, error);
}

pc_status cli_board(cli_request *request, pc_board *board, pc_error *error)
{
    parsed_field field;
    int64_t lines = 0;
    TRY(cli_integer(request, "lines", 1, PC_MAX_LINES, &lines, error));
    TRY(load_field(request, &field, error));
    TRY(field_board(&field, (int)lines, board, error));
    json_object_set_new_nocheck(cli_result(request), "lines", json_integer(board->lines));
    return PC_OK;
}

pc_status cli_field(cli_request *request, pc_field *field, pc_error *error)
{
    parsed_field parsed;
    TRY(load_field(request, &parsed, error));
    *field = picture_field(&parsed.image);
    return PC_OK;
}

pc_status cli_bag(const cli_request *request, pc_bag *bag, pc_error *error)
{
    return blame("bag", pc_parse_bag(cli_value(request, "bag"), bag, error), error);
}

pc_status cli_held(const cli_request *request, pc_piece *held, pc_error *error)
{
    return blame("held", pc_parse_piece(cli_value(request, "held"), held, error), error);
}

pc_status cli_hold(const cli_request *request, bool *use_hold, pc_error *error)
{
    static const char *const choices[] = {"use", "avoid", NULL};
    const char *text = cli_value(request, "hold");
    pc_piece piece;
    if (text && pc_parse_piece(text, &piece, NULL) == PC_OK && piece != PC_NO_PIECE)
        return FAIL(
            error, PC_ERR_INPUT,
            "--hold takes use or avoid; a piece in hold goes after --held, or first in a pattern");
    int choice = 0;
    TRY(cli_choice(request, "hold", choices, &choice, error));
    *use_hold = choice == 0;
    return PC_OK;
}

pc_status cli_queue(const cli_request *request, pc_piece *queue, size_t capacity, size_t *count,
                    pc_error *error)
{
    const char *text = cli_value(request, "queue");
    if (!text)
        return FAIL(error, PC_ERR_INPUT, "--queue is needed: the pieces, the current one first");
    return blame("queue", pc_parse_queue(text, queue, capacity, count, error), error);
}
