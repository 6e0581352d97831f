/* Optimal play summed over a list of queues. */
#include "query/preview/position.h"
#include "query/preview/score/score.h"

enum { GRAINS_A_THREAD = 64 };

typedef struct {
    engine game;
    situation start; /* before anything is seen */
    int see;
    gain sums[JOB_MAX_THREADS];
} list_play;

static pc_status check_queue(const pc_queue_list *list, size_t number, int to_go, pc_error *error)
{
    const pc_piece *queue = list->queues + number * list->length;
    for (size_t i = 0; i < min_size(list->length, to_go + 1); i++)
        if (queue[i] > PC_NO_PIECE || (queue[i] == PC_NO_PIECE && i < (size_t)to_go))
            return FAIL(error, PC_ERR_INPUT, "queue %zu does not start with %d pieces", number + 1,
                        to_go);
    return PC_OK;
}

static pc_status check_list(const pc_queue_list *list, int to_go, pc_error *error)
{
    if (!list->count)
        return FAIL(error, PC_ERR_INPUT, "there are no queues");
    if (list->count > UINT32_MAX)
        return FAIL(error, PC_ERR_LIMIT, "there are more than 2^32 queues");
    if (list->length < (size_t)to_go)
        return FAIL(error, PC_ERR_INPUT, "the board needs %d pieces, but the queues have %zu",
                    to_go, list->length);
    if (list->see != 0 && list->see < PC_MIN_SEE)
        return FAIL(error, PC_ERR_INPUT, "at least %d pieces must be seen, not %d", PC_MIN_SEE,
                    list->see);
    for (size_t number = 0; number < list->count; number++)
        TRY(check_queue(list, number, to_go, error));
    return position_check_combo(list->combo, error);
}

/* One search serves all the deals that look alike at the start. */
static pc_status play_deals(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    list_play *play = context;
    const engine *game = &play->game;
    player *me = &game->players[worker];
    gain sum = 0;
    for (uint32_t number = (uint32_t)first; number < end && player_continues(me, 1); number++) {
        situation seen = play->start;
        while (situation_sees_fewer(game, &seen, play->see))
            seen = situation_reveal_of_deal(game, seen, number);
        if (seen.first != number)
            continue;
        seen = situation_at_first_sight(game, seen, number, play->see);
        sum += search_situation(me, &seen, EXACT);
    }
    play->sums[worker] += sum;
    return player_outcome(me, error);
}

static pc_status play_list(list_play *play, const pc_queue_list *list, pc_value *value,
                           pc_error *error)
{
    engine *game = &play->game;
    job *work = session_job(game->session);
    TRY(deals_from_queues(&game->deals, list->queues, list->count, list->length,
                          play->start.to_go + !list->avoid_hold, work, error));
    play->start.near = play->start.far = game->deals.root;
    TRY(engine_open(game, play->start.board, error));
    size_t grain = list->count / ((size_t)GRAINS_A_THREAD * work->limits.threads);
    gain sum = 0;
    TRY(list->score ? score_all_deals(game, &play->start, play->see, &sum, error)
                    : job_for(work, "queues", list->count, grain, play_deals, play, error));
    for (int i = 0; i < work->limits.threads; i++)
        sum += play->sums[i];
    *value = engine_value(game, game->deals.root, sum);
    return PC_OK;
}

pc_status pc_best_over_queues(pc_session *session, const pc_queue_list *list, pc_value *value,
                              pc_error *error)
{
    job_begin(session_job(session));
    bitboard board;
    TRY(board_accept(list->board, &board, error));
    int to_go = board_to_go(board, list->board.lines);
    TRY(check_list(list, to_go, error));
    list_play play = {.game = {.session = session,
                               .lines = list->board.lines,
                               .objective = list->score ? PC_OBJECTIVE_SCORE : PC_OBJECTIVE_CHANCE,
                               .avoid_hold = list->avoid_hold},
                      .start = {.board = board,
                                .combo = list->score ? list->combo : 0,
                                .held = PC_NO_PIECE,
                                .to_go = (uint8_t)to_go,
                                .back_to_back = list->score && list->back_to_back},
                      .see = list->see ? list->see : to_go + 1};
    pc_status status = play_list(&play, list, value, error);
    engine_close(&play.game);
    return status;
}
