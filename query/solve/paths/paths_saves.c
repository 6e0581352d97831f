#include "game/notation/pattern/saves.h"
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
    piece_counts dealt;
    unplayed_set unplayed;
} queue_leftovers;

typedef struct {
    bool known;
    unplayed_set helpful;
} save_memo;

static void find_leftovers(const pc_paths *paths, queue_leftovers *leftovers)
{
    const queue_set *queues = &paths->queues;
    for (size_t i = 0; i < queues->count; i++)
        leftovers[i].dealt = count_pieces(queue_set_queue(queues, i), queues->length);
    for (size_t row = 0; row < paths->served.rows; row++)
        FOR_EACH_BIT(i, matrix_row(&paths->served, row), paths->served.words)
    leftovers[i].unplayed |= 1 << unplayed_piece(leftovers[i].dealt, paths->entries[row].pieces);
}

static void keep_helpful(pc_paths *paths, const pc_saves *saves, queue_leftovers *leftovers,
                         save_memo *memos)
{
    for (size_t i = 0; i < paths->queues.count; i++) {
        uint8_t undealt = paths->queues.undealt[i];
        save_memo *memo = &memos[undealt << 8 | leftovers[i].unplayed];
        if (!memo->known)
            *memo = (save_memo){true, helpful_pieces(saves, leftovers[i].unplayed, undealt)};
        leftovers[i].unplayed = memo->helpful;
    }
    for (size_t row = 0; row < paths->served.rows; row++) {
        uint64_t *served = matrix_row(&paths->served, row);
        FOR_EACH_BIT(i, served, paths->served.words)
        {
            pc_piece unplayed = unplayed_piece(leftovers[i].dealt, paths->entries[row].pieces);
            if (!(leftovers[i].unplayed >> unplayed & 1))
                bitset_remove(served, i);
        }
    }
}

pc_status paths_keep_saves(pc_paths *paths, const pc_saves *saves, pc_error *error)
{
    job *work = session_job(paths->session);
    queue_leftovers *leftovers = job_alloc(work, paths->queues.count, sizeof *leftovers, error);
    save_memo *memos = job_alloc(work, (size_t)1 << 16, sizeof *memos, error);
    pc_status status = leftovers && memos ? PC_OK : PC_ERR_MEMORY;
    if (status == PC_OK) {
        find_leftovers(paths, leftovers);
        keep_helpful(paths, saves, leftovers, memos);
    }
    job_free(leftovers);
    job_free(memos);
    return status;
}
