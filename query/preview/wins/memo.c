#include "query/preview/wins/memo.h"

pc_status win_memo_open(win_memo *memo, job *work, size_t name_words, size_t deal_words,
                        pc_error *error)
{
    TRY(verdicts_open(&memo->any, work, error));
    return cache_open(&memo->which, work, name_words, deal_words, error);
}

void win_memo_close(win_memo *memo)
{
    verdicts_close(&memo->any);
    cache_close(&memo->which);
}

/* 0 if the key does not fit a word. It then has no verdict, and always goes to the cache. */
static inline uint64_t packed(const win_key *key)
{
    bool fits = !(key->name >> MEMO_NAME_BITS) && !(key->tag >> MEMO_TAG_BITS);
    return fits ? (uint64_t)key->name << MEMO_TAG_BITS | key->tag : 0;
}

static inline void prefetch_all(const win_memo *memo, const win_key *keys, const uint8_t *places,
                                size_t count)
{
    for (const uint8_t *i = places; i < places + count; i++)
        cache_prefetch(&memo->which, cache_key_of(keys[*i].name, keys[*i].tag, 0).hash);
}

size_t win_memo_leads(const win_memo *memo, const win_key *keys, size_t count, win_lead *leads)
{
    verdict_table *any = verdicts_table(&memo->any);
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(verdict_bucket(any, packed(&keys[i])));
    uint8_t known[MEMO_AT_ONCE] = {0};
    size_t lead_count = 0, known_count = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t key = packed(&keys[i]);
        verdict found = key ? verdict_in(any, key) : VERDICT_YES;
        leads[lead_count] = (win_lead){(uint32_t)i, found == VERDICT_YES};
        lead_count += found != VERDICT_NO;
        known[known_count] = (uint8_t)i;
        known_count += found == VERDICT_YES;
    }
    prefetch_all(memo, keys, known, known_count);
    return lead_count;
}

pc_status win_memo_put(win_memo *memo, const win_key *keys, size_t count, const uint64_t *words,
                       pc_error *error)
{
    size_t stride = win_memo_words(memo), kept_count = 0;
    uint8_t kept[MEMO_AT_ONCE] = {0};
    for (size_t i = 0; i < count; i++) {
        uint64_t any = 0, key = packed(&keys[i]);
        for (size_t word = 0; word < stride; word++)
            any |= words[i * stride + word];
        if (key)
            verdicts_put(&memo->any, key, any);
        kept[kept_count] = (uint8_t)i;
        kept_count += any || !key;
    }
    prefetch_all(memo, keys, kept, kept_count);
    for (const uint8_t *i = kept; i < kept + kept_count; i++) {
        cache_key key = cache_key_of(keys[*i].name, keys[*i].tag, 0);
        TRY(cache_put(&memo->which, &key, words + *i * stride, error));
    }
    return PC_OK;
}
