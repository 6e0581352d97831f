/* Ranking setups, one family at a time. A setup clears no more deals than build it, so only those
 * that are easy enough to build are looked up, the easiest first. */
#include <stdlib.h>

#include "query/openers/deals.h"
#include "query/openers/opener_tables.h"
#include "query/openers/setup_bounds.h"
#include "query/openers/setup_list.h"

enum { BUILD_GRADES = 1024, GRADE_SHIFT = 40, BAR_REFRESH = 256 };

typedef struct {
    uint64_t key;    /* its grade, 0 for the easiest to build, above its board */
    uint32_t number; /* in its family */
    uint32_t builds; /* its number in the family's counter */
} candidate;

typedef struct {
    const pc_setup_query *query;
    pc_session *sessions[JOB_MAX_THREADS]; /* one for each worker */
    clear_count *counts[JOB_MAX_THREADS];  /* likewise, with a chance table */
    job *work;
    mover *own_moves;
    const mover *moves;
    const reach_table *reach;
    const chance_table *chance;
    parent_losses *losses; /* NULL if they bound nothing */
    pc_pattern *deal;
    queue_set starts;
    build_counter *counters; /* one for each family */
    size_t counter_count;
    atomic_size_t boards;
    setup_list list;
} ranker;

/* One worker's turn at one family. */
typedef struct {
    ranker *rank;
    int worker;
    const setup_family *family;
    build_counter *counter;
    family_bound bound;
    setup_bar bar;
    candidate *candidates;
    size_t count;
} family_turn;

static pc_status check_query(const pc_setup_query *query, size_t capacity, pc_error *error)
{
    if (!query->pattern)
        return FAIL(error, PC_ERR_INPUT, "setups are ranked for a pattern");
    if (query->lines != 2 && query->lines != 4)
        return FAIL(error, PC_ERR_LIMIT, "setups are ranked for 2 or 4 lines, not %d",
                    query->lines);
    int most = (int)min_size(PC_MAX_SETUP_PIECES, (size_t)board_to_go(0, query->lines) - 1),
        used = 0;
    if (query->pieces < 1 || query->pieces > most)
        return FAIL(error, PC_ERR_LIMIT, "a setup for %d lines has 1 to %d pieces, not %d",
                    query->lines, most, query->pieces);
    for (int piece = 0; piece < PC_PIECES; piece++)
        used += query->use[piece];
    if (used > query->pieces)
        return FAIL(error, PC_ERR_INPUT, "a setup of %d pieces cannot use %d", query->pieces, used);
    if (!capacity || max_size(capacity, query->shortlist) > PC_MAX_RANKED_SETUPS)
        return FAIL(error, PC_ERR_LIMIT, "1 to %d setups can be listed", PC_MAX_RANKED_SETUPS);
    if (query->order_count < 0 || query->order_count > PC_SETUP_MEASURES)
        return FAIL(error, PC_ERR_INPUT, "there are only %d measures", PC_SETUP_MEASURES);
    return PC_OK;
}

/* As it would enter if every deal that builds it cleared it. */
static entrant at_its_best(const family_turn *turn, uint32_t number, uint32_t builds)
{
    const ranker *rank = turn->rank;
    built_setup setup = {rank->deal,
                         board_public(family_board(turn->family, number), rank->query->lines),
                         turn->counter, build_counter_builds(turn->counter, builds)};
    uint64_t built = setup_built_deals(setup.family, setup.builds);
    return (entrant){setup, turn->family->pieces, .clear = {built, built}};
}

/* Low boards tend to be good and win ties, and neighbours share the table's blocks. */
static pc_status list_candidates(family_turn *turn, pc_error *error)
{
    const double *least = turn->bar.least;
    size_t boards = 0;
    for (uint32_t number = 0, builds = 0; number < turn->family->boards.count; number++) {
        TRY(build_counter_count(turn->counter, family_orders(turn->family, number),
                                turn->rank->work, &builds, error));
        entrant best = at_its_best(turn, number, builds);
        if (!best.clear.total)
            continue;
        bool admitted = setup_bar_admits(&turn->bar, &best);
        double share = best.measures[PC_BY_BUILD];
        uint64_t grade = (uint64_t)((1 - share) * (BUILD_GRADES - 1));
        boards += share >= least[PC_BY_BUILD] && share >= least[PC_BY_OVERALL];
        turn->candidates[turn->count] =
            (candidate){grade << GRADE_SHIFT | best.setup.board.low, number, builds};
        turn->count += admitted;
    }
    turn->rank->boards += boards;
    qsort(turn->candidates, turn->count, sizeof(candidate), compare_u64);
    return PC_OK;
}

/* May leave 0 for a setup that has fewer than `least`. */
static pc_status count_solved(const family_turn *turn, const built_setup *built, uint64_t least,
                              uint64_t *solved, pc_error *error)
{
    const ranker *rank = turn->rank;
    pc_session *session = rank->sessions[turn->worker];
    bitboard board = board_cells(built->board);
    int to_go = board_to_go(board, built->board.lines);
    bool stored = rank->chance && to_go >= 3 && to_go <= STORED_ORDERS_TO_GO, present = true;
    for (uint32_t i = 0; i < built->family->sequel_count; i++)
        stored &= built->family->sequels[i].bag != 0;
    if (stored)
        return setup_stored_clears(rank->counts[turn->worker], built, least, solved, error);
    if (rank->reach)
        TRY(reach_table_find(rank->reach, session_reader(session), board, &present, NULL, error));
    return present ? setup_solved_deals(session, built, solved, error) : PC_OK;
}

static pc_status weigh(family_turn *turn, const candidate *next, pc_error *error)
{
    entrant one = at_its_best(turn, next->number, next->builds);
    if (!setup_bar_admits(&turn->bar, &one))
        return PC_OK;
    uint64_t built = one.clear.total;
    uint64_t least = min_size(setup_bar_least_clears(&turn->bar, built), built);
    bool hopeless = false;
    if (turn->bound.bag)
        TRY(family_bound_exceeds(&turn->bound, next->number, one.setup.builds, built - least,
                                 &hopeless, error));
    one.clear.solved = 0;
    if (!hopeless)
        TRY(count_solved(turn, &one.setup, least, &one.clear.solved, error));
    return setup_bar_admits(&turn->bar, &one)
               ? setup_list_add(&turn->rank->list, &one, &turn->bar, turn->rank->work, error)
               : PC_OK;
}

static pc_status take_turn(family_turn *turn, pc_error *error)
{
    ranker *rank = turn->rank;
    TRY(build_counter_start(turn->counter, turn->family, rank->query->pieces, rank->deal,
                            &rank->starts, rank->work, error));
    TRY(list_candidates(turn, error));
    build_counter_shrink(turn->counter);
    if (rank->losses && turn->count)
        TRY(family_bound_start(&turn->bound, rank->losses,
                               session_reader(rank->sessions[turn->worker]), turn->family,
                               turn->counter, error));
    for (size_t i = 0; i < turn->count; i++) {
        if (i % BAR_REFRESH == 0) {
            TRY(job_check(rank->work, error));
            turn->bar = setup_list_bar(&rank->list);
        }
        TRY(weigh(turn, &turn->candidates[i], error));
    }
    return PC_OK;
}

static pc_status rank_family(void *context, int worker, const setup_family *family, pc_error *error)
{
    ranker *rank = context;
    family_turn turn = {rank, worker, family, &rank->counters[family->number],
                        .bar = setup_list_bar(&rank->list)};
    turn.candidates = job_alloc(rank->work, family->boards.count, sizeof(candidate), error);
    pc_status status = turn.candidates ? take_turn(&turn, error) : PC_ERR_MEMORY;
    job_free(turn.candidates);
    return status;
}

static pc_status measure_fully(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    const ranker *rank = context;
    for (entrant *one = rank->list.entrants + first; first < end; first++, one++)
        TRY(setup_measure_fully(rank->sessions[worker], rank->query, &one->setup, one->measures,
                                error));
    return PC_OK;
}

static pc_status describe(const ranker *rank, const entrant *one, pc_setup *setup, pc_error *error)
{
    const built_setup *built = &one->setup;
    *setup = (pc_setup){built->board, .build = {0, rank->starts.count}, .clear = one->clear,
                        .deals = pc_pattern_count(rank->deal)};
    for (uint32_t i = 0; i < built->family->sequel_count; i++)
        setup->build.solved += built->builds[i];
    memcpy(setup->measures, one->measures, sizeof setup->measures);
    return setup_moves(rank->moves, 0, built->board.low, one->pieces, NULL, setup->moves, error);
}

static pc_status find_tables(ranker *rank, pc_session *session, pc_error *error)
{
    int lines = rank->query->lines;
    TRY(chance_table_holding(session, 0, lines, &rank->chance, error));
    TRY(reach_table_holding(session, 0, lines, &rank->reach, error));
    if (lines == 4 && (!rank->chance || !rank->reach))
        return opener_table_missing(session, "chance", error);
    if (!rank->query->hard_drop)
        return session_mover(session, lines, &rank->moves, error);
    rule_set dropping = *session_rules(session);
    dropping.hard_drop_only = true;
    rank->moves = rank->own_moves = mover_new(&dropping, lines);
    return rank->moves ? PC_OK : FAIL_MEMORY(error);
}

static pc_status open_workers(ranker *rank, pc_session *session, pc_error *error)
{
    pc_limits limits = rank->work->limits;
    limits.memory_bytes /= (uint64_t)limits.threads;
    limits.threads = 1;
    limits.progress = NULL;
    for (int worker = 0; worker < rank->work->limits.threads; worker++) {
        TRY(pc_session_open(session_base(session), &limits, &rank->sessions[worker], error));
        if (rank->chance)
            TRY(clear_count_new(rank->chance, session_reader(rank->sessions[worker]), rank->work,
                                &rank->counts[worker], error));
    }
    return PC_OK;
}

static pc_status rank_all(ranker *rank, pc_session *session, pc_error *error)
{
    const pc_setup_query *query = rank->query;
    int to_go = board_to_go(0, query->lines);
    TRY(find_tables(rank, session, error));
    TRY(open_workers(rank, session, error));
    TRY(deal_of_length(query->pattern, to_go + 1, &rank->deal, error));
    rank->list.bar.deals = pc_pattern_count(rank->deal);
    TRY(queue_set_for_build(&rank->starts, rank->deal, query->pieces, true, rank->work, error));
    rank->counters =
        job_alloc(rank->work, most_families(query->pieces), sizeof(build_counter), error);
    if (!rank->counters)
        return PC_ERR_MEMORY;
    rank->counter_count = most_families(query->pieces);
    if (to_go - query->pieces == STORED_ORDERS_TO_GO)
        TRY(parent_losses_new(rank->chance, query->pieces, rank->work, &rank->losses, error));
    setup_search search = {
        rank->moves,          .queues = &rank->starts,        .pieces = query->pieces,
        .reach = rank->reach, .traces = rank->losses != NULL, .visit = rank_family,
        .context = rank};
    for (int piece = 0; piece < PC_PIECES; piece++)
        search.use += one_piece(piece) * query->use[piece];
    TRY(setup_search_run(&search, rank->work, error));
    setup_list_settle(&rank->list, CHEAP_MEASURES);
    TRY(job_for(rank->work, "measuring", rank->list.count, 1, measure_fully, rank, error));
    setup_list_settle(&rank->list, PC_SETUP_MEASURES);
    return PC_OK;
}

static void ranker_free(ranker *rank)
{
    for (int worker = 0; worker < JOB_MAX_THREADS; worker++) {
        pc_session_close(rank->sessions[worker]);
        job_free(rank->counts[worker]);
    }
    for (size_t i = 0; i < rank->counter_count; i++)
        build_counter_free(&rank->counters[i]);
    parent_losses_free(rank->losses);
    mover_free(rank->own_moves);
    pc_pattern_free(rank->deal);
    queue_set_free(&rank->starts);
    job_free(rank->counters);
    job_free(rank->list.entrants);
}

pc_status pc_setups_rank(pc_session *session, const pc_setup_query *query, pc_setup *setups,
                         size_t capacity, pc_setup_ranking *ranking, pc_error *error)
{
    job_begin(session_job(session));
    TRY(check_query(query, capacity, error));
    ranker rank = {query, .work = session_job(session), .list.lock = PTHREAD_MUTEX_INITIALIZER};
    TRY(setup_list_start(&rank.list, query, capacity, error));
    pc_status status = rank_all(&rank, session, error);
    size_t count = min_size(rank.list.count, capacity);
    for (size_t i = 0; status == PC_OK && i < count; i++)
        status = describe(&rank, &rank.list.entrants[i], &setups[i], error);
    if (status == PC_OK)
        *ranking = (pc_setup_ranking){count, rank.boards};
    ranker_free(&rank);
    return status;
}
