#include "query/solve/stages.h"

#include "query/solve/paths/queue_set.h"

enum { UNCHECKED_TAILS = 1 << 16 };

static piece_counts played_in(const stage_plan *plan, uint32_t number)
{
    return load_u64(key_set_key(&plan->played, number, sizeof(piece_counts)));
}

static pc_status close_stage(stage_plan *plan, stage made, job *work, pc_error *error)
{
    unsigned playable = 0;
    for (uint32_t i = made.tails.first; i < made.tails.end; i++)
        playable |=
            1u << tail_held(plan->tails[i].pieces) | 1u << tail_current(plan->tails[i].pieces);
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

static pc_status add_step(stage_plan *plan, uint32_t from, pc_piece piece, job *work,
                          pc_error *error)
{
    const stage *source = &plan->stages[from];
    uint32_t size = span_size(source->tails), first_link = plan->link_count;
    TRY(ARRAY_REACH(plan->steps, plan->step_capacity, plan->step_count, work, error));
    TRY(ARRAY_REACH(plan->links, plan->link_capacity, (size_t)first_link + size, work, error));
    TRY(ARRAY_REACH(plan->tails, plan->tail_capacity,
                    (size_t)plan->tail_count + plan->distinct.count + size, work, error));
    const wanted_tail *before = plan->tails + source->tails.first;
    wanted_tail *after = plan->tails + plan->tail_count;
    for (uint32_t i = 0; i < size; i++) {
        if (tail_held(before[i].pieces) != piece && tail_current(before[i].pieces) != piece)
            continue;
        tail rest = tail_after(before[i].pieces, piece);
        unplayed_set wanted = before[i].wanted;
        if (wanted != ANY_UNPLAYED)
            wanted &= tail_pieces(rest, source->to_go - 1);
        if (!wanted)
            continue;
        uint32_t number;
        after[plan->distinct.count] = (wanted_tail){rest, 0};
        TRY(key_set_add(&plan->distinct, &rest, sizeof rest, &number, work, error));
        after[number].wanted |= wanted;
        plan->links[plan->link_count++] = (tail_link){i, number};
    }
    if (plan->link_count > first_link)
        plan->steps[plan->step_count++] = (stage_step){from, piece, {first_link, plan->link_count}};
    return PC_OK;
}

static pc_status add_stage(stage_plan *plan, job *work, pc_error *error)
{
    piece_counts played = played_in(plan, plan->stage_count);
    stage made = {.to_go = plan->stages[0].to_go - counts_total(played),
                  .steps.first = plan->step_count};
    if (plan->tail_count > UNCHECKED_TAILS)
        TRY(job_check(work, error));
    key_set_clear(&plan->distinct, sizeof(tail));
    for (int piece = 0; piece < PC_PIECES; piece++) {
        piece_counts fewer = played - one_piece(piece);
        uint32_t from = count_of_piece(played, piece)
                            ? key_set_find(&plan->played, &fewer, sizeof fewer)
                            : NO_KEY;
        if (from != NO_KEY && bag_has(plan->stages[from].playable, piece))
            TRY(add_step(plan, from, piece, work, error));
    }
    made.steps.end = plan->step_count;
    made.tails = (span){plan->tail_count, plan->tail_count + plan->distinct.count};
    return close_stage(plan, made, work, error);
}

wanted_tail *stages_begin(stage_plan *plan, size_t count, job *work, pc_error *error)
{
    plan->tail_count = (uint32_t)count;
    return ARRAY_REACH(plan->tails, plan->tail_capacity, count, work, error) ? NULL : plan->tails;
}

pc_status stages_plan(stage_plan *plan, int to_go, job *work, pc_error *error)
{
    plan->stage_count = plan->step_count = plan->link_count = 0;
    key_set_clear(&plan->played, sizeof(piece_counts));
    uint32_t number;
    TRY(key_set_add(&plan->played, &(piece_counts){0}, sizeof(piece_counts), &number, work, error));
    TRY(close_stage(plan, (stage){.to_go = to_go, .tails = {0, plan->tail_count}}, work, error));
    while (plan->stage_count < plan->played.count)
        TRY(add_stage(plan, work, error));
    return PC_OK;
}

void stages_free(stage_plan *plan)
{
    job_free(plan->stages);
    job_free(plan->steps);
    job_free(plan->links);
    job_free(plan->tails);
    key_set_free(&plan->played);
    key_set_free(&plan->distinct);
    *plan = (stage_plan){0};
}
