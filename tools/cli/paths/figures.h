/* Lists of solutions or setups, as pictures, fumens and JSON. */
#ifndef TOOLS_CLI_PATHS_FIGURES_H
#define TOOLS_CLI_PATHS_FIGURES_H

#include "query/solve/paths/tiling.h"
#include "tools/cli/paths/export.h"

#define SPLIT_OPTION                                                                               \
    {                                                                                              \
        "split", NULL, "write fumens with one piece a page", 0, false                              \
    }

typedef struct {
    tiling setup;
    pc_move moves[PC_MAX_TO_GO]; /* one way to build it */
    uint64_t served;             /* queues */
    bool minimal;                /* of a solution */
    uint64_t shape, orders;      /* of a filled outline */
} figure;

typedef struct {
    pc_status (*get)(const void *source, size_t n, figure *drawn, pc_error *error);
    /* Adds the source's own keys to the figure's object. */
    void (*annotate)(const figure *drawn, json_t *object);
    const void *source;
    size_t count;
    uint64_t total; /* queues; 0 if they are not counted */
    bool split;
    size_t top; /* 0 if not asked for */
} figure_list;

/* Reads --split and --top. */
pc_status figures_read_options(const cli_request *request, figure_list *list, pc_error *error);

/* `count`, or --top if that is less. */
size_t figures_listed(const figure_list *list);

/* Appends the fumen, whose comment is the order of the moves. */
pc_status figure_fumen(const figure *drawn, bool split, byte_buffer *out, pc_error *error);

/* Appends the pieces in the order of the moves. */
void figure_order(const figure *drawn, byte_buffer *out);

/* The first few as pictures, and one fumen with a page for each. */
pc_status figures_print(const figure_list *list, FILE *out, pc_error *error);

/* Adds a gallery to an HTML document, or a line for each to a list of fumens. */
pc_status figures_export(const figure_list *list, document *out, pc_error *error);

/* Sets "solutions" in `result`. */
pc_status figures_json(const figure_list *list, const document *out, json_t *result,
                       pc_error *error);

#endif
