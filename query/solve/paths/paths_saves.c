/* What the solutions leave unplayed, and --save. */
#include "query/solve/paths/paths.h"

/* The unplayed pieces that belong to some smallest part of `possible` that meets the best
 * expression. For "T" or "T||O" such a part is one leftover; "T&&O" needs two. */
static unplayed_set helpful_pieces(const pc_saves *saves, unplayed_set possible, uint8_t undealt)
{
    uint32_t met = saves_met(saves, possible, undealt), best = met & -met;
    bool enough[256] = {false}; /* the part, or a part of it, meets the expression */
    unplayed_set helpful = 0;
    for (unsigned part = 1; best && part <= possible; part++) {
        if (part & ~possible)
            continue;
        for (unsigned left = part; left; left &= left - 1)
            enough[part] |= enough[part ^ (left & -left)];
        if (!enough[part] && saves_met(saves, (unplayed_set)part, undealt) & best) {
            enough[part] = true;
            helpful |= (unplayed_set)part;
        }
    }
    return helpful;
}

typedef struct {
    bool known;
    unplayed_set helpful;
} save_memo;

static piece_counts dealt_pieces(const queue_set *queues, size_t number)
{
    return count_pieces(queue_set_queue(queues, number), queues->length);
}

/* Solutions that play the same pieces leave the same of any queue, so they are taken together. */
typedef struct {
    key_set pieces;
    uint32_t *group_of; /* each solution */
    bit_matrix queues;  /* a row for each group: those that it serves */
} piece_groups;

static pc_status group_solutions(const pc_paths *paths, piece_groups *groups, pc_error *error)
{
    job *work = session_job(paths->session);
    const bit_matrix *served = &paths->served;
    groups->group_of = job_alloc(work, served->rows, sizeof *groups->group_of, error);
    if (!groups->group_of)
        return PC_ERR_MEMORY;
    for (size_t row = 0; row < served->rows; row++)
        TRY(key_set_add(&groups->pieces, &paths->entries[row].pieces, sizeof(piece_counts),
                        &groups->group_of[row], work, error));
    TRY(matrix_new(&groups->queues, groups->pieces.count, served->columns, work, error));
    for (size_t row = 0; row < served->rows; row++)
        bitset_unite(matrix_row(&groups->queues, groups->group_of[row]), matrix_row(served, row),
                     served->words);
    return PC_OK;
}

static unplayed_set left_by_group(const pc_paths *paths, const piece_groups *groups, uint32_t group,
                                  size_t queue)
{
    piece_counts played = load_u64(key_set_key(&groups->pieces, group, sizeof played));
    return (unplayed_set)(1 << unplayed_piece(dealt_pieces(&paths->queues, queue), played));
}

static pc_status keep_helpful(pc_paths *paths, const pc_saves *saves, const piece_groups *groups,
                              pc_error *error)
{
    save_memo *memos = job_alloc(session_job(paths->session), 1 << 16, sizeof *memos, error);
    if (!memos)
        return PC_ERR_MEMORY;
    for (size_t i = 0; i < paths->queues.count; i++) {
        uint8_t undealt = paths->queues.undealt[i];
        save_memo *memo = &memos[undealt << 8 | paths->unplayed[i]];
        if (!memo->known)
            *memo = (save_memo){true, helpful_pieces(saves, paths->unplayed[i], undealt)};
        paths->unplayed[i] = memo->helpful;
    }
    job_free(memos);
    size_t words = paths->served.words;
    for (uint32_t group = 0; group < groups->pieces.count; group++)
        FOR_EACH_BIT (i, matrix_row(&groups->queues, group), words)
            if (!(paths->unplayed[i] & left_by_group(paths, groups, group, i)))
                bitset_remove(matrix_row(&groups->queues, group), i);
    for (size_t row = 0; row < paths->served.rows; row++)
        for (size_t i = 0; i < words; i++)
            matrix_row(&paths->served, row)[i] &=
                matrix_row(&groups->queues, groups->group_of[row])[i];
    return PC_OK;
}

pc_status paths_apply_saves(pc_paths *paths, const pc_saves *saves, pc_error *error)
{
    paths->unplayed = job_alloc(session_job(paths->session), paths->queues.count, 1, error);
    if (!paths->unplayed)
        return PC_ERR_MEMORY;
    piece_groups groups = {0};
    pc_status status = group_solutions(paths, &groups, error);
    for (uint32_t group = 0; group < groups.queues.rows; group++)
        FOR_EACH_BIT (i, matrix_row(&groups.queues, group), groups.queues.words)
            paths->unplayed[i] |= left_by_group(paths, &groups, group, i);
    if (status == PC_OK && saves)
        status = keep_helpful(paths, saves, &groups, error);
    key_set_free(&groups.pieces);
    job_free(groups.group_of);
    matrix_free(&groups.queues);
    return status;
}
