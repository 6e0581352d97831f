#include "query/blitz/beam.h"

#include <math.h>

#include "game/support/key_set.h"
#include "query/blitz/board_features.h"
#include "query/blitz/ranking.h"

#define NO_LINK UINT32_MAX

/* A move and the one before it: all that is kept of earlier layers. */
typedef struct {
    pc_move move;
    uint32_t previous;
} beam_link;

typedef struct {
    game_state game;
    int64_t score;
    double quality; /* H */
    beam_link last;
} beam_state;

typedef struct {
    beam_state *states;
    size_t count, capacity;
} state_list;

typedef struct {
    planner *player;
    const pc_blitz_options *options;
    const queue_view *view;
    double scale; /* of H; at the root's level, or a poor board would shun the next level */
    state_list frontier, candidates;
    key_set keys; /* of the candidates */
    ranked *ranks;
    beam_link *links;
    size_t rank_capacity, link_count, link_capacity;
    double best_rank; /* of the lines that have ended */
    uint32_t best_link;
} beam;

static double rank_of(const beam *search, const beam_state *state)
{
    return (double)state->score + search->scale * state->quality;
}

/* States with one key are merged. That loses nothing unless features stand in for the board. */
static game_state key_of(const beam *search, const game_state *game, const features *board)
{
    game_state merged = *game;
    merged.scored.back_to_back = game->scored.back_to_back > 0;
    if (search->options->compress) {
        memset(&merged.field, 0, sizeof merged.field);
        memcpy(&merged.field, board, sizeof *board);
    }
    return merged;
}

static pc_status offer(beam *search, beam_state *state, pc_error *error)
{
    planner *player = search->player;
    features board = features_of(&state->game.field);
    if (search->options->weights.pc_potential != 0) {
        bool possible = false;
        TRY(potential_of(&player->potential, &state->game.field,
                         search->view->bags[state->game.next], (pc_piece)state->game.held,
                         &possible, error));
        board.pc_potential = possible;
    }
    state->quality = features_worth(&board, &search->options->weights);
    game_state merged = key_of(search, &state->game, &board);
    state_list *list = &search->candidates;
    uint32_t number = 0;
    TRY(key_set_add(&search->keys, &merged, sizeof merged, &number, player->work, error));
    if (number == list->count) {
        TRY(ARRAY_REACH(list->states, list->capacity, list->count, player->work, error));
        list->states[list->count++] = *state;
    } else if (state->score > list->states[number].score) {
        list->states[number] = *state;
    }
    return PC_OK;
}

static void end_line(beam *search, double rank, uint32_t link)
{
    if (rank > search->best_rank) {
        search->best_rank = rank;
        search->best_link = link;
    }
}

/* A frontier state's `last.previous` is its own link. */
static pc_status expand(beam *search, const beam_state *from, pc_error *error)
{
    planner *player = search->player;
    const blitz_model *model = &player->model;
    TRY(job_check(player->work, error));
    int count = model_actions(model, player->finder, &from->game, search->view, player->actions);
    if (count == 0) {
        /* A top-out keeps its H, or it would look better than any poor board that lives on. */
        bool lost = model_tops_out(model, &from->game, search->view);
        end_line(search,
                 lost ? rank_of(search, from) - (double)model->top_out_penalty
                      : (double)from->score,
                 from->last.previous);
    }
    for (int i = 0; i < count; i++) {
        beam_state next = *from;
        next.score += model_apply(model, &next.game, search->view, &player->actions[i]).points;
        next.last.move = player->actions[i].move;
        TRY(offer(search, &next, error));
    }
    return PC_OK;
}

/* Only states with the same pieces and chains are compared, and only with the best few. */
static bool dominated(const beam *search, const beam_state *state)
{
    enum { RIVALS = 64 };
    for (size_t i = 0; i < min_size(search->frontier.count, RIVALS); i++) {
        const beam_state *rival = &search->frontier.states[i];
        if (rival->game.held == state->game.held && rival->game.next == state->game.next &&
            rival->game.scored.combo >= state->game.scored.combo &&
            rival->game.scored.back_to_back >= state->game.scored.back_to_back &&
            rival->score >= state->score && rival->game.tick <= state->game.tick &&
            rival->quality >= state->quality + search->options->threshold)
            return true;
    }
    return false;
}

static pc_status keep(beam *search, beam_state state, pc_error *error)
{
    job *work = search->player->work;
    state_list *frontier = &search->frontier;
    TRY(ARRAY_REACH(search->links, search->link_capacity, search->link_count, work, error));
    TRY(ARRAY_REACH(frontier->states, frontier->capacity, frontier->count, work, error));
    search->links[search->link_count] = state.last;
    state.last.previous = (uint32_t)search->link_count++;
    frontier->states[frontier->count++] = state;
    return PC_OK;
}

static pc_status prune(beam *search, bool game_ends, pc_error *error)
{
    size_t count = search->candidates.count, width = (size_t)search->options->beam;
    TRY(ARRAY_REACH(search->ranks, search->rank_capacity, count, search->player->work, error));
    for (size_t i = 0; i < count; i++) {
        beam_state *state = &search->candidates.states[i];
        if (game_ends)
            state->quality = 0;
        search->ranks[i] = (ranked){rank_of(search, state), (uint32_t)i};
    }
    count = ranking_select(search->ranks, count, search->options->dominance ? 4 * width : width);
    ranking_sort(search->ranks, count);
    search->frontier.count = 0;
    for (size_t i = 0; i < count && search->frontier.count < width; i++) {
        const beam_state *state = &search->candidates.states[search->ranks[i].number];
        if (!search->options->dominance || !dominated(search, state))
            TRY(keep(search, *state, error));
    }
    return PC_OK;
}

static pc_status run(beam *search, const game_state *root, int depth, pc_error *error)
{
    state_list *frontier = &search->frontier;
    TRY(ARRAY_REACH(frontier->states, frontier->capacity, 0, search->player->work, error));
    frontier->states[frontier->count++] = (beam_state){.game = *root, .last.previous = NO_LINK};
    bool game_ends = depth >= model_pieces_left(&search->player->model, root, 1) ||
                     (!search->view->more && depth >= view_placements(root, search->view));
    for (int layer = 1; layer <= depth && frontier->count; layer++) {
        search->candidates.count = 0;
        key_set_clear(&search->keys, sizeof(game_state));
        for (size_t i = 0; i < frontier->count; i++)
            TRY(expand(search, &frontier->states[i], error));
        TRY(prune(search, game_ends && layer == depth, error));
    }
    if (frontier->count)
        end_line(search, rank_of(search, frontier->states), frontier->states->last.previous);
    return PC_OK;
}

pc_status beam_solve(planner *player, const pc_blitz_options *options, const game_state *state,
                     const queue_view *view, int depth, move_list *line, pc_error *error)
{
    beam search = {.player = player,
                   .options = options,
                   .view = view,
                   .scale = options->alpha * state->scored.level,
                   .best_rank = -INFINITY,
                   .best_link = NO_LINK};
    pc_status status = run(&search, state, depth, error);
    line->count = 0;
    for (uint32_t at = search.best_link; at != NO_LINK; at = search.links[at].previous)
        line->count++;
    int place = line->count;
    for (uint32_t at = search.best_link; at != NO_LINK; at = search.links[at].previous)
        line->moves[--place] = search.links[at].move;
    key_set_free(&search.keys);
    job_free(search.frontier.states);
    job_free(search.candidates.states);
    job_free(search.ranks);
    job_free(search.links);
    return status;
}
