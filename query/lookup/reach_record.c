/* Dealing piece p takes residue g to g - 2^p, so it moves a whole set of residues by one shift.
 * With h held and p dealt, either is placed and the other is held:
 *
 *   P(B, g, h) = OR over p in g of  P(B + p, g - p, h)  or  P(B + h, g - p, p)
 */
#include "query/lookup/reach_record.h"

#define TWICE(word) ((bag_set)UINT64_C(word) << 64 | UINT64_C(word))

static const bag_set WITH_PIECE[PC_PIECES] = {TWICE(0xaaaaaaaaaaaaaaaa), TWICE(0xcccccccccccccccc),
                                              TWICE(0xf0f0f0f0f0f0f0f0), TWICE(0xff00ff00ff00ff00),
                                              TWICE(0xffff0000ffff0000), TWICE(0xffffffff00000000),
                                              (bag_set)UINT64_MAX << 64};

/* The residues that dealing `piece` turns into one of `after`. An emptied bag is a full one. */
static inline bag_set before_dealing(bag_set after, pc_piece piece)
{
    return ((after | after >> PC_FULL_BAG) & ~WITH_PIECE[piece]) << (1 << piece);
}

static inline bag_set after_dealing(bag_set before, pc_piece piece)
{
    bag_set after = (before & WITH_PIECE[piece]) >> (1 << piece);
    return (after & ~(bag_set)1) | after << PC_FULL_BAG;
}

bag_set reach_record_unheld(const reach_record *record)
{
    bag_set bags = 0;
#pragma GCC unroll 7
    for (int piece = 0; piece < PC_PIECES; piece++)
        bags |= before_dealing(record->bags[piece], piece);
    return bags;
}

int reach_record_count(const reach_record *record)
{
    int count = board_count(reach_record_unheld(record));
    for (int held = 0; held < PC_PIECES; held++)
        count += board_count(record->bags[held]);
    return count;
}

bool reach_record_place(const reach_record *before, pc_piece piece, reach_record *after)
{
    bag_set any = 0;
    for (int other = 0; other < PC_PIECES; other++) {
        after->bags[other] =
            after_dealing(before->bags[other], piece) | after_dealing(before->bags[piece], other);
        any |= after->bags[other];
    }
    return any != 0;
}

size_t reach_recurrence(branches *next, uint64_t record[MAX_RECORD_WORDS])
{
    enum { WORDS = sizeof(reach_record) / sizeof(uint64_t) };
    reach_record result;
    for (int held = 0; held < PC_PIECES; held++)
        result.bags[held] = next->to_go ? 0 : ~(bag_set)1;
#pragma GCC unroll 7
    for (int placed = 0; placed < PC_PIECES; placed++) {
        if (!next->to_go || next->first[placed] == next->first[placed + 1])
            continue;
        uint64_t merged[WORDS] = {0};
        for (uint32_t i = next->first[placed]; i < next->first[placed + 1]; i++) {
            pool_prefetch(next->below, next->numbers, i, next->ahead);
            const uint64_t *words = pool_record(next->below, next->numbers[i]).words;
            for (int word = 0; word < WORDS; word++)
                merged[word] |= words[word];
        }
        reach_record after;
        memcpy(&after, merged, sizeof after);
        for (int held = 0; held < PC_PIECES; held++)
            result.bags[held] |= before_dealing(after.bags[held], placed);
        result.bags[placed] |= reach_record_unheld(&after);
    }
    memcpy(record, &result, sizeof result);
    return WORDS;
}

/* The 64 residues that have `piece`, side by side. */
static inline uint64_t gather_with(bag_set bags, pc_piece piece)
{
    bags = (bags & WITH_PIECE[piece]) >> (1 << piece);
    for (int step = piece; step < PC_PIECES - 1; step++)
        bags = (bags | bags >> (1 << step)) & ~WITH_PIECE[step + 1];
    return (uint64_t)bags;
}

static inline bag_set scatter_with(uint64_t gathered, pc_piece piece)
{
    bag_set bags = gathered;
#pragma GCC unroll 7
    for (int step = PC_PIECES - 2; step >= piece; step--)
        bags = (bags | bags << (1 << step)) & ~WITH_PIECE[step];
    return bags << (1 << piece);
}

/* A held piece that is not in the bag is as good as one that is still to be dealt from it, so
 * those states follow from the ones with nothing held. */
void reach_record_pack(const reach_record *record, byte_buffer *out)
{
    bag_set unheld = reach_record_unheld(record);
    buffer_append(out, &unheld, sizeof unheld);
    for (int held = 0; held < PC_PIECES; held++) {
        uint64_t also_in_bag = gather_with(record->bags[held], held);
        buffer_append(out, &also_in_bag, sizeof also_in_bag);
    }
}

bool reach_record_unpack(byte_cursor bytes, reach_record *record)
{
    bag_set unheld;
    uint64_t also_in_bag[PC_PIECES];
    cursor_read(&bytes, &unheld, sizeof unheld);
    cursor_read(&bytes, also_in_bag, sizeof also_in_bag);
#pragma GCC unroll 7
    for (int held = 0; held < PC_PIECES; held++)
        record->bags[held] = after_dealing(unheld, held) | scatter_with(also_in_bag[held], held);
    return !bytes.failed;
}
