#include "tools/cli/tables/build_log.h"

#include <sys/resource.h>

#include "tools/cli/tables/describe.h"

static bool is_logged(const build_log *log, const char *path)
{
    json_t *wanted = json_text(path);
    bool logged = false;
    for (size_t i = 0; i < json_array_size(log->tables); i++)
        logged |= json_equal(json_object_get(json_array_get(log->tables, i), "path"), wanted);
    json_decref(wanted);
    return logged;
}

static void add_costs(const build_report *report, json_t *entry)
{
    json_t *stages = json_object();
    for (size_t i = 0; i < report->stage_count; i++)
        json_object_set_new(stages, report->stages[i].name, json_real(report->stages[i].seconds));
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    json_object_set_new(entry, "built", json_boolean(report->built));
    json_object_set_new(entry, "seconds", json_real(report->seconds));
    json_object_set_new(entry, "stages", stages);
    json_object_set_new(entry, "checkpoints_used", json_integer((json_int_t)report->resumed));
    json_object_set_new(entry, "peak_memory_bytes",
                        json_integer((json_int_t)usage.ru_maxrss << 10));
}

static pc_status log_table(void *context, const build_report *report, pc_error *error)
{
    build_log *log = context;
    if (is_logged(log, report->path))
        return PC_OK;
    table *file;
    TRY(table_open(report->path, &file, error));
    json_t *entry = json_object();
    pc_status status = table_describe(file, entry, error);
    table_close(file);
    FILE *out = cli_text(log->request);
    if (out && (report->built || log->by_jobs)) {
        if (report->built)
            fprintf(out, "Built %s in %.1f s\n", report->spec->kind->name, report->seconds);
        else
            fprintf(out, "The jobs built %s\n", report->spec->kind->name);
        description_print(out, entry);
        fflush(out);
    } else if (out) {
        fprintf(out, "%s is already built; --force builds it again\n", report->path);
    }
    add_costs(report, entry);
    if (report->follows) {
        json_decref(log->follower);
        log->follower = entry;
    } else {
        json_array_append_new(log->tables, entry);
    }
    return status;
}

void build_log_begin(build_log *log, cli_request *request, build_options *options)
{
    *log = (build_log){.request = request, .tables = json_array()};
    options->finished = log_table;
    options->context = log;
}

void build_log_end(build_log *log, bool last_is_answer, const char *key)
{
    json_t *result = cli_result(log->request);
    if (last_is_answer) {
        size_t last = json_array_size(log->tables) - 1;
        json_object_update(result, json_array_get(log->tables, last));
        json_array_remove(log->tables, last);
    }
    json_object_set_new(result, key, log->tables);
    if (log->follower)
        json_object_set_new(result, "follower", log->follower);
}
