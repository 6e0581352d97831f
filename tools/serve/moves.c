/* /api/moves: every move with its value, and the position that it leads to. */
#include <stdlib.h>

#include "query/session.h"
#include "tools/cli/verb.h"
#include "tools/serve/api.h"

typedef struct {
    pc_move move; /* with no piece: holding into the empty hold */
    pc_chance value;
    size_t order;
} valued_move;

typedef struct {
    valued_move at[PC_MAX_CHOICES + 1];
    size_t count;
} move_list;

static void add_move(move_list *list, pc_move move, pc_chance value)
{
    list->at[list->count] = (valued_move){move, value, list->count};
    list->count++;
}

static pc_piece held_after(const api_question *question, pc_move move)
{
    return move.hold ? question->next[0] : question->state.held;
}

static pc_status add_placements(api_question *question, pc_piece piece, bool hold, move_list *list,
                                pc_error *error)
{
    pc_session *session = question->seat.session;
    int lines = question->state.board.lines;
    bitboard board = board_settle(board_cells(question->state.board));
    const mover *moves;
    placement placements[MAX_PLACEMENTS];
    TRY(session_mover(session, lines, &moves, error));
    int count = mover_placements(moves, board, piece, true, placements);
    for (int i = 0; i < count; i++) {
        pc_move move = placement_move(board, piece, &placements[i]);
        move.hold = hold;
        bitboard after = board | placements[i].cells;
        pc_state state = {board_public(after, lines), question->bag_after,
                          held_after(question, move)};
        uint64_t deals = bag_deal_count(state.bag, state.held == PC_NO_PIECE);
        pc_chance value = {deals, deals};
        if (after != board_full(lines))
            TRY(pc_potential(session, &state, &value, error));
        add_move(list, move, value);
    }
    return PC_OK;
}

static pc_status value_by_chance(api_question *question, move_list *list, pc_error *error)
{
    pc_piece current = question->next[0], held = question->state.held;
    TRY(add_placements(question, current, false, list, error));
    if (held != PC_NO_PIECE)
        return held == current ? PC_OK : add_placements(question, held, true, list, error);
    pc_state state = {question->state.board, question->bag_after, current};
    pc_chance value;
    TRY(pc_potential(question->seat.session, &state, &value, error));
    add_move(list, (pc_move){.piece = PC_NO_PIECE, .hold = true}, value);
    return PC_OK;
}

static pc_status value_by_sight(api_question *question, move_list *list, pc_error *error)
{
    pc_position position = {.board = question->state.board,
                            .held = question->state.held,
                            .queue_length = (uint8_t)question->next_count,
                            .bag = question->bag_after};
    size_t see = question->next_count + (position.held != PC_NO_PIECE), count;
    if (see > PC_MAX_SEE)
        return FAIL(error, PC_ERR_LIMIT, "at most %d pieces may be known", PC_MAX_SEE);
    memcpy(position.queue, question->next, question->next_count);
    pc_choice choices[PC_MAX_CHOICES];
    TRY(pc_best_choices(question->seat.session, &position, choices, &count, error));
    for (size_t i = 0; i < count; i++)
        if (choices[i].move.piece != PC_NO_PIECE || choices[i].move.hold)
            add_move(list, choices[i].move,
                     (pc_chance){choices[i].value.solved, choices[i].value.total});
    json_object_set_new(question->answer, "see", json_integer((json_int_t)see));
    return PC_OK;
}

/* The moves of one list have one total. */
static int better_first(const void *left, const void *right)
{
    const valued_move *a = left, *b = right;
    if (a->value.solved != b->value.solved)
        return a->value.solved > b->value.solved ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

/* With one piece known, holding it places nothing; with more, the second is placed. */
static size_t pieces_taken(const api_question *question, pc_move move)
{
    bool second = move.hold && move.piece != PC_NO_PIECE && question->state.held == PC_NO_PIECE;
    return second ? 2 : 1;
}

static json_t *position_after(const api_question *question, pc_move move, picture image, int lines)
{
    char next[COUNT_OF(question->next) + 1] = "";
    pc_bag bag = question->state.bag;
    size_t taken = pieces_taken(question, move);
    for (size_t i = 0; i < question->next_count; i++)
        if (i < taken)
            bag = bag_deal(bag, question->next[i]);
        else
            next[i - taken] = piece_letter(question->next[i]);
    lines -= picture_clear_rows(&image);
    return json_pack("{so si so so ss}", "field", rows_json(&image), "lines", lines, "bag",
                     cli_bag_json(bag), "held", cli_piece_json(held_after(question, move)), "next",
                     next);
}

static json_t *move_entry(const api_question *question, const valued_move *entry)
{
    picture image = question->field.image;
    int lines = question->state.board.lines - picture_clear_rows(&image);
    bool places = entry->move.piece != PC_NO_PIECE;
    picture shown = picture_of_board(picture_filled_cells(&image));
    if (places) {
        picture_place(&image, entry->move);
        picture_place(&shown, entry->move);
    }
    json_t *object = places ? cli_move_json(entry->move)
                            : json_pack("{sn sb s[]}", "piece", "hold", true, "cells");
    json_object_update_new(
        object, json_pack("{sI sI so so}", "solved", (json_int_t)entry->value.solved, "total",
                          (json_int_t)entry->value.total, "field", rows_json(&shown), "after",
                          position_after(question, entry->move, image, lines)));
    return object;
}

pc_status api_moves(api_question *question, pc_error *error)
{
    if (!question->next_count)
        return FAIL(error, PC_ERR_INPUT, "next is needed: the current piece, then any previews");
    move_list list = {0};
    TRY(ticket_for_search(&question->seat, error));
    TRY((question->next_count == 1 ? value_by_chance : value_by_sight)(question, &list, error));
    qsort(list.at, list.count, sizeof *list.at, better_first);
    json_t *moves = json_array();
    for (size_t i = 0; i < list.count; i++)
        json_array_append_new(moves, move_entry(question, &list.at[i]));
    json_object_set_new(question->answer, "moves", moves);
    return PC_OK;
}
