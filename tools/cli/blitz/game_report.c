#include "tools/cli/blitz/game_report.h"

#include <inttypes.h>

#include "game/notation/field/picture.h"
#include "game/support/bytes.h"

static const char *const ending_names[] = {"time", "pieces", "top-out"};

json_t *report_move_json(const pc_blitz_move *move)
{
    json_t *object = cli_move_json(move->move), *keys = json_array();
    for (int i = 0; i < move->key_count; i++)
        json_array_append_new(keys, json_string(pc_key_name(move->keys[i])));
    json_object_update_new(object, json_pack("{so si si si sb si si si sI sf}", "keys", keys,
                                             "soft", move->soft, "hard", move->hard, "lines",
                                             move->lines, "all_clear", move->all_clear, "combo",
                                             move->combo, "b2b", move->back_to_back, "level",
                                             move->level, "score", (json_int_t)move->score, "frame",
                                             move->tick * 60.0 / PC_BLITZ_TICKS_PER_SECOND));
    return object;
}

void report_totals(json_t *object, const pc_blitz_totals *totals)
{
    json_object_update_new(
        object, json_pack("{sI si si si si si si ss}", "score", (json_int_t)totals->score,
                          "all_clears", totals->all_clears, "pieces", totals->pieces, "cleared",
                          totals->lines, "quads", totals->quads, "spins", totals->spins,
                          "final_level", totals->level, "ending", ending_names[totals->ending]));
}

void report_event(const pc_blitz_move *move, char text[EVENT_BYTES])
{
    static const char *const spins[] = {"", "mini T-spin", "T-spin"};
    static const char *const clears[] = {"", "single", "double", "triple", "quad"};
    snprintf(text, EVENT_BYTES, "%s%s%s%s%s", spins[move->move.spin],
             move->move.spin && move->lines ? " " : "", clears[move->lines],
             move->lines && move->back_to_back > 1 ? ", back-to-back" : "",
             move->all_clear ? ", all clear" : "");
}

void report_keys(FILE *out, const pc_blitz_move *move)
{
    for (int i = 0; i < move->key_count; i++)
        fprintf(out, "%s%s", i ? " " : "", pc_key_name(move->keys[i]));
}

static void print_moves(FILE *out, const pc_blitz_game *game)
{
    fprintf(out, "%4s %7s %5s %9s  %-5s %-20s keys\n", "move", "time", "level", "score", "piece",
            "cells");
    for (int i = 0; i < game->totals.pieces; i++) {
        const pc_blitz_move *move = &game->moves[i];
        pc_cell at[4];
        pc_move_cells(move->move, at);
        char cells[64], event[EVENT_BYTES];
        snprintf(cells, sizeof cells, "%d,%d %d,%d %d,%d %d,%d", at[0].x, at[0].y, at[1].x, at[1].y,
                 at[2].x, at[2].y, at[3].x, at[3].y);
        report_event(move, event);
        fprintf(out, "%4d %7.3f %5d %9" PRId64 "  %-5c %-20s ", i + 1, report_seconds(move),
                move->level, move->score, piece_letter(move->move.piece), cells);
        report_keys(out, move);
        fprintf(out, *event ? "  (%s)\n" : "%s\n", event);
    }
}

static json_t *model_json(const pc_blitz_model *model)
{
    return json_pack("{so* sf si sf si si si si si si ss}", "scoring",
                     model->scoring ? json_text(model->scoring) : NULL, "seconds", model->seconds,
                     "pieces", model->pieces, "pps", model->pps, "base", model->base_ticks, "move",
                     model->move_ticks, "rotate", model->rotate_ticks, "hold", model->hold_ticks,
                     "soft", model->soft_ticks, "tick", model->tick, "gravity",
                     gravity_names[model->gravity]);
}

static json_t *start_json(const pc_blitz_start *start)
{
    picture image = picture_of_field(&start->field);
    char field[PICTURE_TEXT_BYTES];
    picture_text(&image, field);
    const char held[] = {piece_letter(start->held), '\0'};
    return json_pack("{ss ss si si si si}", "field", field, "held", held, "level", start->level,
                     "progress", start->progress, "combo", start->combo, "b2b",
                     start->back_to_back);
}

static void add_detail(json_t *result, const pc_blitz_model *model, const pc_blitz_start *start,
                       const pc_blitz_game *game)
{
    /* Up to the piece in play when the game ended. */
    byte_buffer queue = {0};
    for (size_t i = 0; i < min_size(start->queue_count, (size_t)game->totals.dealt + 1); i++)
        buffer_printf(&queue, "%c", piece_letter(start->queue[i]));
    json_t *moves = json_array();
    for (int i = 0; i < game->totals.pieces; i++)
        json_array_append_new(moves, report_move_json(&game->moves[i]));
    json_object_update_new(result, json_pack("{ss so so so}", "queue", buffer_text(&queue), "model",
                                             model_json(model), "start", start_json(start), "moves",
                                             moves));
    buffer_free(&queue);
}

void report_game(cli_request *request, const pc_blitz_model *model, const pc_blitz_start *start,
                 const pc_blitz_game *game, bool with_moves)
{
    const pc_blitz_totals *totals = &game->totals;
    json_t *result = cli_result(request);
    FILE *out = cli_text(request);
    report_totals(result, totals);
    if (!out && cli_wants_detail(request))
        add_detail(result, model, start, game);
    if (!out)
        return;
    if (with_moves)
        print_moves(out, game);
    fprintf(out,
            "score %" PRId64 " (%s rules): %d piece%s, %d line%s, level %d, %d all clear%s, %d "
            "T-spin%s, %d quad%s%s\n",
            totals->score, json_string_value(json_object_get(result, "rules")),
            COUNTED(totals->pieces), COUNTED(totals->lines), totals->level,
            COUNTED(totals->all_clears), COUNTED(totals->spins), COUNTED(totals->quads),
            totals->ending == PC_ENDED_BY_TOP_OUT ? "; topped out" : "");
}
