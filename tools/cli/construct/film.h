/* A construction to watch: as a fumen, an animated GIF or an HTML page. */
#ifndef TOOLS_CLI_CONSTRUCT_FILM_H
#define TOOLS_CLI_CONSTRUCT_FILM_H

#include "game/support/bytes.h"
#include "game/support/error.h"
#include "pcbase/construct.h"

/* Each appends to `out`. A build that the format cannot hold is PC_ERR_LIMIT. */
typedef pc_status film_format(const pc_construction *built, int width, byte_buffer *out,
                              pc_error *error);
film_format film_fumen, film_gif, film_html;

#endif
