/* pcbase cover */
#include <inttypes.h>
#include <stdlib.h>

#include "query/session.h"
#include "tools/cli/paths/condition_options.h"
#include "tools/cli/paths/export.h"
#include "tools/cli/paths/setup_texts.h"
#include "tools/cli/percentage.h"
#include "tools/cli/solve/pattern_option.h"

enum { SORT_INPUT, SORT_FALLING, SORT_RISING };

typedef struct {
    cli_request *request;
    pc_session *session;
    pc_pattern *pattern;
    setup_texts setups;
    pc_cover_question question;
    int sort;
    document out;
    size_t entries;
    pc_cover_count *counts;
    size_t *order; /* of the entries, as they are shown */
    byte_buffer label;
} cover_run;

static pc_status read_setups(cover_run *run, pc_error *error)
{
    const char *argument;
    for (size_t n = 0; (argument = cli_nth_value(run->request, "fumen", n)) != NULL; n++)
        TRY(setup_texts_add(&run->setups, argument, error));
    for (size_t n = 0; (argument = cli_operand(run->request, n)) != NULL; n++)
        TRY(setup_texts_add(&run->setups, argument, error));
    if (run->setups.count == 0)
        return FAIL(error, PC_ERR_INPUT, "--fumen is needed: the setups to build");
    run->question.setups = (const char *const *)run->setups.texts;
    run->question.setup_count = run->setups.count;
    return PC_OK;
}

static pc_status read_question(cover_run *run, pc_error *error)
{
    static const char *const sorts[] = {"input", "success", "success-asc", NULL};
    cli_request *request = run->request;
    bool use_hold = true;
    TRY(cli_session(request, &run->session, error));
    TRY(read_setups(run, error));
    TRY(cli_pattern(request, &run->pattern, error));
    TRY(cli_hold(request, &use_hold, error));
    TRY(cli_conditions(request, &run->question.conditions, error));
    TRY(cli_choice(request, "sort", sorts, &run->sort, error));
    if (run->sort != SORT_INPUT && cli_flag(request, "accum"))
        return FAIL(error, PC_ERR_INPUT,
                    "--accum adds up the setups in the order given, so it cannot go with --sort");
    run->question.pattern = run->pattern;
    run->question.avoid_hold = !use_hold;
    run->question.mirror = cli_flag(request, "mirror");
    run->question.priority = cli_flag(request, "priority");
    run->entries = run->setups.count * (run->question.mirror ? 2 : 1);
    TRY(document_start(request, EXPORT_NONE, session_job(run->session), &run->out, error));
    if (run->out.format != EXPORT_NONE && run->out.format != EXPORT_CSV)
        return FAIL(error, PC_ERR_INPUT, "cover writes only --format csv");
    return PC_OK;
}

static bool is_mirrored(const cover_run *run, size_t entry)
{
    return run->question.mirror && entry % 2;
}

/* Lasts until the next call. */
static const char *entry_label(cover_run *run, size_t entry)
{
    run->label.size = 0;
    setup_label(run->setups.texts[run->question.mirror ? entry / 2 : entry], &run->label);
    if (is_mirrored(run, entry))
        put_text(&run->label, "#mirror");
    return buffer_text(&run->label);
}

static bool add_csv_row(void *context, const pc_piece *queue, int length, const bool *builds)
{
    cover_run *run = context;
    put_pieces(&run->out.text, queue, length);
    for (size_t entry = 0; entry < run->entries; entry++)
        buffer_append(&run->out.text, builds[entry] ? ",O" : ",X", 2);
    put_text(&run->out.text, "\n");
    return true;
}

static pc_status start_csv(cover_run *run, pc_error *error)
{
    double row_bytes = pc_pattern_length(run->pattern) + 2 * (double)run->entries + 1;
    TRY(document_check(&run->out, row_bytes * (double)pc_pattern_count(run->pattern), error));
    put_text(&run->out.text, "sequence");
    for (size_t entry = 0; entry < run->entries; entry++)
        buffer_printf(&run->out.text, ",%s", entry_label(run, entry));
    put_text(&run->out.text, "\n");
    run->question.each_queue = add_csv_row;
    run->question.context = run;
    return PC_OK;
}

static int compare_entries(const void *first, const void *second, void *context)
{
    const cover_run *run = context;
    size_t a = *(const size_t *)first, b = *(const size_t *)second;
    uint64_t of_a = run->counts[a].covered, of_b = run->counts[b].covered;
    if (run->sort == SORT_INPUT || of_a == of_b)
        return (a > b) - (a < b);
    return (of_a > of_b) == (run->sort == SORT_RISING) ? 1 : -1;
}

static void fill_result(cover_run *run)
{
    json_t *result = cli_result(run->request), *setups = json_array();
    json_int_t total = (json_int_t)pc_pattern_count(run->pattern);
    set_count(result, "covered", run->counts[run->entries - 1].any);
    set_count(result, "total", (uint64_t)total);
    set_count(result, "covered_by_all", run->counts[run->entries - 1].all);
    for (size_t i = 0; i < run->entries; i++) {
        size_t entry = run->order[i];
        json_t *setup = json_pack("{sssbsIsI}", "fumen", entry_label(run, entry), "mirror",
                                  is_mirrored(run, entry), "covered",
                                  (json_int_t)run->counts[entry].covered, "total", total);
        if (cli_flag(run->request, "accum")) {
            set_count(setup, "any", run->counts[entry].any);
            set_count(setup, "all", run->counts[entry].all);
        }
        json_array_append_new(setups, setup);
    }
    json_object_set_new(result, "setups", setups);
}

static void print_rate(FILE *text, const char *before, uint64_t count, uint64_t total)
{
    (void)fprintf(text, "%s%.2f %% [%" PRIu64 "/%" PRIu64 "]", before, shown_percent(count, total),
                  count, total);
}

static void print_result(cover_run *run, FILE *text)
{
    uint64_t total = pc_pattern_count(run->pattern);
    const char *mode = cli_value(run->request, "mode");
    (void)fprintf(text, "%s, mode %s\n", session_rules(run->session)->name, mode ? mode : "normal");
    for (size_t i = 0; i < run->entries; i++) {
        const pc_cover_count *count = &run->counts[run->order[i]];
        print_rate(text, "", count->covered, total);
        if (cli_flag(run->request, "accum"))
            (void)fprintf(text, " (accum. OR=%" PRIu64 ", AND=%" PRIu64 ")", count->any,
                          count->all);
        (void)fprintf(text, ": %s\n", entry_label(run, run->order[i]));
    }
    print_rate(text, "OR  = ", run->counts[run->entries - 1].any, total);
    print_rate(text, "\nAND = ", run->counts[run->entries - 1].all, total);
    (void)fputc('\n', text);
}

static pc_status answer(cover_run *run, pc_error *error)
{
    TRY(read_question(run, error));
    run->counts = calloc(run->entries, sizeof *run->counts);
    run->order = calloc(run->entries, sizeof *run->order);
    if (!run->counts || !run->order)
        return FAIL_MEMORY(error);
    if (run->out.format == EXPORT_CSV)
        TRY(start_csv(run, error));
    TRY(pc_cover(run->session, &run->question, run->counts, error));
    TRY(document_finish(&run->out, error));
    for (size_t i = 0; i < run->entries; i++)
        run->order[i] = i;
    qsort_r(run->order, run->entries, sizeof *run->order, compare_entries, run);
    fill_result(run);
    FILE *text = document_summary(run->request, &run->out);
    if (text)
        print_result(run, text);
    return PC_OK;
}

static pc_status run_cover(cli_request *request, pc_error *error)
{
    cover_run run = {.request = request};
    pc_status status = answer(&run, error);
    buffer_free(&run.label);
    buffer_free(&run.out.text);
    free(run.counts);
    free(run.order);
    setup_texts_free(&run.setups);
    pc_pattern_free(run.pattern);
    return status;
}

static const cli_option options[] = {
    {"fumen", "SETUP", "a fumen with one piece a page, a coloured picture, or a file of them", 0,
     true},
    {"mirror", NULL, "add the mirror image of each setup", 0, false},
    {"priority", NULL, "count each queue only for the first setup that it can build", 0, false},
    CONDITION_OPTIONS,
    {"sort", "input|success|success-asc", "the order in which to show the setups", 0, false},
    {"accum", NULL, "show the running totals", 0, false},
    EXPORT_OPTIONS("csv"),
    {0}};

const cli_verb cover_verb = {
    .name = "cover",
    .summary = "Count the queues that can build each setup, and any of them",
    .operands = "[SETUP...]",
    .example = "pcbase cover --fumen v115@vhFRQJKpBTtBvsBUmBFqB --pattern '*p7' --mirror",
    .shared = CLI_RULES | CLI_LIMITS | CLI_PATTERN | CLI_HOLD | CLI_BATCH,
    .options = options,
    .columns = (const char *const[]){"covered", "total", NULL},
    .run = run_cover};
