/* pcbase leftovers: which piece to keep for the next perfect clear. */
#include "game/notation/field/field_text.h"
#include "pcbase/values.h"
#include "query/session.h"
#include "tools/cli/preview/wording.h"
#include "tools/cli/verb.h"

/* Best first; equal ones keep the order IJLOSTZ. Returns the count. */
static int rank_pieces(pc_chance chances[PC_PIECES][PC_FULL_BAG + 1], pc_bag bag, pc_piece only,
                       pc_piece ranked[PC_PIECES])
{
    int count = 0;
    for (int held = 0; held < PC_PIECES; held++) {
        if (only != PC_NO_PIECE && held != only)
            continue;
        int place = count++;
        for (; place && chances[ranked[place - 1]][bag].solved < chances[held][bag].solved; place--)
            ranked[place] = ranked[place - 1];
        ranked[place] = (pc_piece)held;
    }
    return count;
}

static pc_status run(cli_request *request, pc_error *error)
{
    pc_session *session;
    pc_bag bag;
    pc_piece only;
    TRY(cli_session(request, &session, error));
    TRY(cli_bag(request, &bag, error));
    TRY(cli_held(request, &only, error));
    pc_chance chances[PC_PIECES][PC_FULL_BAG + 1];
    TRY(pc_leftovers(session, chances, error));

    FILE *out = cli_text(request);
    char letters[PC_PIECES + 1];
    bag_text(bag, letters);
    if (out)
        fprintf(out, "%s, 4 lines, see 7, bag %s\n", session_rules(session)->name, letters);
    json_t *result = cli_result(request), *list = json_array();
    json_object_set_new(result, "lines", json_integer(4));
    pc_piece ranked[PC_PIECES];
    int count = rank_pieces(chances, bag, only, ranked);
    for (int i = 0; i < count; i++) {
        pc_chance chance = chances[ranked[i]][bag];
        pc_value value = {.total = chance.total, .solved = chance.solved};
        json_t *entry = json_pack("{s:s}", "held", queue_phrase(&ranked[i], 1).text);
        value_to_json(entry, value, PC_OBJECTIVE_CHANCE);
        if (i == 0)
            json_object_update(result, entry);
        json_array_append_new(list, entry);
        if (out)
            fprintf(out, "held %c: %s\n", piece_letter(ranked[i]),
                    value_phrase(value, PC_OBJECTIVE_CHANCE).text);
    }
    json_object_set_new(result, "leftovers", list);
    return PC_OK;
}

const cli_verb leftovers_verb = {
    .name = "leftovers",
    .summary = "The chance of the next perfect clear, for each piece kept from the last",
    .example = "pcbase leftovers --bag ILT",
    .shared = CLI_RULES | CLI_BAG | CLI_HELD | CLI_BATCH,
    .columns = (const char *const[]){"held", "solved", "total", NULL},
    .run = run,
};
