/* pc_cover: the pattern is walked a block of queues at a time, so memory does not grow with it. */
#include <inttypes.h>

#include "query/solve/paths/assembly.h"
#include "query/solve/paths/glue.h"

enum { BLOCK_QUEUES = 1 << 14 };

#define MAX_COVER_QUEUES (UINT64_C(1) << 32)

typedef struct {
    const pc_cover_question *question;
    job *work;
    assembler *maker;
    size_t entries;
    tiling_list ways;
    size_t *first_way; /* entry i has ways first_way[i] .. first_way[i + 1] - 1 */
    bit_matrix builds; /* a row for each entry, then the two below */
    uint64_t *any, *all;
    bool *flags;
    pc_cover_count *counts;
} cover_run;

static pc_status add_mirror(cover_run *run, pc_error *error)
{
    for (size_t i = run->first_way[run->entries - 1]; i < run->first_way[run->entries]; i++) {
        tiling mirror = tiling_mirror(&run->ways.items[i]);
        TRY(tiling_list_add(&run->ways, &mirror, run->work, error));
    }
    run->first_way[++run->entries] = run->ways.count;
    return PC_OK;
}

static pc_status read_setups(cover_run *run, pc_error *error)
{
    const pc_cover_question *question = run->question;
    for (size_t i = 0; i < question->setup_count; i++) {
        TRY(job_check(run->work, error));
        pc_status status = glue_text(question->setups[i], run->work, &run->ways, error);
        if (status != PC_OK) {
            error_prefix(error, "setup %zu", i + 1);
            return status;
        }
        run->first_way[++run->entries] = run->ways.count;
        if (question->mirror)
            TRY(add_mirror(run, error));
    }
    return PC_OK;
}

/* Each queue of the block stands for the whole queues that start with it. */
static uint64_t weigh(const queue_set *block, const uint64_t *members, bool even)
{
    if (even)
        return bitset_count(members, block->words) * block->continuations[0];
    uint64_t weight = 0;
    FOR_EACH_BIT (i, members, block->words)
        weight += block->continuations[i];
    return weight;
}

static pc_status cover_entry(cover_run *run, const queue_set *block, size_t entry, pc_error *error)
{
    uint64_t *builds = matrix_row(&run->builds, entry);
    for (size_t i = run->first_way[entry]; i < run->first_way[entry + 1]; i++) {
        TRY(job_check(run->work, error));
        TRY(assembler_load(run->maker, &run->ways.items[i], &run->question->conditions, error));
        TRY(assembler_serve(run->maker, block, builds, error));
    }
    for (size_t i = 0; i < block->words; i++) {
        if (run->question->priority)
            builds[i] &= ~run->any[i];
        run->any[i] |= builds[i];
        run->all[i] = entry ? run->all[i] & builds[i] : builds[i];
    }
    return PC_OK;
}

static pc_status report_queues(cover_run *run, const queue_set *block, pc_error *error)
{
    const pc_cover_question *question = run->question;
    for (size_t i = 0; i < block->count; i++) {
        for (size_t entry = 0; entry < run->entries; entry++)
            run->flags[entry] = bitset_has(matrix_row(&run->builds, entry), i);
        if (!question->each_queue(question->context, queue_set_queue(block, i), block->length,
                                  run->flags))
            return FAIL(error, PC_ERR_STOPPED, "stopped by the caller");
    }
    return PC_OK;
}

static pc_status cover_block(cover_run *run, const queue_set *block, pc_error *error)
{
    bool even = true;
    for (size_t i = 1; i < block->count; i++)
        even &= block->continuations[i] == block->continuations[0];
    memset(run->builds.bits, 0, run->builds.rows * run->builds.words * sizeof *run->builds.bits);
    for (size_t entry = 0; entry < run->entries; entry++) {
        TRY(cover_entry(run, block, entry, error));
        run->counts[entry].covered += weigh(block, matrix_row(&run->builds, entry), even);
        run->counts[entry].any += weigh(block, run->any, even);
        run->counts[entry].all += weigh(block, run->all, even);
    }
    return run->question->each_queue ? report_queues(run, block, error) : PC_OK;
}

/* How many pieces of a queue matter. */
static int useful_length(const cover_run *run)
{
    const pc_cover_question *question = run->question;
    int length = question->each_queue ? question->pattern->length : 0;
    for (size_t i = 0; i < run->ways.count; i++) {
        int used = run->ways.items[i].count + (question->avoid_hold ? 0 : 1);
        length = used > length ? used : length;
    }
    return length < question->pattern->length ? length : question->pattern->length;
}

/* Of each piece, the most that any setup has. */
static piece_counts useful_counts(const cover_run *run)
{
    piece_counts most = 0;
    for (const tiling *way = run->ways.items; way < run->ways.items + run->ways.count; way++) {
        piece_counts used = 0;
        for (int i = 0; i < way->count; i++) {
            used += one_piece(way->tiles[i].piece);
            most += counts_beyond(used, most) ? one_piece(way->tiles[i].piece) : 0;
        }
    }
    return most;
}

static pc_status count_first_pieces(const pc_pattern *pattern, int length, uint64_t *count,
                                    pc_error *error)
{
    pc_pattern *cut;
    TRY(pattern_cut(pattern, length, &cut, error));
    *count = pc_pattern_count(cut);
    pc_pattern_free(cut);
    if (*count > MAX_COVER_QUEUES)
        return FAIL(error, PC_ERR_LIMIT,
                    "the pattern has %" PRIu64 " queues of %d pieces; cover takes at most %" PRIu64,
                    *count, length, MAX_COVER_QUEUES);
    return PC_OK;
}

static pc_status cover_pattern(cover_run *run, pc_error *error)
{
    /* A walk that stops early ends on the nodes that count each queue's continuations. */
    pc_pattern shortened = *run->question->pattern;
    shortened.length = useful_length(run);
    uint64_t count;
    TRY(count_first_pieces(run->question->pattern, shortened.length, &count, error));
    TRY(matrix_new(&run->builds, run->entries + 2, min_size(count, BLOCK_QUEUES), run->work,
                   error));
    run->any = matrix_row(&run->builds, run->entries);
    run->all = matrix_row(&run->builds, run->entries + 1);
    piece_counts most = useful_counts(run);
    pattern_walk walk = pattern_walk_start(&shortened);
    for (uint64_t done = 0; done < count; done += BLOCK_QUEUES) {
        job_report(run->work, "queues", done, count);
        queue_set block;
        pc_status status = queue_set_of_walk(&block, &walk, min_size(count - done, BLOCK_QUEUES),
                                             !run->question->avoid_hold, most, run->work, error);
        if (status == PC_OK)
            status = cover_block(run, &block, error);
        queue_set_free(&block);
        TRY(status);
    }
    return PC_OK;
}

static pc_status run_cover(cover_run *run, pc_cover_count *counts, pc_error *error)
{
    size_t most_entries = 2 * run->question->setup_count;
    run->first_way = job_alloc(run->work, most_entries + 1, sizeof *run->first_way, error);
    run->flags = job_alloc(run->work, most_entries, sizeof *run->flags, error);
    run->counts = job_alloc(run->work, most_entries, sizeof *run->counts, error);
    if (!run->first_way || !run->flags || !run->counts)
        return PC_ERR_MEMORY;
    TRY(read_setups(run, error));
    TRY(cover_pattern(run, error));
    memcpy(counts, run->counts, run->entries * sizeof *counts);
    return PC_OK;
}

pc_status pc_cover(pc_session *session, const pc_cover_question *question, pc_cover_count *counts,
                   pc_error *error)
{
    if (!question->pattern || question->setup_count == 0)
        return FAIL(error, PC_ERR_INPUT, "cover needs a pattern and at least one setup");
    if (question->setup_count > PC_MAX_SETUPS)
        return FAIL(error, PC_ERR_LIMIT, "cover takes at most %d setups, not %zu", PC_MAX_SETUPS,
                    question->setup_count);
    TRY(conditions_check(&question->conditions, session_rules(session), error));
    cover_run run = {.question = question, .work = session_job(session)};
    job_begin(run.work);
    TRY(session_assembler(session, &run.maker, error));
    pc_status status = run_cover(&run, counts, error);
    tiling_list_free(&run.ways);
    matrix_free(&run.builds);
    job_free(run.first_way);
    job_free(run.flags);
    job_free(run.counts);
    return status;
}
