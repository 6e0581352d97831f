#include "query/solve/paths/paths.h"

#include <stdlib.h>

enum { TILINGS_A_TASK = 512 };

typedef struct {
    pc_paths *paths;
    assembler *makers[JOB_MAX_THREADS];
} serving;

static pc_status serve_tilings(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    serving *task = context;
    pc_paths *paths = task->paths;
    if (!task->makers[worker])
        TRY(assembler_new(paths->session, &task->makers[worker], error));
    for (size_t i = first; i < end; i++) {
        tiling setup;
        tiling_unpack(&paths->found, i, &setup);
        paths->entries[i].tiling = (uint32_t)i;
        for (int n = 0; n < setup.count; n++)
            paths->entries[i].pieces += one_piece(setup.tiles[n].piece);
        TRY(assembler_load(task->makers[worker], &setup, NULL, error));
        TRY(assembler_serve(task->makers[worker], &paths->queues, matrix_row(&paths->served, i),
                            error));
    }
    return PC_OK;
}

static pc_status serve_all(pc_paths *paths, job *work, pc_error *error)
{
    size_t count = paths->found.sets.count;
    paths->entries = job_alloc(work, count, sizeof *paths->entries, error);
    paths->minimal = job_alloc(work, count, sizeof *paths->minimal, error);
    if (!paths->entries || !paths->minimal)
        return PC_ERR_MEMORY;
    TRY(matrix_new(&paths->served, count, paths->queues.count, work, error));
    serving task = {.paths = paths};
    pc_status status = job_for(work, "queues", count, TILINGS_A_TASK, serve_tilings, &task, error);
    for (int worker = 0; worker < JOB_MAX_THREADS; worker++)
        assembler_free(task.makers[worker]);
    return status;
}

static int compare_entries(const void *first, const void *second, void *found)
{
    const path_entry *a = first, *b = second;
    if (a->served != b->served)
        return a->served > b->served ? -1 : 1;
    return tilings_compare(found, a->tiling, b->tiling);
}

/* Sorts the solutions, with their rows, and drops those that serve no queue. */
static pc_status rank_solutions(pc_paths *paths, job *work, pc_error *error)
{
    bit_matrix *served = &paths->served, sorted;
    size_t count = 0;
    for (size_t i = 0; i < served->rows; i++) {
        paths->entries[i].served = (uint32_t)bitset_count(matrix_row(served, i), served->words);
        if (paths->entries[i].served)
            paths->entries[count++] = paths->entries[i];
    }
    qsort_r(paths->entries, count, sizeof *paths->entries, compare_entries, &paths->found);
    TRY(matrix_new(&sorted, count, served->columns, work, error));
    for (size_t i = 0; i < count; i++)
        memcpy(matrix_row(&sorted, i), matrix_row(served, paths->entries[i].tiling),
               sorted.words * sizeof *sorted.bits);
    matrix_free(served);
    *served = sorted;
    return PC_OK;
}

static void count_answer(pc_paths *paths)
{
    pc_paths_counts *counts = &paths->counts;
    *counts = (pc_paths_counts){.unique = paths->served.rows,
                                .total = paths->queues.count,
                                .to_go = paths->found.size,
                                .queue_length = paths->queues.length};
    for (size_t i = 0; i < paths->served.rows; i++)
        counts->minimal += paths->minimal[i];
    for (size_t i = 0; i < paths->queues.count; i++) {
        uint64_t weight = paths->queues.weights[i];
        counts->total_weight += weight;
        counts->solved += paths->unplayed[i] != 0;
        counts->solved_weight += paths->unplayed[i] ? weight : 0;
        for (int piece = 0; piece < PC_PIECES; piece++)
            counts->leaving[piece] += (paths->unplayed[i] >> piece & 1) * weight;
    }
}

static pc_status answer(pc_paths *paths, const pc_paths_question *question, pc_error *error)
{
    job *work = session_job(paths->session);
    bitboard settled, start = board_cells(question->board);
    int lines = question->board.lines;
    TRY(board_accept(question->board, &settled, error));
    search_goal goal = {.start = start,
                        .fill = board_full(lines) & ~start,
                        .allowed = board_full(lines) & ~start,
                        .count = board_to_go(settled, lines),
                        .playable = &paths->queues.played};
    TRY(session_mover(paths->session, lines, &goal.moves, error));
    TRY(queue_set_for_build(&paths->queues, question->pattern, goal.count, !question->avoid_hold,
                            work, error));
    TRY(tiling_search(&goal, work, &paths->found, error));
    TRY(serve_all(paths, work, error));
    if (question->ignore_undealt)
        memset(paths->queues.undealt, 0, paths->queues.count);
    TRY(paths_apply_saves(paths, question->saves, error));
    TRY(rank_solutions(paths, work, error));
    TRY(matrix_transpose(&paths->served, &paths->solutions, work, error));
    TRY(matrix_mark_largest(&paths->served, &paths->solutions, paths->minimal, work, error));
    count_answer(paths);
    return PC_OK;
}

pc_status pc_find_paths(pc_session *session, const pc_paths_question *question, pc_paths **paths,
                        pc_error *error)
{
    if (!question->pattern)
        return FAIL(error, PC_ERR_INPUT, "the question has no pattern");
    job_begin(session_job(session));
    pc_paths *made = job_alloc(session_job(session), 1, sizeof *made, error);
    if (!made)
        return PC_ERR_MEMORY;
    made->session = session;
    pc_status status = answer(made, question, error);
    if (status == PC_OK)
        *paths = made;
    else
        pc_paths_free(made);
    return status;
}

void pc_paths_free(pc_paths *paths)
{
    if (!paths)
        return;
    queue_set_free(&paths->queues);
    key_set_free(&paths->found.sets);
    job_free(paths->entries);
    job_free(paths->minimal);
    job_free(paths->unplayed);
    matrix_free(&paths->served);
    matrix_free(&paths->solutions);
    job_free(paths);
}

void pc_paths_count(const pc_paths *paths, pc_paths_counts *counts)
{
    *counts = paths->counts;
}

void pc_paths_solution(const pc_paths *paths, uint64_t solution, pc_path *path)
{
    tiling setup;
    paths_tiling(paths, solution, &setup);
    *path =
        (pc_path){.served = paths->entries[solution].served, .minimal = paths->minimal[solution]};
    tiling_public(&setup, path->tiles);
}

void pc_paths_queue(const pc_paths *paths, uint64_t queue, pc_piece *pieces)
{
    memcpy(pieces, queue_set_queue(&paths->queues, queue), (size_t)paths->queues.length);
}

bool pc_paths_serves(const pc_paths *paths, uint64_t solution, uint64_t queue)
{
    return solution < paths->counts.unique && queue < paths->counts.total &&
           bitset_has(matrix_row(&paths->served, solution), queue);
}

pc_status pc_paths_moves(const pc_paths *paths, uint64_t solution, uint64_t queue,
                         pc_move moves[PC_MAX_TO_GO], pc_error *error)
{
    if (queue == PC_ANY_QUEUE && solution < paths->counts.unique)
        queue = bitset_next(matrix_row(&paths->served, solution), paths->served.words, 0);
    if (!pc_paths_serves(paths, solution, queue))
        return FAIL(error, PC_ERR_INPUT, "that solution does not serve that queue");
    assembler *maker;
    tiling setup;
    paths_tiling(paths, solution, &setup);
    TRY(assembler_reload(paths->session, &setup, NULL, &maker, error));
    assembler_moves(maker, queue_set_queue(&paths->queues, queue), paths->queues.length,
                    paths->queues.use_hold, moves);
    return PC_OK;
}
