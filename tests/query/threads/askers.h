/* Threads with a session each, asking one base at once. This needs no Criterion, which cannot
 * start under ThreadSanitizer. */
#ifndef TESTS_QUERY_THREADS_ASKERS_H
#define TESTS_QUERY_THREADS_ASKERS_H

#include "pcbase/core.h"

/* Builds the tables that serve the questions, on several threads. */
pc_status askers_build_tables(const char *folder, pc_error *error);

/* Fails unless every thread gets the answers that one thread gets alone and with no tables. */
pc_status askers_agree(const char *tables, pc_error *error);

#endif
