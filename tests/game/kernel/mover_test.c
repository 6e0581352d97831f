/* The bit-parallel kernel against the plain route finder. */
#include <stdlib.h>

#include "game/mover.h"
#include "game/notation/kick_file.h"
#include "game/play/route.h"
#include "game/support/random.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

static const char *const RULES[] = {"tetrio", "jstris", "srs", "hard"};
static route_finder finder;

/* Loose enough for pieces to get under overhangs. */
static bitboard scattered_board(uint64_t *seed, int lines)
{
    bitboard board = 0;
    uint64_t density = 1 + random_below(seed, 5);
    for (int cell = 0; cell < lines * PC_WIDTH; cell++)
        board |= (bitboard)(random_below(seed, 10) < density) << cell;
    if (lines > 1 && random_below(seed, 4) == 0)
        board |= FULL_ROW;
    board = board_settle(board);
    return board == board_full(lines) ? 0 : board;
}

static int distinct_locks(void)
{
    int count = 0;
    for (int i = 0; i < finder.lock_count; i++) {
        bool first = true;
        for (int j = 0; j < i; j++)
            first &= !pose_same_cells(finder.locks[i].move, finder.locks[j].move);
        count += first;
    }
    return count;
}

static void expect_like_routes(const rule_set *rules, const mover *moves, bitboard board,
                               pc_piece piece)
{
    placement placed[MAX_PLACEMENTS], plain[MAX_PLACEMENTS];
    int count = mover_placements(moves, board, piece, true, placed);
    pc_field field = playfield_from_board(board);
    route_search_under(&finder, rules, &field, piece,
                       mover_lines(moves) - board_cleared_rows(board));
    bool alike =
        count == distinct_locks() && count == mover_placements(moves, board, piece, false, plain);
    for (int i = 0; i < count; i++) {
        unsigned spins = route_spins(&finder, placement_move(board, piece, &placed[i]));
        unsigned hidden_mini = spins >> PC_SPIN_FULL << PC_SPIN_MINI;
        alike &= spins && (piece != PC_T || (spins & ~hidden_mini) == placed[i].spins);
    }
    if (!alike)
        cr_assert_fail("%s, %d lines, %c on %016lx%016lx", rules->name, mover_lines(moves),
                       piece_letter(piece), (uint64_t)(board >> 64), (uint64_t)board);
}

static void expect_rules_like_routes(const rule_set *rules, uint64_t *seed, int boards)
{
    for (int i = 0; i < boards; i++) {
        int lines = 1 + (int)random_below(seed, PC_MAX_LINES);
        mover *moves = mover_new(rules, lines);
        cr_assert_not_null(moves);
        bitboard board = scattered_board(seed, lines);
        for (int piece = 0; piece < PC_PIECES; piece++)
            expect_like_routes(rules, moves, board, piece);
        mover_free(moves);
    }
}

Test(mover, finds_the_route_finders_locks_and_spins)
{
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        rule_set rules;
        pc_error error;
        MUST(rules_load(RULES[i], &rules, &error));
        expect_rules_like_routes(&rules, &seed, 120);
    }
}

static const char *random_kick_file(uint64_t *seed)
{
    byte_buffer text = {0};
    bool half_turns = random_below(seed, 2);
    uint64_t reach = 1 + random_below(seed, MAX_KICK_OFFSET);
    for (int turn = 0; turn < PC_PIECES * FACINGS * FACINGS; turn++) {
        int from = turn / FACINGS % FACINGS, to = turn % FACINGS;
        if (from == to || ((from ^ to) == 2 && !half_turns))
            continue;
        buffer_printf(&text, "%c.%c%c=", piece_letter((pc_piece)(turn / 16)), "NESW"[from],
                      "NESW"[to]);
        for (uint64_t kicks = 1 + random_below(seed, 5); kicks; kicks--) {
            int dx = (int)(random_below(seed, 2 * reach + 1) - reach);
            int dy = (int)(random_below(seed, 2 * reach + 1) - reach);
            buffer_printf(&text, "(%s%d,%d)", random_below(seed, 8) ? "" : "@", dx, dy);
        }
        buffer_printf(&text, "\n");
    }
    const char *path = scratch_text("random.properties", buffer_text(&text));
    buffer_free(&text);
    return path;
}

Test(mover, follows_random_kick_files)
{
    uint64_t seed = 2;
    for (int i = 0; i < 40; i++) {
        rule_set rules;
        pc_error error;
        MUST(rules_load(random_kick_file(&seed), &rules, &error));
        expect_rules_like_routes(&rules, &seed, 10);
    }
}

/* The boards that mover_placements leads to and board_may_clear lets through, in order. */
static size_t plain_next_boards(const mover *moves, bitboard board, pc_piece piece, bitboard *out)
{
    placement placed[MAX_PLACEMENTS];
    int count = mover_placements(moves, board, piece, false, placed);
    size_t kept = 0;
    for (int i = 0; i < count; i++) {
        out[kept] = board_settle(board | placed[i].cells);
        kept += board_may_clear(out[kept], mover_lines(moves));
    }
    return kept;
}

static int compare_boards(const void *one, const void *other)
{
    bitboard a = *(const bitboard *)one, b = *(const bitboard *)other;
    return (a > b) - (a < b);
}

static bool same_boards(bitboard *one, size_t count, bitboard *other, size_t other_count)
{
    qsort(one, count, sizeof *one, compare_boards);
    qsort(other, other_count, sizeof *other, compare_boards);
    return count == other_count && memcmp(one, other, count * sizeof *one) == 0;
}

static void expect_like_placements(const mover *moves, const bitboard *boards, int count,
                                   pc_piece piece)
{
    static offspring mixed;
    static expansion sorted;
    mover_offspring(moves, boards, count, piece, &mixed);
    mover_expand(moves, boards, (int)min_size((size_t)count, EXPAND_BOARDS), piece, &sorted);
    for (int i = 0; i < count; i++) {
        bitboard plain[MAX_PLACEMENTS], own[MAX_PLACEMENTS];
        size_t expected = plain_next_boards(moves, boards[i], piece, plain), made = 0;
        for (size_t j = 0; j < mixed.count; j++)
            if (mixed.parents[j] == i)
                own[made++] = mixed.boards[j];
        bool sorted_alike = i >= EXPAND_BOARDS ||
                            (sorted.first[i] + made == sorted.first[i + 1] &&
                             memcmp(own, sorted.boards + sorted.first[i], made * sizeof *own) == 0);
        if (!sorted_alike || !same_boards(own, made, plain, expected))
            cr_assert_fail("%s, %d lines, %c on %016lx%016lx", mover_instruction_set(moves),
                           mover_lines(moves), piece_letter(piece), (uint64_t)(boards[i] >> 64),
                           (uint64_t)boards[i]);
    }
}

Test(mover, expands_as_it_places_with_every_instruction_set)
{
    static const char *const sets[] = {"portable", "avx2", "avx512"};
    uint64_t seed = 3;
    for (int round = 0; round < 288; round++) {
        rule_set rules;
        pc_error error;
        uint64_t choice = random_below(&seed, COUNT_OF(RULES) + 2);
        MUST(rules_load(choice < COUNT_OF(RULES) ? RULES[choice] : random_kick_file(&seed), &rules,
                        &error));
        setenv("PCBASE_SIMD", sets[round % 3], 1);
        int lines = 1 + round / 3 % PC_MAX_LINES;
        int count = round % 7 ? 1 + (int)random_below(&seed, EXPAND_BOARDS) : OFFSPRING_PARENTS;
        mover *moves = mover_new(&rules, lines);
        cr_assert_not_null(moves);
        bitboard boards[OFFSPRING_PARENTS];
        for (int i = 0; i < count; i++) {
            int to_go = 1 + (int)random_below(&seed, 2 * (uint64_t)lines);
            boards[i] = i % 2 || lines == 1 ? scattered_board(&seed, lines)
                                            : random_board(&seed, lines, to_go);
        }
        for (int piece = 0; piece < PC_PIECES; piece++)
            expect_like_placements(moves, boards, count, piece);
        mover_free(moves);
    }
}

Test(board, mirrors_each_cell)
{
    for (int y = 0; y < PC_MAX_LINES; y++)
        for (int x = 0; x < PC_WIDTH; x++)
            cr_assert(board_mirror(board_cell(x, y)) == board_cell(PC_WIDTH - 1 - x, y));
}
