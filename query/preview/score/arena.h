/* Memory that is taken in small pieces and given back all at once, to be used again. */
#ifndef QUERY_PREVIEW_SCORE_ARENA_H
#define QUERY_PREVIEW_SCORE_ARENA_H

#include "query/preview/engine.h"

typedef struct arena_block arena_block;

/* Starts as {0}. */
typedef struct {
    arena_block *first, *current;
    uint8_t *next;
    size_t left;
} arena;

bool arena_grow(arena *memory, player *me, size_t bytes);

/* Unset bytes, aligned to 16. NULL sets the player's status. */
static inline void *arena_take(arena *memory, player *me, size_t bytes)
{
    bytes = (bytes + 15) / 16 * 16;
    if (bytes > memory->left && !arena_grow(memory, me, bytes))
        return NULL;
    memory->left -= bytes;
    memory->next += bytes;
    return memory->next - bytes;
}

void arena_empty(arena *memory);
void arena_free(arena *memory);

#endif
