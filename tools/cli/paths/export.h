/* The options --format and --output, which turn an answer into a document. */
#ifndef TOOLS_CLI_PATHS_EXPORT_H
#define TOOLS_CLI_PATHS_EXPORT_H

#include "game/support/bytes.h"
#include "game/support/job.h"
#include "tools/cli/verb.h"

#define EXPORT_OPTIONS(formats)                                                                    \
    {"format", formats, "write a document in this format", 0, false},                              \
    {                                                                                              \
        "output", "FILE", "where to write it (default: standard output)", 'o', false               \
    }

/* What solution-finder's CSVs put before a fumen; scripts cut it off by its length. */
#define CSV_VIEWER "http://fumen.zui.jp/?"

typedef enum { EXPORT_NONE = -1, EXPORT_CSV, EXPORT_HTML, EXPORT_FUMENS } export_format;

typedef struct {
    export_format format;
    const char *path;
    byte_buffer text; /* release with buffer_free */
    const job *work;
} document;

/* Without --format, the format follows the ending of --output, or else is `implied`. */
pc_status document_start(cli_request *request, export_format implied, const job *work,
                         document *out, pc_error *error);

/* Holds the document, with `more` bytes to come, to the job's time and memory. */
pc_status document_check(const document *out, double more, pc_error *error);

/* Writes it, if one was asked for. */
pc_status document_finish(const document *out, pc_error *error);

/* cli_text, but NULL too when the document takes standard output. */
FILE *document_summary(cli_request *request, const document *out);

/* Appends the pieces' letters. */
void put_pieces(byte_buffer *text, const pc_piece *pieces, int count);

static inline void put_text(byte_buffer *text, const char *words)
{
    buffer_append(text, words, strlen(words));
}

static inline void set_count(json_t *object, const char *key, uint64_t count)
{
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

#endif
