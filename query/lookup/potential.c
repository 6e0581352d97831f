/* The calls of pcbase/potential.h: from a table that holds the board, or else live. */
#include "pcbase/potential.h"

#include "query/lookup/live.h"
#include "query/lookup/lookup.h"
#include "query/lookup/preloaded.h"

typedef struct {
    bitboard board;
    int lines, to_go;
    pc_bag bag;
    pc_piece held;
} question;

static inline pc_status accept(const pc_state *state, question *asked, pc_error *error)
{
    if (state->bag > PC_FULL_BAG)
        return FAIL(error, PC_ERR_INPUT, "a bag is a number from 0 to 127, not %d", state->bag);
    if (state->held > PC_NO_PIECE)
        return FAIL(error, PC_ERR_INPUT, "a held piece is a number from 0 to 7, not %d",
                    state->held);
    TRY(board_accept(state->board, &asked->board, error));
    asked->lines = state->board.lines;
    asked->to_go = board_to_go(asked->board, asked->lines);
    asked->bag = bag_or_fresh(state->bag);
    asked->held = state->held;
    return PC_OK;
}

/* Where a kind of table has the board; `layers` is NULL if none does. */
typedef struct {
    const layered_table *layers;
    uint32_t number;
} place;

static pc_status locate(pc_session *session, const layered_kind *kind, const question *asked,
                        place *found, pc_error *error)
{
    return layered_holding(session, kind, asked->board, asked->lines, &found->layers,
                           &found->number, error);
}

static pc_status stored_solved(pc_session *session, const question *asked, place found,
                               uint64_t *solved, pc_error *error)
{
    return chance_table_solved((const chance_table *)found.layers, session_reader(session),
                               asked->to_go, found.number, asked->bag, asked->held, solved, error);
}

static pc_status stored_record(pc_session *session, const question *asked, place found,
                               reach_record *record, pc_error *error)
{
    return reach_table_record((const reach_table *)found.layers, session_reader(session),
                              asked->to_go, found.number, record, error);
}

static pc_status is_reachable(pc_session *session, const question *asked, bool *reachable,
                              pc_error *error)
{
    place found;
    TRY(locate(session, &reach_tables, asked, &found, error));
    if (found.layers) {
        reach_record record;
        TRY(stored_record(session, asked, found, &record, error));
        *reachable = reach_record_has(&record, asked->bag, asked->held);
        return PC_OK;
    }
    TRY(locate(session, &chance_tables, asked, &found, error));
    if (!found.layers)
        return live_reachable(session, asked->board, asked->lines, asked->bag, asked->held,
                              reachable, error);
    uint64_t solved;
    TRY(stored_solved(session, asked, found, &solved, error));
    *reachable = solved > 0;
    return PC_OK;
}

/* The byte with the answer, if the table is preloaded and has the board just as it is given. A
 * board that is found needs no checks, and so few instructions let successive calls' fetches
 * overlap. */
static inline const uint8_t *preloaded_answer(const layered_tables *all, const pc_state *state)
{
    const preloaded *memory = all->count ? all->tables[0].in_memory : NULL;
    if (!memory || state->board.lines != all->tables[0].lines || state->board.high ||
        state->bag > PC_FULL_BAG || state->held > PC_NO_PIECE)
        return NULL;
    uint32_t number = preloaded_find(memory, state->board.low);
    int to_go = board_to_go(state->board.low, state->board.lines);
    if (number == NO_RECORD || !to_go)
        return NULL;
    return preloaded_byte(preloaded_record_of(memory, to_go, number), bag_or_fresh(state->bag),
                          state->held);
}

static pc_status answer_indicator(pc_session *session, const pc_state *state, const uint8_t *byte,
                                  bool *reachable, pc_error *error)
{
    if (byte) {
        *reachable = *byte >> bag_or_fresh(state->bag) % 8 & 1;
        return PC_OK;
    }
    question asked;
    TRY(accept(state, &asked, error));
    return is_reachable(session, &asked, reachable, error);
}

pc_status pc_reachable(pc_session *session, const pc_state *state, bool *reachable, pc_error *error)
{
    layered_tables *all;
    TRY(layered_tables_of(session, &reach_tables, &all, error));
    const uint8_t *byte = preloaded_answer(all, state);
    if (!byte)
        job_begin(session_job(session));
    return answer_indicator(session, state, byte, reachable, error);
}

enum { BATCH = 32 };

/* Each step starts all the batch's memory fetches before the next step waits for any. */
static pc_status answer_batch(pc_session *session, const layered_tables *all,
                              const pc_state *states, size_t count, bool *reachable,
                              pc_error *error)
{
    const preloaded *memory = all->count ? all->tables[0].in_memory : NULL;
    const uint8_t *bytes[BATCH];
    for (size_t i = 0; memory && i < count; i++)
        __builtin_prefetch(preloaded_slot(memory, states[i].board.low));
    for (size_t i = 0; i < count; i++) {
        bytes[i] = preloaded_answer(all, &states[i]);
        __builtin_prefetch(bytes[i]);
    }
    for (size_t i = 0; i < count; i++)
        TRY(answer_indicator(session, &states[i], bytes[i], &reachable[i], error));
    return PC_OK;
}

pc_status pc_reachable_many(pc_session *session, const pc_state *states, size_t count,
                            bool *reachable, pc_error *error)
{
    job *work = session_job(session);
    job_begin(work);
    layered_tables *all;
    TRY(layered_tables_of(session, &reach_tables, &all, error));
    for (size_t done = 0; done < count; done += BATCH) {
        TRY(job_check(work, error));
        TRY(answer_batch(session, all, states + done, min_size(BATCH, count - done),
                         reachable + done, error));
    }
    return PC_OK;
}

/* Fills `counts` if it is given, and else `*solved` for the state asked about. */
static pc_status count_live(pc_session *session, const question *asked, deal_counts *counts,
                            uint64_t *solved, pc_error *error)
{
    int to_go = asked->to_go;
    if (to_go > PC_MAX_COUNTED_TO_GO)
        return FAIL(error, PC_ERR_LIMIT,
                    "deals are counted with at most %d pieces to go, and this board has %d",
                    PC_MAX_COUNTED_TO_GO, to_go);
    job *work = session_job(session);
    const uint64_t *orders;
    TRY(live_orders(session, asked->board, asked->lines, &orders, error));
    uint64_t *scratch = job_alloc(
        work, counts ? count_all_scratch(to_go) : count_one_scratch(to_go), sizeof *scratch, error);
    if (!scratch)
        return PC_ERR_MEMORY;
    pc_status status = counts ? count_all(orders, to_go, scratch, work, counts, error) : PC_OK;
    if (!counts)
        *solved = count_one(orders, to_go, asked->bag, asked->held, scratch);
    job_free(scratch);
    return status;
}

static uint64_t total_deals(int to_go, pc_bag bag, pc_piece held)
{
    return bag_deal_count(bag, to_go + (held == PC_NO_PIECE));
}

static pc_status count_state(pc_session *session, const pc_state *state, pc_chance *chance,
                             pc_error *error)
{
    question asked;
    TRY(accept(state, &asked, error));
    place found;
    TRY(locate(session, &chance_tables, &asked, &found, error));
    uint64_t solved = 0;
    TRY(found.layers ? stored_solved(session, &asked, found, &solved, error)
                     : count_live(session, &asked, NULL, &solved, error));
    *chance = (pc_chance){solved, total_deals(asked.to_go, asked.bag, asked.held)};
    return PC_OK;
}

pc_status pc_potential(pc_session *session, const pc_state *state, pc_chance *chance,
                       pc_error *error)
{
    return pc_potential_many(session, state, 1, chance, error);
}

pc_status pc_potential_many(pc_session *session, const pc_state *states, size_t count,
                            pc_chance *chances, pc_error *error)
{
    job *work = session_job(session);
    job_begin(work);
    for (size_t i = 0; i < count; i++) {
        TRY(job_check(work, error));
        TRY(count_state(session, &states[i], &chances[i], error));
    }
    return PC_OK;
}

static pc_status spread_counts(pc_session *session, const question *asked, place found,
                               pc_spread *spread, pc_error *error)
{
    deal_counts counts;
    TRY(found.layers
            ? chance_table_counts((const chance_table *)found.layers, session_reader(session),
                                  asked->to_go, found.number, session_job(session), &counts, error)
            : count_live(session, asked, &counts, NULL, error));
    for (int held = 0; held <= PC_NO_PIECE; held++)
        for (int column = 0; column <= PC_FULL_BAG; column++) {
            pc_bag bag = bag_or_fresh((pc_bag)column);
            uint64_t solved = deal_counts_solved(&counts, bag, held);
            spread->chance[held][column] =
                (pc_chance){solved, total_deals(asked->to_go, bag, held)};
            spread->reachable[held][column] = solved > 0;
        }
    return PC_OK;
}

pc_status pc_potential_spread(pc_session *session, pc_board board, bool with_counts,
                              pc_spread *spread, pc_error *error)
{
    job_begin(session_job(session));
    question asked;
    TRY(accept(&(pc_state){.board = board}, &asked, error));
    place in_reach = {0}, in_chance = {0};
    if (!with_counts)
        TRY(locate(session, &reach_tables, &asked, &in_reach, error));
    if (!in_reach.layers)
        TRY(locate(session, &chance_tables, &asked, &in_chance, error));
    if (with_counts || in_chance.layers)
        return spread_counts(session, &asked, in_chance, spread, error);
    reach_record record;
    TRY(in_reach.layers ? stored_record(session, &asked, in_reach, &record, error)
                        : live_reach(session, asked.board, asked.lines, &record, error));
    for (int held = 0; held <= PC_NO_PIECE; held++)
        for (int bag = 0; bag <= PC_FULL_BAG; bag++)
            spread->reachable[held][bag] =
                reach_record_has(&record, bag_or_fresh((pc_bag)bag), held);
    return PC_OK;
}

pc_status pc_potential_is_stored(pc_session *session, pc_board board, bool *stored, pc_error *error)
{
    question asked;
    TRY(accept(&(pc_state){.board = board}, &asked, error));
    place found;
    TRY(locate(session, &chance_tables, &asked, &found, error));
    *stored = found.layers != NULL;
    return PC_OK;
}
