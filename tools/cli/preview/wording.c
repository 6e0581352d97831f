#include "tools/cli/preview/wording.h"

#include <inttypes.h>

#include "tools/cli/percentage.h"
#include "tools/cli/verb.h"

const char *const objective_names[] = {"chance", "score", "saves", NULL};

static double mean(uint64_t sum, pc_value value)
{
    return (double)sum / (double)value.total;
}

void value_to_json(json_t *object, pc_value value, int objective)
{
    if (objective != PC_OBJECTIVE_SCORE)
        json_object_set_new(object, "solved", json_integer((json_int_t)value.solved));
    json_object_set_new(object, "total", json_integer((json_int_t)value.total));
    if (objective == PC_OBJECTIVE_SCORE) {
        json_object_set_new(object, "points", json_integer((json_int_t)value.points));
        json_object_set_new(object, "score", json_real(mean(value.points, value)));
    }
    if (objective == PC_OBJECTIVE_SAVES)
        json_object_set_new(object, "cost", json_integer((json_int_t)value.cost));
}

json_t *move_to_json(pc_move move)
{
    if (move.piece != PC_NO_PIECE)
        return cli_move_json(move);
    return move.hold ? json_pack("{s:n,s:b}", "piece", "hold", 1) : json_null();
}

phrase value_phrase(pc_value value, int objective)
{
    phrase said;
    if (objective == PC_OBJECTIVE_SCORE) {
        snprintf(said.text, sizeof said.text, "%.2f points (%" PRIu64 "/%" PRIu64 ")",
                 mean(value.points, value), value.points, value.total);
        return said;
    }
    double percent = shown_percent(value.solved, value.total);
    int length = snprintf(said.text, sizeof said.text, "%.2f%% (%" PRIu64 "/%" PRIu64 ")", percent,
                          value.solved, value.total);
    if (objective == PC_OBJECTIVE_SAVES)
        snprintf(said.text + length, sizeof said.text - (size_t)length, ", cost %" PRIu64,
                 value.cost);
    return said;
}

phrase move_phrase(pc_move move)
{
    static const char *const spins[] = {"", " (mini T-spin)", " (T-spin)"};
    if (move.piece == PC_NO_PIECE)
        return move.hold ? (phrase){"hold, and see the next piece"} : (phrase){"none"};
    pc_cell at[4];
    pc_move_cells(move, at);
    phrase said;
    snprintf(said.text, sizeof said.text, "%s%c at [%d,%d] [%d,%d] [%d,%d] [%d,%d]%s",
             move.hold ? "hold, then " : "", piece_letter(move.piece), at[0].x, at[0].y, at[1].x,
             at[1].y, at[2].x, at[2].y, at[3].x, at[3].y, spins[move.spin]);
    return said;
}

phrase queue_phrase(const pc_piece *queue, size_t length)
{
    phrase said = {""};
    for (size_t i = 0; i < length; i++)
        said.text[i] = piece_letter(queue[i]);
    return said;
}

picture standing_picture(pc_board board, int *rows)
{
    picture image = picture_of_board(board_cells(board));
    *rows = board.lines - picture_clear_rows(&image);
    return image;
}
