#include "query/blitz/clear_beam.h"

#include <math.h>

#define DROPPED UINT32_MAX

enum {
    LONGEST_COMBO = 255,
    NODES_TO_SHARE = 2048, /* fewer do not repay the start of a thread */
    NODES_A_TASK = 64,
    SPARE = 2 /* candidates for each place, before the table is asked */
};

/* Where a move leads, before it is compared with the others. */
typedef struct {
    clear_node node;
    float points;
    int stratum;
} clear_offer;

static pc_status list_levels(clear_beam *beam, int depth, pc_error *error)
{
    const blitz_model *model = &beam->player->model;
    size_t most = (size_t)depth * 4 / PC_WIDTH + (size_t)3 * NARROW_LINES;
    TRY(ARRAY_REACH(beam->levels, beam->level_capacity, most, beam->player->work, error));
    score_state scored = beam->root->scored;
    for (size_t lines = 0; lines <= most; lines++) {
        struct level_step *step = &beam->levels[lines];
        if (lines && step[-1].level == scored.level) {
            *step = step[-1];
        } else {
            handling controls = model_handling(model, scored.level);
            step->level = scored.level;
            for (int height = 0; height <= NARROW_LINES; height++)
                step->air_inputs[height] = (uint8_t)lander_air_inputs(&controls, height);
        }
        scoring_lock(&model->table, &scored, 1, PC_SPIN_NONE, false);
    }
    return PC_OK;
}

/* How many pieces come before the next `piece`, from place `at`; a guess if it is hidden. */
static int wait_for(const queue_view *view, int at, pc_piece piece)
{
    for (int i = at; i < view->count; i++)
        if (view->pieces[i] == piece)
            return i - at;
    if (!view->more)
        return PC_MAX_TO_GO;
    pc_bag bag = view->bags[view->count];
    return view->count - at + (bag_has(bag, piece) ? bag_size(bag) / 2 : bag_size(bag) + 3);
}

static double multiplier(const clear_beam *beam, uint32_t lines)
{
    return beam->one_clear ? 1 : beam->levels[lines].level;
}

static double worth_of(const clear_beam *beam, const clear_state *state, int to_go)
{
    const pc_blitz_options *options = &beam->player->options;
    bool with_t = state->held == PC_T || beam->t_wait < to_go - 1;
    bool with_i = state->held == PC_I || beam->i_wait <= to_go;
    return options->alpha * multiplier(beam, state->lines + state->rows) *
           (low_worth(state_stack(state), with_t, with_i, &options->weights) +
            held_worth(state->held, &options->weights) +
            options->weights.back_to_back * state->chain);
}

double clear_beam_prospect(const clear_beam *beam, const clear_node *node)
{
    const planner *player = beam->player;
    const pc_blitz_weights *weights = &player->options.weights;
    uint32_t lines = node->state.lines + node->state.rows;
    double ahead = node->state.rows ? player->model.table.all_clear + weights->distant : 0;
    return node->rank + multiplier(beam, lines) * ahead -
           multiplier(beam, 0) * weights->line * lines;
}

static void trim(stratum *group, size_t keep)
{
    if (group->count <= keep)
        return;
    group->count = ranking_select(group->items, group->count, keep);
    double least = INFINITY;
    for (size_t i = 0; i < group->count; i++)
        least = group->items[i].rank < least ? group->items[i].rank : least;
    group->cutoff = least;
}

static pc_status take_offer(clear_beam *beam, const clear_offer *offer, pc_error *error)
{
    const clear_node *node = &offer->node;
    stratum *group = &beam->strata[offer->stratum];
    if (node->rank < group->cutoff)
        return PC_OK;
    job *work = beam->player->work;
    uint32_t known = beam->states.count, number = 0;
    TRY(key_set_add(&beam->states, &node->state, sizeof node->state, &number, work, error));
    if (beam->one_clear) {
        TRY(ARRAY_REACH(beam->edges, beam->edge_capacity, beam->edge_count, work, error));
        beam->edges[beam->edge_count++] =
            (clear_edge){node->previous, number, offer->points, node->move};
    }
    if (number < known && node->score <= beam->candidates[number].score)
        return PC_OK;
    TRY(ARRAY_REACH(beam->candidates, beam->candidate_capacity, number, work, error));
    TRY(ARRAY_REACH(group->items, group->capacity, group->count, work, error));
    beam->candidates[number] = *node;
    group->items[group->count++] = (ranked){node->rank, number};
    if (group->count > 2 * group->width * SPARE)
        trim(group, group->width * SPARE);
    return PC_OK;
}

static pc_status take_offers(void *context, const relay_load *load, pc_error *error)
{
    const clear_offer *offers = load->items;
    for (size_t i = 0; i < load->count; i++)
        TRY(take_offer(context, &offers[i], error));
    return PC_OK;
}

/* False if the move is not worth offering. */
static bool try_move(const clear_beam *beam, uint32_t from, low_stack stack, pc_move move,
                     pc_piece held, clear_offer *offer)
{
    const clear_node *parent = &beam->nodes[from];
    low_stack next = low_lock(stack, move);
    int lines = stack.rows - next.rows;
    if (!next.cells)
        next.rows = 0;
    score_state scored = {.combo = parent->state.combo, .back_to_back = parent->state.chain};
    int32_t points =
        scoring_base(&beam->player->model.table, &scored, lines, move.spin, !next.cells);
    clear_node node = {.state = {next.cells, (uint8_t)next.rows, held, scored.back_to_back > 0,
                                 (uint8_t)min_size((size_t)scored.combo, LONGEST_COMBO),
                                 parent->state.lines + (uint32_t)lines},
                       .previous = from,
                       .move = move,
                       .listed = parent->listed && stack.rows <= TABLE_ROWS};
    node.listed |= !next.cells;
    int to_go = low_to_go(next);
    node.score = parent->score + points * multiplier(beam, node.state.lines);
    node.rank = node.score + worth_of(beam, &node.state, to_go);
    int group = (to_go + STRATUM_PIECES - 1) / STRATUM_PIECES;
    if (node.rank < beam->strata[group].cutoff ||
        (next.rows && !board_may_clear(next.cells, next.rows)))
        return false;
    *offer = (clear_offer){node, (float)points, group};
    return true;
}

/* A node without rows, the root or an empty board, may aim at any height that its cells allow. */
static pc_status try_moves(const clear_beam *beam, uint32_t from, const pc_move *moves, int count,
                           relay_load *load, pc_error *error)
{
    clear_offer *offers = load->items;
    TRY(ARRAY_REACH(offers, load->capacity, load->count + (size_t)count * NARROW_LINES,
                    beam->player->work, error));
    load->items = offers;
    clear_state state = beam->nodes[from].state;
    int least = state.rows ? state.rows : (int)max_size((size_t)low_height(state.cells), 1);
    for (int rows = least; rows <= (state.rows ? state.rows : NARROW_LINES); rows++) {
        if ((rows * PC_WIDTH - __builtin_popcountll(state.cells)) % 4)
            continue;
        for (const pc_move *move = moves; move < moves + count; move++)
            if (pose_bottom(*move) + piece_shapes[move->piece][move->facing].height <= rows)
                load->count +=
                    try_move(beam, from, (low_stack){state.cells, rows}, *move,
                             move->hold ? beam->current : state.held, &offers[load->count]);
    }
    return PC_OK;
}

/* The first move comes from the route finder, so it is sure to be legal. */
static pc_status expand_root(const clear_beam *beam, relay_load *load, pc_error *error)
{
    planner *player = beam->player;
    int count =
        model_actions(&player->model, player->finder, beam->root, beam->view, player->actions);
    for (int i = 0; i < count; i++) {
        pc_move move = player->actions[i].move;
        move.hold ^= beam->root->held == PC_NO_PIECE;
        if (!move.hold || move.piece != beam->current)
            TRY(try_moves(beam, 0, &move, 1, load, error));
    }
    return PC_OK;
}

static pc_status expand(const clear_beam *beam, uint32_t from, relay_load *load, pc_error *error)
{
    pc_piece current = beam->current;
    clear_state state = beam->nodes[from].state;
    if (beam->one_clear && !state.rows)
        return PC_OK;
    int air_inputs = beam->levels[state.lines].air_inputs[low_height(state.cells)];
    for (int hold = current == PC_NO_PIECE; hold < 1 + (state.held != current); hold++) {
        pc_move moves[MAX_LANDINGS];
        int count = lander_list(&beam->air, state.cells, state.rows ? state.rows : NARROW_LINES,
                                hold ? state.held : current, air_inputs, moves);
        for (int i = 0; i < count; i++)
            moves[i].hold = hold;
        TRY(try_moves(beam, from, moves, count, load, error));
    }
    return PC_OK;
}

static pc_status make_offers(void *context, size_t first, size_t end, relay_load *load,
                             pc_error *error)
{
    const clear_beam *beam = context;
    for (size_t i = first; i < end; i++) {
        uint32_t from = (uint32_t)(beam->layers[beam->depth].first_node + i);
        TRY(from ? expand(beam, from, load, error) : expand_root(beam, load, error));
    }
    return PC_OK;
}

static bool table_speaks_for(const clear_node *node)
{
    return node->listed && node->state.rows;
}

/* Takes pcPotential's weight off the candidates that the table knows to have none, and adds to
 * `sound` those whose rank stands. */
static pc_status consult_table(clear_beam *beam, ranked *items, size_t count, pc_bag bag,
                               size_t *sound, pc_error *error)
{
    planner *player = beam->player;
    TRY(potential_batch_reserve(&beam->asked, count, player->work, error));
    potential_question *questions = beam->asked.questions;
    size_t asked = 0;
    for (size_t i = 0; i < count; i++) {
        const clear_node *node = &beam->candidates[items[i].number];
        if (table_speaks_for(node))
            questions[asked++] =
                (potential_question){state_stack(&node->state), node->state.held, false};
    }
    if (asked)
        TRY(potential_batch_answer(&beam->asked, asked, &player->potential, bag, player->work,
                                   player->one_thread, error));
    for (size_t i = 0; i < count; i++) {
        clear_node *node = &beam->candidates[items[i].number];
        if (table_speaks_for(node) && !questions++->possible)
            node->rank -= player->options.alpha * player->options.weights.pc_potential *
                          multiplier(beam, node->state.lines + node->state.rows);
        *sound += items[i].rank == node->rank;
        items[i].rank = node->rank;
    }
    return PC_OK;
}

/* Moves the best candidates to the nodes. */
static pc_status keep_best(clear_beam *beam, stratum *group, pc_bag bag, pc_error *error)
{
    trim(group, group->width * SPARE);
    size_t latest = 0, count = 0;
    for (size_t i = 0; i < group->count; i++) /* a better line to a candidate may have come later */
        if (group->items[i].rank == beam->candidates[group->items[i].number].rank)
            group->items[latest++] = group->items[i];
    ranking_sort(group->items, latest);
    for (size_t sound = 0; count < latest && sound < group->width;) {
        size_t needed = min_size(group->width - sound, latest - count);
        if (beam->player->potential.reach)
            TRY(consult_table(beam, group->items + count, needed, bag, &sound, error));
        else
            sound += needed;
        count += needed;
    }
    group->count = ranking_select(group->items, count, group->width);
    TRY(ARRAY_REACH(beam->nodes, beam->node_capacity, beam->node_count + group->count,
                    beam->player->work, error));
    for (size_t i = 0; i < group->count; i++)
        beam->nodes[beam->node_count++] = beam->candidates[group->items[i].number];
    return PC_OK;
}

/* Points the new edges at nodes instead of candidates, and drops those that lead to none. */
static void keep_edges(clear_beam *beam, clear_layer made)
{
    for (uint32_t i = 0; i < beam->states.count; i++)
        beam->candidates[i].previous = DROPPED;
    uint32_t number = (uint32_t)made.first_node;
    for (const stratum *group = beam->strata; group <= beam->strata + STRATA; group++)
        for (size_t i = 0; i < group->count; i++)
            beam->candidates[group->items[i].number].previous = number++;
    size_t kept = made.first_edge;
    for (size_t i = kept; i < beam->edge_count; i++) {
        beam->edges[kept] = beam->edges[i];
        beam->edges[kept].to = beam->candidates[beam->edges[i].to].previous;
        kept += beam->edges[kept].to != DROPPED;
    }
    beam->edge_count = kept;
}

static pc_status add_layer(clear_beam *beam, pc_error *error)
{
    const queue_view *view = beam->view;
    int at = beam->first_piece + beam->depth;
    beam->current = at < view->count ? view->pieces[at] : PC_NO_PIECE;
    beam->t_wait = wait_for(view, at + 1, PC_T);
    beam->i_wait = wait_for(view, at + 1, PC_I);
    key_set_clear(&beam->states, sizeof(clear_state));
    for (int i = 0; i <= STRATA; i++) {
        size_t width = (size_t)beam->player->options.beam;
        beam->strata[i].width = i == STRATA ? (width + 3) / 4 : width;
        beam->strata[i].count = 0;
        beam->strata[i].cutoff = -INFINITY;
    }
    clear_layer made = beam->layers[beam->depth + 1];
    size_t count = made.first_node - beam->layers[beam->depth].first_node;
    relay_loop loop = {.count = count,
                       .grain = NODES_A_TASK,
                       .one_thread = beam->player->one_thread || count < NODES_TO_SHARE,
                       .make = make_offers,
                       .take = take_offers,
                       .context = beam};
    TRY(relay_run(&beam->offers, &loop, beam->player->work, error));
    pc_bag bag = view->bags[at < view->count ? at + 1 : view->count];
    for (int i = 0; i <= STRATA; i++)
        TRY(keep_best(beam, &beam->strata[i], bag, error));
    if (beam->one_clear)
        keep_edges(beam, made);
    return PC_OK;
}

pc_status clear_beam_run(clear_beam *beam, const game_state *root, const queue_view *view,
                         int depth, bool one_clear, pc_error *error)
{
    job *work = beam->player->work;
    beam->root = root;
    beam->view = view;
    beam->one_clear = one_clear;
    beam->first_piece = root->held == PC_NO_PIECE;
    TRY(list_levels(beam, depth, error));
    TRY(ARRAY_REACH(beam->layers, beam->layer_capacity, (size_t)depth + 1, work, error));
    TRY(ARRAY_REACH(beam->nodes, beam->node_capacity, 0, work, error));
    clear_node *first = beam->nodes;
    *first = (clear_node){
        .state = {.cells = (uint64_t)playfield_board(&root->field),
                  .held = beam->first_piece ? view->pieces[0] : (pc_piece)root->held,
                  .chain = root->scored.back_to_back > 0,
                  .combo = (uint8_t)min_size((size_t)root->scored.combo, LONGEST_COMBO)}};
    TRY(potential_lists(&beam->player->potential, first->state.cells, &first->listed, error));
    beam->node_count = 1;
    beam->edge_count = 0;
    beam->layers[0] = (clear_layer){0, 0};
    beam->layers[1] = (clear_layer){1, 0};
    for (beam->depth = 0; beam->depth < depth; beam->depth++) {
        TRY(add_layer(beam, error));
        if (beam->node_count == beam->layers[beam->depth + 1].first_node)
            break;
        beam->layers[beam->depth + 2] = (clear_layer){beam->node_count, beam->edge_count};
    }
    return PC_OK;
}

void clear_beam_line(const clear_beam *beam, uint32_t node, move_list *line)
{
    line->count = 0;
    for (uint32_t at = node; at; at = beam->nodes[at].previous)
        line->count++;
    int place = line->count;
    for (uint32_t at = node; at; at = beam->nodes[at].previous)
        line->moves[--place] = beam->nodes[at].move;
    bool empty = beam->root->held == PC_NO_PIECE;
    for (int i = 0; i < line->count && empty; i++) {
        empty = line->moves[i].hold;
        line->moves[i].hold = !empty;
    }
}

void clear_beam_free(clear_beam *beam)
{
    relay_free(&beam->offers);
    potential_batch_free(&beam->asked);
    key_set_free(&beam->states);
    for (int i = 0; i <= STRATA; i++)
        job_free(beam->strata[i].items);
    job_free(beam->layers);
    job_free(beam->nodes);
    job_free(beam->edges);
    job_free(beam->candidates);
    job_free(beam->levels);
}
