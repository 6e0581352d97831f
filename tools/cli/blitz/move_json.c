#include "tools/cli/blitz/move_json.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "game/play/playfield.h"
#include "game/support/bytes.h"
#include "game/support/whole_number.h"
#include "pcbase/notation.h"

const char *const spin_names[] = {"none", "mini", "full", NULL};
const char *const facing_names[] = {"north", "east", "south", "west", NULL};

static const json_t *member(const json_t *object, const char *name)
{
    const json_t *value = json_object_get(object, name);
    return json_is_null(value) ? NULL : value;
}

static bool is_whole(const json_t *given, int64_t *number)
{
    if (json_is_string(given))
        return whole_number_parse(json_string_value(given), number);
    double real = json_number_value(given);
    *number = fabs(real) < 0x1p53 ? (int64_t)real : 0;
    return json_is_number(given) && (double)*number == real;
}

pc_status member_wide_integer(const json_t *object, const char *name, int64_t least, int64_t most,
                              int64_t *value, pc_error *error)
{
    const json_t *given = member(object, name);
    int64_t number = *value;
    if (given && (!is_whole(given, &number) || number < least || number > most))
        return FAIL(error, PC_ERR_INPUT,
                    "\"%s\" must be a whole number from %" PRId64 " to %" PRId64, name, least,
                    most);
    *value = number;
    return PC_OK;
}

pc_status member_integer(const json_t *object, const char *name, int32_t least, int32_t most,
                         int32_t *value, pc_error *error)
{
    int64_t number = *value;
    TRY(member_wide_integer(object, name, least, most, &number, error));
    *value = (int32_t)number;
    return PC_OK;
}

pc_status member_word(const json_t *object, const char *name, const char *const *words,
                      int32_t *value, pc_error *error)
{
    const json_t *given = member(object, name);
    if (!given)
        return PC_OK;
    for (int32_t i = 0; words[i] && json_is_string(given); i++)
        if (strcasecmp(json_string_value(given), words[i]) == 0) {
            *value = i;
            return PC_OK;
        }
    return FAIL(error, PC_ERR_INPUT, "\"%s\" must be a word such as %s or %s, not \"%.20s\"", name,
                words[0], words[1], json_is_string(given) ? json_string_value(given) : "");
}

pc_status member_piece(const json_t *object, const char *name, pc_piece *value, pc_error *error)
{
    const json_t *given = member(object, name);
    if (given && !json_is_string(given))
        return FAIL(error, PC_ERR_INPUT, "\"%s\" must be a piece's letter", name);
    return given ? pc_parse_piece(json_string_value(given), value, error) : PC_OK;
}

/* A string as it is, and anything else as JSON, for the caller to pick apart. */
static char *text_of(const json_t *value)
{
    return json_is_string(value) ? strdup(json_string_value(value))
                                 : json_dumps(value, JSON_ENCODE_ANY);
}

static const char punctuation[] = " ,;[]()\"";

static pc_status read_keys(char *text, pc_blitz_input *input, pc_error *error)
{
    char *rest = NULL;
    for (char *word = strtok_r(text, punctuation, &rest); word;
         word = strtok_r(NULL, punctuation, &rest)) {
        int pressed = 0;
        while (pc_key_name(pressed) && strcasecmp(word, pc_key_name(pressed)) != 0)
            pressed++;
        if (!pc_key_name(pressed))
            return FAIL(error, PC_ERR_INPUT,
                        "\"%.20s\" is not left, right, cw, ccw, 180, soft, down, hard or hold",
                        word);
        if (input->key_count == PC_BLITZ_MAX_KEYS)
            return FAIL(error, PC_ERR_LIMIT, "a move has at most %d keys", PC_BLITZ_MAX_KEYS);
        input->keys[input->key_count++] = (uint8_t)pressed;
    }
    return PC_OK;
}

static pc_status read_cells(char *text, pc_blitz_input *input, pc_error *error)
{
    long at[8], left = PC_WIDTH, bottom = PC_FIELD_ROWS;
    for (int i = 0; i < 8; i++) {
        char *start = text + strspn(text, punctuation);
        at[i] = strtol(start, &text, 10);
        if (text == start || at[i] < 0 || at[i] >= (i % 2 ? PC_FIELD_ROWS : PC_WIDTH) ||
            (i == 7 && text[strspn(text, punctuation)]))
            return FAIL(error, PC_ERR_INPUT, "\"cells\" must be four x,y pairs inside the field");
        long *least = i % 2 ? &bottom : &left;
        *least = at[i] < *least ? at[i] : *least;
    }
    uint64_t cells = 0;
    for (int i = 0; i < 8 && at[i + 1] - bottom < 4; i += 2)
        cells |= UINT64_C(1) << (at[i] - left + PC_WIDTH * (at[i + 1] - bottom));
    for (int facing = 0; facing < FACINGS; facing++) {
        const piece_shape *shape = &piece_shapes[input->move.piece][facing];
        pc_move pose = {input->move.piece, (uint8_t)facing, .x = (int8_t)(left + shape->centre_x),
                        .y = (int8_t)(bottom + shape->centre_y)};
        if (shape->cells != cells)
            continue;
        if (input->has_pose && !pose_same_cells(pose, input->move))
            return FAIL(error, PC_ERR_INPUT, "its cells are not where x, y and rot put the piece");
        input->move = pose;
        input->has_pose = true;
        return PC_OK;
    }
    return FAIL(error, PC_ERR_INPUT, "its cells do not form the piece %c",
                piece_letter(input->move.piece));
}

static pc_status read_list(const json_t *list,
                           pc_status (*read)(char *, pc_blitz_input *, pc_error *),
                           pc_blitz_input *input, pc_error *error)
{
    if (!list)
        return PC_OK;
    char *text = text_of(list);
    pc_status status = text ? read(text, input, error) : FAIL_MEMORY(error);
    free(text);
    return status;
}

static pc_status read_pose(const json_t *move, pc_blitz_input *input, pc_error *error)
{
    static const char *const rotations[] = {"N",    "E",     "S",    "W", "north",
                                            "east", "south", "west", NULL};
    int parts = !!member(move, "x") + !!member(move, "y") + !!member(move, "rot");
    if (parts % 3)
        return FAIL(error, PC_ERR_INPUT, "it needs all of x, y and rot, or none");
    if ((parts || member(move, "cells")) && input->move.piece == PC_NO_PIECE)
        return FAIL(error, PC_ERR_INPUT, "it names no piece");
    int32_t x = 0, y = 0, facing = 0;
    TRY(member_integer(move, "x", 0, PC_WIDTH - 1, &x, error));
    TRY(member_integer(move, "y", 0, PC_FIELD_ROWS - 1, &y, error));
    TRY(member_word(move, "rot", rotations, &facing, error));
    input->move =
        (pc_move){input->move.piece, (uint8_t)(facing % FACINGS), .x = (int8_t)x, .y = (int8_t)y};
    input->has_pose = parts;
    return read_list(member(move, "cells"), read_cells, input, error);
}

static pc_status read_hold(const json_t *move, pc_blitz_input *input, pc_error *error)
{
    static const char *const answers[] = {"false", "true", "no", "yes", NULL};
    const json_t *given = member(move, "hold");
    int32_t hold = json_is_true(given);
    const char *text = json_string_value(given);
    if (json_is_number(given) || (text && isdigit((unsigned char)*text)))
        TRY(member_integer(move, "hold", 0, 1, &hold, error));
    else if (!json_is_boolean(given))
        TRY(member_word(move, "hold", answers, &hold, error));
    input->has_hold = given;
    input->move.hold = hold % 2;
    return PC_OK;
}

pc_status move_from_json(const json_t *move, pc_blitz_input *input, pc_error *error)
{
    *input = (pc_blitz_input){.move.piece = PC_NO_PIECE};
    TRY(member_piece(move, "piece", &input->move.piece, error));
    TRY(read_list(member(move, "keys"), read_keys, input, error));
    TRY(read_pose(move, input, error));
    TRY(read_hold(move, input, error));
    int32_t spin = 0, soft = 0, hard = 0;
    TRY(member_word(move, "spin", spin_names, &spin, error));
    TRY(member_integer(move, "soft", 0, UINT8_MAX, &soft, error));
    TRY(member_integer(move, "hard", 0, PC_FIELD_ROWS, &hard, error));
    input->move.spin = (uint8_t)spin;
    input->soft = (uint8_t)soft;
    input->hard = (uint8_t)hard;
    input->has_spin = member(move, "spin");
    input->has_drops = member(move, "soft") || member(move, "hard");
    return PC_OK;
}
