#include "query/openers/setup_list.h"

#include <math.h>
#include <stdlib.h>

pc_status setup_list_start(setup_list *list, const pc_setup_query *query, size_t wanted,
                           pc_error *error)
{
    unsigned measured = ((1u << CHEAP_MEASURES) - 1) | (query->saves != NULL) << PC_BY_SAVE |
                        (query->see != 0) << PC_BY_SEE | query->score << PC_BY_SCORE;
    unsigned listed = 0;
    int count = 0;
    for (int i = 0; i < query->order_count + PC_SETUP_MEASURES; i++) {
        bool asked = i < query->order_count;
        unsigned measure = asked ? query->order[i] : (unsigned)(i - query->order_count);
        if (measure >= PC_SETUP_MEASURES ||
            ((asked || query->least[measure] > 0) && !(measured >> measure & 1)))
            return FAIL(error, PC_ERR_INPUT,
                        "setups are ranked or filtered only by what is measured");
        if (!(listed >> measure & 1))
            list->bar.order[count++] = (uint8_t)measure;
        listed |= 1u << measure;
    }
    list->bar.least = query->least;
    list->wanted = measured >> CHEAP_MEASURES ? max_size(wanted, query->shortlist) : wanted;
    return PC_OK;
}

static int by_rank(const void *first, const void *second, void *order)
{
    const entrant *a = first, *b = second;
    for (int i = 0; i < PC_SETUP_MEASURES; i++) {
        int measure = ((const uint8_t *)order)[i];
        if (a->measures[measure] != b->measures[measure])
            return a->measures[measure] > b->measures[measure] ? -1 : 1;
    }
    int by_board = compare_u64(&a->setup.board.low, &b->setup.board.low);
    return by_board ? by_board : compare_u64(&a->pieces, &b->pieces);
}

static bool passes_filters(const setup_bar *bar, const entrant *one, int measures)
{
    bool passes = one->clear.solved != 0;
    for (int measure = 0; measure < measures; measure++)
        passes &= one->measures[measure] >= bar->least[measure];
    return passes;
}

void setup_list_settle(setup_list *list, int measures)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (passes_filters(&list->bar, &list->entrants[i], measures))
            list->entrants[kept++] = list->entrants[i];
    if (kept)
        qsort_r(list->entrants, kept, sizeof *list->entrants, by_rank, list->bar.order);
    list->count = min_size(kept, list->wanted);
    list->bar.is_full = list->count == list->wanted;
    if (list->bar.is_full)
        list->bar.last = list->entrants[list->count - 1];
}

setup_bar setup_list_bar(setup_list *list)
{
    pthread_mutex_lock(&list->lock);
    setup_bar bar = list->bar;
    pthread_mutex_unlock(&list->lock);
    return bar;
}

pc_status setup_list_add(setup_list *list, const entrant *one, setup_bar *bar, job *work,
                         pc_error *error)
{
    pthread_mutex_lock(&list->lock);
    pc_status status = ARRAY_REACH(list->entrants, list->capacity, list->count, work, error);
    if (status == PC_OK)
        list->entrants[list->count++] = *one;
    if (list->count >= list->wanted + list->wanted / 2)
        setup_list_settle(list, CHEAP_MEASURES);
    *bar = list->bar;
    pthread_mutex_unlock(&list->lock);
    return status;
}

bool setup_bar_admits(const setup_bar *bar, entrant *one)
{
    one->measures[PC_BY_OVERALL] = (double)one->clear.solved / (double)bar->deals;
    one->measures[PC_BY_BUILD] = (double)one->clear.total / (double)bar->deals;
    one->measures[PC_BY_CLEAR] = (double)one->clear.solved / (double)one->clear.total;
    return passes_filters(bar, one, CHEAP_MEASURES) &&
           (!bar->is_full || by_rank(one, &bar->last, (void *)bar->order) < 0);
}

uint64_t setup_bar_least_clears(const setup_bar *bar, uint64_t built)
{
    const double rounding = 1 - 1e-12;
    double least = fmax(bar->least[PC_BY_OVERALL] * (double)bar->deals,
                        bar->least[PC_BY_CLEAR] * (double)built);
    for (const uint8_t *measure = bar->order; bar->is_full; measure++) {
        if (*measure == PC_BY_BUILD && built != bar->last.clear.total)
            break;
        if (*measure == PC_BY_OVERALL || *measure == PC_BY_CLEAR) {
            uint64_t whole = *measure == PC_BY_CLEAR ? built : bar->deals;
            least = fmax(least, bar->last.measures[*measure] * (double)whole);
            break;
        }
    }
    return (uint64_t)ceil(least * rounding);
}
