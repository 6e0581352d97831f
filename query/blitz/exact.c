#include "query/blitz/exact.h"

#include "game/support/key_set.h"

enum { WINDOW = PC_BLITZ_MAX_EXACT_HORIZON + 2 };

/* A state with the pieces that its player knows; `game.next` is 0. Unused bytes are 0. */
typedef struct {
    game_state game;
    pc_piece known[WINDOW];
    uint8_t count, bag, depth;
} exact_state;

typedef struct {
    planner *player;
    bool hidden;     /* the queue goes on past what is known */
    action *actions; /* MAX_ACTIONS for each depth */
    key_set states;
    double *values;
    size_t capacity;
} exact_search;

static pc_status expect(exact_search *search, exact_state *state, double *value, pc_error *error);

/* V(s) = max over actions of R(s, a) + E V(T(s, a)). */
static pc_status maximise(exact_search *search, const exact_state *state, double *value,
                          move_list *first, pc_error *error)
{
    const blitz_model *model = &search->player->model;
    queue_view view = {state->known, NULL, state->count, search->hidden};
    action *actions = search->actions + (size_t)(state->depth - 1) * MAX_ACTIONS;
    TRY(job_check(search->player->work, error));
    int count = model_actions(model, search->player->finder, &state->game, &view, actions);
    *value = model_tops_out(model, &state->game, &view) ? -(double)model->top_out_penalty : 0;
    for (int i = 0; i < count; i++) {
        exact_state next = {state->game, .bag = state->bag, .depth = (uint8_t)(state->depth - 1)};
        double total = (double)model_apply(model, &next.game, &view, &actions[i]).points;
        next.count = (uint8_t)(state->count - next.game.next);
        memcpy(next.known, state->known + next.game.next, next.count);
        next.game.next = 0;
        double future = 0;
        if (next.depth)
            TRY(expect(search, &next, &future, error));
        if (i > 0 && total + future <= *value)
            continue;
        *value = total + future;
        if (first) {
            first->moves[0] = actions[i].move;
            first->count = 1;
        }
    }
    return PC_OK;
}

static pc_status remembered(exact_search *search, exact_state state, double *value, pc_error *error)
{
    /* Only whether there is a chain bears on the future. */
    state.game.scored.back_to_back = state.game.scored.back_to_back > 0;
    job *work = search->player->work;
    uint32_t count = search->states.count, number = 0;
    TRY(key_set_add(&search->states, &state, sizeof state, &number, work, error));
    if (number == count) {
        TRY(ARRAY_REACH(search->values, search->capacity, number, work, error));
        TRY(maximise(search, &state, value, NULL, error));
        search->values[number] = *value;
    }
    *value = search->values[number];
    return PC_OK;
}

/* Deals the pieces that come into view, as far as they can still be played. */
static pc_status expect(exact_search *search, exact_state *state, double *value, pc_error *error)
{
    pc_piece held = (pc_piece)state->game.held;
    if (!search->hidden || state->count >= state->depth + (held == PC_NO_PIECE) ||
        state->count >= model_visible(search->player->options.see, held))
        return remembered(search, *state, value, error);
    double sum = 0;
    for (int piece = 0; piece < PC_PIECES; piece++) {
        if (!bag_has(state->bag, (pc_piece)piece))
            continue;
        exact_state dealt = *state;
        dealt.known[dealt.count++] = (pc_piece)piece;
        dealt.bag = bag_deal(state->bag, (pc_piece)piece);
        TRY(expect(search, &dealt, value, error));
        sum += *value;
    }
    *value = sum / bag_size(state->bag);
    return PC_OK;
}

pc_status exact_solve(planner *player, const game_state *state, const queue_view *view,
                      double *value, move_list *first, pc_error *error)
{
    int depth = player->options.horizon;
    if (depth > PC_BLITZ_MAX_EXACT_HORIZON)
        return FAIL(error, PC_ERR_LIMIT, "the exact planner's horizon is at most %d pieces",
                    PC_BLITZ_MAX_EXACT_HORIZON);
    exact_state root = {*state, .depth = (uint8_t)depth};
    root.count = (uint8_t)(view->count <= depth ? view->count : depth + 1);
    root.bag = view->bags[root.count];
    memcpy(root.known, view->pieces, root.count);
    exact_search search = {.player = player, .hidden = view->more};
    search.actions = job_alloc(player->work, (size_t)depth * MAX_ACTIONS, sizeof(action), error);
    if (first)
        first->count = 0;
    pc_status status =
        search.actions ? maximise(&search, &root, value, first, error) : PC_ERR_MEMORY;
    key_set_free(&search.states);
    job_free(search.values);
    job_free(search.actions);
    return status;
}
