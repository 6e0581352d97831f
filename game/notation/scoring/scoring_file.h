/* Scoring files: lines of `name = numbers`, with # for comments. */
#ifndef GAME_NOTATION_SCORING_SCORING_FILE_H
#define GAME_NOTATION_SCORING_SCORING_FILE_H

#include "game/play/scoring.h"
#include "game/support/error.h"

/* Every setting must be there, once. Errors name the line. */
pc_status scoring_parse(const char *text, scoring *constants, pc_error *error);

/* The shipped table (NULL or "blitz"), or a file by its path. */
pc_status scoring_load(const char *name_or_path, scoring *constants, pc_error *error);

#endif
