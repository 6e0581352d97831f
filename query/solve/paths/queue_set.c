#include "query/solve/paths/queue_set.h"

#include <inttypes.h>

/* The queues grouped by the counts of their first few pieces. */
typedef struct {
    key_set counts;
    uint64_t *members; /* a bitset for each key */
    size_t capacity;
} prefix_groups;

static void groups_free(prefix_groups *groups)
{
    key_set_free(&groups->counts);
    job_free(groups->members);
    *groups = (prefix_groups){0};
}

static pc_status group_add(prefix_groups *groups, piece_counts counts, const uint64_t *members,
                           size_t words, job *work, pc_error *error)
{
    uint32_t known = groups->counts.count, number;
    TRY(key_set_add(&groups->counts, &counts, sizeof counts, &number, work, error));
    if (number < known) {
        bitset_unite(groups->members + number * words, members, words);
        return PC_OK;
    }
    TRY(ARRAY_REACH(groups->members, groups->capacity, (number + 1) * words, work, error));
    memcpy(groups->members + number * words, members, words * sizeof *members);
    return PC_OK;
}

static pc_status allow(queue_set *queues, piece_counts played, const uint64_t *members, job *work,
                       pc_error *error)
{
    if (counts_beyond(played, queues->most))
        return PC_OK;
    uint32_t known = queues->played.count, number;
    TRY(ARRAY_REACH(queues->allowing, queues->allowing_capacity, known, work, error));
    TRY(key_set_add(&queues->played, &played, sizeof played, &number, work, error));
    if (number == known)
        queues->allowing[number] = job_alloc(work, queues->words, sizeof *members, error);
    if (!queues->allowing[number])
        return PC_ERR_MEMORY;
    bitset_unite(queues->allowing[number], members, queues->words);
    return PC_OK;
}

/* Records what the queues of each group can have played on seeing its pieces. */
static pc_status allow_groups(queue_set *queues, const prefix_groups *groups, bool whole_queue,
                              job *work, pc_error *error)
{
    for (uint32_t i = 0; i < groups->counts.count; i++) {
        piece_counts seen = load_u64(key_set_key(&groups->counts, i, sizeof seen));
        const uint64_t *members = groups->members + i * queues->words;
        if (whole_queue || !queues->use_hold)
            TRY(allow(queues, seen, members, work, error));
        for (int held = 0; queues->use_hold && held < PC_PIECES; held++)
            if (count_of_piece(seen, held))
                TRY(allow(queues, seen - one_piece(held), members, work, error));
    }
    return PC_OK;
}

/* Row p of `dealt` becomes the queues with piece p at `place`. */
static void list_dealt(const queue_set *queues, int place, const bit_matrix *dealt)
{
    const uint64_t low_bits = UINT64_C(0x0101010101010101), gather = UINT64_C(0x0102040810204080);
    for (size_t word = 0; word < queues->words; word++) {
        uint8_t pieces[64];
        memset(pieces, PC_NO_PIECE, sizeof pieces);
        for (size_t i = 64 * word; i < min_size(64 * word + 64, queues->count); i++)
            pieces[i % 64] = queue_set_queue(queues, i)[place];
        uint64_t planes[3] = {0}; /* of each bit of a piece */
        for (int i = 0; i < 64; i += 8)
            for (int bit = 0; bit < 3; bit++)
                planes[bit] |= (load_u64(pieces + i) >> bit & low_bits) * gather >> 56 << i;
        for (int piece = 0; piece < PC_PIECES; piece++)
            matrix_row(dealt, piece)[word] = (piece & 1 ? planes[0] : ~planes[0]) &
                                             (piece & 2 ? planes[1] : ~planes[1]) &
                                             (piece & 4 ? planes[2] : ~planes[2]);
    }
}

/* `dealt` is scratch space, with a row for each piece and one more. */
static pc_status split_groups(const queue_set *queues, const prefix_groups *groups, int place,
                              const bit_matrix *dealt, prefix_groups *longer, job *work,
                              pc_error *error)
{
    size_t words = queues->words;
    list_dealt(queues, place, dealt);
    uint64_t *both = matrix_row(dealt, PC_PIECES);
    for (uint32_t i = 0; i < groups->counts.count; i++) {
        piece_counts seen = load_u64(key_set_key(&groups->counts, i, sizeof seen));
        for (int piece = 0; piece < PC_PIECES; piece++) {
            if (counts_beyond(seen + one_piece(piece), queues->most) > queues->use_hold)
                continue;
            const uint64_t *members = groups->members + i * words, *next = matrix_row(dealt, piece);
            uint64_t any = 0;
            for (size_t w = 0; w < words; w++)
                any |= both[w] = members[w] & next[w];
            if (any)
                TRY(group_add(longer, seen + one_piece(piece), both, words, work, error));
        }
    }
    return job_check(work, error);
}

static pc_status index_queues(queue_set *queues, job *work, pc_error *error)
{
    if (queues->count == 0)
        return PC_OK;
    bit_matrix dealt;
    TRY(matrix_new(&dealt, PC_PIECES + 1, queues->count, work, error));
    for (size_t i = 0; i < queues->count; i++)
        bitset_add(dealt.bits, i);
    prefix_groups groups = {0};
    pc_status status = group_add(&groups, 0, dealt.bits, queues->words, work, error);
    if (status == PC_OK)
        status = allow(queues, 0, dealt.bits, work, error);
    for (int place = 0; place < queues->length && status == PC_OK; place++) {
        prefix_groups longer = {0};
        status = split_groups(queues, &groups, place, &dealt, &longer, work, error);
        groups_free(&groups);
        groups = longer;
        if (status == PC_OK)
            status = allow_groups(queues, &groups, place + 1 == queues->length, work, error);
    }
    groups_free(&groups);
    matrix_free(&dealt);
    return status;
}

static pc_status make_room(queue_set *queues, size_t count, int length, bool use_hold, job *work,
                           pc_error *error)
{
    *queues = (queue_set){.count = count,
                          .words = bitset_words(count),
                          .length = length,
                          .use_hold = use_hold,
                          .most = ANY_COUNTS};
    queues->pieces = job_alloc(work, count, (size_t)length, error);
    return queues->pieces ? PC_OK : PC_ERR_MEMORY;
}

pc_status queue_set_of_pieces(queue_set *queues, const pc_piece *pieces, size_t count, int length,
                              bool use_hold, job *work, pc_error *error)
{
    TRY(make_room(queues, count, length, use_hold, work, error));
    if (count && length)
        memcpy(queues->pieces, pieces, count * (size_t)length);
    return index_queues(queues, work, error);
}

pc_status queue_set_of_walk(queue_set *queues, pattern_walk *walk, size_t count, bool use_hold,
                            piece_counts most, job *work, pc_error *error)
{
    size_t length = (size_t)walk->pattern->length;
    TRY(make_room(queues, count, (int)length, use_hold, work, error));
    queues->most = most;
    queues->weights = job_alloc(work, count, sizeof *queues->weights, error);
    queues->undealt = job_alloc(work, count, sizeof *queues->undealt, error);
    queues->continuations = job_alloc(work, count, sizeof *queues->continuations, error);
    if (!queues->weights || !queues->continuations || !queues->undealt)
        return PC_ERR_MEMORY;
    for (size_t i = 0; i < count && pattern_walk_next(walk); i++) {
        memcpy(queues->pieces + i * length, walk->queue, length);
        queues->weights[i] = walk->end->weight;
        queues->continuations[i] = walk->end->queues;
        queues->undealt[i] = walk->end->undealt;
    }
    return index_queues(queues, work, error);
}

pc_status queue_set_of_pattern(queue_set *queues, const pc_pattern *pattern, bool use_hold,
                               job *work, pc_error *error)
{
    *queues = (queue_set){0};
    uint64_t count = pc_pattern_count(pattern);
    if (count > MAX_LISTED_QUEUES)
        return FAIL(error, PC_ERR_LIMIT,
                    "the pattern has %" PRIu64 " queues of %d pieces, and solutions are listed for "
                    "at most %d; fix its first pieces, or ask `percent` for the rate alone",
                    count, pattern->length, MAX_LISTED_QUEUES);
    pattern_walk walk = pattern_walk_start(pattern);
    return queue_set_of_walk(queues, &walk, count, use_hold, ANY_COUNTS, work, error);
}

pc_status queue_set_for_build(queue_set *queues, const pc_pattern *pattern, int pieces,
                              bool use_hold, job *work, pc_error *error)
{
    *queues = (queue_set){0};
    pc_pattern *cut;
    TRY(pattern_for_clear(pattern, pieces, use_hold, &cut, error));
    pc_status status = queue_set_of_pattern(queues, cut, use_hold, work, error);
    pc_pattern_free(cut);
    return status;
}

void queue_set_free(queue_set *queues)
{
    for (uint32_t i = 0; i < queues->played.count; i++)
        job_free(queues->allowing[i]);
    job_free((void *)queues->allowing);
    key_set_free(&queues->played);
    job_free(queues->pieces);
    job_free(queues->weights);
    job_free(queues->continuations);
    job_free(queues->undealt);
    *queues = (queue_set){0};
}

const uint64_t *queue_set_allowing(const queue_set *queues, piece_counts played)
{
    uint32_t number = key_set_find(&queues->played, &played, sizeof played);
    return number == NO_KEY ? NULL : queues->allowing[number];
}

bool queue_set_can_play(const queue_set *queues, const uint64_t *among, const pc_piece *order,
                        int count)
{
    const uint64_t *allowing[PC_MAX_TO_GO];
    piece_counts played = 0;
    for (int i = 0; i < count; i++) {
        played += one_piece(order[i]);
        allowing[i] = queue_set_allowing(queues, played);
        if (!allowing[i])
            return false;
    }
    for (size_t word = 0; word < queues->words; word++) {
        uint64_t able = among[word];
        for (int i = 0; i < count && able; i++)
            able &= allowing[i][word];
        if (able)
            return true;
    }
    return false;
}
