#include "tests/query/preview/tables/rooted.h"

#include "tests/support/scratch.h"

pc_board shaft(const char *widths)
{
    bitboard board = 0;
    for (const char *width = widths; *width; width++)
        board = board << PC_WIDTH | (FULL_ROW << (*width - '0') & FULL_ROW);
    return board_public(board, (int)strlen(widths));
}

pc_session *session_on(const char *folder)
{
    return preview_session("jstris", folder ? scratch_path(folder) : "", 1);
}

static uint64_t fact(const table *file, const char *name)
{
    size_t count;
    const table_fact *facts = table_facts(file, &count);
    for (size_t i = 0; i < count; i++)
        if (strcmp(facts[i].name, name) == 0)
            return facts[i].value;
    return 0;
}

/* The table asked for is the last to finish. */
static pc_status describe(void *context, const build_report *report, pc_error *error)
{
    table *file;
    TRY(table_open(report->path, &file, error));
    *(built_table *)context = (built_table){.content_hash = table_content_hash(file),
                                            .boards = fact(file, "boards"),
                                            .classes = fact(file, "classes"),
                                            .stored_classes = fact(file, "stored_classes"),
                                            .dominated_edges = fact(file, "dominated_edges"),
                                            .resumed = report->resumed};
    table_close(file);
    return PC_OK;
}

built_table try_build(const char *kind, pc_board root, build_options options)
{
    static const rule_set *rules;
    if (!rules)
        rules = session_rules(session_on(NULL));
    table_spec spec = {.name = "rooted",
                       .kind = table_kind_named(kind),
                       .root = board_cells(root),
                       .lines = root.lines};
    built_table built = {0};
    options.rules = rules;
    options.folder = scratch_path(options.folder);
    options.finished = describe;
    options.context = &built;
    if (!options.limits.threads)
        options.limits.threads = 1;
    pc_error error;
    built.status = build_table(&spec, &options, &error);
    if (built.status != PC_OK)
        cr_log_info("%s", error.message);
    return built;
}

built_table build_in(const char *folder, const char *kind, pc_board root)
{
    built_table built = try_build(kind, root, (build_options){.folder = folder});
    cr_assert_eq(built.status, PC_OK);
    return built;
}

typedef struct {
    const char *stage;
    uint64_t units;
    int cancel;
} stopper;

static void stop_in_time(void *context, const char *stage, uint64_t done, uint64_t total)
{
    (void)total;
    stopper *stop = context;
    stop->cancel |= strcmp(stage, stop->stage) == 0 && done == stop->units;
}

built_table build_with_a_stop(const char *kind, pc_board root, const char *stage, uint64_t units)
{
    stopper stop = {stage, units, 0};
    build_options options = {
        .folder = "stopped",
        .limits = {.cancel = &stop.cancel, .progress = stop_in_time, .progress_context = &stop}};
    cr_assert_eq(try_build(kind, root, options).status, PC_ERR_STOPPED);
    return build_in("stopped", kind, root);
}
