/* The starts of a see-7 game: a held piece, six queued pieces and the residue after them. */
#ifndef QUERY_PREVIEW_TABLES_STARTS_H
#define QUERY_PREVIEW_TABLES_STARTS_H

#include "game/piece.h"
#include "pcbase/best.h"

enum { START_QUEUE = 6, START_DEALS = 160020, START_COUNT = PC_PIECES * START_DEALS };

#define NO_START UINT32_MAX

typedef struct {
    pc_piece held;
    pc_piece queue[START_QUEUE]; /* the current piece first */
    pc_bag bag;                  /* not 0 */
} game_start;

/* The start's place below START_COUNT, or NO_START if no run of bags deals that queue and leaves
 * that residue. The held piece is the lowest base-7 digit. */
uint32_t start_number(const game_start *start);
game_start start_numbered(uint32_t number);

/* The question that a see7 table answers for the start. */
pc_position start_position(const game_start *start, pc_board board);

/* What the player sees after a move that leaves `held` in hold, once `dealt` joins the queue. */
static inline game_start start_after(const game_start *start, pc_piece held, pc_piece dealt)
{
    game_start next = {.held = held, .bag = bag_deal(start->bag, dealt)};
    for (int i = 1; i < START_QUEUE; i++)
        next.queue[i - 1] = start->queue[i];
    next.queue[START_QUEUE - 1] = dealt;
    return next;
}

#endif
