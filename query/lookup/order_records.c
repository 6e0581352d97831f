#include "query/lookup/order_records.h"

#include "query/lookup/orders.h"

enum { SPARSE_WORDS = 343 };

/* With one or two to go the orders fit a word. */
static size_t last_pieces(const branches *next, uint64_t *record)
{
    record[0] = !next->to_go;
    for (int piece = 0; next->to_go && piece < PC_PIECES; piece++)
        for (uint32_t i = next->first[piece]; i < next->first[piece + 1]; i++)
            record[0] |= pool_record(next->below, next->numbers[i]).words[0]
                         << (next->to_go == 1 ? piece : 8 * piece);
    return 1;
}

static size_t merge_sets(const branches *next, uint64_t *record)
{
    size_t length = 0, part = orders_words(next->to_go - 1);
    uint64_t merged[SPARSE_WORDS / PC_PIECES] = {0};
    for (int piece = 0; piece < PC_PIECES; piece++) {
        uint64_t places = 0;
        for (uint32_t i = next->first[piece]; i < next->first[piece + 1]; i++) {
            pool_prefetch(next->below, next->numbers, i, next->ahead);
            word_span set = pool_record(next->below, next->numbers[i]);
            for (size_t j = 0; j < set.count; j++) {
                merged[set.words[j] >> SPARSE_PLACE_SHIFT] |= set.words[j];
                places |= UINT64_C(1) << (set.words[j] >> SPARSE_PLACE_SHIFT);
            }
        }
        for (; places; places &= places - 1) {
            uint64_t *word = &merged[__builtin_ctzll(places)];
            record[length++] = *word + (piece * part << SPARSE_PLACE_SHIFT);
            *word = 0;
        }
    }
    return length;
}

static void sort_keys(uint64_t *keys, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        size_t j = i;
        for (; j && keys[j - 1] > key; j--)
            keys[j] = keys[j - 1];
        keys[j] = key;
    }
}

/* Taking the largest sets first, keeps those that add an order. This drops every subset of another
 * branch, and sets that several others cover between them. */
static size_t drop_dominated(const record_pool *sets, uint64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        word_span set = pool_record(sets, (uint32_t)numbers[i]);
        uint32_t orders = 0;
        for (size_t j = 0; j < set.count; j++)
            orders += (uint32_t)__builtin_popcountll(set.words[j] & ORDER_BITS);
        numbers[i] |= (uint64_t)~orders << 32;
    }
    sort_keys(numbers, count);
    uint64_t covered[SPARSE_WORDS] = {0};
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        word_span set = pool_record(sets, (uint32_t)numbers[i]);
        uint64_t added = 0;
        for (size_t j = 0; j < set.count; j++) {
            uint64_t *word = &covered[set.words[j] >> SPARSE_PLACE_SHIFT];
            added |= set.words[j] & ~*word;
            *word |= set.words[j];
        }
        numbers[kept] = (uint32_t)numbers[i];
        kept += added != 0;
    }
    return kept;
}

static size_t make_fork(branches *next, uint64_t *record)
{
    order_fork *fork = (order_fork *)record;
    memset(fork->counts, 0, sizeof fork->counts);
    size_t total = 0;
    for (int piece = 0; piece < PC_PIECES; piece++) {
        uint64_t numbers[MAX_PLACEMENTS];
        size_t count = 0;
        for (uint32_t i = next->first[piece]; i < next->first[piece + 1]; i++) {
            pool_prefetch(next->below, next->numbers, i, next->ahead);
            numbers[count++] = next->numbers[i];
        }
        size_t kept =
            next->prunes && count > 1 ? drop_dominated(next->below, numbers, count) : count;
        next->dominated += count - kept;
        sort_keys(numbers, kept);
        fork->counts[piece] = (uint8_t)kept;
        for (size_t i = 0; i < kept; i++)
            fork->numbers[total++] = (uint32_t)numbers[i];
    }
    if (total % 2)
        fork->numbers[total++] = 0;
    return 1 + total / 2;
}

size_t orders_recurrence(branches *next, uint64_t record[MAX_RECORD_WORDS])
{
    if (next->to_go <= 2)
        return last_pieces(next, record);
    return next->to_go <= SPARSE_TO_GO ? merge_sets(next, record) : make_fork(next, record);
}

/* For each piece a count, then the gaps between its numbers. */
static void fork_pack(const order_fork *fork, byte_buffer *out)
{
    buffer_append(out, fork->counts, PC_PIECES);
    const uint32_t *number = fork->numbers;
    for (int piece = 0; piece < PC_PIECES; piece++)
        for (uint32_t i = 0, before = 0; i < fork->counts[piece]; i++, before = *number++)
            buffer_put_varint(out, *number - before);
}

bool fork_unpack(byte_cursor bytes, order_fork *fork)
{
    cursor_read(&bytes, fork->counts, PC_PIECES);
    uint32_t *out = fork->numbers;
    for (int piece = 0; piece < PC_PIECES; piece++) {
        if (fork->counts[piece] > MAX_PLACEMENTS)
            return false;
        for (uint32_t i = 0, number = 0; i < fork->counts[piece]; i++)
            *out++ = number += (uint32_t)cursor_varint(&bytes);
    }
    return !bytes.failed;
}

/* For each seven words up to the last one set: a mask of those not zero; for each of those, a mask
 * of its bytes not zero, and these bytes. */
static void sparse_pack(word_span set, byte_buffer *out)
{
    uint8_t bytes[SPARSE_WORDS * (sizeof(uint64_t) + 1)], *end = bytes, *group = bytes;
    for (size_t i = 0, groups = 0; i < set.count; i++) {
        size_t place = set.words[i] >> SPARSE_PLACE_SHIFT;
        for (; groups <= place / PC_PIECES; groups++)
            *(group = end++) = 0;
        *group |= (uint8_t)(1 << place % PC_PIECES);
        uint8_t *rows = end++;
        *rows = 0;
        for (int row = 0; row < PC_PIECES; row++) {
            *end = set.words[i] >> 8 * row & PC_FULL_BAG;
            *rows |= (uint8_t)((*end != 0) << row);
            end += *end != 0;
        }
    }
    buffer_append(out, bytes, (size_t)(end - bytes));
}

bool sparse_unpack(byte_cursor bytes, uint64_t *words, size_t word_count)
{
    const uint8_t *at = bytes.at;
    for (size_t first = 0; at < bytes.end; first += PC_PIECES)
        for (unsigned group = *at++; group; group &= group - 1) {
            size_t place = first + (size_t)__builtin_ctz(group);
            if (place >= word_count || at == bytes.end || __builtin_popcount(*at) >= bytes.end - at)
                return false;
            uint64_t word = 0;
            for (unsigned rows = *at++; rows; rows &= rows - 1)
                word |= (uint64_t)*at++ << 8 * __builtin_ctz(rows);
            words[place] |= word;
        }
    return true;
}

void order_record_pack(word_span record, int to_go, byte_buffer *out)
{
    if (to_go <= SPARSE_TO_GO)
        sparse_pack(record, out);
    else
        fork_pack((const order_fork *)record.words, out);
}
