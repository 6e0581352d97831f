#include "query/preview/tables/values.h"

#include <stdlib.h>

#include "game/notation/scoring/scoring_file.h"
#include "query/preview/position.h"
#include "query/preview/tables/see7.h"
#include "query/preview/tables/value_search.h"
#include "schema/board_index.h"

/* On four lines, a search from more than this covers most of what the builder does. */
enum { MOST_SEARCHED_TO_GO = 8 };

static pc_status load_scoring(pc_session *session, const void *argument, void **state,
                              pc_error *error)
{
    (void)session;
    (void)argument;
    scoring *constants = malloc(sizeof *constants);
    if (!constants)
        return FAIL_MEMORY(error);
    pc_status status = scoring_load(NULL, constants, error);
    if (status == PC_OK)
        *state = constants;
    else
        free(constants);
    return status;
}

static pc_status session_scoring(pc_session *session, const scoring **constants, pc_error *error)
{
    static const attachment key = {load_scoring, free};
    void *state = NULL;
    TRY(session_state(session, &key, NULL, &state, error));
    *constants = state;
    return PC_OK;
}

/* With no source, the board has no perfect clear. */
static pc_status answer(pc_session *session, const class_source *source, uint32_t number,
                        const values_question *question, pc_blind_value *value, pc_error *error)
{
    int to_go = board_to_go(question->board, question->lines);
    pc_blind_value found = {
        .total = bag_deal_count(question->bag, to_go + (question->held == PC_NO_PIECE))};
    if (source) {
        const scoring *constants;
        TRY(session_scoring(session, &constants, error));
        blind_state state = {number, streak_of(question->combo, question->back_to_back),
                             (uint8_t)to_go, question->bag, question->held};
        TRY(value_search(*source, constants, state, session_job(session), &found, error));
    }
    *value = found;
    return PC_OK;
}

pc_status values_read(pc_session *session, const table *file, const values_question *question,
                      bool *found, pc_blind_value *value, pc_error *error)
{
    const table_identity *identity = table_identity_of(file);
    int to_go = board_to_go(question->board, question->lines);
    *found = false;
    if (identity->lines != question->lines || to_go == 0 ||
        to_go > board_to_go(identity->root, identity->lines))
        return PC_OK;
    board_index index;
    TRY(board_index_open(file, to_go, &index, error));
    uint32_t number;
    TRY(board_index_find(&index, session_reader(session), question->board, &number, error));
    if (number == NO_RECORD)
        return PC_OK;
    *found = true;
    value_file values = {.file = file, .reader = session_reader(session)};
    return answer(session, &(class_source){.file = &values}, number, question, value, error);
}

pc_status values_tables(pc_session *session, table_list *tables, pc_error *error)
{
    const scoring *constants;
    TRY(session_scoring(session, &constants, error));
    table_identity identity = {.kind = "values",
                               .revision = VALUES_REVISION,
                               .lines = 4,
                               .rules_hash = session_rules(session)->hash,
                               .inputs_hash = scoring_hash(constants)};
    return base_tables_like(session_base(session), &identity, tables, error);
}

pc_status values_find(pc_session *session, const values_question *question, bool *found,
                      pc_blind_value *value, pc_error *error)
{
    table_list tables;
    TRY(values_tables(session, &tables, error));
    *found = false;
    for (size_t i = 0; i < tables.count && !*found; i++)
        TRY(values_read(session, tables.files[i], question, found, value, error));
    return PC_OK;
}

pc_status values_search(pc_session *session, const values_question *question, pc_blind_value *value,
                        pc_error *error)
{
    const mover *moves;
    TRY(session_mover(session, question->lines, &moves, error));
    job *work = session_job(session);
    board_graph boards = {0};
    class_graph classes = {0};
    pc_status status = graph_list(&boards, moves, question->board, work, error);
    if (status == PC_OK)
        status = class_graph_make(
            &classes, &boards, (class_options){.with_events = true, .prunes = true}, work, error);
    graph_free(&boards);
    if (status == PC_OK) {
        class_source source = {.live = &classes};
        bool clears = classes.layers[classes.to_go].count > 0;
        status = answer(session, clears ? &source : NULL, 0, question, value, error);
    }
    class_graph_free(&classes);
    return status;
}

static pc_status accept(const pc_state *state, values_question *question, pc_error *error)
{
    TRY(board_accept(state->board, &question->board, error));
    if (state->bag > PC_FULL_BAG || state->held > PC_NO_PIECE)
        return FAIL(error, PC_ERR_INPUT, "the bag or the held piece is out of range");
    TRY(position_check_combo(question->combo, error));
    int to_go = board_to_go(question->board, question->lines);
    if (to_go > PC_MAX_COUNTED_TO_GO)
        return FAIL(error, PC_ERR_LIMIT, "the board has %d pieces to go; values stop at %d", to_go,
                    PC_MAX_COUNTED_TO_GO);
    return PC_OK;
}

pc_status pc_values(pc_session *session, const pc_state *state, int32_t combo, bool back_to_back,
                    pc_blind_value *value, pc_error *error)
{
    job_begin(session_job(session));
    values_question question = {.lines = state->board.lines,
                                .bag = bag_or_fresh(state->bag),
                                .held = state->held,
                                .combo = combo,
                                .back_to_back = back_to_back};
    TRY(accept(state, &question, error));
    bool found;
    TRY(values_find(session, &question, &found, value, error));
    if (found)
        return PC_OK;
    if (question.lines == 4 && board_to_go(question.board, 4) > MOST_SEARCHED_TO_GO &&
        board_may_clear(question.board, 4))
        return FAIL(error, PC_ERR_NO_TABLE,
                    "no table holds this board, and it is too open to search: run `pcbase build "
                    "values --rules %s`%s",
                    session_rules(session)->name,
                    question.board ? ", or build a values spec with this board as its root" : "");
    return values_search(session, &question, value, error);
}

pc_status pc_leftovers(pc_session *session, pc_chance chances[PC_PIECES][PC_FULL_BAG + 1],
                       pc_error *error)
{
    leftover_chances stored;
    TRY(leftovers_load(session, 0, 4, &stored, error));
    for (int held = 0; held < PC_PIECES; held++)
        for (int bag = 0; bag <= PC_FULL_BAG; bag++)
            chances[held][bag] = (pc_chance){stored.solved[held][bag], stored.total[bag]};
    return PC_OK;
}
