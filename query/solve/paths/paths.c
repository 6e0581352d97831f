#include "query/solve/paths/paths.h"

#include <stdlib.h>

static pc_status list_entries(pc_paths *paths, job *work, pc_error *error)
{
    paths->counts.unique = paths->found.sets.count;
    paths->entries = job_alloc(work, paths->counts.unique, sizeof *paths->entries, error);
    if (!paths->entries)
        return PC_ERR_MEMORY;
    for (uint32_t i = 0; i < paths->counts.unique; i++)
        paths->entries[i].tiling = i;
    return PC_OK;
}

static int compare_entries(const void *first, const void *second, void *found)
{
    const path_entry *a = first, *b = second;
    if (a->served != b->served)
        return a->served > b->served ? -1 : 1;
    return tilings_compare(found, a->tiling, b->tiling);
}

/* Sorts the solutions, and drops those that serve no queue. */
static void rank_solutions(pc_paths *paths)
{
    size_t count = 0;
    for (size_t i = 0; i < paths->counts.unique; i++) {
        const tiling_note *note = &paths->found.notes[i];
        paths->entries[i].served = (uint32_t)bitset_count(paths->found.rows + note->row,
                                                          paths->flow.shapes[note->counts].words);
        if (paths->entries[i].served)
            paths->entries[count++] = paths->entries[i];
    }
    qsort_r(paths->entries, count, sizeof *paths->entries, compare_entries, &paths->found);
    paths->counts.unique = count;
}

static void count_answer(pc_paths *paths)
{
    pc_paths_counts *counts = &paths->counts;
    counts->total = paths->queues.count;
    counts->to_go = paths->found.size;
    counts->queue_length = paths->queues.length;
    for (size_t i = 0; i < counts->unique; i++)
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
    TRY(queue_flow_make(&paths->flow, &paths->queues, work, error));
    TRY(tiling_search(&goal, &paths->flow, work, &paths->found, error));
    TRY(list_entries(paths, work, error));
    if (question->ignore_undealt)
        memset(paths->queues.undealt, 0, paths->queues.count);
    TRY(paths_apply_saves(paths, question->saves, error));
    rank_solutions(paths);
    TRY(paths_mark_minimal(paths, error));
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
    queue_flow_free(&paths->flow);
    tilings_free(&paths->found);
    job_free(paths->entries);
    job_free(paths->minimal);
    job_free(paths->unplayed);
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
    if (solution >= paths->counts.unique || queue >= paths->counts.total)
        return false;
    for (int unplayed = 0; unplayed < HELD_STATES; unplayed++) {
        served_part part = paths_part(paths, solution, unplayed);
        size_t bit = paths->flow.bit_of[queue] - 64 * part.first_word;
        if (bit < 64 * part.words)
            return bitset_has(part.bits, bit);
    }
    return false;
}

void paths_served(const pc_paths *paths, size_t solution, uint64_t *served)
{
    for (int unplayed = 0; unplayed < HELD_STATES; unplayed++) {
        served_part part = paths_part(paths, solution, unplayed);
        const uint32_t *queues = paths->flow.queue_at + 64 * part.first_word;
        for (size_t i = 0; i < part.words; i++, queues += 64)
            for (uint64_t left = part.bits[i]; left; left &= left - 1)
                bitset_add(served, queues[__builtin_ctzll(left)]);
    }
}

typedef struct {
    const pc_paths *paths;
    const bit_matrix *served;
} spreading;

static pc_status spread_rows(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    (void)worker, (void)error;
    const spreading *task = context;
    for (size_t solution = first; solution < end; solution++)
        paths_served(task->paths, solution, matrix_row(task->served, solution));
    return PC_OK;
}

pc_status paths_served_matrix(const pc_paths *paths, bit_matrix *served, pc_error *error)
{
    enum { ROWS_A_TASK = 1024 };
    job *work = session_job(paths->session);
    TRY(matrix_new(served, paths->counts.unique, paths->counts.total, work, error));
    spreading task = {paths, served};
    return job_for(work, NULL, served->rows, ROWS_A_TASK, spread_rows, &task, error);
}

static uint32_t first_served(const pc_paths *paths, size_t solution)
{
    uint32_t first = UINT32_MAX;
    for (int unplayed = 0; unplayed < HELD_STATES; unplayed++) {
        served_part part = paths_part(paths, solution, unplayed);
        for (size_t i = 0, word = part.first_word; i < part.words; i++, word++) {
            uint64_t left = paths->flow.least_queues[word] < first ? part.bits[i] : 0;
            for (; left; left &= left - 1) {
                uint32_t queue = paths->flow.queue_at[64 * word + (size_t)__builtin_ctzll(left)];
                first = queue < first ? queue : first;
            }
        }
    }
    return first;
}

pc_status pc_paths_moves(const pc_paths *paths, uint64_t solution, uint64_t queue,
                         pc_move moves[PC_MAX_TO_GO], pc_error *error)
{
    if (queue == PC_ANY_QUEUE && solution < paths->counts.unique)
        queue = first_served(paths, solution);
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
