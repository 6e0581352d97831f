/* A game as an animated page. */
#ifndef TOOLS_CLI_BLITZ_GAME_PAGE_H
#define TOOLS_CLI_BLITZ_GAME_PAGE_H

#include "game/support/bytes.h"
#include "pcbase/blitz.h"

void game_page(byte_buffer *page, const pc_blitz_start *start, const pc_blitz_game *game);

#endif
