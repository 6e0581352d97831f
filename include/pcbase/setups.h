/* pcbase: every setup that some first pieces can build, ranked. */
#ifndef PCBASE_SETUPS_H
#define PCBASE_SETUPS_H

#include "pcbase/pattern.h"
#include "pcbase/potential.h"

enum { PC_MAX_SETUP_PIECES = 7, PC_MAX_RANKED_SETUPS = 1000000 };

/* What setups are ranked and filtered by. All but the score are shares, from 0 to 1. */
typedef enum {
    PC_BY_OVERALL, /* deals that build the setup and then clear it, of all deals */
    PC_BY_BUILD,   /* deals that build it, of all deals */
    PC_BY_CLEAR,   /* deals that clear it, of those that build it */
    /* The rest, also over the deals that build it, take a search for each setup. */
    PC_BY_SAVE,  /* deals that clear it and meet one of the saves */
    PC_BY_SEE,   /* deals that a player with limited sight clears */
    PC_BY_SCORE, /* mean Blitz points of the best play after it, at level 1 */
    PC_SETUP_MEASURES,
} pc_setup_measure;

typedef struct {
    /* A held piece comes first. If the pattern ends before the clear does, its last set is dealt
     * out and fresh bags follow. */
    const pc_pattern *pattern;
    int32_t lines;  /* 2 or 4 */
    int32_t pieces; /* 1 to PC_MAX_SETUP_PIECES, built from the first pieces + 1 with hold */
    uint8_t use[PC_PIECES]; /* a setup has at least this many of each piece */
    bool hard_drop;         /* build with hard drops only */
    const pc_saves *saves;  /* measures PC_BY_SAVE, unless NULL */
    int32_t see;            /* measures PC_BY_SEE with this many pieces known, unless 0 */
    bool score;             /* measures PC_BY_SCORE */
    /* The first `order_count` measures decide, then the others in the order above. */
    uint8_t order[PC_SETUP_MEASURES];
    int32_t order_count;
    double least[PC_SETUP_MEASURES];
    /* The costly measures are taken on this many setups, the best by the others. At least as many
     * as are asked for. */
    size_t shortlist;
} pc_setup_query;

/* A board with the pieces that make it. Its figures count every arrangement of these pieces. */
typedef struct {
    pc_board board;                     /* cleared rows lie full at the floor */
    pc_move moves[PC_MAX_SETUP_PIECES]; /* one way to build it */
    pc_chance build;                    /* over the distinct first pieces + 1 */
    pc_chance clear;                    /* over the whole deals that build it */
    uint64_t deals;                     /* all whole deals */
    double measures[PC_SETUP_MEASURES]; /* 0 where not measured */
} pc_setup;

typedef struct {
    size_t count;    /* setups written */
    uint64_t boards; /* that were in the running */
} pc_setup_ranking;

/* The best `capacity` setups from the empty board that some deal can clear. Four lines need the
 * `chance` table: PC_ERR_NO_TABLE without it. */
PC_API pc_status pc_setups_rank(pc_session *session, const pc_setup_query *query, pc_setup *setups,
                                size_t capacity, pc_setup_ranking *ranking, pc_error *error);

#endif
