#include "query/preview/score/score.h"

#include "query/preview/score/finishable.h"
#include "query/preview/score/ledger.h"
#include "query/preview/stored.h"

enum {
    MOST_LEDGER_DEALS = 1024,   /* where a ledger can be split further */
    SHARED_FROM_CLASSES = 2048, /* a smaller graph is valued before a thread could start */
    GRAINS_A_THREAD = 64,
};

bool score_lock(player *me, bitboard before, int spin, outcome *made)
{
    situation *after = &made->after;
    uint32_t streak = streak_of(after->combo, after->back_to_back);
    made->points =
        event_points(&me->game->points, event_between(before, after->board, spin), &streak);
    after->combo = (int32_t)(streak / 2);
    after->back_to_back = streak % 2;
    return board_is_finishable(me, after->board, after->to_go);
}

/* Adds the pieces that each place of the node's deals can have. */
static pc_status add_hidden_pieces(const engine *game, uint32_t deal, unsigned *pieces,
                                   pc_error *error)
{
    bool *reached = job_alloc(game->work, deal + 1, sizeof *reached, error);
    if (!reached)
        return PC_ERR_MEMORY;
    for (reached[deal] = true; deal > 0; deal--) {
        const deal_node *node = engine_deal(game, deal);
        for (int piece = 0; reached[deal] && piece < DEALT_KINDS; piece++)
            reached[node->next[piece]] = true;
        pieces[node->left] |= reached[deal] ? node->pieces : 0;
    }
    job_free(reached);
    return PC_OK;
}

/* A play graph, and a ledger on it for each thread. */
typedef struct {
    engine *game;
    const situation *at;
    play_graph graph;
    ledger *ledgers[JOB_MAX_THREADS];
    void *context;
} scorer;

/* For the deals that fit the queue of `at`. */
static pc_status make_graph(scorer *shared, pc_error *error)
{
    const engine *game = shared->game;
    const situation *at = shared->at;
    unsigned pieces[PC_MAX_TO_GO + 2] = {0}; /* by how many are left */
    for (situation rest = *at; rest.near != rest.far;) {
        int left = engine_deal(game, rest.near)->left;
        pieces[left] = 1u << situation_take(game, &rest);
    }
    TRY(add_hidden_pieces(game, at->far, pieces, error));
    play_outline outline = {.root = at->board, .to_go = at->to_go};
    outline.helds = at->held == PC_NO_PIECE ? pieces[at->to_go + 1] : 1u << at->held;
    memcpy(outline.dealt, pieces, sizeof outline.dealt);
    return play_graph_make(&shared->graph, shared->game, &outline, error);
}

/* Makes the graph, and runs `task` with the scorer as its context. */
static pc_status run_scorer(scorer *shared, size_t count, job_task *task, pc_error *error)
{
    job *work = shared->game->work;
    pc_status status = make_graph(shared, error);
    if (status == PC_OK) {
        bool is_small = class_graph_classes(&shared->graph.classes) * count < SHARED_FROM_CLASSES;
        size_t grain = is_small ? count : count / ((size_t)GRAINS_A_THREAD * work->limits.threads);
        status = job_for(work, "scoring", count, grain, task, shared, error);
    }
    for (int i = 0; i < work->limits.threads; i++)
        ledger_free(shared->ledgers[i]);
    play_graph_free(&shared->graph);
    return status;
}

/* NULL sets the player's status. */
static ledger *ledger_for(scorer *shared, int worker, const situation *known)
{
    ledger **mine = &shared->ledgers[worker];
    if (!*mine)
        *mine = ledger_new(&shared->game->players[worker], &shared->graph, shared->at->combo);
    if (*mine)
        ledger_turn_to(*mine, known);
    return *mine;
}

typedef struct {
    const choice_list *list;
    pc_piece pieces[DEALT_KINDS];
    uint64_t points[DEALT_KINDS][PC_MAX_CHOICES]; /* still to come, after each of those pieces */
} move_values;

/* A ledger for each piece that the move may reveal keeps the vectors short. */
static pc_status score_reveals(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    scorer *shared = context;
    move_values *moves = shared->context;
    const engine *game = shared->game;
    const situation *at = shared->at;
    for (size_t reveal = first; reveal < end; reveal++) {
        situation known = situation_reveal(game, *at, moves->pieces[reveal]);
        ledger *values = ledger_for(shared, worker, &known);
        for (size_t i = 0; values && i < moves->list->count; i++) {
            const situation *after = &moves->list->items[i].made.after;
            uint32_t class =
                after->hold_spent ? 0 : play_graph_first_class(&shared->graph, after->board);
            moves->points[reveal][i] =
                after->to_go ? (uint64_t)ledger_points(values, after, class) : 0;
        }
    }
    return player_outcome(&game->players[worker], error);
}

static pc_status add_later_points(engine *game, const situation *at, choice_list *list,
                                  pc_error *error)
{
    move_values moves;
    moves.list = list;
    size_t reveals = 0;
    for (unsigned rest = situation_reveals(game, at); rest; rest &= rest - 1)
        moves.pieces[reveals++] = (pc_piece)__builtin_ctz(rest);
    scorer shared = {.game = game, .at = at, .context = &moves};
    TRY(run_scorer(&shared, reveals, score_reveals, error));
    for (size_t reveal = 0; reveal < reveals; reveal++)
        for (size_t i = 0; i < list->count; i++)
            list->items[i].value += moves.points[reveal][i];
    return PC_OK;
}

pc_status score_choices(engine *game, const situation *at, choice_list *list, pc_error *error)
{
    for (choice *item = list->items; item < list->items + list->count; item++) {
        item->value = (gain)item->made.points * engine_deal(game, at->far)->count;
        if (game->values && !outcome_is_won(game, &item->made))
            item->value += stored_gain(game->players, &item->made.after);
    }
    TRY(player_outcome(game->players, error));
    return game->values || !list->count ? PC_OK : add_later_points(game, at, list, error);
}

typedef struct {
    int see;
    _Atomic uint64_t points;
} deal_values;

/* Each ledger takes the deals that start with a few pieces, all of which the player sees at once.
 */
static pc_status score_deals(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    scorer *shared = context;
    deal_values *deals = shared->context;
    const engine *game = shared->game;
    player *me = &game->players[worker];
    for (size_t i = first; i < end && player_continues(me, 1); i++) {
        uint32_t number = shared->at->first + (uint32_t)i;
        situation known = *shared->at;
        while (situation_sees_fewer(game, &known, deals->see) &&
               (known.near == known.far || engine_deal(game, known.far)->count > MOST_LEDGER_DEALS))
            known = situation_reveal_of_deal(game, known, number);
        ledger *values = known.first == number ? ledger_for(shared, worker, &known) : NULL;
        if (!values)
            continue;
        /* The last piece of the first sight is the one that is yet to be revealed. */
        situation after = situation_at_first_sight(game, known, number, deals->see - 1);
        deals->points += (uint64_t)ledger_points(values, &after, 0);
    }
    return player_outcome(me, error);
}

/* A few unlike queues reach far fewer boards than all the mixtures of their pieces would. */
static bool needs_graphs_apart(const deal_node *node)
{
    enum { ALWAYS_SHARED_LEFT = 5, DOUBLING_FROM = 3 };
    return node->left > ALWAYS_SHARED_LEFT && node->count > 1 &&
           node->count < UINT64_C(1) << (node->left - DOUBLING_FROM);
}

pc_status score_all_deals(engine *game, const situation *start, int see, gain *points,
                          pc_error *error)
{
    const deal_node *far = engine_deal(game, start->far);
    if (situation_sees_fewer(game, start, see) && needs_graphs_apart(far)) {
        for (unsigned rest = far->pieces; rest; rest &= rest - 1) {
            situation longer = situation_reveal(game, *start, (pc_piece)__builtin_ctz(rest));
            TRY(score_all_deals(game, &longer, see, points, error));
        }
        return PC_OK;
    }
    deal_values deals = {.see = see};
    scorer shared = {.game = game, .at = start, .context = &deals};
    TRY(run_scorer(&shared, far->count, score_deals, error));
    *points += deals.points;
    return PC_OK;
}
