/* The queues that a player may have in view.
 *
 * The *windows* of a deal node are the ways for its first few pieces to come, in the order of their
 * deals. A value that depends on the queue in view is a vector with a lane for each.
 */
#ifndef QUERY_PREVIEW_SCORE_WINDOWS_H
#define QUERY_PREVIEW_SCORE_WINDOWS_H

#include "game/support/key_set.h"
#include "query/preview/score/arena.h"
#include "query/preview/situation.h"

/* Lanes come in whole groups, and those past the last window hold anything. */
enum { LANE_GROUP = 8 };

typedef struct windows windows;
struct windows {
    uint32_t number; /* in its book */
    uint32_t deal;
    int length, hidden; /* how many of the node's pieces are in view, and how many are not */
    unsigned pieces;    /* that can come first */
    size_t count;
    uint32_t *deals;                      /* that start with each window */
    uint8_t *reveals;                     /* how many longer windows start with each */
    windows *longer, *after[DEALT_KINDS]; /* once asked for */
};

/* Only deals that start with some *known* pieces count. */
typedef struct {
    const engine *game;
    int known_down_to; /* the deal nodes with more pieces left than this deal known[left] */
    pc_piece known[PC_MAX_TO_GO + 2];
    arena memory;
    key_set names;
    windows **made;
    size_t made_capacity;
} window_book;

/* Forgets all windows. The known pieces become those that `at` has in view. */
void window_book_turn_to(window_book *book, const engine *game, const situation *at);
void window_book_free(window_book *book);

/* A length past the node's last piece stands for all of them. NULL sets the player's status. */
windows *windows_of(window_book *book, player *me, uint32_t deal, int length);

/* With one more piece in view, if there is one. */
static inline windows *windows_longer(window_book *book, player *me, windows *from)
{
    if (!from->longer)
        from->longer = windows_of(book, me, from->deal, from->length + 1);
    return from->longer;
}

/* Once `piece` has been taken and another revealed. */
static inline windows *windows_after(window_book *book, player *me, windows *from, pc_piece piece)
{
    if (!from->after[piece])
        from->after[piece] =
            windows_of(book, me, engine_deal(book->game, from->deal)->next[piece], from->length);
    return from->after[piece];
}

#endif
