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

static pc_status keep_helpful(pc_paths *paths, const pc_saves *saves, const bit_matrix *leaving,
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
    for (int piece = 0; piece < HELD_STATES; piece++)
        FOR_EACH_BIT (bit, matrix_row(leaving, piece), leaving->words)
            if (!(paths->unplayed[paths->flow.queue_at[bit]] >> piece & 1))
                bitset_remove(matrix_row(leaving, piece), bit);
    for (size_t solution = 0; solution < paths->counts.unique; solution++)
        for (int piece = 0; piece < HELD_STATES; piece++) {
            served_part part = paths_part(paths, solution, piece);
            for (size_t i = 0; i < part.words; i++)
                part.bits[i] &= matrix_row(leaving, piece)[part.first_word + i];
        }
    return PC_OK;
}

pc_status paths_apply_saves(pc_paths *paths, const pc_saves *saves, pc_error *error)
{
    job *work = session_job(paths->session);
    paths->unplayed = job_alloc(work, paths->queues.count, 1, error);
    if (!paths->unplayed)
        return PC_ERR_MEMORY;
    bit_matrix leaving; /* for each piece, the queues that can leave it, as the flow has them */
    TRY(matrix_new(&leaving, HELD_STATES, 64 * paths->flow.words, work, error));
    for (size_t solution = 0; solution < paths->counts.unique; solution++)
        for (int piece = 0; piece < HELD_STATES; piece++) {
            served_part part = paths_part(paths, solution, piece);
            bitset_unite(matrix_row(&leaving, piece) + part.first_word, part.bits, part.words);
        }
    for (int piece = 0; piece < HELD_STATES; piece++)
        FOR_EACH_BIT (bit, matrix_row(&leaving, piece), leaving.words)
            paths->unplayed[paths->flow.queue_at[bit]] |= 1 << piece;
    pc_status status = saves ? keep_helpful(paths, saves, &leaving, error) : PC_OK;
    matrix_free(&leaving);
    return status;
}
