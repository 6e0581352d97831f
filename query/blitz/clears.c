#include "query/blitz/clears.h"

#include <math.h>

#include "query/blitz/foresight.h"

enum {
    WHOLE_CLEAR = 10, /* with this many placements in view, no hidden piece bears on a PC */
    UNSETTLED = 15,   /* the last moves of a line are shaped by the horizon */
};

struct clear_search {
    clear_beam beam;
    finish_memo finishes;
};

pc_status clears_open(planner *player, clear_search **search, pc_error *error)
{
    clear_search *opened = *search = job_alloc(player->work, 1, sizeof *opened, error);
    if (!opened)
        return PC_ERR_MEMORY;
    opened->beam.player = player;
    lander_init(&opened->beam.air, player->model.controls.rules);
    opened->finishes = (finish_memo){.work = player->work,
                                     .air = &opened->beam.air,
                                     .constants = &player->model.table,
                                     .chain_worth = player->options.weights.back_to_back};
    return PC_OK;
}

void clears_close(clear_search *search)
{
    if (!search)
        return;
    clear_beam_free(&search->beam);
    finish_memo_free(&search->finishes);
    job_free(search);
}

/* A guess where the keys, and not the pace, limit the game. */
static int pieces_left(const blitz_model *model, const game_state *state)
{
    int32_t ticks_each = state->pieces >= WHOLE_CLEAR ? state->tick / state->pieces : 1;
    int left = model_pieces_left(model, state, ticks_each > 1 ? ticks_each : 1);
    return left > 1 ? left : 1;
}

static uint32_t best_last_node(const clear_beam *beam, bool game_ends)
{
    uint32_t best = 0;
    double best_worth = -INFINITY;
    for (size_t i = beam->layers[beam->depth].first_node; i < beam->node_count; i++) {
        const clear_node *node = &beam->nodes[i];
        double worth = game_ends ? node->score : clear_beam_prospect(beam, node);
        if (worth > best_worth) {
            best = (uint32_t)i;
            best_worth = worth;
        }
    }
    return best;
}

/* Up to the last perfect clear that the horizon leaves alone, else the first, else one move. */
static uint32_t settled_node(const clear_beam *beam, uint32_t last)
{
    uint32_t settled = 0;
    int layer = beam->depth;
    for (uint32_t at = last; at; at = beam->nodes[at].previous, layer--) {
        if (!beam->nodes[at].state.rows && layer <= beam->depth - UNSETTLED)
            return at;
        if (!beam->nodes[at].state.rows || (!settled && layer == 1))
            settled = at;
    }
    return settled;
}

pc_status clears_decide(clear_search *search, const game_state *state, const queue_view *view,
                        move_list *decided, pc_error *error)
{
    clear_beam *beam = &search->beam;
    const planner *player = beam->player;
    int in_view = view_placements(state, view), left = pieces_left(&player->model, state);
    if (!view->more && in_view < left)
        left = in_view;
    int depth = in_view < left ? in_view : left;
    depth = depth < player->options.horizon ? depth : player->options.horizon;
    decided->count = 0;
    if (depth < 1 || playfield_height(&state->field) > NARROW_LINES)
        return PC_OK;
    bool one_clear = depth == in_view && depth < left && depth < WHOLE_CLEAR;
    TRY(clear_beam_run(beam, state, view, depth, one_clear, error));
    if (one_clear)
        return foresight_choose(beam, &search->finishes, depth, decided, error);
    bool game_ends = beam->depth == left;
    uint32_t last = best_last_node(beam, game_ends);
    clear_beam_line(beam, game_ends ? last : settled_node(beam, last), decided);
    return PC_OK;
}
