#ifndef TESTS_QUERY_OPENERS_FIXTURE_H
#define TESTS_QUERY_OPENERS_FIXTURE_H

#include <criterion/criterion.h>

#include "pcbase/opener.h"
#include "query/solve/paths/queue_set.h"
#include "tests/support/cases.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

/* These last until the test ends. `tables` may be "". */
pc_session *session_for(const char *rules, const char *tables);
pc_book *book_of(const char *text);
pc_pattern *pattern_of(const char *text);

/* The shared list of openers; skips the test if it is absent. */
case_table published_openers(void);

/* The setup that looks like `rows`; NULL if none does. */
const pc_opening *find_opening(const pc_opening *setups, size_t count, const char *rows);

uint64_t json_count(const json_t *object, const char *key);

/* Plays the moves from the queue, with hold as they say and only placements that the rules allow.
 * Returns the settled board; `*rest` is what is held afterwards. */
bitboard replay(pc_session *session, int lines, pc_piece held, const pc_piece *queue,
                const pc_move *moves, int count, pc_piece *rest);

/* Calls `visit` for every way to place `count` pieces of the queue, whose first is in hold. */
typedef void build_visitor(void *context, bitboard board, pc_piece held);
void every_build(pc_session *session, int lines, bitboard board, const pc_piece *queue, int count,
                 build_visitor *visit, void *context);

/* Whether the queue clears the settled board. */
bool queue_clears(pc_session *session, int lines, bitboard board, pc_piece held,
                  const pc_piece *queue, size_t length);

#endif
