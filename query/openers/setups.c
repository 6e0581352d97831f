/* Ranking setups. A setup clears no more deals than build it, so they are tried from the easiest to
 * build down, until the rest cannot make the list. */
#include <math.h>
#include <stdlib.h>

#include "query/openers/deals.h"
#include "query/openers/opener_tables.h"
#include "query/openers/setup_measures.h"

enum {
    BUILD_GRADES = 1024,
    FIRST_BATCH = 128,
    LARGEST_BATCH = 32768,
    CHEAP_MEASURES = PC_BY_CLEAR + 1
};

typedef struct {
    uint64_t board;
    uint32_t builds; /* its number in the family's counter */
    uint16_t family;
    uint16_t grade; /* 0 is the easiest to build */
} candidate;

typedef struct {
    piece_counts pieces;
    build_counter counter;
    candidate *candidates;
    size_t count;
} counted_family;

typedef struct {
    candidate setup;
    piece_counts pieces;
    pc_chance clear;
    double measures[PC_SETUP_MEASURES];
} entrant;

typedef struct {
    const pc_setup_query *query;
    pc_session *sessions[JOB_MAX_THREADS]; /* one for each worker */
    clear_count *counts[JOB_MAX_THREADS];  /* likewise, with a chance table */
    job *work;
    mover *own_moves;
    const mover *moves;
    const reach_table *reach;
    const chance_table *chance;
    pc_pattern *deal;
    queue_set starts;
    counted_family *families;
    size_t family_count;
    candidate *candidates; /* by grade */
    size_t count;
    entrant *entrants;
    size_t kept, entrant_capacity, wanted;
    uint8_t order[PC_SETUP_MEASURES];
} ranker;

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

static pc_status read_order(ranker *rank, pc_error *error)
{
    const pc_setup_query *query = rank->query;
    unsigned measured = ((1u << CHEAP_MEASURES) - 1) | (query->saves != NULL) << PC_BY_SAVE |
                        (query->see != 0) << PC_BY_SEE | query->score << PC_BY_SCORE;
    unsigned listed = 0;
    int count = 0;
    for (int i = 0; i < query->order_count + PC_SETUP_MEASURES; i++) {
        bool asked = i < query->order_count;
        unsigned measure = asked ? query->order[i] : (unsigned)(i - query->order_count);
        if (measure >= PC_SETUP_MEASURES ||
            ((asked || query->least[measure] > 0) && !(measured >> measure & 1)))
            return FAIL(error, PC_ERR_INPUT,
                        "setups are ranked or filtered only by what is measured");
        if (!(listed >> measure & 1))
            rank->order[count++] = (uint8_t)measure;
        listed |= 1u << measure;
    }
    if (measured >> CHEAP_MEASURES)
        rank->wanted = max_size(rank->wanted, query->shortlist);
    return PC_OK;
}

static int by_rank(const void *first, const void *second, void *order)
{
    const entrant *a = first, *b = second;
    for (int i = 0; i < PC_SETUP_MEASURES; i++) {
        int measure = ((const uint8_t *)order)[i];
        if (a->measures[measure] != b->measures[measure])
            return a->measures[measure] > b->measures[measure] ? -1 : 1;
    }
    int by_board = compare_u64(&a->setup.board, &b->setup.board);
    return by_board ? by_board : compare_u64(&a->pieces, &b->pieces);
}

static double share_of_deals(const ranker *rank, uint64_t deals)
{
    return (double)deals / (double)pc_pattern_count(rank->deal);
}

static pc_status count_family(void *context, int worker, const setup_family *family,
                              pc_error *error)
{
    (void)worker;
    const ranker *rank = context;
    const double *least = rank->query->least;
    counted_family *counted = &rank->families[family->number];
    counted->pieces = family->pieces;
    TRY(build_counter_start(&counted->counter, family, rank->query->pieces, rank->deal,
                            &rank->starts, rank->work, error));
    counted->candidates = job_alloc(rank->work, family->boards.count, sizeof(candidate), error);
    if (!counted->candidates)
        return PC_ERR_MEMORY;
    for (uint32_t i = 0, number = 0; i < family->boards.count; i++) {
        TRY(build_counter_count(&counted->counter, &family->orders[(size_t)i * family->words],
                                rank->work, &number, error));
        const uint32_t *builds = build_counter_builds(&counted->counter, number);
        double share = share_of_deals(rank, setup_built_deals(&counted->counter, builds));
        if (share > 0 && share >= least[PC_BY_BUILD] && share >= least[PC_BY_OVERALL])
            counted->candidates[counted->count++] =
                (candidate){family_board(family, i), number, (uint16_t)family->number,
                            (uint16_t)((1 - share) * (BUILD_GRADES - 1))};
    }
    build_counter_shrink(&counted->counter);
    return PC_OK;
}

static pc_status gather_by_grade(ranker *rank, pc_error *error)
{
    size_t places[BUILD_GRADES + 1] = {0};
    const counted_family *end = rank->families + rank->family_count;
    for (const counted_family *family = rank->families; family < end; family++)
        for (size_t i = 0; i < family->count; i++)
            places[family->candidates[i].grade + 1]++;
    for (int grade = 0; grade < BUILD_GRADES; grade++)
        places[grade + 1] += places[grade];
    rank->count = places[BUILD_GRADES];
    rank->candidates = job_alloc(rank->work, rank->count, sizeof *rank->candidates, error);
    if (!rank->candidates)
        return PC_ERR_MEMORY;
    for (counted_family *family = rank->families; family < end; family++) {
        for (size_t i = 0; i < family->count; i++)
            rank->candidates[places[family->candidates[i].grade]++] = family->candidates[i];
        job_free(family->candidates);
        family->candidates = NULL;
    }
    return PC_OK;
}

static built_setup as_built(const ranker *rank, const candidate *setup)
{
    const build_counter *family = &rank->families[setup->family].counter;
    return (built_setup){rank->deal, board_public(setup->board, rank->query->lines), family,
                         build_counter_builds(family, setup->builds)};
}

/* NULL while the list has room. */
static const entrant *last_on_the_list(const ranker *rank)
{
    return rank->kept >= rank->wanted ? &rank->entrants[rank->kept - 1] : NULL;
}

static bool makes_the_list(const ranker *rank, const entrant *one)
{
    const entrant *last = last_on_the_list(rank);
    return !last || by_rank(one, last, (void *)rank->order) < 0;
}

static void set_clears(const ranker *rank, entrant *one, uint64_t solved)
{
    one->clear.solved = solved;
    one->measures[PC_BY_OVERALL] = share_of_deals(rank, solved);
    one->measures[PC_BY_BUILD] = share_of_deals(rank, one->clear.total);
    one->measures[PC_BY_CLEAR] = (double)solved / (double)one->clear.total;
}

/* No setup that `built` deals build passes the filters and makes the list with fewer clears. */
static uint64_t least_clears(const ranker *rank, uint64_t built)
{
    const double *filters = rank->query->least, rounding = 1 - 1e-12;
    double least = fmax(filters[PC_BY_OVERALL] * (double)pc_pattern_count(rank->deal),
                        filters[PC_BY_CLEAR] * (double)built);
    const entrant *last = last_on_the_list(rank);
    for (const uint8_t *measure = rank->order; last; measure++) {
        if (*measure == PC_BY_BUILD && built != last->clear.total)
            break;
        if (*measure == PC_BY_OVERALL || *measure == PC_BY_CLEAR) {
            uint64_t whole = *measure == PC_BY_CLEAR ? built : pc_pattern_count(rank->deal);
            least = fmax(least, last->measures[*measure] * (double)whole);
            break;
        }
    }
    return (uint64_t)ceil(least * rounding);
}

static pc_status count_solved(const ranker *rank, int worker, const built_setup *built,
                              pc_chance *clear, pc_error *error)
{
    pc_session *session = rank->sessions[worker];
    bitboard board = board_cells(built->board);
    int to_go = board_to_go(board, built->board.lines);
    bool stored = rank->chance && to_go >= 3 && to_go <= STORED_ORDERS_TO_GO, present = true;
    for (uint32_t i = 0; i < built->family->sequel_count; i++)
        stored &= built->family->sequels[i].bag != 0;
    if (stored)
        return setup_stored_clears(rank->counts[worker], built, least_clears(rank, clear->total),
                                   &clear->solved, error);
    if (rank->reach)
        TRY(reach_table_find(rank->reach, session_reader(session), board, &present, NULL, error));
    return present ? setup_solved_deals(session, built, &clear->solved, error) : PC_OK;
}

static pc_status count_clears(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    const ranker *rank = context;
    for (entrant *one = rank->entrants + rank->kept + first; first < end; first++, one++) {
        built_setup built = as_built(rank, &one->setup);
        one->pieces = rank->families[one->setup.family].pieces;
        one->clear.total = setup_built_deals(built.family, built.builds);
        set_clears(rank, one, one->clear.total);
        pc_chance clear = {0, one->clear.total};
        if (makes_the_list(rank, one))
            TRY(count_solved(rank, worker, &built, &clear, error));
        set_clears(rank, one, clear.solved);
    }
    return PC_OK;
}

/* Keeps the best of the first `count` entrants that pass the first `measures` filters. */
static void keep_best(ranker *rank, size_t count, int measures)
{
    entrant last = rank->kept >= rank->wanted ? rank->entrants[rank->kept - 1] : (entrant){0};
    bool is_cut = measures == CHEAP_MEASURES && last.clear.solved;
    rank->kept = 0;
    for (const entrant *one = rank->entrants; one < rank->entrants + count; one++) {
        bool passes = one->clear.solved && !(is_cut && by_rank(one, &last, rank->order) > 0);
        for (int measure = 0; measure < measures; measure++)
            passes &= one->measures[measure] >= rank->query->least[measure];
        if (passes)
            rank->entrants[rank->kept++] = *one;
    }
    if (rank->kept)
        qsort_r(rank->entrants, rank->kept, sizeof *rank->entrants, by_rank, rank->order);
    rank->kept = min_size(rank->kept, rank->wanted);
}

static bool may_make_the_list(const ranker *rank, int grade)
{
    double most = 1 - (grade - 0.5) / (BUILD_GRADES - 1); /* above every share of the grade */
    entrant ideal = {.measures = {[PC_BY_OVERALL] = most, [PC_BY_BUILD] = most, [PC_BY_CLEAR] = 1}};
    return makes_the_list(rank, &ideal);
}

/* Sorts the grade that starts at `first` by board, and returns its end. Low boards tend to be good
 * and win ties, and neighbours share the table's blocks. */
static size_t sort_grade(const ranker *rank, size_t first)
{
    size_t end = first;
    while (end < rank->count && rank->candidates[end].grade == rank->candidates[first].grade)
        end++;
    qsort(rank->candidates + first, end - first, sizeof(candidate), compare_u64);
    return end;
}

static pc_status rank_cheaply(ranker *rank, pc_error *error)
{
    size_t sorted = 0;
    for (size_t done = 0;
         done < rank->count && may_make_the_list(rank, rank->candidates[done].grade);) {
        size_t batch = min_size(rank->count - done,
                                min_size(FIRST_BATCH + done / 2, LARGEST_BATCH + rank->kept));
        while (sorted < done + batch)
            sorted = sort_grade(rank, sorted);
        TRY(ARRAY_REACH(rank->entrants, rank->entrant_capacity, rank->kept + batch, rank->work,
                        error));
        for (size_t i = 0; i < batch; i++)
            rank->entrants[rank->kept + i] = (entrant){.setup = rank->candidates[done + i]};
        TRY(job_for(rank->work, NULL, batch, 64 + batch / 64, count_clears, rank, error));
        keep_best(rank, rank->kept + batch, CHEAP_MEASURES);
        done += batch;
        job_report(rank->work, "ranking", done, 0);
    }
    return PC_OK;
}

static pc_status measure_fully(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    const ranker *rank = context;
    for (entrant *one = rank->entrants + first; one < rank->entrants + end; one++) {
        built_setup built = as_built(rank, &one->setup);
        TRY(setup_measure_fully(rank->sessions[worker], rank->query, &built, one->measures, error));
    }
    return PC_OK;
}

static pc_status describe(const ranker *rank, const entrant *one, pc_setup *setup, pc_error *error)
{
    built_setup built = as_built(rank, &one->setup);
    *setup = (pc_setup){built.board, .build = {0, rank->starts.count}, .clear = one->clear,
                        .deals = pc_pattern_count(rank->deal)};
    for (uint32_t i = 0; i < built.family->sequel_count; i++)
        setup->build.solved += built.builds[i];
    memcpy(setup->measures, one->measures, sizeof setup->measures);
    return setup_moves(rank->moves, one->setup.board, one->pieces, NULL, setup->moves, error);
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
    TRY(read_order(rank, error));
    TRY(find_tables(rank, session, error));
    TRY(open_workers(rank, session, error));
    TRY(deal_of_length(query->pattern, board_to_go(0, query->lines) + 1, &rank->deal, error));
    TRY(queue_set_for_build(&rank->starts, rank->deal, query->pieces, true, rank->work, error));
    rank->families =
        job_alloc(rank->work, family_bound(query->pieces), sizeof(counted_family), error);
    if (!rank->families)
        return PC_ERR_MEMORY;
    rank->family_count = family_bound(query->pieces);
    setup_search search = {rank->moves, 0,           &rank->starts, query->pieces,
                           0,           rank->reach, count_family,  rank};
    for (int piece = 0; piece < PC_PIECES; piece++)
        search.use += one_piece(piece) * query->use[piece];
    TRY(setup_search_run(&search, rank->work, error));
    TRY(gather_by_grade(rank, error));
    TRY(rank_cheaply(rank, error));
    TRY(job_for(rank->work, "measuring", rank->kept, 1, measure_fully, rank, error));
    keep_best(rank, rank->kept, PC_SETUP_MEASURES);
    return PC_OK;
}

static void ranker_free(ranker *rank)
{
    for (int worker = 0; worker < JOB_MAX_THREADS; worker++) {
        pc_session_close(rank->sessions[worker]);
        job_free(rank->counts[worker]);
    }
    for (size_t i = 0; i < rank->family_count; i++) {
        build_counter_free(&rank->families[i].counter);
        job_free(rank->families[i].candidates);
    }
    mover_free(rank->own_moves);
    pc_pattern_free(rank->deal);
    queue_set_free(&rank->starts);
    job_free(rank->families);
    job_free(rank->candidates);
    job_free(rank->entrants);
}

pc_status pc_setups_rank(pc_session *session, const pc_setup_query *query, pc_setup *setups,
                         size_t capacity, pc_setup_ranking *ranking, pc_error *error)
{
    job_begin(session_job(session));
    TRY(check_query(query, capacity, error));
    ranker rank = {query, .work = session_job(session), .wanted = capacity};
    pc_status status = rank_all(&rank, session, error);
    size_t count = min_size(rank.kept, capacity);
    for (size_t i = 0; status == PC_OK && i < count; i++)
        status = describe(&rank, &rank.entrants[i], &setups[i], error);
    if (status == PC_OK)
        *ranking = (pc_setup_ranking){count, rank.count};
    ranker_free(&rank);
    return status;
}
