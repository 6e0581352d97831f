/* The winning deals that a search has found for boards with one number of pieces to go.
 *
 * Four boards in five win no deal of their slice. Their verdicts alone are kept, in a map so small
 * that most lookups wait for no memory. Only the others take room in the cache.
 */
#ifndef QUERY_PREVIEW_WINS_MEMO_H
#define QUERY_PREVIEW_WINS_MEMO_H

#include "query/preview/cache.h"
#include "query/preview/wins/verdicts.h"

enum { MEMO_NAME_BITS = 41, MEMO_TAG_BITS = VERDICT_KEY_BITS - MEMO_NAME_BITS };
enum { MEMO_AT_ONCE = 128 };

typedef struct {
    verdicts any;
    cache which;
} win_memo;

typedef struct {
    bitboard name;
    uint32_t tag; /* not 0 */
} win_key;

/* Close the memo whether or not this succeeds. */
pc_status win_memo_open(win_memo *memo, job *work, size_t name_words, size_t deal_words,
                        pc_error *error);
void win_memo_close(win_memo *memo);

static inline size_t win_memo_words(const win_memo *memo)
{
    return memo->which.value_words;
}

/* A key that may win something. */
typedef struct {
    uint32_t place;
    bool is_known; /* otherwise win_memo_get would miss */
} win_lead;

/* Passes over those of at most MEMO_AT_ONCE keys that are known to win nothing, and starts to
 * fetch the others. Returns the number of leads. */
size_t win_memo_leads(const win_memo *memo, const win_key *keys, size_t count, win_lead *leads);

/* As cache_get. */
static inline bool win_memo_get(const win_memo *memo, win_key key, size_t first, size_t count,
                                uint64_t *out)
{
    cache_key wide = cache_key_of(key.name, key.tag, 0);
    return cache_get(&memo->which, &wide, first, count, out);
}

/* `words` has win_memo_words for each of at most MEMO_AT_ONCE keys. */
pc_status win_memo_put(win_memo *memo, const win_key *keys, size_t count, const uint64_t *words,
                       pc_error *error);

#endif
