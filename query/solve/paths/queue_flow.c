#include "query/solve/paths/queue_flow.h"

/* The queues with one start. */
typedef struct {
    uint32_t first, end;
} queue_run;

typedef struct {
    queue_flow *flow;
    const queue_set *queues;
    job *work;
    key_set counts; /* of each group */
    /* The starts of one length, each at its bit, and their groups. */
    int length;
    queue_run *runs, *longer;
    uint32_t first_group, end_group;
} flow_maker;

static uint32_t whole_words(uint32_t bits)
{
    return (bits + 63) / 64;
}

static pc_status find_group(flow_maker *maker, piece_counts counts, uint32_t *number,
                            pc_error *error)
{
    queue_flow *flow = maker->flow;
    uint32_t known = maker->counts.count;
    TRY(ARRAY_REACH(flow->groups, flow->group_capacity, known, maker->work, error));
    flow->groups[known] = (start_group){0};
    return key_set_add(&maker->counts, &counts, sizeof counts, number, maker->work, error);
}

static piece_counts counts_after(const flow_maker *maker, uint32_t group, pc_piece piece)
{
    return load_u64(key_set_key(&maker->counts, group, sizeof(piece_counts))) + one_piece(piece);
}

/* Takes from `run` its first queues, which share the next piece. */
static queue_run take_longer(const flow_maker *maker, queue_run *run, pc_piece *piece)
{
    queue_run taken = {run->first, run->first + 1};
    *piece = queue_set_queue(maker->queues, taken.first)[maker->length];
    while (taken.end < run->end &&
           queue_set_queue(maker->queues, taken.end)[maker->length] == *piece)
        taken.end++;
    run->first = taken.end;
    return taken;
}

/* Notes which starts each piece can follow, and makes room for them in the longer groups. */
static pc_status plan_deals(flow_maker *maker, uint32_t number, pc_error *error)
{
    queue_flow *flow = maker->flow;
    start_group group = flow->groups[number];
    size_t words = whole_words(group.size);
    TRY(ARRAY_REACH(flow->masks, flow->mask_capacity, flow->mask_words + PC_PIECES * words,
                    maker->work, error));
    uint64_t *masks = memset(flow->masks + flow->mask_words, 0, PC_PIECES * words * sizeof *masks);
    for (uint32_t i = 0; i < group.size; i++)
        for (queue_run run = maker->runs[(size_t)64 * group.first_word + i]; run.first < run.end;) {
            pc_piece piece;
            take_longer(maker, &run, &piece);
            bitset_add(masks + piece * words, i);
        }
    for (int piece = 0; piece < PC_PIECES; piece++) {
        uint32_t count = (uint32_t)bitset_count(masks + piece * words, words), longer;
        if (!count)
            continue;
        TRY(find_group(maker, counts_after(maker, number, piece), &longer, error));
        flow->groups[number].deals[piece] =
            (group_deal){count, flow->groups[longer].size, flow->mask_words};
        flow->groups[longer].size += count;
        if (count < group.size) {
            memmove(flow->masks + flow->mask_words, masks + piece * words, words * sizeof *masks);
            flow->mask_words += words;
        }
    }
    return PC_OK;
}

static void deal_group(flow_maker *maker, uint32_t number)
{
    const start_group *groups = maker->flow->groups, *group = &groups[number];
    size_t next[PC_PIECES] = {0};
    for (int piece = 0; piece < PC_PIECES; piece++) {
        piece_counts counts = counts_after(maker, number, piece);
        if (group->deals[piece].count)
            next[piece] =
                group->deals[piece].place +
                (size_t)64 *
                    groups[key_set_find(&maker->counts, &counts, sizeof counts)].first_word;
    }
    for (uint32_t i = 0; i < group->size; i++)
        for (queue_run run = maker->runs[(size_t)64 * group->first_word + i];
             run.first < run.end;) {
            pc_piece piece;
            queue_run taken = take_longer(maker, &run, &piece);
            maker->longer[next[piece]++] = taken;
        }
}

static pc_status lengthen(flow_maker *maker, pc_error *error)
{
    queue_flow *flow = maker->flow;
    for (uint32_t number = maker->first_group; number < maker->end_group; number++)
        TRY(plan_deals(maker, number, error));
    flow->words = 0;
    for (uint32_t number = maker->end_group; number < maker->counts.count; number++) {
        flow->groups[number].first_word = (uint32_t)flow->words;
        flow->words += whole_words(flow->groups[number].size);
    }
    maker->longer = job_alloc(maker->work, 64 * flow->words, sizeof *maker->longer, error);
    if (!maker->longer)
        return PC_ERR_MEMORY;
    for (uint32_t number = maker->first_group; number < maker->end_group; number++)
        deal_group(maker, number);
    job_free(maker->runs);
    maker->runs = maker->longer;
    maker->first_group = maker->end_group;
    maker->end_group = maker->counts.count;
    return job_check(maker->work, error);
}

static row_shape shape_for(const flow_maker *maker, piece_counts played)
{
    const queue_set *queues = maker->queues;
    bool holds = queues->use_hold && counts_total(played) < queues->length;
    row_shape shape = {.sees_all = counts_total(played) + holds == queues->length};
    for (int held = holds ? 0 : PC_NO_PIECE; held < (holds ? PC_PIECES : HELD_STATES); held++) {
        piece_counts seen = played + (holds ? one_piece(held) : 0);
        uint32_t group = key_set_find(&maker->counts, &seen, sizeof seen);
        if (group == NO_KEY)
            continue;
        shape.parts[held] =
            (row_part){group, shape.words, whole_words(maker->flow->groups[group].size)};
        shape.words += shape.parts[held].words;
        shape.held |= 1 << held;
    }
    return shape;
}

/* Each start is now one whole queue. */
static pc_status place_queues(const flow_maker *maker, pc_error *error)
{
    queue_flow *flow = maker->flow;
    flow->queue_at = job_alloc(maker->work, 64 * flow->words, sizeof *flow->queue_at, error);
    flow->bit_of = job_alloc(maker->work, maker->queues->count, sizeof *flow->bit_of, error);
    flow->least_queues = job_alloc(maker->work, flow->words, sizeof *flow->least_queues, error);
    if (!flow->queue_at || !flow->bit_of || !flow->least_queues)
        return PC_ERR_MEMORY;
    for (uint32_t bit = 0; bit < 64 * flow->words; bit++) {
        queue_run run = maker->runs[bit];
        if (run.first == run.end)
            continue;
        flow->queue_at[bit] = run.first;
        flow->bit_of[run.first] = bit;
        if (bit % 64 == 0 || run.first < flow->least_queues[bit / 64])
            flow->least_queues[bit / 64] = run.first;
    }
    return PC_OK;
}

static pc_status fill_flow(flow_maker *maker, pc_error *error)
{
    queue_flow *flow = maker->flow;
    const key_set *played = &maker->queues->played;
    uint32_t root;
    TRY(find_group(maker, 0, &root, error));
    flow->groups[root].size = 1;
    maker->runs = job_alloc(maker->work, 1, sizeof *maker->runs, error);
    if (!maker->runs)
        return PC_ERR_MEMORY;
    maker->runs->end = (uint32_t)maker->queues->count;
    for (; maker->length < maker->queues->length; maker->length++)
        TRY(lengthen(maker, error));
    TRY(place_queues(maker, error));
    flow->shapes = job_alloc(maker->work, played->count, sizeof *flow->shapes, error);
    if (!flow->shapes)
        return PC_ERR_MEMORY;
    for (uint32_t i = 0; i < played->count; i++)
        flow->shapes[i] = shape_for(maker, load_u64(key_set_key(played, i, sizeof(piece_counts))));
    return PC_OK;
}

pc_status queue_flow_make(queue_flow *flow, const queue_set *queues, job *work, pc_error *error)
{
    simd_set best = simd_choose();
    *flow = (queue_flow){.step = *SIMD_PICK(flow_step, best)};
    flow_maker maker = {.flow = flow, .queues = queues, .work = work, .end_group = 1};
    pc_status status = fill_flow(&maker, error);
    key_set_free(&maker.counts);
    job_free(maker.runs);
    return status;
}

void queue_flow_free(queue_flow *flow)
{
    job_free(flow->groups);
    job_free(flow->shapes);
    job_free(flow->masks);
    job_free(flow->queue_at);
    job_free(flow->bit_of);
    job_free(flow->least_queues);
    *flow = (queue_flow){0};
}

void queue_flow_start(const queue_flow *flow, uint64_t *row)
{
    /* At most one piece has been seen, so each group is one start. */
    for (uint32_t word = 0; word < flow->shapes->words; word++)
        row[word] = 1;
}
