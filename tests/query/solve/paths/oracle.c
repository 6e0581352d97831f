#include "tests/query/solve/paths/oracle.h"

#include <stdlib.h>

enum { MOST_KEPT = 4096 };

static struct {
    pc_session *sessions[MOST_KEPT];
    pc_pattern *patterns[MOST_KEPT];
    size_t session_count, pattern_count;
} kept;

__attribute__((destructor)) static void release_kept(void)
{
    for (size_t i = 0; i < kept.session_count; i++)
        close_rules(kept.sessions[i]);
    for (size_t i = 0; i < kept.pattern_count; i++)
        pc_pattern_free(kept.patterns[i]);
}

pc_session *open_session(const char *rules)
{
    pc_session *session = open_rules(rules, "");
    pc_session_set_limits(session, &(pc_limits){.threads = 2});
    return kept.sessions[kept.session_count++] = session;
}

const pc_pattern *parse_pattern(const char *text)
{
    size_t n = kept.pattern_count++;
    EXPECT_OK(pc_pattern_parse(text, NULL, &kept.patterns[n], &error));
    return kept.patterns[n];
}

bool queue_plays(const pc_piece *queue, int length, bool use_hold, const pc_piece *order, int count)
{
    if (length < count)
        return false;
    pc_piece first = queue[0];
    for (int i = 0; i < count; i++) {
        pc_piece second = i + 1 < length ? queue[i + 1] : PC_NO_PIECE;
        if (order[i] == first)
            first = second;
        else if (!use_hold || order[i] != second)
            return false;
    }
    return true;
}

static int compare_tiles(const void *first, const void *second)
{
    const tile *a = first, *b = second;
    return (a->cells > b->cells) - (a->cells < b->cells);
}

const oracle_set *oracle_find(const oracle_answer *answer, const tile *tiles, int count)
{
    for (size_t i = 0; i < answer->count; i++) {
        int same = 0;
        for (int a = 0; a < count && same == a; a++)
            for (int b = 0; b < count; b++)
                same += answer->sets[i].tiles[b].cells == tiles[a].cells &&
                        answer->sets[i].tiles[b].piece == tiles[a].piece;
        if (same == count)
            return &answer->sets[i];
    }
    return NULL;
}

const oracle_set *oracle_find_public(const oracle_answer *answer, const pc_tile *tiles, int count)
{
    tile inside[ORACLE_PIECES] = {0};
    for (int i = 0; i < count; i++) {
        inside[i].piece = tiles[i].piece;
        for (int n = 0; n < 4; n++)
            inside[i].cells |= board_cell(tiles[i].cells[n].x, tiles[i].cells[n].y);
    }
    return oracle_find(answer, inside, count);
}

typedef struct {
    const oracle_question *question;
    const mover *moves;
    oracle_answer answer;
    size_t queue_count;
    pc_piece queues[ORACLE_QUEUES][ORACLE_PIECES + 2];
    tile tiles[ORACLE_PIECES];
    pc_piece order[ORACLE_PIECES];
} oracle_search;

static void record(oracle_search *search)
{
    const oracle_question *question = search->question;
    oracle_answer *answer = &search->answer;
    oracle_set *set = (oracle_set *)oracle_find(answer, search->tiles, question->count);
    if (!set) {
        oracle_set *sets = realloc(answer->sets, ++answer->count * sizeof *sets);
        cr_assert_not_null(sets);
        answer->sets = sets;
        set = memset(&sets[answer->count - 1], 0, sizeof *set);
        memcpy(set->tiles, search->tiles, sizeof set->tiles);
        qsort(set->tiles, (size_t)question->count, sizeof *set->tiles, compare_tiles);
    }
    set->orders++;
    int length = pc_pattern_length(question->pattern);
    for (size_t i = 0; i < search->queue_count; i++)
        if (!set->served[i] && queue_plays(search->queues[i], length, question->use_hold,
                                           search->order, question->count)) {
            set->served[i] = true;
            set->served_count++;
        }
}

static void place_rest(oracle_search *search, bitboard board, int placed)
{
    const oracle_question *question = search->question;
    if (board_count(question->fill & ~board) > 4 * (question->count - placed))
        return;
    if (placed == question->count || placed == ORACLE_PIECES) {
        record(search);
        return;
    }
    int first_rows[PC_MAX_LINES], rows = 0; /* where each row that is not cleared was at first */
    bitboard standing = 0;
    for (int y = 0; y < question->lines; y++)
        if (board_row(board, y) != FULL_ROW) {
            standing |= board_cell(0, rows) * board_row(board, y);
            first_rows[rows++] = y;
        }
    int cleared = question->lines - rows;
    standing = standing << PC_WIDTH * cleared | board_full(cleared);
    for (int piece = 0; piece < PC_PIECES; piece++) {
        placement all[MAX_PLACEMENTS];
        int count = mover_placements(search->moves, standing, piece, false, all);
        for (int i = 0; i < count; i++) {
            bitboard cells = 0;
            for (int y = 0; y < rows; y++)
                cells |= board_cell(0, first_rows[y]) * board_row(all[i].cells, y + cleared);
            search->tiles[placed] = (tile){cells, piece};
            search->order[placed] = piece;
            if (!(cells & ~question->allowed))
                place_rest(search, board | cells, placed + 1);
        }
    }
}

oracle_answer oracle_fill(const oracle_question *question)
{
    oracle_search search = {.question = question,
                            .queue_count = pc_pattern_count(question->pattern)};
    cr_assert_leq(search.queue_count, ORACLE_QUEUES);
    for (size_t i = 0; i < search.queue_count; i++)
        pc_pattern_queue(question->pattern, i, search.queues[i]);
    EXPECT_OK(session_mover(question->session, question->lines, &search.moves, &error));
    place_rest(&search, question->start, 0);
    return search.answer;
}

/* Takes pieces out of a full board, each from under open sky or beside an earlier gap. */
pc_board random_pit(uint64_t *seed, int lines, int to_go)
{
    bitboard empty = 0;
    for (int tries = 0; board_count(empty) < 4 * to_go; tries++) {
        const piece_shape *shape =
            &piece_shapes[random_below(seed, PC_PIECES)][random_below(seed, FACINGS)];
        if (shape->height > lines)
            continue;
        int x = (int)random_below(seed, (uint64_t)(PC_WIDTH + 1 - shape->width));
        int y = (int)random_below(seed, (uint64_t)(lines + 1 - shape->height));
        bitboard cells = shape->cells * board_cell(x, y);
        bitboard above = cells << PC_WIDTH & ~cells & board_full(lines);
        int overhangs = board_count(above & ~empty);
        if (!(cells & empty) && (overhangs == 0 || (overhangs == 1 && tries % 4 == 0)))
            empty |= cells;
        if (tries % 1000 == 999)
            empty = 0;
    }
    bitboard board = board_full(lines) & ~empty;
    if (board_row(board, 0) == FULL_ROW && lines > 2) {
        bitboard lifted = board_full(1 + (int)random_below(seed, (uint64_t)lines - 1));
        board = (board & ~(lifted << PC_WIDTH | FULL_ROW)) | (board >> PC_WIDTH & lifted) |
                (lifted + 1) * FULL_ROW;
    }
    return board_public(board, lines);
}
