#include "query/blitz/foresight.h"

#include <math.h>

enum { MOST_DEALS = 7 * 6 * 5 * 4 /* from a fresh bag */, MOST_WAYS = 1 << FINISH_PIECES };

/* An order in which hold lets a deal be played, and the piece that it leaves. */
typedef struct {
    uint16_t order;
    uint8_t left;
} way;

typedef struct {
    const clear_beam *beam;
    finish_memo *finishes;
    int depth, hidden;
    size_t deal_counts[FINISH_PIECES + 1]; /* by the number of pieces dealt */
    way ways[PC_PIECES][MOST_DEALS][MOST_WAYS];
    /* For each node of a layer, what is still to be gained in each deal that it can tell apart. */
    float *values, *later;
    uint32_t sure_clear; /* the best node that has cleared, or 0 */
    double sure_worth;
} backup;

/* Deal number `number` in three bits a piece. Deals that start alike come in equal runs. */
static unsigned nth_deal(const backup *pass, pc_bag bag, size_t number)
{
    unsigned deal = 0;
    for (int dealt = 1; dealt <= pass->hidden; dealt++) {
        size_t run = pass->deal_counts[pass->hidden] / pass->deal_counts[dealt];
        unsigned left = bag;
        for (; number >= run; number -= run)
            left &= left - 1;
        deal |= (unsigned)__builtin_ctz(left) << 3 * (dealt - 1);
        bag = bag_deal(bag, (pc_piece)__builtin_ctz(left));
    }
    return deal;
}

static void list_ways(backup *pass, pc_bag bag)
{
    for (size_t number = 0; number < pass->deal_counts[pass->hidden]; number++) {
        unsigned deal = nth_deal(pass, bag, number);
        for (int held = 0; held < PC_PIECES; held++)
            for (int holds = 0; holds < 1 << pass->hidden; holds++) {
                way played = {0, (uint8_t)held};
                for (int i = 0; i < pass->hidden; i++) {
                    pc_piece current = deal >> 3 * i & 7;
                    bool hold = holds >> i & 1;
                    played = (way){(uint16_t)(played.order * 7 + (hold ? played.left : current)),
                                   hold ? current : played.left};
                }
                pass->ways[held][number][holds] = played;
            }
    }
}

static size_t deals_at(const backup *pass, int layer)
{
    return pass->deal_counts[layer < pass->hidden ? layer : pass->hidden];
}

/* A leaf of the last layer counts as seeing all its hidden pieces. */
static size_t width_at(const backup *pass, int layer)
{
    return deals_at(pass, layer == pass->depth ? FINISH_PIECES : layer);
}

static void fill(float *values, size_t count, double value)
{
    for (size_t i = 0; i < count; i++)
        values[i] = (float)value;
}

static pc_status value_finish(backup *pass, const clear_state *state, float *values,
                              pc_error *error)
{
    const planner *player = pass->beam->player;
    const pc_blitz_weights *weights = &player->options.weights;
    uint32_t lines = state->lines + state->rows;
    const uint8_t *grades = NULL;
    TRY(finish_grades(pass->finishes, state_stack(state),
                      pass->beam->levels[lines - 1].air_inputs[state->rows], state->chain, &grades,
                      error));
    if (!grades)
        return PC_OK;
    float unit = (float)finish_unit(pass->finishes), worths[PC_PIECES];
    for (int piece = 0; piece < PC_PIECES; piece++)
        worths[piece] = (float)held_worth((pc_piece)piece, weights) - unit;
    float cleared = (float)(player->model.table.all_clear - weights->line * lines);
    bool possible = false;
    for (size_t deal = 0; deal < pass->deal_counts[pass->hidden]; deal++) {
        float best = -INFINITY;
        const way *ways = pass->ways[state->held][deal];
        for (int i = 0; i < 1 << pass->hidden; i++) {
            uint8_t grade = grades[ways[i].order];
            float worth = grade ? (float)grade * unit + worths[ways[i].left] : -INFINITY;
            best = worth > best ? worth : best;
        }
        possible |= best > -INFINITY;
        values[deal] = cleared + (best > -INFINITY ? best : (float)weights->miss);
    }
    if (!possible)
        fill(values, pass->deal_counts[pass->hidden], -INFINITY);
    return PC_OK;
}

/* The value of stopping at a node: minus infinity unless it has cleared or is in the last layer. */
static pc_status value_stop(backup *pass, int layer, uint32_t number, float *values,
                            pc_error *error)
{
    const clear_node *node = &pass->beam->nodes[number];
    fill(values, width_at(pass, layer), -INFINITY);
    if (node->state.rows && layer < pass->depth)
        return PC_OK;
    if (node->state.rows && low_to_go(state_stack(&node->state)) <= FINISH_PIECES)
        return value_finish(pass, &node->state, values, error);
    double prospect = clear_beam_prospect(pass->beam, node);
    fill(values, width_at(pass, layer), prospect - node->score);
    if (!node->state.rows && prospect > pass->sure_worth) {
        pass->sure_clear = number;
        pass->sure_worth = prospect;
    }
    return PC_OK;
}

/* Averages each node's values over the pieces that the layer before has yet to see. */
static void forget_pieces(float *values, size_t count, size_t run)
{
    for (size_t i = 0; i < count && run > 1; i++) {
        float sum = 0;
        for (size_t j = 0; j < run; j++)
            sum += values[i * run + j];
        values[i] = sum / (float)run;
    }
}

static void take_better(float *restrict values, const float *restrict after, size_t count,
                        float points)
{
    for (size_t i = 0; i < count; i++)
        values[i] = after[i] + points > values[i] ? after[i] + points : values[i];
}

static pc_status back_up_layer(backup *pass, int layer, pc_error *error)
{
    const clear_beam *beam = pass->beam;
    const clear_layer *here = &beam->layers[layer];
    size_t width = width_at(pass, layer), count = here[1].first_node - here->first_node;
    job_free(pass->later);
    pass->later = pass->values;
    pass->values = job_alloc(beam->player->work, count * width, sizeof(float), error);
    if (!pass->values)
        return PC_ERR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        if (i % 256 == 0)
            TRY(job_check(beam->player->work, error));
        TRY(value_stop(pass, layer, (uint32_t)(here->first_node + i), pass->values + i * width,
                       error));
    }
    for (size_t i = here[1].first_edge; pass->later && i < here[2].first_edge; i++) {
        const clear_edge *edge = &beam->edges[i];
        take_better(pass->values + (edge->from - here->first_node) * width,
                    pass->later + (edge->to - here[1].first_node) * width, width, edge->points);
    }
    size_t before = deals_at(pass, layer - 1);
    forget_pieces(pass->values, count * before, width / before);
    return PC_OK;
}

static pc_status choose(backup *pass, move_list *line, pc_error *error)
{
    const clear_beam *beam = pass->beam;
    for (size_t i = beam->layers[beam->depth].first_node; i < beam->node_count; i++) {
        int to_go = low_to_go(state_stack(&beam->nodes[i].state));
        if (to_go && to_go <= FINISH_PIECES && beam->depth == pass->depth)
            pass->hidden = to_go;
    }
    pc_bag bag = beam->view->bags[beam->view->count];
    for (int dealt = 0; dealt <= pass->hidden; dealt++)
        pass->deal_counts[dealt] = bag_deal_count(bag, dealt);
    list_ways(pass, bag);
    for (int layer = beam->depth; layer > 0; layer--)
        TRY(back_up_layer(pass, layer, error));
    /* Float sums are a little off, and a sure thing should win a tie. */
    double best = pass->sure_worth + 1;
    uint32_t chosen = pass->sure_clear;
    for (uint32_t node = 1; node < beam->layers[2].first_node; node++)
        if (beam->nodes[node].score + pass->values[node - 1] > best) {
            best = beam->nodes[node].score + pass->values[node - 1];
            chosen = node;
        }
    clear_beam_line(beam, chosen, line);
    return PC_OK;
}

pc_status foresight_choose(const clear_beam *beam, finish_memo *finishes, int depth,
                           move_list *line, pc_error *error)
{
    line->count = 0;
    if (beam->depth == 0)
        return PC_OK;
    backup *pass = job_alloc(beam->player->work, 1, sizeof *pass, error);
    if (!pass)
        return PC_ERR_MEMORY;
    pass->beam = beam;
    pass->finishes = finishes;
    pass->depth = depth;
    pass->sure_worth = -INFINITY;
    pc_status status = choose(pass, line, error);
    job_free(pass->values);
    job_free(pass->later);
    job_free(pass);
    return status;
}
