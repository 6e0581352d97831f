/* Writing results to files. */
#ifndef TOOLS_RENDER_OUTPUT_H
#define TOOLS_RENDER_OUTPUT_H

#include "game/support/bytes.h"
#include "game/support/error.h"

/* Writes `contents` to `path` ("-" is stdout). An old file stays whole unless the new one is
 * complete. A buffer that failed is PC_ERR_MEMORY. */
pc_status output_write(const char *path, const byte_buffer *contents, pc_error *error);

/* Whether `path` ends with `ending`, such as ".svg", in either case. */
bool path_ends_with(const char *path, const char *ending);

#endif
