/* The server's sessions. Lookups share a pool; searches take turns, so they cannot crowd it out. */
#ifndef TOOLS_SERVE_DESK_H
#define TOOLS_SERVE_DESK_H

#include "game/support/error.h"
#include "pcbase/base.h"

enum { DESK_SEARCHES = 4 };

typedef struct desk desk;

/* Opens `rules` (the default) and the shipped rule sets. `limits` applies to each search. */
pc_status desk_open(const char *rules, const char *tables, const pc_limits *limits, desk **opened,
                    pc_error *error);
void desk_close(desk *office);

/* The default first; NULL past the last. */
const char *desk_rules(const desk *office, size_t index);

/* A request's hold on a session. Starts as {office, rules, socket}. */
typedef struct {
    desk *office;
    size_t rules; /* as in desk_rules */
    int socket;   /* the client's */
    pc_session *session;
    struct search_turn *turn; /* NULL for a lookup */
} ticket;

/* A session for questions that a table answers. */
pc_status ticket_for_lookup(ticket *held, pc_error *error);

/* Gives up any session held, and waits for a turn. The search stops if the client leaves. */
pc_status ticket_for_search(ticket *held, pc_error *error);
void ticket_return(ticket *held);

/* Cancels the searches whose clients have gone, or all from now on if `closing`. Call it often. */
void desk_watch(desk *office, bool closing);

int desk_searches_running(desk *office);

#endif
