/* One question of play with a limited preview: what its threads share, and what each has. */
#ifndef QUERY_PREVIEW_ENGINE_H
#define QUERY_PREVIEW_ENGINE_H

#include "game/play/scoring.h"
#include "game/support/simd.h"
#include "pcbase/best.h"
#include "query/preview/blame.h"
#include "query/preview/deals.h"
#include "query/preview/unpacked.h"
#include "query/preview/wins/memo.h"

/* What the player maximises, summed over deals: perfect clears, or points, or for saves
 * (PC_FAILURE_COST - the leftover's cost) x 2^SOLVED_BITS + 1 for each perfect clear. */
typedef __int128 gain;

enum { SOLVED_BITS = 32, WINS_MAX_TO_GO = 7 };

static inline gain larger_gain(gain a, gain b)
{
    return a > b ? a : b;
}

typedef struct engine engine;
typedef struct wins_scratch wins_scratch;
typedef struct search_frame search_frame;

typedef struct {
    _Alignas(64) engine *game;
    /* Once this is not PC_OK every call returns at once, with a result that means nothing. */
    pc_status status;
    pc_error error;
    /* The search gives up when a move before number `move` is found to be unbeatable. */
    size_t move;
    uint32_t steps; /* since the last check */
    size_t all_steps;
    int let_downs;    /* costly searches in a row that the smoothest boards have not settled */
    size_t last_step; /* unless 0, the search gives up after this many in all */
    table_reader *reader;
    offspring *expanded;
    struct successor *listed; /* for score */
    wins_scratch *wins[WINS_MAX_TO_GO + 1];
    search_frame *frames[2 * PC_MAX_TO_GO + 2];
    size_t depth;
} player;

struct engine {
    /* The caller sets these. */
    pc_session *session;
    int lines;
    pc_objective objective;
    bool avoid_hold, two_line;
    const pc_weights *weights;
    const table *values; /* if it has the value of every move; there is then one thread */
    deal_graph deals;
    int previews; /* seen past the current and the held piece; 0 if every deal is asked about */

    job *work;
    const mover *moves;
    simd_set instruction_set;
    scoring points;
    uint32_t point_unit;
    unpacked_table *unpacked; /* NULL without a table that holds the root */
    gain *ideals;             /* by deal node: the gain if every deal goes as well as it might */
    int wins_to_go;           /* winning deals are found for boards with at most this to go */
    int slice_depth;          /* in slices that leave at most this many pieces unknown */
    int depth_with_orders;    /* or this many, once a table's orders are unpacked, */
    size_t deal_bits;         /* with this many bits for each deal */
    gain *rewards;            /* for saves: [end node][set of leftovers], the best of them */
    atomic_size_t unbeatable_move;
    player *players;
    blame blames[1 << BLAME_BITS];
    cache situations, finishable;
    win_memo wins[WINS_MAX_TO_GO + 1], wide_wins[WINS_MAX_TO_GO + 1]; /* for each of those depths */
};

/* Close the engine, which frees its deals too, whether or not this succeeds. */
pc_status engine_open(engine *game, bitboard root, pc_error *error);
void engine_close(engine *game);

/* What a gain over the deals of a node means. */
pc_value engine_value(const engine *game, uint32_t deal, gain gained);

/* Scratch space that is made on first use, is not zeroed, and lives as long as the engine. NULL
 * sets the player's status. */
void *player_scratch(player *me, size_t bytes);

/* Counts `steps` boards of work, and now and then checks the limits. False once it must stop. */
bool player_continues(player *me, uint32_t steps);
void player_remember(player *me, cache *map, const cache_key *key, const uint64_t *value);

static inline bool player_is_past_last_step(const player *me)
{
    return me->last_step && me->all_steps > me->last_step;
}

/* An easy question is settled by its smoothest boards, so a hopeful player tries a few of those
 * before the rest. One who keeps needing them all gains more from large batches. */
enum { FIRST_HOPEFUL_BOARDS = 2, MOST_LET_DOWNS = 4 };

static inline bool player_is_hopeful(const player *me)
{
    return me->let_downs < MOST_LET_DOWNS;
}

/* The player's status as a call's. */
pc_status player_outcome(const player *me, pc_error *error);

static inline const deal_node *engine_deal(const engine *game, uint32_t number)
{
    return &game->deals.nodes[number];
}

/* What finishing with the best of a set of leftovers gains, at the deal node `end`. For saves. */
static inline gain engine_best_reward(const engine *game, uint32_t end, unsigned leftovers)
{
    return game
        ->rewards[engine_deal(game, end)->end_number << PC_PIECES | (leftovers & PC_FULL_BAG)];
}

static inline size_t engine_words(const engine *game, size_t deals)
{
    return (deals * game->deal_bits + 63) / 64;
}

/* Whether a board that a placement has just made ends the game in success. */
static inline bool engine_is_won(const engine *game, bitboard board, int to_go)
{
    return to_go == 0 || (game->two_line && board == board_full(2));
}

#endif
