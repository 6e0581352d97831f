/* Values and moves of optimal play, as JSON and for a person. */
#ifndef TOOLS_CLI_PREVIEW_WORDING_H
#define TOOLS_CLI_PREVIEW_WORDING_H

#include <jansson.h>

#include "game/notation/field/picture.h"
#include "pcbase/best.h"

typedef struct {
    char text[128];
} phrase;

extern const char *const objective_names[];

/* Sets "total" and the objective's own members. */
void value_to_json(json_t *object, pc_value value, int objective);

/* null for no move; a hold that reveals a piece has a null "piece" and no "cells". */
json_t *move_to_json(pc_move move);

phrase value_phrase(pc_value value, int objective);
phrase move_phrase(pc_move move);
phrase queue_phrase(const pc_piece *queue, size_t length);

static inline bool is_move(pc_move move)
{
    return move.piece != PC_NO_PIECE || move.hold;
}

/* The board as it stands, without its cleared rows; `*rows` are left to clear. */
picture standing_picture(pc_board board, int *rows);

#endif
