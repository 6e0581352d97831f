/* Boards, sessions and tables for a test. A failed call fails the test. */
#ifndef TESTS_SUPPORT_TABLES_H
#define TESTS_SUPPORT_TABLES_H

#include <criterion/criterion.h>

#include "game/board.h"
#include "pcbase/base.h"

/* MUST(call(..., &error)), with a pc_error named `error` in scope. */
#define MUST(call) must_succeed((call), &error, #call)
void must_succeed(pc_status status, const pc_error *error, const char *call);

pc_board board_from(const char *rows, int lines);

/* A board with `to_go` pieces to go: a few random pieces' worth of cells, mostly near the top,
 * are left empty. Some such boards can be cleared and some cannot. */
bitboard random_board(uint64_t *seed, int lines, int to_go);

/* `tables` is as for pc_base_open. Close the session with close_rules. */
pc_session *open_rules(const char *rules, const char *tables);
void close_rules(pc_session *session);

/* Writes a spec in the scratch folder and returns its path. */
const char *rooted_spec(const char *kind, const char *root, int lines);

/* $PCBASE_FULL_TABLES; skips the test if that is not set. */
const char *full_tables_folder(void);

#endif
