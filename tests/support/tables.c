#include "tests/support/tables.h"

#include <stdlib.h>

#include "game/support/random.h"
#include "pcbase/notation.h"
#include "query/session.h"
#include "tests/support/scratch.h"

void must_succeed(pc_status status, const pc_error *error, const char *call)
{
    if (status != PC_OK)
        cr_assert_fail("%s: %s", call, error->message);
}

pc_board board_from(const char *rows, int lines)
{
    pc_board board = {0};
    pc_error error;
    MUST(pc_parse_board(rows, lines, &board, &error));
    return board;
}

bitboard random_board(uint64_t *seed, int lines, int to_go)
{
    bitboard board = board_full(lines);
    int width = min_size(PC_WIDTH, 4 * (size_t)to_go / (size_t)lines + 3);
    int left = (int)random_below(seed, (uint64_t)(PC_WIDTH - width) + 1);
    for (int emptied = 0; emptied < 4 * to_go;) {
        int x = left + (int)random_below(seed, (uint64_t)width), y = lines - 1;
        while (y >= 0 && (!(board & board_cell(x, y)) || random_below(seed, 12) == 0))
            y--;
        if (y >= 0) {
            board ^= board_cell(x, y);
            emptied++;
        }
    }
    return board_settle(board);
}

pc_session *open_rules(const char *rules, const char *tables)
{
    pc_base *base = NULL;
    pc_session *session = NULL;
    pc_error error;
    MUST(pc_base_open(rules, tables, &base, &error));
    MUST(pc_session_open(base, NULL, &session, &error));
    return session;
}

void close_rules(pc_session *session)
{
    pc_base *base = session_base(session);
    pc_session_close(session);
    pc_base_close(base);
}

const char *rooted_spec(const char *kind, const char *root, int lines)
{
    return scratch_text(scratch_printf("small-%s.spec", kind),
                        scratch_printf("kind = %s\nroot = %s\nlines = %d\n", kind, root, lines));
}

const char *full_tables_folder(void)
{
    const char *folder = getenv("PCBASE_FULL_TABLES");
    if (!folder || !*folder)
        cr_skip_test("PCBASE_FULL_TABLES is not set");
    return folder;
}
