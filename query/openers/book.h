/* The inside of an opener book. */
#ifndef QUERY_OPENERS_BOOK_H
#define QUERY_OPENERS_BOOK_H

#include "game/support/bytes.h"
#include "pcbase/book.h"
#include "pcbase/pattern.h"
#include "query/solve/paths/tiling.h"

enum { MAX_GOAL_PIECES = 4, MAX_CLEAR_PIECES = 8, MAX_BOOK_ENTRIES = 5000 };

/* What one piece must do. */
typedef enum { FEAT_NONE, FEAT_TSM, FEAT_TSS, FEAT_TSD, FEAT_TST, FEAT_QUAD, FEATS } feat;

extern const char *const feat_names[FEATS];

static inline bool feat_is_met(feat wanted, int spin, int rows)
{
    if (wanted == FEAT_NONE || wanted == FEAT_QUAD)
        return wanted == FEAT_NONE || rows == 4;
    if (wanted == FEAT_TSM)
        return spin != PC_SPIN_NONE && rows == 1;
    return spin == PC_SPIN_FULL && rows == (int)(wanted - FEAT_TSM);
}

typedef enum { STEP_SHAPE, STEP_FEAT, STEP_CLEAR } step_kind;

typedef struct {
    step_kind kind;
    feat wanted;      /* a shape may ask for one too */
    int pieces;       /* the most that a shape or a feat takes */
    tiling_list ways; /* of a shape */
    int lines;        /* of a perfect clear */
    bool exact;       /* the clear may not use a piece beyond those that it needs */
} book_step;

typedef struct {
    char name[PC_OPENER_NAME_BYTES];
    char *source, *note; /* or NULL */
    pc_piece leftover;
    pc_pattern *pattern; /* the deal, if it is not the leftover and fresh bags */
    int step_count;
    book_step steps[PC_MAX_BOOK_STEPS];
} opener;

struct pc_book {
    opener *entries;
    size_t count;
    bool shipped;
    char *text;
    uint64_t hash; /* of the text */
    job work;      /* owns the shapes */
};

/* `label` names the text in errors. */
pc_status book_parse(const char *text, const char *label, pc_book **book, pc_error *error);

static inline pc_piece opener_leftover(const opener *entry, bool mirrored)
{
    return mirrored ? mirrored_piece(entry->leftover) : entry->leftover;
}

static inline bool opener_ends_in_clear(const opener *entry)
{
    return entry->steps[entry->step_count - 1].kind == STEP_CLEAR;
}

/* A stack is a board from which the cleared rows are gone. */
static inline bitboard stack_of(bitboard board)
{
    bitboard settled = board_settle(board);
    return settled >> PC_WIDTH * board_cleared_rows(settled);
}

#endif
