#include "query/solve/stages.h"

#include "query/solve/paths/queue_set.h"

enum { UNCHECKED_TAILS = 1 << 16 };

static piece_counts played_in(const stage_plan *plan, uint32_t number)
{
    return load_u64(key_set_key(&plan->played, number, sizeof(piece_counts)));
}

static suffix *suffixes_of(const stage_plan *plan, int length)
{
    return plan->suffixes + plan->first_suffix[length];
}

static uint16_t *number_for(const stage_plan *plan, uint16_t rest, pc_piece before)
{
    return &plan->numbers[(size_t)rest * (PC_NO_PIECE + 1) + before];
}

/* Makes room in `numbers` for the suffixes of this length. */
static pc_status reach_numbers(stage_plan *plan, int length, job *work, pc_error *error)
{
    size_t count = plan->first_suffix[length + 1] - plan->first_suffix[length];
    size_t needed = count * (PC_NO_PIECE + 1);
    if (needed <= plan->number_capacity)
        return PC_OK;
    job_free(plan->numbers);
    plan->numbers = job_alloc(work, needed, sizeof *plan->numbers, error);
    plan->number_capacity = plan->numbers ? needed : 0;
    return plan->numbers ? PC_OK : PC_ERR_MEMORY;
}

/* Numbers the queues' last `length` pieces, from the numbers of one piece fewer. */
static pc_status lengthen_suffixes(stage_plan *plan, int length, int to_go, job *work,
                                   pc_error *error)
{
    uint32_t first = plan->first_suffix[length], count = 0;
    TRY(reach_numbers(plan, length - 1, work, error));
    TRY(ARRAY_REACH(plan->suffixes, plan->suffix_capacity, (size_t)first + plan->tail_count, work,
                    error));
    const suffix *shorter = suffixes_of(plan, length - 1);
    suffix *made = suffixes_of(plan, length);
    for (uint32_t i = 0; i < plan->tail_count; i++) {
        uint16_t rest = plan->tails[i].to_come;
        pc_piece piece = tail_held(plan->queues[i].pieces >> TAIL_BITS * (to_go + 1 - length));
        uint16_t *number = number_for(plan, rest, piece);
        if (*number >= count || made[*number].rest != rest || made[*number].first != piece) {
            made[count] = (suffix){rest, piece, shorter[rest].pieces | 1u << piece};
            *number = (uint16_t)count++;
        }
        plan->tails[i].to_come = *number;
    }
    plan->first_suffix[length + 1] = first + count;
    return PC_OK;
}

static pc_status read_queues(stage_plan *plan, int to_go, job *work, pc_error *error)
{
    TRY(ARRAY_REACH(plan->tails, plan->tail_capacity, (size_t)plan->tail_count, work, error));
    TRY(ARRAY_REACH(plan->suffixes, plan->suffix_capacity, (size_t)0, work, error));
    for (uint32_t i = 0; i < plan->tail_count; i++)
        plan->tails[i] = (stage_tail){0, tail_held(plan->queues[i].pieces), plan->queues[i].wanted};
    plan->suffixes[0] = (suffix){0};
    plan->first_suffix[1] = 1;
    for (int length = 1; length <= to_go; length++)
        TRY(lengthen_suffixes(plan, length, to_go, work, error));
    return PC_OK;
}

static pc_status close_stage(stage_plan *plan, stage made, job *work, pc_error *error)
{
    const suffix *suffixes = suffixes_of(plan, made.to_go);
    unsigned playable = 0;
    for (uint32_t i = made.tails.first; i < made.tails.end; i++)
        playable |= 1u << plan->tails[i].held | 1u << suffixes[plan->tails[i].to_come].first;
    made.playable = playable & PC_FULL_BAG;
    TRY(ARRAY_REACH(plan->stages, plan->stage_capacity, plan->stage_count, work, error));
    piece_counts played = played_in(plan, plan->stage_count);
    plan->stages[plan->stage_count++] = made;
    plan->tail_count = made.tails.end;
    for (int piece = 0; piece < PC_PIECES && made.to_go > LAST_STAGE_TO_GO; piece++) {
        piece_counts more = played + one_piece(piece);
        uint32_t number;
        if (bag_has(made.playable, piece))
            TRY(key_set_add(&plan->played, &more, sizeof more, &number, work, error));
    }
    return PC_OK;
}

/* Adds the tails that the step makes to those of the stage being made. */
static pc_status add_step(stage_plan *plan, uint32_t from, pc_piece piece, span *tails, job *work,
                          pc_error *error)
{
    const stage *source = &plan->stages[from];
    uint32_t size = span_size(source->tails), first_link = plan->link_count;
    TRY(ARRAY_REACH(plan->steps, plan->step_capacity, plan->step_count, work, error));
    TRY(ARRAY_REACH(plan->links, plan->link_capacity, (size_t)first_link + size, work, error));
    TRY(ARRAY_REACH(plan->tails, plan->tail_capacity, (size_t)tails->end + size, work, error));
    const stage_tail *before = plan->tails + source->tails.first;
    const suffix *suffixes = suffixes_of(plan, source->to_go);
    const suffix *shorter = suffixes_of(plan, source->to_go - 1);
    stage_tail *after = plan->tails + tails->first;
    tail_link *link = plan->links + first_link;
    uint32_t count = span_size(*tails);
    for (uint32_t i = 0; i < size; i++) {
        suffix coming = suffixes[before[i].to_come];
        if (before[i].held != piece && coming.first != piece)
            continue;
        pc_piece held = before[i].held ^ coming.first ^ piece;
        unplayed_set wanted = before[i].wanted & (shorter[coming.rest].pieces | 1u << held);
        if (!wanted)
            continue;
        uint16_t *number = number_for(plan, coming.rest, held);
        if (*number >= count || after[*number].to_come != coming.rest ||
            after[*number].held != held) {
            after[count] = (stage_tail){coming.rest, held, 0};
            *number = (uint16_t)count++;
        }
        after[*number].wanted |= wanted;
        *link++ = (tail_link){(uint16_t)i, *number};
    }
    tails->end = tails->first + count;
    plan->link_count = (uint32_t)(link - plan->links);
    if (plan->link_count > first_link)
        plan->steps[plan->step_count++] = (stage_step){from, piece, {first_link, plan->link_count}};
    return PC_OK;
}

static pc_status add_stage(stage_plan *plan, job *work, pc_error *error)
{
    piece_counts played = played_in(plan, plan->stage_count);
    stage made = {.to_go = plan->stages[0].to_go - counts_total(played),
                  .tails = {plan->tail_count, plan->tail_count},
                  .steps.first = plan->step_count};
    if (plan->tail_count > UNCHECKED_TAILS)
        TRY(job_check(work, error));
    for (int piece = 0; piece < PC_PIECES; piece++) {
        piece_counts fewer = played - one_piece(piece);
        uint32_t from = count_of_piece(played, piece)
                            ? key_set_find(&plan->played, &fewer, sizeof fewer)
                            : NO_KEY;
        if (from != NO_KEY && bag_has(plan->stages[from].playable, piece))
            TRY(add_step(plan, from, piece, &made.tails, work, error));
    }
    made.steps.end = plan->step_count;
    return close_stage(plan, made, work, error);
}

wanted_tail *stages_begin(stage_plan *plan, size_t count, job *work, pc_error *error)
{
    plan->tail_count = (uint32_t)count;
    return ARRAY_REACH(plan->queues, plan->queue_capacity, count, work, error) ? NULL
                                                                               : plan->queues;
}

pc_status stages_plan(stage_plan *plan, int to_go, job *work, pc_error *error)
{
    plan->stage_count = plan->step_count = plan->link_count = 0;
    TRY(read_queues(plan, to_go, work, error));
    key_set_clear(&plan->played, sizeof(piece_counts));
    uint32_t number;
    TRY(key_set_add(&plan->played, &(piece_counts){0}, sizeof(piece_counts), &number, work, error));
    TRY(close_stage(plan, (stage){.to_go = to_go, .tails = {0, plan->tail_count}}, work, error));
    while (plan->stage_count < plan->played.count)
        TRY(add_stage(plan, work, error));
    return PC_OK;
}

tail stages_tail(const stage_plan *plan, const stage *at, uint32_t number)
{
    stage_tail start = plan->tails[at->tails.first + number];
    tail pieces = start.held;
    for (int length = at->to_go, rest = start.to_come; length > 0; length--) {
        suffix coming = suffixes_of(plan, length)[rest];
        pieces |= (tail)coming.first << TAIL_BITS * (at->to_go + 1 - length);
        rest = coming.rest;
    }
    return pieces;
}

void stages_free(stage_plan *plan)
{
    void *blocks[] = {plan->stages, plan->steps,    plan->links,  plan->tails,
                      plan->queues, plan->suffixes, plan->numbers};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        job_free(blocks[i]);
    key_set_free(&plan->played);
    *plan = (stage_plan){0};
}
