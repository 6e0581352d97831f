/* potential_of_stack for many stacks at once. The file is read in its own order, so that stacks
 * share the blocks that are unpacked, and on several threads. */
#ifndef QUERY_BLITZ_POTENTIAL_BATCH_H
#define QUERY_BLITZ_POTENTIAL_BATCH_H

#include "query/blitz/potential.h"
#include "query/blitz/ranking.h"

typedef struct {
    low_stack stack;
    pc_piece held;
    bool possible; /* the answer */
} potential_question;

/* Starts as {0}, and keeps its memory from one batch to the next. */
typedef struct {
    potential_question *questions;
    ranked *reads;
    size_t question_capacity, read_capacity;
    table_reader *readers[JOB_MAX_THREADS]; /* of the threads after the first */
} potential_batch;

/* Makes room for the questions, which the caller then writes. */
pc_status potential_batch_reserve(potential_batch *batch, size_t count, job *work, pc_error *error);

pc_status potential_batch_answer(potential_batch *batch, size_t count,
                                 const potential_source *source, pc_bag bag, job *work,
                                 bool one_thread, pc_error *error);
void potential_batch_free(potential_batch *batch);

#endif
