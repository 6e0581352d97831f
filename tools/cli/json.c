/* The JSON forms that the verbs and the explorer share. */
#include <stdlib.h>

#include "game/notation/field/field_text.h"
#include "game/support/utf8.h"
#include "tools/cli/request.h"

json_t *json_text(const char *text)
{
    json_t *string = json_string(text);
    if (string)
        return string;
    byte_buffer mended = {0};
    while (*text)
        utf8_put(&mended, utf8_take(&text));
    string = json_string(buffer_text(&mended));
    buffer_free(&mended);
    return string;
}

json_t *cli_piece_json(pc_piece piece)
{
    return json_stringn_nocheck(&(char){piece_letter(piece)}, 1);
}

json_t *cli_bag_json(pc_bag bag)
{
    char letters[PC_PIECES + 1];
    bag_text(bag, letters);
    return json_string_nocheck(letters);
}

json_t *cli_move_json(pc_move move)
{
    static const char *const spins[] = {"none", "mini", "full"};
    pc_cell cells[4];
    pc_move_cells(move, cells);
    json_t *list = json_array();
    for (int i = 0; i < 4; i++)
        json_array_append_new(list, json_pack("[ii]", cells[i].x, cells[i].y));
    return json_pack("{so sb so ss}", "piece", cli_piece_json(move.piece), "hold", move.hold,
                     "cells", list, "spin", spins[move.spin]);
}

void json_print(const json_t *value)
{
    char *text = json_dumps(value, JSON_STYLE);
    puts(text ? text : "{\"error\":\"out of memory\"}");
    free(text);
}
