/* Walks a pattern a chunk of queues at a time, one chunk to a thread, and adds up the verdicts. */
#include "pcbase/solve.h"

#include <inttypes.h>

#include "query/solve/solver.h"
#include "query/solve/stored.h"
#include "query/solve/tally.h"

/* A multiple of the counts that bags give, so that a chunk's queues share their first pieces. */
enum { CHUNK_QUEUES = 8 * 5040 };
_Static_assert((int)CHUNK_QUEUES <= (int)MAX_PLANNED_QUEUES, "a chunk is planned at once");

typedef struct {
    const pc_percent_question *question;
    const pc_pattern *pattern; /* cut */
    bitboard root;
    int to_go;
    job *work;
    stored_answer stored;
    solver *solvers; /* by worker */
    solver_queue *queues;
    size_t count, capacity;
    uint64_t first_weight;
    pc_percent_answer answer;
} census;

static void take_queues(census *all, pattern_walk *walk)
{
    bool use_hold = !all->question->avoid_hold;
    uint8_t counted = all->question->ignore_undealt ? 0 : PC_FULL_BAG;
    for (all->count = 0; all->count < all->capacity && pattern_walk_next(walk);)
        all->queues[all->count++] =
            (solver_queue){tail_of_queue(walk->queue, all->pattern->length, all->to_go, use_hold),
                           walk->end->weight, walk->end->undealt & counted, 0};
}

/* A stored count gives every queue's verdict if it is none or all, though not what each can save.
 */
static bool verdicts_are_alike(const census *all)
{
    return all->stored.counted &&
           (!all->stored.solved ||
            (all->stored.solved == pc_pattern_count(all->pattern) && !all->question->saves));
}

static pc_status decide_chunk(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    census *all = context;
    if (all->stored.orders)
        for (size_t i = first; i < end; i++)
            all->queues[i].found =
                tail_unplayed(all->queues[i].pieces, all->stored.orders, all->to_go);
    else if (verdicts_are_alike(all))
        for (size_t i = first; i < end; i++)
            all->queues[i].found = all->stored.solved ? ANY_UNPLAYED : 0;
    else
        return solver_decide(&all->solvers[worker], all->root, all->queues + first, end - first,
                             error);
    return PC_OK;
}

static void count_queue(census *all, const solver_queue *queue)
{
    const pc_percent_question *question = all->question;
    pc_percent_answer *answer = &all->answer;
    if (!answer->total.queues)
        all->first_weight = queue->weight;
    answer->evenly_weighted &= queue->weight == all->first_weight;
    tally_add(&answer->total, queue->weight);
    if (queue->found)
        tally_add(&answer->solved, queue->weight);
    uint32_t met = question->saves ? saves_met(question->saves, queue->found, queue->undealt) : 0;
    if (met) {
        tally_add(&answer->saved, queue->weight);
        tally_add(&answer->best_saves[__builtin_ctz(met)], queue->weight);
    }
    for (uint32_t rest = met; rest; rest &= rest - 1)
        tally_add(&answer->saves[__builtin_ctz(rest)], queue->weight);
    if (!question->each_queue)
        return;
    pc_piece pieces[PC_MAX_TO_GO + 1];
    tail rest = question->avoid_hold ? queue->pieces >> TAIL_BITS : queue->pieces;
    for (int i = 0; i < answer->length; i++, rest >>= TAIL_BITS)
        pieces[i] = tail_held(rest);
    question->each_queue(question->context,
                         &(pc_verdict){pieces, answer->length, queue->weight, queue->found, met});
}

static pc_status count_queues(census *all, pc_error *error)
{
    uint64_t total = pc_pattern_count(all->pattern);
    for (pattern_walk walk = pattern_walk_start(all->pattern); all->answer.total.queues < total;) {
        beam_progress so_far = {"queues", all->answer.total.queues, total};
        if (so_far.done)
            job_report(all->work, so_far.stage, so_far.done, total);
        all->solvers[0].search.progress =
            total > all->capacity ? so_far : (beam_progress){.stage = "boards"};
        take_queues(all, &walk);
        TRY(job_for(all->work, NULL, all->count, CHUNK_QUEUES, decide_chunk, all, error));
        for (size_t i = 0; i < all->count; i++)
            count_queue(all, &all->queues[i]);
    }
    return PC_OK;
}

static void answer_from_count(census *all)
{
    const pattern_node *root = &all->pattern->nodes[all->pattern->root];
    uint64_t solved = all->stored.solved;
    all->answer.total = (pc_tally){root->queues, root->weight};
    all->answer.solved = (pc_tally){solved, root->weight / root->queues * solved};
}

static pc_status take_census(pc_session *session, census *all, pc_error *error)
{
    uint64_t total = pc_pattern_count(all->pattern);
    if (total > PC_MAX_PERCENT_QUEUES)
        return FAIL(error, PC_ERR_LIMIT,
                    "the pattern has %" PRIu64 " queues of %d pieces; the limit is %" PRIu64, total,
                    all->pattern->length, PC_MAX_PERCENT_QUEUES);
    const pc_percent_question *question = all->question;
    all->answer = (pc_percent_answer){.length = all->pattern->length, .evenly_weighted = true};
    TRY(stored_look_up(session, all->root, question->board.lines, all->pattern, &all->stored,
                       error));
    if (all->stored.counted && !question->each_queue && !question->saves) {
        answer_from_count(all);
        return PC_OK;
    }
    const mover *moves;
    TRY(session_mover(session, question->board.lines, &moves, error));
    size_t threads = (size_t)all->work->limits.threads;
    all->capacity = min_size(total, threads * CHUNK_QUEUES);
    all->queues = job_alloc(all->work, all->capacity, sizeof *all->queues, error);
    all->solvers = job_alloc(all->work, threads, sizeof *all->solvers, error);
    if (!all->queues || !all->solvers)
        return PC_ERR_MEMORY;
    for (size_t i = 0; i < threads; i++)
        all->solvers[i] =
            (solver){.search = {.moves = moves, .work = all->work}, .saves = question->saves};
    pc_status status = count_queues(all, error);
    for (size_t i = 0; i < threads; i++)
        solver_free(&all->solvers[i]);
    return status;
}

pc_status pc_percent(pc_session *session, const pc_percent_question *question,
                     pc_percent_answer *answer, pc_error *error)
{
    census all = {.question = question, .work = session_job(session)};
    job_begin(all.work);
    if (!question->pattern)
        return FAIL(error, PC_ERR_INPUT, "the question has no pattern");
    TRY(board_accept(question->board, &all.root, error));
    all.to_go = board_to_go(all.root, question->board.lines);
    pc_pattern *cut;
    TRY(pattern_for_clear(question->pattern, all.to_go, !question->avoid_hold, &cut, error));
    all.pattern = cut;
    pc_status status = take_census(session, &all, error);
    if (status == PC_OK)
        *answer = all.answer;
    job_free(all.stored.orders);
    job_free(all.queues);
    job_free(all.solvers);
    pc_pattern_free(cut);
    return status;
}
