#include "tools/cli/solve/breakdown.h"

#include <inttypes.h>

#include "query/solve/tally.h"

enum { LINE_WIDTH = 80 };

typedef struct {
    pc_piece pieces[MAX_DEPTH];
    int length;
    pc_tally solved, total;
} prefix_row;

static prefix_row *rows_of(const breakdown *detail)
{
    return (prefix_row *)detail->prefixes.data;
}

void breakdown_add(void *context, const pc_verdict *verdict)
{
    breakdown *detail = context;
    bool is_new = !detail->prefixes.size;
    for (int at = 0; at < detail->depth && at < verdict->length && !detail->prefixes.failed; at++) {
        is_new = is_new || rows_of(detail)[detail->open[at]].pieces[at] != verdict->pieces[at];
        if (is_new) {
            prefix_row row = {.length = at + 1};
            memcpy(row.pieces, verdict->pieces, (size_t)row.length);
            detail->open[at] = detail->prefixes.size / sizeof row;
            buffer_append(&detail->prefixes, &row, sizeof row);
            if (detail->prefixes.failed)
                return;
        }
        prefix_row *row = &rows_of(detail)[detail->open[at]];
        tally_add(&row->total, verdict->weight);
        if (verdict->solved)
            tally_add(&row->solved, verdict->weight);
    }
    byte_buffer *list = verdict->solved ? &detail->unsaved : &detail->failing;
    if (!verdict->saves && list->size < detail->most_shown * (size_t)verdict->length)
        buffer_append(list, verdict->pieces, (size_t)verdict->length);
}

static void report_prefixes(cli_request *request, const breakdown *detail,
                            const pc_percent_answer *answer)
{
    FILE *out = cli_text(request);
    json_t *rows = json_array();
    if (out && detail->depth)
        fprintf(out, "\nBy first pieces:\n");
    for (size_t i = 0; i < detail->prefixes.size / sizeof(prefix_row); i++) {
        const prefix_row *row = &rows_of(detail)[i];
        phrase pieces = queue_phrase(row->pieces, (size_t)row->length);
        if (out) {
            fprintf(out, "%*s%s  %s\n", 2 * row->length, "", pieces.text,
                    rate_phrase(answer, row->solved, row->total).text);
            continue;
        }
        json_t *object = json_pack("{s:s}", "pieces", pieces.text);
        tally_to_json(object, "solved", answer, row->solved);
        tally_to_json(object, "total", answer, row->total);
        json_array_append_new(rows, object);
    }
    json_object_set_new(cli_result(request), "by_first", rows);
}

/* `count` queues are of this kind, and `list` has the first of them. */
static void report_queues(cli_request *request, const char *key, const char *title,
                          const byte_buffer *list, size_t length, uint64_t count)
{
    FILE *out = cli_text(request);
    size_t shown = list->size / length, per_line = (LINE_WIDTH - 1) / (length + 1);
    if (out && shown && shown < count)
        fprintf(out, "\n%s (the first %zu of %" PRIu64 "; see --failing):\n", title, shown, count);
    else if (out && shown)
        fprintf(out, "\n%s (%zu):\n", title, shown);
    json_t *queues = json_array();
    for (size_t i = 0; i < shown; i++) {
        phrase queue = queue_phrase(list->data + i * length, length);
        if (out)
            fprintf(out, "%s%s%s", i % per_line ? " " : "  ", queue.text,
                    (i + 1) % per_line && i + 1 < shown ? "" : "\n");
        else
            json_array_append_new(queues, json_string(queue.text));
    }
    json_object_set_new(cli_result(request), key, queues);
}

pc_status breakdown_report(cli_request *request, const breakdown *detail, const rates *asked,
                           pc_error *error)
{
    if (detail->prefixes.failed || detail->failing.failed || detail->unsaved.failed)
        return FAIL_MEMORY(error);
    const pc_percent_answer *answer = &asked->answer;
    report_prefixes(request, detail, answer);
    report_queues(request, "failing", "Failing queues", &detail->failing, (size_t)answer->length,
                  answer->total.queues - answer->solved.queues);
    if (asked->saves)
        report_queues(request, "unsaved", "Solved without a wanted save", &detail->unsaved,
                      (size_t)answer->length, answer->solved.queues - answer->saved.queues);
    return PC_OK;
}

void breakdown_free(breakdown *detail)
{
    buffer_free(&detail->prefixes);
    buffer_free(&detail->failing);
    buffer_free(&detail->unsaved);
}
