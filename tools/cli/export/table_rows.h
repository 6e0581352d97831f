/* What each kind of table holds, as rows. docs/export.md lists their columns. */
#ifndef TOOLS_CLI_EXPORT_TABLE_ROWS_H
#define TOOLS_CLI_EXPORT_TABLE_ROWS_H

#include "query/session.h"
#include "tools/cli/export/rows.h"

enum { ANY = -1 };

/* Each is ANY, or the one value whose rows are wanted. */
typedef struct {
    int bag, held, to_go;
} row_filter;

typedef struct {
    const table *file;
    pc_session *session; /* for its reader and limits alone */
    const char *rules_name;
    row_filter filter;
    row_stream rows;
} table_export;

static inline bool filter_passes(const row_filter *filter, int bag, int held)
{
    return (filter->bag == ANY || filter->bag == bag) &&
           (filter->held == ANY || filter->held == held);
}

/* The cells that every row of a rule set's table starts with. */
static inline row_stream *export_row(table_export *export)
{
    row_text(&export->rows, "rules", export->rules_name);
    row_number(&export->rows, "lines", (uint64_t)table_identity_of(export->file)->lines);
    return &export->rows;
}

typedef pc_status row_source(table_export *export, pc_error *error);

row_source reach_rows, chance_rows, values_rows;
row_source see7_rows, leftovers_rows, openers_rows, advice_rows;
row_source dpc_rows, book_rows;
row_source gadgets_rows;

#endif
