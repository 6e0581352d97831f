/* Writing results to files. */
#ifndef TOOLS_RENDER_OUTPUT_H
#define TOOLS_RENDER_OUTPUT_H

#include <stdio.h>

#include "game/support/bytes.h"
#include "game/support/error.h"

/* Writes a file's contents. It need not report a failure of the stream, but may stop at one. */
typedef pc_status output_source(void *context, FILE *stream, pc_error *error);

/* True for "-", and for another name of the file or pipe behind stdout, such as /dev/stdout. */
bool output_is_stdout(const char *path);

/* Fails if writing to `path` plainly would, so that no long search is lost. `path` may be NULL. */
pc_status output_check(const char *path, pc_error *error);

/* Writes to `path`, which may be stdout. An old file stays whole unless the new one is complete. */
pc_status output_stream(const char *path, output_source *source, void *context, pc_error *error);

/* The same, from memory. A buffer that failed is PC_ERR_MEMORY. */
pc_status output_write(const char *path, const byte_buffer *contents, pc_error *error);

bool paths_name_one_file(const char *path, const char *other_path);

/* Whether `path` ends with `ending`, such as ".svg", in either case. */
bool path_ends_with(const char *path, const char *ending);

#endif
