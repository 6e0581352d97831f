#include "query/preview/score/arena.h"

enum { FIRST_BLOCK_BYTES = 16 << 10, MOST_BLOCK_BYTES = 16 << 20 };

struct arena_block {
    arena_block *next;
    size_t size;
    _Alignas(16) uint8_t bytes[];
};

bool arena_grow(arena *memory, player *me, size_t bytes)
{
    arena_block **link = memory->current ? &memory->current->next : &memory->first;
    while (*link && (*link)->size < bytes)
        link = &(*link)->next;
    if (!*link) {
        size_t size = memory->current ? 2 * memory->current->size : FIRST_BLOCK_BYTES;
        size = max_size(bytes, min_size(size, MOST_BLOCK_BYTES));
        *link = job_alloc(me->game->work, 1, sizeof(arena_block) + size, &me->error);
        if (!*link) {
            me->status = PC_ERR_MEMORY;
            return false;
        }
        (*link)->size = size;
    }
    *memory = (arena){memory->first, *link, (*link)->bytes, (*link)->size};
    return true;
}

void arena_empty(arena *memory)
{
    *memory = (arena){.first = memory->first};
}

void arena_free(arena *memory)
{
    for (arena_block *block = memory->first, *next; block; block = next) {
        next = block->next;
        job_free(block);
    }
}
