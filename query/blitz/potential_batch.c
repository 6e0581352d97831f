#include "query/blitz/potential_batch.h"

#include "game/support/key_set.h"
#include "query/lookup/preloaded.h"

enum { READS_A_TASK = 256, READS_TO_SHARE = 768 };

typedef struct {
    potential_batch *batch;
    const potential_source *source;
    pc_bag bag;
} reading;

pc_status potential_batch_reserve(potential_batch *batch, size_t count, job *work, pc_error *error)
{
    TRY(ARRAY_REACH(batch->questions, batch->question_capacity, count, work, error));
    return ARRAY_REACH(batch->reads, batch->read_capacity, count, work, error);
}

/* Ranks the reads by their records instead of their boards, and drops those that have none. */
static pc_status find_records(const reach_table *reach, table_reader *reader, ranked *reads,
                              size_t *count, pc_error *error)
{
    const preloaded *in_memory = reach->layers.in_memory;
    for (size_t i = 0; in_memory && i < *count; i++)
        fetch_ahead(preloaded_slot(in_memory, (uint64_t)reads[i].rank));
    size_t kept = 0;
    uint32_t record = NO_RECORD;
    uint64_t last = UINT64_MAX;
    for (size_t i = 0; i < *count; i++) {
        uint64_t board = (uint64_t)reads[i].rank;
        if (board != last)
            TRY(layered_find(&reach->layers, reader, board, &record, error));
        last = board;
        if (record == NO_RECORD)
            continue;
        reads[kept++] = (ranked){record, reads[i].number};
        if (in_memory)
            fetch_ahead(preloaded_record_of(in_memory, board_to_go(board, TABLE_ROWS), record));
    }
    *count = kept;
    return PC_OK;
}

static pc_status read_table(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    const reading *task = context;
    potential_batch *batch = task->batch;
    const reach_table *reach = task->source->reach;
    if (worker && !batch->readers[worker])
        batch->readers[worker] = table_reader_new();
    table_reader *reader = worker ? batch->readers[worker] : task->source->reader;
    if (!reader)
        return FAIL_MEMORY(error);
    ranked *reads = batch->reads + first;
    size_t count = end - first;
    TRY(find_records(reach, reader, reads, &count, error));
    if (!reach->layers.in_memory)
        ranking_sort(reads, count);
    for (size_t i = 0; i < count; i++) {
        potential_question *question = &batch->questions[reads[i].number];
        reach_record record;
        TRY(reach_table_record(reach, reader, low_to_go(question->stack), (uint32_t)reads[i].rank,
                               &record, error));
        question->possible = reach_record_has(&record, task->bag, question->held);
    }
    return PC_OK;
}

pc_status potential_batch_answer(potential_batch *batch, size_t count,
                                 const potential_source *source, pc_bag bag, job *work,
                                 bool one_thread, pc_error *error)
{
    size_t reads = 0;
    for (uint32_t i = 0; i < count; i++) {
        potential_question *question = &batch->questions[i];
        question->possible = false;
        if (question->stack.rows <= TABLE_ROWS) /* its 40 bits are exact as a rank */
            batch->reads[reads++] = (ranked){(double)table_board(question->stack), i};
    }
    bool in_memory = source->reach->layers.in_memory != NULL;
    if (!in_memory)
        ranking_sort(batch->reads, reads);
    reading task = {batch, source, bag};
    bool shared = !one_thread && !in_memory && reads >= READS_TO_SHARE;
    return job_for(work, NULL, reads, shared ? READS_A_TASK : reads, read_table, &task, error);
}

void potential_batch_free(potential_batch *batch)
{
    job_free(batch->questions);
    job_free(batch->reads);
    for (int worker = 0; worker < JOB_MAX_THREADS; worker++)
        table_reader_free(batch->readers[worker]);
}
