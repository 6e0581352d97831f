#include "tools/cli/tables/spread.h"

#include <inttypes.h>

#include "game/notation/field/field_text.h"
#include "tools/cli/percentage.h"

void put_potential(json_t *object, bool reachable, const pc_chance *chance)
{
    json_object_set_new_nocheck(object, "reachable", json_boolean(reachable));
    if (!chance)
        return;
    json_object_set_new_nocheck(object, "solved", json_integer((json_int_t)chance->solved));
    json_object_set_new_nocheck(object, "total", json_integer((json_int_t)chance->total));
}

void put_state(json_t *object, pc_bag bag, pc_piece held)
{
    json_object_set_new_nocheck(object, "bag", cli_bag_json(bag));
    json_object_set_new_nocheck(object, "held", cli_piece_json(held));
}

static bool shows_held(const potential_question *asked, pc_piece held)
{
    return asked->every_held || held == asked->state.held;
}

static void print_heading(FILE *out, const potential_question *asked)
{
    fprintf(out, "%s, by bag and held piece:\nbag    ",
            asked->with_counts ? "Percent of deals solved" : "Reachable");
    for (int held = 0; held <= PC_NO_PIECE; held++)
        if (shows_held(asked, held))
            fprintf(out, "%8c", piece_letter(held));
    fputc('\n', out);
}

typedef struct {
    json_t *states; /* NULL if they are not wanted */
    size_t count, reachable;
    pc_chance sum;
} tally;

static void add_bag(FILE *out, const potential_question *asked, const pc_spread *spread, pc_bag bag,
                    tally *all)
{
    char letters[PC_PIECES + 1];
    bag_text(bag, letters);
    if (out)
        fprintf(out, "%-7s", letters);
    for (int held = 0; held <= PC_NO_PIECE; held++) {
        if (!shows_held(asked, held))
            continue;
        bool reachable = spread->reachable[held][bag];
        pc_chance chance = asked->with_counts ? spread->chance[held][bag] : (pc_chance){0};
        all->count++;
        all->reachable += reachable;
        all->sum = (pc_chance){all->sum.solved + chance.solved, all->sum.total + chance.total};
        if (out && asked->with_counts)
            fprintf(out, "%8.2f", shown_percent(chance.solved, chance.total));
        else if (out)
            fprintf(out, "%8s", reachable ? "yes" : "no");
        if (!all->states)
            continue;
        json_t *state = json_object();
        put_state(state, bag, held);
        put_potential(state, reachable, asked->with_counts ? &chance : NULL);
        json_array_append_new(all->states, state);
    }
    if (out)
        fputc('\n', out);
}

static void add_bags(FILE *out, const potential_question *asked, const pc_spread *spread,
                     tally *all)
{
    for (int size = PC_PIECES; size > 0; size--)
        for (int bag = 1; bag <= PC_FULL_BAG; bag++)
            if (bag_size(bag) == size && (asked->every_bag || bag == asked->state.bag))
                add_bag(out, asked, spread, bag, all);
}

static void print_reachable(FILE *out, const tally *all)
{
    fprintf(out, "reachable: %zu of %zu states\n", all->reachable, all->count);
}

pc_status tell_reachable_states(cli_request *request, pc_session *session,
                                potential_question *asked, pc_error *error)
{
    pc_spread spread = {0};
    TRY(pc_potential_spread(session, asked->state.board, false, &spread, error));
    tally all = {0};
    add_bags(NULL, asked, &spread, &all);
    FILE *out = cli_text(request);
    print_reachable(out ? out : stderr, &all);
    fflush(stdout);
    asked->reachable_told = true;
    return PC_OK;
}

pc_status answer_spread(cli_request *request, pc_session *session, const potential_question *asked,
                        pc_error *error)
{
    pc_spread spread;
    TRY(pc_potential_spread(session, asked->state.board, asked->with_counts, &spread, error));
    FILE *out = cli_text(request);
    tally all = {.states = !out && cli_wants_detail(request) ? json_array() : NULL};
    if (out)
        print_heading(out, asked);
    add_bags(out, asked, &spread, &all);
    json_t *result = cli_result(request);
    put_potential(result, all.reachable > 0, asked->with_counts ? &all.sum : NULL);
    json_object_set_new(result, "reachable_states", json_integer((json_int_t)all.reachable));
    if (all.states)
        json_object_set_new(result, "states", all.states);
    if (out && !asked->reachable_told)
        print_reachable(out, &all);
    if (out && asked->with_counts)
        fprintf(out, "solved: %" PRIu64 " of %" PRIu64 " deals, summed over these states\n",
                all.sum.solved, all.sum.total);
    return PC_OK;
}
