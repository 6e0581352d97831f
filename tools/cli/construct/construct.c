/* pcbase construct: pieces that build a given configuration from the empty board. */
#include "game/piece.h"
#include "tools/cli/construct/drawing.h"
#include "tools/cli/construct/film.h"
#include "tools/cli/verb.h"
#include "tools/render/output.h"

enum { DEFAULT_SEARCH_SECONDS = 10, MAX_PAGE = 1000000 };

static const char *const method_names[] = {"thin", "paper", NULL};

typedef struct {
    drawing field;
    int method;
    bool shortest, use_hold;
    bool has_queue;
    size_t queue_length;
    pc_piece queue[PC_CONSTRUCT_EXACT_PIECES];
    const char *output;
    film_format *format; /* of the output */
} question;

static pc_status read_output(cli_request *request, question *asked, pc_error *error)
{
    asked->output = cli_value(request, "output");
    if (!asked->output)
        return PC_OK;
    if (path_ends_with(asked->output, ".gif"))
        asked->format = film_gif;
    else if (path_ends_with(asked->output, ".html") || path_ends_with(asked->output, ".htm"))
        asked->format = film_html;
    else
        return FAIL(error, PC_ERR_INPUT, "--output must end with .gif or .html");
    return PC_OK;
}

static pc_status read_question(cli_request *request, question *asked, pc_error *error)
{
    int64_t width = 0, page = 0;
    TRY(cli_integer(request, "width", PC_CONSTRUCT_MIN_WIDTH, PC_CONSTRUCT_MAX_WIDTH, &width,
                    error));
    TRY(cli_integer(request, "page", 1, MAX_PAGE, &page, error));
    TRY(cli_choice(request, "method", method_names, &asked->method, error));
    TRY(cli_hold(request, &asked->use_hold, error));
    TRY(read_output(request, asked, error));
    TRY(output_check(asked->output, error));
    asked->shortest = cli_flag(request, "shortest");
    asked->has_queue = cli_value(request, "queue") != NULL;
    if ((cli_value(request, "method") != NULL) + asked->shortest + asked->has_queue > 1)
        return FAIL(error, PC_ERR_INPUT, "give only one of --method, --shortest and --queue");
    if (asked->has_queue)
        TRY(cli_queue(request, asked->queue, COUNT_OF(asked->queue), &asked->queue_length, error));
    return drawing_load(cli_value(request, "field"), (int)page, (int)width, &asked->field, error);
}

static pc_status solve(cli_request *request, const question *asked, pc_construction *built,
                       pc_error *error)
{
    pc_session *session = NULL;
    pc_limits limits;
    TRY(cli_session(request, &session, error));
    TRY(cli_limits(request, &limits, error));
    if (!cli_value(request, "time-limit") && (asked->shortest || asked->has_queue))
        limits.seconds = DEFAULT_SEARCH_SECONDS;
    pc_session_set_limits(session, &limits);
    json_object_del(cli_result(request), "rules"); /* straight drops are the same under all */

    pc_configuration target = {asked->field.width, asked->field.height, asked->field.rows};
    if (asked->has_queue)
        return pc_construct_with_queue(session, &target, asked->queue, asked->queue_length,
                                       asked->use_hold, built, error);
    pc_construct_method method = asked->shortest ? PC_CONSTRUCT_SHORTEST : asked->method;
    return pc_construct(session, &target, method, built, error);
}

static json_t *moves_json(const pc_construction *built, bool with_hold)
{
    json_t *moves = json_array();
    for (int i = 0; i < built->pieces; i++) {
        const pc_drop *move = &built->moves[i];
        const pc_cell *cells = move->cells;
        char letter = piece_letter(move->piece);
        json_t *entry = json_pack("{s:s#, s:[[ii][ii][ii][ii]]}", "piece", &letter, 1, "cells",
                                  cells[0].x, cells[0].y, cells[1].x, cells[1].y, cells[2].x,
                                  cells[2].y, cells[3].x, cells[3].y);
        if (with_hold)
            json_object_set_new(entry, "hold", json_boolean(move->hold));
        json_array_append_new(moves, entry);
    }
    return moves;
}

static void fill_result(cli_request *request, const question *asked, const pc_construction *built,
                        const char *fumen_text)
{
    json_t *result = cli_result(request);
    bool done = built->verdict == PC_CONSTRUCTED;
    json_object_set_new(result, "width", json_integer(asked->field.width));
    json_object_set_new(result, "height", json_integer(asked->field.height));
    json_object_set_new(result, "constructible", json_boolean(done));
    json_object_set_new(result, "reason", done ? json_null() : json_string(built->reason));
    json_object_set_new(result, "pieces", done ? json_integer(built->pieces) : json_null());
    json_object_set_new(result, "cleared", done ? json_integer(built->cleared) : json_null());
    if (done && asked->shortest) {
        json_object_set_new(result, "proved", json_boolean(built->least_pieces == built->pieces));
        json_object_set_new(result, "least_pieces", json_integer(built->least_pieces));
    }
    if (*fumen_text)
        json_object_set_new(result, "fumen", json_string(fumen_text));
    if (cli_wants_detail(request) && !cli_text(request))
        json_object_set_new(result, "moves", moves_json(built, asked->has_queue));
}

static void print_move(FILE *out, int number, const pc_drop *move)
{
    fprintf(out, "%5d  %c ", number, piece_letter(move->piece));
    for (int i = 0; i < 4; i++)
        fprintf(out, " %d,%d", move->cells[i].x, move->cells[i].y);
    if (move->hold)
        fputs("  after hold", out);
    if (move->cleared)
        fprintf(out, "  clears %d", move->cleared);
    fputc('\n', out);
}

static void print_answer(FILE *out, const question *asked, const pc_construction *built,
                         const char *fumen_text)
{
    if (built->verdict != PC_CONSTRUCTED) {
        fprintf(out, "not constructible%s: %s\n",
                built->verdict == PC_REFUSED_QUEUE ? " with this queue" : "", built->reason);
        return;
    }
    fprintf(out, "constructible at width %d: %d piece%s, %d row%s cleared\n", asked->field.width,
            built->pieces, built->pieces == 1 ? "" : "s", built->cleared,
            built->cleared == 1 ? "" : "s");
    if (asked->shortest && built->least_pieces == built->pieces)
        fputs("proved shortest\n", out);
    else if (asked->shortest)
        fprintf(out,
                "not proved shortest: the search got as far as ruling out fewer than %d pieces\n",
                built->least_pieces);
    for (int i = 0; i < built->pieces; i++)
        print_move(out, i + 1, &built->moves[i]);
    if (*fumen_text)
        fprintf(out, "fumen: %s\n", fumen_text);
}

static pc_status write_output(const question *asked, const pc_construction *built, pc_error *error)
{
    byte_buffer contents = {0};
    pc_status status = asked->format(built, asked->field.width, &contents, error);
    if (status == PC_OK)
        status = output_write(asked->output, &contents, error);
    buffer_free(&contents);
    return status;
}

static pc_status report(cli_request *request, const question *asked, const pc_construction *built,
                        byte_buffer *fumen_text, pc_error *error)
{
    bool done = built->verdict == PC_CONSTRUCTED, only_fumen = cli_flag(request, "fumen");
    if (done) {
        pc_status status = film_fumen(built, asked->field.width, fumen_text, error);
        if (status != PC_OK && (status != PC_ERR_LIMIT || only_fumen))
            return status;
        if (asked->output)
            TRY(write_output(asked, built, error));
    }
    fill_result(request, asked, built, buffer_text(fumen_text));
    FILE *out = cli_text(request);
    if (out && done && only_fumen)
        fprintf(out, "%s\n", buffer_text(fumen_text));
    else if (out)
        print_answer(out, asked, built, buffer_text(fumen_text));
    return PC_OK;
}

static pc_status run(cli_request *request, pc_error *error)
{
    question asked = {0};
    pc_construction built;
    TRY(read_question(request, &asked, error));
    TRY(solve(request, &asked, &built, error));
    byte_buffer fumen_text = {0};
    pc_status status = report(request, &asked, &built, &fumen_text, error);
    buffer_free(&fumen_text);
    pc_construction_free(&built);
    return status;
}

const cli_verb construct_verb = {
    .name = "construct",
    .summary = "Find pieces that build a configuration from the empty board",
    .example = "pcbase construct --field '_X_X_/X_X_X/_X_X_/__X__' --output heart.gif",
    .shared = CLI_RULES | CLI_LIMITS | CLI_QUEUE | CLI_HOLD | CLI_BATCH,
    .options =
        (const cli_option[]){
            {"field", "FIELD",
             .help = "rows of any width joined by /, a fumen, a text file or a PNG"},
            {"page", "N", .help = "the fumen's page, from 1"},
            {"width", "W", .help = "4 to 64; pads the field at the right (default: its own width)"},
            {"method", "NAME", .help = "thin (the default) or paper"},
            {"shortest",
             .help = "search for the fewest pieces (10 s unless --time-limit is given)"},
            {"fumen", .help = "print only the fumen; needs width 10"},
            {"output", "FILE", "also write an animation, .gif or .html", .letter = 'o'},
            {0}},
    .columns =
        (const char *const[]){"constructible", "reason", "pieces", "cleared", "proved", NULL},
    .run = run,
};
