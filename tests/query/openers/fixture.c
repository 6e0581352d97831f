#include "tests/query/openers/fixture.h"

#include <stdlib.h>

#include "game/notation/field/field_text.h"
#include "pcbase/solve.h"
#include "query/session.h"
#include "query/solve/paths/tiling.h"

enum { MOST_KEPT = 256 };

static struct {
    pc_base *base;
    pc_session *session;
    pc_book *book;
    pc_pattern *pattern;
} kept[MOST_KEPT];
static size_t kept_count;

static void release_kept(void)
{
    while (kept_count-- > 0) {
        pc_session_close(kept[kept_count].session);
        pc_base_close(kept[kept_count].base);
        pc_book_close(kept[kept_count].book);
        pc_pattern_free(kept[kept_count].pattern);
    }
}

static size_t next_kept(void)
{
    cr_assert(kept_count < MOST_KEPT && (kept_count || atexit(release_kept) == 0));
    return kept_count++;
}

pc_session *session_for(const char *rules, const char *tables)
{
    pc_error error;
    size_t at = next_kept();
    MUST(pc_base_open(rules, tables, &kept[at].base, &error));
    MUST(pc_session_open(kept[at].base, &(pc_limits){.threads = 2}, &kept[at].session, &error));
    return kept[at].session;
}

pc_book *book_of(const char *text)
{
    pc_error error;
    size_t at = next_kept();
    MUST(pc_book_open(text ? scratch_text("test.book", text) : NULL, &kept[at].book, &error));
    return kept[at].book;
}

pc_pattern *pattern_of(const char *text)
{
    pc_error error;
    size_t at = next_kept();
    MUST(pc_pattern_parse(text, NULL, &kept[at].pattern, &error));
    return kept[at].pattern;
}

case_table published_openers(void)
{
    const char *text = scratch_read(shared_path("public/openers.tsv"), NULL);
    while (*text == '#')
        text = strchr(text, '\n') + 1;
    return cases_parse(text);
}

const pc_opening *find_opening(const pc_opening *setups, size_t count, const char *rows)
{
    pc_error error;
    parsed_field wanted;
    const picture empty = {0};
    MUST(field_parse(rows, 0, &wanted, &error));
    for (const pc_opening *setup = setups; setup < setups + count; setup++) {
        picture image = picture_of_solution(&empty, setup->moves, (size_t)setup->move_count);
        if (memcmp(&image, &wanted.image, sizeof image) == 0)
            return setup;
    }
    return NULL;
}

uint64_t json_count(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    cr_assert(json_is_integer(value), "no number '%s'", key);
    return (uint64_t)json_integer_value(value);
}

static int placements_of(pc_session *session, int lines, bitboard board, pc_piece piece,
                         placement placed[MAX_PLACEMENTS])
{
    pc_error error;
    const mover *moves = NULL;
    MUST(session_mover(session, lines, &moves, &error));
    return mover_placements(moves, board, piece, true, placed);
}

bitboard replay(pc_session *session, int lines, pc_piece held, const pc_piece *queue,
                const pc_move *moves, int count, pc_piece *rest)
{
    pc_error error;
    bitboard board = 0;
    for (const pc_move *move = moves; move < moves + count; move++) {
        pc_piece current = *queue++;
        if (move->hold) {
            pc_piece swapped = held == PC_NO_PIECE ? *queue++ : held;
            held = current;
            current = swapped;
        }
        cr_assert_eq(move->piece, current, "move %td", move - moves);
        tiling one;
        placement placed[MAX_PLACEMENTS];
        MUST(tiling_of_moves(board, move, 1, &one, &error));
        int found = placements_of(session, lines, board, current, placed);
        while (found > 0 && placed[found - 1].cells != one.tiles[0].cells)
            found--;
        cr_assert(found > 0, "move %td cannot be played", move - moves);
        board = board_settle(tiling_cells(&one));
    }
    *rest = held;
    return board;
}

void every_build(pc_session *session, int lines, bitboard board, const pc_piece *queue, int count,
                 build_visitor *visit, void *context)
{
    if (!count || !board_may_clear(board, lines)) {
        if (!count)
            visit(context, board, queue[0]);
        return;
    }
    for (int played = 0; played < 2 - (queue[0] == queue[1]); played++) {
        pc_piece rest[PC_MAX_TO_GO];
        memcpy(rest, queue + 1, (size_t)count);
        rest[0] = queue[1 - played];
        placement placed[MAX_PLACEMENTS];
        int found = placements_of(session, lines, board, queue[played], placed);
        for (int i = 0; i < found; i++)
            every_build(session, lines, board_settle(board | placed[i].cells), rest, count - 1,
                        visit, context);
    }
}

bool queue_clears(pc_session *session, int lines, bitboard board, pc_piece held,
                  const pc_piece *queue, size_t length)
{
    pc_error error;
    pc_solution solution;
    pc_solve_question question = {board_public(board, lines), held, queue, .queue_length = length};
    MUST(pc_solve(session, &question, &solution, &error));
    return solution.solved;
}
