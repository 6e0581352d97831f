/* The files of Hydra and tetra-tools, read back as their own code reads them. */
#include <criterion/criterion.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "game/support/bytes.h"
#include "query/session.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

#define ROOT "XXXX______/XXXX______/XXXXX_____/XXXXXXX___"

enum { MOST_BOARDS = 1 << 14 };

typedef struct {
    bitboard board;
    const uint8_t *edges[PC_PIECES]; /* a count, then the numbers */
} hydra_node;

static byte_cursor exported(const char *format)
{
    const char *path = scratch_path(format);
    cr_assert_eq(PCBASE("export", format, "--field", ROOT, "-o", path).status, 0);
    size_t size;
    const char *bytes = scratch_read(path, &size);
    return cursor_over(bytes, size);
}

static size_t read_graph(hydra_node *nodes)
{
    byte_cursor file = exported("hydra");
    size_t count = 0;
    for (uint64_t last = 0; cursor_left(&file) && count < MOST_BOARDS; count++) {
        uint64_t hash = 0;
        for (int i = 0; i < 5; i++)
            hash = hash << 8 | *cursor_take(&file, 1);
        if (hash <= last)
            cr_assert_fail("the hashes do not ascend");
        last = hash;
        for (int bit = 0; bit < 40; bit++)
            nodes[count].board |= hash >> bit & 1 ? board_cell(9 - bit % 10, bit / 10) : 0;
        for (int piece = 0; piece < PC_PIECES; piece++) {
            nodes[count].edges[piece] = cursor_take(&file, 1);
            cursor_take(&file, (size_t)3 * *nodes[count].edges[piece]);
        }
    }
    cr_assert(!file.failed && !cursor_left(&file));
    return count;
}

static bool leads_to(bitboard board, const placement *placed, int count, bitboard next)
{
    for (int i = 0; i < count; i++)
        if (board_settle(board | placed[i].cells) == next)
            return true;
    return false;
}

static void check_edges(const mover *moves, const hydra_node *nodes, size_t count,
                        const hydra_node *from, pc_piece piece)
{
    placement placed[MAX_PLACEMENTS];
    int placements = mover_placements(moves, from->board, piece, false, placed);
    uint8_t wanted[1 + 3 * MAX_PLACEMENTS] = {0};
    for (size_t number = 0; number < count; number++)
        if (leads_to(from->board, placed, placements, nodes[number].board))
            memcpy(wanted + 1 + 3 * wanted[0]++, &number, 3);
    if (memcmp(from->edges[piece], wanted, 1 + 3 * wanted[0]) != 0)
        cr_assert_fail("record %zu has the wrong edges", (size_t)(from - nodes));
}

Test(export_lists, hydra_has_each_placement_between_its_boards)
{
    hydra_node *nodes = scratch_keep(calloc(MOST_BOARDS, sizeof *nodes));
    size_t count = read_graph(nodes);
    cr_assert_gt(count, 300);
    cr_expect(nodes[count - 1].board == board_full(4));
    pc_session *session = open_rules(NULL, "");
    const mover *moves;
    cr_assert_eq(session_mover(session, 4, &moves, NULL), PC_OK);
    for (size_t i = 0; i < count; i += 3)
        for (int piece = 0; piece < PC_PIECES; piece++)
            check_edges(moves, nodes, count, &nodes[i], (pc_piece)piece);
    close_rules(session);
}

Test(export_lists, tetra_tools_has_the_same_boards)
{
    hydra_node *nodes = scratch_keep(calloc(MOST_BOARDS, sizeof *nodes));
    size_t count = read_graph(nodes), found = 0;
    byte_cursor file = exported("tetra-tools");
    cr_assert_eq(cursor_varint(&file), count);
    for (uint64_t board = 0, gap; cursor_left(&file) && (gap = cursor_varint(&file));) {
        board += gap;
        for (size_t i = 0; i < count; i++)
            found += nodes[i].board == board;
    }
    cr_expect_eq(found, count);
    cr_expect_eq(cursor_left(&file), 0);
}

Test(export_lists, a_table_gives_the_same_bytes)
{
    byte_cursor live = exported("hydra");
    cr_assert_eq(PCBASE("build", scratch_text("r.spec", "kind = reach\nroot = " ROOT "\n")).status,
                 0);
    byte_cursor stored = exported("hydra");
    cr_assert_eq(cursor_left(&stored), cursor_left(&live));
    cr_expect_arr_eq(stored.at, live.at, cursor_left(&live));
}

Test(export_lists, a_refusal_leaves_the_old_file)
{
    const char *path = scratch_text("old", "kept");
    expect_bad_input(PCBASE("export", "hydra", "--lines", "2", "-o", path), "4 lines");
    expect_bad_input(PCBASE("export", "hydra", "--field",
                            "XXXXXXXX_X/XXXXXXXX_X/XXXXXXXX_X/_XXXXXXXXX", "-o", path),
                     "no perfect clear");
    expect_bad_input(PCBASE("export", "hydra", "--bag", "T", "-o", path), "--bag");
    expect_bad_input(PCBASE("export", "xml", "-o", path), "hydra, tetra-tools, csv or jsonl");
    cr_expect_str_eq(scratch_read(path, NULL), "kept");
}

static void expect_md5(const char *rules, const char *md5)
{
    const char *tables = full_tables_folder(), *path = scratch_path("graph.bin");
    cr_assert_eq(PCBASE("export", "hydra", "--rules", rules, "--tables", tables, "-o", path).status,
                 0);
    char *sums = (char *)scratch_text("sums", scratch_printf("%s  %s\n", md5, path));
    char *const command[] = {"md5sum", "--check", "--status", sums, NULL};
    pid_t child;
    int status;
    cr_assert_eq(posix_spawnp(&child, command[0], NULL, NULL, command, environ), 0);
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_expect_eq(status, 0);
}

Test(export_lists, jstris_is_the_file_that_hydra_publishes)
{
    expect_md5("jstris", "1490c9bd252d6bfa5c7d00518737be6b");
}

Test(export_lists, srs_has_the_known_sum)
{
    expect_md5("srs", "3ad2a3379c3f4f017166b7fccaf2dafc");
}
