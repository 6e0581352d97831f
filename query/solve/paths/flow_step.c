/* Moving a row of a queue_flow on by one piece. Compiled for each instruction set. */
#include "game/support/bit_runs.h"
#include "query/solve/paths/queue_flow.h"

static inline void deal(const queue_flow *flow, const row_part *part, const uint64_t *before,
                        pc_piece piece, uint64_t *longer)
{
    const start_group *group = &flow->groups[part->group];
    const group_deal *dealt = &group->deals[piece];
    const uint64_t *bits = before + part->at;
    size_t place = dealt->place;
    if (dealt->count == group->size) {
        or_at_bit(longer, place, bits, part->words);
    } else if (dealt->count) {
        const uint64_t *mask = flow->masks + dealt->mask;
        for (size_t i = 0; i < part->words; i++) {
            uint64_t gathered = gather_bits(bits[i], mask[i]);
            if (gathered)
                or_at_bit(longer, place, &gathered, 1);
            place += (size_t)__builtin_popcountll(mask[i]);
        }
    }
}

static void step(const queue_flow *flow, const row_shape *from, const uint64_t *before,
                 pc_piece piece, const row_shape *to, uint64_t *after)
{
    const row_part *holding_it = &from->parts[piece];
    if (from->sees_all) {
        bitset_unite(after, before + holding_it->at, holding_it->words);
        return;
    }
    for (unsigned left = to->held; left; left &= left - 1) {
        int held = __builtin_ctz(left);
        uint64_t *longer = after + to->parts[held].at;
        /* Either the piece is dealt and played, or it leaves the hold for the one dealt. */
        if (from->parts[held].words)
            deal(flow, &from->parts[held], before, piece, longer);
        if (holding_it->words && held != piece)
            deal(flow, holding_it, before, (pc_piece)held, longer);
    }
}

const flow_step_variant SIMD_NAME(flow_step) = step;
