/* pcbase: opening a rule set and its tables. */
#ifndef PCBASE_BASE_H
#define PCBASE_BASE_H

#include "pcbase/core.h"

/* A rule set with its tables. Any number of threads may share one. */
typedef struct pc_base pc_base;

/* One thread's scratch space and limits for asking questions of a pc_base. */
typedef struct pc_session pc_session;

/* The library's version, such as "0.1.0". */
PC_API const char *pc_version(void);

/* `rules` is "tetrio" (also for NULL), "jstris", "srs", "hard" or the path of a kick file.
 * `tables` is a folder; NULL means $PCBASE_TABLES, else $XDG_DATA_HOME/pcbase, and "" means no
 * tables. A folder that does not exist holds no tables. Tables open on first use. */
PC_API pc_status pc_base_open(const char *rules, const char *tables, pc_base **base,
                              pc_error *error);

/* Close the base's sessions first. NULL is allowed. */
PC_API void pc_base_close(pc_base *base);

/* The rule set's name; it lives as long as the base. */
PC_API const char *pc_base_rules(const pc_base *base);

/* The table files that the calls so far passed over because they were built from another
 * definition, one path a line; "" if there is none. The text lives as long as the base. */
PC_API const char *pc_base_stale_tables(const pc_base *base);

/* `limits` is copied; NULL gives the defaults. */
PC_API pc_status pc_session_open(pc_base *base, const pc_limits *limits, pc_session **session,
                                 pc_error *error);

/* Applies to the session's later calls. */
PC_API void pc_session_set_limits(pc_session *session, const pc_limits *limits);

/* NULL is allowed. */
PC_API void pc_session_close(pc_session *session);

#endif
