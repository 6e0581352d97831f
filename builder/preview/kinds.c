#include "builder/preview/kinds.h"

pc_status build_classes(table_build *build, bool with_events, board_graph *boards,
                        class_graph *classes, pc_error *error)
{
    build_stage(build, "classes");
    TRY(build_load_graph(build, boards, error));
    class_options options = {.with_events = with_events, .prunes = build_prunes(build)};
    return class_graph_make(classes, boards, options, build_job(build), error);
}

pc_status write_pruning_facts(table_writer *writer, const class_graph *classes, pc_error *error)
{
    TRY(table_write_fact(writer, "boards", classes->boards, error));
    TRY(table_write_fact(writer, "edges", classes->board_edges, error));
    TRY(table_write_fact(writer, "dominated_edges", classes->dominated_edges, error));
    TRY(table_write_fact(writer, "classes", class_graph_classes(classes), error));
    return table_write_fact(writer, "class_edges", class_graph_edges(classes), error);
}

pc_status see7_check_root(const table_spec *spec, uint64_t *hash, pc_error *error)
{
    *hash = 0;
    int to_go = board_to_go(spec->root, spec->lines);
    if (to_go < SEE7_LEAST_TO_GO || to_go > SEE7_MOST_TO_GO)
        return FAIL(error, PC_ERR_LIMIT,
                    "a %s table needs a root with %d to %d pieces to go, and this one has %d",
                    spec->kind->name, SEE7_LEAST_TO_GO, SEE7_MOST_TO_GO, to_go);
    return PC_OK;
}

pc_status search_start(pc_session *live, pc_board board, const game_start *start, pc_choice *best,
                       pc_error *error)
{
    pc_position position = start_position(start, board);
    return pc_best(live, &position, best, error);
}
