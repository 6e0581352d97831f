/* pcbase paths */
#include <inttypes.h>

#include "builder/cover/set_cover.h"
#include "tools/cli/paths/paths_csv.h"
#include "tools/cli/percentage.h"
#include "tools/cli/solve/pattern_option.h"
#include "tools/cli/solve/rates.h"
#include "tools/render/html.h"

enum { LIST_UNIQUE, LIST_MINIMAL, LIST_SMALLEST };
enum { KEY_PATTERN, KEY_SOLUTION };

static const char *const list_names[] = {"unique", "minimal", "smallest", NULL};
static const char *const list_titles[] = {"The unique solutions", "The minimal solutions",
                                          "The smallest set"};

typedef struct {
    cli_request *request;
    rates asked;
    pc_paths_question question;
    bool wants_smallest;
    double solver_seconds;
    int list_kind, key;
    document out;
    pc_paths *paths;
    set_cover smallest;
    path_selection selection;
    figure_list list;
    byte_buffer summary;
} paths_run;

static pc_status read_choices(paths_run *run, pc_error *error)
{
    static const char *const keys[] = {"pattern", "solution", NULL};
    cli_request *request = run->request;
    run->list_kind = cli_flag(request, "smallest") ? LIST_SMALLEST : LIST_UNIQUE;
    run->solver_seconds = 30;
    TRY(cli_choice(request, "list", list_names, &run->list_kind, error));
    run->wants_smallest = cli_flag(request, "smallest") || run->list_kind == LIST_SMALLEST;
    TRY(cli_number(request, "solver-time", 0, 1e7, &run->solver_seconds, error));
    if (cli_value(request, "solver-time") && !run->wants_smallest)
        return FAIL(error, PC_ERR_INPUT, "--solver-time needs --smallest");
    TRY(cli_choice(request, "key", keys, &run->key, error));
    bool has_key = cli_value(request, "key") != NULL;
    TRY(document_start(request, has_key ? EXPORT_CSV : EXPORT_NONE, session_job(run->asked.session),
                       &run->out, error));
    if (has_key && run->out.format != EXPORT_CSV)
        return FAIL(error, PC_ERR_INPUT, "--key picks the rows of a CSV, and needs --format csv");
    return figures_read_options(request, &run->list, error);
}

static pc_status read_question(paths_run *run, pc_error *error)
{
    rates *asked = &run->asked;
    TRY(rates_read(run->request, asked, error));
    TRY(cli_saves(run->request, &asked->saves, error));
    if (cli_value(run->request, "undealt") && !asked->saves)
        return FAIL(error, PC_ERR_INPUT, "--undealt needs --save");
    run->question = (pc_paths_question){.board = asked->question.board,
                                        .pattern = asked->pattern,
                                        .avoid_hold = asked->question.avoid_hold,
                                        .saves = asked->saves,
                                        .ignore_undealt = asked->question.ignore_undealt};
    return read_choices(run, error);
}

static pc_status get_figure(const void *source, size_t n, figure *drawn, pc_error *error)
{
    const path_selection *selection = source;
    uint32_t solution = selection->numbers[n];
    paths_tiling(selection->paths, solution, &drawn->setup);
    drawn->served = selection->paths->entries[solution].served;
    drawn->minimal = selection->paths->minimal[solution];
    return pc_paths_moves(selection->paths, solution, PC_ANY_QUEUE, drawn->moves, error);
}

static void annotate_figure(const figure *drawn, json_t *object)
{
    json_object_set_new(object, "minimal", json_boolean(drawn->minimal));
}

static pc_status find_smallest(paths_run *run, job *work, pc_error *error)
{
    bit_matrix served = {0};
    pc_status status = paths_served_matrix(run->paths, &served, error);
    set_family family = {served.bits, served.rows, served.words};
    if (status == PC_OK)
        status = set_cover_solve(&family, run->solver_seconds, work, &run->smallest, error);
    matrix_free(&served);
    return status;
}

static pc_status select_solutions(paths_run *run, pc_error *error)
{
    const pc_paths *paths = run->paths;
    job *work = session_job(run->asked.session);
    if (run->wants_smallest)
        TRY(find_smallest(run, work, error));
    uint32_t *numbers = job_alloc(work, paths->counts.unique, sizeof *numbers, error);
    if (!numbers)
        return PC_ERR_MEMORY;
    run->selection = (path_selection){paths, numbers};
    figure_list *list = &run->list;
    list->get = get_figure;
    list->annotate = annotate_figure;
    list->source = &run->selection;
    list->total = paths->counts.total;
    if (run->list_kind == LIST_SMALLEST)
        for (; list->count < run->smallest.count; list->count++)
            numbers[list->count] = run->smallest.chosen[list->count];
    else
        for (uint32_t i = 0; i < paths->counts.unique; i++)
            if (run->list_kind == LIST_UNIQUE || paths->minimal[i])
                numbers[list->count++] = i;
    return PC_OK;
}

/* An object, or for a batch's cell "T=123,I=249,...". */
static json_t *saves_json(const pc_paths_counts *counts, bool detailed)
{
    if (counts->queue_length == counts->to_go)
        return detailed ? json_null() : json_string("-");
    json_t *object = json_object();
    byte_buffer cell = {0};
    for (int i = 0; i < PC_PIECES; i++) {
        char letter[2] = {piece_letter(listing_order[i])};
        uint64_t rows = counts->leaving[listing_order[i]];
        set_count(object, letter, rows);
        buffer_printf(&cell, "%s%s=%" PRIu64, i ? "," : "", letter, rows);
    }
    if (!detailed) {
        json_decref(object);
        object = json_string(buffer_text(&cell));
    }
    buffer_free(&cell);
    return object;
}

static pc_status fill_result(const paths_run *run, pc_error *error)
{
    json_t *result = cli_result(run->request);
    const pc_paths_counts *counts = &run->paths->counts;
    bool detailed = cli_wants_detail(run->request);
    set_count(result, "unique", counts->unique);
    set_count(result, "minimal", counts->minimal);
    if (run->wants_smallest) {
        set_count(result, "strict_minimal", run->smallest.count);
        json_object_set_new(result, "proved", json_boolean(run->smallest.proof == COVER_PROVED));
        set_count(result, "lower_bound", run->smallest.lower_bound);
    }
    set_count(result, "solved", counts->solved);
    set_count(result, "total", counts->total);
    set_count(result, "csv_solved", counts->solved_weight);
    set_count(result, "csv_rows", counts->total_weight);
    json_object_set_new(result, "saves", saves_json(counts, detailed));
    return detailed ? figures_json(&run->list, &run->out, result, error) : PC_OK;
}

static void describe_smallest(const set_cover *smallest, byte_buffer *text)
{
    if (smallest->proof == COVER_PROVED) {
        buffer_printf(text, "; the smallest set has %zu (proved)", smallest->count);
        return;
    }
    buffer_printf(text, "; the smallest set found has %zu (not proved: %s; none has under %zu)",
                  smallest->count,
                  smallest->proof == COVER_TIMED_OUT ? "--solver-time ran out"
                                                     : "the program cbc is missing or failed",
                  smallest->lower_bound);
}

static void write_summary(paths_run *run)
{
    const pc_paths_counts *counts = &run->paths->counts;
    byte_buffer *text = &run->summary;
    buffer_printf(text, "%s, %d lines: %" PRIu64 "/%" PRIu64 " queues (%.2f%%) have a solution%s\n",
                  session_rules(run->asked.session)->name, run->question.board.lines,
                  counts->solved, counts->total, shown_percent(counts->solved, counts->total),
                  run->asked.saves ? " with a wanted save" : "");
    buffer_printf(text, "%" PRIu64 " unique, %" PRIu64 " minimal", counts->unique, counts->minimal);
    if (run->wants_smallest)
        describe_smallest(&run->smallest, text);
}

static pc_status write_document(paths_run *run, pc_error *error)
{
    document *out = &run->out;
    if (out->format == EXPORT_CSV)
        return (run->key == KEY_PATTERN ? paths_pattern_csv : paths_solution_csv)(&run->list, out,
                                                                                  error);
    if (out->format == EXPORT_FUMENS)
        return figures_export(&run->list, out, error);
    html_begin(&out->text, "Perfect clear solutions");
    put_text(&out->text, "<p>Queues: ");
    html_element(&out->text, "code", cli_value(run->request, "pattern"));
    put_text(&out->text, "</p>\n");
    html_element(&out->text, "p", buffer_text(&run->summary));
    html_element(&out->text, "h2", list_titles[run->list_kind]);
    html_element(&out->text, "p",
                 "Under each are one playable order and the share of queues that it serves.");
    TRY(figures_export(&run->list, out, error));
    html_end(&out->text);
    return PC_OK;
}

static pc_status answer(paths_run *run, pc_error *error)
{
    TRY(read_question(run, error));
    TRY(pc_find_paths(run->asked.session, &run->question, &run->paths, error));
    TRY(select_solutions(run, error));
    write_summary(run);
    if (!cli_text(run->request))
        TRY(fill_result(run, error));
    if (run->out.format != EXPORT_NONE)
        TRY(write_document(run, error));
    TRY(document_finish(&run->out, error));
    FILE *text = document_summary(run->request, &run->out);
    if (!text)
        return PC_OK;
    (void)fprintf(text, "%s\n", buffer_text(&run->summary));
    if (run->out.format != EXPORT_NONE || run->list.count == 0)
        return PC_OK;
    (void)fprintf(text, "\n%s, with the number of queues that each serves:\n",
                  list_titles[run->list_kind]);
    return figures_print(&run->list, text, error);
}

static pc_status run_paths(cli_request *request, pc_error *error)
{
    paths_run run = {.request = request};
    pc_status status = answer(&run, error);
    buffer_free(&run.summary);
    buffer_free(&run.out.text);
    job_free(run.selection.numbers);
    job_free(run.smallest.chosen);
    pc_paths_free(run.paths);
    rates_free(&run.asked);
    return status;
}

static const cli_option options[] = {
    CLI_SAVE_OPTION,
    RATES_UNDEALT_OPTION,
    {"smallest", NULL, "find the fewest solutions that serve every solvable queue", 0, false},
    {"solver-time", "SECONDS", "how long to try to prove that set smallest (default 30)", 0, false},
    {"list", "unique|minimal|smallest", "the solutions to show", 0, false},
    {"top", "N", "show only the first N", 0, false},
    EXPORT_OPTIONS("csv|html|fumens"),
    {"key", "pattern|solution", "a CSV row for each queue (default) or each solution", 'k', false},
    SPLIT_OPTION,
    {0}};

const cli_verb paths_verb = {
    .name = "paths",
    .summary = "List every solution of a board, or the fewest that serve all queues",
    .example = "pcbase paths --field XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX --pattern '*p4' "
               "--smallest",
    .shared = RATES_SHARED_OPTIONS,
    .options = options,
    .columns = (const char *const[]){"unique", "minimal", "strict_minimal", "proved", "solved",
                                     "total", "csv_solved", "csv_rows", "saves", NULL},
    .run = run_paths};
