#include <stdlib.h>

#include "query/base.h"

struct pc_session {
    pc_base *base;
    job work;
    table_reader *reader;
    attached *states;
};

pc_status pc_session_open(pc_base *base, const pc_limits *limits, pc_session **opened,
                          pc_error *error)
{
    pc_session *session = calloc(1, sizeof *session);
    if (session)
        session->reader = table_reader_new();
    if (!session || !session->reader) {
        free(session);
        return FAIL_MEMORY(error);
    }
    session->base = base;
    job_set_limits(&session->work, limits);
    *opened = session;
    return PC_OK;
}

void pc_session_set_limits(pc_session *session, const pc_limits *limits)
{
    job_set_limits(&session->work, limits);
}

void pc_session_close(pc_session *session)
{
    if (!session)
        return;
    attached_free(session->states);
    table_reader_free(session->reader);
    free(session);
}

job *session_job(pc_session *session)
{
    return &session->work;
}

pc_base *session_base(pc_session *session)
{
    return session->base;
}

const rule_set *session_rules(const pc_session *session)
{
    return &session->base->rules;
}

table_reader *session_reader(pc_session *session)
{
    return session->reader;
}

pc_status session_mover(pc_session *session, int lines, const mover **moves, pc_error *error)
{
    pc_base *base = session->base;
    if (!base->movers[lines]) {
        mover *made = mover_new(&base->rules, lines), *none = NULL;
        if (!made)
            return FAIL_MEMORY(error);
        if (!atomic_compare_exchange_strong(&base->movers[lines], &none, made))
            mover_free(made);
    }
    *moves = base->movers[lines];
    return PC_OK;
}

static bool find_state(const attached *list, const attachment *key, void **state)
{
    while (list && list->key != key)
        list = list->next;
    if (list)
        *state = list->state;
    return list != NULL;
}

static pc_status make_state(pc_session *session, const attachment *key, const void *argument,
                            attached **made, pc_error *error)
{
    attached *entry = calloc(1, sizeof *entry);
    if (!entry)
        return FAIL_MEMORY(error);
    entry->key = key;
    pc_status status = key->create(session, argument, &entry->state, error);
    if (status != PC_OK)
        free(entry);
    else
        *made = entry;
    return status;
}

pc_status session_state(pc_session *session, const attachment *key, const void *argument,
                        void **state, pc_error *error)
{
    if (find_state(session->states, key, state))
        return PC_OK;
    attached *made;
    TRY(make_state(session, key, argument, &made, error));
    made->next = session->states;
    session->states = made;
    *state = made->state;
    return PC_OK;
}

pc_status shared_state(pc_session *session, const attachment *key, const void *argument,
                       void **state, pc_error *error)
{
    pc_base *base = session->base;
    if (find_state(base->states, key, state))
        return PC_OK;
    pthread_mutex_lock(&base->lock);
    pc_status status = PC_OK;
    if (!find_state(base->states, key, state)) {
        attached *made;
        status = make_state(session, key, argument, &made, error);
        if (status == PC_OK) {
            made->next = base->states;
            base->states = made;
            *state = made->state;
        }
    }
    pthread_mutex_unlock(&base->lock);
    return status;
}
