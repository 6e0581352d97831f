#include "tools/serve/desk.h"

#include <malloc.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>

#include "game/notation/kick_file.h"
#include "game/support/job.h"
#include "tools/cli/request.h"

enum { POOLED_SESSIONS = 32 };

typedef struct search_turn {
    bool taken;
    int socket, cancel;
} search_turn;

typedef struct {
    pc_base *base;
    size_t stale_named, idle_count;
    pc_session *idle[POOLED_SESSIONS];
} shelf;

struct desk {
    pc_limits limits;
    shelf shelves[1 + SHIPPED_RULE_SETS];
    size_t shelf_count;
    pthread_mutex_t lock;
    pthread_cond_t changed; /* a turn came free, or it is time to look at the clients again */
    search_turn turns[DESK_SEARCHES];
    bool closing;
};

static pc_status add_shelf(desk *office, const char *rules, const char *tables, pc_error *error)
{
    if (office->shelf_count && strcmp(desk_rules(office, 0), rules) == 0)
        return PC_OK;
    TRY(pc_base_open(rules, tables, &office->shelves[office->shelf_count].base, error));
    office->shelf_count++;
    return PC_OK;
}

pc_status desk_open(const char *rules, const char *tables, const pc_limits *limits, desk **opened,
                    pc_error *error)
{
    desk *office = calloc(1, sizeof *office);
    if (!office)
        return FAIL_MEMORY(error);
    office->limits = *limits;
    office->limits.progress = NULL;
    pthread_mutex_init(&office->lock, NULL);
    pthread_cond_init(&office->changed, NULL);
    pc_status status = add_shelf(office, rules, tables, error);
    for (size_t i = 0; i < SHIPPED_RULE_SETS && status == PC_OK; i++)
        status = add_shelf(office, shipped_rules[i], tables, error);
    if (status == PC_OK)
        *opened = office;
    else
        desk_close(office);
    return status;
}

void desk_close(desk *office)
{
    for (shelf *at = office->shelves; at < office->shelves + office->shelf_count; at++) {
        while (at->idle_count)
            pc_session_close(at->idle[--at->idle_count]);
        pc_base_close(at->base);
    }
    pthread_cond_destroy(&office->changed);
    pthread_mutex_destroy(&office->lock);
    free(office);
}

const char *desk_rules(const desk *office, size_t index)
{
    return index < office->shelf_count ? pc_base_rules(office->shelves[index].base) : NULL;
}

pc_status ticket_for_lookup(ticket *held, pc_error *error)
{
    desk *office = held->office;
    shelf *from = &office->shelves[held->rules];
    pthread_mutex_lock(&office->lock);
    held->session = from->idle_count ? from->idle[--from->idle_count] : NULL;
    pthread_mutex_unlock(&office->lock);
    pc_limits limits = office->limits;
    limits.threads = 1;
    return held->session ? PC_OK : pc_session_open(from->base, &limits, &held->session, error);
}

static bool client_has_gone(int socket)
{
    struct pollfd watched = {.fd = socket, .events = POLLRDHUP};
    return poll(&watched, 1, 0) > 0;
}

static search_turn *free_turn(desk *office)
{
    for (search_turn *turn = office->turns; turn < office->turns + DESK_SEARCHES; turn++)
        if (!turn->taken)
            return turn;
    return NULL;
}

pc_status ticket_for_search(ticket *held, pc_error *error)
{
    desk *office = held->office;
    pc_limits limits = office->limits;
    double deadline = job_clock() + limits.seconds;
    ticket_return(held);
    pthread_mutex_lock(&office->lock);
    while (!office->closing && !(held->turn = free_turn(office)) && job_clock() < deadline &&
           !client_has_gone(held->socket))
        pthread_cond_wait(&office->changed, &office->lock);
    if (held->turn)
        *held->turn = (search_turn){.taken = true, .socket = held->socket};
    pthread_mutex_unlock(&office->lock);
    if (!held->turn)
        return FAIL(error, PC_ERR_STOPPED, "the server is busy with other searches; try again");
    limits.cancel = &held->turn->cancel;
    return pc_session_open(office->shelves[held->rules].base, &limits, &held->session, error);
}

void ticket_return(ticket *held)
{
    desk *office = held->office;
    shelf *from = &office->shelves[held->rules];
    if (held->turn) {
        /* A search's memory goes with it, so that the server's stays flat. */
        pc_session_close(held->session);
        held->session = NULL;
        malloc_trim(0);
    }
    pthread_mutex_lock(&office->lock);
    name_stale_tables(from->base, &from->stale_named);
    if (held->turn) {
        held->turn->taken = false;
        pthread_cond_broadcast(&office->changed);
    } else if (held->session && from->idle_count < POOLED_SESSIONS) {
        from->idle[from->idle_count++] = held->session;
        held->session = NULL;
    }
    pthread_mutex_unlock(&office->lock);
    pc_session_close(held->session);
    held->session = NULL;
    held->turn = NULL;
}

void desk_watch(desk *office, bool closing)
{
    pthread_mutex_lock(&office->lock);
    office->closing = closing;
    for (search_turn *turn = office->turns; turn < office->turns + DESK_SEARCHES; turn++)
        if (turn->taken && (closing || client_has_gone(turn->socket)))
            __atomic_store_n(&turn->cancel, 1, __ATOMIC_RELAXED);
    pthread_cond_broadcast(&office->changed);
    pthread_mutex_unlock(&office->lock);
}

int desk_searches_running(desk *office)
{
    int running = 0;
    pthread_mutex_lock(&office->lock);
    for (size_t i = 0; i < DESK_SEARCHES; i++)
        running += office->turns[i].taken;
    pthread_mutex_unlock(&office->lock);
    return running;
}
