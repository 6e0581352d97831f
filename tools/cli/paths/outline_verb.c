#include "tools/cli/paths/outline_verb.h"

#include <inttypes.h>

#include "game/notation/field/field_text.h"
#include "game/support/text_file.h"
#include "query/session.h"
#include "query/solve/paths/outline.h"
#include "tools/cli/paths/setup_texts.h"
#include "tools/cli/solve/pattern_option.h"
#include "tools/render/html.h"

enum { MAX_OUTLINES = 64, NAME_BYTES = 64 };

typedef struct {
    char name[NAME_BYTES];
    pc_outline outline;
    pc_fillings *fillings;
    pc_filling_counts counts;
    figure_list list;
} target;

typedef struct {
    cli_request *request;
    pc_session *session;
    pc_pattern *pattern;
    pc_outline_question question;
    figure_list options;
    document out;
    size_t count;
    target targets[MAX_OUTLINES];
    byte_buffer scratch;
} outline_run;

bool cli_has_outline(const cli_request *request)
{
    return cli_value(request, "field") || cli_value(request, "outline");
}

static pc_status read_outline(outline_run *run, const char *text, int page, pc_outline *outline,
                              pc_error *error)
{
    pc_outline_colours colours = {cli_value(run->request, "fill"),
                                  cli_value(run->request, "margin"),
                                  cli_value(run->request, "free")};
    if (!outline_uses_marks(text) && field_is_path(text)) {
        run->scratch.size = 0;
        TRY(text_file_read(text, MAX_SETUP_FILE_BYTES, &run->scratch, error));
        text = buffer_text(&run->scratch);
    }
    if (outline_uses_marks(text) && (colours.fill || colours.margin || colours.free))
        return FAIL(error, PC_ERR_INPUT,
                    "--fill, --margin and --free name colours, and this outline is drawn with '*'");
    return pc_parse_outline(text, page, &colours, outline, error);
}

/* The field's cells are filled already, whatever the outline says of them. */
static void stand_on(pc_outline *outline, const pc_field *field)
{
    for (int y = 0; y < PC_FIELD_ROWS; y++) {
        outline->filled.rows[y] |= field->rows[y];
        outline->fill.rows[y] &= (uint16_t)~field->rows[y];
        outline->margin.rows[y] &= (uint16_t)~field->rows[y];
        outline->free.rows[y] &= (uint16_t)~field->rows[y];
    }
}

static pc_status read_target(outline_run *run, const char *text, const pc_field *field,
                             pc_error *error)
{
    if (run->count == MAX_OUTLINES)
        return FAIL(error, PC_ERR_LIMIT, "one run takes at most %d outlines", MAX_OUTLINES);
    target *added = &run->targets[run->count++];
    (void)snprintf(added->name, NAME_BYTES, "outline %zu", run->count);
    size_t length = strcspn(text, "=/@?\n"); /* a link has '=' too, further on */
    if (text[length] == '=') {
        if (length == 0 || length >= NAME_BYTES)
            return FAIL(error, PC_ERR_INPUT, "an outline's name has 1 to %d bytes", NAME_BYTES - 1);
        (void)snprintf(added->name, NAME_BYTES, "%.*s", (int)length, text);
        text += length + 1;
    }
    pc_status status = read_outline(run, text, 0, &added->outline, error);
    if (status != PC_OK)
        error_prefix(error, "%s", added->name);
    stand_on(&added->outline, field);
    return status;
}

static pc_status read_targets(outline_run *run, pc_error *error)
{
    cli_request *request = run->request;
    if (cli_value(request, "lines"))
        return FAIL(error, PC_ERR_INPUT, "an outline is as high as it is drawn: leave out --lines");
    if (!cli_value(request, "outline")) {
        int64_t page = 0;
        TRY(cli_integer(request, "page", 1, INT32_MAX, &page, error));
        run->targets[run->count++] = (target){.name = "outline"};
        return read_outline(run, cli_value(request, "field"), (int)page, &run->targets->outline,
                            error);
    }
    pc_field field;
    TRY(cli_field(request, &field, error));
    for (size_t n = 0; cli_nth_value(request, "outline", n); n++)
        TRY(read_target(run, cli_nth_value(request, "outline", n), &field, error));
    return PC_OK;
}

static pc_status read_question(outline_run *run, pc_error *error)
{
    static const char *const hole_rules[] = {"none", "holes", "strict-holes", NULL};
    cli_request *request = run->request;
    pc_outline_question *question = &run->question;
    bool use_hold = true;
    int64_t pieces = 0;
    TRY(cli_session(request, &run->session, error));
    TRY(read_targets(run, error));
    TRY(cli_pattern(request, &run->pattern, error));
    TRY(cli_hold(request, &use_hold, error));
    TRY(cli_drop(request, &question->conditions, error));
    TRY(cli_integer(request, "pieces", 1, PC_MAX_TO_GO, &pieces, error));
    TRY(cli_choice(request, "exclude", hole_rules, &question->holes, error));
    question->pattern = run->pattern;
    question->avoid_hold = !use_hold;
    question->any_order = cli_flag(request, "any-order");
    question->pieces = (int32_t)pieces;
    question->edits = cli_value(request, "operate");
    TRY(figures_read_options(request, &run->options, error));
    return document_start(request, EXPORT_NONE, session_job(run->session), &run->out, error);
}

static pc_status get_figure(const void *source, size_t n, figure *drawn, pc_error *error)
{
    pc_filling filling;
    TRY(pc_fillings_get(source, n, &filling, error));
    fillings_tiling(source, n, &drawn->setup);
    memcpy(drawn->moves, filling.moves, sizeof drawn->moves);
    drawn->served = filling.served;
    drawn->orders = filling.orders;
    drawn->shape = filling.shape;
    return PC_OK;
}

static void annotate_figure(const figure *drawn, json_t *object)
{
    set_count(object, "shape", drawn->shape);
    set_count(object, "orders", drawn->orders);
}

static pc_status fill_target(outline_run *run, target *goal, pc_error *error)
{
    run->question.outline = goal->outline;
    pc_status status = pc_fill_outline(run->session, &run->question, &goal->fillings, error);
    if (status != PC_OK) {
        if (cli_value(run->request, "outline"))
            error_prefix(error, "%s", goal->name);
        return status;
    }
    pc_fillings_count(goal->fillings, &goal->counts);
    goal->list = run->options;
    goal->list.get = get_figure;
    goal->list.annotate = annotate_figure;
    goal->list.source = goal->fillings;
    goal->list.count = goal->counts.builds;
    goal->list.total = goal->counts.total;
    return PC_OK;
}

/* Lasts until the next call. */
static const char *describe(outline_run *run, const target *goal)
{
    run->scratch.size = 0;
    buffer_printf(&run->scratch, "%s (%s): %" PRIu64 " shapes, %" PRIu64 " builds", goal->name,
                  session_rules(run->session)->name, goal->counts.shapes, goal->counts.builds);
    if (goal->list.total)
        buffer_printf(&run->scratch, "; %" PRIu64 "/%" PRIu64 " queues can build one",
                      goal->counts.covered, goal->counts.total);
    return buffer_text(&run->scratch);
}

static pc_status fill_result(outline_run *run, pc_error *error)
{
    json_t *result = cli_result(run->request), *outlines = json_array();
    uint64_t shapes = 0, builds = 0;
    for (size_t i = 0; i < run->count; i++) {
        shapes += run->targets[i].counts.shapes;
        builds += run->targets[i].counts.builds;
    }
    set_count(result, "shapes", shapes);
    set_count(result, "builds", builds);
    json_object_set_new(result, "outlines", outlines);
    for (size_t i = 0; i < run->count && cli_wants_detail(run->request); i++) {
        const target *goal = &run->targets[i];
        json_t *object = json_pack("{so}", "name", json_text(goal->name));
        if (json_array_append_new(outlines, object) != 0)
            return FAIL_MEMORY(error);
        set_count(object, "shapes", goal->counts.shapes);
        set_count(object, "builds", goal->counts.builds);
        if (goal->list.total) {
            set_count(object, "covered", goal->counts.covered);
            set_count(object, "total", goal->counts.total);
        }
        TRY(figures_json(&goal->list, &run->out, object, error));
    }
    return PC_OK;
}

static pc_status add_csv_rows(outline_run *run, size_t number, pc_error *error)
{
    const figure_list *list = &run->targets[number].list;
    byte_buffer *text = &run->out.text;
    for (size_t n = 0; n < figures_listed(list); n++) {
        figure drawn;
        TRY(get_figure(list->source, n, &drawn, error));
        put_text(text, CSV_VIEWER);
        TRY(figure_fumen(&drawn, list->split, text, error));
        put_text(text, ",");
        figure_order(&drawn, text);
        buffer_printf(text, ",%" PRIu64, drawn.orders);
        if (run->count > 1)
            buffer_printf(text, ",%zu", number + 1);
        put_text(text, "\n");
        TRY(document_check(&run->out, 0, error));
    }
    return PC_OK;
}

static pc_status write_document(outline_run *run, pc_error *error)
{
    document *out = &run->out;
    if (out->format == EXPORT_CSV)
        buffer_printf(&out->text, "テト譜,使用ミノ,手順数%s\n", run->count > 1 ? ",outline" : "");
    if (out->format == EXPORT_HTML)
        html_begin(&out->text, "Setups");
    for (size_t i = 0; i < run->count; i++) {
        if (out->format == EXPORT_HTML)
            html_element(&out->text, "h2", describe(run, &run->targets[i]));
        TRY(out->format == EXPORT_CSV ? add_csv_rows(run, i, error)
                                      : figures_export(&run->targets[i].list, out, error));
    }
    if (out->format == EXPORT_HTML)
        html_end(&out->text);
    return document_finish(out, error);
}

static pc_status answer(outline_run *run, pc_error *error)
{
    TRY(read_question(run, error));
    for (size_t i = 0; i < run->count; i++)
        TRY(fill_target(run, &run->targets[i], error));
    if (!cli_text(run->request))
        TRY(fill_result(run, error));
    if (run->out.format != EXPORT_NONE)
        TRY(write_document(run, error));
    FILE *text = document_summary(run->request, &run->out);
    for (size_t i = 0; text && i < run->count; i++) {
        (void)fprintf(text, "%s%s\n", i ? "\n" : "", describe(run, &run->targets[i]));
        if (run->out.format == EXPORT_NONE)
            TRY(figures_print(&run->targets[i].list, text, error));
    }
    return PC_OK;
}

pc_status cli_fill_outlines(cli_request *request, pc_error *error)
{
    outline_run run = {.request = request};
    pc_status status = answer(&run, error);
    for (size_t i = 0; i < run.count; i++)
        pc_fillings_free(run.targets[i].fillings);
    buffer_free(&run.scratch);
    buffer_free(&run.out.text);
    pc_pattern_free(run.pattern);
    return status;
}
